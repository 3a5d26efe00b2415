"""What is no longer needed is let go."""

import gc
import time
import weakref

from app.table.caches.texts import IDLE_SECONDS, kept_up_to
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
