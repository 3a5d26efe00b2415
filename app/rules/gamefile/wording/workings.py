"""What a roll's results looked at, in a few words beside its dice."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress

from app.rules.dice.throwing import SIGNS
from app.rules.dice.tree import Call, Chain, Look, Name, Node, Reference, Scope, Unary, Unrollable
from app.rules.gamefile.format.rulebook import Rulebook
from app.rules.words import counted, heading, listed, plain


def looked_at(name: str, tests: Sequence[Node], scope: Scope) -> str:
    """Of one throw: "highest 5", or "3 dice ≥ 5". Empty if it is the total that matters."""
    nodes = dict.fromkeys(node for test in tests for node in test.walk())
    looks = [it for it in nodes if isinstance(it, Look) and it.name == name]
    if Name(name) in nodes:
        return ""
    telling = [it for it in looks if it.kind != "count" or it.value(scope)] or looks[:1]
    return ", ".join(_look(it, scope) for it in telling)


def _look(look: Look, scope: Scope) -> str:
    if look.kind != "count":
        return f"{look.kind} {plain(look.value(scope))}"
    sign = "showing" if look.sign == "==" else SIGNS.get(look.sign, look.sign)
    return f"{counted(look.value(scope), 'die', 'dice')} {sign} {plain(look.target.value(scope))}"


def _sides(node: Node) -> Iterator[Node]:
    """Whatever a test compares, or reads along the way, that is settled before the dice are thrown."""
    if isinstance(node, Unary) and node.sign == "not" and all(isinstance(it, Reference) for it in node.parts):
        # That asks only whether it is there, so its value would mean nothing to a reader.
        return
    tests = isinstance(node, Chain) and node.compares
    tests |= isinstance(node, Call) and node.function in ("and", "or", "if")
    tests |= isinstance(node, Unary) and node.sign != "-"
    if tests or any(isinstance(it, Name | Look) for it in node.walk()):
        for part in node.parts:
            yield from _sides(part)
    elif node.references:
        yield node


def against(
    tests: Sequence[Node],
    numbers: Mapping[str, int],
    labels: Mapping[str, str],
    bare: Collection[str],
    unsaid: Collection[str] = (),
) -> str:
    """The first few numbers that the tests compare, and where they come from.

    Those in `bare` were asked for, and need no label. Those in `unsaid` are ticks and choices.
    """

    def labelled(name: str) -> str:
        return f"{labels.get(name, name)} {plain(numbers.get(name, 0))}"

    sides = list(dict.fromkeys(side for test in tests for side in _sides(test)))
    # "Half of it" and "3 over it" go without saying, once the number itself is there.
    whole = {it.name for it in sides if isinstance(it, Reference)}
    sides = [it for it in sides if isinstance(it, Reference) or not whole.issuperset(it.references)]
    sides = [it for it in sides if not (isinstance(it, Reference) and it.name in unsaid)][:3]
    read = []
    for side in sides:
        if isinstance(side, Reference):
            alone = len(sides) == 1 and side.name in bare
            read.append(plain(numbers.get(side.name, 0)) if alone else labelled(side.name))
            continue
        sources = [labels.get(it, it) for it in side.references if it not in unsaid and numbers.get(it)]
        with suppress(Unrollable):
            origin = listed(dict.fromkeys(sources))
            read.append(plain(side.value(Scope(numbers))) + (origin and f" (from {origin})"))
    return f", against {listed(dict.fromkeys(read))}" if read else ""


def counts_as_nothing(book: Rulebook, name: str, why: str) -> str:
    return f"{heading(book.labels[name])} counts as 0: {why}."
