import re

import pytest
from playwright.sync_api import expect

from tests.browser.gamefile.test_builder import go
from tests.safety.costs.large_games import large_game
from tests.support.browser import tap


@pytest.mark.long
def test_a_long_tables_row_is_unfolded_edited_and_stays_open(devices):
    page, text = devices.new(), large_game(tables=6, rows=100, doing=1, items=50)
    page.goto("/build")
    tap(page, "A blank game")
    go(page, "File")
    page.locator("#building-file").fill(text)
    go(page, "Tables")
    page.locator("#building .listed > .grow").first.click()
    row = page.get_by_role("group", name="Row 2", exact=True)
    row.get_by_text("What comes of it").click()
    row.get_by_label("Add to n0", exact=False).first.fill("-7")
    expect(page.locator("#building-text")).to_have_value(re.compile("-7"))
    row.get_by_text("Items, cards and what happens next").click()
    expect(row.get_by_label("Gives these items: add …")).to_be_visible()
    assert page.locator("#building option").count() < 500
    assert page.locator("#building-text").input_value().count("@hp") == text.count("@hp") - 1
