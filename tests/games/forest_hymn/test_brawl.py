import itertools
from fractions import Fraction

import pytest

from tests.games.forest_hymn.play import do, hand, refused, told


@pytest.fixture
def goose(narrator, pip, moss):
    return do(narrator, "start_brawl", foe={"name": "Goose", "agility": 12, "defense": 11, "health": 2})[
        "foe"
    ]


def waiting(person):
    return [each["name"] for each in person.view["brawl"]["fighters"] if each["to_act"]]


def test_a_total_that_reaches_the_higher_of_agility_and_defense_hits_for_a_wound(ann, bo, pip, moss, goose):
    assert do(ann, "attack", character=pip, target=goose, dice=[11])["result"] == "miss"
    assert do(bo, "attack", character=moss, target=goose, dice=[12])["result"] == "hit"
    assert bo.view["brawl"]["fighters"][-1]["wounds"] == 1


def test_a_foes_article_is_small_within_a_sentence(narrator, ann, pip):
    foe = do(narrator, "start_brawl", foe={"name": "A cross goose"})["foe"]
    assert "Pip against a cross goose." in told(ann)
    do(ann, "attack", character=pip, target=foe, dice=[20])
    assert "Pip strikes at a cross goose:" in told(ann)


@pytest.mark.parametrize("end", ["The brawl is over: Pip and Moss win.", "The brawl breaks up."])
def test_a_recap_tells_how_a_brawl_ended(narrator, ann, pip, moss, end):
    session = narrator.move("table/start_session")["session"]
    goose = do(narrator, "start_brawl", foe={"name": "Goose", "health": 1})["foe"]
    if "win" in end:
        do(ann, "attack", character=pip, target=goose, dice=[20])
    else:
        do(narrator, "end_brawl")
    assert ann.get(f"{ann.api}/sessions/{session}").json()["recap"].endswith(end)


def test_sides_take_turns_until_one_is_beaten(narrator, ann, bo, pip, moss, goose):
    do(ann, "attack", character=pip, target=goose, dice=[20])
    assert "waits for Moss" in refused(ann, "attack", character=pip, target=goose)
    refused(narrator, "foe_attack", foe=goose, target=pip)
    do(bo, "pass_turn", fighter=moss)
    assert waiting(ann) == ["Goose"]
    refused(ann, "pass_turn", 403, fighter=goose)
    assert do(narrator, "foe_attack", foe=goose, target=pip, mod=1, dice=[10])["result"] == "hit"
    assert (ann.sheet(pip)["wounds"], waiting(ann), ann.view["brawl"]["round"]) == (1, ["Pip", "Moss"], 2)
    last = do(ann, "attack", character=pip, target=goose, dice=[20])
    assert ann.view["brawl"] is None
    assert "Goose is beaten. The brawl is over: Pip and Moss win." in told(ann)
    narrator.undo(last)
    assert waiting(ann) == ["Pip", "Moss"]


def test_the_narrator_may_say_more_wounds(narrator, ann, goose):
    do(narrator, "wound_cast", note=goose, by=2)
    assert ann.view["brawl"] is None


def test_friends_can_fall_out_and_give_up(narrator, ann, bo, pip, moss):
    do(narrator, "start_brawl", against=[moss])
    hand(bo, moss, "Barrel", size="L", defense=2)
    assert do(ann, "attack", character=pip, target=moss, dice=[12])["result"] == "miss"
    refused(ann, "give_up", 403, fighter=moss)
    do(bo, "give_up", fighter=moss)
    assert "Pip wins" in ann.said


@pytest.mark.parametrize(("defense", "result"), [(10, "hit"), (11, "miss")])
def test_luck_lifts_to_ten_which_hits_only_ten_or_less(narrator, ann, pip, defense, result):
    foe = do(narrator, "start_brawl", foe={"name": "Goose", "defense": defense})["foe"]
    assert do(ann, "attack", character=pip, target=foe, luck=True, dice=[1, 1])["result"] == result


@pytest.mark.parametrize(("target", "net", "luck"), list(itertools.product((8, 10, 14), (-2, 0, 2), (0, 1))))
def test_the_odds_to_hit_equal_exhaustive_enumeration(narrator, ann, pip, target, net, luck):
    foe = do(narrator, "start_brawl", foe={"name": "Goose", "agility": 5, "defense": target})["foe"]
    hits = []
    for d20, coin, *d6s in itertools.product(range(1, 21), (1, 2), *[range(1, 7)] * abs(net)):
        total = d20 + 1 + max(d6s, default=0) * (1 if net > 0 else -1)
        hits.append((10 if luck and coin == 1 and total < 10 else total) >= target)
    fields = {"gifts": max(0, net), "gags": max(0, -net), "luck": bool(luck), "characteristics": ["agility"]}
    odds = ann.odds("forest-hymn/attack", character=pip, target=foe, **fields)
    assert odds["hit"] == float(Fraction(sum(hits), len(hits)))


def test_a_foes_hidden_numbers_show_through_neither_odds_nor_entries(narrator, ann, pip):
    foe = narrator.move("table/add_note", section="cast", title="Troll", defense=27, health=83)["note"]
    do(narrator, "start_brawl", against=[foe])
    assert ann.odds("forest-hymn/attack", character=pip, target=foe) == {}
    assert narrator.odds("forest-hymn/attack", character=pip, target=foe)["hit"] == 0
    do(ann, "attack", character=pip, target=foe, dice=[5])
    assert ann.said == "Pip strikes at Troll: 5, a miss."
    assert not {"to_hit", "health"} & ann.view["brawl"]["fighters"][-1].keys()
    assert "hit on 27" not in ann.page().text and "hit on 27" in narrator.page().text


def test_a_blow_needs_the_same_stage_and_a_projectile_the_same_theater(narrator, ann, pip, goose, manor):
    do(narrator, "move_to", stage=manor["hall"])
    do(narrator, "move_to", stage=manor["bridge"], figures=[goose])
    assert "another theater" in refused(ann, "attack", character=pip, target=goose, ranged=True)
    do(narrator, "move_to", stage=manor["cellar"], figures=[goose])
    assert "another stage" in refused(ann, "attack", character=pip, target=goose)
    do(ann, "attack", character=pip, target=goose, ranged=True)


def test_a_side_that_cannot_act_loses_its_turn_and_a_deleted_foe_ends_it(narrator, ann, pip, moss, goose):
    for each in (pip, moss):
        do(narrator, "afflict", character=each, concern="spooked")
    do(narrator, "pass_turn", fighter=goose)
    assert waiting(ann) == ["Goose"]
    narrator.move("table/delete_note", note=goose)
    assert ann.view["brawl"] is None
