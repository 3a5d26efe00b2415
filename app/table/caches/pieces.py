"""A view is put together from pieces. Each is kept with what it read, and serves any seat and any later
version for which all of that is the same. Nothing is ever invalidated, so nothing can be forgotten."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from functools import partial
from hashlib import blake2b
from typing import Any, Generic, TypeVar

from pydantic_core import to_json

from app.rules.kit.world import AnyWorld
from app.rules.model import Json, lean
from app.rules.seats import Seat
from app.rules.world import Note
from app.table.caches.reads import WHOLE, Reads, WatchedMapping, WatchedModel, noting_reads
from app.table.caches.threads import LONG_SCRIPT, slow_work
from app.table.views.script import Leaf, Script

V = TypeVar("V")
# In bytes, about: one piece before its value, and a value for each byte of its JSON.
PIECE_BYTES, BYTES_A_BYTE = 1000, 4
# Nothing tells of a sheet or a seat that is gone, so past these a campaign's pieces start afresh.
MOST_PIECES, MOST_SCRIPTS = 6000, 100
_NOTHING: Mapping[str, Any] = {}


def digest_of(shown: object) -> bytes:
    return blake2b(to_json(shown), digest_size=12).digest()


def _weighed(shown: object) -> tuple[bytes, int]:
    """Its digest, and about the bytes that it takes."""
    written = to_json(shown)
    return blake2b(written, digest_size=12).digest(), PIECE_BYTES + BYTES_A_BYTE * len(written)


def _as_read(names: set[str], value_of: Callable[[str], object]) -> Mapping[str, object]:
    return lean({name: value_of(name) for name in sorted(names)}) if names else _NOTHING


@dataclass(frozen=True, slots=True)
class Piece(Generic[V]):
    value: V
    digest: bytes
    weight: int
    given: tuple[object, ...]
    of_world: Mapping[str, object]
    of_seat: Mapping[str, object]
    summaries: Mapping[str, object]
    # What views have made of the value alone.
    forms: dict[Hashable, Any] = field(default_factory=dict)

    def holds(self, world: AnyWorld, seat: Seat, given: tuple[object, ...]) -> bool:
        fields, own = world.__dict__, seat.__dict__
        for name, value in self.of_world.items():
            if fields[name] is not value:
                return False
        for name, value in self.of_seat.items():
            if own[name] != value:
                return False
        for name, value in self.summaries.items():
            if getattr(world, name) != value:
                return False
        return self.given == given


def _piece(
    value: V, weighed: tuple[bytes, int], given: tuple[object, ...], read: Reads, world: AnyWorld, seat: Seat
) -> Piece[V]:
    summaries = _as_read(read["summaries"], partial(getattr, world))
    of_world, of_seat = _as_read(read["world"], vars(world).get), _as_read(read["seat"], vars(seat).get)
    return Piece(value, *weighed, given, of_world, of_seat, summaries)


@dataclass(frozen=True, slots=True)
class _Built:
    """One entry of a seat's script."""

    # None if it read the whole script, and so can't be used again.
    note: Note | None
    consulted: Mapping[str, Note | None]
    leaf: Leaf
    digest: bytes
    weight: int


@dataclass(frozen=True, slots=True)
class _KeptScript:
    piece: Piece[Script]
    notes: Mapping[str, Note]
    built: dict[str, _Built]


class Pieces:
    """One campaign's. Threads may share it: a piece is never changed, and is checked at every use."""

    def __init__(self) -> None:
        self._kept: dict[Hashable, Piece[Any]] = {}
        self._scripts: dict[Hashable, _KeptScript] = {}
        self.weight = PIECE_BYTES

    def get(
        self, name: Hashable, build: Callable[..., V], world: AnyWorld, seat: Seat, *given: object
    ) -> Piece[V]:
        """`build(world, seat, *given)` may use nothing else. Moves share what they don't change."""
        # What read nothing of the seat serves all, and what read only its role serves those of that role.
        kind, readers = type(seat), ("", seat.role, seat.id)
        for reader in readers:
            piece = self._kept.get((name, kind, reader))
            if piece and piece.holds(world, seat, given):
                return piece
        with noting_reads() as read:
            value = build(WatchedModel("world", world), WatchedModel("seat", seat), *given)
        piece = _piece(value, _weighed(value), given, read, world, seat)
        place = name, kind, readers[2 if read["seat"] - {"role"} else len(read["seat"])]
        self._make_room(piece, self._kept.get(place))
        self._kept[place] = piece
        return piece

    def script(
        self,
        build: Callable[[Any, Any, Note], Json],
        world: AnyWorld,
        seat: Seat,
        known: list[Note],
        *given: object,
    ) -> Piece[Script]:
        """`build(world, seat, note)` runs only for entries that have changed, or looked at one that has.

        `given` is all else that it depends on.
        """
        place, notes = (type(seat), seat.id, seat.role), world.notes
        kept = self._scripts.get(place)
        if kept and not kept.piece.holds(world, seat, given):
            kept = None
        if kept and kept.notes is notes:
            return kept.piece
        earlier = kept.built if kept else {}
        stale = [
            note
            for note in known
            if not (was := earlier.get(note.id))
            or was.note is not note
            or (was.consulted and any(notes.get(id) is not other for id, other in was.consulted.items()))
        ]
        if len(stale) > LONG_SCRIPT:
            slow_work()
        watched = WatchedModel("world", world, notes=WatchedMapping("notes", notes))
        seated, fresh = WatchedModel("seat", seat), {}
        with noting_reads() as read:
            for note in stale:
                shown, others = build(watched, seated, note), read.pop("notes", set())
                reusable = None if WHOLE in others else note
                consulted = {id: notes.get(id) for id in others} or _NOTHING
                fresh[note.id] = _Built(reusable, consulted, Leaf(shown), *_weighed(shown))
        if kept:
            read["world"].update(kept.piece.of_world)
            read["summaries"].update(kept.piece.summaries)
            read["seat"].update(kept.piece.of_seat)
        built = {note.id: fresh.get(note.id) or earlier[note.id] for note in known}
        digest = blake2b(b"".join([entry.digest for entry in built.values()]), digest_size=12).digest()
        weighed = digest, sum([entry.weight for entry in built.values()])
        piece = _piece(Script([entry.leaf for entry in built.values()]), weighed, given, read, world, seat)
        self._make_room(piece, was_kept.piece if (was_kept := self._scripts.get(place)) else None)
        self._scripts[place] = _KeptScript(piece, notes, built)
        return piece

    def _make_room(self, piece: Piece[Any], replaced: Piece[Any] | None) -> None:
        if len(self._kept) > MOST_PIECES or len(self._scripts) > MOST_SCRIPTS:
            self._kept, self._scripts, self.weight, replaced = {}, {}, PIECE_BYTES, None
        self.weight += piece.weight - (replaced.weight if replaced else 0)
