"""A file's front matter, a key at a time, so that the keys which aren't ours stay as they were written."""

import re
from collections.abc import Callable
from typing import Any, TypeVar

from app.rules.model import Json
from app.rules.text.passages import FRONT_MATTER

T = TypeVar("T")

DEEPEST, MOST_PARTS = 6, 40_000
_KEY = re.compile(r"^(?=[^\s#-])", re.MULTILINE)


class FrontMatter:
    def __init__(self, text: str) -> None:
        found = FRONT_MATTER.match(text)
        self.body = text[found.end() :].removeprefix("\n") if found else text
        self._pieces = [(_key_of(each), each) for each in _KEY.split(found[1])] if found else []

    def __contains__(self, key: str) -> bool:
        return any(name == key for name, _ in self._pieces)

    def look(self, key: str) -> Any:
        """None, unless the key is there and is sound YAML."""
        return next((_value_of(piece) for name, piece in self._pieces if name == key), None)

    def take(self, key: str, read: Callable[[Any], T]) -> T | None:
        """Takes the key out, unless `read` raises ValueError or gives None."""
        if (value := self.look(key)) is None:
            return None
        try:
            taken = read(value)
        except ValueError:
            return None
        if taken is not None:
            del self._pieces[[name for name, _ in self._pieces].index(key)]
        return taken

    def rest_with(self, body: str) -> str:
        """A text that begins with the keys that are left."""
        return joined("".join(piece for _, piece in self._pieces), body)


def joined(keys: str, text: str) -> str:
    """Only a text's first front matter is secret, so it mustn't get a second."""
    if not keys.strip():
        return text
    if found := FRONT_MATTER.match(text):
        return text[: found.start(1)] + keys + text[found.start(1) :]
    return f"---\n{keys}---\n{text}"


def written(values: Json) -> str:
    import yaml

    return str(yaml.safe_dump(values, allow_unicode=True, sort_keys=False, width=10**6))


def _key_of(piece: str) -> str:
    key, colon, _ = piece[:80].partition(":")
    return re.sub(r"[ -]", "_", key.strip(" \"'").casefold()) if colon else ""


def _value_of(piece: str) -> Any:
    import yaml

    # Every value is read as text, so that a title such as "No" or "1984" is one.
    loader, depth = getattr(yaml, "CBaseLoader", yaml.BaseLoader), 0
    try:
        # Aliases and depth are how a few lines of YAML come to take gigabytes.
        for part, event in enumerate(yaml.parse(piece, loader)):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > DEEPEST or part > MOST_PARTS or isinstance(event, yaml.AliasEvent):
                return None
        read = yaml.load(piece, loader)
    except (yaml.YAMLError, ValueError):
        return None
    return next(iter(read.values()), None) if isinstance(read, dict) else None
