"""Drawn Markdown, kept by its text and its reader; and how much text the event loop may work through."""

import sys
from collections.abc import Callable, Hashable
from contextvars import ContextVar
from functools import wraps
from threading import Lock
from typing import ParamSpec, TypeVar

from cachetools import LRUCache

from app.table.caches.threads import slow_work

P = ParamSpec("P")
V = TypeVar("V", bound=str)
# In bytes, of texts and their HTML: room for a few scripts of 600 entries, and for the shorter texts.
FOR_NOTES, FOR_OTHER_TEXTS = 20_000_000, 5_000_000
_ENTRY = 500
# In characters: some milliseconds' work at worst.
ON_THE_LOOP = 1000

_worked = ContextVar("worked", default=0)


def working_through(*texts: str) -> None:
    """Call it before reading texts. Many short ones are slow work, as one long one is."""
    worked = _worked.get() + sum(map(len, texts))
    _worked.set(worked if worked <= ON_THE_LOOP else 0)
    if worked > ON_THE_LOOP:
        slow_work()


def kept_up_to(most: int) -> Callable[[Callable[P, V]], Callable[P, V]]:
    """What is kept weighs what it was made from too, since a long text may draw as nothing."""

    def keeping(draw: Callable[P, V]) -> Callable[P, V]:
        kept: LRUCache[Hashable, tuple[V, int]] = LRUCache(most, lambda pair: pair[1])
        lock = Lock()

        @wraps(draw)
        def found(*given: P.args, **named: P.kwargs) -> V:
            key = (given, *named.items())
            with lock:
                pair = kept.get(key)
            if pair is None:
                drawn = draw(*given, **named)
                weight = _ENTRY + sum(map(sys.getsizeof, (drawn, *given, *named.values())))
                with lock:
                    kept[key] = pair = drawn, min(most, weight)
            return pair[0]

        return found

    return keeping
