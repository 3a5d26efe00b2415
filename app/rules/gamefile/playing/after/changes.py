"""What an option does to dice that have been thrown. Its odds and its throw both come from one `Plan`."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from app.rules.caches import by_weight
from app.rules.dice.pools import Handful
from app.rules.dice.rewriting import rewritten
from app.rules.dice.totals import NODES_KEPT, weight_of
from app.rules.dice.tree import Chain, Node, Number, Pool, Scope, Thrown, Unary
from app.rules.gamefile.format.rolls import Option
from app.rules.gamefile.playing.after.closed import closed, numbered


@dataclass(frozen=True)
class Plan:
    """One throw after an option: the total of `tree`, with its faces and those that `stay`."""

    name: str
    tree: Node
    stay: tuple[int, ...]

    def made(self, fresh: Thrown) -> Thrown:
        return Thrown(fresh.total, self.stay + fresh.faces)


@dataclass(frozen=True)
class Lying:
    """One throw as it lies. What options have added outlasts a reroll."""

    own: Thrown
    added: Thrown

    @property
    def whole(self) -> Thrown:
        return Thrown(self.own.total + self.added.total, self.own.faces + self.added.faces)


@dataclass(frozen=True)
class Change:
    """To one throw. `own` is what becomes of the roll's own dice, and `more` is added."""

    own: Plan
    added: Thrown
    more: Node

    @property
    def plan(self) -> Plan:
        tree = _plus(_plus(self.own.tree, Number(self.added.total)), self.more)
        return Plan(self.own.name, tree, self.own.stay + self.added.faces)

    def made(self, own: Thrown, more: Thrown) -> Lying:
        return Lying(self.own.made(own), Lying(self.added, more).whole)


def _plus(tree: Node, more: Node) -> Node:
    return Chain(Unary("(", tree), (("+", Unary("(", more)),))


def _rethrow(name: str, tree: Node, faces: Sequence[int], keep: Sequence[int]) -> Plan:
    stay = tuple(face for face in faces if face in keep)

    def the_rest(node: Node) -> Node | None:
        if not isinstance(node, Pool):
            return None
        handful = Handful.of(node, Scope({}))
        fewer = replace(node, count=Number(handful.count - len(stay)))
        return Unary("(", _plus(fewer, Number(sum(map(handful.worth, stay)))))

    return Plan(name, rewritten(tree, the_rest) if stay else tree, stay)


def changed_by(option: Option, first: Mapping[str, Node]) -> set[str]:
    """The throws that it changes, and the totals that are worked out from those."""
    changed = {*option.reroll, *option.replace, *option.add}
    for name, tree in first.items():
        changed |= {name} if tree.throws_read & changed else set()
    return changed


def changes_by(
    option: Option, scope: Scope, lying: Mapping[str, Lying], first: Mapping[str, Node], judged: Scope
) -> Iterator[Change]:
    """`scope` is the taker's. The roll's `first` formulas go by the numbers that it is `judged` by."""
    changing = changed_by(option, first)
    for name, it in lying.items():
        own, added = Plan(name, Number(it.own.total), it.own.faces), it.added
        if first[name].throws_read & changing and name not in option.replace:
            own = Plan(name, numbered(first[name], judged), ())
        elif name in option.reroll and not first[name].throws_read:
            own = _rethrow(name, closed(first[name], judged), it.own.faces, option.keep.get(name, ()))
        elif name in option.replace:
            tree = closed(option.replace[name].tree, scope)
            own = Plan(name, _plus(tree, Number(-added.total)), () if tree.has_dice else it.own.faces)
            added = Thrown(added.total) if tree.has_dice else added
        more = closed(option.add[name].tree, scope) if name in option.add else Number(0)
        yield Change(own, added, more)


@by_weight(NODES_KEPT, lambda plans, numbers, tests: weight_of([*(it.tree for it in plans), *tests], numbers))
def chances_after(
    plans: tuple[Plan, ...], numbers: tuple[tuple[str, int], ...], tests: tuple[Node, ...]
) -> dict[int, Fraction] | None:
    """By the place of each result. None if that is too costly."""
    read = dict(numbers)
    derived = {it.name: it.tree for it in plans if it.tree.throws_read}
    plans = tuple(it for it in plans if it.name not in derived)

    def score(fell: Scope) -> int:
        throws = {it.name: it.made(fell.throws[it.name]) for it in plans if it.name in fell.throws}
        scope = Scope(read, throws).with_totals(derived)
        return next((at for at, it in enumerate(tests) if it.value(scope)), len(tests))

    if not any(it.tree.has_dice for it in plans):
        totals = {it.name: Thrown(it.tree.value(Scope({}))) for it in plans}
        return {score(Scope(read, totals)): Fraction(1)}
    from app.rules.dice.chances import chances

    return chances({it.name: it.tree for it in plans}, read, (*tests, *derived.values()), score)
