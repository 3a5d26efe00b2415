import asyncio
import json
import re
import threading
import time

import httpx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.table import moves
from app.web.drawing.assets import edition
from app.web.live.patches import Patcher
from tests.support.api import answer, new_campaign, patched
from tests.support.loops import run_apart


@given(st.lists(st.lists(st.sampled_from(["<li>", "</li>", "a", "b", ""]), min_size=1), max_size=5))
def test_patches_rebuild_every_page_exactly(pages):
    patcher, lines = Patcher(), []
    for page in pages:
        patch = patcher.patch("\n".join(page))
        lines = lines if patch is None else patched(lines, patch)
        assert lines == page


def test_a_socket_opens_with_the_present_state(narrator, ann, pip):
    narrator.move("forest-hymn/advance", blocks=3)
    with ann.socket("sheet", f"character={pip}") as socket:
        assert "Spring 1, block 4" in "\n".join(socket.receive_json())


def test_a_secret_pushes_nothing_and_a_wound_pushes_little(narrator, ann, pip):
    with ann.socket("sheet", f"character={pip}") as socket:
        lines = socket.receive_json()
        narrator.move("table/add_note", title="Hush")
        narrator.move("table/roll", formula="d6", secret=True)
        narrator.move("table/adjust", character=pip, field="wounds", by=1)
        push = socket.receive_text()
    assert "Wounds 1/4" in "\n".join(patched(lines, json.loads(push)))
    assert len(push.encode()) < 4000


def test_a_screen_that_comes_back_is_sent_its_page_only_if_that_has_changed(narrator, ann, pip):
    [seen] = re.findall(r'data-seen="(\w+)"', ann.page(f"/characters/{pip}").text)
    query = f"character={pip}&seen={seen}"
    polling = ann.headers | {"Picnic-Edition": edition(), "Picnic-Seen": seen}

    def polled():
        return ann.client.get(f"/c/{ann.campaign}/characters/{pip}", headers=polling)

    narrator.move("table/add_note", title="Hush")
    assert (polled().text, "Picnic-At" in polled().headers) == ("", True)
    with ann.socket("sheet", query) as socket:
        assert socket.socket.receive_json()["patch"] is None
        narrator.move("table/adjust", character=pip, field="wounds", by=1)
        assert "Wounds 1/4" in "\n".join(patched([], socket.receive_json()))
    assert "Wounds 1/4" in polled().text
    with ann.socket("sheet", query) as socket:
        assert "Wounds 1/4" in "\n".join(socket.receive_json())


def test_a_socket_that_the_server_has_given_up_on_ends_without_an_error(ann, monkeypatch):
    async def too_late(*_):
        raise RuntimeError("Unexpected ASGI message 'websocket.send', after sending 'websocket.close'.")

    with ann.socket() as socket:
        socket.receive_json()
        monkeypatch.setattr("starlette.websockets.WebSocket.send_text", too_late)
        ann.move("table/jot", text="The phone has gone to sleep.")
        while ann.client.app.state.tables.watchers.of(ann.campaign):
            time.sleep(0.01)


def call(narrator):
    narrator.move("forest-hymn/call_roll", characteristics=["agility"])
    return narrator.view["prompts"][-1]["id"]


def test_a_hidden_page_is_sent_only_what_would_call_its_player_back(narrator, ann, pip):
    with ann.socket("sheet", f"character={pip}&hidden") as pushes:
        assert 'data-asked=""' in pushes.socket.receive_json()["summons"]
        narrator.move("table/adjust", character=pip, field="wounds", by=1)
        narrator.move("table/roll", formula="d6", secret=True)
        prompt = call(narrator)
        while prompt not in (push := pushes.socket.receive_json())["summons"]:
            assert push.keys() == {"at", "summons"}
    assert len(push["summons"]) < 200


def test_a_call_that_was_on_its_way_as_the_page_was_hidden_is_sent_again(narrator, ann, pip):
    with ann.socket("sheet", f"character={pip}") as pushes:
        pushes.receive_json()
        prompt = call(narrator)
        assert prompt in pushes.receive_text()
        pushes.socket.send_text("hidden")
        # Ends the wait if nothing comes.
        late = threading.Timer(10, narrator.move, ["table/jot"], {"text": "Too late", "to": ann.seat})
        late.start()
        while "summons" not in (push := pushes.socket.receive_json()):
            pass
        late.cancel()
    assert prompt in push["summons"] and 'data-whispers=""' in push["summons"]


def test_a_mover_with_a_socket_is_told_only_the_name_of_the_drawing_that_it_brings(ann, pip):
    def wound(**headers):
        headers |= ann.headers | {"Picnic-Screen": f"sheet?character={pip}", "Idempotency-Key": "once"}
        fields = {"character": pip, "field": "wounds", "by": 1}
        return answer(ann.client.post(f"{ann.api}/moves/table/adjust", json=fields, headers=headers))["shown"]

    with ann.socket("sheet", f"character={pip}") as socket:
        lines = socket.receive_json()
        shown = wound(**{"Picnic-Live": "yes"})
        pushed = "\n".join(patched(lines, socket.receive_json()))
    assert "screen" not in shown and f'data-seen="{shown["coming"]}' in pushed
    assert "Wounds 1/4" in pushed and "Wounds 1/4" in wound()["screen"]


@pytest.mark.parametrize(("door", "work"), [("moves", "make_move"), ("odds", "odds_of")])
def test_one_seats_many_requests_hold_one_thread_and_no_other_table_waits(ann, monkeypatch, door, work):
    other, real = new_campaign(ann.client), getattr(moves, work)
    inside, release = [], threading.Event()

    def held_up(tables, shown, asked):
        if shown.campaign == ann.campaign:
            inside.append(asked)
            assert release.wait(30)
        return real(tables, shown, asked)

    async def crowd():
        async with httpx.AsyncClient(
            transport=httpx.ASGITransport(ann.client.app), base_url="http://t"
        ) as web:

            def roll(who):
                body = {"formula": "d6"} | ({"dice": [3]} if door == "moves" else {})
                return web.post(f"{who.api}/{door}/table/roll", json=body, headers=who.headers)

            # More than there are threads.
            many = asyncio.gather(*[roll(ann) for _ in range(50)])
            while not inside:
                await asyncio.sleep(0.001)
            neighbour, threads = await roll(other), len(inside)
            release.set()
            return threads, {each.status_code for each in (neighbour, *await many)}

    monkeypatch.setattr(moves, work, held_up)
    assert run_apart(crowd()) == (1, {200})
