"""The narrator edits the campaign's lists. What adventurers already hold stays theirs."""

from collections.abc import Iterator
from typing import Any

from app.rules.forest_hymn.almanac import Concern, Listed, Means, Shelf, Signature, Trick, Ware, built_in
from app.rules.forest_hymn.forest import Forest
from app.rules.forest_hymn.sheet import Adventurer
from app.rules.game import Fault
from app.rules.model import Id
from app.rules.move import Move, Outcome
from app.rules.refusals import Missing, Refusal
from app.rules.turn import Turn
from app.rules.words import listed, spaced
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
        held: dict[Shelf, list[str]] = {"signatures": adventurer.signatures, "tricks": adventurer.tricks}
        for which, keys in held.items():
            for key in set(keys) - forest.house.whole(which).keys():
                reason = f"{adventurer.name} would have a {NOUNS[which]} that isn't on this table's list."
                yield Fault(f"{which}:{adventurer.id}:{key}", reason)


def shed_unlisted(turn: Turn[Forest], newcomer: Adventurer) -> None:
    """An adventurer from another table leaves its house tricks and signatures behind."""
    house = turn.world.house
    lost = [key for key in newcomer.tricks if key not in house.all_tricks]
    lost += [key for key in newcomer.signatures if key not in house.all_signatures]
    newcomer.tricks = [key for key in newcomer.tricks if key in house.all_tricks]
    newcomer.signatures = [key for key in newcomer.signatures if key in house.all_signatures]
    if lost:
        names = listed(spaced(key) for key in lost)
        turn.say(f"{newcomer.name} leaves behind what this table's lists lack: {names}.", about=[newcomer])


class EditWare(Move[Forest]):
    """Add an item to the shop's list, or replace the one at `slug`."""

    slug: Id | None = None
    entry: Ware

    def apply(self, turn: Turn[Forest]) -> Outcome:
        return {"slug": enter(turn, "wares", self.entry, self.slug)}


class EditTrick(Move[Forest]):
    """Add a magic trick, or replace the one at `slug`."""

    slug: Id | None = None
    entry: Trick

    def apply(self, turn: Turn[Forest]) -> Outcome:
        return {"slug": enter(turn, "tricks", self.entry, self.slug)}


class EditSignature(Move[Forest]):
    """Add a signature, or replace the one at `slug`."""

    slug: Id | None = None
    entry: Signature

    def apply(self, turn: Turn[Forest]) -> Outcome:
        return {"slug": enter(turn, "signatures", self.entry, self.slug)}


class EditConcern(Move[Forest]):
    """Add a health concern, or replace the one at `slug`."""

    slug: Id | None = None
    entry: Concern

    def apply(self, turn: Turn[Forest]) -> Outcome:
        return {"slug": enter(turn, "concerns", self.entry, self.slug)}


class EditMeans(Move[Forest]):
    """Add a means of travel, or replace the one at `slug`."""

    slug: Id | None = None
    entry: Means

    def apply(self, turn: Turn[Forest]) -> Outcome:
        return {"slug": enter(turn, "means", self.entry, self.slug)}


class StrikeOff(Move[Forest]):
    """Stop offering an entry of a list, or offer it again. Whoever has it keeps it."""

    list: Shelf
    slug: Id
    struck: bool = True

    def apply(self, turn: Turn[Forest]) -> Outcome:
        entry = find(turn.world.house.whole(self.list), self.slug, NOUNS[self.list])
        turn.world.house.enter(self.list, entry.model_copy(update={"struck": self.struck}), self.slug)
        turn.say(f"{entry.name} is {'struck off' if self.struck else 'back on'} the list.", "table")
        return {}


class RestoreEntry(Move[Forest]):
    """Put a built-in entry of a list back as it came."""

    list: Shelf
    slug: Id

    def apply(self, turn: Turn[Forest]) -> Outcome:
        entry = find(built_in(self.list), self.slug, f"built-in {NOUNS[self.list]}")
        turn.world.house.enter(self.list, entry, self.slug)
        turn.say(f"{entry.name} is back as it came.", "table")
        return {}


MOVES: list[type[Move[Forest]]] = [
    *(EditWare, EditTrick, EditSignature, EditConcern, EditMeans),
    *(StrikeOff, RestoreEntry),
]
