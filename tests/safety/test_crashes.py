import copy
import random
import resource
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import count

import httpx
import pytest
from sqlalchemy import event, select

from app.rules.changes import revert
from app.rules.registry import GAMES
from app.store import documents
from app.store.database import FILE_NAME, Database
from app.store.models import Campaign, Entry, Move
from tests.safety.evening import exported, row_counts, send_campaign
from tests.support.api import answer, new_campaign
from tests.support.sizes import size

KILLS = size(3, 20)


class Writer:
    """Makes moves until the server dies. Like a phone, it then resends the one that it never heard about."""

    def __init__(self, person, game):
        self.person, self.game, self.acknowledged = person, game, []

    def write(self, until=None):
        while len(self.acknowledged) != until:
            number = len(self.acknowledged)
            key = f"{self.person.seat}-{number}"
            move, fields = "table/add_item", {"character": "stash", "name": key}
            if number % 10 == 0:
                # Many rows at once: a sheet, and all that it carries.
                move, fields = f"{self.game}/create_random", {}
            try:
                self.acknowledged.append(answer(self.person.attempt(move, key=key, **fields))["entry"])
            except httpx.TransportError:
                return


def read_back(data, campaign):
    """The campaign's entries, and its world with every move in the journal taken back off it."""
    with closing(Database(data)) as database, database.reading() as connection:
        document = documents.load(connection, campaign)
        moves = connection.execute(
            select(Move.number, Move.changes).where(Move.campaign_id == campaign)
        ).all()
        entries = connection.execute(select(Entry.id, Entry.move).where(Entry.campaign_id == campaign)).all()
        version = connection.scalar(select(Campaign.version).where(Campaign.id == campaign))
    assert {entry.move for entry in entries} == {move.number for move in moves} == set(range(1, version + 1))
    for move in sorted(moves, key=lambda move: -move.number):
        revert(document, copy.deepcopy(move.changes), lambda path: False)
    return {entry.id for entry in entries}, document, version


def test_twenty_kills_lose_no_acknowledged_move_and_leave_none_half_made(own_server):
    narrators = {game: new_campaign(own_server.client, game) for game in GAMES}
    writers = [Writer(each.guest(name), game) for game, each in narrators.items() for name in ("Ann", "Bo")]
    starts = {each.campaign: read_back(own_server.data, each.campaign) for each in narrators.values()}
    chance = random.Random("kill")

    with ThreadPoolExecutor(len(writers)) as pool:
        for _ in range(KILLS):
            so_far = sum(len(writer.acknowledged) for writer in writers)
            writing = [pool.submit(writer.write) for writer in writers]
            while sum(len(each.acknowledged) for each in writers) == so_far and not writing[0].done():
                time.sleep(0.002)
            time.sleep(chance.uniform(0, 0.15))
            own_server.kill()
            for each in writing:
                each.result()
            own_server.start()
            for campaign, (_, start, _) in starts.items():
                entries, rewound, _ = read_back(own_server.data, campaign)
                assert rewound == start
                assert all(
                    set(each.acknowledged) <= entries for each in writers if each.person.campaign == campaign
                )

    for writer in writers:
        writer.write(until=len(writer.acknowledged) + 1)
    for campaign, (_, _, version) in starts.items():
        made = sum(len(each.acknowledged) for each in writers if each.person.campaign == campaign)
        assert read_back(own_server.data, campaign)[2] == version + made
    with closing(sqlite3.connect(own_server.data / FILE_NAME)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
def test_a_disk_that_fills_under_the_server_is_named_and_harms_nothing(own_server):
    narrator = new_campaign(own_server.client)
    _, most = resource.prlimit(own_server.process.pid, resource.RLIMIT_FSIZE)
    room = (own_server.data / f"{FILE_NAME}-wal").stat().st_size + 300_000
    resource.prlimit(own_server.process.pid, resource.RLIMIT_FSIZE, (room, most))
    for number in count():
        note = {"key": str(number), "title": str(number), "text": "word " * 4000}
        if (reply := narrator.attempt("table/add_note", **note)).status_code != 200:
            break
    assert "disk is full" in answer(reply, 507)["detail"]
    assert len(narrator.view["notes"]) == len(exported(narrator)["campaign"]["notes"]) == number > 0

    resource.prlimit(own_server.process.pid, resource.RLIMIT_FSIZE, (most, most))
    narrator.move("table/add_note", **note)
    own_server.kill()
    own_server.start()
    assert [each["title"] for each in narrator.view["notes"]] == [str(each) for each in range(number + 1)]


@pytest.mark.parametrize(("pragma", "cause"), [("query_only=ON", "read-only"), ("max_page_count=1", "full")])
def test_a_table_that_cannot_be_written_says_why_and_can_still_be_read(host, pragma, cause):
    client = host()
    narrator = new_campaign(client)
    narrator.move("table/add_note", title="Long", text="word " * 9000)
    engine, before = client.app.state.tables.database.engine, row_counts(client)
    event.listen(engine, "connect", lambda connection, _: connection.execute(f"PRAGMA {pragma}"))
    engine.dispose()

    assert f"disk is {cause}" in narrator.refused(507, "table/add_note", title="Long", text="word " * 9000)
    assert f"disk is {cause}" in answer(send_campaign(client, exported(narrator)), 507)["detail"]
    assert narrator.page().status_code == 200
    assert row_counts(client) == before
