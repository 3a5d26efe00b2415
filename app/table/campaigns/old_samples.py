"""Clearing samples away: any, for the host, and its own, for a browser."""

from collections.abc import Mapping
from contextlib import suppress

from sqlalchemy import select

from app.rules.refusals import Missing, NoSeat
from app.store.models import Campaign
from app.table.campaigns import deleting
from app.table.hosting.campaign_list import IS_SAMPLE, MOVES_TO_LAY_A_SAMPLE
from app.table.seats.sitting import Pass, sitting_of
from app.table.tables import Tables


def samples_among(tables: Tables, campaigns: list[str]) -> dict[str, bool]:
    """For each that began as a sample, whether it has been played since."""
    samples = select(Campaign.id, Campaign.version).where(Campaign.id.in_(campaigns), IS_SAMPLE)
    with tables.database.reading() as connection:
        return {id: version > MOVES_TO_LAY_A_SAMPLE for id, version in connection.execute(samples)}


def clear_samples(tables: Tables, versions: Mapping[str, int]) -> list[str]:
    """Deletes each that is a sample and still at the version that was seen. Gives those that went."""
    with tables.database.writing() as connection:
        asked = connection.execute(
            select(Campaign.id, Campaign.version).where(Campaign.whole, IS_SAMPLE, Campaign.id.in_(versions))
        )
        doomed = [id for id, version in asked if versions[id] == version]
        for id in doomed:
            deleting.shut(connection, id)
    for id in doomed:
        tables.forget(id)
    deleting.clear_away(tables.database, doomed)
    return doomed


def clear_own_samples(tables: Tables, passes: list[Pass]) -> list[str]:
    """One that somebody else has joined is never among them."""
    versions = {}
    for shown in passes:
        # One may have gone since the page was drawn.
        with suppress(NoSeat, Missing):
            sitting = sitting_of(tables, shown)
            if sitting.seat.organises and not sitting.table.world.seated[1:]:
                versions[shown.campaign] = sitting.table.version
    return clear_samples(tables, versions) if versions else []
