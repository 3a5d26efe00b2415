"""Worked examples of Ironsworn. An action roll's dice are the action die, and then the two challenge dice."""

from collections import Counter
from itertools import product
from pathlib import Path

import pytest

from app.rules.games.homebrew import starters
from tests.games.homebrew.games import Played

FILE = Path(starters.__file__).with_name("ironsworn.toml")
STATS = {"edge": 3, "heart": 2, "iron": 2, "shadow": 1, "wits": 1}


class Sworn(Played):
    def __init__(self, client):
        picks = {"assets": ["hound", "archer", "invoke"]}
        super().__init__(client, FILE.read_text("utf-8"), shares=STATS, picks=picks)

    def roll(self, move, dice, **asked):
        return self.do("roll", roll=move, asked=asked, dice=dice)

    def act(self, action, **asked):
        return self.do("act", action=action, asked=asked)

    def choose(self, rolled, choice, **more):
        return self.ann.move("homebrew/choose", prompt=rolled["choice"], choice=choice, **more)

    def take(self, rolled, option, **more):
        return self.ann.move("homebrew/take_option", prompt=rolled["prompt"], option=option, **more)

    def start(self, kind, rank, owner=None):
        fields = {"kind": kind, "title": f"A {kind}", "owner": owner or self.pip, "fields": {"rank": rank}}
        return self.ann.move("homebrew/start_track", **fields)["track"]

    def track(self, id):
        return next(it for it in self.ann.view["tracks"] if it["id"] == id)

    def ally(self):
        bo = self.narrator.guest("Bo")
        picks = {"assets": ["hawk", "herbalist", "ward"]}
        return bo, bo.move("homebrew/create", name="Tam", shares=STATS, picks=picks)["character"]

    def has(self, *keys):
        return tuple(self.fields[key] for key in keys)

    @property
    def supply(self):
        return self.ann.view["sheets"]["party"]["fields"]["supply"]

    @property
    def told(self):
        return self.ann.view["journal"][0]["text"]


@pytest.fixture
def pip(line):
    return Sworn(line)


def test_the_action_score_must_beat_each_challenge_die_and_stops_at_10(pip):
    assert pip.has("health", "spirit", "momentum", "reset") == (5, 5, 2, 2)
    assert pip.roll("face_danger", [4, 6, 3], stat="edge")["result"] == "strong hit"
    assert pip.has("momentum") == (3,)
    # 6 + 3 + 4 is 13, which counts as 10, and a tie goes to the challenge die.
    assert pip.roll("battle", [6, 10, 9], stat="edge", adds=4)["result"] == "weak hit"
    assert "match" not in pip.told
    assert pip.roll("battle", [1, 8, 8], stat="edge")["result"] == "miss"
    assert "The challenge dice match" in pip.told


def test_the_line_above_the_odds_sets_the_score_against_the_challenge_dice(pip):
    def line(roll, **asked):
        ann, fields = pip.ann, {"character": pip.pip, "roll": roll, "asked": asked}
        return ann.client.post(f"{ann.api}/odds/homebrew/roll", json=fields, headers=ann.headers).json()[
            "summary"
        ]

    assert line("face_danger", stat="edge") == "1d6 + 3 against 1d10 and 1d10"
    assert line("end_the_fight", fight=pip.start("fight", "Epic")).endswith("0 against 1d10 and 1d10")
    # A die that momentum may cancel is no plain sum.
    pip.set(momentum=-2)
    assert line("face_danger", stat="edge").startswith("1d6 · action score: ")


@pytest.mark.parametrize(("momentum", "adds"), [(2, 0), (-4, 1), (-1, 5)])
def test_the_odds_are_those_of_the_rule(pip, momentum, adds):
    pip.set(momentum=momentum)
    ways = Counter()
    for die, *challenge in product(range(1, 7), range(1, 11), range(1, 11)):
        score = min(10, (0 if die == -momentum else die) + 3 + adds)
        ways[("miss", "weak hit", "strong hit")[sum(score > it for it in challenge)]] += 1 / 600
    assert pip.odds(roll="face_danger", asked={"stat": "edge", "adds": adds}) == pytest.approx(ways)


def test_burning_momentum_beats_the_dice_under_it_and_resets_it(pip):
    pip.set(momentum=6)
    # A score of 4 misses against 5 and 8. Momentum of 6 beats only the 5.
    assert pip.take(pip.roll("gather_information", [3, 5, 8]), "burn")["result"] == "weak hit"
    assert pip.has("momentum") == (2 + 1,)
    pip.set(momentum=5)
    assert pip.roll("gather_information", [3, 5, 8])["result"] == "miss"


def test_negative_momentum_cancels_an_action_die_that_equals_it(pip):
    pip.set(momentum=-4)
    assert pip.roll("battle", [4, 3, 5], stat="edge")["result"] == "miss"
    assert pip.roll("battle", [3, 3, 5], stat="edge")["result"] == "strong hit"


def test_a_rerolled_action_die_makes_a_new_score(pip):
    pip.act("claim_a_reroll")
    rolled = pip.roll("battle", [1, 6, 7], stat="edge")
    pip.take(rolled, "die", dice=[5])
    assert pip.ann.move("homebrew/keep_roll", prompt=rolled["prompt"])["result"] == "strong hit"
    assert pip.conditions == {}


def test_harm_runs_over_into_momentum_and_a_wound_lowers_its_most_and_its_reset(pip):
    pip.set(health=1, momentum=10)
    pip.act("suffer_harm", harm=3)
    assert pip.has("health", "momentum") == (0, 8)
    pip.choose(pip.roll("endure_harm", [1, 9, 10]), "Become wounded")
    assert pip.has("momentum", "reset", "debilities") == (7, 1, 1)
    for _ in range(2):
        pip.roll("battle", [6, 1, 2], stat="edge")
    pip.choose(pip.roll("make_camp", [1, 2, 9]), "Recuperate")
    assert pip.has("health", "momentum") == (0, 9)
    pip.roll("heal_yourself", [6, 1, 2])
    assert pip.has("health", "debilities") == (2, 0)


def test_a_vow_is_marked_by_its_rank_and_grows_harder_when_it_fails(pip):
    vow = pip.start("vow", "Dangerous")
    for _ in range(3):
        pip.act("reach_a_milestone", vow=vow)
    pip.set(momentum=10)
    # Six boxes lose to 6 and 7, whatever the momentum.
    pip.choose(pip.roll("fulfill_your_vow", [6, 7], vow=vow), "Recommit")
    assert (pip.track(vow)["filled"], pip.track(vow)["kind"]["facts"]) == (4, ["Formidable"])
    pip.act("reach_a_milestone", vow=vow)
    assert pip.roll("fulfill_your_vow", [1, 1], vow=vow)["result"] == "strong hit"
    pip.act("advance", buy="Another ability (2)")
    assert pip.has("experience", "spent") == (1, 2)


def test_an_epic_journey_gets_no_harder(pip):
    journey = pip.start("journey", "Epic")
    pip.choose(pip.roll("reach_your_destination", [6, 7], journey=journey), "Travel on")
    assert (pip.track(journey)["filled"], pip.track(journey)["kind"]["facts"]) == (0, ["Epic"])


def test_allies_fight_one_foe_and_aid_and_heal_each_other(pip):
    (bo, tam), fight = pip.ally(), pip.start("fight", "Formidable", "everyone")
    pip.choose(pip.roll("aid_your_ally", [6, 1, 2], ally=tam, stat="wits"), "They take control")
    # 2 + 2 iron + 1 from Pip beats 4 and 3, for 2 harm and 1 more.
    bo.move(
        "homebrew/roll",
        character=tam,
        roll="strike",
        asked={"fight": fight, "attack": "iron"},
        dice=[2, 4, 3],
    )
    pip.roll("clash", [4, 3, 9], fight=fight, attack="iron")
    assert pip.track(fight)["reading"] == "5 of 10 boxes"
    assert (bo.sheet(tam)["fields"]["initiative"], *pip.has("initiative")) == (True, False)
    assert pip.roll("end_the_fight", [4, 5], fight=fight)["result"] == "weak hit"
    bo.move("homebrew/act", character=tam, action="suffer_harm", asked={"harm": 3})
    pip.choose(pip.roll("heal", [4, 3, 9], patient=tam), "It takes stores")
    assert (bo.sheet(tam)["fields"]["health"], pip.supply) == (4, 4)


def test_the_last_supply_leaves_everyone_unprepared_until_a_sojourn(pip):
    (bo, tam), journey = pip.ally(), pip.start("journey", "Extreme", "everyone")
    for _ in range(5):
        pip.roll("undertake_a_journey", [4, 3, 9], journey=journey)
    pip.roll("resupply", [6, 1, 2])
    assert (pip.track(journey)["filled"], pip.supply, bo.sheet(tam)["fields"]["reset"]) == (10, 0, 1)
    stay = pip.roll("sojourn", [4, 3, 9], bond=True)
    pip.choose(stay, "Equip")
    pip.choose(stay, "Provision")
    assert (pip.supply, pip.conditions) == (3, {})


def test_four_bonds_fill_a_box_for_the_epilogue(pip):
    pip.set(bonds=7)
    pip.choose(pip.roll("forge_a_bond", [6, 1, 2]), "Take courage")
    assert pip.roll("write_your_epilogue", [1, 2])["result"] == "weak hit"


def test_a_companion_has_its_own_health(pip):
    pip.act("companion_suffers_harm", companion="hound", harm=5)
    assert pip.has("momentum") == (1,)
    pip.roll("companion_endure_harm", [1, 8, 9], companion="hound")
    assert "They are dead" in pip.told


def test_the_oracle_says_yes_by_the_odds_and_twists_on_a_match(pip):
    chances = {"Almost certain": 0.9, "Likely": 0.75, "50/50": 0.5, "Unlikely": 0.25, "Small chance": 0.1}
    for odds, chance in chances.items():
        assert pip.odds(roll="ask_the_oracle", asked={"odds": odds})["yes"] == pytest.approx(chance)
    assert pip.roll("ask_the_oracle", [22], odds="Likely")["result"] == "no"
    assert "The digits match" in pip.told


def test_the_sheet_prints_its_vows_and_assets_but_not_its_many_moves(pip):
    pip.start("vow", "Extreme")
    paper = pip.ann.page(f"/print?character={pip.pip}").text
    assert all(words in paper for words in ("A vow", "Extreme", "Hound"))
    assert "Lose time or ground" not in paper
