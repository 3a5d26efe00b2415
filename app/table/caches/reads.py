"""Notes what a piece of work reads, so that it can be kept until one of those things changes."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from types import FunctionType
from typing import Any, Literal

from app.rules.model import Model, summary

# Fields and summaries of the world, fields of the seat, entries of the script, keys of a view or of any
# sheet in it, and a template's variables. A number stands for one sheet.
Source = Literal["world", "summaries", "seat", "notes", "view", "sheet", "variables"] | int
Reads = defaultdict[Source, set[str]]
# Stands for all of a source's keys.
WHOLE = "*"

# Code that runs a thousand times a drawing adds to it directly.
reads_now: ContextVar[Reads | None] = ContextVar("reads", default=None)


def note_read(source: Source, *keys: str) -> None:
    if (reads := reads_now.get()) is not None:
        reads[source].update(keys)


@contextmanager
def noting_reads() -> Iterator[Reads]:
    """Work that is inside other work has its own list, and the outer one hears nothing of it."""
    reads: Reads = defaultdict(set)
    token = reads_now.set(reads)
    try:
        yield reads
    finally:
        reads_now.reset(token)


class WatchedModel:
    """Stands in for a model, and notes the fields that are read, by the model's own methods too.

    It is no instance of the model's class: ask a seat whether it is `passed`, not what it is.
    """

    def __init__(self, source: Source, model: Model, **instead: object) -> None:
        self._source, self._model = source, model
        vars(self).update(instead)

    def __getattr__(self, name: str) -> Any:
        model, fields = self._model, vars(self._model)
        if name in fields:
            note_read(self._source, name)
            vars(self)[name] = fields[name]
            return fields[name]
        member = None if hasattr(Model, name) else getattr(type(model), name)
        if isinstance(member, summary):
            note_read("summaries", name)
            return getattr(model, name)
        if isinstance(member, property | FunctionType):
            return member.__get__(self)
        # Copying or dumping reads every field; a constant of the class, none.
        if not name.isupper():
            note_read(self._source, *fields)
        return getattr(model, name)


class WatchedMapping(Mapping[str, Any]):
    def __init__(self, source: Source, mapping: Mapping[str, Any]) -> None:
        self._source, self._mapping = source, mapping

    def __getitem__(self, key: str) -> Any:
        note_read(self._source, key)
        return self._mapping[key]

    def __iter__(self) -> Iterator[str]:
        note_read(self._source, WHOLE)
        return iter(self._mapping)

    def __len__(self) -> int:
        note_read(self._source, WHOLE)
        return len(self._mapping)
