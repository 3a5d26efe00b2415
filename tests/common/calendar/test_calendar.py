import random

import pytest

from app.rules.registry import GAMES
from tests.games.homebrew.games import MICE, Played
from tests.games.homebrew.test_changing import change
from tests.support.api import answer, new_campaign
from tests.support.sizes import size


@pytest.fixture(params=GAMES)
def game(request):
    return request.param


def look_up(person, word, **query):
    return answer(person.get(f"{person.api}/lookups/table/{word}", **query))


def date(person):
    return tuple(person.view["calendar"][key] for key in ("year", "season", "day", "weekday"))


def reshape(narrator, lengths, **more):
    shape = look_up(narrator, "calendar_shape")
    count = len(shape["seasons"]) if shape["fixed_seasons"] else len(lengths)
    seasons = [{"name": f"S{n + 1}", "days": lengths[n % len(lengths)]} for n in range(count)]
    return narrator.move("table/set_calendar", seasons=seasons, **more)


def fired(person):
    entries = reversed(person.journal(limit=200))
    return [(each["time"], each["text"]) for each in entries if {"event", "track"} & set(each["data"])]


@pytest.mark.parametrize("seed", range(size(1, 12)))
def test_a_jump_equals_its_single_days_and_undo_restores(line, game, seed):
    def table():
        chance, narrator = random.Random(seed), new_campaign(line, game, hand_dice=False)
        weekdays = list("ABCDEFG"[: chance.randint(0, 7)])
        reshape(narrator, [chance.randint(1, 6) for _ in range(chance.randint(1, 5))], weekdays=weekdays)
        for n in range(4):
            every, public = chance.choice([0, 0, 2, 7]), chance.random() < 0.5
            narrator.move(
                "table/add_event",
                title=f"E{n}",
                in_days=chance.randint(1, 9),
                every_days=every,
                public=public,
            )
        narrator.move("table/add_track", title="Flood", segments=4, every_days=chance.randint(1, 5))
        return narrator, chance.randint(10, 20)

    def state(narrator):
        coming = [(each["title"], each["number"]) for each in look_up(narrator, "to_come")["occasions"]]
        return date(narrator), coming, narrator.view["tracks"][0]["filled"]

    (walker, days), (jumper, _) = table(), table()
    start = state(jumper)
    for _ in range(days):
        walker.move("table/pass_days", days=1)
    jump = jumper.move("table/pass_days", days=days)
    assert state(jumper) == state(walker) != start
    assert fired(jumper) == fired(walker) and len(fired(jumper)) >= 4
    jumper.undo(jump)
    assert state(jumper) == start


def seasons_of(narrator):
    return look_up(narrator, "calendar_shape")["seasons"]


def title_of(person, day):
    return look_up(person, "calendar_day", number=day)["title"]


def event_called(person, title):
    return next(each for each in look_up(person, "to_come")["occasions"] if each["title"] == title)


def by_season(narrator, shelf):
    rows = look_up(narrator, "entries", list=shelf)["entries"]
    return {(each["group"], each["key"], each["name"], each["edited"]) for each in rows}


def test_each_event_of_a_jump_is_stamped_with_its_own_day(narrator, game):
    for days in (2, 4):
        narrator.move("table/add_event", title="Knock", in_days=days)
    narrator.move("table/pass_days", days=9)
    stamp = {
        "forest-hymn": "block 1 of spring {}, Breakfast year",
        "songs-unsung": "Day {}, at leisure",
        "pilgrims-passages": "Prevernal {}",
    }.get(game)
    stamps = [each["when"] for each in reversed(narrator.journal()) if "event" in each["data"]]
    for day, when in zip((3, 5), stamps, strict=True):
        assert when == stamp.format(day) if stamp else when.endswith(f" {day}, year 1")
    assert "10" in narrator.view["when"]


@pytest.mark.parametrize("seed", range(size(1, 12)))
def test_whatever_has_a_date_keeps_it_through_any_change_of_seasons(narrator, seed):
    chance, fixed = random.Random(seed), look_up(narrator, "calendar_shape")["fixed_seasons"]
    reshape(narrator, [chance.randint(4, 7) for _ in range(4)], weekdays=list("ABCDE"))
    home = chance.randint(1, 4)
    name, day = f"S{home}", 0
    narrator.move("table/edit_entry", list="festivals", entry={"name": "Lamps", "season": home, "day": 2})
    year = sum(each["days"] for each in seasons_of(narrator))
    narrator.move("table/add_event", title="Birthday", season=home, day=3, every_days=year)
    narrator.move("table/add_event", title="Wedding", year=40, season=home, day=4)
    narrator.move("table/add_event", title="Letter", in_days=500)

    def dates():
        events = [event_called(narrator, title) for title in ("Birthday", "Wedding", "Letter")]
        held = (
            events[0]["when"],
            title_of(narrator, events[1]["number"]).split(", ", 1)[-1],
            events[2]["wait"],
        )
        return [title_of(narrator, each) for each in range(day + 1)], held

    for step in range(size(3, 6)):
        narrator.move("table/pass_days", days=(days := chance.randint(1, 6)))
        day += days
        seasons, today = seasons_of(narrator), narrator.view["calendar"]
        before, lists = dates(), [by_season(narrator, each) for each in ("festivals", "weather")]
        for each in seasons:
            each["days"] = chance.randint(max(4, today["day"]), 8)
        if not fixed:
            spare = [each for each in seasons if each["name"] not in (name, today["season"])]
            seasons = [each for each in seasons if each not in spare[:1]]
            seasons += [{"name": f"New{step}", "days": 5, "id": ""}] * chance.randint(0, 1)
            chance.shuffle(seasons)
        made = narrator.move("table/set_calendar", seasons=seasons)
        assert dates() == before
        left = {each["name"] for each in seasons}
        for shelf, rows in zip(("festivals", "weather"), lists, strict=True):
            assert by_season(narrator, shelf) == {row for row in rows if row[0] in left}
        birthday = event_called(narrator, "Birthday")
        assert birthday["every_days"] == sum(each["days"] for each in seasons) >= birthday["number"] - day > 0
        if chance.random() < 0.3:
            narrator.undo(made)
            assert dates() == before
    shown, seen = look_up(narrator, "calendar_season"), []
    while True:
        seen = [(each["number"], f"{shown['name']} {each['day']},") for each in shown["days"]] + seen
        if seen[0][0] <= 0:
            break
        shown = look_up(narrator, "calendar_season", number=shown["before"]["number"])
    assert [number for number, _ in seen] == list(range(len(seen)))
    assert all(words in title_of(narrator, number) for number, words in seen)


@pytest.mark.parametrize("game", ["may-we-die"])
def test_removing_a_season_hands_nothing_on(narrator):
    narrator.move("table/edit_entry", list="festivals", entry={"name": "Sowing", "season": 1, "day": 30})
    narrator.move("table/edit_entry", list="festivals", entry={"name": "Haying", "season": 2, "day": 5})
    jump = narrator.move("table/pass_days", days=114)
    narrator.move(
        "table/set_calendar",
        seasons=[{"name": each["name"], "days": 90} for each in seasons_of(narrator)[1:]],
    )
    assert narrator.said == "The calendar is changed. Today is Summer 25. Struck off with a season: Sowing."
    assert [title_of(narrator, day) for day in (89, 90)] == ["Spring 90, year 1", "Summer 1, year 1"]
    days = look_up(narrator, "calendar_season")["days"]
    assert [(day["day"], each["title"]) for day in days for each in day["occasions"]] == [(5, "Haying")]
    assert "Spring <small" in narrator.page("/calendar?year=1&season=1&number=89").text
    narrator.undo(jump)
    assert date(narrator) == (1, "Summer", 1, None)


@pytest.mark.parametrize("game", ["may-we-die"])
def test_a_season_is_moved_and_renamed_by_its_id_as_the_form_sends_it(narrator):
    narrator.move("table/pass_days", days=114)
    rows = dict(enumerate(seasons_of(narrator), 1))
    rows[2] |= {"name": "Haytime", "place": 4}
    narrator.move("table/set_calendar", seasons=rows | {5: {"name": "", "days": 30, "id": ""}})
    assert [each["id"] for each in seasons_of(narrator)] == ["Spring", "Autumn", "Winter", "Summer"]
    assert [title_of(narrator, day) for day in (113, 114, 180)] == [
        *("Haytime 24, year 1", "Haytime 25, year 1", "Spring 1, year 2")
    ]


def test_a_date_cut_off_by_a_short_season_comes_back_with_it(narrator):
    reshape(narrator, [30])
    narrator.move("table/add_event", title="Birthday", season=1, day=28)
    for length, day in ((20, 20), (40, 28)):
        reshape(narrator, [length])
        assert event_called(narrator, "Birthday")["number"] == day - 1


def test_a_dated_event_comes_along_when_a_mistyped_year_is_put_right(narrator):
    narrator.move("table/add_event", title="Wedding", season=2, day=5)
    due = event_called(narrator, "Wedding")["number"]
    for year, day in ((14922, 1), (1492, 1), (1492, 3), (1492, 1)):
        narrator.move("table/set_date", year=year, season=1, day=day)
        assert event_called(narrator, "Wedding")["number"] == due - (day - 1)


def test_a_moon_of_29_and_a_half_days_is_full_every_30_and_29(narrator):
    reshape(narrator, [120], moons=[{"name": "Pale", "days": 29.5}, {"name": "Slow", "days": 400}])
    days = look_up(narrator, "calendar_season")["days"]
    assert [each["day"] for each in days if each["full_moon"]] == [1, 31, 60, 90, 119]
    assert [repr(each["days"]) for each in look_up(narrator, "calendar_shape")["moons"]] == ["29.5", "400"]


def test_the_week_waits_for_a_feast(narrator):
    reshape(narrator, [2], weekdays=list("ABC"))
    seasons = seasons_of(narrator)
    if len(seasons) == 1:
        seasons.append({"name": "Yule"})
    seasons[1] |= {"days": 1, "outside_week": True}
    narrator.move("table/set_calendar", seasons=seasons)
    year = sum(each["days"] for each in seasons)
    titles = [title_of(narrator, day) for day in range(2 * year)]
    feast = f"{seasons[1]['name']} 1"
    assert titles[2].startswith(feast) and titles[year + 2].startswith(feast)
    assert "".join(each[0] for each in titles if not each.startswith(feast)) == ("ABC" * 9)[: 2 * year - 2]


def test_a_changed_calendar_keeps_the_date_and_every_event(narrator):
    reshape(narrator, [10], weekdays=["Sun", "Moon", "Star"])
    assert date(narrator) == (1, "S1", 1, "Sun")
    narrator.move("table/pass_days", days=4)
    year = 10 * len(look_up(narrator, "calendar_shape")["seasons"])
    narrator.move("table/add_event", title="Fair", season=1, day=9, every_days=year)
    reshape(narrator, [6])
    assert date(narrator) == (1, "S1", 5, "Moon")
    [fair] = [each for each in look_up(narrator, "to_come")["occasions"] if each["kind"] == "event"]
    assert (fair["wait"], fair["every_days"]) == ("in 1 day", year * 6 // 10)


def test_a_date_that_is_past_or_missing_is_refused(narrator):
    reshape(narrator, [10])
    narrator.move("table/pass_days", days=3)
    assert "has passed" in narrator.refused(409, "table/add_event", title="X", year=1, season=1, day=2)
    assert narrator.refused(422, "table/add_event", title="X", season=1, day=11) == "S1 has 10 days."
    assert "Say when" in narrator.refused(422, "table/add_event", title="X")


def test_players_see_only_public_events_and_tracks(narrator, ann):
    before = ann.view, ann.page("/calendar").text
    event = narrator.move("table/add_event", title="Xyzzy", in_days=2, every_days=3)["event"]
    track = narrator.move("table/add_track", title="Plugh", segments=2)["track"]
    narrator.move("table/mark_track", track=track, by=1)
    assert (ann.view, ann.page("/calendar").text) == before
    narrator.move("table/edit_event", event=event, public=True)
    days = look_up(ann, "calendar_season")["days"][:9]
    assert [day["day"] for day in days if any(each["id"] for each in day["occasions"])] == [3, 6, 9]
    narrator.move("table/edit_event", event=event, public=False)
    assert (ann.view, ann.page("/calendar").text) == before

    narrator.move("table/edit_track", track=track, public=True)
    assert narrator.move("table/mark_track", track=track, by=5)["filled"] == 2
    assert ann.said == "The track “Plugh” is full." and ann.view["tracks"][0]["full"]


def test_a_day_has_its_own_journal_whatever_the_year(narrator):
    reshape(narrator, [1])
    narrator.move("table/roll", formula="d6 # at first")
    three_years = 3 * len(look_up(narrator, "calendar_shape")["seasons"])
    narrator.move("table/pass_days", days=three_years)
    narrator.move("table/roll", formula="d6 # at last")
    first, last = (narrator.page(f"/panels/day?number={day}").text for day in (0, three_years))
    assert ["at first" in first, "at last" in first, "at first" in last, "at last" in last] == [1, 0, 0, 1]


def test_the_weekday_and_the_dawns_weather_are_on_the_table(client, narrator, ann):
    sheet = f"/characters/{ann.surprise()}"
    tv = f"/tv/{ann.campaign}/{narrator.move('table/make_tv_link')['code']}"
    reshape(narrator, [30], weekdays=["Washday", "Bakeday"], weather_at_dawn=True)
    narrator.move("table/pass_days", days=1)
    weather = ann.view["calendar"]["weather"]
    assert weather
    # Pushes the day's own entry off the screens.
    for _ in range(12):
        narrator.move("table/jot", text="Chatter.")
    for page in (narrator.page(), ann.page(sheet), client.get(tv)):
        assert "Bakeday" in page.text and weather in page.text


@pytest.mark.parametrize("game", ["songs-unsung"])
def test_the_dawns_weather_agrees_with_a_foul_or_fair_day(narrator):
    reshape(narrator, [30], weather_at_dawn=True)
    narrator.move("table/pass_days", days=1)
    for face in (1, 6) * 10:
        narrator.move("songs-unsung/start_day", dice=[face, 6])
        assert (narrator.view["calendar"]["weather"] == "Late frost") == (face == 1)


def test_a_game_file_has_moons_feasts_and_seasons_that_keep_their_dates(line):
    def with_time(*seasons):
        week = 'weekdays = ["A", "B"]\nmoons = [{ name = "Pale", days = 29.5 }]'
        return f"{MICE}[time]\n{week}\nseasons = [{', '.join(seasons)}]"

    wet, yule = '{ name = "Wet", days = 9 }', '{ name = "Yule", days = 1, outside_week = true }'
    mice = Played(line, with_time(wet, '{ name = "Dry", days = 9 }', yule))
    mice.narrator.move("table/pass_days", days=12)
    change(mice, with_time('{ name = "Parched", id = "Dry", days = 5 }', yule))
    titles = [title_of(mice.ann, day).removesuffix(", year 1") for day in (0, 12, 14)]
    assert titles == ["A, Wet 1", "A, Parched 4", "Yule 1"]
    assert look_up(mice.ann, "calendar_shape")["moons"][0]["days"] == 29.5


@pytest.mark.parametrize("game", ["forest-hymn"])
def test_a_season_has_a_days_first_events_and_the_day_has_them_all(narrator, ann):
    for number in range(22):
        narrator.move(
            "table/add_event", title=f"Chore {number}", in_days=1, every_days=1, public=number >= 12
        )

    def titles(day):
        return [each["title"] for each in day["occasions"] if each["id"]]

    for person, first in ((narrator, 0), (ann, 12)):
        known = [f"Chore {number}" for number in range(first, 22)]
        assert all(titles(day) == known[:8] for day in look_up(person, "calendar_season")["days"][1:])
        assert titles(look_up(person, "calendar_day", number=1)) == known
