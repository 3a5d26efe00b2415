"""How a field of a list is headed and spelt in a spreadsheet."""

import dataclasses
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from app.rules.model import Json


@dataclass(frozen=True)
class Column:
    """One field of a row. Its type says how a cell is read."""

    field: str
    # The header that an export writes; then others that mean the same.
    headers: Sequence[str]
    # What may be written beside a number: "3¢".
    units: Sequence[str] = ()
    # Other ways to write a choice, in lower case: {"large": "L"}.
    spellings: Mapping[str, str] = dataclasses.field(default_factory=dict)


NAME = Column("name", ("Name", "Item", "Item name", "Thing"))


class Flat(Protocol):
    """A row whose parts depend on the campaign's file, laid flat for its form and its spreadsheet."""

    @property
    def shape(self) -> Any:
        """A model with a field for each control or cell. One within another has a dotted name."""

    @property
    def columns(self) -> Sequence[Column]: ...

    def of(self, row: Any) -> Any: ...

    def back(self, flat: Any) -> Any: ...

    def merged(self, was: Any, given: Json) -> Json:
        """What the form sent, as the row's own fields. Raises Malformed."""
