"""What someone meets who hasn't read the manual, on a small phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_evening import make_moss_step_by_step
from tests.support.accessibility import problems_of
from tests.support.api import new_campaign
from tests.support.browser import SMALL_PHONE, drawer, tap

pytestmark = pytest.mark.long


@pytest.fixture
def narrator(devices):
    return new_campaign(devices.server.client, hand_dice=False)


def test_a_step_shows_what_it_lacks_and_back_passes_over_the_finished_steps(devices, ann):
    phone = devices.of(ann, size=SMALL_PHONE)
    table = phone.url
    tap(phone, "Make my own", "link")
    tap(phone, "Animal Folk", "radio")
    tap(phone, "Next")
    coin, foot = phone.get_by_role("button", name="Flip the coin"), phone.locator(".steps-foot")
    assert coin.bounding_box()["y"] + coin.bounding_box()["height"] <= foot.bounding_box()["y"]

    phone.goto(table)
    make_moss_step_by_step(phone)
    expect(phone.locator("#dock")).to_contain_text("Luck 4")
    phone.evaluate("history.back()")
    expect(phone).to_have_url(table)
    phone.evaluate("history.forward()")
    expect(phone.get_by_text("Step 1 of 6")).to_be_visible()


def test_an_empty_script_leads_to_the_import_and_on_to_its_notes(devices, narrator):
    phone = devices.of(narrator, size=SMALL_PHONE)
    tap(phone, "Script")
    tap(phone, "Bring in notes that you already have")
    file = {"name": "Mill.md", "mimeType": "text/plain", "buffer": b"The wheel has stopped."}
    phone.get_by_label("Choose files").set_input_files(file)
    tap(phone, "Import 1 entry")
    expect(phone.get_by_text("Imported.")).to_be_visible()
    assert problems_of(phone, "imported", "#drawer") == []
    tap(phone, "Open Notes")
    expect(drawer(phone).get_by_role("button", name="Open Mill")).to_be_visible()


def test_a_search_that_finds_nothing_leaves_its_field_in_place(devices, narrator, ann):
    for title in ("Mill", "Inn", "Ford", "Well"):
        narrator.move("table/reveal", note=narrator.move("table/add_note", title=title, text="Old.")["note"])
    phone = devices.of(ann)
    tap(phone, "What we know")
    field = drawer(phone).get_by_role("searchbox")
    before = field.bounding_box()
    field.fill("heron")
    expect(drawer(phone)).not_to_contain_text("Ford")
    assert field.bounding_box() == before
