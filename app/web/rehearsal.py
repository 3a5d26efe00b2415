"""Draws an imported campaign's pages, unseen, so that a file that would break one is turned away."""

from collections.abc import Iterable

from pydantic_core import to_json

from app.rules.model import Json
from app.rules.play import Position
from app.table.files.formats import Written
from app.table.views import view_of
from app.web.rendering import templates
from app.web.screens import Screen


def rehearse(position: Position, entries: Iterable[Written]) -> None:
    """Raises whatever drawing raises."""
    by_role: dict[str, Json] = {}
    for seat in position.world.seated:
        plays = [each.id for each in position.world.characters.values() if seat.plays(each)]
        if seat.role in by_role and not plays:
            continue
        view = {"id": "rehearsal", **view_of(position, seat), "journal": []}
        by_role.setdefault(seat.role, view)
        Screen("pages", "table", {}, "").draw(view, bare=True)
        for character in plays:
            Screen("pages", "sheet", {"character": character}, "").draw(view, bare=True)
    _rehearse_journal(list(by_role.values()), entries)


def _rehearse_journal(views: list[Json], entries: Iterable[Written]) -> None:
    # An entry's other fields are checked by their types; its data only its game understands.
    journal = templates().get_template("parts/journal.html").module
    offers = templates().get_template(f"{views[0]['game']}/entry.html").module.offers  # type: ignore[attr-defined]
    drawn: set[int] = set()
    for entry in entries:
        likeness = hash((entry.kind, to_json(entry.data), *entry.about))
        if likeness in drawn:
            continue
        drawn.add(likeness)
        shown = _as_shown(entry)
        if "again" in entry.data:
            journal.again(shown)  # type: ignore[attr-defined]
        for view in views:
            offers(view, shown | {"seat": view["me"]["id"]})


def _as_shown(entry: Written) -> Json:
    flags = ("secret", "by_hand", "override", "undone", "corrected", "is_undo", "can_undo")
    return entry.model_dump() | dict.fromkeys(flags, False) | {"who": "", "at": ""}
