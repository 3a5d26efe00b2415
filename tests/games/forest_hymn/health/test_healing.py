import pytest

from tests.games.forest_hymn.folk import make
from tests.games.forest_hymn.play import block, carried, do, hand, override, refused, tick


@pytest.mark.parametrize(
    ("d20", "wounds", "kept"), [(1, 3, False), (5, 2, False), (10, 2, True), (16, 1, True)]
)
def test_nursing_by_result(narrator, ann, pip, moss, d20, wounds, kept):
    override(narrator, moss, wounds=3)
    hand(ann, pip, "Roll of bandages")
    do(ann, "nurse", character=pip, patient=moss, subjects=["brewer"], dice=[d20])
    assert (ann.sheet(moss)["wounds"], bool(carried(ann, pip))) == (wounds, kept)


def test_nursing_takes_supplies_and_a_fitting_subject(narrator, ann, pip, moss):
    assert "no wounds" in refused(ann, "nurse", character=pip, patient=moss)
    override(narrator, moss, wounds=1)
    assert "medical supplies" in refused(ann, "nurse", character=pip, patient=moss)
    hand(ann, "stash", "Mustard plaster")
    assert "takes one of surgery" in refused(ann, "nurse", character=pip, patient=moss, subjects=["trade"])
    assert do(ann, "nurse", character=pip, patient=moss, dice=[8, 3])["total"] == 11


@pytest.mark.parametrize("supplies", ["Needle and thread", "Coil of rope"])
def test_a_ghost_is_mended_with_trade_and_thread_or_rope(narrator, ann, pip, kettle, supplies):
    override(narrator, kettle, wounds=1)
    hand(ann, pip, "Roll of bandages")
    assert "needle and thread" in refused(ann, "nurse", character=pip, patient=kettle)
    hand(ann, pip, supplies)
    assert "not surgery" in refused(ann, "nurse", character=pip, patient=kettle, subjects=["surgery"])
    assert do(ann, "nurse", character=pip, patient=kettle, subjects=["trade"], dice=[10])["healed"] == 1


def test_the_unconscious_need_two_blocks_and_both_rolls_land_at_the_end(narrator, ann, pip, moss):
    override(narrator, moss, wounds=5)
    hand(ann, pip, "Roll of bandages")
    nursing = {"character": pip, "patient": moss, "subjects": ["brewer"]}
    assert "bedside care" in refused(ann, "nurse", **nursing)
    do(narrator, "start_care", character=moss)
    do(ann, "nurse", **nursing, dice=[16])
    assert "in this block" in refused(ann, "nurse", **nursing)
    tick(narrator, 3)
    do(ann, "nurse", **nursing, dice=[10])
    assert ann.sheet(moss)["wounds"] == 5
    assert "Moss comes round" in " ".join(narrator.view["next_block"])
    tick(narrator)
    assert (ann.sheet(moss)["wounds"], ann.sheet(moss)["care"]) == (2, None)


def test_bedside_care_needs_the_whole_theater_safe(narrator, moss, manor):
    override(narrator, moss, wounds=4)
    do(narrator, "move_to", stage=manor["hall"])
    do(narrator, "set_scene", note=manor["hall"], safe=True)
    assert "wholly safe" in refused(narrator, "start_care", character=moss)
    do(narrator, "set_scene", note=manor["cellar"], safe=True)
    do(narrator, "start_care", character=moss)


def test_a_picnic_takes_a_block_and_three_wounds_from_all_but_the_unconscious(
    narrator, ann, pip, moss, kettle
):
    absent = make(ann, name="Far")
    for character, wounds in ((pip, 5), (moss, 4), (kettle, 2), (absent, 2)):
        override(narrator, character, wounds=wounds)
    override(narrator, pip, health=9)
    narrator.move("table/mark_away", character=absent)
    do(narrator, "picnic", food=[hand(ann, pip, "Seed cake")])
    assert [each["wounds"] for each in ann.view["characters"]] == [2, 4, 0, 2]
    assert (block(ann), carried(ann, pip)) == (2, [])


def test_a_picnic_on_an_unsafe_stage_needs_the_narrators_word(narrator, pip, manor):
    do(narrator, "move_to", stage=manor["hall"])
    assert "safe stage" in refused(narrator, "picnic")
    do(narrator, "picnic", confirm=True)
    do(narrator, "set_scene", note=manor["theater"], safe=True)
    do(narrator, "picnic", blocks=2)
    assert block(narrator) == 4


def test_a_ghosts_filling_costs_a_wound_and_heals_one(narrator, ann, bo, pip, kettle):
    override(narrator, pip, wounds=2)
    spilt = do(bo, "spill_filling", character=kettle, target=pip)["prompt"]
    refused(bo, "take_filling", 403, prompt=spilt)
    do(ann, "take_filling", prompt=spilt)
    assert (ann.sheet(pip)["wounds"], ann.sheet(kettle)["wounds"], ann.view["prompts"]) == (1, 1, [])
    assert "no filling" in refused(ann, "spill_filling", character=pip, target=kettle)


@pytest.mark.parametrize(("d20", "wounds"), [(8, 1), (9, 0)])
def test_bees_may_be_dodged_with_resolve(narrator, ann, bo, pip, d20, wounds):
    override(narrator, pip, resolve=11)
    spilt = do(bo, "spill_filling", character=make(bo, dweller="ghost", parcel=3), target=pip)["prompt"]
    do(ann, "dodge", prompt=spilt, character=pip, dice=[d20])
    assert ann.sheet(pip)["wounds"] == wounds


def test_the_narrator_dodges_for_a_cast_member_in_secret(narrator, bo):
    ghost, foe = (
        make(bo, dweller="ghost"),
        narrator.move("table/add_note", section="cast", title="Troll", resolve=30)["note"],
    )
    refused(bo, "spill_filling", 404, character=ghost, target=foe)
    narrator.move("table/reveal", note=foe)
    spilt = do(bo, "spill_filling", character=ghost, target=foe)["prompt"]
    refused(bo, "take_filling", 403, prompt=spilt)
    assert do(narrator, "foe_dodge", prompt=spilt)["result"] == "fortune"
    assert (bo.said, bo.journal()[0]["dice"]) == ("Troll tries to dodge. The filling misses.", [])


def ask_for(nurse, character, patient, supplies):
    return do(nurse, "ask_for_supplies", character=character, patient=patient, supplies=supplies)["prompt"]


def test_a_patients_own_supplies_are_risked_only_once_lent(narrator, ann, bo, pip, moss):
    override(narrator, moss, wounds=3)
    bandages, nursing = hand(bo, moss, "Roll of bandages"), {"character": pip, "patient": moss}
    nursing["subjects"] = ["brewer"]
    assert "Ask for them first" in refused(ann, "nurse", **nursing)
    assert "ask_for_supplies" in ann.page(f"/panels/nurse?character={pip}&patient={moss}").text
    asked = ask_for(ann, pip, moss, bandages)
    assert "Ask for them first" in refused(ann, "nurse", **nursing)
    assert "isn't waiting for Pip" in refused(ann, "lend_supplies", character=pip, prompt=asked)
    do(bo, "lend_supplies", character=moss, prompt=asked)
    assert "Nurse Moss" in ann.page(f"/characters/{pip}").text
    do(ann, "nurse", **nursing, dice=[10])
    assert (ann.sheet(moss)["wounds"], ann.view["prompts"]) == (2, [])
    assert "Ask for them first" in refused(ann, "nurse", **nursing)
    hand(ann, "stash", "Mustard plaster")
    do(ann, "nurse", **nursing, dice=[1])
    assert "destroyed: Mustard plaster" in ann.said
    do(narrator, "nurse", **nursing, dice=[1])
    assert not carried(bo, moss)


def test_a_request_for_supplies_is_turned_down_taken_back_or_overtaken(narrator, ann, bo, pip, moss):
    override(narrator, moss, wounds=1)
    bandages = hand(bo, moss, "Roll of bandages")
    refused(narrator.guest("Cy"), "keep_supplies", 403, prompt=ask_for(ann, pip, moss, bandages))
    for person in (ann, bo):
        do(person, "keep_supplies", prompt=ask_for(ann, pip, moss, bandages))
        assert ann.view["prompts"] == []
    ask_for(ann, pip, moss, bandages)
    bo.move("table/drop_item", item=bandages)
    assert ann.view["prompts"] == []


def test_only_the_narrator_lets_bees_at_a_friend_who_cannot_dodge(narrator, ann, bo, pip):
    ghost = make(bo, dweller="ghost", parcel=3)
    override(narrator, pip, wounds=ann.sheet(pip)["health"])
    assert "can't dodge" in refused(bo, "spill_filling", character=ghost, target=pip)
    assert do(narrator, "spill_filling", character=ghost, target=pip)["prompt"] is None


def test_a_brawl_and_a_call_tell_namesakes_apart(narrator, ann, pip, moss):
    override(narrator, moss, name="Pip")
    do(narrator, "start_brawl", foe={"name": "Goose"})
    assert [each["name"] for each in ann.view["brawl"]["fighters"]] == ["Pip (Ann)", "Pip (Bo)", "Goose"]
    do(narrator, "call_roll")
    assert "Roll it for Pip (Bo)" in narrator.page("").text
