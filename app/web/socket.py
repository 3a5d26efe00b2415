"""The push-only socket: a page as it stands on connecting, then a patch whenever the seat's view changes."""

import asyncio
import gzip
from collections.abc import Callable
from contextlib import suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from pydantic_core import to_json

from app.rules.model import Json
from app.rules.refusals import Refusal, TooFast
from app.table.live import Watcher
from app.table.reader import Reader
from app.table.tables import Sitting
from app.table.views import look
from app.web.access import pass_of, tables_of
from app.web.addresses import shared_origin
from app.web.errors import status_of
from app.web.patches import Patcher
from app.web.screens import Screen, fingerprint

router = APIRouter()

# Finds who is looking and what they see, afresh each time, so that a lost seat closes its socket.
Looking = Callable[[], tuple[Sitting, Json]]
# What a closing frame has room for.
REASON_BYTES = 123
WORTH_PACKING = 4000


@router.websocket("/c/{campaign}/live/{name}")
async def live(socket: WebSocket, campaign: str, name: str) -> None:
    tables, shown = tables_of(socket), pass_of(socket, campaign)
    args = {key: value for key, value in socket.query_params.items() if key != "gzip"}
    screen = Screen("pages", name, args, shared_origin(socket))
    await keep_current(socket, screen, lambda: look(tables, shown))


async def keep_current(socket: WebSocket, screen: Screen, looking: Looking) -> None:
    watchers = tables_of(socket).watchers
    # Accepted first, because a browser can't read why a handshake was refused.
    await socket.accept()
    with suppress(WebSocketDisconnect):
        try:
            campaign, seat = _admit(socket, looking()[0])
            with watchers.watching(campaign, seat) as watcher:
                await _push_until_gone(socket, screen, looking, watcher)
        except Refusal as refusal:
            reason = refusal.reason.encode()[:REASON_BYTES].decode(errors="ignore")
            await socket.close(4000 + status_of(refusal), reason)


def _admit(socket: WebSocket, sitting: Sitting) -> tuple[str, str]:
    if len(tables_of(socket).watchers.of(sitting.table.id)) >= socket.app.state.settings.max_sockets:
        raise TooFast("Too many screens are open on this campaign. Close one.", retry_after=5)
    return sitting.table.id, sitting.seat.id


async def _send(socket: WebSocket, message: bytes) -> None:
    # In place of per-message deflate, whose buffers cost every idle socket some 40 KB.
    if len(message) > WORTH_PACKING and "gzip" in socket.query_params:
        await socket.send_bytes(gzip.compress(message, 3))
    else:
        await socket.send_text(message.decode())


async def _push_until_gone(socket: WebSocket, screen: Screen, looking: Looking, watcher: Watcher) -> None:
    async def listen() -> None:
        while (await socket.receive())["type"] != "websocket.disconnect":
            pass

    listening = asyncio.create_task(listen())
    listening.add_done_callback(lambda _: watcher.stale.set())
    patcher, seen = Patcher(), ""

    def news() -> bytes | None:
        nonlocal seen
        sitting, view = looking()
        if seen == (seen := fingerprint(view)):
            return None
        patch = patcher.patch(screen.draw(view, Reader(tables_of(socket), sitting), bare=True, seen=seen))
        return to_json(patch) if patch else None

    try:
        while not listening.done():
            watcher.stale.clear()
            if message := news():
                await _send(socket, message)
            del message
            await watcher.stale.wait()
    finally:
        listening.cancel()
