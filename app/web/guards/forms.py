"""Percent-encoded forms are decoded a piece at a time. Whole, a field takes 80 times its size."""

import re
from urllib.parse import unquote_to_bytes

from starlette import formparsers

# Each but the last ends before a %, so no escape is cut in two.
_PIECE = re.compile(r".{1,20000}[^%]*", re.DOTALL)


def unquoted(field: str) -> str:
    """The same as `unquote_plus`."""
    return b"".join(map(unquote_to_bytes, _PIECE.findall(field.replace("+", " ")))).decode(errors="replace")


def decode_forms_lightly() -> None:
    """Starlette has no setting for this, and FastAPI reads a route's form before any code of ours runs."""
    vars(formparsers)["unquote_plus"] = unquoted
