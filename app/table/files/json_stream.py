"""Reads a large JSON object from a file, a value at a time, and refuses what would swamp the server."""

import codecs
import json
import re
from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import IO, Any

import ijson

from app.rules.refusals import Malformed, TooLarge
from app.table.files import formats

CHUNK = 65_536
# The parser scans an unfinished text afresh with every chunk.
LONGEST_TEXT = 4_000_000
_HALF_A_CHARACTER = re.compile(r"\\u[dD][89abAB]..(?!\\u[dD][c-fC-F])")
_HALVED = "That file is damaged: one of its \\u escapes is half of a character."

Token = tuple[str, Any]


class JsonStream:
    """`fields` and `members` give a value's first token. Pass that to `read` or `skip`, or go into it."""

    def __init__(self, file: IO[bytes], nesting: int) -> None:
        self._nesting = nesting
        self.allow(200_000, "The start of that file")
        self._tokens = chain.from_iterable(self._parsed(_whole_characters(_decoded(file))))
        # The opening brace, which `_decoded` has seen.
        next(self._tokens)

    def allow(self, tokens: int, what: str) -> None:
        """How much may be read from here on. Not in bytes, since `{}` takes 30 times its size to hold."""
        self._allowed, self._spent, self._what = tokens, 0, what

    def fields(self) -> Iterator[tuple[str, Token]]:
        """Of the outermost object."""
        for event, key in self._tokens:
            if event == "map_key":
                yield key, next(self._tokens)

    def members(self) -> Iterator[Token]:
        """Of the list that has just been opened."""
        while (token := next(self._tokens))[0] != "end_array":
            yield token

    def read(self, first: Token) -> Any:
        event, value = first
        return self._built(event, self._nesting) if event in ("start_map", "start_array") else value

    def skip(self, first: Token) -> None:
        depth = 0
        for event, _ in chain([first], self._tokens):
            if event in ("start_map", "start_array"):
                depth += 1
            elif event in ("end_map", "end_array"):
                depth -= 1
            if not depth:
                return

    def _built(self, opening: str, levels: int) -> Any:
        # ijson's own builders stop at no depth and no size.
        if not levels:
            raise Malformed(f"That is nested more than {self._nesting} levels deep.")
        keys, values = [], []
        for event, value in self._tokens:
            if event == "map_key":
                keys.append(value)
            elif event in ("end_map", "end_array"):
                break
            elif event in ("start_map", "start_array"):
                values.append(self._built(event, levels - 1))
            else:
                values.append(value)
        return dict(zip(keys, values, strict=True)) if opening == "start_map" else values

    def _parsed(self, texts: Iterator[str]) -> Iterator[list[Token]]:
        tokens = ijson.sendable_list()
        parser, unfinished = ijson.basic_parse_coro(tokens, use_float=True), 0
        for text in texts:
            try:
                parser.send(text.encode())
            except ijson.JSONError as error:
                raise _invalid(error) from None
            except UnicodeError:
                raise Malformed(_HALVED) from None
            unfinished = 0 if tokens else unfinished + len(text)
            if unfinished > LONGEST_TEXT:
                raise TooLarge(f"One text in that file is longer than {LONGEST_TEXT:,} characters.")
            self._spent += len(tokens)
            if self._spent > self._allowed:
                raise TooLarge(f"{self._what} holds more than {self._allowed:,} names and values.")
            yield tokens
            tokens.clear()
        try:
            parser.close()
        except ijson.JSONError:
            raise Malformed(formats.CUT_SHORT) from None


def _decoded(file: IO[bytes]) -> Iterator[str]:
    file.seek(0)
    start = file.read(CHUNK)
    # Windows tools save JSON with a byte-order mark, or as UTF-16.
    encoding = json.detect_encoding(start)
    if not (opening := start.decode(encoding, "replace").lstrip()).startswith("{"):
        raise Malformed(formats.NO_EXPORT if opening else formats.EMPTY)
    try:
        yield from codecs.iterdecode(chain([start], iter(partial(file.read, CHUNK), b"")), encoding)
    except UnicodeError:
        raise Malformed("That file is damaged: it is cut short, or isn't UTF-8 text.") from None


def _whole_characters(texts: Iterator[str]) -> Iterator[str]:
    """The parser would silently read half of a surrogate pair as "?"."""
    escapes = ""
    for text in texts:
        # No escape runs on past a quotation mark.
        ended, _, rest = (escapes + text).rpartition('"')
        if _HALF_A_CHARACTER.search(ended.replace("\\\\", "__")):
            raise Malformed(_HALVED)
        escapes = rest if "\\" in rest else ""
        yield text


def _invalid(error: Exception) -> Malformed:
    # The message's second line quotes the place. It comes as bytes if that cuts a character in two.
    said = error.args[0].decode(errors="ignore") if isinstance(error.args[0], bytes) else error.args[0]
    near = said.partition("\n")[2].partition("\n")[0].strip()
    return Malformed(f"That file is damaged: its JSON is invalid{f' near “{near}”' if near else ''}.")
