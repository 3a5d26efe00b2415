"""The narrator edits the campaign's lists. What adventurers already hold stays theirs."""

from collections.abc import Iterator
from typing import Any

from app.rules.forest_hymn.almanac import Concern, Listed, Means, Shelf, Signature, Trick, Ware, built_in
from app.rules.forest_hymn.forest import Forest
from app.rules.game import Fault
from app.rules.model import Id
from app.rules.move import Move, Outcome
from app.rules.refusals import Missing, Refusal
from app.rules.turn import Turn
from app.rules.words import listed
from app.rules.world import find

NOUNS: dict[Shelf, str] = {
    "wares": "item",
    "tricks": "trick",
    "signatures": "signature",
    "concerns": "concern",
    "means": "means of travel",
}


def on_offer(forest: Forest, which: Shelf, wanted: str) -> tuple[str, Any]:
    """The key and entry that a key or a name stands for."""
    offered = {key: entry for key, entry in forest.house.whole(which).items() if not entry.struck}
    key = wanted if wanted in offered else forest.house.key_of(which, wanted)
    if key is None or key not in offered:
        some = listed(list(offered)[:12]) or "nothing"
        raise Missing(f"There is no {NOUNS[which]} “{wanted}” at this table. The list has {some}.")
    return key, offered[key]


def enter(turn: Turn[Forest], which: Shelf, entry: Listed, key: str | None) -> str:
    house, noun = turn.world.house, NOUNS[which]
    was = None if key is None else find(house.whole(which), key, noun)
    namesake = house.key_of(which, entry.name)
    if namesake not in (None, key):
        raise Refusal(f"“{entry.name}” is on that list already. Edit it there, or pick another name.")
    stand_in = was is not None and was.stand_in and was.name == entry.name
    key = house.enter(which, entry.model_copy(update={"stand_in": stand_in}), key)
    if was is None:
        turn.say(f"The table has a new {noun}: {entry.name}.", "table")
    else:
        change = "is changed" if was.name == entry.name else f"is now {entry.name}"
        turn.say(f"The {noun} {was.name} {change}.", "table")
    return key


def unlisted(forest: Forest) -> Iterator[Fault]:
    """Keeps an undo from taking away an entry that someone has."""
    for adventurer in forest.characters.values():
        held: dict[Shelf, list[str]] = {"signatures": adventurer.signatures}
        for which, keys in held.items():
            for key in set(keys) - forest.house.whole(which).keys():
                reason = f"{adventurer.name} would have a {NOUNS[which]} that isn't on this table's list."
                yield Fault(f"{which}:{adventurer.id}:{key}", reason)


class EditWare(Move[Forest]):
    """Add an item to the shop's list, or replace the one at `key`."""

    key: Id | None = None
    entry: Ware

    def apply(self, turn: Turn[Forest]) -> Outcome:
        return {"key": enter(turn, "wares", self.entry, self.key)}


class EditTrick(Move[Forest]):
    """Add a magic trick, or replace the one at `key`."""

    key: Id | None = None
    entry: Trick

    def apply(self, turn: Turn[Forest]) -> Outcome:
        return {"key": enter(turn, "tricks", self.entry, self.key)}


class EditSignature(Move[Forest]):
    """Add a signature, or replace the one at `key`."""

    key: Id | None = None
    entry: Signature

    def apply(self, turn: Turn[Forest]) -> Outcome:
        return {"key": enter(turn, "signatures", self.entry, self.key)}


class EditConcern(Move[Forest]):
    """Add a health concern, or replace the one at `key`."""

    key: Id | None = None
    entry: Concern

    def apply(self, turn: Turn[Forest]) -> Outcome:
        return {"key": enter(turn, "concerns", self.entry, self.key)}


class EditMeans(Move[Forest]):
    """Add a means of travel, or replace the one at `key`."""

    key: Id | None = None
    entry: Means

    def apply(self, turn: Turn[Forest]) -> Outcome:
        return {"key": enter(turn, "means", self.entry, self.key)}


class StrikeOff(Move[Forest]):
    """Stop offering an entry of a list, or offer it again. Whoever has it keeps it."""

    list: Shelf
    key: Id
    struck: bool = True

    def apply(self, turn: Turn[Forest]) -> Outcome:
        entry = find(turn.world.house.whole(self.list), self.key, NOUNS[self.list])
        turn.world.house.enter(self.list, entry.model_copy(update={"struck": self.struck}), self.key)
        turn.say(f"{entry.name} is {'struck off' if self.struck else 'back on'} the list.", "table")
        return {}


class RestoreEntry(Move[Forest]):
    """Put a built-in entry of a list back as it came."""

    list: Shelf
    key: Id

    def apply(self, turn: Turn[Forest]) -> Outcome:
        entry = find(built_in(self.list), self.key, f"built-in {NOUNS[self.list]}")
        turn.world.house.enter(self.list, entry, self.key)
        turn.say(f"{entry.name} is back as it came.", "table")
        return {}


MOVES: list[type[Move[Forest]]] = [
    *(EditWare, EditTrick, EditSignature, EditConcern, EditMeans),
    *(StrikeOff, RestoreEntry),
]
