import pytest

from tests.games.forest_hymn.play import do, events, hand, tick


def firings(person):
    return [
        (each["text"], each["when"])
        for each in reversed(person.journal(limit=200))
        if "event" in each["data"]
    ]


@pytest.mark.parametrize("jumps", [[25], [1] * 25, [2, 9, 14]])
def test_events_fire_once_and_in_order_however_time_jumps(narrator, jumps):
    narrator.move("table/add_event", title="Late", in_ticks=15)
    narrator.move("table/add_event", title="Market", in_ticks=2, every_days=1, public=True)
    narrator.move("table/add_event", title="Never", in_ticks=26)
    for blocks in jumps:
        tick(narrator, blocks)
    assert [(text, when.partition(",")[0]) for text, when in firings(narrator)] == [
        ("Market.", "block 3 of spring 1"),
        ("Market.", "block 3 of spring 2"),
        ("Late.", "block 6 of spring 2"),
        ("Market.", "block 3 of spring 3"),
    ]


def test_a_secret_event_is_previewed_and_told_to_the_narrator_alone(narrator, ann, pip):
    before = ann.view
    narrator.move("table/add_event", title="Ambush", in_ticks=1)
    assert ann.view == before
    assert any('class="secret"' in line and "Ambush" in line for line in narrator.page().text.splitlines())
    tick(narrator)
    for path in ("", "/calendar", f"/characters/{pip}", "/panels/day?number=0"):
        assert "Ambush" not in ann.page(path).text
    assert "Ambush" not in str(ann.view)
    narrator.move("table/tell_event", entry=narrator.journal()[0]["id"])
    assert ann.said == "Ambush." and "Ambush" in ann.page("/calendar").text


def test_a_date_means_the_next_such_day(narrator):
    do(narrator, "set_date", year="lunch", season="autumn", day=1)
    narrator.move("table/add_event", title="Fair", season=2, day=12, tick=4, every_days=360)
    (fair,) = events(narrator)
    tick(narrator, fair["in_blocks"])
    clock = narrator.view["clock"]
    assert [clock[part] for part in ("year", "season", "day", "block")] == ["supper", "summer", 12, 4]
    narrator.refused(422, "table/add_event", title="When?")


def test_ten_years_of_a_daily_event_are_one_entry(narrator):
    narrator.move("table/add_event", title="Post", in_ticks=1, every_days=1)
    tick(narrator, 36000)
    ((text, _),) = firings(narrator)
    assert "3,600 times" in text and events(narrator)[0]["in_blocks"] == 1


def test_setting_the_date_fires_nothing_and_loses_nothing(narrator):
    narrator.move("table/add_event", title="Post", in_ticks=2, every_days=1)
    narrator.move("table/add_event", title="Bell", in_ticks=5)
    do(narrator, "set_date", year="breakfast", season="summer", day=1)
    assert firings(narrator) == []
    tick(narrator, 2)
    assert [text for text, _ in firings(narrator)] == ["Bell.", "Post."]


def test_an_event_can_be_changed_and_removed(narrator, ann):
    event = narrator.move("table/add_event", title="Fair", in_ticks=2)["event"]
    narrator.move("table/edit_event", event=event, title="Fete", in_ticks=1, public=True)
    assert ann.view["next_block"] == ["Fete."]
    narrator.move("table/remove_event", event=event)
    tick(narrator, 5)
    assert firings(narrator) == []


def test_the_calendar_tells_what_happened_on_a_past_day(narrator, ann, pip):
    tick(narrator, 10)
    hand(ann, pip, "Odd key")
    tick(narrator, 10)
    assert "Odd key" in ann.page("/calendar").text
    assert ["Odd key" in ann.page(f"/panels/day?number={day - 1}").text for day in (1, 2, 3)] == [0, 1, 0]
