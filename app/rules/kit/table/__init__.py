"""The kit's part of the `table` scope."""

from app.rules.kit.table import lists, time
from app.rules.lookup import AnyLookup
from app.rules.move import AnyMove

MOVES: list[type[AnyMove]] = [*lists.MOVES, *time.MOVES]
LOOKUPS: list[type[AnyLookup]] = [*lists.LOOKUPS]
