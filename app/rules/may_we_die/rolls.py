"""A test while it is open, and its arithmetic. Scoring and the odds both go through `margin`."""

from fractions import Fraction
from typing import Annotated

from pydantic import Field

from app.rules.may_we_die.ladder import DICE, SWINGS, Difficulty, swing
from app.rules.model import Id, Line, Model, Name
from app.rules.odds import tally

STATIC_RESULTS = ("failure", "success")
DYNAMIC_RESULTS = ("loss", "tie", "win")
MOST_BOOSTS = 40
MOST_BONUS = 99

Faces = Annotated[list[Annotated[int, Field(ge=1, le=6)]], Field(min_length=DICE, max_length=DICE)]


class Boost(Model):
    label: Line
    value: int = Field(default=1, ge=-MOST_BONUS, le=MOST_BONUS)
    # The scout whose Fate Points bought it.
    buyer: Id | None = None
    cancelled: bool = False


class Side(Model):
    name: Name
    # None for someone whom the Ranger plays.
    scout: Id | None = None
    skill: Line = ""
    level: Difficulty
    faces: Faces = Field(default_factory=lambda: [3] * DICE)
    boosts: dict[Id, Boost] = Field(default_factory=dict, max_length=MOST_BOOSTS)
    invoked: list[Id] = Field(default_factory=list)

    @property
    def base(self) -> int:
        return self.level + sum(boost.value for boost in self.boosts.values() if not boost.cancelled)

    @property
    def total(self) -> int:
        return self.base + swing(self.faces)

    @property
    def boosted(self) -> bool:
        return any(boost.buyer == self.scout for boost in self.boosts.values() if boost.buyer)


class Roll(Model):
    """Static against `difficulty`; with a second side, dynamic."""

    sides: list[Side] = Field(min_length=1, max_length=2)
    difficulty: Difficulty = 0
    label: Line = ""
    challenge: Id | None = None

    @property
    def dynamic(self) -> bool:
        return len(self.sides) > 1

    def side_of(self, scout: str) -> Side | None:
        return next((side for side in self.sides if side.scout == scout), None)

    def facing(self, side: Side) -> Side:
        return self.sides[side is self.sides[0]]

    def margin(self, side: Side, own: int | None = None, other: int | None = None) -> int:
        """How far ahead this side is; or would be, were the dice to add `own` and `other`."""
        total = side.total if own is None else side.base + own
        if not self.dynamic:
            return total - self.difficulty
        rival = self.facing(side)
        return total - (rival.total if other is None else rival.base + other)

    def result_of(self, margin: int) -> str:
        return DYNAMIC_RESULTS[(margin >= 0) + (margin > 0)] if self.dynamic else STATIC_RESULTS[margin >= 0]

    def succeeds(self, side: Side) -> bool:
        return self.result_of(self.margin(side)) in ("success", "win")

    def mos(self, side: Side) -> int:
        return max(0, self.margin(side))

    def chances(self, side: Side, *, both_throw: bool = False) -> dict[str, Fraction]:
        spreads = [SWINGS] * (len(self.sides) if both_throw else 1)
        results = DYNAMIC_RESULTS if self.dynamic else STATIC_RESULTS
        return tally(results, lambda *swings: self.result_of(self.margin(side, *swings)), *spreads)


class Call(Model):
    """A test that the Ranger has asked for. With a `foe`, `difficulty` is the foe's skill."""

    skills: list[Name] = Field(min_length=1, max_length=6)
    difficulty: Difficulty
    foe: Name | None = None
    aside: bool = False
    label: Line = ""
