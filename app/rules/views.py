"""How a part of a view is declared and built. Its TypedDict is its allow-list, and its schema in the API."""

from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar, cast

from pydantic_core import to_jsonable_python
from typing_extensions import TypedDict

from app.rules.model import PLAIN

S = TypeVar("S")


@dataclass(frozen=True)
class Views:
    """The TypedDicts of a game's own keys in each part of the view."""

    clock: tuple[Any, ...] = ()
    character: tuple[Any, ...] = ()
    item: tuple[Any, ...] = ()
    note: tuple[Any, ...] = ()
    table: tuple[Any, ...] = ()


class Override(TypedDict):
    field: str
    label: str
    value: int | bool
    low: int
    high: int


def show_as(shape: type[S], source: object, /, **given: object) -> S:
    """Each required key that isn't given is read from the source's field or property of that name."""
    for key in _required(cast(Any, shape)):
        if key not in given:
            value = getattr(source, key)
            given[key] = value if type(value) in PLAIN else to_jsonable_python(value)
    return cast(S, given)


@cache
def _required(shape: Any) -> list[str]:
    return [key for key in shape.__annotations__ if key in shape.__required_keys__]
