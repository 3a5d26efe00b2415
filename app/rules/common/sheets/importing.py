"""A character who comes from a file. The table makes this move itself, once it has read the file."""

from typing import Any

from pydantic import Field, ValidationError

from app.rules.common.seats.private_notes import seat_to_write_in
from app.rules.common.tracks.carrying import CarriedTrack, unpack
from app.rules.kit.world import AnyWorld
from app.rules.model import TEXT_LENGTH, Json
from app.rules.move import Move, Outcome
from app.rules.records.audiences import private
from app.rules.records.drafts import peek
from app.rules.refusals import Malformed, Refusal, explain
from app.rules.turn import Turn
from app.rules.world import Portrait

PORTRAIT_LEFT_OUT = "The file's portrait of {name} is damaged or too large, so it was left out."


class BringIn(Move[AnyWorld]):
    who = "anyone"
    undo_by = "mover"

    sheet: Json
    items: list[Json]
    tracks: list[CarriedTrack] = Field(default_factory=list)
    companions: list[Json] = Field(default_factory=list)
    portrait: Portrait | None = None
    portrait_left_out: bool = False
    private_notes: str = ""

    def apply(self, turn: Turn[AnyWorld]) -> Outcome:
        world = turn.world
        old = [_checked(world, "characters", self.sheet)]
        old += [_checked(world, "items", item) for item in self.items]
        ids = {record.id: turn.new_id() for record in old}
        if len(ids) < len(old):
            raise Malformed("That file is damaged: two things in it have the same id.")
        # New ids, so that one file can be brought in twice.
        character, *items = (
            type(each).model_validate(_renamed(each.model_dump(mode="json"), ids)) for each in old
        )
        character.away = False
        turn.welcome(character)
        rank = max((item.rank for item in peek(world.items)), default=0)
        for item in items:
            item.holder, item.rank = character.id, (rank := rank + 1)
            world.items[item.id] = item
        if self.portrait:
            world.portraits[character.id] = self.portrait
        unpack(turn, character, self.tracks)
        _keep_notes(turn, self.private_notes)
        turn.game.arrived(turn, character)
        turn.game.companions_arrived(turn, character, self.companions)
        text = f"{character.name} arrives from another table."
        turn.say(text, "story", about=[character], notable=True)
        if self.portrait_left_out:
            turn.say(PORTRAIT_LEFT_OUT.format(name=character.name), about=[character])
        return {"character": character.id}


class BringInAsItIs(BringIn):
    """The narrator's, for whom a sheet may break a rule, as an override may have left it."""

    override = True


class BringNotes(Move[AnyWorld]):
    """The private notes of a character's file, without the character."""

    who = "anyone"
    undo_by = "mover"

    private_notes: str

    def apply(self, turn: Turn[AnyWorld]) -> None:
        if not self.private_notes.strip():
            raise Refusal(
                "That file holds no private notes. Only its own player's export of a character does."
            )
        if self.private_notes in seat_to_write_in(turn).notes:
            raise Refusal("Your private notes have all of that file's already.")
        _keep_notes(turn, self.private_notes)
        turn.say("Your private notes gain those of a file.", "edit", audience=private(turn.actor.id))


def _keep_notes(turn: Turn[AnyWorld], notes: str) -> None:
    if not notes:
        return
    seat = seat_to_write_in(turn)
    if notes not in seat.notes:
        seat.notes = f"{seat.notes}\n\n{notes}" if seat.notes else notes
    if len(seat.notes) > TEXT_LENGTH:
        raise Refusal(f"With this file's, your private notes would pass {TEXT_LENGTH:,} characters.")


def _checked(world: AnyWorld, kind: str, fields: Json) -> Any:
    try:
        return world.shape_of(kind).model_validate(fields)
    except ValidationError as error:
        raise Malformed(f"That file is damaged. Among its {kind}, {explain(error)}") from None


def _renamed(value: Any, ids: dict[str, str]) -> Any:
    if isinstance(value, dict):
        return {ids.get(key, key): _renamed(inner, ids) for key, inner in value.items()}
    if isinstance(value, list):
        return [_renamed(inner, ids) for inner in value]
    return ids.get(value, value) if isinstance(value, str) else value
