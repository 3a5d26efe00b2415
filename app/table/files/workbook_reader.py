"""A program of its own: a workbook on standard input, and its sheets' cells as JSON on standard output.

A few bytes of workbook can ask the library for gigabytes: its own limit is 100 million cells.
So it runs apart from the server, with a limit on memory, and imports nothing of the app.
"""

import json
import re
import sys
from contextlib import suppress
from decimal import ROUND_HALF_UP, Decimal
from functools import partial
from io import BytesIO
from xml.etree import ElementTree
from zipfile import ZipFile, is_zipfile

MOST_UNPACKED_BYTES = 20_000_000
MOST_CELLS, MOST_ROWS = 500_000, 100_000
MOST_TEXT = 4_000_000
MEMORY = 512 * 2**20
UNREADABLE, LOCKED, TOO_LARGE = 3, 4, 5
# As Excel writes one, and as LibreOffice does.
_ERROR_CELL = re.compile(rb'<(?:\w+:)?c\b[^<>]* t="e"|<table:table-cell [^<>]*value-type="error"[^<>]*')
_NUMBER_CELL = re.compile(
    rb"<(?P<tag>(?:\w+:)?c)\b(?P<marks>[^<>]*)(?<!/)>(?:<(?:\w+:)?f\b[^<>]*(?:/>|>[^<]*</(?:\w+:)?f>))?"
    rb"<(?P<value>(?:\w+:)?v)>(?P<number>-?\d[\d.]*(?:[eE][-+]?\d+)?)<"
)
_PERCENTAGE_CELL = re.compile(rb'<table:table-cell [^<>]*office:value-type="percentage"[^<>]*')
_BUILT_IN_FORMATS = {"9": "0%", "10": "0.00%"}


def _limit_memory() -> None:
    if sys.platform != "win32":
        import resource

        for kind, most in ((resource.RLIMIT_CORE, 0), (resource.RLIMIT_AS, MEMORY)):
            with suppress(ValueError, OSError):
                resource.setrlimit(kind, (most, most))


def _text(cell: object) -> str:
    # Fifteen digits are what a spreadsheet shows, so 0.1 × 30 is 3.
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)


def _as_shown(file: BytesIO) -> BytesIO:
    """The library reads #N/A as an empty cell, which would mean "clear this"; and 25% as 0.25."""
    rewritten = BytesIO()
    with ZipFile(file) as old, ZipFile(rewritten, "w") as new:
        styles = old.read(name) if (name := "xl/styles.xml") in old.namelist() else b"<none/>"
        per_cent = partial(_per_cent, _per_cent_styles(styles))
        for part in old.infolist():
            content = old.read(part)
            if part.filename.endswith(".xml"):
                content = _ERROR_CELL.sub(_as_text, content)
                content = _PERCENTAGE_CELL.sub(_as_its_words, _NUMBER_CELL.sub(per_cent, content))
            new.writestr(part.filename, content)
    return rewritten


def _as_text(cell: re.Match[bytes]) -> bytes:
    return re.sub(
        rb' office:string-value=""| calcext:value-type="error"', b"", cell[0].replace(b' t="e"', b' t="str"')
    )


def _as_its_words(cell: re.Match[bytes]) -> bytes:
    """OpenDocument keeps what a cell showed beside its value."""
    return re.sub(rb' office:value="[^"]*"', b"", cell[0]).replace(b'type="percentage"', b'type="string"')


def _per_cent_styles(styles: bytes) -> dict[int, int]:
    """For each of Excel's cell styles that shows per cents, its decimal places."""
    root, places = ElementTree.fromstring(styles), {}
    own = {each.get("numFmtId"): each.get("formatCode", "") for each in root.iterfind("{*}numFmts/*")}
    for at, style in enumerate(root.iterfind("{*}cellXfs/*")):
        id = style.get("numFmtId", "")
        # A sign in quotes, or after a backslash, is only printed.
        code = re.sub(r'"[^"]*"|[\\_*].|;.*', "", own.get(id) or _BUILT_IN_FORMATS.get(id, ""))
        if "%" in code:
            places[at] = min(code.partition(".")[2].count("0"), 10)
    return places


def _per_cent(places: dict[int, int], cell: re.Match[bytes]) -> bytes:
    marks = cell["marks"].replace(b' t="n"', b"")
    style = re.search(rb' s="(\d+)"', marks)
    if b' t="' in marks or (digits := places.get(int(style[1]) if style else 0)) is None:
        return cell[0]
    shown = (Decimal(cell["number"].decode()).scaleb(2 + digits).to_integral_value(ROUND_HALF_UP)).scaleb(
        -digits
    )
    return b'<%s%s t="str"><%s>%s<' % (cell["tag"], marks, cell["value"], f"{shown:.{digits}f}%".encode())


def _sheets(file: BytesIO) -> dict[str, list[list[str]]]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    if is_zipfile(file) and sum(part.file_size for part in ZipFile(file).infolist()) > MOST_UNPACKED_BYTES:
        raise MemoryError
    file = _as_shown(file) if is_zipfile(file) else file
    file.seek(0)
    book, sheets, cells, rows = CalamineWorkbook.from_filelike(file), {}, 0, 0
    for each in book.sheets_metadata:
        if each.typ == SheetTypeEnum.WorkSheet and each.visible == SheetVisibleEnum.Visible:
            sheet = book.get_sheet_by_name(each.name)
            if sheet.end:
                rows += sheet.end[0] + 1
                cells += (sheet.end[0] + 1) * (sheet.end[1] + 1)
            if cells > MOST_CELLS or rows > MOST_ROWS:
                raise MemoryError
            sheets[each.name] = [[*map(_text, row)] for row in sheet.to_python(skip_empty_area=False)]
    if sum(len(cell) for each in sheets.values() for row in each for cell in row) > MOST_TEXT:
        raise MemoryError
    return sheets


def main() -> int:
    from python_calamine import PasswordError

    _limit_memory()
    try:
        print(json.dumps(_sheets(BytesIO(sys.stdin.buffer.read()))))
    except MemoryError:
        return TOO_LARGE
    except PasswordError:
        return LOCKED
    except BaseException as error:  # The library's panics are no Exception.
        return TOO_LARGE if "limit exceeded" in str(error) else UNREADABLE
    return 0


if __name__ == "__main__":
    sys.exit(main())
