"""The sheets of an Excel or OpenDocument workbook, as rows of text."""

import json
import subprocess
import sys
import threading

from app.rules.refusals import Malformed, TooLarge
from app.table.files import workbook_reader as reader

SECONDS = 10
_ONE_AT_A_TIME = threading.Lock()
_TOO_LARGE = (
    f"That workbook is too large: one import reads {reader.MOST_CELLS:,} cells in {reader.MOST_ROWS:,} rows, "
    f"counting the empty ones before the last, and {reader.MOST_UNPACKED_BYTES:,} bytes once unpacked. "
    "Copy the list into a new one."
)
_CAUSES = {
    reader.UNREADABLE: "That file is damaged, or isn't an .xlsx or .ods workbook. Save it as one, or as CSV.",
    reader.LOCKED: "That workbook has a password. Save a copy without one.",
}


def is_workbook(file: bytes) -> bool:
    return file.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def sheets_of(file: bytes) -> dict[str, list[list[str]]]:
    """Those that aren't hidden, by name."""
    # The download holds modules, and no source files.
    program = ["-m", reader.__name__] if getattr(sys, "frozen", False) else ["-P", reader.__file__]
    command = [sys.executable, *program]
    try:
        with _ONE_AT_A_TIME:
            ran = subprocess.run(command, input=file, capture_output=True, timeout=SECONDS, check=False)
    except subprocess.TimeoutExpired:
        raise TooLarge(_TOO_LARGE) from None
    if ran.returncode in _CAUSES:
        raise Malformed(_CAUSES[ran.returncode])
    if ran.returncode == 1:
        raise RuntimeError(f"The workbook reader didn't start: {ran.stderr.decode(errors='replace')}")
    if ran.returncode:
        raise TooLarge(_TOO_LARGE)
    sheets: dict[str, list[list[str]]] = json.loads(ran.stdout)
    return sheets
