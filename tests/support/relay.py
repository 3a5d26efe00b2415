"""Bad Wi-Fi: a relay on loopback, between a browser and the test's server, that delays, cuts and mutes."""

import asyncio
import threading
from contextlib import suppress
from dataclasses import dataclass

from tests.support.server import HOST


@dataclass
class Relay:
    """Change its fields at any time."""

    server_port: int
    # Seconds there and back.
    round_trip: float = 0
    # Nothing moves, and nothing is lost.
    hanging: bool = False
    # Connections are dropped as soon as they carry anything.
    cut: bool = False
    # Moves reach the server, and the connection drops before their answers.
    losing_answers: bool = False
    # "open"; "mute", which loses what they carry and closes nothing; or "refused".
    sockets: str = "open"

    def __post_init__(self):
        started = threading.Event()
        self._thread = threading.Thread(target=lambda: asyncio.run(self._serve(started)))
        self._thread.start()
        started.wait()

    def calm(self):
        self.round_trip, self.sockets = 0, "open"
        self.hanging = self.cut = self.losing_answers = False

    def close(self):
        self._loop.call_soon_threadsafe(self._closing.set)
        self._thread.join()

    async def _serve(self, started):
        self._loop, self._closing = asyncio.get_running_loop(), asyncio.Event()
        listener = await asyncio.start_server(self._join, "127.0.0.1", 0)
        self.url = f"http://{HOST}:{listener.sockets[0].getsockname()[1]}"
        started.set()
        await self._closing.wait()
        listener.close()

    async def _join(self, from_browser, to_browser):
        carries, writers = {}, [to_browser]
        with suppress(OSError, asyncio.CancelledError):
            from_server, to_server = await asyncio.open_connection("127.0.0.1", self.server_port)
            writers.append(to_server)
            ways = ((from_browser, to_server, True), (from_server, to_browser, False))
            tasks = [asyncio.create_task(self._carry(*way, carries)) for way in ways]
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for writer in writers:
            writer.close()

    async def _carry(self, reader, writer, upward, carries):
        with suppress(OSError):
            while data := await reader.read(1 << 20):
                if upward and data.startswith((b"GET ", b"POST ")):
                    carries["socket"] = b"upgrade: websocket" in data.lower()
                    carries["move"] = b"/moves/" in data.partition(b"\r\n")[0]
                await asyncio.sleep(self.round_trip / 2)
                while self.hanging:
                    await asyncio.sleep(0.02)
                lost = not upward and carries.get("move") and self.losing_answers
                if self.cut or lost or (carries.get("socket") and self.sockets == "refused"):
                    return
                # What a socket has lost can't be made up, so it stays mute.
                carries["mute"] = carries.get("mute") or (carries.get("socket") and self.sockets == "mute")
                if not carries["mute"]:
                    writer.write(data)
