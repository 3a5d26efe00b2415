"""What an adventurer can carry."""

from collections.abc import Iterator

from app.rules.forest_hymn.almanac import slug
from app.rules.forest_hymn.forest import Forest
from app.rules.forest_hymn.lore import KINDS
from app.rules.forest_hymn.sheet import Adventurer, Thing
from app.rules.game import Fault
from app.rules.turn import Turn
from app.rules.words import counted, spaced
from app.rules.world import STASH, put

GOLD_FISH, HUGE_FISH = 3, 9


def slots_used(forest: Forest, adventurer: str) -> int:
    return sum(thing.slots for thing in forest.held_by(adventurer))


def overloads(forest: Forest) -> Iterator[Fault]:
    for adventurer in forest.characters.values():
        yield from overload_of(adventurer, forest.held_by(adventurer.id))


def overload_of(adventurer: Adventurer, things: list[Thing]) -> Iterator[Fault]:
    name, used = adventurer.name, sum(thing.slots for thing in things)
    if used > adventurer.slots:
        room = counted(adventurer.slots, "slot")
        reason = f"{name}'s {spaced(adventurer.bag)} has {room}, and that would take {used}."
        yield Fault(f"bag:{adventurer.id}", reason, used - adventurer.slots)
    large = sum(thing.size == "L" for thing in things)
    if large > 1:
        yield Fault(f"large:{adventurer.id}", f"{name} can carry only one large item at a time.", large - 1)
    for thing in things:
        if thing.catch == GOLD_FISH and len(things) > 1:
            reason = f"{thing.name} is so heavy that {name} can carry nothing else with it."
            yield Fault(f"gold:{adventurer.id}", reason, len(things) - 1)
        if thing.catch == HUGE_FISH:
            reason = f"{thing.name} is too big for anyone to carry. It needs a means of travel."
            yield Fault(f"huge:{thing.id}", reason)


def pack(turn: Turn[Forest], adventurer: Adventurer, thing: Thing) -> str:
    """Give someone a find, or stash it if they can't carry it. Gives a sentence to say so."""
    fits = not any(overload_of(adventurer, [*turn.world.held_by(adventurer.id), thing]))
    thing.holder = adventurer.id if fits else STASH
    put(turn.world.items, thing)
    return "" if fits else f" {thing.name} can't be carried, and waits in the party stash."


def sort_new_things(forest: Forest) -> None:
    """Settle what each new item counts as, so that a later edit of the list leaves it be."""
    for thing in forest.items.values():
        if thing.kind is None:
            words = set(slug(thing.name).split("-"))
            guess = next((kind for kind, about in KINDS.items() if words & set(about["words"])), "oddment")
            key = forest.house.key_of("wares", thing.name)
            listed = forest.house.whole("wares")[key].kind if key else "oddment"
            thing.amend({"kind": guess if listed == "oddment" else listed})
