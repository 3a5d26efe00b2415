"""The push-only socket: a page as it stands on connecting, then a patch whenever the seat's view changes."""

import asyncio
from contextlib import suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from pydantic_core import to_json

from app.rules.refusals import Refusal
from app.table.live import Watcher
from app.table.reader import Reader
from app.table.tables import Pass, Tables
from app.table.views import look
from app.web.access import pass_of, tables_of
from app.web.addresses import shared_origin
from app.web.errors import status_of
from app.web.patches import Patcher
from app.web.screens import Screen, fingerprint

router = APIRouter()


@router.websocket("/c/{campaign}/live/{name}")
async def live(socket: WebSocket, campaign: str, name: str) -> None:
    tables, shown = tables_of(socket), pass_of(socket, campaign)
    screen = Screen("pages", name, socket.query_params, shared_origin(socket))
    # Accepted first, because a browser can't read why a handshake was refused.
    await socket.accept()
    with suppress(WebSocketDisconnect):
        try:
            seat = look(tables, shown)[0].seat.id
            with tables.watchers.watching(campaign, seat) as watcher:
                await _push_until_gone(socket, tables, shown, screen, watcher)
        except Refusal as refusal:
            await socket.close(4000 + status_of(refusal))


async def _push_until_gone(
    socket: WebSocket, tables: Tables, shown: Pass, screen: Screen, watcher: Watcher
) -> None:
    async def listen() -> None:
        while (await socket.receive())["type"] != "websocket.disconnect":
            pass

    listening = asyncio.create_task(listen())
    listening.add_done_callback(lambda _: watcher.stale.set())
    patcher, seen = Patcher(), ""

    def news() -> str | None:
        nonlocal seen
        sitting, view = look(tables, shown)
        if seen == (seen := fingerprint(view)):
            return None
        patch = patcher.patch(screen.draw(view, Reader(tables, sitting), bare=True))
        return to_json(patch).decode() if patch else None

    try:
        while not listening.done():
            watcher.stale.clear()
            if message := news():
                await socket.send_text(message)
            del message
            await watcher.stale.wait()
    finally:
        listening.cancel()
