"""Takes a large JSON document apart.

SQLite does the parsing, because Python's parsers would stall every other request until they had finished,
and would hold the whole document as objects.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing


def without_list(document: bytes, key: str) -> bytes | None:
    """The object with the list at `key` emptied, or None if it isn't JSON."""
    query = """
        SELECT CAST(json_group_object(
            CAST(key AS TEXT),
            CASE WHEN type = 'array' AND key = ? THEN json('[]')
                 WHEN type IN ('array', 'object') THEN json(value)
                 ELSE value END
        ) AS BLOB)
        FROM json_each(CAST(? AS TEXT)) WHERE key IS NOT NULL
    """
    with closing(sqlite3.connect(":memory:")) as connection:
        try:
            head: bytes = connection.execute(query, (key, document)).fetchone()[0]
        except sqlite3.OperationalError as error:
            if "malformed JSON" in str(error):
                return None
            raise
    return head


def each_of(document: bytes, key: str) -> Iterator[bytes]:
    """The JSON of each object in the list at `key`. Anything else in it reads as null."""
    query = """
        SELECT CAST(CASE type WHEN 'object' THEN value ELSE 'null' END AS BLOB)
        FROM json_each(CAST(? AS TEXT), ?)
    """
    # A reader that stops early leaves this to be closed by whichever thread collects it.
    with closing(sqlite3.connect(":memory:", check_same_thread=False)) as connection:
        for (member,) in connection.execute(query, (document, f"$.{key}")):
            yield member
