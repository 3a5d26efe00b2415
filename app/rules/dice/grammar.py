"""Reads a formula into a tree."""

import re
from functools import cache
from itertools import accumulate
from typing import Any

from app.rules.caches import by_weight
from app.rules.dice.building import Builder
from app.rules.dice.pools import MOST_DICE, TOO_MANY
from app.rules.dice.tree import (
    EXACTLY,
    Call,
    Chain,
    Node,
    Pool,
    Unrollable,
)

LONGEST = 500
DEEPEST = 12
ADVANTAGE = r"(with\s+)?(adv(antage)?|dis(adv(antage)?)?)\b"
_FACES = r"([<>]=?|=)?[0-9]+"
_EXPLODING = r"!(([<>]=?|=)[0-9]+)?"

GRAMMAR = rf"""
?start: either
?either: both (_OR both)*
?both: denied (_AND denied)*
?denied: comparison | _NOT comparison -> denial
?comparison: sum (COMPARE sum)?
?sum: product ((PLUS | MINUS) product)*
?product: signed (TIMES signed)*
?signed: atom | MINUS atom -> minus
?atom: amount | pool | group | call | NAME -> name
call: NAME "(" either ("," either)* ")"
group: "{{" either ("," either)* "}}" [keeping]
?amount: NUMBER -> number | REFERENCE -> reference | "(" either ")" -> brackets
pool: [amount | call] _D sides modifier*
?sides: NUMBER | ODD_SIDES | REFERENCE -> reference | "(" either ")" -> brackets
?modifier: "!" -> explode | keeping | ADVANTAGE -> advantage | REROLL -> reroll
    | EXPLODE_ON -> explode_on | TALLY -> tally
keeping: KEEP [amount] -> keep | _D NUMBER -> drop

_D.2: /d(?=\s*([0-9%(@]|f(?![a-ce-jl-qs-z_])))|w(?=[0-9])/i
ODD_SIDES: /[%f]/i
KEEP.3: /(kh|kl|dh|dl|k)(?![^\W\d])/i
ADVANTAGE.3: /{ADVANTAGE}/i
REROLL.3: /r[ro]?{_FACES}/i
EXPLODE_ON.3: /(?<!\s)(e{_FACES}|x([<>]=?|=)[0-9]+)/i
// A count of successes with more after it. One with nothing after it is a comparison.
TALLY.4: /([<>]=?|=)\s*[0-9]+(f{_FACES}({_EXPLODING})?|{_EXPLODING}(f{_FACES})?)/i
COMPARE.3: /[<>=]=?|!=/
TIMES.2: /[*\/]|x(?=\s*[0-9(@])/i
PLUS: "+"
MINUS: "-"
_OR.2: /or\b/i
_AND.2: /and\b/i
_NOT.2: /not\b/i
NUMBER: /[0-9]+/
REFERENCE: /@\w+(\.\w+)*/
NAME: /[^\W\d]\w*/
%ignore /\s+/
"""
_TYPOGRAPHY = str.maketrans(
    {"−": "-", "–": "-", "—": "-", "×": "*", "÷": "/", "≥": ">=", "≤": "<=", "≠": "!="}
)
# "2d20+5 d1" may mean five one-sided dice, or drop one; "5d6 d4" may have lost its plus.
_LATE_DROP = re.compile(r"(\d+)\s*d\s*\d[^+-]*+[+-].*?\b\d+\s+d([1-3])\b", re.IGNORECASE)
_LOOSE_DROP = re.compile(r"\bd\s*\d+!?\s+d\s*\d|\dd\s*\d+!?\s+d\s*\d", re.IGNORECASE)


class Unreadable(Unrollable):
    """`before` could be read, and `rest` couldn't."""

    def __init__(self, before: str, rest: str) -> None:
        super().__init__(f"“{rest[:20]}” isn't dice notation" if rest else "that stops short")
        self.before, self.rest = before, rest


@by_weight(100_000)
def read(text: str, *, stored: bool = False) -> Node:
    """`stored` is for a formula in a file, which keeps its meaning for good: there, d666 has 666 sides."""
    # Imported here, and the parser built, because start-up shouldn't pay for either.
    from lark import UnexpectedInput

    if len(text) > LONGEST:
        raise Unrollable(f"a formula is at most {LONGEST} characters long")
    if max(accumulate((each in "({") - (each in ")}") for each in text), default=0) > DEEPEST:
        raise Unrollable(f"brackets go at most {DEEPEST} deep")
    source = text.translate(_TYPOGRAPHY).strip().removeprefix("+")
    try:
        tree: Node = _parser(stored).parse(source)
    except UnexpectedInput as error:
        ended = getattr(getattr(error, "token", None), "type", "") == "$END"
        at = len(source) if ended else error.pos_in_stream
        raise Unreadable(source[:at], source[at:]) from None
    if ((late := _LATE_DROP.search(source)) and int(late[2]) < int(late[1])) or _LOOSE_DROP.search(source):
        raise Unrollable("that could mean two things. To drop a die, write 2d20d1 + 5; to add one, 2d20 + d4")
    for chain in (node for node in tree.walk() if isinstance(node, Chain)):
        if any(sign in ("/", EXACTLY) and node.constant == 0 for sign, node in chain.rest):
            raise Unrollable("that divides by zero")
    if dice_in(tree) > MOST_DICE:
        raise Unrollable(TOO_MANY)
    return tree


def as_reference(name: str) -> str:
    """A name as it is written after @: "Sleight of hand" is "sleight_of_hand"."""
    return re.sub(r"[^\w.]+", "_", name.strip().casefold())


def dice_in(node: Node) -> int:
    """The most that it throws, leaving out counts that depend on a sheet."""
    match node:
        case Pool():
            return max(0, node.count.constant or 0) * node.width
        case Call("if", (test, *branches)):
            return dice_in(test) + max(map(dice_in, branches))
    return sum(map(dice_in, node.parts))


@cache
def _parser(stored: bool) -> Any:
    from lark import Lark

    return Lark(GRAMMAR, parser="lalr", transformer=Builder(stored))
