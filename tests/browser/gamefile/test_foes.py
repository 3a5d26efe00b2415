"""A crowded fight, from the narrator's tablet and a player's phone."""

import pytest
from playwright.sync_api import expect

from tests.games.homebrew.parts.fights import BARROW, Fought
from tests.support.accessibility import problems_of
from tests.support.browser import drawer, tap


@pytest.mark.long
def test_foes_are_found_struck_and_strike_back(devices):
    fight = Fought(devices.server.client, BARROW)
    fight.narrator.move("table/configure", hand_dice=False)
    fight.narrator.move(
        "table/add_note", section="cast", title="Reed witch", text="5 HP, 12 STR, sickle (d8)"
    )
    thug = fight.add("Mud thug", count=10)
    fight.narrator.move("homebrew/next_turn")
    tablet, phone = devices.tablet(fight.narrator), devices.phone(fight.ann, fight.pip)

    tap(tablet, "Add foes")
    drawer(tablet).get_by_label("Search for a foe").fill("reed")
    expect(drawer(tablet).locator(".foes-listed button")).to_have_count(1)
    expect(drawer(tablet).get_by_role("button", name="Mud thug")).to_be_hidden()
    expect(drawer(tablet)).to_contain_text("Not found: armour, WIL.")
    tap(drawer(tablet), "Reed witch")
    drawer(tablet).get_by_label("Name", exact=True).fill("Eel")
    drawer(tablet).get_by_label("HP", exact=True).fill("7")
    tap(drawer(tablet), "Add", exact=True)
    eel = tablet.locator("#fight li", has_text="Eel")
    expect(eel).to_contain_text("7")
    tap(tablet, "Eel: HP −1")
    expect(eel).to_contain_text("6")
    expect(tablet.locator("#next-turn")).to_be_in_viewport()

    tap(tablet, "Mud thug 1: Attack")
    tap(drawer(tablet), "Pip")
    expect(phone.locator("body")).to_contain_text("Mud thug 1 rolls attack (Pip)")

    expect(phone.locator("[name='asked.foe']:checked")).to_have_count(0)
    tap(phone, "Mud thug 1", "radio", exact=True)
    expect(phone.locator("#dock")).to_contain_text("1d8")
    tap(tablet.locator(f"#place-{thug}"), "Armour 1")
    tap(drawer(tablet), "Put it out of the fight")
    expect(phone.get_by_text("“Mud thug 1” is no longer a choice.")).to_be_visible()
    expect(phone.locator("[name='asked.foe']:checked")).to_have_count(0)
    assert problems_of(tablet, "a fight") == []
    assert "sickle" not in phone.content()
