"""One fight of Cairn, on two phones and the Warden's tablet."""

import pytest
from playwright.sync_api import expect

from tests.games.homebrew.shipped.cairn_table import Delve
from tests.support.browser import drawer, tap


@pytest.mark.long
def test_two_foundlings_fight_a_troll(devices):
    delve = Delve(devices.server.client)
    bo, wren = delve.friend()
    delve.narrator.move("table/configure", hand_dice=False)
    troll = delve.meet("Troll")
    delve.narrator.move("homebrew/next_turn")
    warden, pip, friend = (
        devices.tablet(delve.narrator),
        devices.phone(delve.ann, delve.pip),
        devices.phone(bo, wren),
    )
    assert pip.get_by_role("tab").count() <= 5

    # Both strike at once, and only the higher die lands.
    tap(pip, "Attack", "radio", exact=True)
    tap(pip, "Troll", "radio")
    tap(pip, "Weathered longbow", "radio")
    pip.get_by_text("Others strike with me").first.click()
    expect(pip.locator("#dock")).to_contain_text("d8")
    tap(pip.locator("#dock"), "Roll", exact=True)
    expect(friend.locator("#dock")).to_contain_text("Strike too")
    friend.locator("#dock").get_by_text("Strike too").first.click()
    tap(friend.locator("#dock"), "Dagger")
    expect(pip.locator("#dock")).to_contain_text("Wren")
    tap(pip.locator("#dock"), "Keep it")
    expect(pip.locator("#dock").get_by_role("button", name="Roll", exact=True)).to_be_visible()
    for picked in ("Troll", "Weathered longbow"):
        expect(pip.get_by_role("radio", name=picked).first).to_be_checked()
    left = delve.place(troll)["secrets"]["fields"]["hp"]
    assert 7 <= left <= 14
    expect(warden.locator(f"#place-{troll}")).to_contain_text(str(left))

    # The troll's turn comes, and its blow is told on both phones.
    tap(warden, "Next turn")
    tap(warden, "Troll: Attack")
    tap(drawer(warden), "Wren")
    for phone in (pip, friend):
        expect(phone.locator("body")).to_contain_text("Troll rolls attack (Wren")
        assert "Grows back" not in phone.content()

    # Pip's own blow fells it, so the next tap mustn't quietly be aimed at nobody.
    for field, value in {"armour": 0, "hp": 0, "str": 1}.items():
        delve.narrator.move("homebrew/set_field", foe=troll, field=field, value=value)
    tap(pip.locator("#dock"), "Roll", exact=True)
    expect(pip.locator(".lost-choice")).to_contain_text("“Troll” is no longer a choice")


@pytest.mark.long
def test_a_crowded_fight_cuts_nothing_short(devices):
    delve = Delve(devices.server.client)
    delve.meet("Burrowing Horror")
    delve.narrator.move("homebrew/add_foes", name="Burrowing Horror", count=11)
    warden, pip = devices.tablet(delve.narrator), devices.phone(delve.ann, delve.pip)
    expect(warden.locator(".foe-name").last).to_have_text("Burrowing Horror 11 STR 16 · Armour 1")
    cut = "(all) => all.filter((it) => it.scrollWidth > it.clientWidth + 1).length"
    assert warden.locator(".foe-name > *").evaluate_all(cut) == 0

    # A weapon is in hand from the start.
    tap(pip, "Attack", "radio", exact=True)
    expect(pip.get_by_role("radio", name="Nothing").first).not_to_be_checked()
    tap(pip, "All 13")
    expect(drawer(pip).locator(".turn-order li")).to_have_count(13)
    assert "STR 16" not in pip.content()
