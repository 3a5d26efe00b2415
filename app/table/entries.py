"""Journal entries as a seat is shown them, and the newest few, which every page carries."""

from collections.abc import Sequence
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any

from pydantic_core import to_jsonable_python

from app.rules.common.undo import may_undo
from app.rules.model import Json
from app.rules.play import Played
from app.rules.world import EVERYONE, OF_NOTE, Seat

TAIL = 12


@dataclass(frozen=True)
class Tail:
    """A seat's newest entries, with text edits folded away."""

    seat: Seat
    entries: list[Json]
    # Its own text edit, if that is newer than them all.
    edit: Json | None = None


def carried_on(tails: dict[str, Tail], played: Played, written: list[Json]) -> dict[str, Tail]:
    """The tails after a move, so that each screen needn't read the journal again.

    None is carried over a move that may change how older entries are shown, or to whom.
    """
    recasts = any(change["path"][0] in ("seats", "notes") for change in played.changes)
    if recasts or played.undoes or any(entry.follows or OF_NOTE in entry.data for entry in played.entries):
        return {}
    stored = (to_jsonable_python(row) for row in reversed(written))
    rows = [SimpleNamespace(**row, in_the_open=True) for row in stored]

    def longer(tail: Tail) -> Tail:
        heard = shown_to(tail.seat, [row for row in rows if tail.seat.hears(row.audience)])
        if news := [entry for entry in heard if entry["kind"] != "edit"]:
            return Tail(tail.seat, (news + tail.entries)[:TAIL])
        own = (entry for entry in heard if entry["seat"] == tail.seat.id)
        return Tail(tail.seat, tail.entries, next(own, tail.edit))

    # A copy, because readers add to it from another thread.
    return {seat: longer(tail) for seat, tail in tails.copy().items()}


def shown_to(seat: Seat, rows: Sequence[Any]) -> list[Json]:
    followed = {row.follows for row in rows if not row.undone}
    revealed = {row.follows for row in rows if not row.undone and "was_secret" in row.data}
    return [
        {
            "id": row.id,
            "text": row.text,
            "kind": row.kind,
            "who": row.who,
            "seat": row.seat,
            "at": row.at,
            "when": row.when,
            "time": row.time,
            "session": row.session,
            "about": row.about,
            "notable": row.notable,
            "dice": row.dice,
            "data": row.data,
            "secret": row.audience != EVERYONE or not row.in_the_open,
            "by_hand": any(throw["by_hand"] for throw in row.dice),
            "override": row.override,
            "undone": row.undone,
            "corrected": row.id in followed and row.id not in revealed,
            "revealed": row.id in revealed,
            "can_reveal": row.id not in followed and _may_reveal(seat, row),
            "is_undo": row.undoes is not None,
            "can_undo": not row.undone and may_undo(seat, row.undo_by, row.seat),
        }
        for row in rows
    ]


def _may_reveal(seat: Seat, row: Any) -> bool:
    secret_roll = row.kind == "roll" and row.audience != EVERYONE and not row.undone
    return secret_roll and may_undo(seat, "mover", row.seat)
