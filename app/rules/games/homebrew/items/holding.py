"""Who holds an item, and what a new or changed one still needs: a place, and its fields' values."""

import re
from collections.abc import Callable

from app.rules.dice.source import Dice
from app.rules.gamefile.changing.identities import pairs, renamed
from app.rules.gamefile.format.basics import MOST_KEYS
from app.rules.gamefile.format.fields import CounterField
from app.rules.gamefile.format.rulebook import Rulebook
from app.rules.gamefile.playing.items import place_for
from app.rules.gamefile.playing.standing import Standing
from app.rules.gamefile.playing.values import Values
from app.rules.gamefile.starting import preset, preset_added, start, start_again
from app.rules.games.homebrew.file.definition import Definition
from app.rules.games.homebrew.lists import shelves
from app.rules.games.homebrew.owned import Owned
from app.rules.games.homebrew.world import Campaign, Thing, Ware, holder_of
from app.rules.text.telling import told
from app.rules.turn import Turn
from app.rules.words import heading, same_name
from app.rules.world import STASH

_DIE = re.compile(r"\(1?d(4|6|8|10|12|20)\)$", re.IGNORECASE)


def standing_of(world: Campaign, holder: str) -> Standing | None:
    """None for the stash."""
    if holder in world.characters:
        return world.standing(world.characters[holder])
    if holder in world.companions:
        return world.following(world.companions[holder])
    return next((it for it in world.shared(world.rules).values() if it.id == holder), None)


def state(world: Campaign, thing: Thing) -> Standing:
    return Standing(world.rules, Values()).item(thing)


def of_item(world: Campaign, id: str) -> Owned:
    thing = world.item(id)
    holder = None if thing.holder == STASH else world.holder(thing.holder)
    owner = world.characters[holder.character.id] if holder and holder.character else None
    name = f"{holder.name}'s {thing.name}" if holder else heading(thing.name)
    return Owned(state(world, thing), name, thing, "own.", owner)


def fit_out(world: Campaign, thing: Thing, ware: Ware, dice: Dice) -> None:
    thing.tags, thing.notes = list(ware.tags), thing.notes or told(ware.text)
    for number in ("size", "bonus", "die"):
        if getattr(thing, number) == Thing.model_fields[number].default:
            setattr(thing, number, getattr(ware, number))
    preset(state(world, thing), ware.fields)
    start(state(world, thing), dice)


def settle(turn: Turn[Campaign]) -> None:
    """Run after each move, so that items typed in, passed on or brought in a file are like any other."""
    world = turn.world
    if turn.world.definition != turn.before.definition:
        return
    unplaced = []
    for thing in turn.changed("items"):
        was = turn.before.items.get(thing.id)
        if was is None:
            _read_die(world, thing)
        if world.rules.item_fields:
            _fill_in(turn, thing, was)
        if was and was.holder != thing.holder:
            thing.place = ""
        if not thing.place:
            unplaced.append(thing)
    for at, thing in enumerate(unplaced):
        if standing := standing_of(world, thing.holder):
            later = {each.id for each in unplaced[at:]}
            standing.things = [each for each in standing.things if each.id not in later]
            thing.place = place_for(standing, thing)


def _read_die(world: Campaign, thing: Thing) -> None:
    """Loot typed as "Elf sword (d10)" has that die, and the tags that all listed items with a die share."""
    armed = [it for it in world.rules.items if it.die]
    if armed and not (thing.die or thing.tags) and (written := _DIE.search(thing.name)):
        thing.die = int(written[1])
        thing.tags = [tag for tag in armed[0].tags if all(tag in it.tags for it in armed)]


def _fill_in(turn: Turn[Campaign], thing: Thing, was: Thing | None) -> None:
    world, dice = turn.world, Dice(turn.dice.chance)
    typed = was is None and not thing.tags and thing.own == Values()
    if typed and (ware := turn.game.shelf("items").named(world, thing.name)):
        fit_out(world, thing, ware, dice)
    if was:
        for key in _due_again(state(turn.before, was), state(world, thing)):
            thing.own.fields.pop(key, None)
    start(state(world, thing), dice)


def _due_again(was: Standing, now: Standing) -> list[str]:
    """Counters whose max has moved before any was used, as when a typed item is told that it is a light."""
    return [
        key
        for key, it in now.book.fields.items()
        if isinstance(it, CounterField) and it.max is not None and was.numbers[key] == now.numbers[key]
        if (most := was.ends(key)[1]) != now.ends(key)[1]
        if most == was.numbers[key] and (most == 0 or it.start == it.max)
    ]


def _book_of(world: Campaign, rules: Definition, holder: str) -> Rulebook | None:
    if holder in world.characters:
        return rules
    if holder in world.companions:
        return rules.books.companions.get(world.companions[holder].kind)
    return next((it for key, it in rules.sheets_of("shared").items() if holder_of(key) == holder), None)


def carry_items(world: Campaign, old: Definition, dice: Callable[[], Dice], *, undone: bool = False) -> None:
    """After a change of file, or its undo. An item whose inventory is gone lies in the first."""
    new = world.rules
    listed = {same_name(it.name): it for it in shelves.wares(new).offered(world).values()}
    tags = {
        same_name(new.items[to].name): old.items[at].tags for at, to in pairs(old.items, new.items).items()
    }
    for id in list(world.items):
        thing = world.items[id]
        book, was = _book_of(world, new, thing.holder), _book_of(world, old, thing.holder)
        if book and was and book.inventories and (thing.place or len(book.inventories) > 1):
            moved = renamed(book, was) if undone else {key: to for to, key in renamed(was, book).items()}
            place = thing.place if thing.place in book.inventories else was.place_of(thing.place)
            thing.place = book.place_of(moved.get(place, place))
        name = same_name(thing.name)
        if not undone and (ware := listed.get(name)):
            added = [
                tag for tag in ware.tags if tag not in tags.get(name, ware.tags) and tag not in thing.tags
            ]
            thing.tags = [*thing.tags, *added][:MOST_KEYS]
            preset_added(state(world, thing), ware.fields, old.books.item)
        if new.item_fields and undone:
            start_again(state(world, thing), dice(), old.books.item)
        elif new.item_fields:
            start(state(world, thing), dice(), old=old.books.item)
