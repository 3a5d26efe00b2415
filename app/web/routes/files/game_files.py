"""A campaign's game file, to download."""

from fastapi import APIRouter, Response

from app.rules.refusals import Missing
from app.table.views.reader import Reader
from app.table.views.seat_view import look
from app.web.guards.access import CAMPAIGN, OpenTables, Shown
from app.web.routes.api import campaigns
from app.web.routes.files.downloads import attachment

router = APIRouter(responses=campaigns.router.responses)

_TOML = {"content": {"application/toml": {"schema": {"type": "string"}}}}


@router.get(f"{CAMPAIGN}/game.toml", response_class=Response, responses={200: _TOML})
def export_game(tables: OpenTables, shown: Shown) -> Response:
    """The file that defines this campaign's game. Narrator only."""
    sitting, _ = look(tables, shown)
    sitting.require_organiser("download the game's file")
    game = sitting.table.position.game
    if not game.starters:
        raise Missing(f"{game.title} has no game file.")
    text = Reader(tables, sitting).look_up(f"{game.slug}/game_file")["definition"]
    return Response(text, headers=attachment(game.title, ".toml"), media_type="application/toml")
