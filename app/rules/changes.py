"""What a move touched, path by path, and how to put it back."""

from collections.abc import Callable, Iterator
from typing import Any, NotRequired

from typing_extensions import TypedDict

from app.rules.model import Json


class Change(TypedDict):
    """A side is left out when nothing was at the path. Lists change whole: key things by id instead."""

    path: list[str]
    before: NotRequired[Any]
    after: NotRequired[Any]


class ChangedSince(Exception):
    def __init__(self, path: list[str]) -> None:
        self.path = path


def compare(before: Json, after: Json, path: tuple[str, ...] = ()) -> Iterator[Change]:
    for key, old in before.items():
        if key not in after:
            yield {"path": [*path, key], "before": old}
        elif (new := after[key]) != old:
            if isinstance(old, dict) and isinstance(new, dict):
                yield from compare(old, new, (*path, key))
            else:
                yield {"path": [*path, key], "before": old, "after": new}
    for key, new in after.items():
        if key not in before:
            yield {"path": [*path, key], "after": new}


def revert(document: Json, changes: list[Change], is_counter: Callable[[list[str]], bool]) -> None:
    """Undo the changes in place. A counter is undone by its inverse, so later taps on it still count."""
    for change in changes:
        *parents, key = path = change["path"]
        holder: Any = document
        for parent in parents:
            holder = holder.get(parent)
            if not isinstance(holder, dict):
                raise ChangedSince(path)
        before, after, now = change.get("before"), change.get("after"), holder.get(key)
        if type(before) is type(after) is type(now) is int and is_counter(path):
            holder[key] += change["before"] - change["after"]
        elif (key in holder) != ("after" in change) or now != after:
            raise ChangedSince(path)
        elif "before" in change:
            holder[key] = before
        else:
            del holder[key]


def overlap(one: list[str], other: list[str]) -> bool:
    return all(a == b for a, b in zip(one, other, strict=False))
