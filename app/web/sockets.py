"""How sockets are served. Thousands stay open for hours, so each keeps only what it still needs."""

import asyncio
from typing import Any

from starlette.routing import Match, WebSocketRoute
from starlette.types import Receive, Scope, Send
from starlette.websockets import WebSocket
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.http11 import Request

from app.web.guards.origin import from_another_site

# How the names of headers begin that only the handshake reads, or nothing does.
_SPENT = (b"sec-websocket-", b"connection", b"upgrade", b"user-agent", b"accept", b"pragma", b"cache-control")


class SocketRouter:
    """Checks the Origin, and finds the route. Starlette's router would hold six frames for each socket."""

    def __init__(self, routes: list[WebSocketRoute], public_url: str) -> None:
        self.routes, self._public_url = routes, public_url

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        socket = WebSocket(scope, receive, send)
        if from_another_site(scope, self._public_url):
            await socket.close(1008)
        elif route := self._route_for(scope):
            await route.endpoint(socket)
        else:
            await socket.close()

    def _route_for(self, scope: Scope) -> WebSocketRoute | None:
        for route in self.routes:
            match, found = route.matches(scope)
            if match is Match.FULL:
                scope.update(found)
                return route
        return None


class _Flag:
    """What uvicorn uses of an event. asyncio's takes 1 KB, since it keeps its waiters in a deque."""

    __slots__ = ("_event",)

    def __init__(self) -> None:
        # None while it is set, which it nearly always is.
        self._event: asyncio.Event | None = None

    def clear(self) -> None:
        self._event = self._event or asyncio.Event()

    def set(self) -> None:
        if self._event:
            self._event.set()
            self._event = None

    async def wait(self) -> None:
        if self._event:
            await self._event.wait()


class _Inbox:
    """What uvicorn uses of a queue, for one reader. asyncio's takes 4 KB while it is empty."""

    __slots__ = ("_arrival", "_messages")

    def __init__(self) -> None:
        self._messages: list[object] = []
        self._arrival: asyncio.Future[None] | None = None

    def empty(self) -> bool:
        return not self._messages

    def put_nowait(self, message: object) -> None:
        self._messages.append(message)
        if self._arrival and not self._arrival.done():
            self._arrival.set_result(None)

    async def get(self) -> object:
        if not self._messages:
            self._arrival = asyncio.get_running_loop().create_future()
            await self._arrival
        return self._messages.pop(0)


class LeanProtocol(WebSocketsSansIOProtocol):
    # With 30 attributes or more outside slots, each instance would have its own table of their names.
    __slots__ = ("app", "config", "conn", "logger", "loop", "queue", "request", "response", "scope", "tasks")

    def __init__(self, *given: Any, **named: Any) -> None:
        super().__init__(*given, **named)
        self.queue, self.writable = _Inbox(), _Flag()  # type: ignore[assignment]

    def handle_connect(self, event: Request) -> None:
        super().handle_connect(event)
        if not self.close_sent:
            self.scope["headers"] = [each for each in self.scope["headers"] if not each[0].startswith(_SPENT)]
            del self.scope["extensions"]
            # The parser holds on to the request for as long as the socket is open.
            event.headers.clear()

    def start_keepalive(self) -> None:
        """uvicorn calls it once the handshake's answer is sent."""
        del self.response
        super().start_keepalive()
