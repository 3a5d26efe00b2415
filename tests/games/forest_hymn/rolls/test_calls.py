from tests.contract.test_forms import Forms
from tests.games.forest_hymn.play import do, prompt, refused


def standing(person):
    ((roll, *_),) = person.view["rolls"].values()
    return roll["odds"]["summary"]


def test_a_called_roll_waits_for_each_and_applies_what_the_narrator_filled_in(narrator, ann, bo, pip, moss):
    called = do(narrator, "call_roll", characteristics=["agility"], gags=1, label="the stile")["prompt"]
    refused(ann, "answer_roll", 403, prompt=called, character=moss)
    assert do(ann, "answer_roll", prompt=called, character=pip, dice=[10, 3])["total"] == 8
    refused(ann, "answer_roll", prompt=called, character=pip)
    assert bo.view["prompts"][0]["waiting_for"] == ["Moss"]
    assert do(bo, "answer_roll", prompt=called, character=moss, luck=True, dice=[2, 3, 1])["total"] == 10
    assert bo.view["prompts"] == []


def test_all_see_a_proposed_rolls_odds_move(narrator, ann, bo, pip, moss):
    proposed = do(ann, "propose_roll", character=pip, subjects=["slink"])["prompt"]
    assert standing(bo) == "d20, 1 gift"
    do(bo, "lend_hand", prompt=proposed, character=moss, to=pip)
    assert standing(narrator) == "d20, 2 gifts"
    do(narrator, "weigh_in", prompt=proposed, gags=1)
    do(ann, "ready_roll", prompt=proposed, character=pip, luck=True)
    assert standing(bo) == "d20, 1 gift, testing luck"
    assert do(ann, "answer_roll", prompt=proposed, character=pip, dice=[1, 1, 2])["result"] == "flop"
    assert "Moss helped" in ann.said


def test_a_helper_must_qualify_and_drops_out_when_they_no_longer_do(narrator, ann, bo, pip, moss):
    unskilled = do(ann, "propose_roll", character=pip, subjects=["trade"])["prompt"]
    refused(bo, "lend_hand", prompt=unskilled, character=moss, to=pip)
    do(ann, "propose_roll", character=pip, subjects=["slink"])
    do(bo, "lend_hand", prompt=prompt(bo), character=moss, to=pip)
    do(narrator, "afflict", character=moss, concern="spooked")
    assert standing(ann) == "d20, 1 gift"
    do(narrator, "afflict", character=pip, concern="woodslost")
    assert standing(ann) == "d20"
    do(ann, "withdraw_roll", prompt=prompt(ann), character=pip)
    assert ann.view["prompts"] == []


def test_a_calls_gags_count_only_for_those_who_stand_there(narrator, pip, moss, manor):
    do(narrator, "set_scene", note=manor["cellar"], add_gag="damp", light="dark")
    do(narrator, "move_to", stage=manor["cellar"], figures=[pip])
    called = do(narrator, "call_roll", dark=True, place_gags=["damp"])["prompt"]
    assert [roll["odds"]["summary"] for roll in narrator.view["rolls"][called]] == ["d20, 2 gags", "d20"]


def test_no_prompt_waits_for_what_has_gone(narrator, ann, bo, pip, moss, kettle):
    clock = ann.move("table/add_item", character=pip, name="Clock")["item"]
    troll = narrator.move("table/add_note", section="cast", title="Troll")["note"]
    do(ann, "sell", character=pip, item=clock)
    do(narrator, "spill_filling", character=kettle, target=troll)
    do(narrator, "call_roll", characters=[pip, moss])
    assert len(ann.view["prompts"]) == 3
    ann.move("table/drop_item", item=clock)
    narrator.move("table/delete_note", note=troll)
    narrator.move("table/mark_away", character=moss)
    assert [each["waiting_for"] for each in ann.view["prompts"]] == [["Pip"]]


def test_a_roller_adds_to_a_call_and_takes_back_only_their_own(narrator, ann, bo, pip, moss):
    called = do(narrator, "call_roll", characters=[pip], subjects=["gamble"])["prompt"]
    waiting = {"prompt": called, "character": pip}
    do(ann, "ready_roll", **waiting, subjects=["slink", "bouquet"], characteristics=["agility"])
    do(bo, "lend_hand", prompt=called, character=moss, to=pip)
    do(ann, "ready_roll", **waiting, luck=True)
    assert standing(bo).endswith("2 gifts, testing luck")
    do(ann, "ready_roll", **waiting, subjects=[], luck=False)
    assert standing(bo).endswith("1 gag")
    refused(ann, "answer_roll", **waiting, helpers=[moss])
    do(ann, "answer_roll", **waiting, subjects=["surgery"], helpers=[moss], dice=[10, 3])
    assert ann.said == "Pip rolls agility, gamble and surgery: 14, a favor."


def test_nothing_in_a_proposal_is_fixed(ann, pip):
    proposed = do(ann, "propose_roll", character=pip, subjects=["gamble"])["prompt"]
    assert do(ann, "answer_roll", prompt=proposed, character=pip, subjects=[], dice=[10])["total"] == 10


def test_the_table_pages_form_keeps_what_it_does_not_send(narrator, ann, pip):
    called = do(narrator, "call_roll")["prompt"]
    do(ann, "ready_roll", prompt=called, character=pip, luck=True, subjects=["slink"])
    form = Forms(ann.page().text).forms[f"ready-{called}-{pip}"]
    assert form["fields"] == {"prompt": called, "character": pip}
    ann.move(form["move"], **form["fields"], dark=True)
    assert standing(ann) == "d20, testing luck"
