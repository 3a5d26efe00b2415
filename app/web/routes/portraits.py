"""Takes a character's portrait in its turn, and serves it to those at the table."""

import base64

from fastapi import APIRouter, Request, Response

from app.rules.records.record import find
from app.table.seats.sitting import sitting_of
from app.web.guards.access import CAMPAIGN, OpenTables, Shown
from app.web.guards.heavy_work import turn_for
from app.web.routes.api import campaigns

router = APIRouter()
# Included ahead of the route that takes every other move.
uploads = APIRouter()


@uploads.post(f"{CAMPAIGN}/moves/table/set_portrait", include_in_schema=False)
async def set_portrait(request: Request, shown: Shown) -> Response:
    """It waits among the uploads, and not in its campaign's line, where taps would wait behind it."""
    await request.body()
    async with turn_for(request):
        return await campaigns.make_move(request, shown.campaign, "table", "set_portrait")


@router.get("/c/{campaign}/portraits/{character}", response_class=Response)
async def portrait(tables: OpenTables, shown: Shown, character: str) -> Response:
    """A WebP picture. Use the address in the character's `portrait`, which changes when the picture does."""
    picture = find(sitting_of(tables, shown).table.world.portraits, character, "portrait")
    headers = {"Cache-Control": "private, max-age=31536000"}
    # Spare padding is ignored, and an imported picture may lack its own.
    return Response(base64.b64decode(picture + "==="), media_type="image/webp", headers=headers)
