"""Checks a campaign file whole, and only then makes a new campaign of it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC

from pydantic import ValidationError
from pydantic_core import from_json, to_json
from sqlalchemy import Connection, insert, update

from app.rules.common.seats import INVITE_LENGTH
from app.rules.game import AnyGame
from app.rules.model import Json
from app.rules.play import Position
from app.rules.refusals import Refusal, TooLarge, explain
from app.rules.upgrades import upgrade_changes, upgrade_world
from app.store import documents, splitting
from app.store.models import Base, Campaign, Entry, Move, Token
from app.table.admitting import Admitted, admit
from app.table.files import formats
from app.table.files.exporting import unclaimed
from app.table.files.images import flaw_in
from app.table.soundness import broken_reference, damaged, distrusting
from app.table.tables import Table, Tables, digest

# The world, and each move, are parsed in one piece.
LARGEST_PART = 32_000_000
YEARS = range(1970, 9000)


def import_campaign(tables: Tables, file: bytes, label: str, token: str | None = None) -> Admitted:
    file = formats.as_utf8(file)
    game, head = _read_head(tables, file)
    device = tables.new_id()
    position = _read_world(tables, game, head, {device: {"label": label, "since": tables.now()}})
    journal = _Journal(tables.new_id(), game)
    entries = (entry for move in _read_moves(tables, file, game, head.version) for entry in journal.add(move))
    with distrusting("That file is damaged: one of its pages can't be drawn"):
        if cause := broken_reference(position):
            raise damaged(cause)
        tables.rehearse(tables, position, entries)
    table = Table(journal.campaign, journal.last, position, imported=journal.last)

    def arrive(connection: Connection, token: str) -> Admitted:
        now = tables.now().isoformat()
        documents.create(
            connection, table.id, game.slug, position.document, table.version, now, formats.VERSION
        )
        connection.execute(update(Campaign).where(Campaign.id == table.id).values(imported=table.imported))
        connection.execute(insert(Token), {"hash": digest(token), "campaign_id": table.id, "device": device})
        _insert(connection, Move, _MOVE_COLUMNS, journal.moves)
        _insert(connection, Entry, _ENTRY_COLUMNS, journal.entries)
        return Admitted(table, head.narrator, token)

    return admit(tables, token, arrive)


def _check_size(tables: Tables, part: bytes, what: str) -> None:
    if len(part) > LARGEST_PART:
        raise TooLarge(f"{what} can be at most {LARGEST_PART:,} bytes.")
    tables.limits.check_nesting(part)


def _read_head(tables: Tables, file: bytes) -> tuple[AnyGame, formats.CampaignFile]:
    if (text := splitting.without_list(file, "journal")) is None:
        raise formats.why_unreadable(file)
    _check_size(tables, text, "A campaign, apart from its journal,")
    try:
        head = from_json(text)
    except ValueError:
        raise formats.why_unreadable(file) from None
    game = formats.game_of(head, formats.CAMPAIGN)
    try:
        return game, formats.CampaignFile.model_validate(head)
    except ValidationError as error:
        raise damaged(explain(error)) from None


def _read_world(tables: Tables, game: AnyGame, head: formats.CampaignFile, devices: Json) -> Position:
    invite = {"invite": tables.new_id(INVITE_LENGTH)}
    with distrusting("That file is damaged: its campaign can't be read"):
        try:
            document: Json = (
                unclaimed(
                    Position.of(game, upgrade_world(game, head.version, head.campaign) | invite).document
                )
                | invite
            )
        except ValidationError as error:
            raise damaged(explain(error)) from None
    seat = document["seats"].get(head.narrator)
    if seat is None or seat["role"] != "narrator" or seat["removed"]:
        raise damaged(f"It has no seat for its {game.words.leader}.")
    seat["devices"] = devices
    position = Position.of(game, document)
    try:
        tables.limits.check_growth(None, position.world)
    except Refusal as refusal:
        raise TooLarge(refusal.reason) from None
    return position


def _read_moves(tables: Tables, file: bytes, game: AnyGame, version: int) -> Iterator[formats.Made]:
    for at, text in enumerate(splitting.each_of(file, "journal"), 1):
        _check_size(tables, text, "One move of the journal")
        try:
            move = formats.Made.model_validate_json(text)
        except ValidationError as error:
            raise damaged(f"Move {at:,} of its journal: {explain(error)}") from None
        move.changes = upgrade_changes(game, version, move.changes)
        yield move


_MOVE_COLUMNS = "campaign_id number name seat who at override undo_by undone undoes changes answer"
_ENTRY_COLUMNS = (
    "campaign_id move line id text kind audience when time session notable follows about dice data"
)


@dataclass
class _Journal:
    """Rows ready to insert, so that other tables wait on the write lock for as short a time as can be."""

    campaign: str
    game: AnyGame
    last: int = 0
    moves: list[tuple[object, ...]] = field(default_factory=list)
    entries: list[tuple[object, ...]] = field(default_factory=list)
    _ids: set[str] = field(default_factory=set)

    def add(self, move: formats.Made) -> list[formats.Written]:
        if flaw := self._flaw_in(move):
            raise damaged(f"Move {self.last + 1:,} of its journal: {flaw}.")
        self.last = move.number
        at = move.at.astimezone(UTC).isoformat(timespec="seconds")
        made = (move.number, move.name, move.seat, move.who, at, move.override, move.undo_by, move.undone)
        self.moves.append((self.campaign, *made, move.undoes, _text(move.changes), "null"))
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
        return move.entries

    def _flaw_in(self, move: formats.Made) -> str | None:
        if move.number != self.last + 1:
            return f"it is numbered {move.number:,}, so a move is missing or out of order"
        if move.undoes is not None and move.undoes > self.last:
            return "it undoes a move that hasn't been made"
        if move.at.year not in YEARS:
            return f"it was made in the year {move.at.year}"
        for entry in move.entries:
            if entry.id in self._ids:
                return f"an earlier entry also has the id “{entry.id}”"
            if entry.follows is not None and entry.follows not in self._ids:
                return "it corrects an entry that isn't there"
            self._ids.add(entry.id)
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
