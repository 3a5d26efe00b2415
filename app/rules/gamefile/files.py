"""Reads TOML into a model, or names each mistake with its line."""

import re
import tomllib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import islice, pairwise
from typing import Any, TypeVar

from pydantic import ValidationError

from app.rules.caches import SPARE, by_weight
from app.rules.gamefile.format.basics import Block, Reading
from app.rules.gamefile.line_numbers import Lines, Path, heading_lines, too_deep
from app.rules.gamefile.mistakes import Mistake, Mistaken, in_words
from app.rules.model import Json, one_kind_of_newline

LONGEST_FILE = 1_000_000
DEEPEST = 10
# Each suggestion takes a search, so no more mistakes are sought than this.
MOST_SOUGHT = 100
# Each line that can't be read means reading its part of the file again.
MOST_REREAD = 3 * LONGEST_FILE

P = TypeVar("P", bound=Block)

_ADVICE = {
    "Invalid value": 'Put words and formulas in straight quotes, like "2d6 + 1".',
    "Expected newline": "Put words and formulas in straight quotes, and one setting on a line.",
    "Cannot declare": "That heading is there twice. Join the two, or rename one.",
    "Cannot overwrite": "That setting is there twice. Take one out.",
    "Unclosed array": "Put a comma between the things of a list, and a ] after the last.",
    "Unclosed inline": "Put a comma between the settings in { }, and keep them on one line.",
    "Illegal character": "Close the quotes on the line where they open.",
    "Unterminated": "Close the quotes.",
    "Expected '='": "A setting is written key = value, and a key has no spaces.",
    "Expected ']": "A heading is written [fields.nerve], and a key has no spaces.",
    "Invalid initial": "A key is plain letters, or is in quotes. Keep { } on one line, with no last comma.",
    "Invalid statement": "A line is a [heading], a setting = value, or a # comment.",
    "Unescaped": "Write a backslash twice.",
}


def tidied(text: str) -> str:
    return one_kind_of_newline(text.removeprefix("\N{BYTE ORDER MARK}"))


# A step of the builder often reads three texts: the one sent, the one that it makes and the one in play.
@by_weight(3 * SPARE)
def parsed(text: str) -> Json:
    """`text` is tidied. What it gives is shared, so copy it to change it."""
    if len(text) > LONGEST_FILE:
        raise Mistaken(Mistake((), f"a game file can be at most {LONGEST_FILE:,} characters long"))
    if line := too_deep(text, DEEPEST):
        raise Mistaken(Mistake((), f"brackets and dotted keys go at most {DEEPEST} deep", line))
    try:
        return tomllib.loads(text)
    except ValueError as error:
        first = _unreadable(text, str(error))
        later = (each for each in _unreadable_lines(text) if each.line > first.line)
        raise Mistaken(first, *islice(later, MOST_SOUGHT - 1)) from None


def _unreadable_lines(text: str) -> Iterator[Mistake]:
    """tomllib stops at the first, so what is under each heading is read by itself."""
    lines, room = text.split("\n"), MOST_REREAD
    for start, end in pairwise([1, *heading_lines(text), len(lines) + 1]):
        part = lines[start - 1 : end - 1]
        while (room := room - len(written := "\n".join(part))) > 0:
            try:
                tomllib.loads(written)
                break
            except ValueError as error:
                found = _unreadable(written, str(error))
            yield replace(found, line=start + found.line - 1)
            # Only a setting on a line of its own can be left out without upsetting the lines after it.
            if not re.fullmatch(r"""[\w. -]+=(?!.*(?:"{3}|'{3}))[^\[{]*""", part[found.line - 1]):
                break
            part[found.line - 1] = ""


def _unreadable(text: str, error: str) -> Mistake:
    cause, _, place = error.partition(" (at ")
    lines, found = text.rstrip("\n").split("\n"), re.match(r"line (\d+)", place)
    line = min(int(found[1]), len(lines)) if found else len(lines)
    advice = next((words for start, words in _ADVICE.items() if cause.startswith(start)), "")
    if re.search(r"[=\[,]\s*[“”‘’„]", lines[line - 1]):
        advice = 'Its quotes are curly. Use straight ones: ".'
    elif lines[line - 1].startswith("```"):
        advice = "Take out the lines of ``` around the file."
    elif "\N{NO-BREAK SPACE}" in lines[line - 1]:
        advice = "It holds a no-break space. Type its spaces again."
    return Mistake((), f"this can't be read as TOML ({cause[:80]}). {advice}".strip(), line)


def read_file(model: type[P], text: str, check: Callable[[P], Iterable[Mistake]]) -> P:
    """Raises Mistaken."""
    text = tidied(text)
    try:
        return read_data(model, parsed(text), check)
    except Unplaced as wrong:
        raise _placed(text, wrong.found) from None


def refuse(text: str, found: Iterable[Mistake]) -> None:
    """Raises Mistaken if there are any, each with its line."""
    if found := list(islice(found, MOST_SOUGHT)):
        raise _placed(text, found)


def _placed(text: str, found: Iterable[Mistake]) -> Mistaken:
    lines = Lines(tidied(text))
    placed = (replace(each, line=lines.of(each.path)) for each in found)
    return Mistaken(*sorted(placed, key=lambda each: each.line))


class Unplaced(Mistaken):
    """Its mistakes have their paths, and no lines."""


def read_data(model: type[P], data: Json, check: Callable[[P], Iterable[Mistake]]) -> P:
    reading = Reading()
    made, found = _validated(model, data, reading)
    left_out: set[object] = set()
    cut: set[Path] = set()
    if made is None:
        # What is misshapen is left out, so that the rest can be checked in the same go.
        cut = {each.path[:2] for each in found}
        left_out = {path[1] for path in cut if path[1:]}
        made, _ = _validated(model, _without(data, cut), Reading())
    if made is not None:
        sought = (each for each in islice(check(made), MOST_SOUGHT) if each.path[:2] not in cut)
        found += [each for each in sought if each.seeking.partition(".")[0] not in left_out]
    if found := [*_strays(data, (), reading), *found] if reading.strays else found:
        raise Unplaced(*dict.fromkeys(found))
    assert made is not None
    return made


def _validated(model: type[P], data: Json, reading: Reading) -> tuple[P | None, list[Mistake]]:
    try:
        return model.model_validate(data, context=reading), []
    except ValidationError as error:
        return None, [in_words(each) for each in error.errors(include_url=False)[:MOST_SOUGHT]]


def _without(data: Json, cut: set[Path]) -> Json:
    def kept(section: str, held: object) -> object:
        if isinstance(held, dict):
            return {key: each for key, each in held.items() if (section, key) not in cut}
        if isinstance(held, list):
            # A stand-in keeps those after it in their places.
            return [{"name": f"#{at}"} if (section, at) in cut else each for at, each in enumerate(held)]
        return held

    mended = {"title": "Untitled"} if ("title",) in cut else {}
    return {
        key: kept(key, held)
        for key, held in data.items()
        if (key,) not in cut or isinstance(held, dict | list)
    } | mended


def _strays(value: Any, path: Path, reading: Reading) -> Iterator[Mistake]:
    inner = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, each in inner:
        if text := reading.strays.get((id(value), key)):
            yield Mistake((*path, key), text, stray=True)
        else:
            yield from _strays(each, (*path, key), reading)
