"""Exact odds, as fractions."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import product
from math import lcm, prod

Spread = dict[int, Fraction]


@dataclass(frozen=True)
class Odds:
    """What a move would do. Results run from worst to best; a move without dice has only a summary."""

    chances: dict[str, Fraction] = field(default_factory=dict)
    summary: str = ""
    # Its results are totals, which a page draws as a curve.
    curve: bool = False
    # For results that users have named: each one's colour, from 0 for bad to 3 for the best.
    grades: dict[str, int] = field(default_factory=dict)
    # They hang on numbers that only the narrator may know.
    secret: bool = False


def die(sides: int) -> Spread:
    return {face: Fraction(1, sides) for face in range(1, sides + 1)}


def highest(count: int, sides: int) -> Spread:
    """The highest of some dice; 0 if there are none."""
    if count == 0:
        return {0: Fraction(1)}
    return {face: Fraction(face**count - (face - 1) ** count, sides**count) for face in range(1, sides + 1)}


def tally(results: Iterable[str], score: Callable[..., str], *spreads: Spread) -> dict[str, Fraction]:
    """The chance of each result, by giving every combination of faces to the code that scores the roll."""
    # In whole numbers, since adding fractions is slow.
    scales = [lcm(*(chance.denominator for chance in spread.values())) for spread in spreads]
    weights = [
        [chance.numerator * (scale // chance.denominator) for chance in spread.values()]
        for spread, scale in zip(spreads, scales, strict=True)
    ]
    ways = dict.fromkeys(results, 0)
    for faces, weight in zip(product(*spreads), product(*weights), strict=True):
        ways[score(*faces)] += prod(weight)
    return {result: Fraction(count, prod(scales)) for result, count in ways.items()}
