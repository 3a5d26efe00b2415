"""Lays a crowd in seconds: a few tables of each game are played, and the rest are copies of their rows."""

import re
import secrets
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from app.store.database import FILE_NAME, open_engine
from app.store.models import Base
from app.table.journal.search import INDEX, index_entries
from app.table.seats.sitting import digest
from benchmark import servers
from benchmark.tables import Seat, Table

PLAYED_OF_EACH_GAME = 3
# The tables whose ids are drawn at random.
RECORDS = ("campaigns", "seats", "characters", "items", "notes", "prompts", "sessions", "entries")
WORD = re.compile(r"([\w-]{10,})")

Rows = dict[str, list[tuple[object, ...]]]


def many_tables(data: Path, games: Sequence[str], count: int) -> list[Table]:
    """Their seats' client is closed, since the rows are copied while no server runs."""
    with servers.product(data) as server:
        played = [Table.laid(server, game) for game in (list(games) * PLAYED_OF_EACH_GAME)[:count]]
        for table in played:
            table.play(1)
    with closing(sqlite3.connect(data / FILE_NAME)) as database, database:
        originals = [(table, *_read(database, table)) for table in played]
        copies = [_copy(database, *originals[at % len(played)]) for at in range(len(played), count)]
    engine = open_engine(data / FILE_NAME)
    with engine.begin() as connection:
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        connection.execute(INDEX.delete())
        index_entries(connection)
    engine.dispose()
    return played + copies


def _read(database: sqlite3.Connection, table: Table) -> tuple[Rows, set[str]]:
    """A campaign's rows, and the ids that a copy must not share, or caches would take the two for one."""

    def select(columns: str, name: str) -> list[tuple[object, ...]]:
        owner = "id" if name == "campaigns" else "campaign_id"
        query = f"SELECT {columns} FROM {name} WHERE {owner} = ?"
        return database.execute(query, [table.narrator.campaign]).fetchall()

    ids = [row for name in RECORDS for row in select("id", name)] + select("invite", "campaigns")
    return {each.name: select("*", each.name) for each in Base.metadata.sorted_tables}, {
        str(id) for (id,) in ids
    }


def _copy(database: sqlite3.Connection, table: Table, rows: Rows, ids: set[str]) -> Table:
    new = {id: secrets.token_hex(len(id))[: len(id)] for id in ids}

    def seated(seat: Seat) -> Seat:
        token = secrets.token_urlsafe(32)
        new[digest(seat.token)] = digest(token)
        character = new.get(seat.character, "")
        return Seat(seat.client, new[seat.campaign], token, new[seat.id], character)

    def renamed(value: object) -> object:
        return (
            "".join([new.get(part, part) for part in WORD.split(value)]) if isinstance(value, str) else value
        )

    copy = replace(table, narrator=seated(table.narrator), players=[*map(seated, table.players)])
    for name, found in rows.items():
        if found:
            marks = ", ".join("?" * len(found[0]))
            database.executemany(
                f"INSERT INTO {name} VALUES ({marks})", [[*map(renamed, row)] for row in found]
            )
    return copy
