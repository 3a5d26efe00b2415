import pytest
from playwright.sync_api import expect

from tests.support.browser import drawer, saved, tab, tap


def open_notes(phone):
    tab(phone, "Self")
    return phone.get_by_label("Notes", exact=True)


def test_pushes_leave_text_caret_focus_scroll_and_a_half_built_roll_alone(devices, narrator, ann, bo, pip):
    phone = devices.phone(ann, pip, size=(390, 600))
    tap(phone, "slink", "checkbox")
    notes = open_notes(phone)
    notes.fill("The miller\n" * 30 + "said")
    notes.press("ArrowLeft")
    place = "() => [document.activeElement.id, document.activeElement.selectionStart, scrollY]"
    before = phone.evaluate(place)
    bo.move("table/roll", formula="d6")
    narrator.move("forest-hymn/advance", blocks=1)
    expect(phone.locator("#clock")).to_contain_text("block 2")
    saved(phone)
    assert phone.evaluate(place) == before
    assert before[2] > 0
    expect(notes).to_have_value("The miller\n" * 30 + "said")
    tab(phone, "Roll")
    expect(phone.get_by_role("checkbox", name="slink")).to_be_checked()


@pytest.mark.long
def test_two_devices_keep_both_edits_even_of_the_same_words(devices, ann, pip):
    one, two = devices.phone(ann, pip), devices.phone(ann, pip)
    first, second = open_notes(one), open_notes(two)
    first.fill("From one")
    two.get_by_label("Description", exact=True).fill("From two")
    expect(second).to_have_value("From one")
    expect(one.get_by_label("Description", exact=True)).to_have_value("From two")

    two.context.set_offline(True)
    second.fill("Second thoughts")
    first.fill("First thoughts")
    saved(one)
    two.context.set_offline(False)
    for field in (first, second):
        expect(field).to_have_value("First thoughts\nSecond thoughts")


@pytest.mark.long
def test_five_thousand_awkward_characters_come_back_identical(devices, ann, pip):
    text = ("\n\n  Ünï 🧺 naïve </textarea> &amp; 👩‍👩‍👧\n" * 200)[:4998] + "\n\n"
    phone = devices.phone(ann, pip)
    open_notes(phone).fill(text)
    saved(phone)
    assert ann.sheet(pip)["notes"] == text
    expect(open_notes(devices.phone(ann, pip))).to_have_value(text)


@pytest.mark.long
def test_a_pause_after_a_space_in_a_name_keeps_the_space(devices, ann, pip):
    phone = devices.phone(ann, pip)
    name = phone.get_by_label("Name", exact=True)
    name.fill("Old ")
    saved(phone)
    expect(phone.locator("h1")).to_have_text("Old")
    phone.keyboard.type('<b>Ünï</b> "=1+1" {{7*7}}')
    expect(phone.locator("h1")).to_have_text('Old <b>Ünï</b> "=1+1" {{7*7}}')


def test_an_open_panel_follows_the_table(devices, narrator, ann, pip):
    item = ann.move("table/add_item", character=pip, name="Kettle")["item"]
    phone = devices.phone(ann, pip)
    tab(phone, "Bag")
    tap(phone, "Kettle", exact=True)
    tap(drawer(phone), "2 slots", "radio")
    expect(phone.locator("#pane-bag")).to_contain_text("2 of 7")
    narrator.move("table/edit_item", item=item, size="L", name="Cauldron")
    expect(drawer(phone).get_by_role("radio", name="large")).to_be_checked()
    expect(drawer(phone).get_by_label("Item name")).to_have_value("Cauldron")
    tap(drawer(phone), "Drop it")
    expect(drawer(phone)).to_be_hidden()
