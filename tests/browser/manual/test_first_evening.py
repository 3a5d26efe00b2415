"""Follows docs/first-evening.md. Each name that is used here must be the next one in bold there."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import TABLET, drawer, saved, tap
from tests.support.host import host_link
from tests.support.server import ROOT

PHONE = (390, TABLET[1])
OPENING = "The kettle is gone from its hook, and small wet footprints lead into the woods."
LINE = "They crept past the heron, and found the kettle full of tadpoles."


class Tutorial:
    def __init__(self):
        text = (ROOT / "docs" / "first-evening.md").read_text("utf-8")
        self.unread = re.findall(r"\*\*(.+?)\*\*", text)

    def says(self, name):
        assert self.unread[:1] == [name], "The tutorial and this test have parted."
        return self.unread.pop(0)

    def tap(self, where, name, role="button", exact=False):
        tap(where, self.says(name), role, exact)

    def fill(self, where, name, words):
        where.get_by_label(self.says(name)).fill(words)


@pytest.mark.long
def test_the_tutorial_leads_from_the_hosts_page_to_a_recap(own_server, devices, album):
    tutorial, laptop, phone = Tutorial(), devices.new(TABLET), devices.new(PHONE)
    panel = drawer(laptop)

    # The launcher opens this link, as tests/bundle shows. Only tests/hosting may open a table to a network.
    laptop.goto(host_link(own_server))
    expect(laptop).to_have_title(re.compile(tutorial.says("Picnic Table")))
    expect(laptop.get_by_role("button", name=tutorial.says("Open to the home network"))).to_be_enabled()
    tutorial.tap(laptop, "Start a campaign", "link")

    tutorial.tap(laptop, "The Forest Hymn & Picnic", "radio")
    tutorial.fill(laptop, "Campaign name", "Thursdays")
    album.keep("home", laptop)
    tutorial.tap(laptop, "Lay the table")

    expect(laptop.locator("svg.qr")).to_be_visible()
    phone.goto(laptop.get_by_label("Invite link").input_value())
    tutorial.fill(phone, "Your name", "Ann")
    album.take(phone)
    tutorial.tap(phone, "Join the table")
    expect(phone.locator("#welcome")).to_be_visible()
    album.take(phone)
    tutorial.tap(phone, "Surprise me")
    name = phone.get_by_label("Name", exact=True).input_value()
    album.keep("joining", phone)
    expect(laptop.locator("svg.qr")).to_be_hidden()
    tutorial.tap(laptop, "Invite")
    expect(panel.locator("svg.qr")).to_be_visible()
    tap(panel, "Close")

    tutorial.tap(laptop, "Start session 1")
    tutorial.tap(laptop, "Script")
    tutorial.fill(panel, "New plot", "The missing kettle")
    tutorial.fill(panel, "What players read", OPENING)
    tutorial.tap(panel, "Add to the script")
    tutorial.tap(panel, "Open")
    expect(panel.locator(".script-entry")).to_be_visible()
    expect(phone.get_by_text(OPENING)).to_have_count(0)
    tutorial.tap(panel, "Show")
    expect(phone.locator(".handout")).to_contain_text(OPENING)
    tutorial.tap(panel, "Close")
    tutorial.tap(laptop, "Put it away")
    expect(phone.locator(".handout")).to_have_count(0)

    tutorial.tap(laptop, "Call a roll")
    tutorial.tap(panel, "slink", "checkbox")
    tutorial.tap(panel, "Call for it")
    expect(phone.get_by_role("button", name="Roll it").first).to_be_visible()
    expect(panel).to_be_hidden()
    album.keep("rolling", laptop, phone)
    tutorial.tap(phone, "Roll it")
    expect(laptop.locator(".chronicle")).to_contain_text(f"{name} rolls")

    tutorial.says("Wounds")
    tap(phone, f"{name}: wounds +1")
    expect(laptop.locator(".member")).to_contain_text("Wounds 1/")
    saved(phone)
    tutorial.tap(phone.locator("#dock"), "Undo")
    expect(laptop.locator(".member")).to_contain_text("Wounds 0/")
    tutorial.tap(laptop, "Advance a block")
    expect(phone.locator("#clock")).to_contain_text("block 2")
    laptop.get_by_placeholder(tutorial.says("What happened?")).fill(LINE)
    laptop.keyboard.press("Enter")
    expect(laptop.locator(".entries")).to_contain_text(LINE)

    tutorial.tap(laptop, "End session")
    expect(laptop.get_by_role("button", name="Start session 2")).to_be_visible()
    tutorial.tap(laptop, "Recap")
    expect(panel.locator("#recap")).to_contain_text(LINE)
    album.keep("recap", laptop)
    tap(panel, "Close")
    tap(laptop, "All my campaigns", "link")
    tutorial.tap(laptop, "Host's page", "link")
    laptop.get_by_text(tutorial.says("Stop the table")).click()
    tutorial.tap(laptop, "Stop it now")
    own_server.process.join(30)
    assert own_server.process.exitcode == 0 and tutorial.unread == []

    own_server.start()
    for device in (laptop, phone):
        device.goto("/")
        tap(device, "Thursdays", "link")
    expect(phone.locator(".member", has_text=name)).to_contain_text("yours")
