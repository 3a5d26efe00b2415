"""An hour of gentle, varied play, to see whether memory levels off."""

import asyncio
import random
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from statistics import linear_regression

import httpx

from benchmark import heavy, servers
from benchmark.desk import VOCABULARY
from benchmark.screens import Room
from benchmark.servers import Running
from benchmark.tables import Table
from benchmark.timing import Figure

TABLES, DEEDS_A_SECOND = 36, 3
SAMPLE_SECONDS, REPORTS = 10, 20
LAST_MINUTES = 20
# A tenth of the rise that was once measured.
MOST_MB_A_MINUTE = 0.5
PANELS = ("journal", "stash", "dice", "tables", "chronicle")
PAGES = ("desk", "calendar", "chronicle")


@dataclass
class Evening:
    """One table, and what its people do. They tidy as they go, so that only its journal grows."""

    table: Table
    chance: random.Random
    notebook: str
    notes: list[str] = field(default_factory=list)

    def words(self, many: int) -> str:
        return " ".join(self.chance.choices(VOCABULARY.split(), k=many))

    def tap(self) -> None:
        player = self.table.player
        headers = player.headers | {"Picnic-Screen": f"sheet?character={player.character}"}
        address = f"{player.api}/moves/table/adjust"
        player.client.post(address, json=self.table.knock(), headers=headers).raise_for_status()

    def roll(self) -> None:
        self.table.play(1)

    def jot(self) -> None:
        self.chance.choice(self.table.players).move("table/jot", text=self.words(12))

    def type(self) -> None:
        was, self.notebook = self.notebook, f"{self.notebook[-3000:]} {self.words(8)}"
        self.table.player.move("table/write_notebook", was=was, text=self.notebook)

    def note(self) -> None:
        narrator = self.table.narrator
        note = narrator.move("table/add_note", title=self.words(3), text=self.words(300))["outcome"]["note"]
        narrator.get(f"{narrator.page}/desk?note={note}")
        narrator.move("table/reveal", note=note)
        self.notes.append(note)
        if len(self.notes) > 5:
            narrator.move("table/delete_note", note=self.notes.pop(0), confirm=True)

    def look(self) -> None:
        narrator = self.table.narrator
        narrator.get(
            f"{narrator.page}/{self.chance.choice([*PAGES, *(f'panels/{each}' for each in PANELS)])}"
        )

    def search(self) -> None:
        player = self.chance.choice(self.table.players)
        player.get(f"/c/{player.campaign}/panels/journal?q={self.words(1)}")


DEEDS: dict[Callable[[Evening], None], int] = {
    Evening.tap: 30,
    Evening.roll: 10,
    Evening.type: 20,
    Evening.jot: 8,
    Evening.note: 4,
    Evening.look: 15,
    Evening.search: 6,
}


class Club:
    """Tables whose screens come and go, and which now and then give way to a new campaign."""

    def __init__(self, server: Running, games: Sequence[str]) -> None:
        self.server, self.games, self.chance = server, games, random.Random(1)
        self.evenings = [self._begun() for _ in range(TABLES)]
        self.rooms: dict[int, Room] = {}

    def _begun(self) -> Evening:
        table = Table.laid(self.server, self.chance.choice(self.games))
        table.refresh()
        return Evening(table, self.chance, table.player.get(table.player.api).json()["notebook"])

    async def step(self) -> None:
        at, luck = self.chance.randrange(TABLES), self.chance.random()
        if luck < 0.005:
            await self.leave(at)
            gone, self.evenings[at] = self.evenings[at], await asyncio.to_thread(self._begun)
            await asyncio.to_thread(heavy.delete, gone.table.narrator)
        elif luck < 0.025:
            await self.leave(at)
        elif luck < 0.25 and at not in self.rooms:
            self.rooms[at] = Room(self.server)
            await self.rooms[at].screens(self.evenings[at].table)
        else:
            [deed] = self.chance.choices(list(DEEDS), list(DEEDS.values()))
            # In a thread, so that the sockets go on being read.
            await asyncio.to_thread(deed, self.evenings[at])

    async def leave(self, at: int) -> None:
        if room := self.rooms.pop(at, None):
            await room.aclose()


def soak(data: Path, games: Sequence[str], minutes: float) -> Iterator[Figure]:
    with servers.product(data) as server, asyncio.Runner() as runner:
        club, errors = Club(server, games), list[str]()
        sizes: list[tuple[float, float]] = []
        began, reported = time.monotonic(), 0

        async def step(number: int) -> None:
            await asyncio.sleep(began + number / DEEDS_A_SECOND - time.monotonic())
            await club.step()

        for number in count():
            try:
                runner.run(step(number))
            except (httpx.HTTPError, RuntimeError, OSError) as error:
                errors.append(repr(error))
            now = (time.monotonic() - began) / 60
            if now * 60 >= len(sizes) * SAMPLE_SECONDS:
                sizes.append((now, heavy.resident(server.pid)))
            if now >= reported * minutes / REPORTS:
                reported += 1
                so_far = f"{number + 1:,} deeds, {len(errors)} errors, {len(club.rooms) * 5} screens open"
                yield Figure(
                    f"Resident after {now:.1f} minutes", heavy.resident(server.pid), "MB", None, so_far
                )
            if now >= minutes:
                break
        for at in list(club.rooms):
            runner.run(club.leave(at))
    yield Figure("Errors", len(errors), "", 0, "".join(errors[:1])[:200])
    last = [each for each in sizes if each[0] >= minutes - LAST_MINUTES]
    if last[1:]:
        slope = linear_regression(*zip(*last, strict=True)).slope
        yield Figure(
            f"Rise a minute, over the last {min(minutes, LAST_MINUTES):g}", slope, "MB", MOST_MB_A_MINUTE
        )
