"""The next game session: its date, and who is coming."""

from datetime import datetime, timedelta

from pydantic import AwareDatetime, Field, field_validator
from typing_extensions import TypedDict

from app.rules.common.seats.namesakes import called
from app.rules.kit.world import AnyWorld
from app.rules.model import Id
from app.rules.move import Move, Outcome
from app.rules.records.sessions import Coming, NextSession
from app.rules.refusals import Forbidden, Refusal
from app.rules.turn import Turn

# A session that starts no earlier than this before the planned time is the planned one.
EARLY = timedelta(hours=12)
SAYS = {"yes": "is coming to", "maybe": "may come to", "no": "can't come to"}


class Answer(TypedDict):
    seat: str
    name: str
    called: str
    # None until they have said.
    coming: Coming | None


class NextSessionView(TypedDict):
    at: str
    # As the planner's clock has it, for a page that can't work out its reader's.
    in_words: str
    answers: list[Answer]


def show_next_session(world: AnyWorld) -> NextSessionView | None:
    if not (plan := world.next_session):
        return None
    answers: list[Answer] = [
        {
            "seat": seat.id,
            "name": seat.name,
            "called": called(world, seat),
            "coming": plan.answers.get(seat.id),
        }
        for seat in world.seated
        if seat.role != "viewer"
    ]
    return {"at": plan.at.isoformat(), "in_words": _in_words(plan.at), "answers": answers}


def _in_words(at: datetime) -> str:
    offset = f"{at:%z}"
    zone = f"UTC{offset[:3]}:{offset[3:5]}" if at.utcoffset() else "UTC"
    return f"{at:%A} {at.day} {at:%B %Y} at {at:%H:%M} ({zone})"


def meet(turn: Turn[AnyWorld]) -> None:
    """A game session has started, and uses up the plan that it was for."""
    if (plan := turn.world.next_session) and plan.at - turn.now <= EARLY:
        turn.world.next_session = None


class PlanSession(Move[AnyWorld]):
    """Set the date of the next game session. After a change of date, everyone is asked afresh."""

    without_narrator = "anyone"

    at: AwareDatetime | None = Field(description="With its offset from UTC. null calls the session off.")

    @field_validator("at")
    @classmethod
    def _within_reason(cls, at: datetime | None) -> datetime | None:
        if at and not 2000 <= at.year < 3000:
            raise ValueError("Give a year from 2000 to 2999")
        return at

    def apply(self, turn: Turn[AnyWorld]) -> Outcome:
        was = turn.world.next_session
        if self.at is None:
            _planned(turn)
            turn.world.next_session = None
            turn.say("The next session is called off.", "table")
            return {}
        if self.at < turn.now - EARLY:
            raise Refusal(f"{_in_words(self.at)} has gone by. Check the month and the year.")
        if was and was.at == self.at:
            raise Refusal("The next session is planned for then already.")
        plan = NextSession(id=turn.new_id(), at=self.at, answers={turn.actor.id: "yes"})
        if was and was.at > turn.now:
            plan.id, plan.changes = was.id, was.changes + 1
        turn.world.next_session = plan
        verb = "moves to" if plan.changes else "is planned for"
        turn.say(f"The next session {verb} {_in_words(self.at)}.", "table")
        return {}


class Rsvp(Move[AnyWorld]):
    """Say whether you are coming to the next game session. The narrator may answer for another `seat`."""

    who = "anyone"
    undo_by = "mover"

    coming: Coming
    seat: Id | None = None

    def apply(self, turn: Turn[AnyWorld]) -> None:
        if self.seat not in (None, turn.actor.id) and not turn.actor.narrates:
            raise Forbidden(f"Only the {turn.game.words.leader} can do that for another seat.")
        seat = turn.world.seat(self.seat or turn.actor.id)
        _planned(turn).answers[seat.id] = self.coming
        turn.say(f"{called(turn.world, seat)} {SAYS[self.coming]} the next session.", "table", names=seat)


def _planned(turn: Turn[AnyWorld]) -> NextSession:
    if turn.world.next_session is None:
        raise Refusal("No session is planned.")
    return turn.world.next_session
