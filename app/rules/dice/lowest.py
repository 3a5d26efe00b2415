"""The lowest total that plain dice can come to."""

from contextlib import suppress
from dataclasses import dataclass, field

from app.rules.caches import by_weight
from app.rules.dice.grammar import read
from app.rules.dice.pools import Handful
from app.rules.dice.tree import Chain, Node, Pool, Scope, Unary, Unrollable


@dataclass
class _AtTheEnds(Scope):
    # By identity, the pools that come up highest. The rest come up lowest.
    high: frozenset[int] = frozenset()
    ends: dict[int, tuple[int, int]] = field(default_factory=dict)

    def pool(self, pool: Pool) -> int:
        if (key := id(pool)) not in self.ends:
            self.ends[key] = Handful.of(pool, self).ends
        return self.ends[key][key in self.high]


def _lowest(term: Node) -> int:
    """Each pool is tried at its other end, since dice may be subtracted. Exact odds would cost far more."""
    best = _AtTheEnds({})
    lowest = term.value(best)
    # Twice, since one end of a product may matter only once the other has turned negative.
    for pool in [node for node in term.walk() if isinstance(node, Pool)] * 2:
        with suppress(Unrollable):
            tried = _AtTheEnds({}, high=best.high ^ {id(pool)}, ends=best.ends)
            if (total := term.value(tried)) <= lowest:
                lowest, best = total, tried
    return lowest


# Room for all the dice of one file's tables, which are asked for several times over.
@by_weight(150_000)
def lowest_total(dice: str, *, stored: bool = False) -> int:
    """The terms of a sum don't bear on each other, so each is tried by itself."""
    tree = read(dice, stored=stored)
    if not (isinstance(tree, Chain) and tree.rest[0][0] in "+-"):
        return _lowest(tree)
    return sum(_lowest(Unary("-", it) if sign == "-" else it) for sign, it in (("+", tree.first), *tree.rest))
