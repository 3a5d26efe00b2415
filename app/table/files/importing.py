"""Checks a campaign file whole, and only then makes a new campaign of it.

That is written a little at a time, between other tables' moves, and nothing opens it until the last commit.
"""

import pickle
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field
from datetime import UTC
from itertools import chain
from tempfile import SpooledTemporaryFile
from typing import IO

from pydantic import ValidationError
from pydantic_core import to_json
from sqlalchemy import Connection, insert, update

from app.rules.common.seats.moves import INVITE_LENGTH
from app.rules.common.sheets.importing import PORTRAIT_LEFT_OUT
from app.rules.engine.play import Position
from app.rules.engine.upgrades import upgrade_changes, upgrade_world
from app.rules.kit.game import AnyGame
from app.rules.model import Json
from app.rules.records.audiences import NARRATOR
from app.rules.refusals import explain
from app.store import documents
from app.store.models import Base, Campaign, Entry, Move, Token
from app.table.caches.open_tables import Table
from app.table.campaigns.deleting import clear_away
from app.table.campaigns.soundness import broken_reference, damaged, distrusting
from app.table.files import formats, splitting
from app.table.files.exporting import unclaimed
from app.table.files.pictures import Arriving
from app.table.files.undo_images import flaw_in
from app.table.journal.search import index_entries
from app.table.pictures import portraits
from app.table.seats.sitting import digest
from app.table.seats.tokens import Admitted, admit
from app.table.tables import Tables

IN_MEMORY = 500_000
BATCH_BYTES = 100_000
RECORDS_A_STEP = 20
# About what an entry and its move take, apart from their texts.
ROW_BYTES = 1000
YEARS = range(1970, 9000)


def import_campaign(tables: Tables, file: IO[bytes], label: str, token: str | None = None) -> Admitted:
    with tables.database.reading() as connection:
        tables.limits.check_room_for_a_campaign(connection)
    game, head = _read_head(tables, file)
    device = tables.new_id()
    position, faceless = _read_world(tables, game, head, {device: {"label": label, "since": tables.now()}})
    campaign, document = tables.new_id(), position.document

    def writing(connection: Connection) -> Iterator[None]:
        row = {
            "id": campaign,
            "game": game.slug,
            "invite": document["invite"],
            "created": tables.now().isoformat(),
        }
        numbers = {"version": journal.last, "imported": journal.last, "shapes": formats.VERSION}
        connection.execute(insert(Campaign), row | numbers | {"whole": False})
        paths = documents.paths_in(document)
        for at in range(0, len(paths), RECORDS_A_STEP):
            documents.save(connection, campaign, document, paths[at : at + RECORDS_A_STEP])
            yield
        yield from journal.inserting(connection)
        yield from pictures.inserting(connection, campaign)

    def arrive(connection: Connection, token: str) -> Admitted:
        tables.limits.check_room_for_a_campaign(connection)
        connection.execute(update(Campaign).where(Campaign.id == campaign).values(whole=True))
        connection.execute(insert(Token), {"hash": digest(token), "campaign_id": campaign, "device": device})
        return Admitted(Table(campaign, journal.last, position, imported=journal.last), head.narrator, token)

    with (
        SpooledTemporaryFile(IN_MEMORY) as spool,
        SpooledTemporaryFile(IN_MEMORY) as gallery,
        closing(_Ids()) as ids,
    ):
        pictures = Arriving(tables, gallery)
        journal = _Journal(campaign, game, spool, ids)
        moves = _read_moves(tables, file, game, head.version, pictures)
        with distrusting("That file is damaged: one of its pages can't be drawn"):
            if cause := broken_reference(position):
                raise damaged(cause)
            tables.check_pages(tables, position, (entry for move in moves for entry in journal.add(move)))
        if faceless:
            journal.add(_telling_of(faceless, tables, position, head.narrator, journal.last + 1))
        try:
            tables.database.write_in_steps(writing)
            return admit(tables, token, arrive)
        finally:
            # Does nothing to a campaign that was let in.
            clear_away(tables.database, [campaign])


def _read_head(tables: Tables, file: IO[bytes]) -> tuple[AnyGame, formats.CampaignFile]:
    head = splitting.head_of(file, tables.limits)
    game = formats.game_of(head, formats.CAMPAIGN)
    try:
        return game, formats.CampaignFile.model_validate(head)
    except ValidationError as error:
        raise damaged(explain(error)) from None


def _read_world(
    tables: Tables, game: AnyGame, head: formats.CampaignFile, devices: Json
) -> tuple[Position, list[str]]:
    """With the characters whose portraits were left out."""
    invite = {"invite": tables.new_id(INVITE_LENGTH)}
    with distrusting("That file is damaged: its campaign can't be read"):
        tables.limits.check_file(head.campaign)
        try:
            world = upgrade_world(game, head.version, head.campaign)
            document: Json = unclaimed(Position.of(game, world | invite).document, head.narrator) | invite
        except ValidationError as error:
            raise damaged(explain(error)) from None
    seat = document["seats"].get(head.narrator)
    if seat is None or seat["role"] != "narrator" or seat["removed"]:
        raise damaged(f"It has no seat for its {game.words.leader}.")
    seat["devices"] = devices
    sound = _sound_portraits(document)
    faceless = [id for id in document["characters"] if id in document["portraits"] and id not in sound]
    return Position.of(game, document | {"portraits": sound}), faceless


def _sound_portraits(document: Json) -> dict[str, str]:
    """Only a character's is worth decoding. An undo may have left others."""
    kept = {
        id: portraits.arrived(each) if id in document["characters"] or portraits.is_ours(each) else None
        for id, each in document["portraits"].items()
    }
    return {id: each for id, each in kept.items() if each}


def _telling_of(
    faceless: list[str], tables: Tables, position: Position, narrator: str, number: int
) -> formats.Made:
    world = position.world
    entries = [
        formats.Written(
            id=tables.new_id(),
            text=PORTRAIT_LEFT_OUT.format(name=world.characters[id].name),
            kind="sheet",
            audience=NARRATOR,
            when=position.game.when(world),
            session=None,
            notable=False,
            follows=None,
            about=[id],
            dice=[],
            data={},
        )
        for id in faceless
    ]
    return formats.Made(
        number=number,
        name="import_campaign",
        seat=narrator,
        who=world.seat(narrator).name,
        at=tables.now(),
        override=False,
        undo_by="nobody",
        undone=False,
        undoes=None,
        changes=[],
        entries=entries,
    )


def _read_moves(
    tables: Tables, file: IO[bytes], game: AnyGame, version: int, pictures: Arriving
) -> Iterator[formats.Made]:
    for at, fields in enumerate(splitting.moves_of(file, tables.limits, pictures.add), 1):
        try:
            move = formats.Made.model_validate(fields)
        except ValidationError as error:
            raise damaged(f"Move {at:,} of its journal: {explain(error)}") from None
        move.changes = upgrade_changes(game, version, move.changes)
        yield move


_MOVE_COLUMNS = "campaign_id number name seat who at override undo_by undone undoes changes answer"
_ENTRY_COLUMNS = (
    "campaign_id move line id text kind audience when time session notable follows about dice data"
)


class _Ids:
    """A set in a temporary database, since a million ids would take 150 MB of memory."""

    def __init__(self) -> None:
        self._database = sqlite3.connect("")
        self._database.execute("CREATE TABLE ids (id TEXT PRIMARY KEY) WITHOUT ROWID")

    def __contains__(self, id: str) -> bool:
        return bool(self._database.execute("SELECT 1 FROM ids WHERE id = ?", (id,)).fetchone())

    def add(self, id: str) -> bool:
        """Whether it is new."""
        return bool(self._database.execute("INSERT OR IGNORE INTO ids VALUES (?)", (id,)).rowcount)

    def close(self) -> None:
        self._database.close()


@dataclass
class _Journal:
    """Rows ready to insert, so that other tables wait on the write lock for as short a time as can be."""

    campaign: str
    game: AnyGame
    # Takes the rows in batches, so that a long journal is never in memory.
    spool: IO[bytes]
    ids: _Ids
    last: int = 0
    moves: list[tuple[object, ...]] = field(default_factory=list)
    entries: list[tuple[object, ...]] = field(default_factory=list)
    _batches: int = 0
    _waiting_bytes: int = 0

    def add(self, move: formats.Made) -> list[formats.Written]:
        if flaw := self._flaw_in(move):
            raise damaged(f"Move {self.last + 1:,} of its journal: {flaw}.")
        self.last = move.number
        at = move.at.astimezone(UTC).isoformat(timespec="seconds")
        made = (move.number, move.name, move.seat, move.who, at, move.override, move.undo_by, move.undone)
        self.moves.append((self.campaign, *made, move.undoes, changes := _text(move.changes), "null"))
        self._waiting_bytes += len(changes)
        for line, entry in enumerate(move.entries):
            said = (
                entry.id,
                entry.text,
                entry.kind,
                entry.audience,
                entry.when,
                entry.time,
                entry.session,
                entry.notable,
            )
            details = map(_text, (entry.about, entry.dice, entry.data))
            self.entries.append((self.campaign, move.number, line, *said, entry.follows, *details))
            self._waiting_bytes += ROW_BYTES + len(entry.text)
        if self._waiting_bytes > BATCH_BYTES:
            pickle.dump((self.moves, self.entries), self.spool)
            self.moves, self.entries, self._waiting_bytes = [], [], 0
            self._batches += 1
        return move.entries

    def inserting(self, connection: Connection) -> Iterator[None]:
        self.spool.seek(0)
        indexed = 0
        spooled = (pickle.load(self.spool) for _ in range(self._batches))
        for moves, entries in chain(spooled, [(self.moves, self.entries)]):
            _insert(connection, Move, _MOVE_COLUMNS, moves)
            _insert(connection, Entry, _ENTRY_COLUMNS, entries)
            index_entries(connection, self.campaign, after=indexed)
            indexed += len(moves)
            yield

    def _flaw_in(self, move: formats.Made) -> str | None:
        if move.number != self.last + 1:
            return f"it is numbered {move.number:,}, so a move is missing or out of order"
        if move.undoes is not None and move.undoes > self.last:
            return "it undoes a move that hasn't been made"
        if move.at.year not in YEARS:
            return f"it was made in the year {move.at.year}"
        for entry in move.entries:
            if entry.follows is not None and entry.follows not in self.ids:
                return "it corrects an entry that isn't there"
            if not self.ids.add(entry.id):
                return f"an earlier entry also has the id “{entry.id}”"
        for change in move.changes:
            if flaw := flaw_in(self.game.world, change):
                return f"it can't be undone as written, since {flaw}"
        return None


def _text(value: object) -> str:
    return to_json(value, inf_nan_mode="null").decode()


def _insert(connection: Connection, model: type[Base], columns: str, rows: list[tuple[object, ...]]) -> None:
    names = [f'"{name}"' for name in columns.split()]
    statement = (
        f"INSERT INTO {model.__tablename__} ({', '.join(names)}) VALUES ({', '.join('?' * len(names))})"
    )
    if rows:
        connection.exec_driver_sql(statement, rows)
