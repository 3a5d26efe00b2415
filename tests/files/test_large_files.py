import errno
import json
import tempfile
import tracemalloc
from contextlib import suppress
from io import BytesIO

import anyio
import pytest

from app.rules.model import TEXT_LENGTH
from app.rules.refusals import Malformed, TooLarge
from app.table.files import importing, json_stream
from app.table.files.exporting import export_campaign
from app.table.files.json_stream import JsonStream
from app.table.seats.sitting import Pass
from app.web.routes.files import downloads
from tests.support.api import answer
from tests.support.evening import as_bytes, exported, imported, send_campaign

LABEL = b'{"format":"picnic-campaign","version":1,"game":"forest-hymn","narrator":"a",'


def with_notes(narrator, count):
    narrator.move("table/add_note", title="Long", text="x" * TEXT_LENGTH)
    file = exported(narrator)
    [note] = file["campaign"]["notes"].values()
    file["campaign"]["notes"] |= {f"n{at}": note | {"id": f"n{at}", "rank": at} for at in range(2, count + 1)}
    return file


def test_a_script_of_hundreds_of_full_entries_comes_back(narrator, host):
    file = with_notes(narrator, 660)
    assert exported(imported(host(), file)) == file


def test_a_long_journal_is_imported_without_being_held(narrator, client):
    narrator.move("table/write_notebook", text="word " * 4000, was="")
    file = exported(narrator)
    imported(client, file)
    journal, move = file["journal"], file["journal"][-1]
    while (number := len(journal) + 1) <= 600:
        journal.append(move | {"number": number, "entries": [move["entries"][0] | {"id": f"e{number}"}]})
    whole = as_bytes(file)
    tracemalloc.start()
    try:
        table = importing.import_campaign(client.app.state.tables, BytesIO(whole), "").table
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert table.version == 600 and peak < len(whole) / 3


@pytest.mark.parametrize(
    ("start", "piece", "cause"),
    [
        (b"[", b'{"a":1},', "isn't a Picnic Table export"),
        (b'{"x":[', b"{},", "isn't a Picnic Table export"),
        (b"{", b'"a":{},', "names and values"),
        (b'{"journal":[', b"{},", "isn't a Picnic Table export"),
        (b'{"format":"picnic-character","items":[', b"{},", "one character"),
        (LABEL + b'"campaign":{"x":[', b"{},", "apart from its journal, holds more than 1,580,000"),
        (LABEL + b'"campaign":{"x":', b"[", "nested more than 32"),
        (LABEL + b'"campaign":{"x":"', b"word ", "longer than 4,000,000"),
    ],
)
def test_a_large_wrong_file_is_refused_from_its_start(client, start, piece, cause):
    file = BytesIO(start + piece * (6_000_000 // len(piece)))
    with pytest.raises((Malformed, TooLarge)) as refused:
        importing.import_campaign(client.app.state.tables, file, "")
    assert cause in refused.value.reason and file.tell() < 5_000_000


def test_what_is_wrong_with_a_files_json_is_named(narrator, client):
    file = exported(narrator)
    whole = as_bytes(file)
    file["journal"][-1]["changes"] = [0] * 20_000
    for cause, text in {
        'near “{"format" "picnic-campaign"': whole.replace(b'"format":', b'"format"'),
        "JSON is invalid": whole + b"}",
        "more: there is no such field": whole[:-1] + b', "more": 1}',
        "half of a character": whole.replace(b"Thursdays", b"\\udc00"),
        "changes.0: this must be a set of names and values": as_bytes(file),
    }.items():
        assert cause in answer(send_campaign(client, text), 422)["detail"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("escaped", [True, False])
def test_json_reads_the_same_wherever_its_chunks_end(monkeypatch, encoding, escaped):
    fields = {"a": ['🧺é\\ud800 "🧺🧺\\', -1.5, 2**62, None, {"": [[], {}, True]}], "b": "\\🧺"}

    def read(text):
        stream = JsonStream(BytesIO(text.encode(encoding)), 32)
        return {key: stream.read(first) for key, first in stream.fields()}

    for size in range(4, 30):
        monkeypatch.setattr(json_stream, "CHUNK", size)
        assert read(json.dumps(fields, ensure_ascii=escaped)) == fields
        with pytest.raises(Malformed, match="half of a character"):
            read('{"a": "some \\\\\\ud83e\\u0041 words"}')


@pytest.mark.parametrize("spec_version", ["2.3", "2.4"])
def test_a_dropped_download_leaves_nothing_open(narrator, client, monkeypatch, spec_version):
    again, files, sent = imported(client, with_notes(narrator, 25)), [], []
    make = tempfile.TemporaryFile
    monkeypatch.setattr(tempfile, "TemporaryFile", lambda **how: files.append(make(**how)) or files[-1])

    async def download():
        dropped = anyio.Event()

        async def receive():
            await dropped.wait()
            return {"type": "http.disconnect"}

        async def send(message):
            if message["type"] == "http.response.body":
                sent.append(message["body"])
                dropped.set()
                if spec_version == "2.4":
                    raise BrokenPipeError
                await anyio.sleep_forever()

        scope = {"type": "http", "asgi": {"spec_version": spec_version}, "method": "GET", "query_string": b""}
        headers = [(b"authorization", f"Bearer {again.token}".encode())]
        with suppress(Exception):
            await client.app(scope | {"path": f"{again.api}/export", "headers": headers}, receive, send)

    client.portal.call(download)
    assert sent[0].startswith(b'{"format"') and [file.closed for file in files] == [True]


def test_an_export_needs_no_room_on_the_disk(narrator, monkeypatch):
    def full(**_):
        raise OSError(errno.ENOSPC, "No space left on device")

    file = exported(narrator)
    monkeypatch.setattr(downloads, "IN_MEMORY", 10)
    monkeypatch.setattr(tempfile, "TemporaryFile", full)
    assert exported(narrator) == file


def test_an_export_that_fills_the_disk_midway_leaves_no_connection_in_the_past(narrator, client):
    class Filling(BytesIO):
        def write(self, data):
            if b'"number":2' in data:
                raise OSError(errno.ENOSPC, "No space left on device")
            return super().write(data)

    tables = client.app.state.tables
    for number in range(5):
        narrator.move("table/jot", text=f"Line {number}")
    # The traceback keeps alive whatever the export left open.
    with pytest.raises(OSError, match="No space") as _held:
        export_campaign(tables, Pass(narrator.campaign, narrator.token), Filling())
    # The pool hands out the export's connection first, so the move is written by another.
    with tables.database.engine.connect() as exports:
        before = tables.version_of(exports, narrator.campaign)
        narrator.move("table/jot", text="Afterwards")
        assert tables.version_of(exports, narrator.campaign) == before + 1
