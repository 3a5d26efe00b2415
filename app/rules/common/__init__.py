"""The moves that every game shares: the `table` scope."""

from app.rules.common import (
    adventures,
    campaign,
    items,
    jotting,
    likeness,
    linking,
    notebooks,
    pictures,
    planning,
    roller,
    rolling_tables,
    scene,
    script,
    seats,
    sessions,
    sheets,
    tv,
    undo,
    webhook,
)
from app.rules.lookup import AnyLookup
from app.rules.move import AnyMove

MOVES: list[type[AnyMove]] = [
    *adventures.MOVES,
    *campaign.MOVES,
    *items.MOVES,
    *jotting.MOVES,
    *likeness.MOVES,
    *notebooks.MOVES,
    *pictures.MOVES,
    *planning.MOVES,
    *roller.MOVES,
    *rolling_tables.MOVES,
    *scene.MOVES,
    *script.MOVES,
    *seats.MOVES,
    *sessions.MOVES,
    *sheets.MOVES,
    *tv.MOVES,
    *undo.MOVES,
    *webhook.MOVES,
]
LOOKUPS: list[type[AnyLookup]] = [*linking.LOOKUPS, sheets.Overrides]
