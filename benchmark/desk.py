"""A desk of 1,000 entries against the sample's, and a neighbour's taps while slow Markdown is drawn."""

import random
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import count

from app.rules.model import TEXT_LENGTH
from app.rules.registry import GAMES
from benchmark.servers import Running
from benchmark.tables import Seat, Table
from benchmark.timing import Figure, Job, medians

ENTRIES, WORDS, ROUNDS = 1000, 300, 40
VOCABULARY = (
    "the miller’s lantern hangs by a **crooked** gate and nobody knows where 2d6 owls went after supper"
)
SLOW_TEXTS = ("[", "*a ", "[a](", "1. a\n", "> ", "%%a%% ", "[[a]] ", "d6 ")


def _fill(narrator: Seat, game: str) -> None:
    chance, sections = random.Random(1), GAMES[game].sections
    for number in range(len(narrator.get(narrator.api).json()["notes"]), ENTRIES):
        words = " ".join(chance.choices(VOCABULARY.split(), k=WORDS))
        text = f"{words}\n\nSee [[Entry {chance.randrange(ENTRIES)}]]. %%Or not.%%"
        section = sections[number % len(sections)].key
        narrator.move("table/add_note", title=f"Entry {number}", text=text, section=section)


def _jobs(table: Table) -> dict[str, Job]:
    narrator = table.narrator
    desk = f"{narrator.page}/desk?shelf=all&note={narrator.get(narrator.api).json()['notes'][0]['id']}"
    fresh, last = count(), _last(narrator)
    return {
        "first after a move": lambda: narrator.get(desk),
        "with no move since": lambda: narrator.get(desk),
        "a search": lambda: narrator.get(f"{desk}&q=lantern+{next(fresh)}"),
        "an edit": lambda: narrator.move("table/mark_done", note=last, done=next(fresh) % 2 == 1),
        "first after an edit": lambda: narrator.get(desk),
    }


def a_long_script(server: Running, game: str) -> Iterator[Figure]:
    sample, long = Table.laid(server, game), Table.laid(server, game)
    _fill(long.narrator, game)
    jobs = {
        f"{name}{size}": job
        for size, table in (("", long), (" ", sample))
        for name, job in _jobs(table).items()
    }
    edits = {name: jobs.pop(name) for name in list(jobs) if "edit" in name}

    def refresh() -> None:
        sample.refresh()
        long.refresh()

    ms = medians(ROUNDS, jobs, refresh) | medians(ROUNDS, edits)
    targets = {
        "first after a move": 2,
        "with no move since": 2,
        "first after an edit": 2,
        "a search": None,
    }
    for name, target in targets.items():
        beside = f"{ms[name]:.1f} ms; {ms[f'{name} ']:.1f} ms"
        yield Figure(f"A desk of 1,000 entries, {name}", ms[name] / ms[f"{name} "], "×", target, beside)
    page = long.narrator.get(f"{long.narrator.page}/desk?shelf=all&note={_last(long.narrator)}")
    yield Figure("A desk of 1,000 entries, uncompressed", len(page.content) / 1000, "KB", 100)
    # A part holds more than 250 of these entries.
    parts = [f"{long.narrator.page}/script?start={start}" for start in range(1, ENTRIES, 250)]
    yield _beside(sample, "the whole script is printed", long.narrator, parts)
    writer = Table.laid(server, game).narrator
    slow = [
        writer.move("table/add_note", title="Slow", text=each * (TEXT_LENGTH // len(each)))["outcome"]["note"]
        for each in SLOW_TEXTS
    ]
    yield _beside(
        sample, "slow texts are drawn", writer, [f"{writer.page}/desk?note={each}" for each in slow]
    )


def _last(narrator: Seat) -> str:
    return str(narrator.get(narrator.api).json()["notes"][-1]["id"])


def _beside(neighbour: Table, what: str, reader: Seat, pages: list[str]) -> Figure:
    taps: list[float] = []
    with ThreadPoolExecutor(1) as pool:
        drawing = pool.submit(lambda: [reader.get(page) for page in pages])
        while not (taps and drawing.done()):
            began = time.perf_counter()
            neighbour.player.move("table/adjust", **neighbour.knock())
            taps.append((time.perf_counter() - began) * 1000)
        drawing.result()
    return Figure(f"A neighbour's worst tap, {what}", max(taps), "ms", 150, f"of {len(taps)}")
