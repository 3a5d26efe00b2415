"""A post's text, read through the TV's eyes, with users' words kept as words."""

import re
from collections.abc import Iterator

from sqlalchemy import Connection

from app.rules.prose.links import unlinked
from app.rules.prose.parsing import parse
from app.rules.refusals import Missing
from app.rules.world import OF_NOTE, ONLOOKER
from app.table import chronicle
from app.table.history import SeatHistory
from app.table.tables import Table

LONGEST = 2000
# Escaping at most doubles a piece, as does counting an emoji as two.
PIECE = re.compile(r"(?:.{1,900}(?:\s|\Z)|.{900})", re.DOTALL)
_MARKS = re.compile(r"[\\*_~|`<>#\[\]@:-]|(?<=\d)\.(?= )")

# Its words, and whether it is a heading.
Line = tuple[str, bool]


def messages(connection: Connection, table: Table, kind: str, subject: str) -> list[str]:
    packed: list[str] = []
    for words, heading in _lines(connection, table, kind, subject):
        for piece in PIECE.findall(words):
            line = _MARKS.sub(r"\\\g<0>", piece.strip())
            line = f"**{line}**" if heading else line
            if packed and len(f"{packed[-1]}\n{line}".encode("utf-16-le")) <= 2 * LONGEST:
                packed[-1] += f"\n{line}"
            elif line:
                packed.append(line)
    return packed


def _lines(connection: Connection, table: Table, kind: str, subject: str) -> Iterator[Line]:
    if kind == "recaps":
        session = table.world.sessions.get(subject)
        for told in chronicle.recaps(connection, table, [session] if session and session.ended else []):
            yield told["heading"], True
            yield from _unmarked(told["recap"])
        return
    history = SeatHistory(connection, table.id, ONLOOKER)
    try:
        past = history.recall(subject)
    except Missing:
        return
    if past.undone:
        return
    if kind == "handouts":
        note = table.world.note(past.entry.data[OF_NOTE])
        yield note.title, True
        yield from _unmarked(unlinked(note.text))
    elif kind == "lines":
        yield f"{history.one(subject)['who']}: {past.entry.text}", False
    else:
        working = past.entry.data.get("working")
        yield past.entry.text + (f" ({working})" if working else ""), False


def _unmarked(markdown: str) -> Iterator[Line]:
    bullet, cells, opener = "", list[str](), ""
    for token in parse(markdown):
        if token.type == "list_item_open":
            bullet = f"{token.info}. " if token.info else "• "
        elif token.type == "tr_close":
            yield " · ".join(cells), False
            cells = []
        elif token.type in ("inline", "fence", "code_block"):
            parts = token.children or [token]
            words = "".join("\n" if part.type.endswith("break") else part.content for part in parts)
            if opener in ("th_open", "td_open"):
                cells.append(words)
            else:
                yield bullet + words, opener == "heading_open"
            bullet = ""
        opener = token.type
