"""Game sessions: one evening's play, from start to end."""

from typing import Literal

from pydantic import PrivateAttr

from app.rules.common.sessions import planning
from app.rules.kit.world import AnyWorld
from app.rules.model import Id, Json
from app.rules.move import AnyMove, Move, Outcome, Writing
from app.rules.records.audiences import NARRATOR
from app.rules.records.record import find, put
from app.rules.records.sessions import GameSession
from app.rules.refusals import Malformed, Refusal
from app.rules.scopes import unlisted
from app.rules.text.passages import secret_spans
from app.rules.turn import Turn


class StartSession(Move[AnyWorld]):
    """Start a game session."""

    without_narrator = "anyone"

    def apply(self, turn: Turn[AnyWorld]) -> Outcome:
        world = turn.world
        if world.session:
            raise Refusal(f"Session {world.session.number} is still being played. End it first.")
        number = max((each.number for each in world.sessions.values()), default=0) + 1
        last = next(reversed(world.sessions), None)
        session = put(world.sessions, GameSession(id=turn.new_id(), number=number, started=turn.now))
        session.party = [each.id for each in world.party]
        turn.say(f"Session {number} begins.", "table", data={"last_time": last} if last else None)
        planning.meet(turn)
        turn.game.session_started(turn)
        return {"session": session.id}


class EndSession(Move[AnyWorld]):
    """End the game session."""

    without_narrator = "anyone"

    def apply(self, turn: Turn[AnyWorld]) -> Outcome:
        session = turn.world.session
        if session is None:
            raise Refusal("No session is being played.")
        session.ended = turn.now
        # Or it would cover every sheet all week.
        turn.world.handout = None
        session.party = list(dict.fromkeys([*session.party, *(each.id for each in turn.world.party)]))
        turn.say(f"Session {session.number} ends.", "table")
        turn.game.session_ended(turn)
        return {"session": session.id}


@unlisted
class OnSession(Move[AnyWorld]):
    """A change to a game session's texts, which a player may make while nobody narrates."""

    without_narrator = "anyone"

    session: Id
    # Its texts as players read them. Only the journal can tell, so the table lends them to a player's move.
    _as_read: Json = PrivateAttr(default_factory=dict)

    def start_from(self, as_read: Json) -> None:
        self._as_read = as_read

    def put_secrets_away(self, turn: Turn[AnyWorld], session: GameSession, field: str) -> None:
        """A player can neither be answered with what a narrator hid in the text, nor rub it out."""
        whole = getattr(session, field)
        if turn.actor.narrates or whole is None or whole.split() == self._as_read[field].split():
            return
        session.amend({field: self._as_read[field]})
        kept = f"Before {turn.actor.name} changed it, the {field} of session {session.number} read: {whole}"
        turn.say(kept, "story", audience=NARRATOR)


class WriteSession(OnSession, Writing[AnyWorld]):
    """Save a game session's title or recap, which everyone reads. Refused if the text is no longer `was`.

    A rewritten `recap` stops following the journal. An `addition` comes after one that still does.
    """

    field: Literal["title", "recap", "addition"]

    def apply(self, turn: Turn[AnyWorld]) -> Outcome:
        session = find(turn.world.sessions, self.session, "game session")
        if not turn.actor.narrates and secret_spans(self.text):
            raise Malformed(
                f"Part of that is marked as a secret, and with no {turn.game.words.leader} nobody could "
                "read it. Take out the marks, such as %%."
            )
        self.put_secrets_away(turn, session, self.field)
        if self.field == "recap" and session.recap is None:
            if self.only_asks:
                return {}
            # The writer started from the journal's telling, which isn't stored.
            session.recap = self.was
        if self.field == "addition" and session.recap is not None:
            raise Refusal("That recap has been rewritten. Add to its text, or build it afresh.")
        outcome = self.replace(session, self.field)
        turn.say(f"Session {session.number}: {self.field} edited.", "edit")
        return outcome


class RebuildRecap(OnSession):
    """Put an edited recap aside, and tell the game session from the journal again."""

    def apply(self, turn: Turn[AnyWorld]) -> None:
        session = find(turn.world.sessions, self.session, "game session")
        self.put_secrets_away(turn, session, "recap")
        session.recap = None
        turn.say(f"The recap of session {session.number} is built afresh from the journal.", "table")


MOVES: list[type[AnyMove]] = [StartSession, EndSession, WriteSession, RebuildRecap]
