"""A sample says what to do first. These screens are also the README's pictures."""

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import problems_of
from tests.support.api import sample_campaign
from tests.support.browser import SMALL_PHONE, TABLET, drawer, tap

pytestmark = pytest.mark.long
PHONE = (390, TABLET[1])


def first_steps(page):
    return page.locator(".first-steps:visible")


def test_a_sample_shows_its_first_steps_until_someone_rolls(devices, album):
    tablet, phone = devices.new(TABLET), devices.new(PHONE)
    tablet.goto("/")
    tap(tablet, "Try it")
    expect(first_steps(tablet)).to_be_in_viewport(ratio=1)
    assert problems_of(tablet, "a sample") == []
    tap(first_steps(tablet), "The ladle is gone")
    expect(drawer(tablet).locator(".script-entry")).to_be_visible()
    tap(drawer(tablet), "Close")
    tap(first_steps(tablet), "Show the code")
    phone.goto(tablet.get_by_label("Invite link").input_value())
    tap(drawer(tablet), "Close")

    phone.get_by_label("Your name").fill("Ann")
    tap(phone, "Join the table")
    tap(phone, "Surprise me")
    tap(first_steps(phone), "The ladle is gone")
    expect(drawer(phone).get_by_role("heading", name="The ladle is gone")).to_be_visible()
    tap(drawer(phone), "Close")
    tap(phone.locator("#dock"), "Roll", exact=True)
    for page in (tablet, phone):
        expect(page.locator(".first-steps")).to_have_count(0)

    tap(tablet, "Advance a block")
    expect(phone.locator("#clock")).to_contain_text("block 2")
    tap(phone, "slink", "checkbox")
    tap(phone.locator("#dock"), "Roll", exact=True)
    expect(tablet.locator(".entries")).to_contain_text("rolls slink")
    album.keep("table", tablet, phone)
    tablet.goto(f"{tablet.url}/desk")
    tap(tablet, "Little Dozing", "link")
    expect(tablet.locator(".script-entry img").first).to_be_visible()
    album.keep("desk", tablet)


def test_a_narrator_alone_with_a_phone_is_led_to_a_sheet(devices, album):
    games = [("homebrew", "cairn"), ("homebrew", "ironsworn"), ("may-we-die",), ("songs-unsung",)]
    for game in games:
        phone = devices.of(sample_campaign(devices.server.client, *game), size=SMALL_PHONE)
        expect(first_steps(phone)).to_be_in_viewport(ratio=1)
        tap(first_steps(phone), "Play as", "link")
        phone.set_viewport_size({"width": 390, "height": 760})
        expect(first_steps(phone)).to_contain_text("make a roll")
        phone.locator("#dock .primary").click()
        expect(first_steps(phone)).to_have_count(0)
        album.take(phone)
        phone.close()
    album.keep("games")
