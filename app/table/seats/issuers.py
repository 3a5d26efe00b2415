"""A device link is good only while the device that issued it could issue it again."""

from sqlalchemy import Connection, select, update

from app.rules.seats import Seat
from app.store.models import Link
from app.table.caches.open_tables import Table


def may_issue(issuer: Seat, seat: str) -> bool:
    return issuer.organises or (issuer.id == seat and issuer.role != "viewer")


def still_backed(table: Table, device: str | None, seat: str) -> bool:
    """A link with no issuing device is the host's own."""
    return device is None or any(
        device in each.devices and may_issue(each, seat) for each in table.world.seated
    )


def withdraw_unbacked(connection: Connection, table: Table) -> None:
    """Marks them, so that giving a role back doesn't bring its links back too."""
    links = select(Link.hash, Link.issuer, Link.seat).where(Link.campaign_id == table.id, ~Link.withdrawn)
    for link in connection.execute(links).all():
        if not still_backed(table, link.issuer, link.seat):
            connection.execute(update(Link).where(Link.hash == link.hash).values(withdrawn=True))
