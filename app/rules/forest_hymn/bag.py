"""What an adventurer can carry."""

from collections.abc import Iterator

from app.rules.forest_hymn.forest import Forest
from app.rules.game import Fault
from app.rules.words import counted, spaced


def slots_used(forest: Forest, adventurer: str) -> int:
    return sum(thing.slots for thing in forest.held_by(adventurer))


def overloads(forest: Forest) -> Iterator[Fault]:
    for adventurer in forest.characters.values():
        name, used = adventurer.name, slots_used(forest, adventurer.id)
        if used > adventurer.slots:
            room = counted(adventurer.slots, "slot")
            reason = f"{name}'s {spaced(adventurer.bag)} has {room}, and that would take {used}."
            yield Fault(f"bag:{adventurer.id}", reason, used - adventurer.slots)
        large = sum(thing.size == "L" for thing in forest.held_by(adventurer.id))
        if large > 1:
            yield Fault(
                f"large:{adventurer.id}", f"{name} can carry only one large item at a time.", large - 1
            )
