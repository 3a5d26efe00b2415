"""One dice language, for the free roller, for texts and for game files.

`parse` reads what a player types; `read`, a bare formula.
"""

from app.rules.notation.grammar import as_reference, read
from app.rules.notation.typed import Formula, parse

__all__ = ["Formula", "as_reference", "parse", "read"]
