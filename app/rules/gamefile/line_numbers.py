"""The line that each key of a TOML text is on, which tomllib doesn't tell."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterator

Path = tuple[str | int, ...]

_TOKEN = re.compile(
    r'''"""(?:\\.|.)*?(?:"{3,5}|\Z)|\'\'\'.*?(?:'{3,5}|\Z)|"(?:\\[^\n]|[^"\n])*+"?|'[^'\n]*+'?'''
    r"|#[^\n]*|[\w+:-]+|[\n\[\]{}=,.]",
    re.DOTALL,
)


def _tokens(text: str) -> Iterator[tuple[str, int]]:
    line = 1
    # Not findall, which lets no other thread run until it ends.
    for token in (found[0] for found in _TOKEN.finditer(text)):
        if not token.startswith("#"):
            yield token, line
        line += token.count("\n")


def too_deep(text: str, deepest: int) -> int | None:
    """The first line that nests further, by brackets or by dots. tomllib takes very long over those."""
    depth = dots = 0
    for token, line in _tokens(text):
        depth = max(0, depth + (token in ("[", "{")) - (token in ("]", "}")))
        dots = 0 if token in ("\n", "=", ",") else dots + (token == ".")
        if max(depth, dots) > deepest:
            return line
    return None


def marks_in(text: str) -> int:
    """How many brackets open, and how many dots part keys or decimals."""
    return sum(token in ("[", "{", ".") for token, _ in _tokens(text))


def heading_lines(text: str) -> list[int]:
    """The lines that start a [heading], even in a text that can't be read."""
    lines = text.split("\n")
    opening = {line for token, line in _tokens(text) if token == "["}
    return sorted(line for line in opening if re.match(r"\[\[?[^\W\d]", lines[line - 1]))


class Lines:
    """For a text that tomllib has read."""

    def __init__(self, text: str) -> None:
        self._left = [("\n", 0), *reversed(list(_tokens(text)))]
        self._found: dict[Path, int] = {}
        self._rows: Counter[Path] = Counter()
        table: Path = ()
        while self._left:
            if self._take("["):
                table = self._header()
            elif not self._take("\n"):
                self._pair(table)

    def of(self, path: Path) -> int:
        """What isn't written is put on the line of what should hold it."""
        while path and path not in self._found:
            path = path[:-1]
        return self._found.get(path, 1)

    def _take(self, *tokens: str) -> bool:
        return self._left[-1][0] in tokens and bool(self._left.pop())

    def _key(self, path: Path) -> Path:
        while True:
            token, line = self._left.pop()
            path += (next(iter(tomllib.loads(f"{token} = 0"))) if token[0] in "\"'" else token,)
            self._found.setdefault(path, line)
            if not self._take("."):
                return path
            if path in self._rows:
                path += (self._rows[path] - 1,)

    def _header(self) -> Path:
        line, listed = self._left[-1][1], self._take("[")
        path = self._key(())
        if listed:
            self._rows[path] += 1
            path += (self._rows[path] - 1,)
        self._found[path] = line
        while self._take("]"):
            pass
        return path

    def _pair(self, table: Path) -> None:
        path = self._key(table)
        self._take("=")
        self._value(path)

    def _value(self, path: Path) -> None:
        self._found.setdefault(path, self._left[-1][1])
        if self._take("{"):
            while not self._take("}"):
                if not self._take(",", "\n"):
                    self._pair(path)
        elif self._take("["):
            at = 0
            while not self._take("]"):
                if not self._take(",", "\n"):
                    self._value((*path, at))
                    at += 1
        else:
            while self._left[-1][0] not in ("\n", ",", "]", "}"):
                self._left.pop()
