"""The running server, for `picnic serve` and for a launcher."""

import asyncio
import gc
import logging
import socket
import sqlite3
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

import uvicorn
from fastapi import FastAPI
from sqlalchemy.exc import DBAPIError

from app import platforms
from app.rules.refusals import Refusal
from app.settings import Settings
from app.store.errors import Unusable, disk_trouble
from app.store.folder import sole_use
from app.store.host_files import choose, host_key, is_passing, read_choices, table_name
from app.web.guards.addresses import host_link, listens_on, named_interfaces
from app.web.guards.connections import Crowding, closing_the_silent
from app.web.local_name import LocalName
from app.web.sockets import LeanProtocol

logger = logging.getLogger("picnic")


@dataclass(frozen=True)
class Notice:
    """What the host's page says next, once."""

    lines: list[str]
    failed: bool = False


class Server:
    def __init__(
        self, settings: Settings, make_app: Callable[[Settings], FastAPI], *, any_port: bool = False
    ) -> None:
        """With `any_port`, it takes the port that it last had, or else the usual one, or else a free one."""
        self.settings, self._make_app, self._any_port = settings, make_app, any_port
        self._notices: list[Notice] = []
        self._uvicorn: uvicorn.Server | None = None
        self._waiting: list[Callable[[], list[str]]] = []
        self._stopping = False

    @property
    def host_link(self) -> str:
        return host_link(self.settings, self.key)

    def run(self, ready: Callable[["Server"], object]) -> None:
        """Serves until it is stopped. `ready` is called once, when a browser may be sent to the table."""
        folder = self.settings.data
        platforms.share_one_heap()
        with sole_use(folder, "Stop it, or give this one another --data."):
            if is_passing(read_choices(folder).invite_origin):
                with suppress(OSError):
                    choose(folder, invite_origin="")
            self.settings.follow(read_choices(folder))
            self.key = host_key(folder)
            self._listener = self._first_listener()
            self.local_name = LocalName(table_name(folder), lambda: named_interfaces(self.settings))
            self.local_name.start()
            try:
                self.settings.port = self._listener.getsockname()[1]
                with suppress(OSError):
                    choose(folder, port=self.settings.port)
                self._prepare()
                ready(self)
                _tune_python()
                # uvicorn stops cleanly on Ctrl+C, and then raises it again.
                with suppress(KeyboardInterrupt):
                    self._serve()
            finally:
                self._listener.close()
                self.local_name.stop()

    def stop(self) -> None:
        """From any thread. `run` returns once the closing backup is made."""
        self._stopping = True
        if self._uvicorn:
            self._uvicorn.should_exit = True

    async def pause(self, work: Callable[[], list[str]] = list) -> None:
        """Stops serving, does `work` with the data folder to itself, and serves again on the same port.

        For a route, which should answer at once afterwards. Its browser's next request waits for the new
        server, whose host's page shows the lines that `work` returned, or why it failed.
        """
        assert self._uvicorn
        self._waiting.append(work)
        self._uvicorn.should_exit = True
        while self._lent.fileno() != -1:
            await asyncio.sleep(0.01)

    def listen_again(self) -> None:
        """Once paused, moves to the address that the settings now give, or else stays where it was."""
        address = self._listener.getsockname()[0]
        self._listener.close()
        try:
            self._listener = _listen(listens_on(self.settings), self.settings.port)
        except Unusable:
            self._listener = _listen(address, self.settings.port)
            raise

    def _first_listener(self) -> socket.socket:
        address, port = listens_on(self.settings), self.settings.port
        if not self._any_port:
            return _listen(address, port)
        last = None if "port" in self.settings.model_fields_set else read_choices(self.settings.data).port
        for wanted in filter(None, (last, port)):
            with suppress(Unusable):
                return _listen(address, wanted)
        return _listen(address, 0)

    def _prepare(self) -> None:
        app = self._make_app(self.settings)
        app.state.server, app.state.host_key, app.state.notices = self, self.key, self._notices
        crowded = Crowding(app, platforms.make_room_for_connections())
        config = uvicorn.Config(
            crowded,
            # Addresses hold invites and device links, so none is logged.
            access_log=False,
            log_level="warning",
            forwarded_allow_ips=self.settings.trusted_proxies,
            server_header=False,
            http=closing_the_silent(self.settings.stall_seconds),
            ws=LeanProtocol,
            ws_per_message_deflate=False,
            ws_max_size=1024,
            timeout_graceful_shutdown=3,
            **platforms.server_options(),
        )
        self._uvicorn = uvicorn.Server(config)
        crowded.connections = self._uvicorn.server_state.connections

    def _serve(self) -> None:
        while self._uvicorn and not self._stopping:
            # uvicorn closes what it is given. Ours stays open through a pause, so callers wait their turn.
            with self._listener.dup() as self._lent:
                self._uvicorn.run([self._lent])
            if not self._waiting:
                return
            while self._waiting:
                if notice := _outcome(self._waiting.pop(0)):
                    self._notices.append(notice)
            if not self._stopping:
                self._prepare()


def _outcome(work: Callable[[], list[str]]) -> Notice | None:
    try:
        return Notice(lines) if (lines := work()) else None
    except Refusal as refusal:
        reason = refusal.reason
    except Unusable as error:
        reason = str(error)
    except Exception as error:
        # Whatever went wrong, the table must come back.
        logger.exception("The work of a pause failed.")
        trouble = isinstance(error, OSError | sqlite3.Error | DBAPIError) and disk_trouble(error)
        reason = f"That failed, because the disk {trouble}." if trouble else f"That failed: {error}"
    return Notice([reason], failed=True)


def _listen(address: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in address else socket.AF_INET
        listener = socket.create_server((address, port), family=family, backlog=2048)
    except OSError as error:
        raise Unusable(
            f"Can't listen on {address}, port {port}: {error.strerror}. Try another --port."
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _tune_python() -> None:
    # A full collection pauses every table, so make it rare, and spare it what start-up made.
    gc.freeze()
    # The others come often, so that each is short. Python counts only growth, and a move replaces much.
    gc.set_threshold(300, 5, 2000)
    # A move waits this long, at each of its many steps, for a thread that is drawing a long text.
    sys.setswitchinterval(0.001)
