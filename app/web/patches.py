"""Sends a redrawn page as the lines that differ from the one a screen already has."""

from array import array
from itertools import pairwise

# A step is new text, or [start, count] of lines to copy from the last page.
Patch = list[str | list[int]]


class Patcher:
    def __init__(self) -> None:
        # Hashes alone, so that a thousand idle screens cost little.
        self._sent = array("q")

    def patch(self, page: str) -> Patch | None:
        """None if the screen has this page already."""
        lines = page.split("\n")
        old, new = self._sent, array("q", map(hash, lines))
        if old == new:
            return None
        self._sent = new
        first_at = {line: at for at, line in reversed(list(enumerate(old)))}
        # A pair of lines finds its place again where a single one, like "</li>", would not.
        pair_at = {pair: at for at, pair in enumerate(pairwise(old))}
        steps: Patch = []
        at = 0
        while at < len(new):
            start = pair_at.get((new[at], new[at + 1])) if at + 1 < len(new) else None
            start = first_at.get(new[at]) if start is None else start
            if start is None:
                steps.append(lines[at])
                at += 1
                continue
            count = 1
            while (
                start + count < len(old) and at + count < len(new) and old[start + count] == new[at + count]
            ):
                count += 1
            steps.append([start, count])
            at += count
        return steps
