"""A form does what its user chose, whatever is redrawn meanwhile."""

import pytest
from playwright.sync_api import expect

from app.rules.registry import GAMES
from tests.browser.counting import moves_made
from tests.browser.test_accessibility import table_of
from tests.games.forest_hymn.play import do, override, prompt
from tests.games.homebrew.games import MICE, Played
from tests.support.api import new_campaign
from tests.support.browser import drawer, saved, script, tab, tap

pytestmark = pytest.mark.long


@pytest.mark.parametrize("game", GAMES)
def test_every_form_keeps_its_choices_by_value_and_says_when_one_has_gone(devices, game):
    found = []
    for person, screens in table_of(devices.server.client, game):
        page = devices.of(person)
        for kind, path in sorted(screens.items(), key=lambda each: not each[0].startswith("/panels/")):
            if is_panel := kind.startswith("/panels/"):
                page.evaluate(script("open_panel"), path[1:])
            else:
                page.goto(f"/c/{person.campaign}{path}")
            if is_panel or page.locator("#screen").count():
                found.append(page.evaluate(script("lose_choices"), "#panel" if is_panel else "#screen"))
    assert "\n".join(problem for each in found for problem in each["problems"]) == ""
    assert sum(each["tried"] for each in found) >= 5


@pytest.fixture
def foes(narrator, pip):
    made = []
    for name in ("Goose", "Stoat", "Weasel"):
        made.append(do(narrator, "start_brawl", foe={"name": name})["foe"])
        do(narrator, "end_brawl")
    do(narrator, "start_brawl", against=made)
    return made


def aiming_at_the_weasel(devices, ann, pip):
    phone = devices.phone(ann, pip)
    tap(phone, "Your turn: attack")
    tap(drawer(phone), "Weasel", "radio")
    return phone


def test_the_third_foe_is_struck_though_the_first_has_left(devices, narrator, ann, pip, foes):
    phone = aiming_at_the_weasel(devices, ann, pip)
    do(narrator, "give_up", fighter=foes[0])
    expect(drawer(phone).get_by_role("radio")).to_have_count(2)
    with phone.expect_request("**/moves/forest-hymn/attack") as sent:
        tap(drawer(phone), "Attack", exact=True)
    assert sent.value.post_data_json["target"] == foes[2]


def test_the_last_foe_is_not_struck_in_place_of_one_who_has_left(devices, narrator, ann, pip, foes):
    phone = aiming_at_the_weasel(devices, ann, pip)
    for foe in foes[1:]:
        do(narrator, "give_up", fighter=foe)
    expect(drawer(phone).get_by_role("radio")).to_have_count(0)
    before = moves_made(devices, ann)
    tap(drawer(phone), "Attack", exact=True)
    expect(phone.locator("#toast")).to_contain_text("“Weasel” is no longer a choice.")
    assert moves_made(devices, ann) == before
    tap(drawer(phone), "OK", exact=True)
    with phone.expect_request("**/moves/forest-hymn/attack") as sent:
        tap(drawer(phone), "Attack", exact=True)
    assert sent.value.post_data_json["target"] == foes[0]


@pytest.mark.parametrize("next_is_waiting", [False, True])
def test_luck_ticked_for_a_withdrawn_call_is_not_spent_on_the_next(
    devices, narrator, ann, pip, next_is_waiting
):
    override(narrator, pip, luck=2)
    do(narrator, "call_roll", subjects=["slink"])
    first, phone = prompt(ann), devices.phone(ann, pip)
    tap(phone, "Test my luck", "checkbox")
    if next_is_waiting:
        do(narrator, "call_roll", subjects=["gamble"])
    do(narrator, "withdraw_roll", prompt=first, character=pip)
    if not next_is_waiting:
        do(narrator, "call_roll", subjects=["gamble"])
    expect(phone.get_by_role("checkbox", name="gamble")).to_be_checked()
    with phone.expect_request("**/moves/forest-hymn/answer_roll") as sent:
        tap(phone.locator("#dock"), "Roll it")
    assert sent.value.post_data_json["luck"] is False


def test_a_file_games_sheet_stays_on_the_roll_that_was_chosen(devices):
    it = Played(devices.server.client, MICE + '[rolls.hide]\ndice.main = "d6"\n')
    phone = devices.phone(it.ann, it.pip)
    tap(phone, "Hide", "radio")
    tap(phone.locator("#dock"), "Roll", exact=True)
    tap(phone, "Let the table throw")
    expect(phone.locator("#dock .latest.roll")).to_be_visible()
    saved(phone)
    expect(phone.locator(".htmx-request:not(#poll)")).to_have_count(0)
    expect(phone.get_by_role("radio", name="Hide")).to_be_checked()


@pytest.mark.parametrize("game", ["forest-hymn", "pilgrims-passages", "songs-unsung"])
def test_back_goes_a_step_back_in_a_making_form(devices, game):
    ann = new_campaign(devices.server.client, game).guest("Ann")
    phone = devices.of(ann)
    phone.goto(f"/c/{ann.campaign}/make")
    shown = phone.locator(".step[data-ui-shown] .eyebrow").first
    # What each step asks is tested with its game.
    phone.evaluate("() => { HTMLInputElement.prototype.reportValidity = () => true; }")
    for step in (2, 3):
        tap(phone, "Next")
        expect(shown).to_contain_text(f"Step {step} ")
    phone.go_back()
    expect(shown).to_contain_text("Step 2 ")
    phone.go_forward()
    expect(shown).to_contain_text("Step 3 ")
    phone.reload()
    tap(phone.locator(".steps-foot"), "Back")
    expect(shown).to_contain_text("Step 2 ")
    phone.go_back()
    expect(shown).to_contain_text("Step 1 ")
    phone.go_back()
    expect(phone.locator("#making")).to_have_count(0)


def test_a_house_roll_keeps_which_roll_it_is_and_drops_its_ticks(devices, narrator, ann, pip):
    rolls = '[rolls.dare]\ndice.main = "d6"\n[rolls.leap]\ndice.main = "d6 + @push"\n'
    rolls += 'ask.push = { kind = "tick", label = "Push myself" }'
    head = 'format = "picnic-house"\nversion = 1\ntitle = "Ways"\n'
    narrator.move("table/change_house_fields", definition=head + rolls)
    phone = devices.phone(ann, pip)
    tab(phone, "Self")
    form = phone.locator("#house-roll")
    form.get_by_label("Leap").check()
    form.get_by_label("Push myself").check()
    tap(form, "Roll this")
    expect(form.get_by_label("Push myself")).not_to_be_checked()
    expect(form.get_by_label("Leap")).to_be_checked()
