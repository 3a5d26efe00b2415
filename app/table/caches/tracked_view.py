"""A view that knows a digest of each of its keys, and can tell which of them a template reads."""

from collections.abc import Iterator
from typing import Any

from app.rules.model import Json
from app.table.caches.pieces import digest_of
from app.table.caches.reads import WHOLE, Source, note_read, reads_now

# The digests of some things that a view holds, such as its sheets, by their ids.
Parts = dict[int, bytes]
# By key or, in a sheet, by several.
Digests = dict[Any, bytes]
_NO_PARTS: Parts = {}


class View(dict[str, Any]):
    """Never changed once made. Equal views have equal digests, however they were put together."""

    __slots__ = ("digests", "parts", "source")

    def __init__(self, shown: Json, digests: Digests, parts: Parts | None = None) -> None:
        """`digests` has WHOLE's, and those of keys that are known already."""
        super().__init__(shown)
        self.digests, self.parts = digests, parts or _NO_PARTS
        self.source: Source = id(self) if type(self) is Sheet else "view"

    def digest(self, key: str = WHOLE) -> bytes:
        if key not in self.digests:
            self.digests[key] = digest_of(super().get(key)) if super().__contains__(key) else b"absent"
        return self.digests[key]

    def joined(self, more: Json, parts: Parts | None = None) -> "View":
        """`parts` has the digests of any values of `more`, or of things within them, that are known."""
        own = {key: (parts or {}).get(id(value)) or digest_of(value) for key, value in more.items()}
        whole = digest_of([self.digest().hex(), *own, b"".join(own.values()).hex()])
        # What is replaced may be freed, and its id used again.
        kept = self.parts if dict.keys(self).isdisjoint(more) else {}
        return View(dict(super().items()) | more, self.digests | own | {WHOLE: whole}, kept | (parts or {}))

    def __getitem__(self, key: str) -> Any:
        if (read := reads_now.get()) is not None:
            read[self.source].add(key)
        return dict.__getitem__(self, key)

    def __contains__(self, key: object) -> bool:
        if (read := reads_now.get()) is not None:
            read[self.source].add(str(key))
        return dict.__contains__(self, key)

    def get(self, key: str, default: Any = None, /) -> Any:
        if (read := reads_now.get()) is not None:
            read[self.source].add(key)
        return dict.get(self, key, default)

    def __iter__(self) -> Iterator[str]:
        note_read(self.source, WHOLE)
        return super().__iter__()

    def __eq__(self, other: object) -> bool:
        note_read(self.source, WHOLE)
        return super().__eq__(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __repr__(self) -> str:
        note_read(self.source, WHOLE)
        return super().__repr__()

    def keys(self) -> Any:
        note_read(self.source, WHOLE)
        return super().keys()

    def items(self) -> Any:
        note_read(self.source, WHOLE)
        return super().items()

    def values(self) -> Any:
        note_read(self.source, WHOLE)
        return super().values()


class Sheet(View):
    """One character in a view. A wound changes few of its keys, and redraws only what read those."""

    __slots__ = ()

    def digest_of_keys(self, keys: tuple[str, ...]) -> bytes:
        if (known := self.digests.get(keys)) is None:
            has = super().__contains__
            read = (
                self.digest().hex()
                if WHOLE in keys
                else {key: dict.get(self, key) for key in keys if has(key)}
            )
            known = self.digests[keys] = digest_of(read)
        return known
