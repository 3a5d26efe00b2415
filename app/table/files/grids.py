"""Finds the table in a CSV file or a workbook: its header, and the rows under it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from app.rules.kit.columns import Column
from app.rules.refusals import Malformed, TooLarge
from app.rules.words import listed
from app.table.files import delimited, letters, workbooks
from app.table.files.letters import CodePage, Guess

# How far down the header may be.
HEADER_WITHIN = 100
# As wide as a spreadsheet goes.
MOST_COLUMNS = 16_384
HEADER_LENGTH = 80
HEADERS_OFFERED = 100
# Headers that mean the same in any list that has just one of them.
_ALIKE = (
    {"health", "hp", "hitpoints", "hitprotection"},
    {"defense", "defence", "def"},
    {"armour", "armor"},
    {"agility", "agi"},
)


@dataclass(frozen=True)
class Grid:
    header: list[str]
    # By place in a row.
    columns: dict[int, Column]
    # Under the header, by the number that a spreadsheet shows.
    rows: dict[int, list[str]]
    guess: Guess | None = None
    # Named if the workbook has others.
    sheet: str | None = None

    def others(self) -> dict[int, str]:
        """The columns that fill no field, by place. One with cells and no header goes by its number."""
        filled = {at for row in self.rows.values() for at, cell in enumerate(row) if cell}
        return {
            at: header or f"Column {at + 1:,}"
            for at, header in enumerate(self.header)
            if at not in self.columns and (header or at in filled)
        }


class NoNames(Malformed):
    """No column is known to hold the names. The fact `headers` has those to pick from."""


class _Headers:
    """What the headers of a list mean. The first column is the name, which may be under `name_column`."""

    def __init__(self, columns: Sequence[Column], name_column: str | None) -> None:
        self.columns, self.picked = columns, name_column.strip().casefold() if name_column else None
        usual = columns[1:] if self.picked else columns
        self.known = {_plain(header): column for column in usual for header in column.headers}
        for alike in _ALIKE:
            if len(had := alike & self.known.keys()) == 1:
                self.known |= dict.fromkeys(alike, self.known[had.pop()])

    def recognised(self, row: list[str]) -> dict[int, Column]:
        meant = {
            cell: self.columns[0] if cell.casefold() == self.picked else self.known.get(_plain(cell))
            for cell in set(row)
        }
        return {at: column for at, cell in enumerate(row) if (column := meant[cell])}

    def find(self, readings: dict[str, Iterable[list[str]]], *, first: bool) -> tuple[str, int]:
        """The reading with the fullest header, or the `first` with any, and the header's place in it."""
        scored = []
        for order, (key, rows) in enumerate(readings.items()):
            for at, cells in enumerate(islice(rows, HEADER_WITHIN)):
                found = self.recognised(row := _tidy(cells, at + 1))
                if self.columns[0] in found.values():
                    scored.append(((True, -order * first, len(found), -at), key, at, row))
                else:
                    scored.append(((False, len(found), len(offered(row)), -at), key, at, row))
        score, key, at, row = max(scored, key=lambda each: each[0], default=((False, 0, 0, 0), "", 0, []))
        if not score[0]:
            wanted = f"a column “{self.picked[:HEADER_LENGTH]}”" if self.picked else "a Name column"
            own = listed(f"“{cell}”" for cell in offered(row)[:20])
            names = listed(column.headers[0] for column in self.columns)
            has = f" Its own columns are {own}." if own else ""
            cause = f"No row of that file is a header with {wanted}.{has} The columns here are {names}."
            raise NoNames(cause, headers=[*offered(row)])
        return key, at

    def grid(self, rows: list[list[str]], at: int) -> Grid:
        header = _tidy(rows[at], at + 1)
        below = {
            number: row
            for number, cells in enumerate(rows[at + 1 :], at + 2)
            if cells and _holds_something(row := _tidy(cells, number)) and row != header
        }
        return Grid(header, _one_each(self.recognised(header), header, at + 1), below)


def read_grid(
    file: bytes, columns: Sequence[Column], name_column: str | None, code_page: CodePage | None
) -> Grid:
    headers = _Headers(columns, name_column)
    if workbooks.is_workbook(file):
        sheets = {name: rows for name, rows in workbooks.sheets_of(file).items() if rows}
        name, at = headers.find(dict(sheets), first=True)
        rows = delimited.within_limit(sheets[name])
        return replace(headers.grid(rows, at), sheet=name if len(sheets) > 1 else None)
    text, page = letters.decoded(file, code_page)
    if not text.strip():
        raise Malformed("That file is empty.")
    readings = {each: delimited.first_rows(text, each) for each in delimited.SEPARATORS}
    separator, at = headers.find(dict(readings), first=False)
    guess = letters.guess_of(text, page, picked=bool(code_page)) if page else None
    return replace(headers.grid(delimited.all_rows(text, separator), at), guess=guess)


def offered(header: list[str]) -> list[str]:
    """The headers that a person could pick a column by."""
    return [cell for cell in dict.fromkeys(header) if 0 < len(cell) <= HEADER_LENGTH][:HEADERS_OFFERED]


def _tidy(row: list[str], number: int) -> list[str]:
    if len(row) > MOST_COLUMNS:
        raise TooLarge(f"Row {number:,} has {len(row):,} cells, and a row can have {MOST_COLUMNS:,}.")
    return [cell.replace("\0", "").strip() for cell in row]


def _holds_something(row: list[str]) -> bool:
    """Not empty, and not a rule drawn across the sheet."""
    return not re.fullmatch(r"([-=_`~*]{3,})?", "".join(row))


def _plain(header: str) -> str:
    """ "Cost (¢)", "COST:" and "cost" are one header."""
    return re.sub(r"\(.*|[\W_]+", "", header[:HEADER_LENGTH].casefold())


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
