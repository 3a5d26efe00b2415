"""The running server, for `picnic serve` and for a launcher."""

import logging
import socket
import sqlite3
from collections.abc import Callable
from contextlib import ExitStack, suppress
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
from app.web import serving
from app.web.guards.addresses import host_link, listens_on, named_interfaces
from app.web.local_name import LocalName
from app.web.workers.crew import Crew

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
        self._other_listeners: list[socket.socket] = []
        self._crew: Crew | None = None

    @property
    def ports(self) -> list[int]:
        """One for each worker."""
        return [each.getsockname()[1] for each in (self._listener, *self._other_listeners)]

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
                self._listen_for_the_others()
                self.settings.port = self.ports[0]
                with suppress(OSError):
                    choose(folder, port=self.settings.port)
                self._prepare()
                ready(self)
                serving.tune_python()
                # uvicorn stops cleanly on Ctrl+C, and then raises it again.
                with suppress(KeyboardInterrupt):
                    self._serve()
                if self._crew and self._crew.failed:
                    raise Unusable("One of the workers stopped, so all have. Everything is saved.")
            finally:
                for listener in (self._listener, *self._other_listeners):
                    listener.close()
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
        if self._crew:
            await self._crew.pause_the_others()
        await serving.stop_listening(self._uvicorn, self._lent)

    def listen_again(self) -> None:
        """Once paused, moves to the address that the settings now give, or else stays where it was."""
        address, ports = self._listener.getsockname()[0], self.ports
        try:
            self._move_to(listens_on(self.settings), ports)
        except Unusable:
            self._move_to(address, ports)
            raise

    def _move_to(self, address: str, ports: list[int]) -> None:
        """Every worker moves, or a table that was closed to the home network would still be open there."""
        for listener in (self._listener, *self._other_listeners):
            listener.close()
        with ExitStack() as opened:
            listeners = [opened.enter_context(_listen(address, port)) for port in ports]
            opened.pop_all()
        self._listener, *self._other_listeners = listeners

    def _first_listener(self) -> socket.socket:
        address, port = listens_on(self.settings), self.settings.port
        if not self._any_port:
            return _listen(address, port)
        last = None if "port" in self.settings.model_fields_set else read_choices(self.settings.data).port
        for wanted in filter(None, (last, port)):
            with suppress(Unusable):
                return _listen(address, wanted)
        return _listen(address, 0)

    def _listen_for_the_others(self) -> None:
        """On the ports after the first's."""
        port = self.settings.port
        for number in range(1, self.settings.workers):
            self._other_listeners.append(_listen(listens_on(self.settings), port and port + number))

    def _prepare(self) -> None:
        app = self._make_app(self.settings)
        app.state.server, app.state.host_key, app.state.notices = self, self.key, self._notices
        if self._other_listeners:
            self._crew = Crew(app, self._make_app, self._other_listeners, self.stop)
            app.state.alongside = self._crew.working
        self._uvicorn = serving.server_for(self._crew.first if self._crew else app, self.settings)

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
        listener = socket.create_server((address, port), family=family, backlog=serving.BACKLOG)
    except OSError as error:
        raise Unusable(
            f"Can't listen on {address}, port {port}: {error.strerror}. Try another --port."
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
