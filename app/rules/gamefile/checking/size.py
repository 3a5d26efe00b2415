"""Refuses a new file that would be costly to read or to draw, before it is read in earnest.

A stored file is held only to the limit on names, which no release could store one past.
"""

from collections.abc import Iterator

from app.rules.caches import SPARE, by_weight
from app.rules.gamefile.checking.weighing import TOO_MANY_NAMES, Weighing, each_of, inside, table_in
from app.rules.gamefile.files import DEEPEST, LONGEST_FILE, parsed, tidied
from app.rules.gamefile.line_numbers import Lines, Path, marks_in, too_deep
from app.rules.gamefile.mistakes import Mistake, Mistaken
from app.rules.model import Json

# The brackets and dots that TOML nests by. tomllib takes up to a kilobyte for each.
MOST_MARKS = 30_000
# Tables of settings and things in lists, which take up to two kilobytes each. Plain rows are far lighter.
MOST_PARTS, MOST_IN_ONE, MOST_ROWS = 12_000, 3_000, 40_000


def refuse_large(text: str) -> None:
    """Raises Mistaken, as it does for a text that isn't TOML."""
    refuse_unwieldy(text := tidied(text))
    if found := _too_much(text):
        raise Mistaken(Mistake((), found))


def refuse_many_names(text: str) -> None:
    """For any file, since a campaign's export may be forged."""
    if Weighing(parsed(tidied(text))).too_many_names():
        raise Mistaken(Mistake((), TOO_MANY_NAMES))


def refuse_unwieldy(text: str) -> None:
    """Past these limits, not even the builder's forms are made of it. `text` is tidied."""
    if found := _unwieldy(text):
        raise Mistaken(found)


@by_weight(3 * SPARE)
def _unwieldy(text: str) -> Mistake | None:
    if len(text) <= LONGEST_FILE and marks_in(text) > MOST_MARKS and not too_deep(text, DEEPEST):
        return Mistake((), f"a file holds at most {MOST_MARKS:,} brackets and dots outside its quotes")
    data = parsed(text)
    rows = sum(map(_plain_rows, inside(data.get("tables"))))
    if rows > MOST_ROWS:
        return Mistake((), f"a file's tables have at most {MOST_ROWS:,} rows in all")
    if _parts(data) - rows > MOST_PARTS:
        return Mistake((), f"a file holds at most {MOST_PARTS:,} parts, such as items, options and effects")
    for path, part in _forms(data):
        if _parts(part) > MOST_IN_ONE:
            said = f"this holds at most {MOST_IN_ONE:,} parts, such as rows and effects"
            return Mistake(path, said, Lines(text).of(path))
    return None


@by_weight(3 * SPARE)
def _too_much(text: str) -> str:
    return Weighing(parsed(text)).excess()


def _forms(data: Json) -> Iterator[tuple[Path, object]]:
    """Whatever the builder draws as one form."""
    books: list[tuple[Path, Json]] = [((), data)]
    books += [(("sheets", key), table_in(it)) for key, it in table_in(data.get("sheets")).items()]
    yield from (((key,), data.get(key)) for key in ("time", "making", "map"))
    for path, book in books:
        for section in ("fields", "rolls", "actions", "tables"):
            yield from (((*path, section, key), it) for key, it in table_in(book.get(section)).items())


def _parts(held: object) -> int:
    if isinstance(held, list):
        return sum(_parts(it) or 1 for it in held)
    return 1 + sum(map(_parts, held.values())) if isinstance(held, dict) else 0


def _plain_rows(part: object) -> int:
    return sum(it.keys() <= {"name", "text", "up_to"} for it in each_of(table_in(part), "rows"))
