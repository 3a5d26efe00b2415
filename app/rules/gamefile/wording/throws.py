"""What is about to be thrown, with a sheet's numbers in place."""

from collections.abc import Iterable, Mapping
from contextlib import suppress

from app.rules.dice.pools import Handful
from app.rules.dice.rewriting import rewritten
from app.rules.dice.throwing import spoken
from app.rules.dice.tree import (
    COMPARISONS,
    Call,
    Chain,
    Group,
    Name,
    Node,
    Number,
    Pool,
    Rounded,
    Scope,
    Thrown,
    Unary,
    Unrollable,
)
from app.rules.gamefile.format.rulebook import empty_book
from app.rules.gamefile.wording.formulas import Wording
from app.rules.gamefile.wording.names import Names
from app.rules.gamefile.wording.pools import is_plain


def _is_known(node: Node) -> bool:
    return not node.has_dice and not node.throws_read


def _settled(tree: Node, scope: Scope) -> Node:
    """Only the dice that will be thrown are left, and nothing that adds 0."""

    def instead(node: Node) -> Node | None:
        if _is_known(node):
            return Number(node.value(scope))
        if isinstance(node, Call) and node.function == "if" and _is_known(node.arguments[0]):
            return _settled(node.branch(node.arguments[0].value(scope)), scope)
        if isinstance(node, Chain) and node.rest[0][0] in ("+", "-"):
            first, terms = _settled(node.first, scope), []
            for sign, each in node.rest:
                term = _settled(each, scope)
                if isinstance(term, Number) and term.number < 0:
                    sign, term = "-" if sign == "+" else "+", Number(-term.number)
                terms += [(sign, term)] if term != Number(0) else []
            return Chain(first, tuple(terms)) if terms else first
        return None

    return rewritten(tree, instead)


def throws_nothing(tree: Node, scope: Scope) -> bool:
    return _is_known(_settled(tree, scope))


def reads_now(tree: Node, scope: Scope) -> set[str]:
    """Without the branches that an `if` passes by. A test with a dotted name may be secret, so both count."""
    if isinstance(tree, Call) and tree.function == "if":
        test = tree.arguments[0]
        if _is_known(test) and not any("." in name for name in test.references):
            return {*test.references, *reads_now(tree.branch(test.value(scope)), scope)}
        return {name for part in tree.arguments for name in reads_now(part, scope)}
    return set(tree.references)


def to_be_thrown(tree: Node, scope: Scope) -> str:
    """Plain dice stay as players write them, like "2d6 + 1". Anything else is put in words."""
    written, settled = spoken(tree, scope), _settled(tree, scope)
    coded = any(
        isinstance(it, Call | Rounded | Group) or (isinstance(it, Pool) and not is_plain(it))
        for it in settled.walk()
    )
    return Wording(Names(empty_book())).amount(settled) if coded else written


def _pruned(tree: Node, scope: Scope, throws: Mapping[str, Node]) -> Node:
    """A total that reads other throws. If it reads one die, the cases that no face brings up are left out."""
    name, *others = tree.throws_read
    die = throws[name]
    plain_die = not others and isinstance(die, Pool) and is_plain(die) and die.count == Number(1)
    faces = Handful.of(die, scope).faces if plain_die and isinstance(die, Pool) and not die.explodes else ()
    ways = [Scope(scope.numbers, {name: Thrown(face, (face,))}) for face in faces]

    def instead(node: Node) -> Node | None:
        if ways and isinstance(node, Call) and node.function in ("if", "min", "max"):
            for part in node.arguments[node.function == "if" :]:
                with suppress(Unrollable):
                    if all(part.value(way) == node.value(way) for way in ways):
                        inner = rewritten(part, instead)
                        return inner if node is tree or not inner.parts else Unary("(", inner)
        return None

    return _settled(rewritten(tree, instead), scope)


def to_be_worked_out(tree: Node, scope: Scope, throws: Mapping[str, Node], labels: Mapping[str, str]) -> str:
    return Wording(Names(empty_book(), {}, labels)).amount(_pruned(tree, scope, throws))


def as_one_sum(tree: Node, scope: Scope, throws: Mapping[str, Node]) -> str | None:
    """Such as "1d6 + 3", for a total that only adds numbers to one other throw."""
    total = _pruned(tree, scope, throws)
    first, rest = (total.first, total.rest) if isinstance(total, Chain) else (total, ())
    added = [f"{sign} {it.number}" for sign, it in rest if sign in ("+", "-") and isinstance(it, Number)]
    if not isinstance(first, Name) or throws[first.name].throws_read or len(added) != len(rest):
        return None
    return " ".join([to_be_thrown(throws[first.name], scope), *added])


def rivals_in(tests: Iterable[Node]) -> dict[str, list[str]]:
    """For each throw, those that a test holds it up against."""
    rivals: dict[str, dict[str, None]] = {}
    for node in (node for test in tests for node in test.walk()):
        match node:
            case Chain(Name(ours), ((sign, Name(theirs)),)) if sign in COMPARISONS:
                rivals.setdefault(ours, {})[theirs] = None
    return {name: list(others) for name, others in rivals.items()}
