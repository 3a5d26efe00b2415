"""Percent-encoded forms are decoded in little memory, and quickly, since the event loop does it."""

import quopri
import re

from starlette import formparsers

# Each but the last ends before a %, so no escape is cut in two.
_PIECE = re.compile(r".{1,20000}[^%]*", re.DOTALL)
_ESCAPE = re.compile(r"%(?=[0-9A-Fa-f]{2})")


def unquoted(field: str) -> str:
    """As `unquote_plus`, which takes 80 times a field's size. Quoted-printable differs only in its mark."""
    pieces = (piece[0].replace("+", " ").replace("=", "=3D") for piece in _PIECE.finditer(field))
    decoded = (quopri.decodestring(_ESCAPE.sub("=", piece).encode()) for piece in pieces)
    return b"".join(decoded).decode(errors="replace")


def decode_forms_lightly() -> None:
    """Starlette has no setting for this, and FastAPI reads a route's form before any code of ours runs."""
    vars(formparsers)["unquote_plus"] = unquoted
