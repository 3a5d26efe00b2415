"""The script in and out, as Markdown files. A preview changes nothing."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from tempfile import SpooledTemporaryFile
from typing import Annotated, TypeVar

from fastapi import APIRouter, Query, Request, Response
from pydantic import Field
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import UploadFile

from app.rules.refusals import Malformed
from app.table.files.script import exporting, importing
from app.table.files.script.reading import Choices
from app.table.seats.sitting import Pass, sitting_of
from app.web.drawing.environment import page
from app.web.guards.access import CAMPAIGN, OpenTables, Shown, tables_of
from app.web.guards.gate import admit_move
from app.web.guards.heavy_work import in_turn
from app.web.routes.api import campaigns
from app.web.routes.files.downloads import IN_MEMORY, Download, attachment, spooled

T = TypeVar("T")

# Included with the larger limit on bodies.
router = APIRouter(responses=campaigns.router.responses)

_BYTES = {"schema": {"type": "string", "format": "binary"}}
_SEVERAL = {
    "schema": {"type": "object", "properties": {"files": {"type": "array", "items": _BYTES["schema"]}}}
}
_FILES = {"requestBody": {"content": {"application/octet-stream": _BYTES, "multipart/form-data": _SEVERAL}}}


class Asked(Choices):
    name: str = Field(default="", max_length=500, description="The name of the file that is the body.")
    confirm: bool = Field(default=False, description="Make room by deleting pictures that no entry has.")


@asynccontextmanager
async def _uploads(request: Request, name: str) -> AsyncIterator[importing.Uploads]:
    if request.headers.get("content-type", "").startswith("multipart/form-data"):
        async with request.form() as form:
            files = [each for _, each in form.multi_items() if isinstance(each, UploadFile) and each.filename]
            if not files:
                raise Malformed("Choose some files first.")
            yield [(each.filename or "", each.file) for each in files]
        return
    with SpooledTemporaryFile(IN_MEMORY) as upload:
        async for piece in request.stream():
            upload.write(piece)
        yield [(name, upload)]


async def _with_files(request: Request, shown: Pass, asked: Asked, work: Callable[..., T]) -> T:
    tables = tables_of(request)
    admit_move(request, shown)
    (await run_in_threadpool(sitting_of, tables, shown)).require_narrator("import into the script")
    async with _uploads(request, asked.name) as uploads:
        job = partial(work, tables, shown, uploads, asked)
        return await in_turn(request, job)


@router.post(f"{CAMPAIGN}/script/preview", openapi_extra=_FILES)
async def preview_script(
    request: Request, shown: Shown, asked: Annotated[Asked, Query()]
) -> importing.ScriptPreview:
    """What Markdown, a spreadsheet or a zip would add, change and leave out. Narrator only."""
    return await _with_files(request, shown, asked, importing.preview)


@router.post(f"{CAMPAIGN}/script/import", status_code=201, openapi_extra=_FILES)
async def import_script(
    request: Request, shown: Shown, asked: Annotated[Asked, Query()]
) -> importing.ScriptImported:
    """Do what the preview says, as one move. It reveals nothing, and deletes no entry. Narrator only."""
    return await _with_files(request, shown, asked, partial(importing.bring_in, confirmed=asked.confirm))


@router.post("/c/{campaign}/script/preview", include_in_schema=False)
async def preview_on_the_page(
    request: Request, tables: OpenTables, shown: Shown, asked: Annotated[Asked, Query()]
) -> Response:
    preview = await preview_script(request, shown, asked)
    game = (await run_in_threadpool(sitting_of, tables, shown)).table.position.game
    return await run_in_threadpool(
        page, "parts/script/preview.html", preview=preview, game=game, campaign=shown.campaign
    )


@router.get(
    f"{CAMPAIGN}/script.zip",
    response_class=Response,
    responses={200: {"content": {"application/zip": _BYTES}}},
)
async def export_script(
    request: Request,
    tables: OpenTables,
    shown: Shown,
    adventure: Annotated[str | None, Query(description="The id of the only one to take.")] = None,
    events: Annotated[bool, Query(description="Take the calendar's coming events too.")] = True,
) -> Response:
    """The script as Markdown files and pictures, secrets included. Narrator only."""
    admit_move(request, shown)
    write = partial(spooled, partial(exporting.export_script, tables, shown, adventure, events))
    file, name = await in_turn(request, write)
    return Download(file, attachment(name, ".zip"), "application/zip")
