"""What is done with gear: packing it, wearing it out, and finding it by the dice."""

from typing import Literal

from app.rules.model import Id, Json, Name
from app.rules.move import Move, Outcome
from app.rules.pilgrims_passages.archipelago import Archipelago
from app.rules.pilgrims_passages.load import can_hold, load_of
from app.rules.pilgrims_passages.lore import row_of
from app.rules.pilgrims_passages.sheet import BEST_GRADE, Amount, Gear, Pilgrim
from app.rules.refusals import Malformed, Refusal
from app.rules.turn import Turn
from app.rules.words import signed
from app.rules.world import STASH, put


def _owners(turn: Turn[Archipelago], holder: str) -> list[Pilgrim]:
    """The stash is everyone's to use; a pilgrim's gear is their player's."""
    owners = [] if holder == STASH else [turn.world.character(holder)]
    for owner in owners:
        turn.require_player_of(owner)
    return owners


def wear(turn: Turn[Archipelago], gear: Gear) -> None:
    if gear.broken:
        raise Refusal(f"{gear.name} is broken already.")
    if gear.grade == -BEST_GRADE:
        raise Refusal(f"The Grade of {gear.name} can't go under {signed(gear.grade)}.")
    gear.grade -= 1
    if gear.grade < gear.load:
        turn.require_confirmation(f"{gear.name} would break for good: its Grade would fall under its Load.")


class _WithGear(Move[Archipelago]):
    who = "anyone"
    undo_by = "mover"

    item: Id


class Pack(_WithGear):
    """Put an item `into` a container, mount or vehicle of the same holder; without `into`, take it out."""

    into: Id | None = None

    def apply(self, turn: Turn[Archipelago]) -> Outcome:
        gear = turn.world.item(self.item)
        owners = _owners(turn, gear.holder)
        container = turn.world.item(self.into) if self.into else None
        if container and not can_hold(container, gear):
            raise Refusal(
                f"{container.name} can't take {gear.name}. Things go into containers, containers onto mounts "
                "and mounts onto vehicles, if those are whole and have the same holder."
            )
        gear.inside = self.into
        text = f"{gear.name} is stowed with {container.name}." if container else f"{gear.name} is unpacked."
        turn.say(text, about=owners)
        return {}


class WearItem(_WithGear):
    """Lower an item's Grade by 1. It breaks for good if that is under its Load."""

    def apply(self, turn: Turn[Archipelago]) -> Outcome:
        gear = turn.world.item(self.item)
        owners = _owners(turn, gear.holder)
        wear(turn, gear)
        turn.say(f"{gear.name} wears down to Grade {signed(gear.grade)}.", about=owners)
        return {"grade": gear.grade}


class MendItem(Move[Archipelago]):
    """Overrule the rules, and make a broken item whole."""

    override = True

    item: Id

    def apply(self, turn: Turn[Archipelago]) -> Outcome:
        gear = turn.world.item(self.item)
        if not gear.broken:
            raise Refusal(f"{gear.name} isn't broken.")
        gear.broken = False
        turn.say(f"{gear.name} is whole again.", about=_owners(turn, gear.holder))
        return {}


class FindItem(Move[Archipelago]):
    """Gain something by the dice: a named thing of random Grade (2d6), a container (2d6) or a mount (d6).

    `character` may be "stash", which also takes whatever is too heavy for the pilgrim.
    """

    who = "anyone"

    character: Id
    kind: Literal["thing", "container", "mount"] = "thing"
    name: Name | None = None
    load: Amount = 1

    def apply(self, turn: Turn[Archipelago]) -> Outcome:
        world, owners = turn.world, _owners(turn, self.character)
        gear = put(world.items, Gear(id=turn.new_id(), holder=self.character, **self._thrown(turn)))
        found = f"{gear.name}, of Grade {signed(gear.grade)}" if self.kind == "thing" else gear.name
        text = f"{owners[0].name if owners else 'The party'} gains {found}."
        if owners and gear.carried and load_of(world, owners[0]) >= owners[0].unladen_stamina:
            gear.holder = STASH
            text += f" It is too heavy, and goes to the {turn.game.words.stash}."
        turn.say(text, "find", about=owners, notable=True)
        return {"item": gear.id}

    def _thrown(self, turn: Turn[Archipelago]) -> Json:
        if self.kind != "thing":
            throw = turn.dice.throw(6, 1 if self.kind == "mount" else 2, f"the {self.kind}")
            return row_of(self.kind, throw.total)
        if self.name is None:
            raise Malformed("Name the thing whose Grade is to be thrown.")
        return self.show("name", "load") | row_of("grade", turn.dice.throw(6, 2, "its Grade").total)
