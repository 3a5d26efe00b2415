import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import TABLET, drawer, tap
from tests.support.server import picnic


@pytest.mark.long
def test_a_wiped_phone_gets_its_character_back_from_the_invite(devices, narrator, pip):
    tablet, phone = devices.tablet(narrator), devices.new()
    phone.goto(f"/join/{narrator.invite}")
    expect(phone.get_by_text("Played here before?")).to_be_visible()
    phone.get_by_label("Your name").fill("ann")
    tap(phone, "Join the table")
    tap(phone, "That's me")
    tap(tablet, "Let them in")
    tap(phone, "Open sheet", "link")
    expect(phone.get_by_label("Name", exact=True)).to_have_value("Pip")


def test_recover_seats_a_new_tablet_which_signs_out_the_lost_one(devices, narrator):
    lost, server = devices.tablet(narrator), devices.server
    printed = picnic("recover", narrator.campaign, "--data", server.data, "--port", server.port).stdout
    tablet = devices.new(TABLET)
    tablet.goto(re.search(r"/link/\w+", printed)[0])
    tap(tablet, "Sit down as Narrator")
    tap(tablet, "Menu")
    tap(tablet, "Seats and devices")
    tap(drawer(tablet), "Sign out")
    tap(tablet, "Go ahead")
    expect(lost.get_by_role("heading")).to_have_text("You have no seat here")
    expect(drawer(tablet).get_by_role("button", name="Sign out")).to_have_count(1)


def test_a_removed_players_open_page_shuts(devices, narrator, ann, pip):
    phone = devices.phone(ann, pip)
    narrator.move("table/remove_seat", seat=ann.seat)
    expect(phone.get_by_role("heading")).to_have_text("You have no seat here")
