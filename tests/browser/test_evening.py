import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import TABLET, drawer, saved, tab, tap


def join(devices, invite, name):
    phone = devices.new()
    phone.goto(invite)
    phone.get_by_label("Your name").fill(name)
    tap(phone, "Join the table")
    return phone


def pick(where, *names):
    for name in names:
        where.get_by_role("checkbox", name=re.compile(f"^{name}")).check()


def make_moss_step_by_step(phone):
    tap(phone, "Make my own", "link")
    tap(phone, "Next")
    expect(phone.get_by_text("Step 1 of 6")).to_be_visible()
    tap(phone, "People", "radio")
    tap(phone, "Flip the coin")
    tap(phone, "Next")
    tap(phone.get_by_role("radiogroup", name="Agility"), "11", "radio")
    tap(phone.get_by_role("radiogroup", name="Luck"), "4", "radio")
    tap(phone, "Next")
    tap(phone, "A Ghost's ward", "radio")
    tap(phone, "Next")
    good, poor = phone.get_by_role("group", name="Good at"), phone.get_by_role("group", name="Poor at")
    pick(good, "slink", "bouquet", "brewer", "trade")
    phone.reload()
    expect(good.get_by_role("checkbox", name="gamble")).to_be_disabled()
    expect(poor.get_by_role("checkbox", name="slink")).to_be_disabled()
    tap(phone, "Back", exact=True)
    expect(phone.get_by_role("radio", name="A Ghost's ward")).to_be_checked()
    tap(phone, "Next")
    pick(poor, "gamble", "jockey", "ledger", "pistols", "daggers")
    tap(phone, "Next")
    pick(phone, "Umbrella", "Tea set")
    expect(phone.get_by_role("checkbox", name="Frying pan")).to_be_disabled()
    tap(phone, "Next")
    phone.get_by_label("Adventurer's name").fill("Moss")
    tap(phone, "Set out")


@pytest.mark.long
@pytest.mark.tap_guard
def test_an_evening_from_one_link_survives_a_restart(devices, own_server):
    tablet = devices.new(TABLET)
    tablet.goto("/")
    tablet.get_by_label("Campaign name").fill("Thursdays")
    tap(tablet, "Lay the table")
    expect(tablet.locator("svg.qr")).to_be_visible()
    invite = tablet.get_by_label("Invite link").input_value()

    ann = join(devices, invite, "Ann")
    tap(ann, "Surprise me")
    name = ann.get_by_label("Name", exact=True).input_value()
    bo = join(devices, invite, "Bo")
    make_moss_step_by_step(bo)
    expect(bo.locator("#dock")).to_contain_text("Luck 4")
    moss = tablet.locator(".member", has_text="Moss")
    expect(moss).to_contain_text("Defense 11")

    expect(bo.locator("#roll-odds")).to_contain_text("fortune 25%")
    pick(bo, "slink")
    expect(bo.locator("#roll-odds")).to_contain_text("flop 5%")
    tap(bo.locator("#dock"), "Roll", exact=True)
    for screen in (bo.locator("#dock"), ann.locator("#dock"), tablet.locator(".chronicle")):
        expect(screen).to_contain_text("Moss rolls slink")
    expect(bo.locator("#dock .die")).to_have_count(2)

    tap(bo, "Moss: wounds +1")
    expect(moss).to_contain_text("Wounds 1/3")
    tab(bo, "Bag")
    bo.get_by_label("Add an item").fill("Anvil")
    tap(bo, "2 slots", "radio")
    tap(bo, "Add", exact=True)
    expect(bo.locator("#tray")).to_contain_text(re.compile("has 7 slots, and that would take 8.*Anvil", re.S))
    tap(bo, "Dismiss")
    tap(bo, "Umbrella")
    tap(drawer(bo), name)
    tab(ann, "Bag")
    expect(ann.locator(".slots")).to_contain_text("Umbrella")

    for _ in range(7):
        tap(tablet, "Advance a block")
    expect(ann.locator("#clock")).to_contain_text("Spring 1, block 8")
    tab(ann, "Roll")
    expect(ann.get_by_role("checkbox", name="In the dark")).to_be_checked()
    tap(tablet, "Undo: 1 block later")
    expect(ann.get_by_role("checkbox", name="In the dark")).not_to_be_checked()
    saved(bo)

    own_server.stop()
    expect(bo.locator("#status")).to_have_text("Offline")
    own_server.start()
    tap(tablet, "Advance a block")
    expect(bo.locator("#clock")).to_contain_text("Spring 1, block 8")
    expect(bo.locator("#dock")).to_contain_text("Wounds 1/3")
    ann.goto("/")
    tap(ann, "Thursdays", "link")
    tap(ann, "Open sheet", "link")
    tab(ann, "Bag")
    expect(ann.locator(".slots")).to_contain_text("Umbrella")
