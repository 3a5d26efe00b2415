"""Previews some files, or brings them into the script as one move."""

import hashlib
from collections.abc import Sequence
from functools import partial
from tempfile import SpooledTemporaryFile
from typing import IO, Literal

from cachetools import LRUCache, cached
from pydantic import BaseModel, Field

from app.rules.kit.script_import import ImportScript
from app.rules.model import Json
from app.rules.note_fields import fields_of
from app.rules.refusals import Malformed
from app.rules.words import spaced
from app.rules.world import Note
from app.table.files.pictures import Arriving
from app.table.files.script.archives import files_in
from app.table.files.script.reading import Choices, Reading
from app.table.moves import make_own_move, try_own_move
from app.table.pictures import keeping
from app.table.pictures.encoding import encode
from app.table.tables import Pass, Tables

# Each has its file name.
Uploads = Sequence[tuple[str, IO[bytes]]]
Effect = Literal["new", "changed", "same"]


class EntryLine(BaseModel):
    source: str = Field(description="Its file, and its row or heading there.")
    title: str
    section: str
    adventure: str | None
    effect: Effect
    changes: list[str] = Field(description="The parts of it that the file replaces.")
    revealed: bool = Field(description="Whether players know this entry, and so will see it change.")


class EventLine(BaseModel):
    title: str
    effect: Effect


class LeftOut(BaseModel):
    source: str
    why: str


class ScriptPreview(BaseModel):
    notes: list[EntryLine]
    events: list[EventLine]
    pictures: int
    left_out: list[LeftOut]


class ScriptImported(BaseModel):
    entry: str = Field(description="Its line in the journal, for `table/undo`.")
    notes: list[str] = Field(description="The ids of its entries: the new, the changed and the same.")
    left_out: list[LeftOut]


def preview(tables: Tables, shown: Pass, uploads: Uploads, choices: Choices) -> ScriptPreview:
    reading, sizes = _open(tables, shown, uploads, choices), dict[str, int]()

    def weigh(file: bytes) -> str:
        id, sizes[id] = _weighed(file)
        keeping.require_room_for(tables, sum(sizes.values()))
        return id

    move = reading.move(weigh)
    before, played = try_own_move(tables, shown, move)
    after, outcome = played.position.world, played.outcome
    lines = []
    for entry, id in zip(move.entries, outcome["notes"], strict=True):
        was, note = before.notes.get(id), after.notes[id]
        adventure = after.adventure_of(note)
        lines.append(
            EntryLine(
                source=entry.source,
                adventure=adventure and adventure.title,
                effect=_effect(was, note),
                changes=_changes(was, note) if was else [],
                revealed=bool(note.revealed_to),
                **note.show("title", "section"),
            )
        )
    was_due, due = vars(before)["events"], vars(after)["events"]
    events = [
        EventLine(title=due[id].title, effect=_effect(was_due.get(id), due[id])) for id in outcome["events"]
    ]
    return ScriptPreview(
        notes=lines, events=events, pictures=len(sizes), left_out=_left_out(reading, outcome)
    )


def bring_in(
    tables: Tables, shown: Pass, uploads: Uploads, choices: Choices, *, confirmed: bool
) -> ScriptImported:
    reading = _open(tables, shown, uploads, choices)
    with SpooledTemporaryFile(1_000_000) as spool:
        pictures = Arriving(tables, spool)
        move = reading.move(lambda file: pictures.hold(encode(file)))
        _require_something(move, reading)
        store = partial(keeping.store_within, tables, shown.campaign, pictures, confirmed=confirmed)
        answer = make_own_move(tables, shown, move, store)
    outcome = answer["outcome"]
    return ScriptImported(entry=answer["entry"], notes=outcome["notes"], left_out=_left_out(reading, outcome))


def _open(tables: Tables, shown: Pass, uploads: Uploads, choices: Choices) -> Reading:
    with tables.database.reading() as connection:
        sitting = tables.sitting(connection, shown)
    files = [file for name, upload in uploads for file in files_in(name, upload, alone=len(uploads) == 1)]
    return Reading(sitting.table.position.game, files, choices, tables.limits.notes)


def _require_something(move: ImportScript, reading: Reading) -> None:
    if not (move.entries or move.events or move.adventures):
        causes = "".join(f" {source}: {why}" for source, why in list(reading.left_out)[:3])
        raise Malformed(f"There is nothing in that for the script.{causes}")


# A preview is asked for again at each change of mind, and encoding is most of its cost.
@cached(LRUCache(2000), key=lambda file: hashlib.sha256(file).digest())
def _weighed(file: bytes) -> tuple[str, int]:
    picture = encode(file)
    return picture.id, picture.size


def _effect(was: object, now: object) -> Effect:
    return "new" if was is None else "same" if was == now else "changed"


def _changes(was: Note, now: Note) -> list[str]:
    own = [key for key, field in fields_of(type(now)).items() if field.of(was) != field.of(now)]
    return [
        spaced(key) for key in [*(key for key in Note.model_fields if vars(was)[key] != vars(now)[key]), *own]
    ]


def _left_out(reading: Reading, outcome: Json) -> list[LeftOut]:
    for lost in outcome["lost"]:
        reading.leave_out(lost["source"], f"Its link to “{lost['name'][:80]}” leads to no entry.")
    return [LeftOut(source=source, why=why) for source, why in reading.left_out]
