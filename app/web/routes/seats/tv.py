"""The view-only screen. It sets no cookie, so a laptop that drives the TV keeps its own seat."""

import base64

from fastapi import APIRouter, Request, Response, WebSocket
from fastapi.responses import HTMLResponse
from starlette.requests import HTTPConnection
from starlette.routing import WebSocketRoute

from app.rules.model import Json
from app.rules.records.record import find
from app.rules.refusals import Missing
from app.table.caches.tracked_view import View
from app.table.seats.sitting import Sitting
from app.table.seats.tv import watch
from app.table.views.reader import Reader
from app.web.drawing.screens import Screen
from app.web.guards.access import tables_of
from app.web.guards.addresses import shared_origin
from app.web.guards.gate import admit_newcomer
from app.web.live.socket import keep_current
from app.web.routes.api.campaigns import as_json
from app.web.routes.pictures import served

router = APIRouter()


def _watch(request: HTTPConnection, campaign: str, code: str) -> tuple[Sitting, View]:
    try:
        return watch(tables_of(request), campaign, code)
    except Missing:
        # Only misses count, or a screen that polls would use up its household's tries at joining.
        admit_newcomer(request)
        raise


def _screen(request: HTTPConnection, code: str) -> Screen:
    return Screen("tv", "screen", {"code": code}, shared_origin(request))


@router.get("/api/v1/tv/{campaign}/{code}", response_model=Json)
async def tv_view(request: Request, campaign: str, code: str) -> Response:
    """The campaign as everyone sees it. The code comes from `table/make_tv_link`; no token is needed."""
    return as_json(_watch(request, campaign, code)[1])


@router.get("/tv/{campaign}/{code}", include_in_schema=False)
async def tv_page(request: Request, campaign: str, code: str) -> HTMLResponse:
    sitting, view = _watch(request, campaign, code)
    return await _screen(request, code).respond(request, view, Reader(tables_of(request), sitting))


@router.get("/tv/{campaign}/{code}/portraits/{character}", include_in_schema=False)
async def tv_portrait(request: Request, campaign: str, code: str, character: str) -> Response:
    picture = find(_watch(request, campaign, code)[0].table.world.portraits, character, "portrait")
    return Response(base64.b64decode(picture + "==="), media_type="image/webp")


@router.get("/tv/{campaign}/{code}/pictures/{picture}", include_in_schema=False)
def tv_picture(request: Request, campaign: str, code: str, picture: str, small: bool = False) -> Response:
    return served(request, _watch(request, campaign, code)[0], picture, small=small)


async def _live(socket: WebSocket) -> None:
    campaign, code = socket.path_params["campaign"], socket.path_params["code"]
    home = f"/tv/{campaign}/{code.lower()}"
    await keep_current(socket, _screen(socket, code), lambda _: _watch(socket, campaign, code)[0], home)


socket_route = WebSocketRoute("/tv/{campaign}/{code}/live", _live)
