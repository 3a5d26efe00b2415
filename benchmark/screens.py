"""From a tap to every screen of its table, alone and in a crowd."""

import asyncio
import gc
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack

import httpx
from websockets.asyncio.client import ClientConnection, connect

from benchmark.servers import Running
from benchmark.tables import Table
from benchmark.timing import Figure, p95

TABLES, MOVES_A_SECOND, SECONDS = 200, 10, 20
PATIENCE = 10


async def _screens(server: Running, table: Table, stack: AsyncExitStack) -> list[ClientConnection]:
    sockets = []
    # The narrator's comes last, so that no later arrival redraws it.
    for seat in (*table.players, table.narrator):
        address = server.address.replace("http", "ws") + seat.socket
        opening = connect(address, additional_headers=seat.headers, proxy=None, ping_interval=None)
        sockets.append(await stack.enter_async_context(opening))
        await sockets[-1].recv()
    return sockets


async def _tap(client: httpx.AsyncClient, table: Table, sockets: list[ClientConnection]) -> tuple[float, int]:
    """Milliseconds until the last screen has its push, and the bytes pushed to the tapper's phone."""
    began, player = time.perf_counter(), table.player
    async with asyncio.timeout(PATIENCE):
        sent = await client.post(
            f"{player.api}/moves/table/adjust", json=table.knock(), headers=player.headers
        )
        sent.raise_for_status()
        pushes = [await socket.recv(decode=False) for socket in sockets]
    return (time.perf_counter() - began) * 1000, len(pushes[0])


async def one_table(server: Running, game: str) -> AsyncIterator[Figure]:
    table = Table.laid(server, game)
    table.play(20)
    async with (
        httpx.AsyncClient(base_url=server.address, trust_env=False) as client,
        AsyncExitStack() as stack,
    ):
        sockets = await _screens(server, table, stack)
        taps = [await _tap(client, table, sockets) for _ in range(200)]
    yield Figure("A tap to all five screens, p95", p95([ms for ms, _ in taps]), "ms", 50)
    yield Figure("Pushed to a phone for one wound, at most", max(size for _, size in taps) / 1000, "KB", 4)


async def a_crowd(server: Running, game: str) -> AsyncIterator[Figure]:
    tables = [Table.laid(server, game) for _ in range(TABLES)]
    for table in tables:
        table.play(2)
    async with (
        httpx.AsyncClient(base_url=server.address, trust_env=False) as client,
        AsyncExitStack() as stack,
    ):
        sockets = [await _screens(server, table, stack) for table in tables]

        async def tap_on_time(number: int) -> float:
            # On a timetable, so that a slow answer doesn't ease the load.
            await asyncio.sleep(number / MOVES_A_SECOND)
            return (await _tap(client, tables[number % TABLES], sockets[number % TABLES]))[0]

        # Or this process would time its own collection of a thousand sockets.
        gc.freeze()
        taps = await asyncio.gather(
            *map(tap_on_time, range(MOVES_A_SECOND * SECONDS)), return_exceptions=True
        )
        gc.unfreeze()
        megabytes = server.megabytes()
    times = [ms for ms in taps if isinstance(ms, float)]
    yield Figure(f"{TABLES} tables, {MOVES_A_SECOND} moves a second: p95", p95(times), "ms", 150)
    yield Figure(f"{TABLES} tables: errors", len(taps) - len(times), "", 0, f"of {len(taps)} moves")
    yield Figure(f"{TABLES} tables: resident", megabytes, "MB", 200)
