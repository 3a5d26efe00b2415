"""Takes a large JSON document apart.

SQLite does the parsing, because Python's parsers would stall every other request until they had finished,
and would hold the whole document as objects.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing


def without_list(document: bytes, key: str) -> bytes | None:
    """The document with the list at `key` emptied, or None if it isn't JSON."""
    query = """
        SELECT CAST(CASE json_type(whole, ?2) WHEN 'array' THEN json_replace(whole, ?2, json('[]'))
                    ELSE json(whole) END AS BLOB)
        FROM (SELECT CAST(?1 AS TEXT) AS whole) WHERE json_valid(whole)
    """
    with closing(sqlite3.connect(":memory:")) as connection:
        row = connection.execute(query, (document, f"$.{key}")).fetchone()
    return row[0] if row else None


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
