"""The campaigns that are in memory, each with its views and what they are made of."""

import threading
from collections import deque
from dataclasses import dataclass, field
from weakref import ref

from cachetools import LRUCache
from sqlalchemy import Connection, bindparam, func, select

from app.rules.engine.play import Position
from app.rules.kit.world import AnyWorld
from app.rules.registry import GAMES
from app.store import documents
from app.store.models import Note
from app.table.caches.pieces import Pieces
from app.table.caches.questions import QuestionsByView
from app.table.caches.threads import LONG_SCRIPT, slow_work
from app.table.caches.tracked_view import View
from app.table.journal.entries import Tail
from app.table.watchers import Watchers

# In bytes, about. It holds 1,000 samples of Forest Hymn. A table with a screen open stays even past it.
MOST_WEIGHT = 200_000_000
# What the others may weigh even when those with a screen open have taken all of that.
SPARE_WEIGHT = 20_000_000
# The same, for what views are made of. A campaign that is heavier by itself keeps its pieces alone.
PIECES_WEIGHT = 200_000_000
# A view only joins pieces, so just those of tables at play are worth keeping.
VIEWS_KEPT = 50
# Bytes of a campaign's text. If one piece holds them all, its digest takes some 60 ms.
MUCH_TEXT = 10_000_000

_NOTES = select(func.count()).where(Note.campaign_id == bindparam("campaign"))


@dataclass(frozen=True)
class Table:
    """A campaign at one version. A move makes a new one."""

    id: str
    version: int
    position: Position
    # The number of the last move that came from a file.
    imported: int = 0
    # Stands for the entries of ended game sessions. A move that may change one of those makes a new one.
    past: object = field(default_factory=object)
    # By a seat's outlook, built when first asked for.
    views: dict[str, View] = field(default_factory=dict)
    tails: dict[str, Tail] = field(default_factory=dict)

    @property
    def world(self) -> AnyWorld:
        return self.position.world

    @property
    def weight(self) -> int:
        """About the bytes that its world takes in memory."""
        return self.position.size.weight


@dataclass
class TableCache:
    watchers: Watchers
    questions: QuestionsByView = field(default_factory=QuestionsByView)
    _open: dict[str, Table] = field(default_factory=dict)
    _weight: int = 0
    _pieces: "LRUCache[str, Pieces]" = field(
        default_factory=lambda: LRUCache(PIECES_WEIGHT, lambda pieces: min(pieces.weight, PIECES_WEIGHT))
    )
    _viewed: "deque[tuple[ref[Table], str]]" = field(default_factory=deque)
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def at(self, connection: Connection, campaign: str, game: str, version: int, imported: int) -> Table:
        table = self._open.get(campaign)
        if table is None or table.version != version:
            if (connection.scalar(_NOTES, {"campaign": campaign}) or 0) > LONG_SCRIPT:
                slow_work()
            position = Position.of(GAMES[game], documents.load(connection, campaign))
            table = Table(campaign, version, position, imported)
            self.keep(table)
        return table

    def keep(self, table: Table) -> None:
        with self._lock:
            # A reader may have begun before the last move.
            table = max(table, self._close(table.id) or table, key=lambda each: each.version)
            self._open[table.id] = table
            self._weight += table.weight
            if self._weight > MOST_WEIGHT:
                self._make_room(table)

    def _make_room(self, newest: Table) -> None:
        resting = [each for id, each in self._open.items() if each is not newest and not self.watchers.of(id)]
        spare = sum(each.weight for each in resting)
        for oldest in resting:
            if self._weight <= MOST_WEIGHT or spare <= SPARE_WEIGHT:
                return
            spare -= oldest.weight
            self._close(oldest.id)
            self._pieces.pop(oldest.id, None)

    def _close(self, campaign: str) -> Table | None:
        if table := self._open.pop(campaign, None):
            self._weight -= table.weight
        return table

    def newest(self, campaign: str) -> Table | None:
        return self._open.get(campaign)

    def is_outdated(self, table: Table) -> bool:
        return self._open.get(table.id, table).version > table.version

    def pieces_of(self, campaign: str) -> Pieces:
        if (table := self.newest(campaign)) and table.position.size.text > MUCH_TEXT:
            slow_work()
        with self._lock:
            return self._pieces.get(campaign) or self._pieces.setdefault(campaign, Pieces())

    def keep_view(self, table: Table, seat: str, view: View) -> None:
        with self._lock:
            # Making it may have made more pieces, so they are weighed again.
            if pieces := self._pieces.get(table.id):
                self._pieces[table.id] = pieces
            table.views[seat] = view
            self._viewed.append((ref(table), seat))
            if len(self._viewed) > VIEWS_KEPT:
                viewed, oldest = self._viewed.popleft()
                if resting := viewed():
                    resting.views.pop(oldest, None)

    def forget(self, campaign: str) -> None:
        with self._lock:
            self._close(campaign)
            self._pieces.pop(campaign, None)
