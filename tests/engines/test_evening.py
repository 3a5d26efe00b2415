"""Play in the engines of Safari and Firefox. Every other browser test runs in Chromium."""

import pytest

from tests.games.forest_hymn.folk import make
from tests.support.api import new_campaign
from tests.support.browser import PHONE, TABLET

# Selenium's own WebKitGTK class sets off the warning.
pytestmark = [pytest.mark.long, pytest.mark.filterwarnings("ignore:setting remote_server_addr")]


def test_one_whole_evening(screens, server):
    tablet, phone = screens(TABLET), screens(PHONE)
    tablet.open(server.url)
    assert not tablet.run("return isSecureContext"), "A home network is plain HTTP."
    assert "too old" not in tablet.text()
    tablet.type("Campaign name", "Thursdays")
    tablet.tap("The Forest Hymn")
    tablet.tap("Lay the table")

    phone.open(tablet.field("Invite link").get_property("value"))
    phone.type("Your name", "Ann")
    phone.tap("Join the table")
    phone.tap("Surprise me")
    name = phone.field("Name").get_property("value")
    tablet.sees(name, "#members")

    phone.tap("slink")
    phone.tap("Roll", "#dock")
    phone.sees(f"{name} rolls slink", "#dock")
    tablet.sees(f"{name} rolls slink", ".chronicle")

    phone.tap(f"{name}: wounds +1")
    phone.sees("Wounds 1/", "#dock")
    tablet.sees("Wounds 1/", "#members")

    phone.tap("Self", "#sheet-tabs")
    phone.type("Notes", "The heron owes us a boat.")
    tablet.tap(name, "#members")
    tablet.tap("Self", "#sheet-tabs")
    tablet.until(lambda: tablet.field("Notes").get_property("value") == "The heron owes us a boat.", "notes")
    phone.sees("Saved", "#status")
    tablet.tap("Back to the table")

    phone.tap("Bag", "#sheet-tabs")
    phone.type("Add an item", "Canoe")
    phone.tap("Add", "#pane-bag")
    phone.tap("Canoe", "#pane-bag")
    phone.sees(f"With {name}", "#drawer")
    assert phone.field("Item name").get_property("value") == "Canoe"
    phone.tap("Close", "#drawer")
    tablet.sees("Canoe", ".chronicle")

    tablet.tap("Advance a block")
    phone.sees("Spring 1, block 2", "#clock")
    tablet.tap("Undo: 1 block later")
    phone.sees("Spring 1, block 1", "#clock")

    tablet.tap("Call a roll")
    tablet.tap("brewer", "#drawer")
    tablet.tap("Call for it", "#drawer")
    phone.sees("brewer", "#prompts")
    phone.tap("Roll it", "#dock")
    for screen, place in ((phone, "#dock"), (tablet, ".chronicle")):
        screen.sees(f"{name} rolls brewer", place)
        screen.until(lambda screen=screen: not screen.text("#prompts"), "the call to close")
        screen.sees("Saved", "#status")
    tablet.sees("Wounds 1/", "#members")


@pytest.fixture
def narrator(server):
    return new_campaign(server.client, hand_dice=False)


@pytest.fixture
def phone(screens, server, ann):
    """Ann's, open at her sheet, and short enough for every tab to scroll."""
    phone = screens((390, 560))
    phone.open(server.url)
    phone.driver.add_cookie({"name": f"picnic_{ann.campaign}", "value": ann.token})
    phone.open(f"{server.url}/c/{ann.campaign}/characters/{make(ann)}")
    return phone


def test_a_term_of_the_rules_has_a_dotted_underline(phone):
    term = phone.element("button.term")
    drawn = [term.value_of_css_property(f"text-decoration-{part}") for part in ("line", "style")]
    assert drawn == ["underline", "dotted"]


def test_notes_grow_with_their_text(phone):
    phone.tap("Self", "#sheet-tabs")
    clues = "\n".join(f"Clue {number}" for number in range(1, 21))
    phone.type("Notes", clues)
    notes = phone.field("Notes")
    phone.until(lambda: notes.get_property("value") == clues, "twenty lines")
    phone.sees("Saved", "#status")
    assert notes.get_property("scrollHeight") <= notes.get_property("clientHeight") + 2


def test_a_prompt_arriving_above_leaves_the_focused_field_where_it_is(phone, narrator):
    phone.tap("Self", "#sheet-tabs")
    phone.type("Description", "A limp")
    phone.sees("Saved", "#status")
    field = phone.field("Description")
    phone.run("arguments[0].scrollIntoView({ block: 'center' })", field)
    top = "return arguments[0].getBoundingClientRect().top"
    before = phone.run(top, field)
    assert phone.run("return scrollY") > 0

    narrator.move("forest-hymn/call_roll", subjects=["brewer"])
    phone.sees("brewer", "#prompts")
    assert phone.driver.switch_to.active_element == field
    assert phone.run(top, field) == pytest.approx(before, abs=4)
