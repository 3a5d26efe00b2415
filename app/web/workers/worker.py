"""One of the server's processes: it relays what isn't its own, and tells the others what they must know."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, closing, suppress
from dataclasses import dataclass
from pathlib import Path
from socket import socket

from fastapi import FastAPI
from sqlalchemy import select
from starlette.types import Receive, Scope, Send

from app.rules.caches import forget_texts
from app.rules.refusals import Missing
from app.settings import Settings
from app.store.host_files import read_choices
from app.store.models import Post
from app.store.shared_lock import SharedLock
from app.table.hosting.upkeep import keep_emptying_log
from app.table.tables import Tables
from app.web.serving import BACKLOG
from app.web.workers.homes import FIRST, Homes
from app.web.workers.relay import Line, answer, relay

# As long as uvicorn gives its own requests to finish.
GRACE_SECONDS = 3

logger = logging.getLogger("picnic")


@dataclass(frozen=True)
class Place:
    """A worker's place among the others."""

    number: int
    count: int
    # Holds their locks and the campaigns' homes.
    folder: Path
    sockets: Path

    def socket_of(self, number: int) -> Path:
        return self.sockets / str(number)


class Worker:
    def __init__(self, app: FastAPI, place: Place, inner: socket) -> None:
        """`inner` is where the others call it."""
        self._app, self._place, self._inner = app, place, inner
        self._settings: Settings = app.state.settings
        self._tables: Tables = app.state.tables
        locks = SharedLock(place.folder / "write.lock"), SharedLock(place.folder / "next.lock")
        self._tables.database.take_turns_by(*locks)
        self._homes = Homes(place.folder, place.number, self._tables)
        self.pause: Callable[[], Awaitable[None]] | None = None
        self._news = asyncio.Queue[tuple[str, ...]]()
        self._calls: set[asyncio.Task[None]] = set()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        home = self._place.number if scope["type"] == "lifespan" else self._homes.of(scope["path"])
        if home == self._place.number:
            await self._serve(scope, receive, send)
        else:
            await relay(self._place.socket_of(home), scope, receive, send)

    async def _serve(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._app(scope, receive, send)
        if scope.get("method") == "POST" and scope["path"].startswith("/host/"):
            self._tables.announce("chosen")

    @asynccontextmanager
    async def working(self) -> AsyncIterator[None]:
        loop, tables = asyncio.get_running_loop(), self._tables

        def announce(*news: str) -> None:
            # Only a campaign's home has its screens. Any other worker checks the version at each use.
            if not (news[0] == "changed" and self._homes.is_here(news[1])):
                loop.call_soon_threadsafe(self._news.put_nowait, news)

        tables.announce, tasks = announce, [loop.create_task(self._tell_the_others())]
        if self._place.number != FIRST:
            self._leave_chores_to_the_first()
            tasks.append(loop.create_task(keep_emptying_log(tables.database)))
        calls = await asyncio.start_unix_server(self._called, sock=self._inner, backlog=BACKLOG)
        try:
            yield
        finally:
            calls.close()
            if self._calls:
                await asyncio.wait(self._calls, timeout=GRACE_SECONDS)
            tables.announce = lambda *_: None
            for task in (*tasks, *self._calls):
                task.cancel()
            await asyncio.gather(*tasks, *self._calls, return_exceptions=True)

    def _leave_chores_to_the_first(self) -> None:
        tables = self._tables

        def call_courier(campaign: str) -> None:
            tables.have_posted.add(campaign)
            tables.announce("post", campaign)

        tables.call_courier, tables.session_ended = call_courier, lambda: tables.announce("played")
        with tables.database.reading() as connection:
            tables.have_posted.update(connection.scalars(select(Post.campaign_id).distinct()))

    async def _tell_the_others(self) -> None:
        while True:
            await self.tell(*await self._news.get())

    async def tell(self, *news: str) -> None:
        """Returns once they have acted on it."""
        others = [each for each in range(self._place.count) if each != self._place.number]
        for other in [FIRST] if news[0] in ("post", "played") else others:
            # One that can't be reached has stopped, and so the rest are stopping.
            with suppress(OSError), closing(await Line.to(self._place.socket_of(other))) as line:
                await line.put({"type": "news", "news": news})
                await line.get()

    def _called(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._calls.add(call := asyncio.create_task(self._answer(Line(reader, writer))))
        call.add_done_callback(self._calls.discard)

    async def _answer(self, line: Line) -> None:
        with closing(line):
            try:
                match await line.get():
                    case {"type": "news", "news": news}:
                        await self._hear(*news)
                    case dict(scope):
                        await answer(self._serve, scope, line)
            except Exception:
                logger.exception("A call from another worker failed.")
            with suppress(OSError, RuntimeError):
                await line.finish()

    async def _hear(self, *news: str) -> None:
        tables = self._tables
        match news:
            case "changed", campaign if self._homes.is_here(campaign):
                await asyncio.to_thread(self._read_again, campaign)
                tables.watchers.wake(campaign)
            case "gone", campaign:
                tables.cache.forget(campaign)
                forget_texts()
                tables.watchers.wake(campaign)
            case "trouble", campaign, trouble:
                tables.note_trouble(campaign, trouble)
            case "post", campaign:
                tables.call_courier(campaign)
            case ("played",):
                tables.session_ended()
            case ("pause",) if self.pause:
                await self.pause()
            case ("chosen",):
                self._settings.follow(read_choices(self._settings.data))

    def _read_again(self, campaign: str) -> None:
        with suppress(Missing), self._tables.database.reading() as connection:
            self._tables.by_id(connection, campaign)
