"""A post's text, read through the TV's eyes, with users' words kept as words."""

import re
from collections.abc import Iterable, Iterator, Sequence

from sqlalchemy import Connection

from app.rules.caches import by_weight
from app.rules.model import Json
from app.rules.seats import ONLOOKER
from app.rules.text.embeds import spelt_out
from app.rules.text.links import unlinked
from app.rules.text.markdown import SHORT, parse
from app.table.caches.open_tables import Table
from app.table.journal import chronicle
from app.table.journal.history import Filter, SeatHistory
from app.table.tables import Tables
from app.table.views.seat_view import view_of

LONGEST = 2000
# Well under the number of values that SQLite takes in one query.
AT_ONCE = 500
# Escaping at most doubles a piece, as does counting an emoji as two.
PIECE = re.compile(r"(?:.{1,900}(?:\s|\Z)|.{900})", re.DOTALL)
_MARKS = re.compile(r"[\\*_~|`<>#\[\]@:-]|(?<=\d)\.(?= )")

# Its words, and whether it is a heading.
Line = tuple[str, bool]


def messages(
    tables: Tables, connection: Connection, table: Table, posts: Sequence[tuple[str, str]]
) -> list[list[str]]:
    """For each kind and subject, the messages that tell it now: none, if the TV doesn't see it standing."""

    def subjects(*kinds: str) -> list[str]:
        return [subject for kind, subject in posts if kind in kinds]

    told: dict[str, Iterable[Line]] = {}
    for entry in _standing(SeatHistory(connection, table.id, ONLOOKER), subjects("rolls", "lines")):
        working = entry["data"].get("working")
        text = entry["text"] + (f" ({working})" if working else "")
        told[entry["id"]] = [(text if entry["kind"] == "roll" else f"{entry['who']}: {text}", False)]
    if handouts := subjects("handouts"):
        home = f"/tv/{table.id}/{table.world.tv_code}"
        script = view_of(table.position, ONLOOKER, home, tables.cache.pieces_of(table.id))["notes"].by_id
        for note in filter(None, map(script.get, handouts)):
            told[note["id"]] = _headed(note["title"], spelt_out(note["text"], note.get("embeds", [])))
    sessions = filter(None, map(table.world.sessions.get, subjects("recaps")))
    for session in chronicle.recaps(tables, connection, table, [each for each in sessions if each.ended]):
        told[session["id"]] = _headed(session["heading"], session["recap"])
    return [_packed(told.get(subject, ())) for _, subject in posts]


def opening(message: str) -> str:
    """Enough of a message to find it by."""
    words = re.sub(r"\\(.)|\*\*", r"\1", message.partition("\n")[0])
    return words if len(words) <= 60 else f"{words[:59]}…"


def _standing(history: SeatHistory, ids: list[str]) -> Iterator[Json]:
    for start in range(0, len(ids), AT_ONCE):
        some = ids[start : start + AT_ONCE]
        for entry in history.page(len(some), None, Filter(ids=some)):
            if entry["text"] and not (entry["undone"] or entry["corrected"]):
                yield entry


@by_weight(1_000_000)
def _headed(heading: str, markdown: str) -> tuple[Line, ...]:
    return ((heading, True), *_unmarked(unlinked(markdown)))


def _packed(lines: Iterable[Line]) -> list[str]:
    packed: list[str] = []
    for words, heading in lines:
        for piece in PIECE.findall(words):
            line = _MARKS.sub(r"\\\g<0>", piece.strip())
            line = f"**{line}**" if heading else line
            if packed and len(f"{packed[-1]}\n{line}".encode("utf-16-le")) <= 2 * LONGEST:
                packed[-1] += f"\n{line}"
            elif line:
                packed.append(line)
    return packed


def _unmarked(markdown: str) -> Iterator[Line]:
    bullet, cells, opener = "", list[str](), ""
    for token in parse(markdown):
        if token.type == "list_item_open":
            bullet = f"{token.info}. " if token.info else "• "
        elif token.type == "tr_close":
            yield " · ".join(cells), False
            cells = []
        elif token.type in ("inline", "fence", "code_block", SHORT):
            parts = token.children or [token]
            words = "".join("\n" if part.type.endswith("break") else part.content for part in parts)
            if opener in ("th_open", "td_open"):
                cells.append(words)
            else:
                yield bullet + words, opener == "heading_open"
            bullet = ""
        opener = token.type
