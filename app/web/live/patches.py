"""Sends a redrawn page as the lines that differ from the one a screen already has."""

from array import array

from app.table.caches.fragments import MARK

# A step is new text, or [start, count] of lines to copy from the last page.
Patch = list[str | list[int]]
# Bytes in a line's hash.
_WIDE = array("q").itemsize
_NEARBY = 2000 * _WIDE
# In characters. Fewer cost less to send than to search.
_WORTH_HALVING = 200


class Patcher:
    __slots__ = ("_fragments", "_sent")

    def __init__(self) -> None:
        # Hashes alone, and packed, so that thousands of idle screens cost little.
        self._sent = b""
        # For each of the page's fragments, in order: its key, its first line and its length.
        self._fragments = array("q")

    @property
    def held(self) -> set[int]:
        """The fragments that needn't be drawn for this screen."""
        return set(self._fragments[::3])

    def patch(self, page: str) -> Patch | None:
        """None if the screen has this page already."""
        old, was = self._sent, self._fragments.tolist()
        keys, steps = was[::3], _Steps(old)
        new, fragments = array("q"), list[int]()
        # The fragments begun and not ended: where each is listed, and on which drawn line it ends.
        begun: list[tuple[int, int]] = []
        at = -1
        for stretch in f"\n{page}".split(f"\n{MARK}"):
            mark, *lines = stretch.split("\n")
            key, _, length = mark.partition(" ")
            at += 1
            if length:
                begun.append((len(fragments), at + int(length)))
                fragments += (int(key), len(new), 0)
            elif key:
                listed = keys.index(int(key)) * 3
                start, end = was[listed + 1], was[listed + 1] + was[listed + 2]
                while listed < len(was) and was[listed + 1] < end:
                    fragments += (was[listed], was[listed + 1] - start + len(new), was[listed + 2])
                    listed += 3
                new.frombytes(old[start * _WIDE : end * _WIDE])
                steps.copy(start, end - start)
            before, at = len(new) - at, at + len(lines)
            if lines:
                hashes = array("q", map(hash, lines))
                new += hashes
                steps.add(lines, hashes.tobytes())
            while begun and begun[-1][1] <= at:
                listed, end = begun.pop()
                fragments[listed + 2] = before + end - fragments[listed + 1]
        self._sent, self._fragments = new.tobytes(), array("q", fragments)
        return None if old == self._sent else steps.patch


class _Steps:
    def __init__(self, old: bytes) -> None:
        self.patch: Patch = []
        self._old = old
        # The old line that would carry on the last step.
        self._on = 0

    def copy(self, start: int, count: int) -> None:
        last = self.patch[-1] if self.patch else ""
        if isinstance(last, list) and last[0] + last[1] == start:
            last[1] += count
        elif count:
            self.patch.append([start, count])
        self._on = start + count

    def add(self, lines: list[str], hashes: bytes) -> None:
        """Lines that the screen has are copied. A change is small, so halving finds it soonest."""
        start, half = self._find(hashes), len(lines) // 2
        if start is not None:
            self.copy(start, len(lines))
        elif half and self._old and sum(map(len, lines)) > _WORTH_HALVING:
            self.add(lines[:half], hashes[: half * _WIDE])
            self.add(lines[half:], hashes[half * _WIDE :])
        else:
            self.patch += lines
            self._on += len(lines)

    def _find(self, hashes: bytes) -> int | None:
        old, on = self._old, self._on * _WIDE
        if old.startswith(hashes, on):
            return self._on
        # Only nearby, or a long page that has changed throughout would be searched once for every line.
        found = old.find(hashes, max(on - _NEARBY, 0), on + len(hashes) + _NEARBY)
        return None if found % _WIDE else found // _WIDE
