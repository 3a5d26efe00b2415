"""The rows of a CSV file, whichever spreadsheet saved it."""

import csv
import io
from collections.abc import Iterator
from typing import Literal, get_args

import webencodings
from chardetng_py import detect

from app.rules.refusals import Malformed

CodePage = Literal["windows-1252", "windows-1250", "windows-1251"]
CODE_PAGES = get_args(CodePage)
_UNICODE = ("utf-8", "utf-16le", "utf-16be")
_UNSURE = "That file isn't text, or its letters can't be told for sure. Save it as “CSV UTF-8”, or as .xlsx."
SEPARATORS = ",;\t|"
# An open quote swallows the rest of the file, this line included.
_LAST_LINE = "\ue000"


def decoded(file: bytes, code_page: CodePage | None) -> tuple[str, CodePage | None]:
    """The text, as Firefox would read it, and its code page unless it is Unicode."""
    try:
        text, encoding = webencodings.decode(file, code_page or detect(file, allow_utf8=True), "strict")
    except (UnicodeError, LookupError):
        raise Malformed(_UNSURE) from None
    if encoding.name not in (*_UNICODE, *CODE_PAGES):
        raise Malformed(_UNSURE)
    if not text.strip():
        raise Malformed("That file is empty.")
    return text, encoding.name if encoding.name in CODE_PAGES else None


def first_rows(text: str, separator: str) -> Iterator[list[str]]:
    """As many as can be read."""
    try:
        yield from csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    except csv.Error:
        # A cell past the reader's limit, which only an open quote makes.
        yield []


def all_rows(text: str, separator: str) -> list[list[str]]:
    *rows, last = first_rows(f"{text}\n{_LAST_LINE}", separator)
    if last != [_LAST_LINE]:
        raise Malformed(f"Row {len(rows) + 1:,}: a quotation mark is opened and never closed.")
    return rows
