"""The socket: the page, unless the screen has it, then a patch whenever what it shows changes.

All that a page ever says is that it is hidden. It is then sent only what would call its player back.
"""

import asyncio
import gzip
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from fastapi import WebSocket, WebSocketDisconnect
from pydantic_core import to_json
from starlette.routing import WebSocketRoute

from app.rules.refusals import Refusal, TooFast
from app.rules.seats import PassedTablet
from app.table.caches.threads import sparing_the_loop, take_turn
from app.table.caches.tracked_view import View
from app.table.seats.sitting import Sitting, still_sitting
from app.table.views.reader import Reader
from app.table.views.seat_view import view_at
from app.table.watchers import Watcher
from app.web.drawing.assets import edition
from app.web.drawing.environment import templates
from app.web.drawing.screens import OUTDATED, Screen
from app.web.guards.access import pass_of, tables_of
from app.web.guards.addresses import invite_origin, shared_origin
from app.web.guards.errors import status_of
from app.web.guards.gate import know_device
from app.web.live.following import Follower
from app.web.live.patches import Patch

# Finds who is looking, afresh each time, so that a lost seat closes its socket. It is given their device,
# once that is known.
Looking = Callable[[str], Sitting]
# What a closing frame has room for.
REASON_BYTES = 123
WORTH_PACKING = 4000
# The rest of a socket's query is its page's.
OF_THE_SOCKET = ("gzip", "edition", "seen", "hidden")
# A page that hears nothing for a little longer than this starts to poll.
HEARTBEAT_SECONDS = 4
# Beats that fall within so many seconds are sent together, since waking up costs more than a beat.
TOGETHER = 0.1
SUMMONS = "parts/seats/summons.html"


async def _live(socket: WebSocket) -> None:
    campaign, name = socket.path_params["campaign"], socket.path_params["name"]
    tables, shown = tables_of(socket), pass_of(socket, campaign)
    args = {key: value for key, value in socket.query_params.items() if key not in OF_THE_SOCKET}
    screen = Screen("pages", name, args, shared_origin(socket), invite_origin=invite_origin(socket))

    def looking(device: str) -> Sitting:
        sitting = still_sitting(tables, shown, device)
        if not device:
            know_device(socket, shown)
        return sitting

    await keep_current(socket, screen, looking, f"/c/{campaign}")


socket_route = WebSocketRoute("/c/{campaign}/live/{name}", _live)


async def keep_current(socket: WebSocket, screen: Screen, looking: Looking, home: str) -> None:
    """`home` is the address that this screen fetches pictures under."""
    campaign, tables = socket.path_params["campaign"], tables_of(socket)

    def look() -> tuple[Sitting, View]:
        sitting = looking(device)
        return sitting, view_at(tables, sitting, home)

    # Accepted first, because a browser can't read why a handshake was refused.
    await socket.accept()
    with suppress(WebSocketDisconnect):
        # A page that has stayed open over an upgrade reloads.
        if socket.query_params.get("edition") != edition():
            return await socket.close(4000 + OUTDATED)
        await take_turn(socket)
        try:
            seat, device = _admit(socket, await sparing_the_loop(campaign, lambda: looking("")))
            with tables.watchers.watching(campaign, seat) as watcher:
                await _Line(socket, campaign, screen, look, watcher).hold()
        except Refusal as refusal:
            reason = refusal.reason.encode()[:REASON_BYTES].decode(errors="ignore")
            await socket.close(4000 + status_of(refusal), reason)


def _admit(socket: WebSocket, sitting: Sitting) -> tuple[str, str]:
    if len(tables_of(socket).watchers.of(sitting.table.id)) >= socket.app.state.settings.max_sockets:
        raise TooFast("Too many screens are open on this campaign. Close one.", retry_after=5)
    seat = sitting.seat
    return (seat.lender if isinstance(seat, PassedTablet) else seat).id, sitting.device


async def _send(socket: WebSocket, message: bytes) -> None:
    # In place of per-message deflate, whose buffers cost every idle socket some 40 KB.
    packed = len(message) > WORTH_PACKING and "gzip" in socket.query_params
    try:
        await (socket.send_bytes(gzip.compress(message, 3)) if packed else socket.send_text(message.decode()))
    except RuntimeError:
        # uvicorn's answer once it has given up on a sleeping phone, until the connection has ended.
        raise WebSocketDisconnect from None


class _Line:
    """One open screen, and what it has been sent."""

    def __init__(
        self,
        socket: WebSocket,
        campaign: str,
        screen: Screen,
        looking: Callable[[], tuple[Sitting, View]],
        watcher: Watcher,
    ) -> None:
        self._socket, self._campaign = socket, campaign
        self._look, self._watcher, self._summons = looking, watcher, ""
        # None once the page is hidden.
        self._follower: Follower | None = None
        if "hidden" not in socket.query_params:
            self._follower = Follower(screen, socket.query_params.get("seen"))

    async def hold(self) -> None:
        """Until either side ends it."""
        listening = asyncio.create_task(self._listen())
        listening.add_done_callback(lambda _: self._watcher.ring())
        try:
            await self._push(listening.done)
        finally:
            listening.cancel()

    async def _listen(self) -> None:
        while (await self._socket.receive())["type"] != "websocket.disconnect":
            if self._follower:
                self._follower = None
                # The page drops the patches that were on their way, and one of those may have called it.
                self._watcher.stale = True
                self._watcher.ring()

    async def _push(self, ended: Callable[[], bool]) -> None:
        watcher = self._watcher
        # Counted from the last message, so that its timing gives no secret move away.
        beat = watcher.loop.time()
        while not ended():
            if stale := watcher.stale:
                await take_turn(self._socket)
                watcher.stale = False
            # A drawing is as old as its view, however long it takes.
            at, hidden = time.time(), not self._follower
            news = await self._news() if stale else None
            # A timer may ring a moment early.
            if news or (not hidden and beat - watcher.loop.time() < 0.01):
                await _send(self._socket, to_json({"at": at, "summons" if hidden else "patch": news}))
                beat = (watcher.loop.time() + HEARTBEAT_SECONDS) // TOGETHER * TOGETHER
            del news
            if not ended():
                await watcher.rest(None if hidden else beat)

    async def _news(self) -> Patch | str | None:
        draw = partial(self._patch, self._follower) if self._follower else self._call
        return await sparing_the_loop(self._campaign, draw)

    def _patch(self, follower: Follower) -> Patch | str | None:
        # In a thread, it mustn't miss someone who comes just as its seat is given the table to run.
        self._watcher.sees_others = True
        sitting, view = self._look()
        self._watcher.sees_others = sitting.seat.runs_table
        return follower.catch_up(view, Reader(tables_of(self._socket), sitting))

    def _call(self) -> Patch | str | None:
        view = self._look()[1]
        was, self._summons = self._summons, str(vars(templates().get_template(SUMMONS).module)["marks"](view))
        return None if was == self._summons else self._summons
