"""The campaign's gear list and spells: the built-in ones, under the Referee's changes."""

from collections.abc import Mapping
from functools import cache
from typing import TypeVar

from pydantic import Field

from app.rules.model import Id, Json, Model, Name
from app.rules.move import Move, Outcome
from app.rules.refusals import Missing, Refusal
from app.rules.songs_unsung import lore
from app.rules.songs_unsung.gear import Spell, Thing, Ware
from app.rules.songs_unsung.realm import Realm
from app.rules.turn import Turn
from app.rules.words import counted
from app.rules.world import STASH, put

E = TypeVar("E", Ware, Spell)
V = TypeVar("V")
LISTED_FIELDS = ("size", "kind", "damage", "notes")


def key_of(name: str) -> str:
    return " ".join(name.casefold().split())


@cache
def built_in_gear() -> dict[str, Ware]:
    return {key_of(entry["name"]): Ware(**entry) for entry in lore.GEAR}


@cache
def built_in_spells() -> dict[str, Spell]:
    return {key_of(entry["name"]): Spell(**entry) for entry in lore.SPELLS}


def overlaid(built_in: Mapping[str, V], changes: Mapping[str, V | None]) -> dict[str, V]:
    return {key: entry for key, entry in {**built_in, **changes}.items() if entry is not None}


def as_shown(built_in: Mapping[str, Model], changes: Mapping[str, Json | None]) -> list[Json]:
    """A list as JSON. Each entry has an id, and is marked if it is an untouched stand-in."""
    shown = overlaid({key: entry.model_dump() for key, entry in built_in.items()}, changes)
    return [entry | {"id": key, "stand_in": key not in changes} for key, entry in shown.items()]


def gear_list(realm: Realm) -> list[Ware]:
    return list(overlaid(built_in_gear(), realm.gear).values())


def spell_list(realm: Realm) -> list[Spell]:
    return list(overlaid(built_in_spells(), realm.spells).values())


def ware_named(realm: Realm, name: str) -> Ware | None:
    return realm.gear.get(key_of(name), built_in_gear().get(key_of(name)))


def spell_named(realm: Realm, name: str) -> Spell:
    spell = realm.spells.get(key_of(name), built_in_spells().get(key_of(name)))
    if spell is None:
        raise Missing(f"There is no spell called “{name}”.")
    return spell


def put_gear(realm: Realm, ware: Ware) -> None:
    """Add an entry to the gear list, or replace the one of that name."""
    _store(built_in_gear(), realm.gear, ware.name, ware)


def _store(built_in: Mapping[str, E], changes: dict[str, E | None], name: str, entry: E | None) -> None:
    if entry == built_in.get(key_of(name)):
        changes.pop(key_of(name), None)
    else:
        changes[key_of(name)] = entry


def hand_over(turn: Turn[Realm], holder: str, ware: Ware) -> Thing:
    thing = Thing(id=turn.new_id(), holder=holder, **ware.show("name", *LISTED_FIELDS))
    return put(turn.world.items, thing)


def standard(realm: Realm, name: str) -> Ware:
    """Something that the rules hand out, even if the Referee took it off the list."""
    return ware_named(realm, name) or built_in_gear()[key_of(name)]


def recognise_new_items(turn: Turn[Realm]) -> None:
    """An item added by a listed name takes what wasn't given from the list, so a typed "torch" burns."""
    for thing in turn.world.items.values():
        if thing.id not in turn.before.items and (ware := ware_named(turn.world, thing.name)):
            for field in {"size", "kind", "damage"} - thing.model_fields_set:
                setattr(thing, field, getattr(ware, field))


class TakeGear(Move[Realm]):
    """Add something from the gear list to a pack, or to "stash". With `pay`, its price is paid in SP."""

    who = "anyone"
    undo_by = "mover"

    character: Id
    name: Name
    count: int = Field(default=1, ge=1, le=12)
    pay: bool = False

    def apply(self, turn: Turn[Realm]) -> Outcome:
        hero = None if self.character == STASH and not self.pay else turn.world.character(self.character)
        ware = ware_named(turn.world, self.name)
        if hero:
            turn.require_player_of(hero)
        if ware is None:
            raise Missing(f"“{self.name}” isn't on the gear list.")
        what = ware.name if self.count == 1 else f"{ware.name} ×{self.count}"
        text = f"{hero.name if hero else 'The party stash'} gains {what}."
        if hero and self.pay:
            if ware.price is None:
                raise Refusal(f"{ware.name} isn't for sale.")
            cost = ware.price * self.count
            if cost > hero.silver:
                raise Refusal(f"That costs {cost} SP, and {hero.name} has {hero.silver}.")
            hero.silver -= cost
            text = f"{hero.name} buys {what} for {counted(cost, 'SP', 'SP')}."
        things = [hand_over(turn, self.character, ware) for _ in range(self.count)]
        turn.say(text, "find", about=[hero] if hero else [])
        return {"item": things[0].id}


class ListGear(Move[Realm], Ware):
    """Add an entry to the gear list, or replace the one of that name. `was` renames one."""

    was: Name | None = None

    def apply(self, turn: Turn[Realm]) -> Outcome:
        realm = turn.world
        if self.was and key_of(self.was) != key_of(self.name):
            if ware_named(realm, self.name):
                raise Refusal(f"The gear list already has {self.name}.")
            _store(built_in_gear(), realm.gear, self.was, None)
        put_gear(realm, Ware(**self.show(*Ware.model_fields)))
        turn.say(f"On the gear list: {self.name}.", "table")
        return {}


class UnlistGear(Move[Realm]):
    """Take an entry off the gear list. Whoever carries one keeps it."""

    name: Name

    def apply(self, turn: Turn[Realm]) -> Outcome:
        if ware_named(turn.world, self.name) is None:
            raise Missing(f"“{self.name}” isn't on the gear list.")
        _store(built_in_gear(), turn.world.gear, self.name, None)
        turn.say(f"Off the gear list: {self.name}.", "table")
        return {}


class ListSpell(Move[Realm], Spell):
    """Add a spell, or replace the one of that name. `was` renames one, on every sheet too."""

    was: Name | None = None

    def apply(self, turn: Turn[Realm]) -> Outcome:
        realm, was = turn.world, key_of(self.was or self.name)
        if was != key_of(self.name):
            if key_of(self.name) in overlaid(built_in_spells(), realm.spells):
                raise Refusal(f"There is already a spell called {self.name}.")
            _store(built_in_spells(), realm.spells, was, None)
        for hero in realm.characters.values():
            hero.spells = [self.name if key_of(name) == was else name for name in hero.spells]
        _store(built_in_spells(), realm.spells, self.name, Spell(**self.show(*Spell.model_fields)))
        turn.say(f"Among the spells: {self.name}.", "table")
        return {}


class UnlistSpell(Move[Realm]):
    """Take a spell out of the campaign, and off every sheet."""

    name: Name

    def apply(self, turn: Turn[Realm]) -> Outcome:
        realm = turn.world
        spell = spell_named(realm, self.name)
        _store(built_in_spells(), realm.spells, spell.name, None)
        for hero in realm.characters.values():
            hero.spells = [name for name in hero.spells if key_of(name) != key_of(spell.name)]
        turn.say(f"No longer among the spells: {spell.name}.", "table")
        return {}


MOVES: list[type[Move[Realm]]] = [TakeGear, ListGear, UnlistGear, ListSpell, UnlistSpell]
