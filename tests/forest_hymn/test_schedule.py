import pytest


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
def test_tablet_phone_and_journal_agree_over_the_end_of_a_day_season_and_year(
    narrator, ann, pip, start, then, news
):
    narrator.move("forest-hymn/set_date", year=start[0], season=start[1], day=start[2], block=10)
    assert news in narrator.page().text
    narrator.move("forest-hymn/advance", blocks=1)
    year, season, day = then
    assert date(narrator) == date(ann) == (*then, 1)
    assert f"block 1 of {season} {day}, {year.title()} year. {news}" in ann.said
    for page in (narrator.page(), ann.page(f"/characters/{pip}")):
        assert f"{season.title()} {day}, block 1<" in page.text
        assert f">{year.title()} year<" in page.text.replace("\n", "")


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


def test_undoing_a_mistaken_day_keeps_a_note_written_since(narrator, ann, pip):
    narrator.move("forest-hymn/note_weather", weather="Drizzle")
    clock = narrator.view["clock"]
    mistake = narrator.move("forest-hymn/advance", blocks=10)
    ann.move("table/write", character=pip, field="notes", text="The miller lied.", was="")
    narrator.undo(mistake)
    assert (ann.view["clock"], ann.sheet(pip)["notes"]) == (clock, "The miller lied.")
