"""Every kind of screen that the pages lead to: by axe, and for width on a small phone."""

import random
import re

import pytest
from playwright.sync_api import expect

from app.rules.registry import GAMES
from tests.common.sheets.test_house_fields import FILE as HOUSE_FIELDS
from tests.contract.wanderer import Wanderer
from tests.support.accessibility import problems_of
from tests.support.api import answer, new_campaign, sample_campaign
from tests.support.browser import SMALL_PHONE, TABLET, script


def kind_of(path):
    return re.sub(r"\?.*|(?<=/characters/).*", "", path)


def screens_of(wanderer, first):
    """One path of each kind that the pages lead to."""
    found, waiting = {}, [first, ""]
    while waiting:
        path = waiting.pop(0)
        if kind_of(path) not in found:
            wanderer.known.add(path)
            leads = wanderer.read(path)[1].leads
            if path in wanderer.known:
                found[kind_of(path)] = path
                waiting += sorted(leads)
    return found


def table_of(client, game):
    """A player and the narrator at the sample, each with their screens."""
    narrator = sample_campaign(client, game)
    ann = narrator.guest("Ann")
    sheet = f"/characters/{ann.surprise()}"
    ann.move("table/roll", formula="2d6k1 + d20 + 4dF", secret=True)
    return [(person, screens_of(Wanderer(person, random.Random(0)), sheet)) for person in (ann, narrator)]


@pytest.mark.long
@pytest.mark.parametrize("game", GAMES)
def test_every_screen_of_a_game(devices, game):
    problems, panels_seen = [], set()
    for (person, screens), who, window in zip(
        table_of(devices.server.client, game), ("player", "narrator"), (SMALL_PHONE, TABLET), strict=True
    ):
        page = devices.of(person, size=window)
        # The table page comes first, since it is open already.
        problems += problems_of(page, f"{game} {who} ")
        for kind, path in screens.items():
            if kind.startswith("/panels/") and kind not in panels_seen:
                panels_seen.add(kind)
                page.evaluate(script("open_panel"), path[1:])
                problems += problems_of(page, f"{game} {who} {kind}", "#panel")
        for kind, path in screens.items():
            if kind.startswith("/panels/"):
                continue
            page.goto(f"/c/{person.campaign}{path}")
            problems += problems_of(page, f"{game} {who} {kind}") if kind else []
            for tab in page.get_by_role("tab").all()[1:] if who == "player" else ():
                tab.click()
                pane = "[role=tabpanel][data-ui-shown]"
                problems += problems_of(page, f"{game} {who} {kind} {tab.inner_text().lower()}", pane)
    assert len(panels_seen) > 15
    assert problems == []


@pytest.mark.long
def test_the_pages_before_the_table(devices, narrator, ann):
    link = answer(ann.client.post(f"{ann.api}/seats/{ann.seat}/links", headers=ann.headers), 201)
    page, problems = devices.new(SMALL_PHONE), []
    doors = ("/", "/notices", f"/link/{link['code']}", "/nowhere", f"/c/{ann.campaign}")
    for path in (*doors, f"/join/{narrator.invite}"):
        page.goto(path)
        problems += problems_of(page, f"door {path[:4]}")
    page.get_by_role("button", name="I'm Ann").click()
    expect(page.get_by_role("heading")).to_have_text("Knock, knock")
    assert problems + problems_of(page, "door waiting") == []


def test_the_check_finds_a_nameless_button(devices):
    page = devices.new()
    page.goto("/")
    page.evaluate("document.body.append(document.createElement('button'))")
    assert any("button-name" in problem for problem in problems_of(page, "spoiled"))


@pytest.mark.long
def test_the_audit_finds_small_buttons_in_the_dock(devices, ann, pip):
    phone = devices.phone(ann, pip)
    phone.locator("#dock").evaluate("""(dock) => {
      const row = dock.appendChild(document.createElement("div"));
      for (const textContent of "ab") {
        const button = row.appendChild(Object.assign(document.createElement("button"), { textContent }));
        button.style.cssText = "min-width: 0; min-height: 0; width: 12px; height: 12px; padding: 0";
      }
    }""")
    assert any("target-size" in each for each in problems_of(phone, "sheet"))


@pytest.mark.long
def test_the_panels_that_no_sample_leads_to(devices):
    """Each needs something to be made first: a card, a foe, a map or a house roll."""
    cairn = sample_campaign(devices.server.client, "homebrew", "cairn")
    card = cairn.move("table/add_card", text="On fire", boxes=3)["card"]
    cairn.move("homebrew/start_fight")
    [foe] = cairn.move("homebrew/add_foes", name="Rat")["foes"]
    party = cairn.move("homebrew/make_map", width=5, height=5)["party"]
    hymn = new_campaign(devices.server.client)
    hymn.surprise()
    hymn.move("table/change_house_fields", definition=HOUSE_FIELDS)

    page = devices.of(cairn, "/map", SMALL_PHONE)
    expect(page.locator(f"#about-{party}")).to_be_attached()
    problems = problems_of(page, "a file's map")
    for on, panels in (
        (page, [f"card?card={card}", f"foe?foe={foe}", f"place?hex={party}", "companions"]),
        (devices.of(hymn, size=SMALL_PHONE), ["house_call"]),
    ):
        for panel in panels:
            on.evaluate(script("open_panel"), f"panels/{panel}")
            problems += problems_of(on, panel, "#panel")
    assert problems == []
