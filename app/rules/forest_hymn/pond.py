"""On the Pond: what a snag is, who may cast, and when a block passes."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from itertools import product

from app.rules.forest_hymn.doings import Angler
from app.rules.forest_hymn.fighters import conclude
from app.rules.forest_hymn.forest import Forest
from app.rules.forest_hymn.schedule import pass_time
from app.rules.forest_hymn.sheet import Adventurer
from app.rules.turn import Turn
from app.rules.words import counted

MOST_BLOCKS = 5
ROWS = range(2, 13)


def run_in(faces: Sequence[int]) -> list[int]:
    """The positions of three consecutive values, if the dice hold any: a snag."""
    low = next((low for low in range(1, 5) if low in faces and low + 1 in faces and low + 2 in faces), None)
    return [] if low is None else sorted(faces.index(face) for face in range(low, low + 3))


@cache
def snag_chance(dice: int) -> Fraction:
    return Fraction(sum(bool(run_in(faces)) for faces in product(range(1, 7), repeat=dice)), 6**dice)


def leeway(forest: Forest, angler: Angler) -> int:
    return max(0, angler.snags - (not forest.settings.every_snag))


def tackle_missing(forest: Forest, adventurer: Adventurer) -> list[str]:
    carried = {thing.kind for thing in forest.held_by(adventurer.id)}
    return [words for kind, words in (("pole", "a fishing pole"), ("bait", "bait")) if kind not in carried]


def anglers(forest: Forest) -> list[tuple[Adventurer, Angler]]:
    lines = forest.pond.anglers if forest.pond else {}
    return [(each, lines[each.id]) for each in forest.party if each.id in lines]


def may_cast(forest: Forest, adventurer: Adventurer, angler: Angler) -> bool:
    busy = angler.done or angler.hooked or angler.treasure or angler.cast_this_block or adventurer.hindrance
    return forest.pond is not None and forest.pond.blocks < MOST_BLOCKS and not busy


def settle_pond(turn: Turn[Forest]) -> None:
    """The block passes when everyone has cast in it, and the trip ends when everyone is done."""
    forest = turn.world
    if (pond := forest.pond) is None:
        return
    present = anglers(forest)
    if any(line.cast_this_block for line in pond.anglers.values()):
        if any(may_cast(forest, *each) for each in present):
            return
        pond.blocks += 1
        for line in pond.anglers.values():
            line.cast_this_block = False
        pass_time(turn, 1)
    for adventurer, line in present:
        spent = pond.blocks >= MOST_BLOCKS and not (line.snags or line.hooked or line.treasure)
        line.done = line.done or spent or adventurer.unconscious
    if all(line.done for _, line in present):
        forest.pond = None
        conclude(turn, f"The fishing trip ends, after {counted(pond.blocks, 'block')}.")
