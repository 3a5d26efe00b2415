"""Throws a formula's dice, and writes it out: as what will be thrown, or as the sum that led to its total."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from itertools import count

from app.rules.dice.pools import DIGIT_DICE, MOST_DICE, TOO_MANY, Handful
from app.rules.dice.source import Dice
from app.rules.dice.tree import (
    Call,
    Chain,
    Group,
    Node,
    Number,
    Pool,
    Reference,
    Rounded,
    Scope,
    Thrown,
    Unary,
    Unrollable,
)
from app.rules.words import listed, plain

SIGNS = {"-": "−", "*": "×", "/": "÷", ">=": "≥", "<=": "≤", "==": "=", "!=": "≠"}
ROUNDED = {"ceil": "rounded up", "floor": "rounded down", "round": "rounded", "abs": "ignoring any minus"}
_LIKE_DIGITS = frozenset(map(int, DIGIT_DICE))


@dataclass(kw_only=True)
class Throwing(Scope):
    """For one throw of one formula."""

    dice: Dice
    purpose: str = ""
    secret: bool = False
    # Nobody at the table typed the formula, so its working has words in place of its functions.
    worded: bool = False
    # A roll that is made several times shares its dice out.
    most: int = MOST_DICE
    _faces: list[int] = field(default_factory=list)
    # By the identity of each pool, since "d6 + d6" has two that are equal.
    _totals: dict[int, int] = field(default_factory=dict)
    _used: int = 0

    def pool(self, pool: Pool) -> int:
        # The working asks again.
        if id(pool) not in self._totals:
            handful = Handful.of(pool, self)
            self._used += handful.dice
            if self._used > self.most:
                raise Unrollable(TOO_MANY)
            self._totals[id(pool)], faces = handful.throw(self.dice, self.purpose, self.secret)
            self._faces += faces
        return self._totals[id(pool)]

    def throw(self, tree: Node) -> Thrown:
        return Thrown(tree.value(self), tuple(self._faces))

    def working(self, tree: Node, labels: Mapping[str, str]) -> str:
        """Once it is thrown: "8 + 2 Nerve = 10", or a lone number."""
        said, total = _Writer(self, labels, lambda pool: plain(self.pool(pool))).write(tree), tree.value(self)
        if self.worded and isinstance(tree, Call | Rounded | Group) and said.startswith("("):
            said = said[1:-1]
        if isinstance(tree, Chain) and tree.compares:
            return f"{said}, a {'success' if total else 'failure'}"
        return said if said == plain(total) else f"{said} = {plain(total)}"


def spoken(tree: Node, scope: Scope) -> str:
    """With the sheet's numbers in place: "(@nerve + 1)d6" is "3d6"."""

    def pool(pool: Pool) -> str:
        it = Handful.of(pool, scope)
        barred, once = (
            frozenset(each).intersection(it.faces) for each in (pool.barred, pool.rerolled - pool.barred)
        )
        marks = _rerolls("r", barred) + _rerolls("ro", once)
        marks += f"e{pool.explodes_on}" if pool.explodes_on else "!" * pool.explodes
        marks += f"{it.rule}{it.amount}" if it.rule else ""
        marks += f" {SIGNS.get(pool.sign, pool.sign)} {plain(it.target)}" if pool.sign else ""
        marks += f"f{pool.failing}" if pool.failing else ""
        sides = f"({it.sides})" if it.sides in _LIKE_DIGITS else str(it.sides).upper()
        return f"{it.count}d{sides}{marks}"

    return _Writer(scope, {}, pool).write(tree)


def _rerolls(mark: str, faces: frozenset[int]) -> str:
    """A run from 1 is written as one: "r<4"."""
    past = next(face for face in count(1) if face not in faces)
    run = f"{mark}<{past}" if past > 3 else ""
    return run + "".join(f"{mark}{face}" for face in sorted(faces) if not run or face > past)


@dataclass(frozen=True)
class _Writer:
    scope: Scope
    labels: Mapping[str, str]
    pool: Callable[[Pool], str]

    def write(self, node: Node) -> str:
        match node:
            case Pool():
                return self.pool(node)
            case Reference(name) | Unary("-", Reference(name)):
                return f"{plain(node.value(self.scope))} {self.labels.get(name, '')}".strip()
            case Chain():
                return self._chain(node)
            # A total that is worked out from throws shows the part of its formula that decided it.
            case Call("if", (test, *_)) if node.throws_read:
                return self.write(Unary("(", node.branch(test.value(self.scope))))
            case Call("min" | "max", members) if node.throws_read:
                total = node.value(self.scope)
                deciding = [it for it in members if it.value(self.scope) == total]
                return self.write(max(deciding, key=lambda it: len(it.throws_read)))
            case _ if not node.has_dice:
                return plain(node.value(self.scope))
            case Rounded(function, inner) if self._worded:
                return f"({self.write(inner)}, {ROUNDED[function]})"
            case Call("max" | "min" as function, members) if self._worded:
                return self._best(members, 1, function == "max")
            case Group(members, kept, highest) if self._worded:
                return self._best(members, kept, highest)
            case Rounded(function, inner):
                return f"{function}({self.write(inner)})"
            case Group(members, kept, highest):
                rule = f"{'kh' if highest else 'kl'}{kept}" if kept < len(members) else ""
                return f"{{{', '.join(map(self.write, members))}}}{rule}"
            case Unary("(", inner):
                return f"({said})" if " " in (said := self.write(inner)) else said
            case Unary(sign, inner):
                return f"{SIGNS.get(sign, 'not ')}{self.write(inner)}".replace("−−", "")
            case Call("if", (test, *_)) if isinstance(self.scope, Throwing) or not test.has_dice:
                return self.write(Unary("(", node.branch(test.value(self.scope))))
            case Call("and" | "or") if isinstance(self.scope, Throwing):
                return plain(node.value(self.scope))
        assert isinstance(node, Call)
        return f"{node.function}({', '.join(map(self.write, node.arguments))})"

    @property
    def _worded(self) -> bool:
        return isinstance(self.scope, Throwing) and self.scope.worded

    def _best(self, members: tuple[Node, ...], kept: int, highest: bool) -> str:
        end = ("high" if highest else "low") + ("er" if len(members) == 2 else "est")
        which = "sum" if kept >= len(members) else f"{end} {kept}" if kept > 1 else end
        return f"({which} of {listed(map(self.write, members))})"

    def _term(self, node: Node) -> str:
        said = self.write(node)
        loose = isinstance(node, Call) and node.function != "if" and node.throws_read and " " in said
        return f"({said})" if loose else said

    def _chain(self, chain: Chain) -> str:
        said = self._term(chain.first)
        for sign, node in chain.rest:
            term = self._term(node)
            if sign in ("+", "-"):
                if not (isinstance(node, Number) or node.has_dice or node.value(self.scope)):
                    continue
                if term.startswith("−"):
                    sign, term = "-" if sign == "+" else "+", term[1:]
            said += f" {SIGNS.get(sign, sign)} {term}"
        return said
