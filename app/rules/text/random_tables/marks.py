"""Tells a table from the others of its entry, after they have been added to, moved or edited."""

import hashlib
from collections.abc import Sequence
from typing import TypeVar

from markdown_it.token import Token

from app.rules.text.markdown import ASIDE
from app.rules.text.random_tables.table import Table
from app.rules.text.tasks import NUMBER

Place = TypeVar("Place")


def _digest(*texts: str) -> str:
    return hashlib.sha256("\n".join(texts).encode(errors="replace")).hexdigest()[:8]


def words_digest(tokens: Sequence[Token]) -> str:
    """Of a table as it is written, so the same in an embed. Comments and ticks don't count."""
    cells = (NUMBER.sub("", ASIDE.sub("", each.content)) for each in tokens if each.type == "inline")
    return _digest(*("".join(cell.replace("[x]", "[ ]").split()) for cell in cells))


def mark_of(table: Table) -> str:
    last = (cell.text for row in table.rows[-1:] for cell in row.cells)
    return "-".join([table.words, _digest(table.name), _digest(table.begins), _digest(*last)])


def marked(mark: str, tables: dict[Place, Table]) -> list[Place]:
    """Those that are unchanged. Failing that, those that may be it with another name or edited rows."""
    words, name, first, last = [*mark.split("-"), "", "", ""][:4]
    same, alike = [], []
    for place, table in tables.items():
        its_words, its_name, its_first, its_last = mark_of(table).split("-")
        if (its_words, its_name) == (words, name):
            same.append(place)
        elif its_words == words or (its_name == name and (its_first == first or its_last == last)):
            alike.append(place)
    return same or alike
