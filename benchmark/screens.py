"""From a tap to every screen of its table: alone, in the third year, in a crowd, and after a restart."""

import asyncio
import gc
import re
import resource
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, suppress
from pathlib import Path

import httpx
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed

from benchmark import servers
from benchmark.servers import Running
from benchmark.tables import Seat, Table
from benchmark.timing import Figure, p95

TABLES, MOVES_A_SECOND, SECONDS = 1000, 50, 20
RESTARTED_TABLES = 200
PATIENCE = 10


class Screen:
    """Listens as a page does, heartbeats included."""

    def __init__(self, socket: ClientConnection) -> None:
        self.socket, self.pushes = socket, asyncio.Queue[bytes]()
        self.listening = asyncio.create_task(self._listen())

    async def _listen(self) -> None:
        with suppress(ConnectionClosed):
            while True:
                if not (message := await self.socket.recv(decode=False)).endswith(b'"patch":null}'):
                    self.pushes.put_nowait(message)


class Room(AsyncExitStack):
    """One server's open screens."""

    def __init__(self, server: Running) -> None:
        super().__init__()
        self.server, self.edition = server, ""
        # Each phone has its own connection, and httpx slows down with many in one pool.
        self.phones = [
            httpx.AsyncClient(base_url=server.address, trust_env=False, verify=False, timeout=60)
            for _ in range(50)
        ]
        for phone in self.phones:
            self.push_async_callback(phone.aclose)

    def phone_of(self, seat: Seat) -> httpx.AsyncClient:
        return self.phones[hash(seat.token) % len(self.phones)]

    def learn_edition(self, seat: Seat) -> None:
        page = self.server.client.get(seat.page, headers=seat.headers).text
        self.edition = re.findall(r'data-edition="(\w+)"', page)[0]

    async def screen(self, seat: Seat) -> Screen:
        address = self.server.address.replace("http", "ws") + seat.socket
        address += f"{'&' if '?' in address else '?'}gzip&edition={self.edition}"
        options = {"proxy": None, "ping_interval": None, "compression": None, "open_timeout": 60}
        screen = Screen(await connect(address, additional_headers=seat.headers, **options))  # type: ignore[arg-type]
        self.callback(screen.socket.transport.abort)
        await screen.pushes.get()
        return screen

    async def screens(self, table: Table) -> list[Screen]:
        if not self.edition:
            self.learn_edition(table.player)
        # The narrator's comes last, so that no later arrival redraws it.
        return [await self.screen(seat) for seat in (*table.players, table.narrator)]

    async def tap(self, table: Table, screens: Sequence[Screen]) -> tuple[float, int]:
        """Milliseconds until the answer and the last screen's push, and the bytes pushed to the first."""
        began, player = time.perf_counter(), table.player
        headers = player.headers | {"Picnic-Screen": f"sheet?character={player.character}"}
        async with asyncio.timeout(PATIENCE):
            address = f"{player.api}/moves/table/adjust"
            (
                await self.phone_of(player).post(address, json=table.knock(), headers=headers)
            ).raise_for_status()
            pushes = [await screen.pushes.get() for screen in screens]
        return (time.perf_counter() - began) * 1000, len(pushes[0]) if pushes else 0


async def one_table(server: Running, game: str) -> AsyncIterator[Figure]:
    sample, old = Table.laid(server, game), Table.laid(server, game)
    old.age()
    for table in (sample, old):
        table.play(20)
    old.pad_journal(server, 30_000)
    async with Room(server) as room:
        screens = [await room.screens(table) for table in (sample, old)]
        taps = [
            [await room.tap(*each) for each in zip((sample, old), screens, strict=True)] for _ in range(200)
        ]
    new, aged = (p95([both[at][0] for both in taps]) for at in (0, 1))
    yield Figure("A tap to all five screens, p95", new, "ms", 50)
    yield Figure("The same in the third year", aged, "ms", 50)
    yield Figure("The third year against the sample", aged / new, "×", 1.3)
    yield Figure("Pushed to a phone for one wound, at most", max(both[0][1] for both in taps) / 1000, "KB", 4)


async def a_crowd(data: Path, games: Sequence[str]) -> AsyncIterator[Figure]:
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with servers.product(data) as server:
        tables = [Table.laid(server, games[number % len(games)]) for number in range(TABLES)]
        for table in tables:
            table.play(1)
        async with Room(server) as room:
            screens = [await room.screens(table) for table in tables]

            async def tap_on_time(number: int) -> float:
                # On a timetable, so that a slow answer doesn't ease the load.
                await asyncio.sleep(number / MOVES_A_SECOND)
                return (await room.tap(tables[number % TABLES], screens[number % TABLES]))[0]

            # Or this process would time its own collection of thousands of sockets.
            gc.freeze()
            spent = server.processor_seconds()
            moves = map(tap_on_time, range(MOVES_A_SECOND * SECONDS))
            taps = await asyncio.gather(*moves, return_exceptions=True)
            spent, megabytes = server.processor_seconds() - spent, server.megabytes()
            gc.unfreeze()
    times = [ms for ms in taps if isinstance(ms, float)]
    each = f"{spent * 1000 / len(taps):.0f} ms of the processor a move"
    yield Figure(f"{TABLES:,} tables, {MOVES_A_SECOND} moves a second: p95", p95(times), "ms", 150, each)
    yield Figure(f"{TABLES:,} tables: errors", len(taps) - len(times), "", 0, f"of {len(taps)} moves")
    yield Figure(f"{TABLES:,} tables: resident", megabytes, "MB", 400)
    async for figure in _after_a_restart(data, tables[:RESTARTED_TABLES], room.edition):
        yield figure


async def _after_a_restart(data: Path, tables: list[Table], edition: str) -> AsyncIterator[Figure]:
    with servers.product(data) as server:
        async with Room(server) as room:
            room.edition, began, waits = edition, time.perf_counter(), list[float]()
            back = asyncio.gather(
                *(room.screen(seat) for each in tables for seat in (*each.players, each.narrator))
            )
            ended: list[float] = []
            back.add_done_callback(lambda _: ended.append(time.perf_counter()))
            while not back.done():
                await asyncio.sleep(0.2)
                waits.append((await room.tap(tables[len(waits) % len(tables)], []))[0])
            await back
    start = f"after the {server.seconds_to_start:.1f} s that starting takes"
    yield Figure(
        f"Every screen of {len(tables)} tables back after a restart", ended[0] - began, "s", 8, start
    )
    middle = f"the median is {sorted(waits)[len(waits) // 2]:.0f} ms"
    yield Figure("The slowest move meanwhile", max(waits), "ms", None, middle)
