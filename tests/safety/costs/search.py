"""Looks for the costliest input by hill climbing. A cost is a count or a size, so a seed fixes the result.

PICNIC_SEARCH=50 makes every search fifty times as long, and PICNIC_SEARCH_SEED starts it somewhere else.
"""

import os
import sys
import tracemalloc
from collections.abc import Callable, Sequence
from random import Random
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")
LONGER = int(os.environ.get("PICNIC_SEARCH", "1"))
SEED = int(os.environ.get("PICNIC_SEARCH_SEED", "0"))
# Several are kept, so that one early find doesn't take the whole search.
KEPT = 6
FRESH = 0.2


class Found(NamedTuple, Generic[T]):
    cost: float
    input: T


def costliest(
    generate: Callable[[Random], T],
    mutate: Callable[[Random, T], T],
    cost: Callable[[T], float],
    *,
    steps: int,
    starts: Sequence[T] = (),
) -> Found[T]:
    """`starts` are inputs known to be costly. `mutate` gives a new input, and leaves its own as it was."""
    random = Random(SEED)
    best = [Found(cost(each), each) for each in starts]
    for _ in range(steps * LONGER):
        fresh = len(best) < KEPT or random.random() < FRESH
        tried = generate(random) if fresh else mutate(random, random.choice(best).input)
        if all(tried != each.input for each in best):
            # The newest wins a tie, which lets the search cross level ground.
            best = sorted([Found(cost(tried), tried), *best], key=lambda each: -each.cost)[:KEPT]
    return max(best, key=lambda each: each.cost)


def spliced(random: Random, text: str, pieces: Sequence[str], longest: int) -> str:
    """A mutation for any text: a piece is put in, or a stretch is repeated, replaced or cut."""
    start = random.randint(0, len(text))
    end = min(len(text), start + random.choice((1, 3, 10, 100, len(text))))
    stretch, piece = text[start:end], random.choice(pieces)
    middle = random.choice((piece + stretch, piece, stretch * random.choice((2, 5, 50)), ""))
    return (text[:start] + middle + text[end:])[:longest]


def calls(work: Callable[[], object]) -> int:
    """How many functions it calls in this thread, built-in ones too. A regular expression counts as one."""
    count, before = 0, sys.getprofile()

    def note(_frame: object, event: str, _argument: object) -> None:
        nonlocal count
        count += event in ("call", "c_call")

    sys.setprofile(note)
    try:
        work()
    finally:
        sys.setprofile(before)
    return count


def peak_bytes(work: Callable[[], object]) -> int:
    """The most that it had allocated at once, in any thread."""
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
