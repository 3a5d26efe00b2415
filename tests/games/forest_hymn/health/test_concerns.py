import pytest

from tests.games.forest_hymn.play import concerns, do, refused, tick


def test_jubilant_is_one_gift_for_one_block(narrator, ann, pip):
    do(narrator, "afflict", character=pip, concern="jubilant")
    assert ann.odds("forest-hymn/roll", character=pip)["fortune"] == 17 / 40
    assert do(ann, "roll", character=pip, dice=[10, 4])["total"] == 14
    assert "Pip is no longer Jubilant." in narrator.view["next_block"]
    tick(narrator)
    assert concerns(ann, pip) == {}
    assert "Pip is no longer Jubilant." in ann.said


def test_bedridden_is_minus_two_for_two_blocks_and_restarts_without_stacking(narrator, ann, pip):
    do(narrator, "afflict", character=pip, concern="bedridden")
    tick(narrator)
    assert concerns(ann, pip) == {"bedridden": 1}
    do(narrator, "afflict", character=pip, concern="Bedridden")
    assert concerns(ann, pip) == {"bedridden": 2}
    assert do(ann, "roll", character=pip, dice=[11])["total"] == 9
    assert ann.odds("forest-hymn/roll", character=pip)["flop"] == 6 / 20


@pytest.mark.parametrize(
    ("verb", "fields"),
    [("roll", {}), ("buy", {"name": "Pea", "cost": 1}), ("learn_trick", {"trick": "starlings-note"})],
)
def test_the_spooked_can_do_nothing_for_a_block(narrator, ann, pip, verb, fields):
    do(narrator, "afflict", character=pip, concern="spooked")
    assert "Spooked, and can do nothing" in refused(ann, verb, character=pip, **fields)
    tick(narrator)
    do(ann, verb, character=pip, **fields)


def test_the_woodslost_have_no_signatures_tricks_or_subjects(narrator, ann, bo, pip, moss):
    do(ann, "learn_trick", character=pip, trick="starlings-note")
    do(narrator, "afflict", character=pip, concern="woodslost")
    assert "Woodslost" in refused(ann, "roll", character=pip, subjects=["slink"])
    assert "Woodslost" in refused(ann, "roll", character=pip, signatures=["quick-exit"])
    assert "Woodslost" in refused(ann, "use_trick", character=pip, trick="starlings-note")
    assert "Woodslost" in refused(bo, "roll", character=moss, subjects=["slink"], helpers=[pip])
    assert do(ann, "roll", character=pip, characteristics=["agility"], dice=[9])["total"] == 10


def test_woodslost_counts_down_only_while_recovering(narrator, ann, pip):
    do(narrator, "afflict", character=pip, concern="woodslost")
    tick(narrator, 30)
    do(ann, "recover", character=pip)
    tick(narrator, 4)
    do(ann, "recover", character=pip, recovering=False)
    tick(narrator, 30)
    assert concerns(ann, pip) == {"woodslost": 6}
    do(ann, "recover", character=pip)
    tick(narrator, 6)
    assert concerns(ann, pip) == {}


def test_the_narrator_invents_a_concern_which_may_last_until_lifted(narrator, ann, pip):
    limb = {"name": "Broken limb", "gags": 2, "gifts": 1, "flat": -1, "blocks": 0}
    do(narrator, "invent_concern", character=pip, entry=limb)
    tick(narrator, 3600)
    assert do(ann, "roll", character=pip, dice=[15, 3])["total"] == 11
    do(narrator, "lift_concern", character=pip, concern="broken-limb")
    assert concerns(ann, pip) == {}
    assert "The list has jubilant" in refused(narrator, "afflict", 404, character=pip, concern="gout")


def test_undoing_a_day_brings_concerns_and_events_back(narrator, pip):
    do(narrator, "afflict", character=pip, concern="bedridden")
    narrator.move("table/add_event", title="Bell", in_ticks=3)
    before = narrator.view
    narrator.undo(tick(narrator, 10))
    assert narrator.view | {"journal": []} == before | {"journal": []}
