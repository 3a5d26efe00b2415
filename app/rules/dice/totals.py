"""A formula's totals, as a move's odds."""

from collections.abc import Callable, Iterable, Mapping, Sized

from app.rules.dice.throwing import spoken
from app.rules.dice.tree import Chain, Node, Pool, Scope
from app.rules.odds import Odds
from app.rules.words import plain

# Odds are kept by their formulas, which they keep alive. An ordinary roll's weigh about 40.
NODES_KEPT = 40_000


def weight_of(trees: Iterable[Node], numbers: Sized) -> int:
    return 20 + len(numbers) + sum(1 for tree in trees for _ in tree.walk())


def odds_of(tree: Node, numbers: Mapping[str, int], say: Callable[[Node, Scope], str] = spoken) -> Odds:
    from app.rules.dice.chances import TOO_COSTLY, totals

    said, found = say(tree, Scope(numbers)), totals(tree, numbers)
    if found is None:
        return Odds(summary=f"{said}: {TOO_COSTLY}.")
    if isinstance(tree, Chain) and tree.compares:
        return Odds({"success" if total else "failure": chance for total, chance in found.items()}, said)
    if len(found) == 1:
        return Odds(
            {str(total): chance for total, chance in found.items()}, f"Always {plain(min(found))}", curve=True
        )
    endless = any(isinstance(node, Pool) and node.explodes for node in tree.walk())
    span = f"{plain(min(found))} {'and up' if endless else f'to {plain(max(found))}'}"
    mean = f"{sum(total * float(chance) for total, chance in found.items()):.1f}".removesuffix(".0")
    summary = f"{said}: {span}, {mean.replace('-', '−')} on average"
    return Odds({str(total): chance for total, chance in found.items()}, summary, curve=True)
