"""Every kind of screen that the pages lead to: by axe in both themes, and for width on a small phone."""

import random
import re

import pytest
from playwright.sync_api import expect

from app.rules.registry import GAMES
from tests.contract.wanderer import Wanderer
from tests.support.accessibility import problems_of
from tests.support.api import answer, sample_campaign
from tests.support.browser import SMALL_PHONE, TABLET, script


def kind_of(path):
    return re.sub(r"\?.*|(?<=/characters/).*", "", path)


def screens_of(wanderer, first):
    """One path of each kind that the pages lead to."""
    found, waiting = {}, [first, ""]
    while waiting:
        path = waiting.pop(0)
        if kind_of(path) not in found and wanderer.person.page(path).status_code == 200:
            found[kind_of(path)] = path
            waiting += sorted(wanderer.read(path)[1].leads)
    return found


@pytest.mark.parametrize("game", GAMES)
def test_every_screen_of_a_game(devices, game):
    narrator = sample_campaign(devices.server.client, game)
    ann = narrator.guest("Ann")
    sheet = f"/characters/{ann.surprise()}"
    ann.move("table/roll", formula="2d6k1 + d20 + 4dF", secret=True)
    problems, panels_seen = [], set()
    for who, person, size in (("player", ann, SMALL_PHONE), ("narrator", narrator, TABLET)):
        page = devices.of(person, size=size)
        screens = screens_of(Wanderer(person, random.Random(0)), sheet)
        for kind, path in screens.items():
            if kind.startswith("/panels/"):
                continue
            page.goto(f"/c/{person.campaign}{path}")
            problems += problems_of(page, f"{game} {who} {kind}")
            for tab in page.get_by_role("tab").all()[1:] if who == "player" else ():
                tab.click()
                pane = f"#{tab.get_attribute('aria-controls')}"
                problems += problems_of(page, f"{game} {who} {kind} {tab.inner_text().lower()}", pane)
        page.goto(f"/c/{person.campaign}")
        for kind, path in screens.items():
            if kind.startswith("/panels/") and kind not in panels_seen:
                panels_seen.add(kind)
                page.evaluate(script("open_panel"), path[1:])
                problems += problems_of(page, f"{game} {who} {kind}", "#panel")
    assert len(panels_seen) > 15
    assert problems == []


def test_the_pages_before_the_table(devices, narrator, ann):
    link = answer(ann.client.post(f"{ann.api}/seats/{ann.seat}/links", headers=ann.headers), 201)
    page, problems = devices.new(SMALL_PHONE), []
    for path in ("/", f"/link/{link['code']}", "/nowhere", f"/c/{ann.campaign}", f"/join/{narrator.invite}"):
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
