"""Finds the table in a CSV file, whichever spreadsheet saved it."""

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass

from app.rules.itemlist import Column
from app.rules.refusals import Malformed
from app.rules.words import listed

ENCODINGS = ["utf_8", "cp1252", "utf_16"]
SEPARATORS = ",;\t|"
# How far down the header may be.
HEADER_WITHIN = 100
# An open quote swallows the rest of the file, this line included.
_LAST_LINE = "\ue000"


@dataclass(frozen=True)
class Grid:
    header: list[str]
    # By place in a row.
    columns: dict[int, Column]
    # Under the header, by the number that a spreadsheet shows.
    rows: dict[int, list[str]]


def read_grid(file: bytes, columns: Sequence[Column]) -> Grid:
    text = _decoded(file)
    known = {_plain(header): column for column in columns for header in column.headers}

    def recognised(row: list[str]) -> dict[int, Column]:
        found = {at: known[_plain(cell)] for at, cell in enumerate(row) if _plain(cell) in known}
        return found if columns[0] in found.values() else {}

    readings = [_rows(text, separator) for separator in SEPARATORS]
    candidates = [(rows, at) for rows in readings for at in range(min(len(rows), HEADER_WITHIN))]
    rows, at = max(candidates, key=lambda each: (len(recognised(each[0][each[1]])), -each[1]))
    header = rows[at]
    if not recognised(header):
        names = listed(column.headers[0] for column in columns)
        raise Malformed(f"No row of that file is a header with a Name column. The columns here are {names}.")
    if rows[-1] != [_LAST_LINE]:
        raise Malformed(f"Row {len(rows):,}: a quotation mark is opened and never closed.")
    below = {
        number: row
        for number, row in enumerate(rows[at + 1 : -1], at + 2)
        if _holds_something(row) and row != header
    }
    return Grid(header, _one_each(recognised(header), header, at + 1), below)


def _decoded(file: bytes) -> str:
    # Imported here because few evenings need it, and start-up shouldn't pay for it.
    from charset_normalizer import from_bytes

    if file.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise Malformed("That is a workbook. Save the sheet as CSV, and choose that file.")
    text = from_bytes(file, cp_isolation=ENCODINGS, threshold=1).best()
    if text is None:
        raise Malformed("That file isn't text. Save it as “CSV UTF-8”.")
    if not str(text).strip():
        raise Malformed("That file is empty.")
    return str(text)


def _rows(text: str, separator: str) -> list[list[str]]:
    lines = io.StringIO(f"{text}\n{_LAST_LINE}", newline=None)
    rows = []
    try:
        for row in csv.reader(lines, delimiter=separator, skipinitialspace=True):
            rows.append([cell.replace("\0", "").strip() for cell in row])
    except csv.Error:
        # A cell past the reader's limit, which only an open quote makes.
        rows.append([])
    return rows


def _holds_something(row: list[str]) -> bool:
    """Not empty, and not a rule drawn across the sheet."""
    return not re.fullmatch(r"([-=_`~*]{3,})?", "".join(row))


def _plain(header: str) -> str:
    """ "Cost (¢)", "COST:" and "cost" are one header."""
    return re.sub(r"\(.*|[\W_]+", "", header[:80].casefold())


def _one_each(found: dict[int, Column], header: list[str], row: int) -> dict[int, Column]:
    """Where two columns could fill one field, the one under its own name does."""
    chosen = {}
    for field in {column.field for column in found.values()}:
        places = [at for at, column in found.items() if column.field == field]
        own = [at for at in places if _plain(header[at]) == _plain(found[at].headers[0])]
        if len(places := own or places) > 1:
            both = listed(f"“{header[at]}”" for at in places[:2])
            raise Malformed(f"Row {row}: the columns {both} mean the same here. Rename or remove one.")
        chosen[places[0]] = found[places[0]]
    return dict(sorted(chosen.items()))
