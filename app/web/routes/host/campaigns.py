"""A narrator's way back in, and clearing samples away."""

from typing import Annotated

from fastapi import Form, Request, Response
from pydantic import StringConstraints

from app.rules.refusals import Missing
from app.rules.words import counted
from app.table.caches.open_tables import Table
from app.table.campaigns.old_samples import clear_samples
from app.table.hosting.campaign_list import every_campaign
from app.table.seats.doors import issue_link
from app.web.drawing.environment import page
from app.web.guards.access import OpenTables
from app.web.routes.host.overview import address_for_others
from app.web.routes.host.page import back_to_the_page, guarded_router

router = guarded_router()

SAMPLES_AT_ONCE = 200
# A campaign's id, and its version when it was listed. `\w` would compile to 5 MB, for every alphabet.
Seen = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9_]{1,40}:[0-9]{1,12}$")]


def _narrators(table: Table) -> dict[str, str]:
    return {seat.id: seat.name for seat in table.world.seated if seat.narrates}


def _way_back_in(table: Table, **made: str) -> Response:
    return page(
        "host/way_back_in.html", id=table.id, name=table.world.name, narrators=_narrators(table), made=made
    )


@router.get("/campaigns/{campaign}")
def way_back_in(tables: OpenTables, campaign: str) -> Response:
    with tables.database.reading() as connection:
        return _way_back_in(tables.by_id(connection, campaign))


@router.post("/campaigns/{campaign}")
def make_link(request: Request, tables: OpenTables, campaign: str, seat: Annotated[str, Form()]) -> Response:
    with tables.database.writing() as connection:
        table = tables.by_id(connection, campaign)
        if seat not in _narrators(table):
            raise Missing("That seat doesn't narrate this campaign, so no link was made.")
        path = f"/link/{issue_link(tables, connection, table, seat)}"
    return _way_back_in(table, seat=_narrators(table)[seat], path=path, origin=address_for_others(request))


@router.get("/samples")
def samples(tables: OpenTables, changed_too: bool = False) -> Response:
    """One change may be a whole evening's prep, so a changed sample is ticked only on request."""
    with tables.database.reading() as connection:
        found = [each for each in reversed(every_campaign(connection)) if each.sample]
    # The played come last, so that those which are kept never crowd out the rest.
    shown = sorted(found, key=lambda each: each.played)[:SAMPLES_AT_ONCE]
    old = {each.id: each.changes for each in shown if each.is_old(tables.now()) and not each.played}
    ticked = {id for id, changes in old.items() if changed_too or not changes}
    return page(
        "host/samples.html",
        samples=shown,
        more=len(found) - len(shown),
        ticked=ticked,
        unticked=old.keys() - ticked,
    )


@router.post("/samples")
def clear(
    request: Request,
    tables: OpenTables,
    sample: Annotated[list[Seen], Form(default_factory=list, max_length=SAMPLES_AT_ONCE)],
) -> Response:
    versions = {id: int(version) for id, version in (each.split(":") for each in sample)}
    if not versions:
        return back_to_the_page(request, "No sample was ticked, so none was cleared away.")
    cleared = len(clear_samples(tables, versions))
    lines = [f"Cleared away {counted(cleared, 'sample')}."]
    if left := len(versions) - cleared:
        lines.append(f"Left {counted(left, 'campaign')} alone that had changed since the list was drawn.")
    return back_to_the_page(request, *lines)
