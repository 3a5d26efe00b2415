"""The first worker starts and stops the others. If one of them fails, all stop."""

import asyncio
import pickle
import shutil
import socket
import subprocess
import sys
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from fastapi import FastAPI

from app.settings import Settings
from app.web import serving
from app.web.workers.homes import FIRST
from app.web.workers.worker import Place, Worker

MakeApp = Callable[[Settings], FastAPI]
PATIENCE_SECONDS = 10
SHARED = "workers"


class Crew:
    def __init__(
        self, app: FastAPI, make_app: MakeApp, listeners: list[socket.socket], stop: Callable[[], object]
    ) -> None:
        """`listeners` are for the others, one each."""
        self._make_app, self._listeners, self._stop_all = make_app, listeners, stop
        self._settings: Settings = app.state.settings
        # Not in the data folder, since a socket's path can be only about 100 bytes long.
        self._sockets, shared = TemporaryDirectory(prefix="picnic-"), self._settings.data.resolve() / SHARED
        shutil.rmtree(shared, ignore_errors=True)
        shared.mkdir()
        count = len(listeners) + 1
        self._places = [Place(number, count, shared, Path(self._sockets.name)) for number in range(count)]
        # Every socket listens before any worker runs, so an early call waits for its answer.
        self._inner = [_listen_at(place) for place in self._places]
        self.first = Worker(app, self._places[FIRST], self._inner[FIRST])
        self.failed, self._stopping = False, False

    @asynccontextmanager
    async def working(self) -> AsyncIterator[None]:
        with self._sockets:
            async with self.first.working():
                others = [*map(self._start, self._places[1:], self._listeners, self._inner[1:])]
                try:
                    yield
                finally:
                    self._stopping = True
                    await asyncio.gather(*(asyncio.to_thread(_stop, other) for other in others))
                    self._forget_homes()

    def _forget_homes(self) -> None:
        """They are links to nothing, which would trouble whoever copies the data folder."""
        for link in filter(Path.is_symlink, self._places[FIRST].folder.iterdir()):
            link.unlink()

    async def pause_the_others(self) -> None:
        self._stopping = True
        await self.first.tell("pause")

    def _start(self, place: Place, outer: socket.socket, inner: socket.socket) -> "subprocess.Popen[bytes]":
        settings = self._settings.model_copy()
        settings.data = settings.data.resolve()
        with inner:
            sockets = outer.fileno(), inner.fileno()
            # A session of its own, so that Ctrl+C reaches only the first. That backs up once all stop.
            other = subprocess.Popen(
                [sys.executable, "-m", "app.web.workers", place.sockets],
                stdin=subprocess.PIPE,
                cwd=Path(__file__).parents[3],
                pass_fds=sockets,
                start_new_session=True,
            )
        assert other.stdin
        pickle.dump(pickle.dumps(partial(_work, self._make_app, settings, place, *sockets)), other.stdin)
        other.stdin.flush()
        threading.Thread(target=self._watch, args=[other], daemon=True).start()
        return other

    def _watch(self, other: "subprocess.Popen[bytes]") -> None:
        other.wait()
        if not self._stopping:
            self.failed = True
            self._stop_all()


def _listen_at(place: Place) -> socket.socket:
    inner = socket.socket(socket.AF_UNIX)
    inner.bind(str(place.socket_of(place.number)))
    inner.listen(serving.BACKLOG)
    return inner


def _stop(other: "subprocess.Popen[bytes]") -> None:
    with other:
        other.terminate()
        try:
            other.wait(PATIENCE_SECONDS)
        except subprocess.TimeoutExpired:
            other.kill()


def _work(make_app: MakeApp, settings: Settings, place: Place, outer: int, inner: int) -> None:
    """All that another worker's process does."""
    app = make_app(settings)
    worker = Worker(app, place, socket.socket(fileno=inner))
    app.state.has_chores, app.state.alongside = False, worker.working
    server = serving.server_for(worker, settings)
    listener = socket.socket(fileno=outer)
    worker.pause = partial(serving.stop_listening, server, listener)
    serving.tune_python()
    server.run([listener])
