"""A move's private world, which shares every record that the move doesn't reach with the world at rest."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from copy import deepcopy
from typing import Any, TypeVar

from app.rules.model import PLAIN, Model

M = TypeVar("M", bound=Model)
V = TypeVar("V")


class Drafts(dict[str, V]):
    """Copies a value when it is first handed out. Comparing and dumping read the shared ones in place."""

    def __init__(self, shared: dict[str, V]) -> None:
        super().__init__(shared)
        self._shared = shared

    def __getitem__(self, key: str) -> V:
        value = super().__getitem__(key)
        if value is self._shared.get(key):
            value = self[key] = _copied(value)
        return value

    def __iter__(self) -> Iterator[str]:
        # With this overridden, dict(), | and ** go through __getitem__ too.
        return super().__iter__()

    def __deepcopy__(self, memo: dict[int, Any]) -> dict[str, V]:
        return {key: deepcopy(value, memo) for key, value in super().items()}

    def get(self, key: str, default: Any = None, /) -> Any:
        return self[key] if key in self else default  # noqa: SIM401

    def pop(self, key: str, /, *default: Any) -> Any:
        self.get(key)
        return super().pop(key, *default)

    def setdefault(self, key: str, default: Any = None, /) -> Any:
        super().setdefault(key, default)
        return self[key]

    def values(self) -> Any:
        return dict.values(self._all())

    def items(self) -> Any:
        return dict.items(self._all())

    def _all(self) -> "Drafts[V]":
        for key in self:
            self[key]
        return self


def draft(model: M) -> M:
    return _rebuilt(model, _drafted)


def peek(records: dict[str, V]) -> Iterable[V]:
    """Every record, uncopied, to be read and never changed."""
    return dict.values(records)


def those(records: dict[str, V], test: Callable[[V], object]) -> list[V]:
    """The records that pass the test. Only these are copied."""
    return [records[key] for key, each in dict.items(records) if test(each)]


def differing(was: Mapping[str, V], now: dict[str, V]) -> list[str]:
    """The keys that were changed or added, then those that were removed."""
    if was == now:
        return []
    old = was.get
    keys = [key for key, each in dict.items(now) if each is not old(key) and each != old(key)]
    return keys + [key for key in was if key not in now]


def _drafted(value: Any) -> Any:
    if isinstance(value, dict):
        return Drafts(value)
    return draft(value) if isinstance(value, Model) else _copied(value)


def _copied(value: Any) -> Any:
    if type(value) in PLAIN:
        return value
    if isinstance(value, dict):
        return {key: _copied(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_copied(each) for each in value]
    return _rebuilt(value, _copied) if isinstance(value, Model) else value


def _rebuilt(model: M, copy: Callable[[Any], Any]) -> M:
    twin = model.__copy__()
    vars(twin).update({name: copy(value) for name, value in vars(model).items() if type(value) not in PLAIN})
    return twin
