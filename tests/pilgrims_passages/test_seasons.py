import pytest

from tests.pilgrims_passages.folk import make, pp, stamina, tire

SEASONS = ["prevernal", "vernal", "estival", "serotinal", "autumnal", "hibernal"]
# A row for each total of 2d6, a column for each season.
WEATHER = """
Blizzard -5 | Gale -4 | Tornado -5 | Hurricane -6 | Hurricane -6 | Blizzard -5
Gale -4 | Snow -3 | Thunderstorm -4 | Thunderstorm -4 | Wildfire -5 | Freezing Rain -4
Snow -3 | Frost -2 | Humid -2 | Humid -2 | Snow -2 | Gale -3
Frost -2 | Rain -1 | Rain -1 | Hot -2 | Rain -1 | Snow -2
Rain -1 | Windy -1 | Rain -1 | Rain -1 | Windy -1 | Snow -2
Windy -1 | Overcast 0 | Rain -1 | Partly Cloudy +1 | Windy -1 | Rain -1
Overcast 0 | Cloudy 0 | Overcast 0 | Clear +1 | Overcast 0 | Windy -1
Cloudy 0 | Partly Cloudy +1 | Cloudy 0 | Clear +1 | Cloudy 0 | Overcast 0
Partly Cloudy +1 | Clear +1 | Partly Cloudy +1 | Clear +1 | Partly Cloudy +1 | Cloudy 0
Clear +1 | Clear +1 | Clear +1 | Clear +1 | Clear +1 | Clear +1
Warm +2 | Warm +2 | Cool Breeze +2 | Cool Breeze +2 | Cool Breeze +2 | Warm +2
"""


@pytest.mark.parametrize("season", SEASONS)
def test_every_row_of_the_weather_and_the_reference_agrees(referee, season):
    column = SEASONS.index(season)
    for _ in range(column):
        referee.move(pp("turn_season"))
    reference = referee.page("/panels/rules?term=weather").text.split(f"{season.capitalize()}.")[1]
    for total, row in enumerate(WEATHER.strip().split("\n"), 2):
        cell = row.split(" | ")[column]
        name, _, modifier = cell.rpartition(" ")
        referee.move(pp("rest"), dice=[total // 2, total - total // 2])
        clock = referee.view["clock"]
        assert (clock["season"], clock["weather"]) == (season, {"name": name, "modifier": int(modifier)})
        assert f" {total}: {cell.replace('-', '−')}" in reference.partition("</p>")[0]


def test_the_wheel_comes_round_and_winter_ends_with_its_second_festival(referee, ann):
    make(ann, spirit="vernal")
    assert ann.view["clock"]["season"] == "prevernal"
    referee.move(pp("turn_season"))
    assert "water and healing walks, whom Wren came to follow" in ann.said and "warm rain" in ann.said
    referee.move(pp("turn_season"), to="hibernal")
    assert "firewood" in ann.said and "bonfire" not in ann.said
    assert referee.move(pp("turn_season"))["season"] == "prevernal"
    assert "bonfire" in ann.said and "masked" in ann.said


def test_a_rest_restores_all_stamina_or_what_the_setting_says_and_skips_the_absent(referee, ann, bo, wren):
    ash = make(bo, "Ash")
    referee.move("table/mark_away", character=ash)
    for pilgrim in (wren, ash):
        tire(referee, pilgrim, 3)
    rest = referee.move(pp("rest"))
    assert (stamina(ann, wren), stamina(ann, ash)) == ((20, 20), (3, 20))
    referee.undo(rest)
    referee.move("table/configure", settings={"rest_restores": 4})
    referee.move(pp("rest"))
    assert stamina(ann, wren) == (7, 20)


@pytest.mark.parametrize("verb", ["rest", "turn_season", "travel", "make_map"])
def test_time_and_the_road_are_the_referees(ann, verb):
    assert "referee" in ann.refused(403, pp(verb))
