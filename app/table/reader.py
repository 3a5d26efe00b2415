"""What a seat may look up beyond its view. Templates have it as `history`."""

from dataclasses import dataclass
from typing import Any

from app.rules.model import Json
from app.rules.world import find
from app.table import chronicle
from app.table.history import LONGEST_PAGE, Filter, SeatHistory
from app.table.tables import Sitting, Tables


@dataclass(frozen=True)
class Reader:
    _tables: Tables
    _sitting: Sitting

    @property
    def campaign(self) -> str:
        return self._sitting.table.world.name

    def entries(self, limit: int = 50, before: str | None = None, **only: Any) -> list[Json]:
        """Journal entries, newest first. `only` takes the fields of `Filter`; text edits are left out."""
        wanted = Filter(edits=only.get("kind") == "edit", **only)
        with self._tables.database.reading() as connection:
            history = SeatHistory(connection, self._sitting.table.id, self._sitting.seat)
            return history.page(min(limit, LONGEST_PAGE), before, wanted)

    def sessions(self, limit: int | None = None, before: str | None = None) -> list[Json]:
        """Game sessions without their recaps, newest first."""
        sessions = self._sitting.table.world.sessions
        newest = list(reversed(sessions))
        if before:
            newest = newest[newest.index(find(sessions, before, "game session").id) + 1 :]
        return [chronicle.outline(sessions[each]) for each in newest[:limit]]

    def recaps(self, sessions: list[Json]) -> list[Json]:
        table = self._sitting.table
        wanted = [find(table.world.sessions, each["id"], "game session") for each in sessions]
        with self._tables.database.reading() as connection:
            return chronicle.recaps(connection, table, wanted)

    def recap(self, session: str | None) -> Json:
        return self.recaps([{"id": session}])[0]

    def markdown(self, recaps: list[Json]) -> str:
        return chronicle.as_markdown(self.campaign, recaps)

    @staticmethod
    def search(notes: list[Json], words: str) -> list[Json]:
        """Those of a view's notes that hold every word."""
        wanted = words.casefold().split()

        def holds_all(note: Json) -> bool:
            texts = (
                text for key, text in note.items() if isinstance(text, str) and key not in ("id", "section")
            )
            written = "\n".join(texts).casefold()
            return all(word in written for word in wanted)

        return [note for note in notes if holds_all(note)]
