import re

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import problems_of
from tests.support.browser import SMALL_PHONE, hide, saved, tab


def test_a_frozen_phone_catches_up_with_nothing_doubled(devices, narrator, ann, pip):
    phone = devices.phone(ann, pip)
    lifecycle = phone.context.new_cdp_session(phone)
    lifecycle.send("Page.setWebLifecycleState", {"state": "frozen"})
    for _ in range(2):
        narrator.move("forest-hymn/advance", blocks=1)
    narrator.move("table/roll", formula="d6 # while asleep")
    lifecycle.send("Page.setWebLifecycleState", {"state": "active"})
    expect(phone.locator("#clock")).to_contain_text("block 3")
    expect(phone.locator("#pane-journal .entry", has_text="while asleep")).to_have_count(1)
    expect(phone.locator("#pane-journal .entry.time")).to_have_count(2)


def test_time_that_passes_between_render_and_connect_is_shown(devices, narrator, ann, pip):
    phone = devices.phone(ann, pip)

    def advance_first(route):
        narrator.move("forest-hymn/advance", blocks=4)
        route.continue_()

    phone.route("**/app.js", advance_first)
    assert "Spring 1, block 1<" in phone.reload().text()
    expect(phone.locator("#clock")).to_contain_text("block 5")


def test_a_page_asks_for_nothing_until_its_own_script_has_come(devices, ann, pip):
    phone = devices.phone(ann, pip)
    asked = []

    def come_late(route):
        phone.wait_for_timeout(300)
        route.continue_()

    phone.route("**/app.js", come_late)
    phone.on("request", lambda request: asked.append(request.url))
    phone.reload()
    assert any(url.endswith("/app.js") for url in asked)
    assert [url for url in asked if "panels/beside" in url] == []


@pytest.mark.long
def test_a_small_phone_that_wakes_to_a_called_roll_shows_that_before_the_news(devices, narrator, ann, pip):
    phone = devices.phone(ann, pip, size=SMALL_PHONE)
    phone.wait_for_function("() => Object.keys(localStorage).some((key) => key.endsWith(':read:entry'))")
    sheet = phone.url
    phone.goto("/")
    for _ in range(6):
        narrator.move("forest-hymn/advance", blocks=1)
    narrator.move("forest-hymn/call_roll", characteristics=["agility"])
    phone.goto(sheet)
    expect(phone.locator("#missed li")).to_have_count(5)
    expect(phone.locator(".prompt h2")).to_be_in_viewport(ratio=1)
    expect(phone.get_by_role("button", name="Roll it").last).to_be_in_viewport(ratio=1)
    assert problems_of(phone, "waking") == []


@pytest.mark.long
def test_a_hidden_tab_hears_a_call_and_is_not_saved_until_it_is_current(devices, narrator, ann, pip):
    relay = devices.relay()
    phone = devices.phone(ann, pip, base_url=relay.url)
    narrator.move("table/jot", text="Night falls")
    expect(phone.locator("#dock")).to_contain_text("Night falls")
    tab(phone, "Bag")
    phone.get_by_label("Add an item").fill("Half a fea")
    # The call's push is still on its way when the tab is hidden.
    relay.hanging = True
    narrator.move("forest-hymn/call_roll", characteristics=["agility"])
    hide(phone)
    relay.calm()
    expect(phone).to_have_title(re.compile("^● Your turn · "))
    narrator.move("table/adjust", character=pip, field="wounds", by=1)
    relay.hanging = True
    assert hide(phone, False) == "Catching up…"
    expect(phone.locator("#dock")).to_contain_text("Wounds 0/4")
    relay.calm()
    saved(phone)
    assert "Wounds 1/4" in phone.locator("#dock").text_content()
    expect(phone.locator(".prompt h2")).to_be_visible()
    expect(phone.get_by_label("Add an item")).to_have_value("Half a fea")
