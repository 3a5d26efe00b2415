"""A table to roll on. The script, the hex map and a game file each read theirs into this."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

from app.rules.dice.grammar import read
from app.rules.dice.pools import DIGIT_DICE, MOST_DICE, MOST_SIDES
from app.rules.dice.source import Dice
from app.rules.dice.throwing import Throwing
from app.rules.words import plain

_TERM = re.compile(r"(-?)(?:(\d*)d(?:\(?(\d+)\)?|F)(?:k[hl](\d*))?|(\d+))")


@dataclass(frozen=True, slots=True)
class Cell:
    text: str
    links: tuple[str, ...] = ()
    # Parts of its text, such as "dice: 2d6", that give way to what they roll.
    rolls: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Row:
    low: int
    high: int
    cells: Sequence[Cell]

    @property
    def span(self) -> str:
        return f"{plain(self.low)}–{plain(self.high)}" if self.low < self.high else plain(self.high)


@dataclass(frozen=True)
class RollTable:
    dice: str
    rows: Sequence[Row]
    # Of the columns that hold results.
    headings: Sequence[str] = ("",)
    # A total past either end takes the row at that end.
    open_ended: bool = False
    # From a game file, where d666 is one die of 666 sides.
    stored: bool = False

    def throw(self, dice: Dice, purpose: str = "", *, secret: bool = False) -> int:
        tree = read(self.dice, stored=self.stored)
        return Throwing({}, dice=dice, purpose=purpose, secret=secret).throw(tree).total

    def rows_for(self, total: int) -> list[Row]:
        found = [row for row in self.rows if row.low <= total <= row.high]
        if found or not self.open_ended:
            return found
        return [self.rows[-1 if total > self.rows[-1].high else 0]]


def one_die(sides: int) -> str:
    """Without its brackets, a die of 66 or 888 sides would be several read as digits."""
    return f"d({sides})" if str(sides) in DIGIT_DICE else f"d{sides}"


def totals_of(dice: str) -> Sequence[int]:
    """All that a sum of plain dice can come to, in order. Empty if they can't be thrown."""
    first, _, added = dice.replace(" ", "").replace("-", "+-").partition("+")
    if (digits := first[1:]) in DIGIT_DICE and first[0] == "d" and not added:
        return [int("".join(faces)) for faces in product("12345678"[: int(digits[0])], repeat=len(digits))]
    low = high = thrown = 0
    for term in [first, *filter(None, added.split("+"))]:
        if not (found := _TERM.fullmatch(term)) or (found[3] in DIGIT_DICE and "(" not in term):
            return ()
        minus, count, sides, kept, number = found.groups()
        if number:
            least = most = int(number)
        else:
            thrown += int(count or 1)
            counting = min(int(count or 1), MOST_DICE if kept is None else int(kept or 1))
            if not counting or thrown > MOST_DICE or not 1 <= int(sides or 1) <= MOST_SIDES:
                return ()
            least, most = (counting, counting * int(sides)) if sides else (-counting, counting)
        low, high = (low - most, high - least) if minus else (low + least, high + most)
    return range(low, high + 1) if thrown else ()
