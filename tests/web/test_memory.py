"""What is no longer needed is let go."""

import asyncio
import gc
import sys
import time
import weakref
from concurrent.futures import ThreadPoolExecutor

from app.rules.model import lean
from app.table.caches.texts import IDLE_SECONDS, kept_up_to
from app.web.sockets import _Flag, _Inbox
from tests.support.api import new_campaign


def test_a_drawing_is_kept_for_as_long_as_it_is_read(monkeypatch):
    drawn, now = [], time.monotonic()

    @kept_up_to(10_000, while_read=True)
    def draw(text):
        drawn.append(text)
        return text

    for step, texts in enumerate(("ab", "a", "ab")):
        monkeypatch.setattr(time, "monotonic", lambda step=step: now + step * IDLE_SECONDS * 0.6)
        assert "".join(map(draw, texts)) == texts
    assert drawn == list("abb")


def test_a_changed_script_is_freed_without_a_collection(client):
    narrator = new_campaign(client)
    cache = client.app.state.tables.cache

    def add_a_note(title):
        narrator.move("table/add_note", title=title, text="See [[Mill]].")
        assert title in [note["title"] for note in narrator.view["notes"]]

    add_a_note("Mill")
    gc.disable()
    try:
        notes = weakref.ref(cache.newest(narrator.campaign).world.notes)
        add_a_note("Pond")
        assert notes() is None
    finally:
        gc.enable()


def test_a_lean_dict_is_a_smaller_dict_of_its_own():
    plain = {letter: [letter] for letter in "lanterns_go_dim"}
    one, other = lean(plain), lean(plain)
    assert sys.getsizeof(one) < sys.getsizeof(plain)
    one |= {"l": None, "x": 1, "y": 2}
    del one["a"]
    assert [*other.items()] == [*lean(plain).items()] == [*plain.items()]


def test_a_socket_waits_for_messages_and_for_room_to_write():
    async def play():
        inbox, writable = _Inbox(), _Flag()
        await writable.wait()
        writable.clear()
        waiting = [asyncio.create_task(each()) for each in (inbox.get, writable.wait, writable.wait)]
        await asyncio.sleep(0)
        assert not any(each.done() for each in waiting)
        inbox.put_nowait("hidden")
        inbox.put_nowait("closed")
        writable.clear()
        writable.set()
        assert await asyncio.gather(*waiting) == ["hidden", None, None]
        assert not inbox.empty() and await inbox.get() == "closed" and inbox.empty()

    with ThreadPoolExecutor() as own_thread:
        # The browser tests may have left a loop running in this one.
        own_thread.submit(asyncio.run, play()).result()
