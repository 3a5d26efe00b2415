"""From a tap to every screen of its table: alone, in the third year, in a crowd, and after a restart."""

import asyncio
import gc
import re
import resource
import secrets
import time
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AsyncExitStack, suppress
from functools import partial
from pathlib import Path
from statistics import median

import httpx
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed

from benchmark import servers
from benchmark.copies import many_tables
from benchmark.servers import Running
from benchmark.tables import Seat, Table
from benchmark.timing import Figure, p95

# Tables, and their moves a second in all. The last is the target.
CROWDS = ((200, 10), (1000, 25), (1000, 50))
SECONDS = 20
RESTARTED_TABLES = 200
PATIENCE = 10
TAPS_A_RUN = 10
PHONES = 50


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
        # Milliseconds until each tap was answered. A soak needs only the last few.
        self.answers: deque[float] = deque(maxlen=10_000)
        # Shorter than the server's, which would close a connection just as it is used again.
        idle = httpx.Limits(keepalive_expiry=3)
        # Each phone has its own connection, and httpx slows down with many in one pool.
        self.phones = [
            httpx.AsyncClient(base_url=address, trust_env=False, verify=False, timeout=60, limits=idle)
            for address in server.addresses
            for _ in range(PHONES)
        ]
        for phone in self.phones:
            self.push_async_callback(phone.aclose)

    def phone_of(self, seat: Seat) -> httpx.AsyncClient:
        worker = self.server.addresses.index(self.server.address_for(seat.campaign))
        return self.phones[worker * PHONES + hash(seat.token) % PHONES]

    async def read_off_the_page(self, seat: Seat, name: str) -> str:
        page = (await self.phone_of(seat).get(seat.page, headers=seat.headers)).text
        return str(re.findall(f'data-{name}="(\\w+)"', page)[0])

    async def screen(self, seat: Seat, seen: str = "") -> Screen:
        address = self.server.address_for(seat.campaign).replace("http", "ws") + seat.socket
        address += f"{'&' if '?' in address else '?'}gzip&edition={self.edition}&seen={seen}"
        options = {"proxy": None, "ping_interval": None, "compression": None, "open_timeout": 60}
        socket = await connect(address, additional_headers=seat.headers, **options)  # type: ignore[arg-type]
        self.callback(socket.transport.abort)
        await socket.recv()
        return Screen(socket)

    async def poll(self, seat: Seat, seen: str) -> None:
        """On a connection of its own, and without httpx, which would take longer than the server."""
        url = httpx.URL(self.server.address_for(seat.campaign))
        headers = {"Host": url.host, "Connection": "close", "Accept-Encoding": "gzip"}
        headers |= {"Picnic-Edition": self.edition, "Picnic-Seen": seen} | seat.headers
        lines = [f"GET {seat.page} HTTP/1.1", *(f"{name}: {value}" for name, value in headers.items())]
        reader, writer = await asyncio.open_connection(url.host, url.port)
        writer.write("\r\n".join([*lines, "", ""]).encode())
        answer = await reader.read()
        writer.close()
        if not answer.startswith(b"HTTP/1.1 200"):
            raise RuntimeError(answer[:200])

    async def screens(self, table: Table) -> list[Screen]:
        if not self.edition:
            self.edition = await self.read_off_the_page(table.player, "edition")
        # The narrator's comes last, so that no later arrival redraws it.
        return [await self.screen(seat) for seat in (*table.players, table.narrator)]

    async def tap(self, table: Table, screens: Sequence[Screen]) -> tuple[float, int]:
        """Milliseconds until the answer and the last screen's push, and the bytes pushed to the first."""
        began, player = time.perf_counter(), table.player
        headers = player.headers | {"Picnic-Screen": f"sheet?character={player.character}"}
        headers |= {"Picnic-Live": "yes"} if screens else {}
        headers["Idempotency-Key"] = secrets.token_hex(16)
        async with asyncio.timeout(PATIENCE):
            address = f"{player.api}/moves/table/adjust"
            (
                await self.phone_of(player).post(address, json=table.knock(), headers=headers)
            ).raise_for_status()
            self.answers.append((time.perf_counter() - began) * 1000)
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
    yield Figure("The same in the third year", aged, "ms", 30)
    yield Figure("The third year against the sample", aged / new, "×", 1.3)
    yield Figure("Pushed to a phone for one wound, at most", max(both[0][1] for both in taps) / 1000, "KB", 4)


async def a_move(server: Running, bare: Running, game: str, rounds: int = 20) -> AsyncIterator[Figure]:
    """In each server's own CPU time. Taps come in runs, so that what one leaves to do is counted too."""
    table = Table.laid(server, game)
    table.play(20)

    async def cost(of: Running, job: Callable[[], Awaitable[object]]) -> float:
        spent = of.processor_seconds()
        for _ in range(TAPS_A_RUN):
            await job()
        await asyncio.sleep(0.02)
        return (of.processor_seconds() - spent) * 1000 / TAPS_A_RUN

    async with Room(server) as room, httpx.AsyncClient(base_url=bare.address, trust_env=False) as client:
        tap, write = partial(room.tap, table, await room.screens(table)), partial(client.post, "/write")
        # The first run compiles templates and queries.
        runs = [(await cost(server, tap), await cost(bare, write)) for _ in range(rounds + 1)][1:]
    own, yardstick = (median(side) for side in zip(*runs, strict=True))
    beside = f"{own:.2f} ms of CPU; write baseline {yardstick:.2f} ms"
    yield Figure("A move with five visible screens", median(a / b for a, b in runs), "×", 2, beside)


async def a_crowd(
    data: Path, games: Sequence[str], crowds: Sequence[tuple[int, int]], restarted: int, workers: int
) -> AsyncIterator[Figure]:
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    tables = many_tables(data, games, max([restarted, *(count for count, _ in crowds)]))
    with servers.product(data, workers) as server:
        async with Room(server) as room:
            screens: list[list[Screen]] = []
            for count, rate in sorted(crowds):
                screens += [await room.screens(table) for table in tables[len(screens) : count]]
                # Or this process would time its own collection of thousands of sockets.
                gc.freeze()
                for figure in await _at_a_rate(room, tables, screens, rate):
                    yield figure
            gc.unfreeze()
            tables = tables[:restarted]
            # What a narrator's page shows depends on who is there.
            screens += [await room.screens(table) for table in tables[len(screens) :]]
            seats = [seat for table in tables for seat in (*table.players, table.narrator)]
            held = [(seat, await room.read_off_the_page(seat, "seen")) for seat in seats]
    if held:
        async for figure in _after_a_restart(data, tables, held, room.edition, workers):
            yield figure


async def _at_a_rate(room: Room, tables: list[Table], screens: list[list[Screen]], rate: int) -> list[Figure]:
    async def tap_on_time(number: int) -> float:
        # On a timetable, so that a slow answer doesn't ease the load.
        await asyncio.sleep(number / rate)
        return (await room.tap(tables[number % len(screens)], screens[number % len(screens)]))[0]

    room.answers.clear()
    spent, began = room.server.processor_seconds(), time.perf_counter()
    taps = await asyncio.gather(*map(tap_on_time, range(rate * SECONDS)), return_exceptions=True)
    busy = (room.server.processor_seconds() - spent) / (time.perf_counter() - began)
    # One that timed out counts as that long.
    times = [ms if isinstance(ms, float) else PATIENCE * 1000 for ms in taps]
    what, errors = (
        f"{len(screens):,} tables, {rate} moves a second",
        sum(not isinstance(ms, float) for ms in taps),
    )
    return [
        Figure(f"{what}: p95", p95(times), "ms", 150, f"the server took {busy:.0%} of a core"),
        Figure(f"{what}: p95 of the answer alone", p95([*room.answers] or times), "ms"),
        Figure(f"{what}: errors", errors, "", 0, f"of {len(taps)} moves"),
        Figure(f"{what}: resident", room.server.megabytes(), "MB", 500),
    ]


async def _after_a_restart(
    data: Path, tables: list[Table], held: list[tuple[Seat, str]], edition: str, workers: int
) -> AsyncIterator[Figure]:
    """Each screen polls and reconnects at once, naming the view that it holds, as a page does."""
    with servers.product(data, workers) as server:
        async with Room(server) as room:
            room.edition, began, waits = edition, time.perf_counter(), list[float]()
            back = asyncio.gather(*(way(*each) for each in held for way in (room.screen, room.poll)))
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
