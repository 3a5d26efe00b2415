"""The moves that every game shares: the `table` scope."""

from app.rules.common import campaign, items, roller, script, seats, sessions, sheets, undo
from app.rules.move import AnyMove

MOVES: list[type[AnyMove]] = [
    *campaign.MOVES,
    *items.MOVES,
    *roller.MOVES,
    *script.MOVES,
    *seats.MOVES,
    *sessions.MOVES,
    *sheets.MOVES,
    *undo.MOVES,
]
