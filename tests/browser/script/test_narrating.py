import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from app.rules.registry import GAMES
from tests.support.accessibility import problems_of
from tests.support.browser import SMALL_PHONE, TABLET, drawer, hide, saved, tab, tap
from tests.support.sizes import one_unless_long


@pytest.fixture
def bell(narrator):
    return narrator.move("table/add_note", section="plots", title="The bell", text="It is gone.")["note"]


def unfold(panel, title):
    panel.get_by_role("heading", name=title).click()


def write(tablet, section, singular, title, text="", secrets=""):
    panel = drawer(tablet)
    tap(panel, re.compile(f"^{section}"))
    form = panel.locator(f"#new-note-{section.lower()}")
    form.get_by_label(f"New {singular}").fill(title)
    form.get_by_label("What players read").fill(text)
    if secrets:
        form.get_by_text("Secrets", exact=True).click()
        form.get_by_label("Kept from players").fill(secrets)
    tap(form, "Add to the script")
    expect(panel.get_by_role("heading", name=title)).to_be_visible()
    expect(form.get_by_label(f"New {singular}")).to_have_value("")


@pytest.mark.long
def test_a_game_session_is_prepared_run_and_recapped_on_one_screen(devices, narrator, ann, pip):
    tablet, phone = devices.tablet(narrator), devices.phone(ann, pip)
    panel, left = drawer(tablet), []
    tablet.on("framenavigated", lambda frame: left.append(frame.url))

    # Prepare.
    tap(tablet, "Script")
    write(tablet, "Plots", "plot", "A flood")
    write(tablet, "Plots", "plot", "The missing bell", "It rang at **noon**.", "The magpie has it.")
    unfold(panel, "The missing bell")
    tap(panel, "Move up: The missing bell")
    expect(panel.locator(".leaf h3")).to_have_text(["The missing bell", "A flood"])
    write(tablet, "Notes", "note", "The miller lies", "Flour on his boots.")
    write(tablet, "Rewards", "reward", "A silver spoon")
    tap(panel, "Close")

    # Run.
    expect(tablet.locator(f"#present-{ann.seat}")).to_have_text("Ann is connected")
    tap(tablet, "Start session 1")
    tap(tablet, "Script")
    expect(panel.get_by_role("heading", name="A silver spoon")).to_be_visible()
    unfold(panel, "A silver spoon")
    tap(panel, "Hand over A silver spoon")
    tap(panel, "Party stash")
    expect(panel.get_by_role("checkbox", name="Done: A silver spoon")).to_be_checked()
    panel.get_by_role("searchbox").fill("magpie")
    tablet.keyboard.press("Enter")
    tap(panel, "Reveal The missing bell")
    tap(phone.locator("#dock"), "Read: Revealed: The missing bell")
    expect(drawer(phone).locator("strong")).to_have_text("noon")
    expect(phone.locator("body")).not_to_contain_text("magpie")
    tap(phone, "Close")
    tap(panel, re.compile("^Notes"))
    unfold(panel, "The miller lies")
    tap(panel, "Whisper to Ann: The miller lies")
    expect(phone.locator("#dock")).to_contain_text("Whispered to Ann: The miller lies.")
    tap(panel, "Close")
    tap(tablet, "Next morning")
    tap(tablet, "wounds +1")
    expect(phone.locator("#dock")).to_contain_text("Wounds 1/4")
    tap(tablet, "Dice", exact=True)
    panel.get_by_label("In secret").check()
    tap(panel, "d20")
    tap(panel, "Throw")
    tap(panel, "Show everyone")
    expect(phone.locator("#dock")).to_contain_text("A secret roll is revealed.")
    tap(panel, "Close")
    tap(tablet, "End session")

    # Recap.
    tap(tablet, "Recap of session 1")
    expect(panel.locator("#recap")).to_contain_text(
        re.compile("silver spoon.*missing bell.*wounds rose by 1", re.S)
    )
    expect(panel.locator("#recap")).not_to_contain_text("miller")
    panel.get_by_text("Edit the title and the recap").click()
    panel.get_by_label("Title").fill("Noon")
    text = panel.get_by_label("Recap, which players can read")
    text.fill(text.input_value() + "\n\nAnd then, **lunch**.")
    expect(panel.locator("#recap")).to_contain_text("And then, lunch.")
    expect(panel.locator("#panel-title")).to_have_text("Session 1: Noon")
    with tablet.expect_download() as download:
        tap(panel, "Download", "link")
    file = Path(download.value.path()).read_text()
    assert download.value.suggested_filename == "thursdays-session-1.md"
    assert file.startswith("# Thursdays\n\n## Session 1: Noon\n") and file.endswith("**lunch**.\n")
    tap(panel, "Copy")
    text.clear()
    text.press("ControlOrMeta+v")
    expect(text).to_have_value(file.strip())
    assert left == []
    assert tablet.evaluate("document.documentElement.scrollHeight") == TABLET[1]


@pytest.mark.long
def test_hide_secrets_covers_the_script_and_says_why(devices, narrator, bell):
    tablet = devices.tablet(narrator)
    panel = drawer(tablet)
    tap(tablet, "Script")
    tap(panel, "Open The bell")
    tap(panel, "Edit", exact=True)
    panel.get_by_label("Secrets, never revealed").fill("The jackdaw has it.")
    saved(tablet)
    tap(panel, "Veil this screen")
    for sign, leave in (("#note-text", "Back"), (".script", "Close")):
        expect(panel.locator(sign)).to_be_attached()
        expect(panel.get_by_text("Secrets are hidden")).to_be_visible()
        assert not re.search("bell|jackdaw", tablet.locator("body").inner_text())
        tap(panel, leave, exact=True)
    tablet.goto(f"/c/{narrator.campaign}/script")
    assert "bell" not in tablet.locator("body").inner_text()
    tap(tablet, "Show secrets")
    expect(tablet.get_by_text("The jackdaw has it.")).to_be_visible()


def test_a_deleted_entry_is_one_tap_from_coming_back(devices, narrator, bell):
    tablet = devices.tablet(narrator)
    for name in ("Script", "Open The bell", "Edit", "Delete", "Bring it back"):
        tap(tablet if name == "Script" else drawer(tablet), name)
    expect(drawer(tablet).get_by_role("heading", name="The bell")).to_be_visible()


def test_a_waking_phone_shows_what_it_missed(devices, narrator, ann, pip, bell):
    phone = devices.phone(ann, pip)
    missed = phone.locator("#missed")
    narrator.move("table/roll", formula="d6 # while awake")
    expect(phone.locator("#dock")).to_contain_text("while awake")
    expect(missed).to_be_empty()
    hide(phone)
    narrator.move("table/reveal", note=bell)
    for _ in range(6):
        narrator.move("table/roll", formula="d6 # while asleep")
    hide(phone, False)
    expect(missed).to_contain_text(re.compile("Revealed: The bell.*while asleep", re.S))
    expect(missed).not_to_contain_text("while awake")
    narrator.move("table/hide", note=bell)
    expect(missed).not_to_contain_text("bell")
    tap(missed, "Caught up")
    expect(missed).to_be_empty()

    phone.goto("/")
    narrator.move("table/roll", formula="d6 # while away")
    phone.goto(f"/c/{ann.campaign}/characters/{pip}")
    expect(missed.locator("li")).to_have_text([re.compile("while away")])


@pytest.mark.long
def test_try_it_and_put_it_on_a_tv(devices):
    tablet = devices.new(TABLET)
    tablet.goto("/")
    tap(tablet, "Try it")
    expect(tablet.locator("#session")).to_contain_text("Session 1")
    for name in ("Menu", "Seats and devices", "Show on a TV", "Make a TV link"):
        tap(tablet, name)
    tv = devices.new((1280, 720))
    tv.goto(tablet.get_by_label("TV link").input_value())
    expect(tablet.locator("#session")).to_contain_text("TV is connected")
    tap(tablet, "Close")
    tap(tablet, "Dice", exact=True)
    tap(drawer(tablet), "d12")
    tap(drawer(tablet), "Throw")
    expect(tv.locator(".tv-roll")).to_contain_text("d12")
    expect(tv.get_by_role("button")).to_have_count(0)
    assert tv.evaluate("document.documentElement.scrollHeight") == 720
    for name in ("Close", "Menu", "Seats and devices", "Show on a TV", "Switch it off", "Go ahead"):
        tap(tablet, name)
    expect(tv.get_by_text("doesn't open any table")).to_be_visible()


@pytest.mark.parametrize("game", one_unless_long(GAMES))
def test_a_tv_shows_a_large_party_without_scrolling(devices, narrator):
    tv = devices.new((1280, 720))
    tv.goto(f"/tv/{narrator.campaign}/{narrator.move('table/make_tv_link')['code']}")
    narrator.move("table/roll", formula="4d6 # the whole party's luck")
    for size in range(1, 10):
        narrator.surprise()
        expect(tv.locator(".tv-party > .card")).to_have_count(size)
        assert tv.evaluate("document.documentElement.scrollHeight") == 720, size


def test_a_small_phone_writes_notes_and_filters_the_journal(devices, narrator, ann, bo, pip, bell):
    narrator.move("table/reveal", note=bell)
    phone = devices.phone(ann, pip, size=SMALL_PHONE)
    tab(phone, "Journal")
    tap(phone, "Notebook")
    phone.get_by_label("Shared with the whole table").fill("Ask the miller.")
    phone.get_by_label("Private notes").fill("I like the magpie.")
    saved(phone)
    assert (bo.view["notebook"], ann.view["me"]["notes"]) == ("Ask the miller.", "I like the magpie.")
    tap(phone, "Close")
    tap(phone, "The whole journal")
    drawer(phone).get_by_role("combobox", name="What").select_option("reveal")
    expect(drawer(phone).locator(".said")).to_have_text(["Revealed: The bell."])


@pytest.mark.long
def test_the_script_and_the_recap_fit_a_small_phone_and_pass_axe(devices, narrator, ann, bell):
    narrator.move("table/start_session")
    narrator.move("table/reveal", note=bell, to=ann.seat)
    phone = devices.of(narrator, size=SMALL_PHONE)
    for name, sign in (("Script", ".script"), ("Open The bell", ".reading"), ("So far", "#recap")):
        if name == "So far":
            tap(phone, "Close")
        tap(phone, name)
        expect(phone.locator(sign)).to_be_visible()
        assert problems_of(phone, name, "#panel") == []
    assert phone.evaluate("document.documentElement.scrollWidth") == SMALL_PHONE[0]
