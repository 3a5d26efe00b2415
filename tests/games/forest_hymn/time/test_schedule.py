import pytest

from app.rules.games.forest_hymn.world.calendar import SEASONS
from tests.games.forest_hymn.play import concerns, do, events, tick, told


def date(person):
    clock = person.view["clock"]
    return clock["year"], clock["season"], clock["day"], clock["block"]


def test_a_campaign_starts_at_the_first_block_of_a_breakfast_spring(narrator):
    assert date(narrator) == ("breakfast", "spring", 1, 1)


@pytest.mark.parametrize(
    ("start", "then", "news"),
    [
        (("breakfast", "spring", 1), ("breakfast", "spring", 2), "A new day begins."),
        (("breakfast", "spring", 90), ("breakfast", "summer", 1), "Summer comes."),
        (("breakfast", "winter", 90), ("lunch", "spring", 1), "The Lunch year opens with its feast."),
        (("supper", "winter", 90), ("breakfast", "spring", 1), "The Breakfast year opens with its feast."),
    ],
)
def test_tablet_phone_journal_and_print_agree_over_the_end_of_a_day_season_and_year(
    narrator, ann, pip, start, then, news
):
    narrator.move("forest-hymn/set_date", year=start[0], season=start[1], day=start[2], block=10)
    do(narrator, "afflict", character=pip, concern="jubilant")
    do(narrator, "afflict", character=pip, concern="bedridden")
    narrator.move(
        "table/add_event", title="Dawn chorus", season=SEASONS.index(then[1]) + 1, day=then[2], public=True
    )
    for foretold in (news, "Pip is no longer Jubilant.", "Dawn chorus."):
        assert foretold in narrator.view["next_block"]
    assert news in narrator.page().text
    narrator.move("forest-hymn/advance", blocks=1)
    year, season, day = then
    assert date(narrator) == date(ann) == (*then, 1)
    when = f"block 1 of {season} {day}, {year.title()} year"
    fired, passed = ann.journal(limit=2)
    assert (fired["text"], fired["when"]) == ("Dawn chorus.", when)
    assert f"{when}. {news}" in passed["text"]
    assert passed["text"].endswith("Pip is no longer Jubilant.")
    for page in (narrator.page(), ann.page(f"/characters/{pip}")):
        assert f"{season.title()} {day}, block 1<" in page.text.replace('<span class="unbroken">', "")
        assert f">{year.title()} year<" in page.text.replace("\n", "")
        assert "Bedridden · 1 block<" in page.text
        assert "Jubilant ·" not in page.text
    paper = ann.page(f"/print?character={pip}").text.partition('class="paper"')[2]
    assert when in paper
    assert "Bedridden <small>1 block<" in paper
    assert "Jubilant" not in paper


def test_blocks_days_and_seasons_add_up(narrator):
    narrator.move("forest-hymn/advance", blocks=3, days=2, seasons=5)
    assert date(narrator) == ("lunch", "summer", 3, 4)


@pytest.mark.parametrize("jump", [{}, {"blocks": -1}, {"blocks": 36001}, {"blocks": 1, "seasons": 40}])
def test_time_moves_forward_by_at_most_ten_years(narrator, jump):
    narrator.refused(422, "forest-hymn/advance", **jump)


def test_the_blocks_after_twilight_are_dark_and_twilight_is_a_setting(narrator):
    narrator.move("forest-hymn/advance", blocks=6)
    assert not narrator.view["clock"]["dark"]
    narrator.move("forest-hymn/advance", blocks=1)
    assert narrator.view["clock"]["dark"]
    narrator.move("table/configure", settings={"twilight": 8})
    assert not narrator.view["clock"]["dark"]
    assert "before twilight" in narrator.refused(422, "table/configure", settings={"sunrise": 9})


def test_the_weather_lasts_the_day(narrator):
    narrator.move("forest-hymn/note_weather", weather="Drizzle")
    narrator.move("forest-hymn/advance", blocks=9)
    assert narrator.view["clock"]["weather"] == "Drizzle"
    narrator.move("forest-hymn/advance", blocks=1)
    assert narrator.view["clock"]["weather"] == ""


def test_setting_another_day_clears_the_weather(narrator):
    do(narrator, "note_weather", weather="Drizzle")
    do(narrator, "set_date", year="breakfast", season="spring", day=1, block=6)
    assert narrator.view["clock"]["weather"] == "Drizzle"
    do(narrator, "set_date", year="breakfast", season="winter", day=1)
    assert narrator.view["clock"]["weather"] == ""


def test_undoing_a_mistaken_day_brings_back_concerns_and_events_and_keeps_a_note_written_since(
    narrator, ann, pip
):
    do(narrator, "note_weather", weather="Drizzle")
    do(narrator, "afflict", character=pip, concern="bedridden")
    narrator.move("table/add_event", title="The weir bursts", in_ticks=3)
    narrator.move("table/add_event", title="Market", in_ticks=5, every_days=7, public=True)
    before, scheduled = narrator.view, events(narrator)
    mistake = tick(narrator, 10)
    assert concerns(ann, pip) == {}
    assert [(each["over"], each["in_blocks"]) for each in events(narrator)] == [
        (True, -7),
        (False, 65),
    ]

    ann.move("table/write", character=pip, field="notes", text="The miller lied.", was="")
    narrator.undo(mistake)
    after = narrator.view
    assert (after["clock"], events(narrator)) == (before["clock"], scheduled)
    assert (concerns(ann, pip), ann.sheet(pip)["notes"]) == ({"bedridden": 2}, "The miller lied.")
    paper = ann.page(f"/print?character={pip}").text.partition('class="paper"')[2]
    for words in ("block 1 of spring 1,", "Bedridden <small>2 blocks<", "The miller lied."):
        assert words in paper

    tick(narrator, 10)
    assert told(narrator, 2) == "The weir bursts. Market."
    assert "weir" not in told(ann, 50)


def test_setting_the_date_from_supper_to_breakfast_goes_forward(narrator):
    narrator.move("forest-hymn/set_date", year="supper", season="winter", day=90, block=10)
    narrator.move("table/add_event", title="The thaw", in_ticks=3)
    narrator.move("forest-hymn/set_date", year="breakfast", season="spring", day=1, block=1)
    narrator.move("forest-hymn/advance", blocks=2)
    assert "The thaw" in narrator.said
