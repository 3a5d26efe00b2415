"""What a seat may look up beyond its view. Templates have it as `history`."""

from dataclasses import dataclass
from itertools import chain, islice
from typing import Any

from pydantic import ValidationError

from app.rules.kit.game import AnyGame
from app.rules.model import Json, Shown
from app.rules.records.record import find
from app.rules.refusals import Malformed, explain
from app.rules.registry import find_lookup
from app.rules.text.queries import terms_of
from app.table.caches.threads import slow_work
from app.table.journal import chronicle
from app.table.journal.history import LONGEST_PAGE, Filter, SeatHistory
from app.table.seats.sitting import Sitting
from app.table.tables import Tables
from app.table.views import finds
from app.table.views.script import Leaf, Script
from app.table.views.seat_view import view_at
from app.table.views.told import as_told


@dataclass(frozen=True)
class Reader:
    _tables: Tables
    _sitting: Sitting

    @property
    def campaign(self) -> str:
        return self._sitting.table.world.name

    def look_up(self, name: str, /, **query: object) -> Shown:
        """`name` is "scope/word"."""
        position, seat = self._sitting.table.position, self._sitting.seat
        scope, _, word = name.partition("/")
        kind = find_lookup(position.game, scope, word)
        if kind.narrator_only and not (kind.for_organiser and seat.organises):
            self._sitting.require_narrator("look that up")
        try:
            lookup = kind.model_validate(query)
        except ValidationError as error:
            raise Malformed(explain(error)) from None
        if query.get("q"):
            # A search may read a whole rulebook.
            slow_work()
        world = as_told(position.world, seat, self._tables.cache.pieces_of(self._sitting.table.id))
        return lookup.answer(position.game, world, seat)

    def entries(self, limit: int = 50, before: str | None = None, **only: Any) -> list[Json]:
        """Journal entries, newest first. `only` takes the fields of `Filter`; text edits are left out."""
        wanted = Filter(edits=only.get("kind") == "edit", **only)
        with self._tables.database.reading() as connection:
            history = SeatHistory(connection, self._sitting.table.id, self._sitting.seat)
            return history.page(min(limit, LONGEST_PAGE), before, wanted)

    def during(self, times: list[int], **only: Any) -> list[Json]:
        """The entries from one game time up to another."""
        return self.entries(times=range(*times), **only)

    def entry(self, id: str) -> Json:
        with self._tables.database.reading() as connection:
            return SeatHistory(connection, self._sitting.table.id, self._sitting.seat).one(id)

    def sessions(self, limit: int | None = None, before: str | None = None) -> list[Json]:
        """Game sessions without their recaps, newest first."""
        table, seat = self._sitting.table, self._sitting.seat
        pieces = self._tables.cache.pieces_of(table.id)
        newest = pieces.get("sessions", chronicle.outlines, table.world, seat).value
        if before:
            id = find(table.world.sessions, before, "game session").id
            newest = newest[[each["id"] for each in newest].index(id) + 1 :]
        return newest[:limit]

    def recaps(self, sessions: list[Json]) -> list[Json]:
        table = self._sitting.table
        wanted = [find(table.world.sessions, each["id"], "game session") for each in sessions]
        with self._tables.database.reading() as connection:
            return chronicle.recaps(
                self._tables, connection, table, wanted, whole=self._sitting.seat.narrates
            )

    def recap(self, session: str | None) -> Json:
        return self.recaps([{"id": session}])[0]

    def markdown(self, recaps: list[Json]) -> str:
        return chronicle.as_markdown(self.campaign, recaps)

    def find(self, words: str) -> list[finds.Find]:
        """What holds these words, other than journal entries and notes."""
        if not terms_of(words):
            return []
        slow_work()
        table, seat = self._sitting.table, self._sitting.seat
        pieces = self._tables.cache.pieces_of(table.id)
        world = as_told(table.world, seat, pieces)
        readable = chain(
            finds.on_the_table(view_at(self._tables, self._sitting, f"/c/{table.id}")),
            finds.in_the_chronicle(self.recaps(self.sessions())),
            finds.in_the_world(table.position.game, world, seat),
            finds.in_the_reference(world, seat, words),
        )
        return list(islice(filter(None, (finds.found(it, words, seat) for it in readable)), finds.MOST_FINDS))

    @staticmethod
    def search(notes: list[Json], words: str) -> list[Json]:
        """Those of a view's notes, or of any other texts, that hold every word."""
        return (notes if isinstance(notes, Script) else Script([*map(Leaf, notes)])).search(words)


def game_played(reader: Reader) -> AnyGame:
    """Not a method, since templates must have no way to the rules."""
    return reader._sitting.table.position.game
