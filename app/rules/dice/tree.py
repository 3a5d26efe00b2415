"""A formula once it is read, and its value."""

import math
import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Literal, NamedTuple, cast

from app.rules.dice.face_sets import NO_FACES, FaceSet
from app.rules.refusals import Malformed

LARGEST = 10**12
COMPARISONS: dict[str, Callable[[int, int], int]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_OPERATORS = COMPARISONS | {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.floordiv}
# The sign of a division within ceil(), floor(), round() or abs(), which keeps its remainder.
EXACTLY = "÷"
ROUNDINGS: dict[str, Callable[[int], int]] = {
    "ceil": math.ceil,
    "floor": math.floor,
    "round": lambda number: math.floor(number + Fraction(1, 2)),
    "abs": lambda number: math.floor(abs(number)),
}
FUNCTIONS: dict[str, Callable[..., int]] = {
    "min": min,
    "max": max,
    "and": lambda values: int(all(values)),
    "or": lambda values: int(any(values)),
}


class Unrollable(Malformed):
    """Its reason is a clause, for the caller to put in a sentence."""


class Thrown(NamedTuple):
    total: int
    # Those that count, of all its dice.
    faces: tuple[int, ...] = ()


@dataclass
class Scope:
    """What `@name` and a throw's name stand for."""

    numbers: Mapping[str, int]
    throws: Mapping[str, Thrown] = field(default_factory=dict)

    def pool(self, pool: "Pool") -> int:
        raise Unrollable("no dice can be thrown here")

    def with_totals(self, totals: Mapping[str, "Node"]) -> "Scope":
        """Each is worked out from the throws before it."""
        throws = dict(self.throws)
        for name, tree in totals.items():
            throws[name] = Thrown(tree.value(Scope(self.numbers, throws)))
        return Scope(self.numbers, throws)


def operate(sign: str, left: int, right: int) -> int:
    if sign in ("/", EXACTLY) and right == 0:
        raise Unrollable("that divides by zero")
    # A fraction passes for a number only as far as the `Rounded` that it is within.
    result = cast(int, Fraction(left, right)) if sign == EXACTLY else _OPERATORS[sign](left, right)
    if abs(result) > LARGEST:
        raise Unrollable("that comes to a number too large to use")
    return int(result) if sign in COMPARISONS else result


class Faces(NamedTuple):
    """Those that meet a comparison, such as ">=9"."""

    sign: str
    number: int

    def hold(self, face: int) -> bool:
        return bool(COMPARISONS[self.sign](face, self.number))

    def __str__(self) -> str:
        return f"{self.sign.removeprefix('==')}{self.number}"


class Node:
    @property
    def parts(self) -> Sequence["Node"]:
        return ()

    def value(self, scope: Scope) -> int:
        raise NotImplementedError

    def walk(self) -> Iterator["Node"]:
        yield self
        for part in self.parts:
            yield from part.walk()

    @cached_property
    def has_dice(self) -> bool:
        return any(isinstance(node, Pool) for node in self.walk())

    @cached_property
    def throws_read(self) -> frozenset[str]:
        return frozenset(node.name for node in self.walk() if isinstance(node, Name | Look))

    @cached_property
    def references(self) -> list[str]:
        return [node.name for node in self.walk() if isinstance(node, Reference)]

    @property
    def constant(self) -> int | None:
        """Its value, if that depends on nothing."""
        varies = any(isinstance(node, Pool | Reference | Name | Look) for node in self.walk())
        return None if varies else self.value(Scope({}))


@dataclass(frozen=True)
class Number(Node):
    number: int

    def value(self, scope: Scope) -> int:
        return self.number


@dataclass(frozen=True)
class Reference(Node):
    name: str

    def value(self, scope: Scope) -> int:
        try:
            return scope.numbers[self.name]
        except KeyError:
            raise Unrollable(f"there is no @{self.name[:40]} here") from None


@dataclass(frozen=True)
class Name(Node):
    """The total of a named throw."""

    name: str

    def value(self, scope: Scope) -> int:
        return scope.throws[self.name].total


@dataclass(frozen=True)
class Look(Node):
    """At the faces of a named throw."""

    kind: str
    name: str
    sign: str = ""
    target: Node = Number(0)

    @property
    def parts(self) -> Sequence[Node]:
        return (self.target,)

    def value(self, scope: Scope) -> int:
        return self.at(scope.throws[self.name].faces, self.target.value(scope))

    def at(self, faces: Sequence[int], target: int) -> int:
        if self.kind == "count":
            return sum(COMPARISONS[self.sign](face, target) for face in faces)
        return (max if self.kind == "highest" else min)(faces, default=0)


@dataclass(frozen=True)
class Unary(Node):
    sign: Literal["(", "-", "not"]
    inner: Node

    @property
    def parts(self) -> Sequence[Node]:
        return (self.inner,)

    def value(self, scope: Scope) -> int:
        return self.of(self.inner.value(scope))

    def of(self, inner: int) -> int:
        return inner if self.sign == "(" else -inner if self.sign == "-" else int(not inner)


@dataclass(frozen=True)
class Chain(Node):
    """Operators of one rank, worked from left to right."""

    first: Node
    rest: tuple[tuple[str, Node], ...]

    @property
    def parts(self) -> Sequence[Node]:
        return (self.first, *(node for _, node in self.rest))

    @property
    def compares(self) -> bool:
        return self.rest[0][0] in COMPARISONS

    def value(self, scope: Scope) -> int:
        result = self.first.value(scope)
        for sign, node in self.rest:
            result = operate(sign, result, node.value(scope))
        return result


@dataclass(frozen=True)
class Call(Node):
    """`if`, `and` and `or` work out, and throw, only what they need."""

    function: str
    arguments: tuple[Node, ...]

    @property
    def parts(self) -> Sequence[Node]:
        return self.arguments

    def value(self, scope: Scope) -> int:
        if self.function == "if":
            return self.branch(self.arguments[0].value(scope)).value(scope)
        return FUNCTIONS[self.function](each.value(scope) for each in self.arguments)

    def branch(self, test: int) -> Node:
        return self.arguments[1 if test else 2]


@dataclass(frozen=True)
class Rounded(Node):
    function: str
    inner: Node
    # False within another, where abs() leaves a fraction as it is.
    whole: bool = True

    @property
    def parts(self) -> Sequence[Node]:
        return (self.inner,)

    def value(self, scope: Scope) -> int:
        return self.of(self.inner.value(scope))

    def of(self, inner: int) -> int:
        return abs(inner) if self.function == "abs" and not self.whole else ROUNDINGS[self.function](inner)


@dataclass(frozen=True)
class Group(Node):
    """Rolls in braces, of whose totals the highest or the lowest few are added."""

    members: tuple[Node, ...]
    kept: int
    highest: bool = True

    @property
    def parts(self) -> Sequence[Node]:
        return self.members

    def value(self, scope: Scope) -> int:
        return self.of(*(each.value(scope) for each in self.members))

    def of(self, *totals: int) -> int:
        return sum(sorted(totals, reverse=self.highest)[: self.kept])


@dataclass(frozen=True)
class Pool(Node):
    count: Node
    # Or "f" for Fudge dice, or digits: "66" is two d6 read as tens and units, and "888" is three d8.
    sides: Node | str
    explodes: bool = False
    # "kh", "kl", "dh" or "dl"; or "adv" or "dis", which throw one more die and drop one.
    rule: str = ""
    amount: Node = Number(1)
    # The faces that are thrown again, and those of them that never stand. The rest stand the second time.
    rerolled: FaceSet = NO_FACES
    barred: FaceSet = NO_FACES
    # With a comparison, its value is the number of dice that meet it.
    sign: str = ""
    target: Node = Number(0)
    # The faces that each take one from that number.
    failing: Faces | None = None
    # By default, the top face alone.
    explodes_on: Faces | None = None

    @property
    def parts(self) -> Sequence[Node]:
        return [each for each in (self.count, self.sides, self.amount, self.target) if isinstance(each, Node)]

    @property
    def width(self) -> int:
        """How many dice are thrown for each that it counts."""
        return len(self.sides) if isinstance(self.sides, str) else 1

    def value(self, scope: Scope) -> int:
        return scope.pool(self)
