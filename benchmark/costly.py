"""Small inputs that were once costly, each sent to a new server that is capped at 1 GB."""

import base64
import io
import resource
import time
import zipfile
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import httpx
from PIL import Image

from app.rules.gamefile.house import NO_FIELDS
from benchmark import heavy, servers
from benchmark.servers import Running
from benchmark.tables import Seat, Table
from benchmark.timing import Figure

GAME = "forest-hymn"
CAP_BYTES = 2**30
MOST_MB, MOST_PAGE_KB = 60, 1000

Answers = list[httpx.Response]
Send = Callable[[], Answers]


@dataclass(frozen=True)
class Input:
    name: str
    # Does whatever must come first, unmeasured, and gives the sending.
    prepare: Callable[[Table], Send]
    # The narrator's pages that might show it.
    pages: Sequence[str] = ("",)
    # None where the targets allow for decoding a picture of ordinary proportions.
    most_mb: float | None = MOST_MB


def _attempt(seat: Seat, move: str, /, **fields: object) -> httpx.Response:
    return seat.client.post(f"{seat.api}/moves/table/{move}", json=fields, headers=seat.headers)


def _entry(text: str, table: Table) -> Send:
    def send() -> Answers:
        narrator = table.narrator
        if (added := _attempt(narrator, "add_note", title="Costly", text=text)).is_error:
            return [added]
        note = added.json()["outcome"]["note"]
        desk = narrator.client.get(f"{narrator.page}/desk?note={note}", headers=narrator.headers)
        return [added, _attempt(narrator, "show", note=note), desk]

    return send


def _roll(table: Table) -> Send:
    formula = "20x " + "+".join(["d1000r<1000"] * 5)
    return lambda: [_attempt(table.player, "roll", formula=formula)]


def _portraits(size: tuple[int, int], kind: str, many: int, table: Table) -> Send:
    """All at once."""
    Image.new("L", size).save(file := io.BytesIO(), kind, lossless=True)
    fields = {"character": table.player.character, "picture": base64.b64encode(file.getvalue()).decode()}

    def send() -> Answers:
        with ThreadPoolExecutor(many) as pool:
            return [*pool.map(lambda _: _attempt(table.player, "set_portrait", **fields), range(many))]

    return send


def _house_files(way: str, table: Table) -> Send:
    narrator, options = table.narrator, ",".join(f'"{number}"' for number in range(100))
    choices = "".join(f'c{number} = {{kind="choice", options=[{options}]}}\n' for number in range(100))
    address = f"{narrator.api}/{way}/table/change_house_fields"
    files = [
        {"definition": f'{NO_FIELDS}title = "Try {number}"\n[fields]\n{choices}'} for number in range(40)
    ]
    return lambda: [narrator.client.post(address, json=file, headers=narrator.headers) for file in files]


def _empty_items(table: Table) -> Send:
    return lambda: [table.narrator.client.post("/build", data={"text": f"items=[{'{},' * 33_000}]"})]


def _emoji(table: Table) -> Send:
    add = partial(_attempt, table.player, "add_item", character="stash", notes="🍄" * 50_000)
    return lambda: [add(name=f"Toadstool {number}") for number in range(500)]


def _after_moves(table: Table, page: str) -> Send:
    def opened() -> httpx.Response:
        table.player.move("table/adjust", **table.knock())
        return table.narrator.get(table.narrator.page + page)

    return lambda: [opened() for _ in range(10)]


def _chronicle(table: Table) -> Send:
    _attempt(table.narrator, "end_session")
    for number in range(150):
        table.narrator.move("table/start_session")
        for line in range(5):
            table.player.move("table/jot", text=f"Line {line} of what we did on evening {number}.")
        table.narrator.move("table/end_session")
    return _after_moves(table, "/chronicle")


def _calendar(table: Table) -> Send:
    for number in range(300):
        table.narrator.move("table/add_event", title=f"Chore {number}", in_days=1, every_days=1, public=True)
    return _after_moves(table, "/calendar")


def _notes(table: Table, texts: Sequence[str]) -> Send:
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for number, text in enumerate(texts):
            archive.writestr(f"{number}.md", text)
    narrator = table.narrator
    address = f"{narrator.api}/script/import?name=notes.zip"
    return lambda: [narrator.client.post(address, content=file.getvalue(), headers=narrator.headers)]


def _short_notes(table: Table) -> Send:
    # The library that tells code pages apart is loaded once after a start, whatever the file.
    _notes(table, ["Flour."])()
    return _notes(table, [f"Note {number}." for number in range(4900)])


def _printed_script(table: Table) -> Send:
    _notes(table, ["&" * 49_000] * 20)()[0].raise_for_status()
    return lambda: [table.narrator.get(f"{table.narrator.page}/script")]


def _encoded_form(table: Table) -> Send:
    # Each letter is sent as six characters.
    text = GAME_HEAD + f"# {'ж' * 400}\n" * 400
    return lambda: [table.narrator.client.post("/build", data={"text": text})]


def _found(table: Table, text: str) -> httpx.Response:
    body = {"name": "Costly", "game": "homebrew", "definition": GAME_HEAD + text}
    return table.narrator.client.post("/api/v1/campaigns", json=body)


def _printed_game(table: Table) -> Send:
    text = "[a]: https://example.org/" + "x" * 40_000 + r"\n\n" + "[a] " * 4
    fields = "".join(f'fields.p{at} = {{kind="picks", of="l", start=["e"]}}\n' for at in range(20))
    entries = f'lists.l.entries = [{{key="e", name="Ivy", text="{text}"}}]'
    made = _found(table, fields + entries).raise_for_status().json()
    narrator = Seat(table.narrator.client, made["id"], made["token"], made["seat"])
    hero = narrator.move("homebrew/create", name="Pip")["outcome"]["character"]
    return lambda: [narrator.get(f"{narrator.page}/print?character={hero}")]


def _many_dice(table: Table) -> Send:
    def dice(at: int) -> str:
        return "+".join(f"d{1000 - at - each}r<500" for each in range(40))

    tables = "".join(f'tables.t{at} = {{dice="{dice(at)}", rows=["Rain"]}}\n' for at in range(100))
    results = ",".join(f'{{name="R{at}", when="main == {at + 1}"}}' for at in range(20))
    rolls = "".join(f'rolls.r{at} = {{dice.main="d100", results=[{results}]}}\n' for at in range(50))
    return lambda: [_found(table, tables + rolls)]


GAME_HEAD = 'format = "picnic-game"\nversion = 1\ntitle = "Costly"\n'
WIDE_TABLES = ("|a" * 250 + "\n" + "|-" * 250 + "\n" + "a\n" * 260 + "\n") * 32
LONG_LINKS = "[a]: /" + "x" * 43_000 + "\n\n" + "[a] " * 1490
INPUTS = {
    "tables": Input("32 tables of 250 columns", partial(_entry, WIDE_TABLES), ("", "/script")),
    "links": Input("One long link, cited 1,490 times", partial(_entry, LONG_LINKS), ("", "/script")),
    "roll": Input("A roll of 32,000 faces", _roll, ("", "/panels/journal")),
    "thin": Input("A portrait of 1 × 16,000,000", partial(_portraits, (1, 16_000_000), "PNG", 1)),
    "webps": Input("Six WebPs of 4000 × 4000", partial(_portraits, (4000, 4000), "WEBP", 6), most_mb=None),
    "changes": Input("40 changes of a house file", partial(_house_files, "moves")),
    "previews": Input("40 previews of a house file", partial(_house_files, "odds")),
    "builder": Input("33,000 empty items, to the builder", _empty_items),
    "portraits": Input("80 portraits at once", partial(_portraits, (800, 800), "PNG", 80)),
    "emoji": Input("500 items of 50,000 emoji", _emoji, ("", "/panels/stash")),
    "chronicle": Input("A chronicle of 150 sessions", _chronicle),
    "calendar": Input("A calendar of 300 daily events", _calendar),
    "notes": Input("A zip of 4,900 short notes", _short_notes),
    "form": Input("A percent-encoded game file, to the builder", _encoded_form),
    "script": Input("A script of 980,000 ampersands, printed", _printed_script),
    "sheet": Input("A game whose 20 fields pick one long text, printed", _printed_game),
    "dice": Input("A game of 4,000 large dice and 1,000 results", _many_dice),
}


def _page_sizes(table: Table, pages: Sequence[str]) -> list[int]:
    sheet = table.player.get(table.player.page)
    return [
        len(each.content) for each in (sheet, *(table.narrator.get(table.narrator.page + at) for at in pages))
    ]


def _in_words(answers: Answers) -> str:
    statuses = ", ".join(
        f"{many} × {status}" for status, many in Counter(it.status_code for it in answers).items()
    )
    refused = (it for it in answers if it.is_error and "json" in it.headers.get("Content-Type", ""))
    return " ".join([statuses, *[f"“{it.json()['detail']:.160}”" for it in refused][:1]])


def _measured(server: Running, it: Input) -> Iterator[Figure]:
    neighbour, table = heavy.a_neighbour(server, GAME), Table.laid(server, GAME)
    # Templates are compiled once after a start, whatever they draw.
    for page in ("/calendar", "/chronicle"):
        table.narrator.get(table.narrator.page + page)
    server.client.post("/build")
    send, before = it.prepare(table), _page_sizes(table, it.pages)

    def send_and_look() -> tuple[Answers, list[int]]:
        return send(), _page_sizes(table, it.pages)

    began = time.perf_counter()
    ((answers, after), tap), memory = heavy.peak_memory(
        server, "", partial(heavy.tapping_beside, neighbour, "", send_and_look)
    )
    grown = [now - was for now, was in zip(after, before, strict=True)]
    # A page that is itself the answer counts whole.
    drawn = [len(each.content) for each in answers if "html" in each.headers.get("Content-Type", "")]
    faults = sum(each.is_server_error for each in answers)
    yield Figure(
        f"{it.name}: errors", faults, "", 0, f"in {time.perf_counter() - began:.1f} s: {_in_words(answers)}"
    )
    yield Figure("  Memory added, at its peak", memory.value, "MB", it.most_mb)
    yield Figure("  Added to a page", max(grown + drawn) / 1000, "KB", MOST_PAGE_KB)
    yield Figure("  A neighbour's worst tap", tap.value, "ms", tap.target, tap.beside)


def small_and_costly(scratch: Path, keys: Sequence[str]) -> Iterator[Figure]:
    for key in keys:
        with servers.product(scratch / f"costly-{key}") as server:
            # Not the address space, most of which is reserved and never used. Child processes inherit it.
            resource.prlimit(server.pid, resource.RLIMIT_DATA, (CAP_BYTES, CAP_BYTES))
            # Much of this waits its turn, and only the neighbour is timed.
            server.client.timeout = httpx.Timeout(900)
            try:
                yield from _measured(server, INPUTS[key])
            except (httpx.HTTPError, RuntimeError) as error:
                yield Figure(f"{INPUTS[key].name}: errors", 1, "", 0, repr(error)[:200])
