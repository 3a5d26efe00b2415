"""The lowest total that plain dice can come to."""

from contextlib import suppress
from dataclasses import dataclass

from app.rules.caches import by_weight
from app.rules.dice.grammar import read
from app.rules.dice.pools import Handful
from app.rules.dice.tree import Pool, Scope, Unrollable


@dataclass
class _AtTheEnds(Scope):
    # By identity, the pools that come up highest, short of exploding. The rest come up lowest.
    high: frozenset[int] = frozenset()

    def pool(self, pool: Pool) -> int:
        it, end = Handful.of(pool, self), max if id(pool) in self.high else min
        # A low face that explodes is never the last.
        never = {*pool.barred, *(it.exploding if end is min and not pool.sign else ())}
        return it.kept * end(it.worth(face) for face in it.faces if face not in never)


@by_weight(50_000)
def lowest_total(dice: str, *, stored: bool = False) -> int:
    """Each pool is tried at its other end, since dice may be subtracted. Exact odds would cost far more."""
    tree, high = read(dice, stored=stored), frozenset[int]()
    lowest = tree.value(_AtTheEnds({}))
    # Twice, since one end of a product may matter only once the other has turned negative.
    for pool in [node for node in tree.walk() if isinstance(node, Pool)] * 2:
        with suppress(Unrollable):
            if (total := tree.value(_AtTheEnds({}, high=high ^ {id(pool)}))) <= lowest:
                lowest, high = total, high ^ {id(pool)}
    return lowest
