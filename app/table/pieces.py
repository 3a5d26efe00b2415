"""A view is put together from pieces. Each is kept with what it read, and serves any seat and any later
version for which all of that is the same. Nothing is ever invalidated, so nothing can be forgotten."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from hashlib import blake2b
from types import FunctionType
from typing import Any, Generic, TypeVar

from pydantic_core import to_json

from app.rules.model import Model
from app.rules.world import AnyWorld, Seat

V = TypeVar("V")
MOST_PIECES = 3000


def digest_of(shown: object) -> bytes:
    return blake2b(to_json(shown), digest_size=12).digest()


class _Watched:
    """Stands in for a model, and notes which fields are read, by its own methods too."""

    def __init__(self, model: Model) -> None:
        self._model, self._read = model, dict[str, Any]()

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        # A seat's kind is as much its own as its id.
        self._read |= {field: value for field, value in vars(self._model).items() if field == "id"}
        return type(self._model)

    def __getattr__(self, name: str) -> Any:
        model, fields = self._model, vars(self._model)
        if name in fields:
            self._read[name] = vars(self)[name] = fields[name]
            return fields[name]
        member = None if hasattr(Model, name) else getattr(type(model), name)
        if isinstance(member, property | FunctionType):
            return member.__get__(self)
        # Copying or dumping reads every field; a constant of the class, none.
        if not name.isupper():
            self._read |= fields
        return getattr(model, name)


@dataclass(frozen=True, slots=True)
class Piece(Generic[V]):
    value: V
    digest: bytes
    given: tuple[object, ...]
    of_world: tuple[tuple[str, object], ...]
    of_seat: tuple[tuple[str, object], ...]


class Pieces:
    """One campaign's. Threads may share it: a piece is never changed, and is checked at every use."""

    def __init__(self) -> None:
        self._kept: dict[Hashable, Piece[Any]] = {}

    def get(
        self, name: Hashable, build: Callable[..., V], world: AnyWorld, seat: Seat, *given: object
    ) -> Piece[V]:
        """`build(world, seat, *given)` may use nothing else. Moves share what they don't change."""
        places = (name, (name, type(seat), seat.role), (name, type(seat), seat.id))
        fields, own = vars(world), vars(seat)
        for place in places:
            piece = self._kept.get(place)
            if (
                piece
                and piece.given == given
                and all(fields[field] is value for field, value in piece.of_world)
                and all(own[field] == value for field, value in piece.of_seat)
            ):
                return piece
        watched, seated = _Watched(world), _Watched(seat)
        value = build(watched, seated, *given)
        piece = Piece(value, digest_of(value), given, (*watched._read.items(),), (*seated._read.items(),))
        if len(self._kept) > MOST_PIECES:
            self._kept = {}
        self._kept[places[2 if seated._read.keys() - {"role"} else len(seated._read)]] = piece
        return piece
