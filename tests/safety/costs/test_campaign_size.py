"""A campaign's text is bounded, and the campaigns in memory are bounded by what they weigh."""

from dataclasses import replace

from app.rules.engine.play import Position
from app.table.caches import open_tables
from app.table.caches.open_tables import MOST_WEIGHT, TableCache
from app.table.caches.threads import on_the_loop
from app.table.views import seat_view
from tests.support.api import Person, answer, new_campaign, sample_campaign
from tests.support.evening import exported, send_campaign

# 4,000 bytes.
OWLS = "🦉" * 1000


def table_of(person):
    return person.client.app.state.tables.cache.newest(person.campaign)


def stashed(narrator, notes):
    return narrator.move("table/add_item", character="stash", name="Owl", notes=notes)["item"]


def test_text_is_counted_in_bytes_and_refused_past_the_limit(host):
    narrator = new_campaign(host(max_text_bytes=10_000))
    first, _ = stashed(narrator, OWLS), stashed(narrator, OWLS)
    refusal = narrator.refused(409, "table/add_item", character="stash", name="Owl", notes=OWLS)
    assert "at most 0.01 MB of text" in refusal
    narrator.move("table/drop_item", item=first)
    stashed(narrator, OWLS)


def test_a_campaign_past_the_limit_plays_exports_and_imports_but_its_texts_cannot_grow(host):
    narrator = new_campaign(host())
    items = [stashed(narrator, OWLS) for _ in range(3)]
    narrator.client = host(max_text_bytes=1000)
    writing = {"item": items[0], "field": "notes", "was": OWLS}

    narrator.guest("Ann").surprise()
    narrator.move("table/start_session")
    stashed(narrator, "A short note.")
    assert "MAX_TEXT_BYTES" in narrator.refused(409, "table/write_item", text=OWLS + "!", **writing)
    narrator.move("table/write_item", text=OWLS[1:], **writing)
    narrator.undo(narrator.move("table/drop_item", item=items[1]))

    made = answer(send_campaign(narrator.client, exported(narrator)), 201)
    copy = Person(narrator.client, made["id"], made["token"], made["seat"])
    assert table_of(copy).position.size.text == 11_996
    copy.refused(409, "table/add_item", character="stash", name="Owl", notes=OWLS)


def test_the_count_kept_move_by_move_is_that_of_the_whole(client):
    narrator = sample_campaign(client, "forest-hymn")
    item = stashed(narrator, OWLS)
    narrator.move("table/write_item", item=item, field="notes", was=OWLS, text="é" * 700)
    narrator.undo(narrator.move("table/drop_item", item=item))
    narrator.move("table/add_note", title="Mill", text="x" * 900)
    kept = table_of(narrator).position
    assert kept.size.text == Position.of(kept.game, kept.document).size.text >= 2300


def test_a_thousand_samples_stay_open(client):
    table, cache = table_of(sample_campaign(client, "forest-hymn")), TableCache(open_tables.Watchers())
    for id in range(1000):
        cache.keep(replace(table, id=str(id)))
    assert all(cache.newest(str(id)) for id in range(1000))


def test_heavy_campaigns_close_oldest_first_unless_a_screen_is_open(narrator, monkeypatch):
    table, cache = table_of(narrator), TableCache(open_tables.Watchers())
    monkeypatch.setattr(cache.watchers, "of", lambda id: id == "watched")
    heavy = replace(table.position, size=replace(table.position.size, weight=MOST_WEIGHT // 3))
    for id in ("watched", "a", "b", "a", "c"):
        cache.keep(replace(table, id=id, position=heavy))
    assert [id for id in ("watched", "a", "b", "c") if cache.newest(id)] == ["watched", "a", "c"]


def test_the_view_of_a_campaign_with_much_text_is_built_off_the_event_loop(client, monkeypatch):
    narrator, where, real = new_campaign(client), [], seat_view.view_of
    monkeypatch.setattr(open_tables, "MUCH_TEXT", 6000)
    monkeypatch.setattr(seat_view, "view_of", lambda *given: where.append(on_the_loop.get()) or real(*given))
    for name in ("Map", "Chart"):
        narrator.move("table/add_item", character="stash", name=name, notes=OWLS)
        assert narrator.view["stash"][-1]["name"] == name
    assert where == [True, False]
