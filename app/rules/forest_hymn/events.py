"""Events on the schedule. Each fires once, and in order, however far time jumps."""

from typing import Self

from pydantic import Field, model_validator

from app.rules.forest_hymn.calendar import BLOCKS, DAYS, YEAR, Date, Season, span
from app.rules.forest_hymn.doings import Event
from app.rules.forest_hymn.forest import Forest
from app.rules.model import Id, Line, Name
from app.rules.move import Move, Outcome
from app.rules.refusals import Refusal
from app.rules.turn import Turn
from app.rules.world import EVERYONE, NARRATOR, find, put

# Past this many entries in one jump, each recurring event gets one entry with its count.
MOST_ENTRIES = 600
MOST_PREVIEWED = 5


def _due(forest: Forest, until: int) -> list[tuple[Event, range]]:
    """The events that fire by then, soonest first, each with its times."""
    waiting = sorted(
        (each for each in forest.events.values() if not each.over), key=lambda each: (each.at, each.rank)
    )
    return [
        (event, range(event.at, until + 1, event.every_days * BLOCKS or until + 1))
        for event in waiting
        if event.at <= until
    ]


def _headline(title: str) -> str:
    return title if title.endswith((".", "!", "?", "…")) else f"{title}."


def coming(forest: Forest, blocks: int, *, public: bool) -> list[str]:
    titles = [
        _headline(event.title) for event, _ in _due(forest, forest.time + blocks) if event.public == public
    ]
    more = len(titles) - MOST_PREVIEWED
    return titles[:MOST_PREVIEWED] + ([f"And {more} more."] if more > 0 else [])


def fire_those_due(turn: Turn[Forest]) -> None:
    due = _due(turn.world, turn.world.time)
    firings: list[tuple[int, Event, str]] = []
    for public in (True, False):
        # Counted apart, so that the secret ones don't show in how the public ones are told.
        group = [(event, times) for event, times in due if event.public == public]
        fold = sum(len(times) for _, times in group) > MOST_ENTRIES
        for event, times in group:
            if fold and len(times) > 1:
                firings.append(
                    (times[0], event, f" It comes round {len(times):,} times, until {Date.at(times[-1])}.")
                )
            else:
                firings += [(time, event, "") for time in times]
    for time, event, repeats in sorted(firings, key=lambda firing: (firing[0], firing[1].rank)):
        text = f"{_headline(event.title)} {event.text}".strip() + repeats
        audience = EVERYONE if event.public else NARRATOR
        turn.say(text, "story", audience=audience, notable=not event.every_days, data={"event": event.id})
        turn.entries[-1].when = str(Date.at(time))
    for event, times in due:
        event.over = not event.every_days
        event.at = times[-1] + event.every_days * BLOCKS


def realign(forest: Forest) -> None:
    """After the date is set, a recurring event that it skipped keeps its place in the calendar."""
    for event in forest.events.values():
        if event.every_days and event.at <= forest.time:
            event.at = forest.time + (event.at - forest.time - 1) % (event.every_days * BLOCKS) + 1


class AddEvent(Move[Forest]):
    """Put an event on the schedule, `in_blocks` from now or at the next such date. Secret unless `public`."""

    title: Name
    text: Line = ""
    in_blocks: int | None = Field(default=None, ge=0, le=10 * YEAR)
    season: Season | None = None
    day: int = Field(default=1, ge=1, le=DAYS)
    block: int = Field(default=1, ge=1, le=BLOCKS)
    every_days: int = Field(default=0, ge=0, le=3600)
    public: bool = False
    by_date: bool | None = Field(default=None, description="Which of the two ways a form used. Optional.")

    @model_validator(mode="after")
    def _one_time(self) -> Self:
        dated = self.season is not None
        if dated != (self.in_blocks is None) or self.by_date not in (None, dated):
            raise ValueError("Give either in_blocks, or a season with its day and block")
        return self

    def schedule(self, turn: Turn[Forest], id: str) -> Event:
        now, wait = turn.world.time, self.in_blocks or 0
        if self.season:
            wait = (Date("breakfast", self.season, self.day, self.block).into_banquet - now) % YEAR
        event = Event(id=id, at=now + wait, **self.show("title", "text", "every_days", "public"))
        put(turn.world.events, event)
        again = f", and every {span(event.every_days * BLOCKS)} after" if event.every_days else ""
        # The title is kept for the entry that fires it.
        what = event.title if event.public else "a secret event"
        audience = EVERYONE if event.public else NARRATOR
        turn.say(
            f"On the schedule for {Date.at(event.at)}{again}: {_headline(what)}", "table", audience=audience
        )
        fire_those_due(turn)
        return event

    def apply(self, turn: Turn[Forest]) -> Outcome:
        return {"event": self.schedule(turn, turn.new_id()).id}


class EditEvent(AddEvent):
    """Replace an event, with the fields of `add_event`."""

    event: Id

    def apply(self, turn: Turn[Forest]) -> Outcome:
        return {"event": self.schedule(turn, find(turn.world.events, self.event, "event").id).id}


class RemoveEvent(Move[Forest]):
    """Take an event off the schedule."""

    event: Id

    def apply(self, turn: Turn[Forest]) -> Outcome:
        event = turn.world.events.pop(find(turn.world.events, self.event, "event").id)
        turn.say(
            f"Off the schedule: {_headline(event.title)}",
            "table",
            audience=EVERYONE if event.public else NARRATOR,
        )
        return {}


class TellEvent(Move[Forest]):
    """Tell everyone of a secret event that has fired, by its journal entry."""

    entry: Id

    def apply(self, turn: Turn[Forest]) -> Outcome:
        past = turn.history.recall(self.entry)
        if "event" not in past.entry.data or past.entry.audience == EVERYONE or past.undone:
            raise Refusal("Only a secret event that has happened can be told.")
        if (event := turn.world.events.get(past.entry.data["event"])) and event.over:
            event.public = True
        turn.say(past.entry.text, "reveal", notable=True)
        turn.entries[-1].when = past.entry.when
        return {}


MOVES: list[type[Move[Forest]]] = [AddEvent, EditEvent, RemoveEvent, TellEvent]
