"""Dice notation for the free roller: "/r 4d6k3 + 2 # strength"."""

import re
from dataclasses import dataclass

from app.rules.dice import Dice, fudge
from app.rules.refusals import Malformed
from app.rules.words import added, plain

MOST_DICE = 100
MOST_SIDES = 1000
# Far past any honest run of explosions; it stops hand-thrown sixes from going on for ever.
MOST_EXPLOSIONS = 400
HINT = "Try d20 + 2, 4d6k3, 2d6!, d%, d66 or 4dF."

COMMAND = re.compile(r"^\s*/r(?:oll)?", re.IGNORECASE)
TERM = re.compile(
    r"""\s*(?P<sign>[+-])?\s*(?:
        (?P<count>\d+)?\s*d\s*(?P<sides>\d+|%|f)\s*(?P<explodes>!)?
        \s*(?:(?P<rule>kh|kl|dh|dl|k)\s*(?P<amount>\d+)?)?\s*(?P<explodes_last>!)?
        |(?P<number>\d+))\s*""",
    re.VERBOSE | re.ASCII,
)


@dataclass(frozen=True)
class Pool:
    count: int
    # A number of sides, "f" for Fudge dice, or "66" for two d6 read as tens and units.
    sides: int | str
    explodes: bool = False
    rule: str = ""
    amount: int = 1

    @property
    def dice(self) -> int:
        return self.count * (2 if self.sides == "66" else 1)

    def throw(self, dice: Dice, secret: bool) -> int:
        if self.sides == "66":
            throw = dice.throw(6, self.dice, "tens, then units", secret=secret)
            values = [
                10 * tens + units for tens, units in zip(throw.faces[::2], throw.faces[1::2], strict=True)
            ]
        elif isinstance(self.sides, str):
            throw = dice.throw(6, self.count, look="fudge", secret=secret)
            values = [fudge(face) for face in throw.faces]
        else:
            throw = dice.throw(self.sides, self.count, secret=secret)
            values = throw.faces
            fresh = values.count(self.sides) if self.explodes else 0
            while fresh and len(values) < self.count + MOST_EXPLOSIONS:
                more = dice.throw(self.sides, fresh, "the exploding dice", secret=secret).faces
                dice.thrown.pop()
                values.extend(more)
                fresh = more.count(self.sides)
        kept = self._kept(values)
        if self.rule:
            width = self.dice // self.count
            throw.kept = sorted(at * width + offset for at in kept for offset in range(width))
        return sum(values[at] for at in kept)

    def _kept(self, values: list[int]) -> list[int]:
        highest_first = self.rule in ("k", "kh", "dh")
        order = sorted(range(len(values)), key=values.__getitem__, reverse=highest_first)
        if not self.rule:
            return order
        return order[: self.amount] if self.rule.startswith("k") else order[self.amount :]


@dataclass(frozen=True)
class Formula:
    written: str
    label: str
    terms: list[tuple[int, Pool | int]]

    def throw(self, dice: Dice, *, secret: bool = False) -> tuple[int, str]:
        """The total, and the sum that led to it."""
        first, *rest = (
            sign * (term.throw(dice, secret) if isinstance(term, Pool) else term) for sign, term in self.terms
        )
        total = first + sum(rest)
        return total, " ".join([plain(first), *map(added, rest), f"= {plain(total)}"]) if rest else plain(
            total
        )


def parse(text: str) -> Formula:
    written, _, label = COMMAND.sub("", text).partition("#")
    written = " ".join(written.split())
    source = re.sub("[−–—]", "-", written.lower())
    terms: list[tuple[int, Pool | int]] = []
    at = 0
    while at < len(source):
        found = TERM.match(source, at)
        if not found or (terms and not found["sign"]):
            raise Malformed(f"Nothing was rolled: “{source[at:][:20]}” isn't dice notation. {HINT}")
        terms.append((-1 if found["sign"] == "-" else 1, _term(found)))
        at = found.end()
    thrown = sum(term.dice for _, term in terms if isinstance(term, Pool))
    if not thrown:
        raise Malformed(f"Nothing was rolled: that names no dice. {HINT}")
    if thrown > MOST_DICE:
        raise Malformed(f"Nothing was rolled: one roll takes at most {MOST_DICE} dice.")
    return Formula(written, label.strip(), terms)


def _term(found: re.Match[str]) -> Pool | int:
    if found["number"]:
        if int(found["number"]) > 1_000_000:
            raise Malformed("Nothing was rolled: a number to add can be at most 1,000,000.")
        return int(found["number"])
    written = found["sides"]
    sides: int | str = written if written in ("f", "66") else 100 if written == "%" else int(written)
    explodes = bool(found["explodes"] or found["explodes_last"])
    pool = Pool(int(found["count"] or 1), sides, explodes, found["rule"] or "", int(found["amount"] or 1))
    if pool.count < 1:
        raise Malformed(f"Nothing was rolled: throw at least one die. {HINT}")
    if isinstance(sides, int) and not 1 <= sides <= MOST_SIDES:
        raise Malformed(f"Nothing was rolled: a die has from 1 to {MOST_SIDES:,} sides.")
    if explodes and (isinstance(sides, str) or sides == 1):
        raise Malformed("Nothing was rolled: only plain dice of two or more sides can explode.")
    if pool.rule and not 1 <= pool.amount <= pool.count - pool.rule.startswith("d"):
        verb = "drop" if pool.rule.startswith("d") else "keep"
        raise Malformed(f"Nothing was rolled: you can't {verb} {pool.amount} of {pool.count} dice.")
    return pool
