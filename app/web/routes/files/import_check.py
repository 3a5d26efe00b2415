"""Draws an imported campaign's pages, unseen, so that a file that would break one is turned away."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from secrets import token_hex

from pydantic_core import to_json

from app.rules.engine.play import Position
from app.rules.model import Json
from app.rules.refusals import Missing
from app.table.caches.open_tables import Table
from app.table.caches.tracked_view import View
from app.table.files.formats import Written
from app.table.seats.sitting import Sitting
from app.table.tables import Tables
from app.table.views.reader import Reader
from app.table.views.seat_view import view_at
from app.web.drawing.environment import templates
from app.web.drawing.screens import Screen

AT_ONCE = 200
LIKENESSES_KEPT = 50_000


def check_pages(tables: Tables, position: Position, entries: Iterable[Written]) -> None:
    """Raises whatever drawing raises."""
    # No campaign has this id, so its journal is empty, and no other file's pieces are taken for its own.
    table = Table(f"import-check-{token_hex()}", 0, position)
    try:
        _draw(tables, table, entries)
    except Missing as missing:
        # On a real page that would be a 404. Here it is a reference to nothing.
        raise LookupError(missing.reason) from None
    finally:
        tables.cache.forget(table.id)


def _draw(tables: Tables, table: Table, entries: Iterable[Written]) -> None:
    position = table.position
    by_role: dict[str, View] = {}
    for seat in position.world.seated:
        plays = [each.id for each in position.world.characters.values() if seat.plays(each)]
        if seat.role in by_role and not plays:
            continue
        sitting = Sitting(table, seat, "")
        view, history = view_at(tables, sitting, ""), Reader(tables, sitting)
        by_role.setdefault(seat.role, view)
        Screen("pages", "table", {}, "").draw(view, history, bare=True)
        for character in plays:
            Screen("pages", "sheet", {"character": character}, "").draw(view, history, bare=True)
    unlike = _unlike(entries)
    while some := list(islice(unlike, AT_ONCE)):
        for view in by_role.values():
            templates().get_template("parts/campaign/import_check.html").render(view=view, entries=some)


def _unlike(entries: Iterable[Written]) -> Iterator[Json]:
    """One of each. An entry's other fields are checked by their types; only its game understands its data."""
    seen: set[int] = set()
    for entry in entries:
        likeness = hash((entry.kind, to_json(entry.data), *entry.about))
        if likeness not in seen:
            if len(seen) >= LIKENESSES_KEPT:
                seen.clear()
            seen.add(likeness)
            # Its flags, such as `undone`, all read as off.
            yield defaultdict(bool, entry.model_dump())
