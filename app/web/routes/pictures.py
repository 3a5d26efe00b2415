"""Takes the narrator's pictures, and serves each to those who have been shown it."""

import zlib
from tempfile import SpooledTemporaryFile

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel
from starlette.concurrency import run_in_threadpool

from app.rules.common.script.pictures import is_shown
from app.rules.refusals import Missing
from app.table.pictures import storage
from app.table.pictures.encoding import encode
from app.table.seats.sitting import Sitting, sitting_of
from app.web.guards.access import CAMPAIGN, OpenTables, Shown, tables_of
from app.web.guards.gate import admit_move
from app.web.guards.heavy_work import in_turn
from app.web.routes.api import campaigns
from app.web.routes.files.downloads import IN_MEMORY

router = APIRouter(responses=campaigns.router.responses)
# Included with a picture's limit on bodies.
uploads = APIRouter(responses=campaigns.router.responses)

_A_FILE = {"image/*": {"schema": {"type": "string", "format": "binary"}}}


class Uploaded(BaseModel):
    picture: str


@uploads.post(
    f"{CAMPAIGN}/pictures",
    status_code=201,
    openapi_extra={"requestBody": {"required": True, "content": _A_FILE}},
)
async def upload_picture(
    request: Request, tables: OpenTables, shown: Shown, confirm: bool = False
) -> Uploaded:
    """Add a JPEG, PNG, WebP or HEIC file, for `table/set_picture` or `![words](picture:ID)`. Narrator only.

    Past the quota, `confirm` deletes the pictures that no entry has any more.
    """
    admit_move(request, shown)
    (await run_in_threadpool(sitting_of, tables, shown)).require_narrator("add pictures")
    with SpooledTemporaryFile(IN_MEMORY) as upload:
        async for piece in request.stream():
            upload.write(piece)

        def work() -> Uploaded:
            upload.seek(0)
            picture = encode(upload.read())
            storage.store(tables, shown.campaign, [picture], confirmed=confirm)
            return Uploaded(picture=picture.id)

        return await in_turn(request, work)


@router.get("/c/{campaign}/pictures/{picture}", response_class=Response)
def picture(
    request: Request, tables: OpenTables, shown: Shown, picture: str, small: bool = False
) -> Response:
    """A WebP picture, or its `small` version for lists. 404 to a seat that hasn't been shown it."""
    return served(request, sitting_of(tables, shown), picture, small=small)


def served(request: Request, sitting: Sitting, picture: str, *, small: bool) -> Response:
    file = None
    if is_shown(sitting.table.world, sitting.seat, picture):
        with tables_of(request).database.reading() as connection:
            file = storage.read(connection, sitting.table.id, picture, small=small)
    if file is None:
        raise Missing(storage.NO_SUCH_PICTURE)
    # A browser asks before each use of its copy, and after Hide is answered 404.
    headers = {"Cache-Control": "private, no-cache", "ETag": f'"{zlib.crc32(file):x}"'}
    if headers["ETag"] in request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers=headers)
    return Response(file, media_type="image/webp", headers=headers)
