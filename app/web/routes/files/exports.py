"""Exports and imports, and the end of a campaign."""

import hashlib
from functools import partial
from io import BufferedIOBase
from tempfile import SpooledTemporaryFile
from typing import IO, Annotated, Any, cast

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import RedirectResponse
from pydantic import BaseModel
from pydantic_core import to_json
from starlette.datastructures import UploadFile

from app.rules.model import Json
from app.rules.refusals import Malformed, Refusal
from app.table.files import characters, exporting, formats, importing
from app.table.seats import doors
from app.table.seats.tokens import Admitted, admitted_before, form_token
from app.web.guards.access import CAMPAIGN, COOKIE_PREFIX, OpenTables, Shown, device_label, tables_of
from app.web.guards.gate import PASSPHRASE_HEADER, admit_move, admit_new_campaign
from app.web.guards.heavy_work import in_turn
from app.web.routes.api import bodies, campaigns
from app.web.routes.files.downloads import IN_MEMORY, Download, attachment, spooled
from app.web.routes.files.import_form import NO_FILE, admitted_form, text_of
from app.web.routes.seats.doors import Typed, enter, home_page

router = APIRouter(responses=campaigns.router.responses)
# Included with the larger limit on bodies.
imports = APIRouter(responses=campaigns.router.responses)


def _takes(model: type[BaseModel]) -> Json:
    """Describes a body that the route reads for itself. openapi.py adds the schema."""
    schema = {"$ref": f"#/components/schemas/{model.__name__}"}
    return {"requestBody": {"required": True, "content": {"application/json": {"schema": schema}}}}


def _fingerprint(upload: IO[bytes]) -> str:
    upload.seek(0)
    return hashlib.file_digest(cast(BufferedIOBase, upload), "sha256").hexdigest()


async def _import(request: Request, upload: IO[bytes], once: str = "") -> Admitted:
    tables, label = tables_of(request), device_label(request)

    def work() -> Admitted:
        token = form_token(once, "import", _fingerprint(upload)) if once else None
        # Checking a file is slow, and a repeat needn't wait for it again.
        return admitted_before(tables, token) or importing.import_campaign(tables, upload, label, token)

    return await in_turn(request, work)


@router.get(f"{CAMPAIGN}/export", response_model=formats.CampaignFile)
async def export_campaign(request: Request, tables: OpenTables, shown: Shown) -> Response:
    """The campaign as one JSON document, with your own private notes and nobody else's. Narrator only."""
    admit_move(request, shown)
    file, name = await in_turn(request, lambda: spooled(partial(exporting.export_campaign, tables, shown)))
    return Download(file, attachment(name, f"-{tables.now():%Y-%m-%d}.json"), "application/json")


_PASSPHRASE: dict[str, Any] = {
    "name": PASSPHRASE_HEADER,
    "in": "header",
    "description": "The host's, percent-encoded, where one is set.",
    "schema": {"type": "string"},
}


@imports.post(
    "/api/v1/campaigns/import",
    status_code=201,
    openapi_extra=_takes(formats.CampaignFile) | {"parameters": [_PASSPHRASE]},
)
async def import_campaign(request: Request) -> bodies.Created:
    """Make a new campaign from an export, and take its narrator's seat. The other seats are unclaimed."""
    admit_new_campaign(request)
    with SpooledTemporaryFile(IN_MEMORY) as upload:
        async for piece in request.stream():
            upload.write(piece)
        return campaigns.created(await _import(request, upload))


@imports.post("/campaigns/import", include_in_schema=False)
async def import_from_the_page(request: Request, tables: OpenTables) -> Response:
    try:
        form = await admitted_form(request)
        try:
            if not isinstance(file := form.get("file"), UploadFile):
                raise Malformed(NO_FILE)
            return enter(request, await _import(request, file.file, text_of(form, "once")))
        finally:
            await form.close()
    except Refusal as refusal:
        return home_page(request, tables, {}, refusal)


@router.get(f"{CAMPAIGN}/characters/{{character}}/export", response_model=formats.CharacterFile)
def export_character(tables: OpenTables, shown: Shown, character: str) -> Response:
    """One character as a JSON document. For its player, whose private notes go with it, or the narrator."""
    file = characters.export_character(tables, shown, character)
    headers = attachment(file["character"]["name"], ".json")
    return Response(to_json(file, indent=2), headers=headers, media_type="application/json")


@router.post(f"{CAMPAIGN}/characters/import", status_code=201, openapi_extra=_takes(formats.CharacterFile))
async def import_character(
    request: Request,
    tables: OpenTables,
    shown: Shown,
    notes_only: Annotated[
        bool, Query(description="Take the file's private notes, and no character.")
    ] = False,
) -> bodies.Moved:
    """Add an exported character, played by this seat. `outcome.character` is its new id."""
    bring = characters.import_private_notes if notes_only else characters.import_character
    admit_move(request, shown)
    return bodies.Moved(**await in_turn(request, partial(bring, tables, shown, await request.body())))


@router.delete(CAMPAIGN, status_code=204)
def delete_campaign(request: Request, tables: OpenTables, shown: Shown) -> None:
    """Delete the campaign for everyone, for good. Narrator only."""
    admit_move(request, shown)
    doors.delete_campaign(tables, shown)


@router.post("/c/{campaign}/delete", include_in_schema=False)
def delete_from_the_page(request: Request, tables: OpenTables, shown: Shown, sure: Typed = "") -> Response:
    admit_move(request, shown)
    doors.delete_campaign(tables, shown, sure=bool(sure))
    response = RedirectResponse("/", 303)
    response.delete_cookie(COOKIE_PREFIX + shown.campaign)
    return response
