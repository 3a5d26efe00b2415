import sqlite3
from contextlib import closing

from app.store.database import FILE_NAME


def moves_made(devices, person):
    """From the database, since the journal doesn't say which entries came of one move."""
    with closing(sqlite3.connect(devices.server.data / FILE_NAME)) as connection:
        query = "SELECT count(*) FROM moves WHERE campaign_id = ? AND seat = ?"
        return connection.execute(query, (person.campaign, person.seat)).fetchone()[0]
