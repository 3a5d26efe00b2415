"""Long jobs let other tables write, and leave nothing behind."""

import sqlite3
import threading
from contextlib import closing
from io import BytesIO

import pytest
from PIL import Image

from app.rules.refusals import Malformed
from app.store import database, documents
from app.table.caches import open_tables, pieces
from app.table.campaigns import deleting
from app.table.files import importing
from app.table.pictures import encoding
from app.table.seats import doors
from app.table.seats.sitting import Pass
from tests.support.api import answer, new_campaign
from tests.support.evening import as_bytes, exported, imported, row_counts, send_campaign


@pytest.fixture
def long_file(narrator):
    narrator.move("table/roll", formula="d6 # lantern")
    file = exported(narrator)
    journal, move = file["journal"], file["journal"][-1]
    while (number := len(journal) + 1) <= 450:
        journal.append(move | {"number": number, "entries": [move["entries"][0] | {"id": f"e{number}"}]})
    return file


def between_turns(monkeypatch, tables, act):
    """Runs `act` whenever a long job has let go of the write lock part-way."""
    whole = tables.database.write_in_steps

    def stepping(job):
        def watched(connection):
            for _ in job(connection):
                paused.append(True)
                yield

        whole(watched)

    def turn():
        if paused:
            paused.clear()
            act()
        return take()

    paused, take = [], tables.database._turn
    monkeypatch.setattr(database, "TURN_SECONDS", 0)
    monkeypatch.setattr(tables.database, "write_in_steps", stepping)
    monkeypatch.setattr(tables.database, "_turn", turn)


def test_others_move_during_an_import_and_a_deletion_and_nobody_can_open_half(host, long_file, monkeypatch):
    client = host()
    tables, neighbour, sizes = client.app.state.tables, new_campaign(client), []

    def meanwhile():
        neighbour.move("table/roll", formula="d6")
        with closing(sqlite3.connect(tables.database.file)) as connection:
            [(id, invite)] = connection.execute("SELECT id, invite FROM campaigns WHERE imported")
            sizes.extend(*connection.execute("SELECT count(*) FROM entries WHERE campaign_id = ?", [id]))
        assert client.post("/api/v1/join", json={"invite": invite, "name": "Ann"}).status_code == 404

    between_turns(monkeypatch, tables, meanwhile)
    made = importing.import_campaign(tables, BytesIO(as_bytes(long_file)), "")
    assert len(set(sizes)) > 4 and sizes[-1] == 450
    with closing(sqlite3.connect(tables.database.file)) as connection:
        indexed = connection.execute("SELECT entry FROM entry_words WHERE campaign = ?", [made.table.id])
        assert [id for (id,) in indexed] == [move["entries"][0]["id"] for move in long_file["journal"]]

    sizes.clear()
    doors.delete_campaign(tables, Pass(made.table.id, made.token))
    assert len(set(sizes)) > 4
    left = row_counts(client)
    assert left["campaigns"] == 1
    assert (
        left["entries"]
        == left["entry_words"]
        == left["moves"]
        == exported(neighbour)["journal"][-1]["number"]
    )


def test_an_import_that_loses_the_last_place_leaves_nothing(host, long_file, monkeypatch):
    client = host(max_campaigns=1)
    tables, seen = client.app.state.tables, []
    between_turns(
        monkeypatch,
        tables,
        lambda: (
            seen
            or seen.append(doors.create_campaign(tables, "Quick", "forest-hymn", hand_dice=False, label="a"))
        ),
    )
    assert "PICNIC_MAX_CAMPAIGNS" in answer(send_campaign(client, long_file), 409)["detail"]
    assert [row_counts(client)[each] for each in ("campaigns", "entries", "entry_words")] == [1, 1, 1]


def test_clearing_away_spares_a_whole_campaign(host, long_file):
    client = host()
    narrator = imported(client, long_file)
    deleting.clear_away(client.app.state.tables.database, [narrator.campaign])
    assert exported(narrator) == long_file


def test_the_log_shrinks_again_after_a_long_read(tmp_path):
    with closing(database.Database(tmp_path)) as store:
        log = tmp_path / f"{database.FILE_NAME}-wal"

        def write(statement):
            with store.writing() as connection:
                connection.exec_driver_sql(statement)

        write("CREATE TABLE heap (bytes)")
        with store.reading() as reader:
            reader.exec_driver_sql("SELECT * FROM heap").all()
            write("INSERT INTO heap VALUES (zeroblob(20000000))")
        assert log.stat().st_size > 20_000_000
        for _ in range(2):
            write("INSERT INTO heap VALUES (1)")
        assert log.stat().st_size <= database.LOG_BYTES_KEPT


def test_a_picture_comes_out_the_same_from_another_process_and_so_does_its_refusal(monkeypatch):
    saved = BytesIO()
    Image.radial_gradient("L").save(saved, "PNG")
    file = saved.getvalue()
    here = encoding.encode(file)
    monkeypatch.setattr(encoding, "MOST_PIXELS_HERE", 0)
    monkeypatch.setattr(encoding, "plain", None)
    assert encoding.encode(file) == here
    with pytest.raises(Malformed, match="isn't a whole"):
        encoding.encode(file[:-500])


@pytest.mark.parametrize("way", ["api", "page", "socket"])
def test_a_long_script_is_loaded_and_viewed_off_the_event_loop(narrator, client, monkeypatch, way):
    def noting(work):
        return lambda *given: threads.append(threading.current_thread()) or work(*given)

    def visit():
        if way != "socket":
            return narrator.get(narrator.api).raise_for_status() if way == "api" else narrator.page()
        with narrator.socket() as socket:
            return socket.receive_text()

    threads, loop = [], client.portal.call(threading.current_thread)
    for module in (open_tables, pieces):
        monkeypatch.setattr(module, "LONG_SCRIPT", 1)
    for title in ("One", "Two"):
        narrator.move("table/add_note", title=title)
    monkeypatch.setattr(documents, "load", noting(documents.load))
    monkeypatch.setattr(pieces, "Script", noting(pieces.Script))
    visit()
    client.app.state.tables.forget(narrator.campaign)
    visit()
    assert len(threads) == 3 and loop not in threads


def test_running_out_of_memory_is_not_blamed_on_the_file(host, long_file, monkeypatch):
    def exhausted(*_):
        raise MemoryError

    monkeypatch.setattr(importing, "upgrade_world", exhausted)
    assert "hasn't enough memory" in answer(send_campaign(host(), long_file), 503)["detail"]
