"""Posting, against a stand-in for Discord on loopback."""

import json
import queue
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from app.main import create_app
from app.settings import Settings
from app.table.discord import courier
from app.table.discord.queue import is_listed
from tests.support.api import new_campaign
from tests.support.clients import WebClient

KEY = "k3y-of-the-hook"
HANG = object()


class StandIn(ThreadingHTTPServer):
    """Answers with each of `replies` in turn, and then with 200."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Answering)
        self.replies, self.heard, self.released = [], queue.Queue(), threading.Event()
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.url = f"{self.origin}/api/webhooks/1/{KEY}"

    def next(self):
        return self.heard.get(timeout=30)

    def contents(self, count):
        return [self.next()["content"] for _ in range(count)]


class Answering(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        reply = self.server.replies.pop(0) if self.server.replies else (200, {}, {})
        self.server.heard.put(body | {"path": self.path, "at": time.monotonic()})
        if reply is HANG:
            self.server.released.wait(60)
            return
        status, headers, told = reply
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(told).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def discord(monkeypatch):
    monkeypatch.setattr(courier, "FIRST_WAIT", 0.01)
    with StandIn() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.released.set()
        server.shutdown()


@pytest.fixture
def serving(data, discord):
    @contextmanager
    def serve():
        with WebClient(create_app(Settings(data=data, webhook_origins=discord.origin))) as client:
            yield client

    return serve


@pytest.fixture
def narrator(serving, discord):
    with serving() as client:
        yield posting(client, discord)


def posting(client, discord):
    narrator = new_campaign(client)
    narrator.move("table/set_webhook", url=discord.url)
    return narrator


def roll(person, face, **more):
    return person.move("table/roll", formula="1d20", dice=[face], **more)


def stopped_with(narrator):
    deadline = time.monotonic() + 30
    while not (failure := narrator.view["webhook"]["failure"]):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return failure


def test_only_what_the_tv_may_see_is_posted_in_order_as_plain_words(narrator, discord, caplog):
    caplog.set_level("DEBUG")
    ann = narrator.guest("@everyone *Ann*")
    text = "A mill.\n\n> [!secret]\n> A ghost.\n\n%%A plot%%"
    mill = narrator.move("table/add_note", title="The mill", text=text, secrets="A cellar.")["note"]
    narrator.move("table/roll", formula="1d20", secret=True)
    narrator.move("table/reveal", note=mill, to=ann.seat)
    roll(ann, 7)
    narrator.move("table/reveal", note=mill)
    roll(ann, 8)

    first, handout, last = discord.next(), discord.next(), discord.next()
    assert r"\@everyone \*Ann\*" in first["content"] and "7" in first["content"]
    assert handout["content"] == "**The mill**\nA mill."
    assert "8" in last["content"]
    assert first["allowed_mentions"] == {"parse": []}
    assert first["path"].endswith(f"{KEY}?wait=true")
    seen = [narrator.get(f"{narrator.api}/export"), narrator.get(narrator.api), ann.get(ann.api)]
    assert all(each.status_code == 200 and KEY not in each.text for each in seen)
    assert KEY not in narrator.page("/panels/discord").text + json.dumps(narrator.journal()) + caplog.text
    assert "webhook" not in ann.view


def test_a_line_is_posted_under_its_writers_name_and_a_whisper_is_not(narrator, discord):
    ann = narrator.guest("Ann")
    ann.move("table/jot", text="Psst", to=narrator.seat)
    ann.move("table/jot", text="We set off")
    assert discord.next()["content"] == r"Ann\: We set off"


def test_only_the_chosen_kinds_are_posted(narrator, discord):
    narrator.move("table/set_webhook", rolls=False)
    narrator.move("table/start_session")
    roll(narrator, 7)
    narrator.move("table/end_session")
    assert discord.next()["content"].startswith("**Session 1")


def test_a_long_handout_is_split_within_discords_length_and_loses_no_word(narrator, discord):
    words = [f"w{n}🍄" for n in range(1200)]
    note = narrator.move("table/add_note", title="Long", text=" ".join([*words, "End"]))["note"]
    narrator.move("table/reveal", note=note)
    posted = discord.contents(1)
    while not posted[-1].endswith("End"):
        posted += discord.contents(1)
    assert max(len(each.encode("utf-16-le")) // 2 for each in posted) <= 2000
    assert " ".join(posted).split() == ["**Long**", *words, "End"]


def test_a_limit_is_waited_out_a_fault_is_tried_again_and_a_refused_message_is_dropped(narrator, discord):
    discord.replies += [(429, {}, {"retry_after": 0.2}), (502, {}, {}), (400, {}, {})]
    roll(narrator, 7)
    roll(narrator, 8)
    limited, faulted, refused, following = (discord.next() for _ in range(4))
    assert limited["content"] == faulted["content"] == refused["content"] != following["content"]
    assert faulted["at"] - limited["at"] >= 0.2


@pytest.mark.parametrize(("status", "cause"), [(404, "was deleted"), (307, "answered 307")])
def test_a_deleted_or_redirecting_webhook_stops_the_posting_and_settings_says_so(
    narrator, discord, status, cause
):
    discord.replies.append((status, {"Location": f"{discord.origin}/elsewhere"}, {}))
    roll(narrator, 7)
    assert cause in stopped_with(narrator)
    assert cause in narrator.page("/panels/settings").text
    roll(narrator, 8)
    narrator.move("table/set_webhook", url=discord.url)
    roll(narrator, 9)
    failed, resumed = discord.next(), discord.next()
    assert "7" in failed["content"] and "9" in resumed["content"] and KEY in resumed["path"]


def test_a_hanging_discord_holds_up_no_move_and_the_queue_outlives_a_restart(serving, discord):
    discord.replies.append(HANG)
    with serving() as client:
        narrator = posting(client, discord)
        roll(narrator, 7)
        hung = discord.next()["content"]
        note = narrator.move("table/add_note", title="Too soon")["note"]
        narrator.move("table/reveal", note=note)
        narrator.move("table/hide", note=note)
        narrator.undo(roll(narrator, 8))
        roll(narrator, 9)
    with serving():
        again, last = discord.contents(2)
    assert again == hung and "9" in last


def test_an_address_must_be_at_a_listed_origin(narrator, discord):
    assert "may post to" in narrator.refused(422, "table/set_webhook", url="not an address")
    assert is_listed(discord.url, [discord.origin])
    for other in ("0/hook", ".example/hook", "@example/hook", "\\@example/hook", ""):
        assert not is_listed(discord.origin + other, [discord.origin])
    narrator.move("table/set_webhook", url=None)
    assert narrator.view["webhook"] is None


def test_a_line_from_a_passed_tablet_is_posted_and_holds_nothing_up(narrator, discord):
    tablet = narrator.on_another_device()
    tablet.pass_tablet([narrator.surprise()])
    tablet.move("table/jot", text="We found an owl")
    narrator.move("table/jot", text="It blinks")
    assert discord.contents(2) == [r"The tablet\: We found an owl", r"Narrator\: It blinks"]
