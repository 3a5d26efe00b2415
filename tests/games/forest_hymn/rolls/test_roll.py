from fractions import Fraction

import icepool
import pytest

from app.rules.games.forest_hymn.rolls.question import RESULTS, Question
from tests.games.forest_hymn.folk import make


def roll(player, character, *dice, **fields):
    rolled = player.move("forest-hymn/roll", character=character, dice=list(dice), **fields)
    return rolled["total"], rolled["result"]


def test_only_the_highest_gift_is_added_and_the_highest_gag_subtracted(ann, pip):
    assert roll(ann, pip, 11, 3, 5, gifts=2) == (16, "fortune")
    assert roll(ann, pip, 11, 3, 5, gags=2) == (6, "fluke")


def test_funambulist_plus_one_with_entertainer_minus_three_is_two_gags(ann, pip):
    ann.move("table/adjust", character=pip, field="subjects.entertainer", by=-2)
    asked = ann.attempt("forest-hymn/roll", character=pip, subjects=["funambulist", "entertainer"], dice=[10])
    assert asked.status_code == 422
    assert asked.json()["needs"].items() >= {"sides": 6, "count": 2, "for": "gags"}.items()


@pytest.mark.parametrize(
    ("dice", "expected"),
    [((2, 1), (3, "flop")), ((8, 1), (9, "fluke")), ((6, 6), (12, "favor")), ((15, 4), (19, "fortune"))],
)
def test_bouquet_and_slink_in_the_dark_leave_one_gift(ann, pip, dice, expected):
    assert roll(ann, pip, *dice, subjects=["bouquet", "slink"], dark=True) == expected


def test_darkness_is_never_added_behind_a_callers_back(narrator, ann, pip):
    narrator.move("forest-hymn/advance", blocks=8)
    assert roll(ann, pip, 10) == (10, "favor")


def test_the_results_change_at_5_10_and_16():
    totals = (-3, 4, 5, 9, 10, 15, 16, 30)
    assert [RESULTS.of(total) for total in totals] == [
        r for r in ("flop", "fluke", "favor", "fortune") for _ in "ab"
    ]


@pytest.mark.parametrize(
    ("fields", "odds"),
    [
        ({}, "1/5 1/4 3/10 1/4"),
        ({"gifts": 1}, "1/20 9/40 3/10 17/40"),
        ({"gags": 2, "characteristics": ["agility"]}, "269/720 1/4 3/10 11/144"),
    ],
)
def test_the_worked_odds(ann, pip, fields, odds):
    expected = dict(zip(("flop", "fluke", "favor", "fortune"), map(Fraction, odds.split()), strict=True))
    assert ann.odds("forest-hymn/roll", character=pip, **fields) == {r: float(p) for r, p in expected.items()}


@pytest.mark.parametrize("luck", [None, "tails"])
@pytest.mark.parametrize("net", [-4, -1, 0, 3])
@pytest.mark.parametrize("mod", [-5, 0, 2])
def test_odds_agree_with_an_independent_dice_library(mod, net, luck):
    total = icepool.d20 + mod
    if net:
        total += icepool.d6.highest(abs(net)) * (1 if net > 0 else -1)
    if luck:
        total = icepool.Die([total, total.map(lambda n: max(n, 10))])
    results = total.map(
        lambda n: "flop" if n <= 4 else "fluke" if n <= 9 else "favor" if n <= 15 else "fortune"
    )
    chances = Question(mods=[("mod", mod)], gifts=[("net", net)], luck=luck).chances()
    assert chances == {result: results.probability(result) for result in chances}


def test_luck_lifts_a_low_total_to_ten_on_a_matching_coin_and_is_always_spent(ann, pip):
    assert roll(ann, pip, 3, 1, luck=True) == (10, "favor")
    assert roll(ann, pip, 3, 2, luck=True) == (3, "flop")
    assert roll(ann, pip, 17, 1, luck=True) == (17, "fortune")
    assert "no luck left" in ann.refused(409, "forest-hymn/roll", character=pip, luck=True)


def test_a_helper_adds_one_gift_and_is_barred_by_a_flop(ann, bo, pip):
    friend = make(bo, name="Moss")
    assert roll(ann, pip, 1, 1, 2, subjects=["slink"], helpers=[friend, friend]) == (3, "flop")
    assert "Moss helped, and can't try the same thing either" in ann.said


def test_a_helper_must_have_the_subject_and_be_able_to_act(narrator, ann, bo, pip):
    friend = make(bo, name="Moss")
    move, asking = "forest-hymn/roll", {"character": pip}
    assert "positive grade" in ann.refused(409, move, **asking, subjects=["trade"], helpers=[friend])
    assert "their own" in ann.refused(409, move, **asking, subjects=["slink"], helpers=[pip])
    narrator.move("table/mark_away", character=friend)
    assert "away" in ann.refused(409, move, **asking, subjects=["slink"], helpers=[friend])
    bo.move("table/adjust", character=friend, field="wounds", by=4)
    assert "unconscious" in ann.refused(409, move, **asking, subjects=["slink"], helpers=[friend])


def test_each_gift_signature_belongs_to_its_dweller(ann, pip):
    person = make(ann, dweller="people")
    assert roll(ann, pip, 10, 4, signatures=["quick-exit"]) == (14, "favor")
    assert roll(ann, person, 10, 6, signatures=["make-do"]) == (16, "fortune")
    ann.refused(409, "forest-hymn/roll", character=pip, signatures=["make-do"])
    ann.move("table/drop_item", item=ann.sheet(person)["items"][0]["id"])
    assert "carried item" in ann.refused(409, "forest-hymn/roll", character=person, signatures=["make-do"])


def test_the_entry_shows_the_faces_the_counting_die_and_the_sum(ann, pip):
    roll(ann, pip, 11, 3, 5, gifts=2, characteristics=["agility"])
    entry = ann.journal()[0]
    assert [(throw["faces"], throw["kept"]) for throw in entry["dice"]] == [([11], None), ([3, 5], [1])]
    assert entry["data"]["working"] == "11 + 1 agility + 5 gift = 17"
    assert entry["by_hand"]


def test_a_forgotten_gift_or_gag_keeps_the_faces_already_thrown(narrator, ann, pip):
    first = ann.move("forest-hymn/roll", character=pip, gifts=1, dice=[8, 1])["entry"]
    ann.refused(403, "forest-hymn/amend_roll", entry=first, gifts=1)
    assert narrator.move("forest-hymn/amend_roll", entry=first, gifts=1, dice=[4])["total"] == 12
    assert narrator.move("forest-hymn/amend_roll", entry=first, gags=2, dice=[])["total"] == 8
    assert narrator.move("forest-hymn/amend_roll", entry=first, gags=2, dice=[])["total"] == 4
    assert [entry["corrected"] for entry in ann.journal(kind="roll")] == [False, True, True, True]
    assert "later entry" in narrator.refused(409, "table/undo", entry=first)


def test_hand_thrown_faces_are_checked(narrator, ann, pip):
    assert "can't show 21" in ann.refused(422, "forest-hymn/roll", character=pip, dice=[21])
    assert "1 more" in ann.refused(422, "forest-hymn/roll", character=pip, dice=[5, 5])
    narrator.move("table/configure", hand_dice=False)
    ann.refused(403, "forest-hymn/roll", character=pip, dice=[5])
    assert 1 <= ann.move("forest-hymn/roll", character=pip)["total"] <= 20
