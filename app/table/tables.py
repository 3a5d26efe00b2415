"""The server's campaigns: how to find one, and whom to tell when one has changed."""

import secrets
import threading
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from weakref import WeakValueDictionary

from sqlalchemy import Connection, bindparam, select

from app.rules.dice.source import Dice
from app.rules.engine.play import Position
from app.rules.refusals import Missing
from app.rules.turn import mint_id
from app.store.database import Database
from app.store.models import Campaign
from app.table.caches.open_tables import Table, TableCache
from app.table.campaigns.limits import Limits
from app.table.files.formats import Written
from app.table.watchers import Watchers

WITHDRAWN_KEPT = 256
NO_SUCH_CAMPAIGN = "There is no such campaign, or it isn't yours."

CAMPAIGN = select(Campaign.id, Campaign.game, Campaign.version, Campaign.imported).where(Campaign.whole)
_VERSION = select(Campaign.version).where(Campaign.id == bindparam("campaign"), Campaign.whole)


@dataclass
class Tables:
    database: Database
    limits: Limits
    # Draws a world's pages and these entries, and raises if one can't be drawn.
    check_pages: Callable[["Tables", Position, Iterable[Written]], None]
    chance: Callable[[int], int] = secrets.randbelow
    now: Callable[[], datetime] = lambda: datetime.now(UTC)
    webhook_origins: Sequence[str] = ()
    # Told of a campaign that has something to post, once that is committed.
    call_courier: Callable[[str], object] = lambda _: None
    # Told once the end of any game session is committed.
    session_ended: Callable[[], object] = lambda: None
    # Tells the server's other workers, if it has any.
    announce: Callable[..., object] = lambda *_: None
    # Campaigns whose posts can still be taken back, even after posting has stopped.
    have_posted: set[str] = field(default_factory=set)
    # By campaign, why its posts are held up just now.
    posting_troubles: dict[str, str] = field(default_factory=dict)
    watchers: Watchers = field(default_factory=Watchers)
    # The newest idempotency keys that were given up, each with its campaign and seat.
    withdrawn: deque[tuple[str, str, str | None]] = field(
        default_factory=lambda: deque(maxlen=WITHDRAWN_KEPT)
    )
    _queues: "WeakValueDictionary[str, threading.Lock]" = field(default_factory=WeakValueDictionary)
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def __post_init__(self) -> None:
        self.cache = TableCache(self.watchers)

    def new_id(self, length: int = 10) -> str:
        return mint_id(Dice(self.chance), length)

    def queue_at(self, campaign: str) -> "threading.Lock":
        """One campaign's moves take turns."""
        with self._lock:
            return self._queues.setdefault(campaign, threading.Lock())

    def version_of(self, connection: Connection, campaign: str) -> int | None:
        return connection.scalar(_VERSION, {"campaign": campaign})

    def by_id(self, connection: Connection, campaign: str) -> Table:
        row = connection.execute(CAMPAIGN.where(Campaign.id == campaign)).first()
        if row is None:
            raise Missing(NO_SUCH_CAMPAIGN)
        return self.cache.at(connection, *row)

    def by_invite(self, connection: Connection, invite: str) -> Table:
        row = connection.execute(CAMPAIGN.where(Campaign.invite == invite.strip().lower())).first()
        if row is None:
            raise Missing("That invite doesn't open any table. It may have been replaced: ask for a new one.")
        return self.cache.at(connection, *row)

    def publish(self, table: Table) -> None:
        """Call once a move is committed, and never before."""
        self.cache.keep(table)
        self.watchers.wake(table.id)
        self.announce("changed", table.id)
        if table.world.webhook or table.id in self.have_posted:
            self.call_courier(table.id)

    def forget(self, campaign: str) -> None:
        """Call once it is deleted. Its screens then find that they have no seat."""
        self.cache.forget(campaign)
        self.watchers.wake(campaign)
        self.announce("gone", campaign)

    def note_trouble(self, campaign: str, trouble: str) -> None:
        """Why its posts are held up, or nothing once they aren't."""
        if trouble:
            self.posting_troubles[campaign] = trouble
        else:
            self.posting_troubles.pop(campaign, None)
        self.watchers.wake(campaign)
