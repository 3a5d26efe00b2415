"""Finds the results and rows that no sheet and no throw can reach.

Each test becomes inequalities, and a result is named only if those are proved to have no solution. Whatever
isn't linear counts as free, and so does every number of a sheet, which an override can put anywhere. So a
doubt always lets a result pass.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count, product
from math import gcd

from app.rules.dice.lowest import lowest_total
from app.rules.dice.pools import Handful
from app.rules.dice.tree import (
    Call,
    Chain,
    Look,
    Name,
    Node,
    Number,
    Pool,
    Reference,
    Scope,
    Unary,
    Unrollable,
)
from app.rules.gamefile.format.asks import AskChoice, AskNumber, AskTick
from app.rules.gamefile.format.rolls import Roll
from app.rules.gamefile.format.rulebook import Rulebook
from app.rules.gamefile.format.tables import Table
from app.rules.gamefile.mistakes import Mistake, SettingKey, Wording
from app.rules.text.allowance import Allowance, SpentError

# By unknown, its factor. As a fact, it says that the sum is 0 or more.
Linear = dict[int, int]
# The unknown that is always 1.
ONE = 0
# Over a whole file, in inequalities and their terms, made or looked through: under half a second.
# Ironsworn takes a tenth of it.
MOST_WORK = 400_000
# What making one costs, apart from its terms.
MAKING = 10
_OPPOSITE = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}


def _sum(*terms: tuple[int, Linear]) -> Linear:
    total: Counter[int] = Counter()
    for times, linear in terms:
        total.update({unknown: times * factor for unknown, factor in linear.items()})
    return {unknown: factor for unknown, factor in total.items() if factor}


def _tight(fact: Linear) -> Linear:
    """Every unknown is whole, so 2x >= 1 means x >= 1."""
    shared = gcd(*(factor for unknown, factor in fact.items() if unknown != ONE)) or 1
    return {unknown: factor // shared for unknown, factor in fact.items()}


def _tightest(facts: list[Linear]) -> dict[frozenset[tuple[int, int]], Linear]:
    """By what it bounds, the closest bound. Twenty tests of one total then come to two facts."""
    known: dict[frozenset[tuple[int, int]], Linear] = {}
    for fact in map(_tight, facts):
        bounded = frozenset(term for term in fact.items() if term[0] != ONE)
        if bounded not in known or fact.get(ONE, 0) < known[bounded].get(ONE, 0):
            known[bounded] = fact
    return known


def _constant(node: Node) -> int | None:
    with suppress(Unrollable):
        return node.constant
    return None


def _one_die(pool: Pool) -> Handful | None:
    """One die of it, if that is the same for every sheet."""
    with suppress(Unrollable):
        return Handful.of(Pool(Number(1), pool.sides), Scope({}))
    return None


def _kept(pool: Pool) -> int | None:
    """How many of its dice count, if that is the same for every sheet and throw."""
    with suppress(Unrollable):
        return None if pool.explodes else Handful.of(pool, Scope({})).kept
    return None


class _Proof:
    """What is known of one roll."""

    def __init__(self, book: Rulebook, key: str, work: Allowance) -> None:
        self.roll, self.work = book.rolls[key], work
        self.conditions = [it for it in book.conditions.values() if it.bears_on(key)]
        # An option may make anything of these throws.
        self.changed = {name for it in self.roll.after.values() for name in (*it.add, *it.replace)}
        self.facts: list[Linear] = []
        self._unknowns = count(ONE + 1)
        self._known: dict[Node, Linear] = {}

    def _spend(self, *facts: Linear) -> None:
        self.work.charge(MAKING + sum(map(len, facts)))

    def _between(self, low: int | None = None, high: int | None = None) -> Linear:
        unknown = next(self._unknowns)
        self.facts += [] if low is None else [{unknown: 1, ONE: -low}]
        self.facts += [] if high is None else [{unknown: -1, ONE: high}]
        return {unknown: 1}

    def linear(self, node: Node) -> Linear:
        if node.has_dice:
            return self._made(node)
        if node not in self._known:
            self._known[node] = self._made(node)
        return self._known[node]

    def _made(self, node: Node) -> Linear:
        self._spend()
        if (number := _constant(node)) is not None:
            return {ONE: number}
        match node:
            case Unary("(" | "-"):
                return _sum((-1 if node.sign == "-" else 1, self.linear(node.inner)))
            case Chain() if not node.compares:
                so_far = self.linear(node.first)
                for sign, other in node.rest:
                    so_far = self._operated(so_far, sign, self.linear(other))
                return so_far
            case Chain() | Unary() | Call("and" | "or"):
                return self._between(0, 1)
            case Reference():
                return self._asked(node.name)
            case Name() | Look() if node.name in self.changed:
                return self._between()
            case Name():
                return self._total(node.name)
            case Look():
                return self._looked_at(node)
            case Pool():
                return self._thrown(node)
        return self._between()

    def _operated(self, left: Linear, sign: str, right: Linear) -> Linear:
        if sign in "+-":
            return _sum((1, left), (-1 if sign == "-" else 1, right))
        if sign == "*" and left.keys() <= {ONE}:
            left, right = right, left
        by = right.get(ONE, 0) if right.keys() <= {ONE} else None
        if sign == "*" and by is not None:
            return _sum((by, left))
        result = self._between()
        if sign == "/" and by is not None and by > 0:
            over = _sum((1, left), (-by, result))
            self.facts += [over, _sum((-1, over), (by - 1, {ONE: 1}))]
        return result

    def _asked(self, name: str) -> Linear:
        altered = any(name in it.alters for it in self.conditions)
        match ask := None if altered else self.roll.ask.get(name):
            case AskNumber():
                values = [ask.min, ask.max]
            case AskTick():
                values = [0, ask.value]
            case AskChoice():
                values = [ask.numbers(name, option)[name] for option in ask.options]
            case _:
                return self._between()
        return self._between(min(values), max(values))

    def _total(self, name: str) -> Linear:
        terms = [self.linear(self.roll.dice[name].tree)]
        for it in self.conditions if name == next(iter(self.roll.dice)) else ():
            if it.modifier is not None:
                by = _constant(it.modifier.tree)
                terms.append(self._between() if by is None else self._between(min(0, by), max(0, by)))
        return _sum(*((1, term) for term in terms))

    def _thrown(self, pool: Pool) -> Linear:
        die, kept = _one_die(pool), _kept(pool)
        if pool.sign:
            return self._between(None if pool.failing else 0, kept)
        if die is None or kept is None:
            return self._between(None if pool.sides == "f" else 0)
        return self._between(kept * die.faces[0], kept * die.faces[-1])

    def _looked_at(self, look: Look) -> Linear:
        nodes = list(self.roll.dice[look.name].tree.walk())
        pools = [node for node in nodes if isinstance(node, Pool)]
        kept = [number for pool in pools if (number := _kept(pool)) is not None]
        if look.kind == "count":
            return self._between(0, sum(kept) if len(kept) == len(pools) else None)
        dice = [die for pool in pools if (die := _one_die(pool)) and not pool.explodes]
        if len(dice) < len(pools):
            return self._between()
        # With no dice left to look at, it is 0.
        some = any(kept) and not any(isinstance(node, Call) for node in nodes)
        ends = [*(die.faces[end] for die in dice for end in (0, -1)), *[0] * (not some)]
        face = self._between(min(ends), max(ends))
        if look.kind == "lowest":
            self.facts.append(_sum((1, self.linear(Look("highest", look.name))), (-1, face)))
        return face

    def ways(self, test: Node, holds: bool) -> Iterator[list[Linear]]:
        """Each set of facts under which it holds; or else fails."""
        match test:
            case Unary("(" | "not"):
                yield from self.ways(test.inner, holds == (test.sign == "("))
            case Call("and" | "or") if holds == (test.function == "and"):
                for each in product(*(list(self.ways(it, holds)) for it in test.arguments)):
                    self._spend(*(facts := [fact for way in each for fact in way]))
                    yield facts
            case Call("and" | "or"):
                for it in test.arguments:
                    yield from self.ways(it, holds)
            case _:
                sign, gap = "!=", self.linear(test)
                if isinstance(test, Chain) and test.compares and len(test.rest) == 1:
                    ((sign, right),) = test.rest
                    gap = _sum((1, self.linear(test.first)), (-1, self.linear(right)))
                short = _sum((-1, gap))
                over, under = (_sum((1, each), (-1, {ONE: 1})) for each in (gap, short))
                ways = {">=": [[gap]], "<=": [[short]], ">": [[over]], "<": [[under]]}
                ways |= {"==": [[gap, short]], "!=": [[over], [under]]}
                yield from ways[sign if holds else _OPPOSITE[sign]]

    def _consistent(self, facts: list[Linear]) -> bool:
        """By Fourier–Motzkin elimination, which may take what has no whole solution for consistent."""
        while True:
            self._spend(*facts)
            known = _tightest(facts)
            facts = list(known.values())
            if known.get(frozenset(), {}).get(ONE, 0) < 0:
                return False
            uses = Counter(unknown for it in facts for unknown in it if unknown != ONE)
            if not uses:
                return True
            gone = min(uses, key=lambda unknown: (uses[unknown], unknown))
            floors, ceilings = ([it for it in facts if way * it.get(gone, 0) > 0] for way in (1, -1))
            facts = [it for it in facts if gone not in it]
            for floor, ceiling in product(floors, ceilings):
                self._spend(floor, ceiling)
                facts.append(_sum((-ceiling[gone], floor), (floor[gone], ceiling)))

    def possible(self, tests: Sequence[tuple[Node, bool]]) -> bool:
        def given(facts: list[Linear], left: Sequence[list[list[Linear]]]) -> bool:
            self._spend()
            if left and len(left[0]) == 1:
                return given(facts + left[0][0], left[1:])
            return self._consistent(facts) and (
                not left or any(given(facts + it, left[1:]) for it in left[0])
            )

        with suppress(SpentError):
            ways = [list(self.ways(test, holds)) for test, holds in tests]
            return given(list(self.facts), sorted(ways, key=len))
        return True


def _bare_numbers(key: str, roll: Roll) -> Iterator[Mistake]:
    for at, result in enumerate(roll.results):
        number = None if result.when is None else _constant(result.when.tree)
        # On the last result, 1 is a fair way to say "otherwise".
        if number is not None and not (number == 1 and result is roll.results[-1]):
            yield Mistake(
                ("rolls", key, "results", at, "when"),
                "that doesn't look at the dice, so it comes out the same every time. "
                f'Write a test, like "{next(iter(roll.dice))} >= {number}"',
            )


def _crowded_rows(key: str, table: Table) -> Iterator[Mistake]:
    try:
        lowest = 1 if table.dice is None else lowest_total(table.dice, stored=True)
    except Unrollable as flaw:
        yield Mistake(("tables", key, "dice"), flaw.reason)
        return
    if table.first_total < lowest:
        at = next(at for at, row in enumerate(table.rows) if row.up_to is not None)
        yield Mistake(
            ("tables", key, "rows", at),
            f"its up_to must be over {lowest + at - 1}",
            in_a_form=Wording(
                "{up_to} must be over {least}", up_to=SettingKey("up_to"), least=lowest + at - 1
            ),
        )


def unreachable(book: Rulebook) -> Iterator[Mistake]:
    """For a book with no other mistakes. Released files may have these, so a stored one isn't checked."""
    for key, table in book.tables.items():
        yield from _crowded_rows(key, table)
    work = Allowance(MOST_WORK)
    for key, roll in book.rolls.items():
        if bare := list(_bare_numbers(key, roll)):
            yield from bare
            continue
        proof = _Proof(book, key, work)
        failed: list[tuple[Node, bool]] = []
        for at, result in enumerate(roll.results):
            own = [] if result.when is None else [(result.when.tree, True)]
            if not proof.possible([*own, *failed]):
                yield Mistake(
                    ("rolls", key, "results", at, *["when"] * len(own)),
                    f"“{result.name}” can never come up, because an earlier result always holds first. "
                    "Put the harder test first, or change their numbers"
                    if proof.possible(own)
                    else f"“{result.name}” can never come up, because no throw of these dice passes its test",
                )
            failed += [(test, False) for test, _ in own]
