import json
import re
from string import Template

import pytest
from playwright.sync_api import expect

from app.rules.registry import GAMES
from tests.hexmap.screen import tap_hex, tile
from tests.support.browser import TABLET, drawer, saved, tab, tap
from tests.support.server import ROOT
from tests.support.sizes import one_unless_long


def show(page, control):
    """Opens whichever tab of the sheet holds it."""
    if pane := control.evaluate("(control) => control.closest('[role=tabpanel]')?.id"):
        page.locator(f"[aria-controls~={pane}]").click()
    return control


def add_item(phone, name):
    """On the sheet itself or, in a game whose items have many fields, in a panel."""
    if phone.get_by_label("Add an item").count():
        field = show(phone, phone.get_by_label("Add an item").first)
    else:
        show(phone, phone.locator("#screen button", has_text="New gear")).click()
        field = drawer(phone).get_by_label("Item name")
    field.fill(name)
    field.press("Enter")
    expect(phone.locator("#waiting")).to_contain_text(name)
    expect(drawer(phone)).to_be_hidden()


def not_saved_yet(page):
    expect(page.locator("#status")).to_contain_text("Not saved yet")


def test_a_wound_tapped_while_the_server_is_down_is_saved_once(devices, own_server, narrator, ann, pip):
    phone = devices.phone(ann, pip)
    own_server.kill()
    expect(phone.locator("#status")).to_have_text("Offline")
    tap(phone, "wounds +1")
    not_saved_yet(phone)
    own_server.start()
    saved(phone)
    expect(phone.locator("#tray")).to_be_empty()
    assert ann.sheet(pip)["wounds"] == 1


@pytest.mark.long
def test_an_edit_whose_answer_was_lost_counts_once(devices, ann, pip):
    phone = devices.phone(ann, pip)

    def lose_the_answer(route):
        ann.client.post(
            route.request.url.removeprefix(devices.server.url),
            content=route.request.post_data,
            headers=ann.headers | {"Idempotency-Key": route.request.headers["idempotency-key"]},
        )
        route.abort()

    phone.route("**/moves/**", lose_the_answer)
    tap(phone, "wounds +1")
    not_saved_yet(phone)
    phone.unroute("**/moves/**")
    saved(phone)
    assert ann.sheet(pip)["wounds"] == 1


@pytest.mark.parametrize("game", one_unless_long(GAMES))
def test_offline_edits_outlive_the_page_and_arrive_in_order(game, devices, narrator, ann):
    character = ann.surprise()
    for item in ann.sheet(character)["items"]:
        narrator.attempt("table/drop_item", item=item["id"])
    ann.move("table/add_item", character=character, name="Kettle")
    phone = devices.phone(ann, character)
    with phone.expect_response("**/spare_items?*") as spares:
        phone.reload()
    spares.value.finished()
    before = ann.journal(limit=1)[0]["id"]
    phone.context.set_offline(True)

    show(phone, phone.locator('[hx-post="moves/table/adjust"][hx-vals*=\'"by":-1\']').last).click()
    show(phone, phone.get_by_label("Notes", exact=True)).fill("Written in a tunnel")
    add_item(phone, "Feather")
    show(phone, phone.locator('[hx-get^="panels/item?"]', has_text="Kettle").first).click()
    drawer(phone).get_by_label("Item notes").fill("Dented")
    tap(drawer(phone), GAMES[game].words.stash)
    expect(phone.locator("#waiting")).to_contain_text(re.compile("Notes.*Feather.*Item notes.*Kettle to"))
    not_saved_yet(phone)

    address, context = phone.url, phone.context
    phone.close()
    assert ann.journal(limit=1)[0]["id"] == before
    context.set_offline(False)
    phone = context.new_page()
    phone.goto(address)
    expect(phone.locator('[hx-get^="panels/item?"]', has_text="Kettle")).to_have_count(0)
    saved(phone)
    told = [entry["text"] for entry in reversed(ann.journal(after=before))]
    assert re.search("notes edited.*gains Feather.*Kettle: notes edited.*Kettle passes", " ".join(told))
    assert len(told) + phone.locator("#tray .notice").count() == 5
    assert ann.sheet(character)["notes"] == "Written in a tunnel"
    assert [item["notes"] for item in ann.view["stash"]] == ["Dented"]


@pytest.mark.long
@pytest.mark.long
def test_what_a_page_of_an_earlier_release_had_not_sent_arrives(devices, narrator, ann, pip):
    """The file is all that a real 0.2.0 sheet had stored when it was closed, with its server down."""
    for field, text in {"name": "Florian Wicket", "notes": "First line\n\nLast line"}.items():
        ann.move("table/write", character=pip, field=field, text=text, was=ann.sheet(pip)[field])
    narrator.move("table/write", character=pip, field="notes", text="First day\n\nLast line", was=text)
    held = [item["name"] for item in ann.sheet(pip)["items"]]
    left = Template((ROOT / "tests/fixtures/browser/storage-0.2.0.json").read_text("utf-8"))
    left = json.loads(left.substitute(campaign=ann.campaign, seat=ann.seat, character=pip))
    phone = devices.phone(ann, pip)
    phone.evaluate("(left) => void Object.assign(localStorage, left)", left)
    phone.reload()

    expect(phone.locator("#screen")).to_contain_text("Feather")
    saved(phone)
    expect(phone.locator("#tray")).to_be_empty()
    expect(phone.get_by_label("Add an item").first).to_have_value("Half a kett")
    sheet = ann.sheet(pip)
    assert (sheet["name"], sheet["wounds"]) == ("Florian Thimble", 2)
    assert sheet["notes"] == "First day\n\nLast line, in a tunnel 🧺 and on"
    assert [item["name"] for item in sheet["items"]] == [*held, "Feather"]


def test_a_refused_edit_stays_visible_with_its_text_and_blocks_nothing(devices, narrator, ann, pip):
    phone = devices.phone(ann, pip)
    phone.context.set_offline(True)
    add_item(phone, "Grandmother's teapot")
    for _ in range(2):
        tap(phone, "wounds +1")
    expect(phone.locator("#waiting")).to_contain_text("wounds +1 (2 times)")
    narrator.move("table/set", character=pip, field="slots", value=0)
    phone.context.set_offline(False)
    saved(phone)
    assert ann.sheet(pip)["wounds"] == 2

    phone.reload()
    expect(phone.locator("#tray")).to_contain_text(re.compile("Not saved.*0 slots.*Grandmother's teapot"))
    tap(phone, "Dismiss")
    phone.reload()
    expect(phone.locator("#tray")).to_be_empty()


def test_rolls_and_time_are_not_queued_and_say_why(devices, narrator, ann, pip):
    phone, tablet = devices.phone(ann, pip), devices.tablet(narrator)
    before = narrator.journal()
    tab(phone, "Roll")
    for page, button in ((phone.locator("#dock"), "Roll"), (tablet.locator("#screen"), "Advance a block")):
        page.page.context.set_offline(True)
        tap(page, button, exact=button == "Roll")
        expect(page.page.locator("#toast")).to_contain_text("can't be reached")
        page.page.context.set_offline(False)
        saved(page.page)
    assert narrator.journal() == before


@pytest.mark.long
def test_what_a_closed_tab_left_is_sent_by_another(devices, ann, pip):
    phone = devices.phone(ann, pip)
    other = phone.context.new_page()
    other.goto(phone.url)
    phone.context.set_offline(True)
    tap(phone, "wounds +1")
    notes = show(phone, phone.get_by_label("Notes", exact=True))
    notes.fill("Owes the heron")
    notes.blur()
    notes.fill("Owes the heron ten cents")
    phone.close()
    other.context.set_offline(False)
    expect(other.get_by_label("Notes", exact=True)).to_have_js_property(
        "defaultValue", "Owes the heron ten cents"
    )
    assert ann.sheet(pip)["wounds"] == 1


def test_refusals_that_read_alike_share_a_card(devices, ann, pip):
    phone = devices.phone(ann, pip)
    phone.context.set_offline(True)
    for _ in range(3):
        tap(phone, "wounds −1")
    phone.context.set_offline(False)
    saved(phone)
    expect(phone.locator("#tray .notice")).to_have_count(1)


@pytest.mark.parametrize("game", ["pilgrims-passages"])
def test_an_offline_stroke_stays_on_the_map_and_its_notice_covers_no_control(devices, narrator):
    tablet = devices.of(narrator, "/map", TABLET)
    tap(tablet, "Start blank")
    tab(tablet, "Paint")
    tap(tablet, "Forest", "radio")
    tablet.context.set_offline(True)
    tap_hex(tablet, "0505")
    expect(tablet.locator("#waiting")).to_be_visible()
    tap(tablet, "Zoom in")
    tab(tablet, "Travel")
    expect(tablet.locator(".wet")).to_have_count(1)
    tablet.context.set_offline(False)
    expect(tile(tablet, "0505")).to_have_attribute("href", "#tile-forest")
    expect(tablet.locator(".wet")).to_have_count(0)
