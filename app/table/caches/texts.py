"""Drawn Markdown, kept by its text and its reader; and how much text the event loop may work through."""

import sys
import time
from collections.abc import Callable
from contextvars import ContextVar
from typing import Any, ParamSpec, TypeVar

from cachetools import LRUCache, TTLCache

from app.rules.caches import up_to_a_weight
from app.table.caches.threads import slow_work

P = ParamSpec("P")
V = TypeVar("V", bound=str)
# In bytes, of texts and their HTML: room for a few scripts of 600 entries, and for the shorter texts.
FOR_NOTES, FOR_OTHER_TEXTS = 20_000_000, 5_000_000
_ENTRY = 500
IDLE_SECONDS = 15 * 60
# In characters: some milliseconds' work at worst.
ON_THE_LOOP = 1000

_worked = ContextVar("worked", default=0)


def working_through(*texts: str) -> None:
    """Call it before reading texts. Many short ones are slow work, as one long one is."""
    worked = _worked.get() + sum(map(len, texts))
    _worked.set(worked if worked <= ON_THE_LOOP else 0)
    if worked > ON_THE_LOOP:
        slow_work()


class _WhileRead(TTLCache[Any, Any]):
    def __init__(self, most: int, getsizeof: Callable[[Any], int]) -> None:
        super().__init__(most, IDLE_SECONDS, lambda: time.monotonic(), getsizeof)

    def get(self, key: Any, default: Any = None) -> Any:
        # Setting it again starts its time afresh.
        if (found := super().get(key, default)) is not default:
            self[key] = found
        return found


def kept_up_to(most: int, *, while_read: bool = False) -> Callable[[Callable[P, V]], Callable[P, V]]:
    """What is kept weighs what it was made from too, since a long text may draw as nothing.

    With `while_read`, an unread one goes after a while. Each save of a note leaves such a drawing behind.
    """
    return up_to_a_weight(
        most,
        lambda *given, **named: _ENTRY + sum(map(sys.getsizeof, (*given, *named.values()))),
        kind=_WhileRead if while_read else LRUCache,
    )
