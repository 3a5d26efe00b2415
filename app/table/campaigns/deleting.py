"""Removes a campaign a little at a time, so that other tables' moves go in between.

Only one that isn't `whole` is removed. Nothing opens such a campaign, so a crash shows nobody half of one.
"""

import logging
from collections.abc import Iterable, Iterator
from functools import partial

from sqlalchemy import ColumnClause, Connection, delete, literal_column, select, update
from sqlalchemy.exc import OperationalError

from app.rules.caches import forget_texts
from app.store.database import Database
from app.store.erasing import MARK_TRACES
from app.store.errors import disk_trouble
from app.store.models import Campaign, Entry, Item, Link, Move, Note, Picture, Post, Record, Token
from app.table.journal import search

ROWS_A_STEP = 100
_BULKY: dict[type[Entry | Move | Record | Picture], int] = {
    Entry: ROWS_A_STEP,
    Move: ROWS_A_STEP,
    Item: ROWS_A_STEP,
    Note: 20,
    Picture: 1,
}
_ROW: ColumnClause[int] = literal_column("rowid")

logger = logging.getLogger("picnic")


def shut(connection: Connection, campaign: str) -> None:
    """Once this is committed, the campaign is gone for everyone. The new version stops a move in flight."""
    connection.execute(
        update(Campaign).where(Campaign.id == campaign).values(whole=False, version=Campaign.version + 1)
    )
    for model in (Token, Link, Post):
        connection.execute(delete(model).where(model.campaign_id == campaign))


def left_behind(database: Database) -> list[str]:
    """Once the server is serving, some of them may be imports that are still going on."""
    with database.reading() as connection:
        return list(connection.scalars(select(Campaign.id).where(~Campaign.whole)))


def clear_away(database: Database, campaigns: Iterable[str]) -> None:
    try:
        if doomed := set(left_behind(database)).intersection(campaigns):
            for campaign in doomed:
                database.write_in_steps(partial(_removing, campaign=campaign))
            database.erase_deleted()
            forget_texts()
    except OperationalError as error:
        if not (trouble := disk_trouble(error)):
            raise
        logger.warning("The disk %s, so a campaign's remains will be cleared at the next start.", trouble)


def _removing(connection: Connection, campaign: str) -> Iterator[None]:
    if not connection.scalar(select(Campaign.id).where(Campaign.id == campaign, ~Campaign.whole)):
        return
    yield from search.forgetting(connection, campaign, ROWS_A_STEP)
    for model, rows in _BULKY.items():
        some = select(_ROW).select_from(model).where(model.campaign_id == campaign).limit(rows)
        while connection.execute(delete(model).where(_ROW.in_(some.correlate(None)))).rowcount:
            yield
    connection.execute(delete(Campaign).where(Campaign.id == campaign))
    connection.exec_driver_sql(MARK_TRACES)
