"""Heavy work at its limits: how long it keeps a neighbour's tap waiting, and how much memory it takes."""

import base64
import io
import json
import random
import re
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count
from pathlib import Path
from typing import TypeVar

import httpx
from PIL import Image

from app.rules.model import Json
from app.settings import Settings
from app.table.files.pictures import PIECE
from app.table.pictures.encoding import MOST_PIXELS, SIDE, SMALL_SIDE, id_of
from benchmark import servers
from benchmark.desk import ENTRIES, VOCABULARY, WORDS
from benchmark.servers import Running
from benchmark.tables import Seat, Table
from benchmark.timing import Figure

T = TypeVar("T")

MOST_MS, MOST_MB = 150, 150
SECONDS_BETWEEN_TAPS = 0.05
# Some 50,000 moves.
LONG_JOURNAL_BYTES = 30_000_000
MOST_BYTES, MOST_PICTURE_BYTES, MOST_NOTES = (
    Settings.model_fields[f"max_{name}"].default for name in ("import_bytes", "picture_bytes", "notes")
)


def _played(server: Running, game: str) -> Json:
    table = Table.laid(server, game)
    table.play(20)
    file: Json = table.narrator.get(f"{table.narrator.api}/export").json()
    file.pop("pictures", None)
    return file


def _write(path: Path, file: Json, size: int, pictures: Iterable[bytes] = ()) -> Path:
    """The file with these pictures, and its last moves repeated until it is all but that size."""
    journal, head = file["journal"], {key: value for key, value in file.items() if key != "journal"}
    carried = []
    small = base64.b64encode(_picture(SMALL_SIDE, SMALL_SIDE, "WEBP")).decode()
    for webp in pictures:
        pieces = [
            base64.b64encode(webp[start : start + PIECE]).decode() for start in range(0, len(webp), PIECE)
        ]
        carried.append(_text({"id": id_of(webp), "webp": pieces, "small": small}))
    ending = b'],"pictures":[' + b",".join(carried) + b"]}"
    with path.open("wb") as out:
        out.write(_text(head)[:-1] + b',"journal":' + _text(journal)[:-1])
        for number in count(len(journal) + 1):
            move = journal[number % 40 - 40]
            entries = [each | {"id": f"e{number}-{line}"} for line, each in enumerate(move["entries"])]
            text = b"," + _text(move | {"number": number, "entries": entries})
            if out.tell() + len(text) + len(ending) > size:
                break
            out.write(text)
        out.write(ending)
    return path


def _text(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False).encode()


def _with_script(file: Json, entries: int) -> Json:
    chance, notes = random.Random(1), dict(file["campaign"]["notes"])
    first = next(iter(notes.values()))
    for at in range(len(notes), entries):
        text = " ".join(chance.choices(VOCABULARY.split(), k=WORDS))
        notes[f"n{at}"] = first | {"id": f"n{at}", "title": f"Entry {at}", "text": text, "rank": at}
    return file | {"campaign": file["campaign"] | {"notes": notes}}


def _picture(width: int, height: int, kind: str) -> bytes:
    grain = Image.frombytes("RGB", (400, 400), random.Random(1).randbytes(400 * 400 * 3))
    saved = io.BytesIO()
    # The quickest ways to save, since only the server's work is measured.
    picture = grain.resize(
        (width, height), Image.Resampling.NEAREST if kind == "PNG" else Image.Resampling.BILINEAR
    )
    picture.save(saved, kind, method=0, compress_level=1)
    return saved.getvalue()


def _import(server: Running, path: Path) -> Seat:
    with path.open("rb") as file:
        made = server.client.post("/api/v1/campaigns/import", content=file, timeout=None)
    if made.is_error:
        raise RuntimeError(made.text)
    return Seat(server.client, made.json()["id"], made.json()["token"], made.json()["seat"])


def _export(narrator: Seat) -> int:
    address, headers = f"{narrator.api}/export", narrator.headers
    with narrator.client.stream("GET", address, headers=headers, timeout=None) as download:
        return sum(map(len, download.raise_for_status().iter_bytes()))


def delete(narrator: Seat) -> httpx.Response:
    return narrator.client.delete(narrator.api, headers=narrator.headers, timeout=None).raise_for_status()


def tapping_beside(neighbour: Table, what: str, work: Callable[[], T]) -> tuple[T, Figure]:
    taps, start = list[float](), time.perf_counter()
    with ThreadPoolExecutor(1) as pool:
        working = pool.submit(work)
        while not (taps and working.done()):
            began = time.perf_counter()
            neighbour.player.move("table/adjust", **neighbour.knock())
            taps.append((time.perf_counter() - began) * 1000)
            time.sleep(SECONDS_BETWEEN_TAPS)
    beside = (
        f"median {sorted(taps)[len(taps) // 2]:.0f} ms of {len(taps)}, in {time.perf_counter() - start:.1f} s"
    )
    return working.result(), Figure(f"A neighbour's worst tap, {what}", max(taps), "ms", MOST_MS, beside)


def a_neighbour(server: Running, game: str) -> Table:
    table = Table.laid(server, game)
    table.play(5)
    # Compiles the desk's templates, which happens once after a start, however long the script is.
    _desk(table.narrator)
    return table


def _desk(narrator: Seat) -> httpx.Response:
    return narrator.get(f"{narrator.page}/desk?shelf=all")


def _send(narrator: Seat, path: str, file: bytes) -> httpx.Response:
    address = f"{narrator.api}/{path}"
    return narrator.client.post(address, content=file, headers=narrator.headers).raise_for_status()


def neighbours(game: str, scratch: Path) -> Iterator[Figure]:
    data, narrators = scratch / f"{game}-neighbours", {}
    with servers.product(data) as server:
        file, beside = _played(server, game), partial(tapping_beside, a_neighbour(server, game))
        yield beside("nothing else", partial(time.sleep, 5))[1]
        script = _with_script(file, MOST_NOTES)
        for what, path in {
            "a long journal": _write(scratch / "journal.json", file, LONG_JOURNAL_BYTES),
            "a long script": _write(scratch / "script.json", script, 0),
        }.items():
            narrators[what], figure = beside(f"importing {what}", partial(_import, server, path))
            yield figure
        narrator = Table.laid(server, game).narrator
        notes = list(script["campaign"]["notes"].values())[-ENTRIES:]
        book = "".join(f"## {note['title']}\n\n{note['text']}\n\n" for note in notes).encode()
        yield beside("importing Markdown", partial(_send, narrator, "script/import?name=a.md&split=2", book))[
            1
        ]
        assert len(narrator.get(narrator.api).json()["notes"]) > ENTRIES
        for kind in ("JPEG", "PNG", "WEBP"):
            picture = _picture(8000, MOST_PIXELS // 8000, kind)
            yield beside(f"a 50-megapixel {kind}", partial(_send, narrator, "pictures", picture))[1]
    # Started again, so that each campaign is opened from the disk.
    with servers.product(data) as server:
        beside = partial(tapping_beside, a_neighbour(server, game))
        for what, narrator in narrators.items():
            narrator.client = server.client
            for doing, work in {"opening": _desk, "exporting": _export, "deleting": delete}.items():
                yield beside(f"{doing} {what}", partial(work, narrator))[1]


def resident(pid: int) -> float:
    """In MB, with that of its child processes. Linux only."""
    try:
        found = re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
        children = [
            each for file in Path(f"/proc/{pid}/task").glob("*/children") for each in file.read_text().split()
        ]
    except OSError:
        return 0
    return (int(found[1]) / 1024 if found else 0) + sum(resident(int(child)) for child in children)


def peak_memory(server: Running, what: str, work: Callable[[], T]) -> tuple[T, Figure]:
    """The kernel's high-water mark or, if more, what sampling finds with child processes counted."""
    idle = peak = resident(server.pid)
    Path(f"/proc/{server.pid}/clear_refs").write_text("5")
    done, began = threading.Event(), time.perf_counter()
    with ThreadPoolExecutor(1) as pool:
        (working := pool.submit(work)).add_done_callback(lambda _: done.set())
        while not done.wait(0.02):
            peak = max(peak, resident(server.pid))
    [mark] = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{server.pid}/status").read_text())
    beside = f"idle {idle:.0f} MB, in {time.perf_counter() - began:.0f} s"
    return working.result(), Figure(
        f"Above idle, {what}", max(peak, int(mark) / 1024) - idle, "MB", MOST_MB, beside
    )


def memory(game: str, scratch: Path) -> Iterator[Figure]:
    """A new server for each figure, so that none reuses memory that another has freed."""
    data, path = scratch / "memory", scratch / "largest.json"
    with servers.product(data) as server:
        file = _played(server, game)
    webp = _picture(SIDE, SIDE * 3 // 4, "WEBP")
    # Its small version counts against the quota too.
    many = MOST_PICTURE_BYTES // (len(webp) + 50_000)
    # A few bytes differ in each, so that each has its own id.
    gallery = [webp[:-8] + at.to_bytes(8) for at in range(many)]
    for what, size, contents, pictures in (
        ("a full script", 0, _with_script(file, MOST_NOTES), []),
        ("pictures and moves", MOST_BYTES, file, gallery),
        ("moves", MOST_BYTES, file, []),
    ):
        named = f"{_write(path, contents, size, pictures).stat().st_size / 10**6:.0f} MB of {what}"
        with servers.product(data) as server:
            _played(server, game)
            narrator, figure = peak_memory(server, f"importing {named}", partial(_import, server, path))
            yield figure
        with servers.product(data) as server:
            _played(server, game)
            narrator.client = server.client
            yield peak_memory(server, f"exporting {named}", partial(_export, narrator))[1]
