"""What a player types: "/r 4d6k3 + 2 # strength", "8d6 [fire]", "6x4d6k3", "d20 + 5 adv"."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from app.rules.caches import by_weight
from app.rules.dice.grammar import Unreadable, dice_in, read
from app.rules.dice.hints import HINT, hint_for, refuse_two_meanings
from app.rules.dice.labels import without_labels
from app.rules.dice.pools import MOST_DICE, TOO_MANY
from app.rules.dice.source import Dice
from app.rules.dice.throwing import Throwing
from app.rules.dice.tree import Look, Name, Node, Unrollable
from app.rules.refusals import Malformed
from app.rules.words import ended, plain

MOST_TIMES = 20

_COMMAND = re.compile(r"^\s*(?:[/!]r(?:oll)?|dice:)", re.IGNORECASE)
_TAG = re.compile(r"\[([^\[\]]*)\]")
_TIMES = re.compile(r"([0-9]+)\s*x\s*(?=\(|[0-9]*\s*[dw])", re.IGNORECASE)
_LESS_ONE = re.compile(
    r"([dw](?:[0-9]+|%|f)[^\s+*/(),-]*)\s*[-−–]\s*([0-9]*)([LH])(?![\w'’.])", re.IGNORECASE
)


@contextmanager
def or_nothing() -> Iterator[None]:
    try:
        yield
    except Unrollable as flaw:
        hint = f" {hint_for(flaw.before + flaw.rest)}" if isinstance(flaw, Unreadable) else ""
        raise Malformed(f"Nothing was rolled: {ended(flaw.reason)}{hint}") from None


@dataclass(frozen=True)
class Formula:
    written: str
    label: str
    tree: Node
    times: int = 1

    def throw(
        self, dice: Dice, *, secret: bool = False, numbers: Mapping[str, int] | None = None
    ) -> tuple[int, str]:
        """The total, and the sum that led to it. `numbers` are what each `@name` stands for."""
        totals, working = self.throw_each(dice, secret=secret, numbers=numbers)
        return sum(totals), working

    def throw_each(
        self, dice: Dice, *, secret: bool = False, numbers: Mapping[str, int] | None = None
    ) -> tuple[list[int], str]:
        share = MOST_DICE // self.times
        scopes = [Throwing(numbers or {}, dice=dice, secret=secret, most=share) for _ in range(self.times)]
        with or_nothing():
            totals = [scope.throw(self.tree).total for scope in scopes]
        if self.times > 1:
            return totals, ", ".join(map(plain, totals))
        return totals, scopes[0].working(self.tree, {name: name for name in numbers or ()})


def parse(text: str, *, stored: bool = False) -> Formula:
    """`stored` reads it as release 0.2.0 did, for an Again of that time."""
    written, _, label = _COMMAND.sub("", text).partition("#")
    tags, written = _TAG.findall(written), " ".join(_TAG.sub(" ", written).split())
    repeat = _TIMES.match(written)
    prefix, times = (repeat[0], int(repeat[1][:9])) if repeat else ("", 1)
    written = _LESS_ONE.sub(lambda it: f"{it[1]}d{it[3].lower()}{it[2] or 1}", written.removeprefix(prefix))
    with or_nothing():
        source, words = without_labels(written, stored=stored)
        tree = read(source, stored=stored)
        if stray := next((node for node in tree.walk() if isinstance(node, Name | Look)), None):
            raise Unreadable("", stray.name)
        if not tree.has_dice:
            raise Unrollable(f"that names no dice. {HINT}")
        if not stored:
            refuse_two_meanings(_TAG.sub(" ", text.partition("#")[0]).strip(), tree)
        if not 1 <= times <= MOST_TIMES:
            raise Unrollable(f"a roll is made from 1 to {MOST_TIMES} times")
        if times * dice_in(tree) > MOST_DICE:
            raise Unrollable(TOO_MANY)
    label = ", ".join(each.strip() for each in (*tags, *words, label) if each.strip())
    return Formula(prefix + source, label, tree, times)


@by_weight(100_000)
def once_meant_otherwise(text: str) -> bool:
    """Whether release 0.2.0 rolled this as something that it is no longer taken for."""

    def meaning(stored: bool) -> Node | None:
        with suppress(Malformed):
            return parse(text, stored=stored).tree
        return None

    return meaning(True) not in (None, meaning(False))
