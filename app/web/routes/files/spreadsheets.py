"""Item lists as spreadsheets. A preview changes nothing; the move `table/import_items` applies it."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from starlette.concurrency import run_in_threadpool

from app.table.files import spreadsheets
from app.table.files.grids import NoNames
from app.table.files.letters import CodePage
from app.web.drawing.environment import page
from app.web.guards.access import CAMPAIGN, OpenTables, Shown
from app.web.guards.gate import admit_move
from app.web.guards.heavy_work import in_turn
from app.web.routes.api import campaigns
from app.web.routes.files.downloads import attachment

router = APIRouter(responses=campaigns.router.responses)

Named = Annotated[str | None, Query(alias="list", description="Another of the campaign's lists, by its key.")]
NameColumn = Annotated[str | None, Query(description="The header that the names are under, such as `title`.")]
Encoding = Annotated[CodePage | None, Query(description="For a CSV file whose code page was guessed wrong.")]
_CSV = {"content": {"text/csv": {"schema": {"type": "string"}}}}
_WORKBOOK = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
_SPREADSHEET = {"content": _CSV["content"] | _WORKBOOK}


@router.get(f"{CAMPAIGN}/items.csv", response_class=Response, responses={200: _CSV})
def export_items(tables: OpenTables, shown: Shown, named: Named = None) -> Response:
    """The game's price list or, in a game without one, the stash. Narrator only."""
    name, file = spreadsheets.export_items(tables, shown, named)
    return Response(file, headers=attachment(name, f"-{named or 'items'}.csv"), media_type="text/csv")


@router.post(f"{CAMPAIGN}/items/preview", openapi_extra={"requestBody": _SPREADSHEET})
async def preview_items(
    request: Request,
    tables: OpenTables,
    shown: Shown,
    named: Named = None,
    name_column: NameColumn = None,
    encoding: Encoding = None,
) -> spreadsheets.Preview:
    """What a CSV, .xlsx or .ods file would do to that list. Changes nothing. Narrator only."""
    admit_move(request, shown)
    file = await request.body()
    return await in_turn(
        request, partial(spreadsheets.preview_items, tables, shown, file, named, name_column, encoding)
    )


@router.post("/c/{campaign}/items/preview", include_in_schema=False)
async def preview_on_the_page(
    request: Request,
    tables: OpenTables,
    shown: Shown,
    named: Named = None,
    name_column: NameColumn = None,
    encoding: Encoding = None,
) -> Response:
    try:
        preview = await preview_items(request, tables, shown, named, name_column, encoding)
    except NoNames as refusal:
        if not (headers := refusal.facts["headers"]):
            raise
        return await run_in_threadpool(page, "parts/lists/item_names.html", into=named, headers=headers)
    return await run_in_threadpool(
        page, "parts/lists/item_preview.html", preview=preview, into=named, picked=name_column
    )
