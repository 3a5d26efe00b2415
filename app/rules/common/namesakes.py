"""Telling two Anns apart, and two iPhones."""

from itertools import count

from app.rules.drafts import peek
from app.rules.words import same_name
from app.rules.world import AnyWorld, Seat


def called(world: AnyWorld, seat: Seat) -> str:
    """A seat's name and, if another seat has it too, what sets this one apart."""
    namesakes = [each.id for each in world.seated if same_name(each.name) == same_name(seat.name)]
    if len(namesakes) < 2:
        return seat.name
    plays = {
        each.seat: each.name for each in peek(world.characters) if each.seat in namesakes and not each.retired
    }
    if seat.id in plays and list(plays.values()).count(plays[seat.id]) == 1:
        return f"{seat.name}, who plays {plays[seat.id]}"
    place = namesakes.index(seat.id) + 1
    when = {1: "first", 2: "second", 3: "third"}.get(place, f"as number {place}")
    return f"{seat.name}, who joined {when}"


def free_label(world: AnyWorld, seat: Seat, label: str) -> str:
    """A label that none of the seat's devices has, nor any that is asking for it."""
    claims = [each.data for each in peek(world.prompts) if each.kind == "claim"]
    taken = [each.label for each in seat.devices.values()]
    taken += [str(claim.get("label")) for claim in claims if claim.get("seat") == seat.id]
    labels = (f"{label} ({number})" if number > 1 else label for number in count(1))
    return next(each for each in labels if each not in taken)
