"""Who sits where: the table, the seat and the device that a token leads to."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Connection, bindparam

from app.rules.common.seats.equals import as_seated
from app.rules.common.seats.private_notes import NotesRequest, requests_at
from app.rules.common.seats.tablet import seat_for
from app.rules.model import Json
from app.rules.refusals import Forbidden, Missing, NoSeat
from app.rules.seats import PassedTablet, Seat
from app.store.models import Token
from app.table.caches.open_tables import Table
from app.table.tables import CAMPAIGN, NO_SUCH_CAMPAIGN, Tables

PASSED_ROUND = "This tablet is being passed round. Take it back with its PIN first."
_BY_TOKEN = CAMPAIGN.add_columns(Token.device).join(Token).where(Token.hash == bindparam("hash"))


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def token_hash(token: str) -> str:
    """A keyring's token ends in a dot and its campaign. That is kept, so that its seats can be listed."""
    secret, dot, campaign = token.partition(".")
    return digest(secret) + dot + campaign


@dataclass(frozen=True)
class Sitting:
    table: Table
    seat: Seat
    device: str

    def require_narrator(self, deed: str) -> None:
        if not self.seat.narrates:
            raise Forbidden(f"Only the {self.table.position.game.words.leader} can {deed}.")

    def require_organiser(self, deed: str) -> None:
        if not self.seat.runs_table:
            self.require_narrator(deed)
        if not self.seat.organises:
            raise Forbidden(f"Only the table's organiser can {deed}.")

    def require_own_seat(self) -> None:
        if isinstance(self.seat, PassedTablet):
            raise Forbidden(PASSED_ROUND)


@dataclass(frozen=True)
class Pass:
    """What a caller shows to get in."""

    campaign: str
    token: str
    # The same browser's pass at another table, where it was last passed round.
    beside: "Pass | None" = None


def seating(table: Table, device: str, now: datetime) -> Sitting | None:
    seat = next((seat for seat in table.world.seated if device in seat.devices), None)
    return Sitting(table, seat_for(as_seated(table.world, seat), device, now), device) if seat else None


def kept_by(table: Table, device: str) -> Seat | None:
    """The seat whose private notes a signed-out device may still refuse to others."""
    return next((seat for seat in table.world.seated if device in seat.keepers), None)


def requests_of_keeper(table: Table, device: str, now: datetime) -> list[NotesRequest]:
    seat = kept_by(table, device)
    return [each for each in requests_at(seat, now) if each["until"]] if seat else []


def device_of(tables: Tables, connection: Connection, shown: Pass) -> tuple[Table, str]:
    """The table that a token was made for, and its device, whether or not that has a seat."""
    row = connection.execute(_BY_TOKEN, {"hash": token_hash(shown.token)}).first()
    if row is None:
        raise NoSeat(
            "This device has no seat at that table, or it was deleted. Open its invite link to join."
        )
    if row.id != shown.campaign:
        raise Missing(NO_SUCH_CAMPAIGN)
    return tables.cache.at(connection, row.id, row.game, row.version, row.imported), row.device


def sitting_for(tables: Tables, connection: Connection, shown: Pass) -> Sitting:
    table, device = device_of(tables, connection, shown)
    if shown.beside:
        with suppress(NoSeat, Missing):
            sitting_for(tables, connection, shown.beside).require_own_seat()
    if sitting := seating(table, device, tables.now()):
        return sitting
    requests = requests_of_keeper(table, device, tables.now())
    facts: Json = {"campaign": table.id, "notes_requests": requests} if requests else {}
    former = [seat for seat in table.world.seats.values() if device in seat.former_devices]
    if former and all(seat.removed for seat in former):
        leader = table.position.game.words.leader
        raise NoSeat(
            f"Your seat at that table was removed, and your sheets stay with the {leader}. "
            "Ask them if you would like to play again.",
            removed=True,
        )
    if former or kept_by(table, device):
        raise NoSeat(
            "This device has no seat at that table any more. "
            "Your sheets are safe: open its invite link to come back.",
            **facts,
        )
    raise NoSeat("This device has no seat at that table any more. Open its invite link to ask for one.")


def sitting_of(tables: Tables, shown: Pass) -> Sitting:
    with tables.database.reading() as connection:
        return sitting_for(tables, connection, shown)


def still_sitting(tables: Tables, shown: Pass, device: str) -> Sitting:
    """After a move, its table is in memory already. Without a device, it asks the database."""
    table = None if shown.beside or not device else tables.cache.newest(shown.campaign)
    return (table and seating(table, device, tables.now())) or sitting_of(tables, shown)


@contextmanager
def writing_as(tables: Tables, shown: Pass) -> Iterator[tuple[Connection, Sitting]]:
    """Looks before it queues, so that nobody waits behind a caller who has no seat."""
    sitting_of(tables, shown)
    with tables.database.writing() as connection:
        yield connection, sitting_for(tables, connection, shown)


def issued(tables: Tables, token: str) -> bool:
    with tables.database.reading() as connection:
        return connection.execute(_BY_TOKEN, {"hash": token_hash(token)}).first() is not None
