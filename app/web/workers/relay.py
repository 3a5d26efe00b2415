"""Carries a request or a socket to another worker, as its ASGI messages, so that nothing in it changes."""

import asyncio
import pickle
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from starlette.requests import ClientDisconnect
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

# The keys of a scope that belong to one process.
_LOCAL = ("app", "state", "extensions")
_LENGTH_BYTES = 4
NO_ANSWER = "The table didn't answer. Try again in a moment."


class Line:
    """To another worker. Its socket is in a folder that only the server's own user can open."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer
        # Kept, so that a read that is cancelled halfway loses nothing.
        self._coming = 0

    @classmethod
    async def to(cls, worker: Path) -> "Line":
        while True:
            # Unlike a port, a socket with too many callers waiting turns the next away.
            with suppress(BlockingIOError):
                return cls(*await asyncio.open_unix_connection(worker))
            await asyncio.sleep(0.05)

    async def put(self, message: Message) -> None:
        if self._writer.is_closing():
            raise ConnectionResetError
        written = pickle.dumps(message)
        self._writer.write(len(written).to_bytes(_LENGTH_BYTES) + written)
        await self._writer.drain()

    async def get(self) -> Any:
        """None once the other end has closed."""
        try:
            self._coming = self._coming or int.from_bytes(await self._reader.readexactly(_LENGTH_BYTES))
            written, self._coming = await self._reader.readexactly(self._coming), 0
        except (asyncio.IncompleteReadError, ConnectionError):
            return None
        return pickle.loads(written)

    async def finish(self) -> None:
        """Closing with an upload still unread would reset the line, and lose the answer that refuses it."""
        self._writer.write_eof()
        while await self._reader.read(2**16):
            pass

    def close(self) -> None:
        self._writer.close()


async def relay(worker: Path, scope: Scope, receive: Receive, send: Send) -> None:
    async def pass_on() -> None:
        with suppress(ConnectionError):
            while not (message := await receive())["type"].endswith(".disconnect"):
                await line.put(message)
            line.close()

    answered = False
    # The other worker may have stopped. And uvicorn raises either, once the caller has gone.
    with suppress(OSError, RuntimeError), closing(await Line.to(worker)) as line:
        await line.put({key: value for key, value in scope.items() if key not in _LOCAL})
        passing = asyncio.create_task(pass_on())
        try:
            while message := await line.get():
                answered = True
                await send(message)
        finally:
            passing.cancel()
    if answered:
        return
    with suppress(OSError, RuntimeError):
        if scope["type"] == "http":
            # The move may have been made. After a 502, a page knows that, and keeps it to ask again.
            await JSONResponse({"detail": NO_ANSWER}, 502)(scope, receive, send)
        else:
            await send({"type": "websocket.close"})


async def answer(app: ASGIApp, scope: Scope, line: Line) -> None:
    """The other end of a relay."""

    async def receive() -> Message:
        return await line.get() or {"type": f"{scope['type']}.disconnect", "code": 1006}

    async def send_if_wanted(message: Message) -> None:
        # As in uvicorn, only a socket is told that its caller has gone.
        with suppress(ConnectionError):
            await line.put(message)

    with suppress(ConnectionError, ClientDisconnect):
        await app(scope, receive, send_if_wanted if scope["type"] == "http" else line.put)
