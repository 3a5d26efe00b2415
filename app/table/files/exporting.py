"""A whole campaign as one JSON document."""

from collections.abc import Iterator
from itertools import groupby
from typing import IO

from pydantic_core import to_json
from sqlalchemy import Connection, and_, select

from app.rules.model import Json
from app.store.models import Entry, Move
from app.table.files import formats, pictures
from app.table.seats.sitting import Pass, sitting_for
from app.table.tables import Tables

_MOVE_FIELDS = [name for name in formats.Made.model_fields if name != "entries"]
_ENTRY_FIELDS = list(formats.Written.model_fields)


def export_campaign(tables: Tables, shown: Pass, file: IO[bytes]) -> str:
    """Writes the file, and returns the campaign's name."""
    with tables.database.reading() as connection:
        sitting = sitting_for(tables, connection, shown)
        sitting.require_organiser("export the campaign")
        position, waiting = sitting.table.position, sitting.seat.waits_for_notes
        document = position.document
        # Written one by one, since no other thread runs while JSON is made.
        notes = document.pop("notes")
        head = {
            "format": formats.CAMPAIGN,
            "version": formats.VERSION,
            "game": position.game.slug,
            "left_out": formats.LEFT_OUT_WHILE_WAITING if waiting else formats.LEFT_OUT,
            "narrator": sitting.seat.id,
            "campaign": unclaimed(document, None if waiting else sitting.seat.id),
        }
        file.write(to_json(head).removesuffix(b"}}") + b',"notes":{')
        for at, (id, note) in enumerate(notes.items()):
            file.write((b",\n" if at else b"\n") + to_json(id) + b":" + to_json(note))
        file.write(b'}},"journal":[')
        for at, move in enumerate(_journal(connection, sitting.table.id)):
            file.write((b",\n" if at else b"\n") + to_json(move))
        file.write(b"\n]")
        pictures.write(connection, sitting.table.id, file)
    file.write(b"}\n")
    return position.world.name


def unclaimed(document: Json, narrator: str | None) -> Json:
    """The world with no way into it, and no private notes but those of the narrator who carries it."""
    seats = {
        id: _without(seat, "devices", "keepers", "former_devices", *([] if id == narrator else ["notes"]))
        for id, seat in document["seats"].items()
    }
    prompts = {id: each for id, each in document["prompts"].items() if not formats.is_private_prompt(each)}
    return _without(document, "invite", "tv_code", "webhook") | {"seats": seats, "prompts": prompts}


def _without(fields: Json, *names: str) -> Json:
    return {name: value for name, value in fields.items() if name not in names}


def _journal(connection: Connection, campaign: str) -> Iterator[Json]:
    columns = [getattr(Move, name) for name in _MOVE_FIELDS] + [
        getattr(Entry, name) for name in _ENTRY_FIELDS
    ]
    rows = connection.execute(
        select(*columns)
        .select_from(Entry)
        .join(Move, and_(Move.campaign_id == Entry.campaign_id, Move.number == Entry.move))
        .where(Entry.campaign_id == campaign, Entry.audience.not_like("only:%"))
        .order_by(Entry.move, Entry.line)
    )
    undone = select(Move.undoes).where(Move.campaign_id == campaign, Move.undoes.is_not(None))
    # Numbered afresh, because gaps would count the private notes.
    numbers: dict[int | None, int | None] = dict.fromkeys(connection.scalars(undone))
    for afresh, (number, group) in enumerate(groupby(rows, lambda row: row.number), 1):
        lines = list(group)
        move = dict(zip(_MOVE_FIELDS, lines[0], strict=False))
        move["number"] = afresh
        if number in numbers:
            numbers[number] = afresh
        move["undoes"] = numbers.get(move["undoes"])
        changes = [change for change in move["changes"] if not formats.is_kept_back(change)]
        if move["changes"] and not changes:
            move["undo_by"] = "nobody"
        entries = [dict(zip(_ENTRY_FIELDS, line[len(_MOVE_FIELDS) :], strict=True)) for line in lines]
        yield move | {"changes": changes, "entries": entries}
