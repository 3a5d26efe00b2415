"""Prints each figure beside its baseline and its target."""

import argparse
import asyncio
import os
import platform
import signal
import statistics
import tempfile
from collections.abc import AsyncIterator, Iterable
from pathlib import Path

from benchmark import costly, crowding, desk, heavy, merging, requests, screens, servers, soak, visits
from benchmark.tables import PLAY
from benchmark.timing import Figure

PARTS = (
    "start",
    "merge",
    "baseline",
    "move",
    "starter",
    "journal",
    "search",
    "size",
    "full",
    "desk",
    "table",
    "visit",
    "crowd",
    "neighbours",
    "memory",
)
# Only when they are named.
SLOW_PARTS = ("costly", "soak")
MOST_SECONDS = 90 * 60


def awaited(figures: AsyncIterator[Figure]) -> list[Figure]:
    async def gather() -> list[Figure]:
        return [figure async for figure in figures]

    return asyncio.run(gather())


def starting(scratch: Path) -> Iterable[Figure]:
    seconds: dict[str, list[float]] = {"product": [], "baseline": []}
    for _ in range(6):
        for start in (servers.product, servers.baseline):
            with start(scratch / start.__name__) as running:
                seconds[start.__name__].append(running.seconds_to_start)
    bare = f"baseline {statistics.median(seconds['baseline']):.2f} s"
    yield Figure("Start to first answer, in a new data folder", seconds["product"][0], "s", 2, bare)
    yield Figure("Start to first answer, after that", statistics.median(seconds["product"][1:]), "s", 2, bare)


def measured(game: str, parts: list[str], scratch: Path) -> Iterable[Figure]:
    with servers.product(scratch / game) as server, servers.baseline(scratch / "baseline") as bare:
        if "baseline" in parts:
            yield from requests.against_the_baseline(server, bare, game)
        if "move" in parts:
            yield from awaited(screens.a_move(server, bare, game))
        if "starter" in parts and game == "homebrew":
            yield from requests.against_the_coded_games(server)
        if "table" in parts:
            yield from awaited(screens.one_table(server, game))
        if "visit" in parts:
            yield from visits.visits(server, game)
        if "journal" in parts:
            yield from requests.with_a_long_journal(server, game)
        if "search" in parts:
            yield from requests.searching_a_long_journal(server, game)
        if "full" in parts:
            yield from crowding.a_roll_in_a_full_campaign(server, game)
        if "desk" in parts:
            yield from desk.a_long_script(server, game)
        if "size" in parts:
            yield from requests.ten_times_the_size(server, game, scratch)
    if "neighbours" in parts:
        yield from heavy.neighbours(game, scratch)


def crowd(text: str) -> tuple[int, int]:
    tables, rate = map(int, text.split("x"))
    return tables, rate


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("--games", nargs="+", choices=PLAY, default=list(PLAY))
    parser.add_argument("--parts", nargs="+", choices=PARTS + SLOW_PARTS, default=list(PARTS))
    parser.add_argument(
        "--crowds",
        nargs="*",
        type=crowd,
        default=screens.CROWDS,
        metavar="TABLESxRATE",
        help="for `crowd`: tables, and their moves a second in all, such as 1000x50",
    )
    parser.add_argument("--workers", type=int, default=1, help="How many serve the crowds.")
    parser.add_argument(
        "--restarted",
        type=int,
        default=screens.RESTARTED_TABLES,
        metavar="TABLES",
        help="for `crowd`: the tables that come back after a restart, or 0",
    )
    parser.add_argument(
        "--inputs", nargs="+", choices=costly.INPUTS, default=list(costly.INPUTS), help="for `costly`"
    )
    parser.add_argument("--minutes", type=float, default=60, help="for `soak`")
    chosen = parser.parse_args()
    # Stops as Ctrl-C would, so that the servers are shut down.
    signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.alarm(MOST_SECONDS + round(chosen.minutes * 60) * ("soak" in chosen.parts))
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    with tempfile.TemporaryDirectory() as folder:
        for figure in starting(Path(folder)) if "start" in chosen.parts else ():
            print(figure, flush=True)
        if "merge" in chosen.parts:
            print(merging.the_hardest_merge(), flush=True)
        for game in chosen.games if set(chosen.parts) - set(SLOW_PARTS) else ():
            print(game)
            for figure in measured(game, chosen.parts, Path(folder)):
                print(figure, flush=True)
        if "crowd" in chosen.parts:
            print("A crowd of those games")
            data = Path(folder, "crowd")
            figures = screens.a_crowd(data, chosen.games, chosen.crowds, chosen.restarted, chosen.workers)
            for figure in awaited(figures):
                print(figure, flush=True)
        # For one game, since it takes minutes and a file is read alike in all.
        for figure in heavy.memory(chosen.games[0], Path(folder)) if "memory" in chosen.parts else ():
            print(figure, flush=True)
        if "costly" in chosen.parts:
            for figure in costly.small_and_costly(Path(folder), chosen.inputs):
                print(figure, flush=True)
        if "soak" in chosen.parts:
            for figure in soak.soak(Path(folder, "soak"), chosen.games, chosen.minutes):
                print(figure, flush=True)


main()
