"""Nearly every move changes the journal, and little else on most screens.

So a page shows the journal through windows: `{{ window(macro, view, ...) }}`. The rest is the page's frame.
While all that the frame read is the same, a screen's next drawing runs only its windows' macros.
"""

import marshal
import re
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from markupsafe import Markup

from app.table.caches.fragments import MARK, is_constant
from app.table.caches.reads import Reads, noting_reads, reads_now
from app.table.caches.tracked_view import Sheet, View

Macro = Callable[..., str]
# A macro, and what it is given after the view.
_Window = tuple[Macro, tuple[object, ...]]
_Keys = tuple[str, ...]
_OPENING = re.compile(f"\n{MARK}window (\\d+)\n")

# What the frame in hand has read, and its windows so far.
_framing: ContextVar[tuple[Reads, list[_Window]] | None] = ContextVar("framing", default=None)


def window(macro: Macro, view: View, *given: object) -> Markup:
    """Where it couldn't be drawn by itself, such as inside a fragment, it is only a call of the macro."""
    framing = _framing.get()
    if framing and framing[0] is reads_now.get() and is_constant(macro) and _is_plain(given):
        framing[1].append((macro, given))
        return Markup(f"\n{MARK}window {len(framing[1]) - 1}\n")
    return Markup(f"\n{macro(view, *given)}\n")


def _is_plain(given: Any) -> bool:
    """A sheet isn't: the window would go on showing this one after a move had replaced it."""
    try:
        marshal.dumps(given)
    except ValueError:
        return False
    return True


@dataclass(frozen=True, slots=True)
class Frame:
    """Holds none of the page's text. Between its windows are fragments that the screen has."""

    of_view: _Keys
    # One for each of the view's characters, in order.
    of_sheets: tuple[_Keys, ...]
    digest: int
    fragments: tuple[int, ...]
    windows: tuple[_Window, ...]

    def holds(self, view: View) -> bool:
        same_party = len(_sheets(view)) == len(self.of_sheets)
        return same_party and _digest(view, self.of_view, self.of_sheets) == self.digest

    def filled(self, view: View) -> str:
        return _joined([f"{MARK}{key}" for key in self.fragments], self.windows, view)


def framed(view: View, render: Callable[[], str]) -> tuple[Frame, str]:
    """Draws the whole page, for a Patcher."""
    met: list[_Window] = []
    with noting_reads() as read:
        token = _framing.set((read, met))
        try:
            parts = _OPENING.split(render())
        finally:
            _framing.reset(token)
    texts, windows = parts[::2], tuple(met[int(number)] for number in parts[1::2])
    # Which sheets there are is compared with them.
    of_view, of_any = _in_order(frozenset(read["view"] - {"characters"})), read["sheet"] | {"id"}
    of_sheets = tuple(_in_order(frozenset(of_any | read[sheet.source])) for sheet in _sheets(view))
    frame = Frame(of_view, of_sheets, _digest(view, of_view, of_sheets), tuple(map(hash, texts)), windows)
    marked = [f"{MARK}{hash(text)} {text.count(chr(10)) + 1}\n{text}" for text in texts]
    return frame, _joined(marked, windows, view)


def _joined(texts: list[str], windows: tuple[_Window, ...], view: View) -> str:
    page = texts[:1]
    for (macro, given), text in zip(windows, texts[1:], strict=True):
        page += macro(view, *given), text
    return "\n".join(page)


def _sheets(view: View) -> list[Sheet]:
    sheets: list[Sheet] = dict.get(view, "characters", [])
    return sheets


def _digest(view: View, of_view: _Keys, of_sheets: tuple[_Keys, ...]) -> int:
    known = view.digests
    keys = [known.get(key) or view.digest(key) for key in of_view]
    return hash((*keys, *map(Sheet.digest_of_keys, _sheets(view), of_sheets)))


@lru_cache(maxsize=1024)
def _in_order(keys: frozenset[str]) -> _Keys:
    """Thousands of screens read the same few sets, and can share them."""
    return tuple(sorted(keys))
