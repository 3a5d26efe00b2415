"""Edits that every game's sheet takes."""

import json
from typing import Any

from pydantic import Field, JsonValue
from typing_extensions import TypedDict

from app.rules.common.journal import asides
from app.rules.common.seats.namesakes import called
from app.rules.gamefile.format.basics import LARGEST
from app.rules.kit.world import AnyWorld
from app.rules.lookup import Lookup
from app.rules.model import Id, Json, Line
from app.rules.move import CharacterMove, Counting, Move, Outcome, Writing
from app.rules.refusals import Malformed, Refusal
from app.rules.seats import Seat
from app.rules.turn import Turn
from app.rules.views import Override
from app.rules.words import listed, plain, spaced, went
from app.rules.world import NOT_SETTABLE, Character

# From one end of the largest counter to the other.
LONGEST_STEP = 2 * LARGEST


def _locate(sheet: Json, field: str) -> tuple[Json, str] | None:
    """The dict that holds a dotted field, and its key there."""
    *parents, key = field.split(".")
    holder: Any = sheet
    for parent in parents:
        holder = holder.get(parent) if isinstance(holder, dict) else None
    return (holder, key) if isinstance(holder, dict) and key in holder else None


def _store(character: Character, field: str, value: JsonValue) -> JsonValue:
    """Set a dotted field, and give back what was there."""
    top = field.partition(".")[0]
    sheet = character.model_dump(mode="json", include={top}.difference(NOT_SETTABLE))
    place = _locate(sheet, field)
    if place is None:
        fields = character.model_dump(exclude=set(NOT_SETTABLE))
        raise Malformed(f"A sheet has no field “{field}”. It has {listed(fields)}.")
    holder, key = place
    was: JsonValue = holder[key]
    holder[key] = value
    character.amend(sheet)
    return was


class Adjust(CharacterMove[AnyWorld], Counting[AnyWorld]):
    """Move a counter of the sheet up or down. It stops at its ends."""

    undo_by = "mover"

    field: Line
    by: int = Field(ge=-LONGEST_STEP, le=LONGEST_STEP)

    def act(self, turn: Turn[AnyWorld], character: Character) -> Outcome:
        counter = turn.game.counter(self.field)
        turn.game.fill_in(turn.world, character)
        place = _locate(character.model_dump(include={self.field.partition(".")[0]}), self.field)
        if counter is None or place is None:
            raise Malformed(f"“{self.field}” isn't a counter. This sheet's are {listed(turn.game.counters)}.")
        if self.by == 0:
            raise Malformed("Adjust by at least 1, up or down.")
        turn.game.require_shown(turn.world, character, self.field)
        holder, key = place
        label, was = counter.label or spaced(key), holder[key]
        self.check_unchanged(was)
        high = turn.game.ceiling(turn.world, character, self.field, counter)
        # An override may have left it past an end, which mustn't pull it the wrong way.
        value = max(min(counter.low, was), min(max(high, was), was + self.by))
        if value == was:
            raise Refusal(
                f"{character.name}'s {label} can't go {'over' if self.by > 0 else 'under'} {plain(was)}."
            )
        _store(character, self.field, value)
        turn.say(
            f"{character.name}'s {label} {went(was, value)}.",
            counter.kind,
            about=[character],
            notable=counter.kind == "harm",
            data={"counter": label, "by": value - was},
        )
        return {"value": value}


class Set(Move[AnyWorld]):
    """Override any value of a sheet. Reach inside a field with a dot: "subjects.slink"."""

    override = True

    character: Id
    field: Line
    value: JsonValue

    def apply(self, turn: Turn[AnyWorld]) -> None:
        game, character = turn.game, turn.world.character(self.character)
        field, value = game.stored_as(turn.world, character, self.field, self.value)
        _store(character, field, value)
        said = self.value if isinstance(self.value, str) else json.dumps(self.value, ensure_ascii=False)
        said = said if len(said) <= 80 else said[:80] + "…"
        counter = game.counter(self.field)
        label = counter.label if counter and counter.label else spaced(self.field.removeprefix("fields."))
        turn.say(
            f"{turn.actor.name} sets {character.name}'s {label} to {said}.",
            about=[character],
            names=turn.actor,
        )


class Write(CharacterMove[AnyWorld], Writing[AnyWorld]):
    """Save a text field of the sheet. Refused if it is no longer `was`."""

    field: Line

    def act(self, turn: Turn[AnyWorld], character: Character) -> Outcome:
        if self.field not in turn.game.texts:
            raise Malformed(f"“{self.field}” isn't a text field. This sheet's are {listed(turn.game.texts)}.")
        outcome = asides.write(turn, self, character, self.field)
        turn.say(f"{character.name}: {spaced(self.field)} edited.", "edit", about=[character])
        return outcome


class Assign(Move[AnyWorld]):
    """Hand a character to another seat."""

    without_narrator = "organiser"

    character: Id
    seat: Id

    def apply(self, turn: Turn[AnyWorld]) -> None:
        character, seat = turn.world.character(self.character), turn.world.seat(self.seat)
        if seat.role == "viewer":
            raise Refusal(f"{seat.name} only watches. Make them a player first.")
        character.seat = seat.id
        turn.say(
            f"{called(turn.before, seat)} now plays {character.name}.", "table", about=[character], names=seat
        )


class MarkAway(Move[AnyWorld]):
    """Leave a character out of whatever the whole party does, or bring them back."""

    character: Id
    away: bool = True

    def apply(self, turn: Turn[AnyWorld]) -> None:
        character = turn.world.character(self.character)
        character.away = self.away
        turn.say(f"{character.name} is {'away' if self.away else 'back'}.", "table", about=[character])


class Retire(CharacterMove[AnyWorld]):
    """Retire a character, whose sheet is kept; or bring them back."""

    undo_by = "mover"

    retired: bool = True

    def act(self, turn: Turn[AnyWorld], character: Character) -> None:
        character.retired = self.retired
        deed = "retires" if self.retired else "comes out of retirement"
        turn.say(f"{character.name} {deed}.", "story", about=[character], notable=True)


class Settable(TypedDict):
    values: list[Override]


class Overrides(Lookup[AnyWorld]):
    """What `table/set` can reach on a sheet, with labels and bounds."""

    narrator_only = True

    character: Id

    def answer(self, game: Any, world: AnyWorld, seat: Seat) -> Settable:
        return {"values": list(game.overrides(world, world.character(self.character), seat))}
