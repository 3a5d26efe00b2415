"""What is used every minute takes little room and few taps."""

import pytest
from playwright.sync_api import expect

from app.rules.games.homebrew.starters import STARTERS
from app.rules.registry import GAMES
from tests.games.homebrew.games import table_for
from tests.support.accessibility import problems_of
from tests.support.api import sample_campaign
from tests.support.browser import PHONE, SMALL_PHONE, drawer, saved, tap

pytestmark = pytest.mark.long
SHIPPED = [(slug, None) for slug, game in GAMES.items() if not game.starters]
SHIPPED += [("homebrew", starter) for starter in STARTERS]
WORDS_OF = """(title) => {
  const range = document.createRange();
  range.selectNodeContents(title);
  return range.getBoundingClientRect().toJSON();
}"""


@pytest.mark.parametrize(("game", "starter"), SHIPPED)
def test_the_dock_takes_a_fifth_of_a_phone_until_there_are_dice(devices, game, starter):
    narrator = sample_campaign(devices.server.client, game, starter)
    ann = narrator.guest("Ann")
    dock = devices.phone(ann, ann.surprise()).locator("#dock")
    expect(dock.locator(".odds > p")).to_be_visible()
    dock.evaluate("document.fonts.ready")
    assert dock.bounding_box()["height"] <= PHONE[1] / 5
    ann.move("table/jot", text="We argued about the map until dark. " * 8)
    expect(dock).to_contain_text("We argued")
    assert dock.bounding_box()["height"] <= PHONE[1] / 5


def test_a_sheet_is_three_taps_from_the_invite_and_the_rest_is_one_tap_each(devices, narrator):
    phone, tablet = devices.new(), devices.tablet(narrator)
    phone.goto(f"/join/{narrator.invite}")
    phone.get_by_label("Your name").tap()
    phone.keyboard.type("Ann")
    tap(phone, "Join the table")
    tap(phone, "Surprise me")
    dock = phone.locator("#dock")
    expect(dock).to_contain_text("Wounds 0/")

    def one_tap(where, name, exact=False):
        """On a button that is in sight without scrolling."""
        expect(where.get_by_role("button", name=name, exact=exact).first).to_be_in_viewport(ratio=1)
        tap(where, name, exact=exact)

    one_tap(dock, "wounds +1")
    expect(dock).to_contain_text("Wounds 1/")
    one_tap(dock, "Undo: ")
    expect(dock).to_contain_text("Wounds 0/")
    one_tap(dock, "Roll", exact=True)
    expect(tablet.locator(".entry.roll")).to_have_count(1)
    one_tap(dock, "Again")
    expect(tablet.locator(".entry.roll")).to_have_count(2)
    one_tap(tablet, "Advance a block")
    expect(phone.locator("#clock")).to_contain_text("block 2")


def test_a_small_phone_has_room_for_three_counters_a_track_a_card_and_the_offline_badge(devices):
    narrator = table_for(devices.server.client, starter="cairn")
    ann = narrator.guest("Ann")
    hero = ann.surprise()
    narrator.move("table/add_track", title="The flood", segments=4, public=True)
    narrator.move("table/add_card", text="On fire")
    phone = devices.phone(ann, hero, size=SMALL_PHONE)
    tabs, dock = phone.locator("#sheet-tabs").bounding_box(), phone.locator("#dock").bounding_box()
    assert dock["y"] - tabs["y"] - tabs["height"] > SMALL_PHONE[1] / 4
    assert phone.locator(".strips").bounding_box()["height"] < 60
    assert problems_of(phone, "a small sheet") == []

    phone.locator("#dock").get_by_title("DEX").tap()
    phone.get_by_label("The number").fill("2")
    tap(phone.locator(".question"), "Set it")
    saved(phone)
    expect(phone.locator("#dock .vitals")).to_contain_text("DEX 2/")

    tap(phone, "Jot")
    tap(drawer(phone), "Cards and tracks")
    expect(phone.locator("#panel-title")).to_have_text("Cards and tracks")
    assert problems_of(phone, "cards and tracks", "#panel") == []
    phone.context.set_offline(True)
    badge = drawer(phone).locator(".status")
    expect(badge).to_have_text("Offline")
    box = badge.bounding_box()
    assert box["y"] + box["height"] <= phone.locator("#panel-title").evaluate(WORDS_OF)["top"] + 1
