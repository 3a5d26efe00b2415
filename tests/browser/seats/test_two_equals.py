"""Two friends play Ironsworn from the home page on, with nobody narrating."""

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import problems_of
from tests.support.browser import drawer, saved, tap

HUNCH = "Bo's ally means to betray us"


@pytest.mark.long
def test_two_friends_start_play_and_end_an_evening_and_one_lets_the_other_back_in(devices):
    ana, bo = devices.new((1440, 900)), devices.new()
    ana.goto("/")
    ana.get_by_label("Campaign name").fill("The Ragged Coast")
    tap(ana, "Ironsworn", "radio")
    tap(ana, "Lay the table")
    ana.get_by_label("Your name").fill("Ana")
    assert not problems_of(ana, "the organiser's welcome")
    tap(ana, "Surprise me")
    tap(ana.locator("#before-play"), "Invite")
    invite = drawer(ana).get_by_label("Invite link").input_value()
    tap(drawer(ana), "Close")

    bo.goto(invite)
    bo.get_by_label("Your name").fill("Bo")
    tap(bo, "Join the table")
    tap(bo, "Surprise me")
    expect(bo.get_by_role("button", name="Vow: start one")).to_be_in_viewport(ratio=1)
    tap(bo.locator("#before-play"), "Start session 1")
    expect(ana.locator("#before-play")).to_have_count(0)
    tap(bo, "Dice")
    expect(drawer(bo).get_by_label("In secret")).to_have_count(0)
    tap(drawer(bo), "Close")
    for page in (ana, bo):
        expect(page.get_by_role("button", name="Hide secrets")).to_have_count(0)
        expect(page.locator("main .identity .hint")).to_have_text("")

    tap(bo.locator("#roll"), "Fate")
    tap(bo, "Likely", "radio", exact=True)
    tap(bo.locator("#dock"), "Roll", exact=True)
    expect(ana.locator("#beside")).to_contain_text("Ask the Oracle")
    tap(bo.locator("#dock"), "Undo")
    expect(bo.locator("#dock")).to_contain_text("Undone")

    ana.get_by_role("tab", name="Journal").click()
    tap(ana.locator("main"), "Notebook")
    drawer(ana).get_by_label("Private notes").fill(HUNCH)
    drawer(ana).get_by_label("Private notes").blur()
    saved(ana)

    phone = devices.new()
    phone.goto(invite)
    tap(phone, "I'm Ana")
    tap(bo, "Let them in")
    tap(phone, "Notebook")
    expect(drawer(phone)).to_contain_text("Your notes are safe, but not on this device yet")
    assert HUNCH not in phone.content() + bo.content()

    tap(bo, "Menu")
    expect(drawer(bo).get_by_role("button", name="Settings")).to_have_count(0)
    assert not problems_of(bo, "the menu with no narrator")
    tap(drawer(bo), "End session")
    expect(drawer(bo).get_by_role("button", name="Start session 2")).to_be_visible()

    tap(drawer(ana), "Close")
    tap(ana, "Menu")
    tap(drawer(ana), "Settings")
    tap(drawer(ana), "Be the guide")
    tap(ana, "Go ahead")
    expect(ana.get_by_role("button", name="Hide secrets")).to_be_visible()
    expect(drawer(bo).get_by_role("button", name="Start session 2")).to_have_count(0)
