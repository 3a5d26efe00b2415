"""The rows of a CSV file, whichever spreadsheet saved it."""

import csv
import io
from collections.abc import Iterable, Iterator

from app.rules.refusals import Malformed, TooLarge

SEPARATORS = ",;\t|"
# Each takes some 400 bytes to hold, however short it is.
MOST_FILLED_ROWS = 25_000
# An open quote swallows the rest of the file, this line included.
_LAST_LINE = "\ue000"


def first_rows(text: str, separator: str) -> Iterator[list[str]]:
    """As many as can be read."""
    try:
        yield from csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    except csv.Error:
        # A cell past the reader's limit, which only an open quote makes.
        yield []


def within_limit(rows: Iterable[list[str]]) -> list[list[str]]:
    """Empty rows keep their places, and share one list."""
    kept, empty, filled = list[list[str]](), list[str](), 0
    for row in rows:
        kept.append(row if any(row) else empty)
        if (filled := filled + any(row)) > MOST_FILLED_ROWS:
            raise TooLarge(f"A spreadsheet can have at most {MOST_FILLED_ROWS:,} rows.")
    return kept


def all_rows(text: str, separator: str) -> list[list[str]]:
    *rows, last = within_limit(first_rows(f"{text}\n{_LAST_LINE}", separator))
    if last != [_LAST_LINE]:
        raise Malformed(f"Row {len(rows) + 1:,}: a quotation mark is opened and never closed.")
    return rows
