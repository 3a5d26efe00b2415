"""Previews some files, or brings them into the script as one move."""

import hashlib
from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial
from tempfile import SpooledTemporaryFile
from typing import IO, Literal

from cachetools import LRUCache, cached
from pydantic import BaseModel, Field

from app.rules.common.script.importing import ImportScript
from app.rules.model import Json
from app.rules.refusals import Malformed
from app.table.files.letters import Guess
from app.table.files.pictures import Arriving
from app.table.files.script.archives import files_in
from app.table.files.script.previewing import DeadLinks, EntryLine, dead_links, preview_lines
from app.table.files.script.reading import Choices, Reading
from app.table.moves import make_own_move, try_own_move
from app.table.pictures import storage
from app.table.pictures.encoding import encode
from app.table.seats.sitting import Pass, sitting_for
from app.table.tables import Tables

# Each has its file name.
Uploads = Sequence[tuple[str, IO[bytes]]]
Effect = Literal["new", "changed", "same"]


class EventLine(BaseModel):
    title: str
    effect: Effect


class LeftOut(BaseModel):
    source: str
    why: str


class GuessedFiles(Guess):
    files: list[str]


class ScriptPreview(BaseModel):
    notes: list[EntryLine]
    events: list[EventLine]
    pictures: int
    remembers: bool = Field(
        description="Whether importing would change what entries remember of their files."
    )
    left_out: list[LeftOut]
    dead_links: list[DeadLinks] = Field(description="By file, the links that would lead to no entry.")
    remarks: list[LeftOut] = Field(description="The columns and cells of spreadsheets that fill no field.")
    guesses: list[GuessedFiles] = Field(description="The code pages of the files that aren't Unicode.")
    names_guess: Guess | None = Field(description="The code page of a zip's names, if they aren't Unicode.")


class ScriptImported(BaseModel):
    entry: str = Field(description="Its line in the journal, for `table/undo`.")
    notes: list[str] = Field(description="The ids of its entries: the new, the changed and the same.")
    unsettled: list[str] = Field(description="Those of them whose files wait for `table/settle_import`.")
    left_out: list[LeftOut]


def preview(tables: Tables, shown: Pass, uploads: Uploads, choices: Choices) -> ScriptPreview:
    sizes = dict[str, int]()

    def weigh(file: bytes) -> str:
        id, sizes[id] = _weighed(file)
        storage.require_room_for(tables, sum(sizes.values()))
        return id

    with ExitStack() as spools:
        reading = _open(tables, shown, uploads, choices, spools)
        move = reading.move(weigh)
    before, played = try_own_move(tables, shown, move)
    after, outcome = played.position.world, played.outcome
    lines, deleted = (
        preview_lines(reading.game, before, after, move.notes, outcome["notes"]),
        {*outcome["deleted"]},
    )
    was_due, due = vars(before)["events"], vars(after)["events"]
    events = [
        EventLine(title=due[id].title, effect=_effect(was_due.get(id), due[id])) for id in outcome["events"]
    ]
    remembers = any(path[2:3] == ["origins"] for path in (change["path"] for change in played.changes))
    return ScriptPreview(
        notes=[each for each in lines if each.effect != "skipped" or each.source not in deleted],
        events=events,
        pictures=len(sizes),
        remembers=remembers,
        dead_links=list(dead_links(after, move.notes, outcome["notes"])),
        remarks=[LeftOut(source=source, why=why) for source, why in reading.remarks],
        guesses=[GuessedFiles(**vars(guess), files=files) for guess, files in reading.guesses.values()],
        names_guess=reading.names_guess,
        left_out=_left_out(reading, outcome),
    )


def bring_in(
    tables: Tables, shown: Pass, uploads: Uploads, choices: Choices, *, confirmed: bool
) -> ScriptImported:
    with SpooledTemporaryFile(1_000_000) as spool:
        pictures = Arriving(tables, spool)
        with ExitStack() as spools:
            reading = _open(tables, shown, uploads, choices, spools)
            move = reading.move(lambda file: pictures.hold(encode(file)))
        _require_something(move, reading)
        store = partial(storage.store_within, tables, shown.campaign, pictures, confirmed=confirmed)
        answer = make_own_move(tables, shown, move, store)
    outcome = answer["outcome"]
    notes = [id for id, brought in zip(outcome["notes"], move.notes, strict=True) if not brought.skipped]
    return ScriptImported(
        entry=answer["entry"],
        notes=notes,
        unsettled=outcome["unsettled"],
        left_out=_left_out(reading, outcome),
    )


def _open(tables: Tables, shown: Pass, uploads: Uploads, choices: Choices, spools: ExitStack) -> Reading:
    with tables.database.reading() as connection:
        sitting = sitting_for(tables, connection, shown)
    files = [
        file
        for name, upload in uploads
        for file in files_in(name, upload, spools, alone=len(uploads) == 1, names=choices.names_encoding)
    ]
    reading = Reading(sitting.table.position.game, sitting.table.world, files, choices, tables.limits.notes)
    spools.callback(reading.close)
    return reading


def _require_something(move: ImportScript, reading: Reading) -> None:
    if not (move.notes or move.events or move.adventures):
        causes = "".join(f" {source}: {why}" for source, why in list(reading.left_out)[:3])
        raise Malformed(f"There is nothing in that for the script.{causes}")


# A preview is asked for again at each change of mind, and encoding is most of its cost.
@cached(LRUCache(2000), key=lambda file: hashlib.sha256(file).digest())
def _weighed(file: bytes) -> tuple[str, int]:
    picture = encode(file)
    return picture.id, picture.size


def _effect(was: object, now: object) -> Effect:
    return "new" if was is None else "same" if was == now else "changed"


def _left_out(reading: Reading, outcome: Json) -> list[LeftOut]:
    for source in outcome["deleted"]:
        reading.leave_out(source, "You deleted its entry. To have it back, import it by itself.")
    for lost in outcome["lost"]:
        reading.leave_out(lost["source"], f"Its link to “{lost['name'][:80]}” leads to no entry.")
    for event in outcome["kept"]:
        reading.leave_out(
            event["title"],
            "That event is otherwise on the calendar, which keeps its own version. "
            f"The file has the text “{event['text']}”, and {event['every_days']} as the days between.",
        )
    return [LeftOut(source=source, why=why) for source, why in reading.left_out]
