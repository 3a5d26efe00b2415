"""A browser keeps at most 180 cookies for a site, and a socket's handshake holds fewer still."""

import pytest
from playwright.sync_api import expect

from tests.support.api import new_campaign
from tests.support.browser import tap

pytestmark = pytest.mark.long
START = """async (count) => {
  for (let n = 0; n < count; n++) {
    const body = new URLSearchParams({ name: `Later ${n}`, game: "forest-hymn" });
    await fetch("/campaigns", { method: "POST", body, redirect: "manual" });
  }
}"""


def hears_down_its_socket(page, narrator, newcomer):
    with page.expect_websocket() as opened:
        page.goto(f"/c/{narrator.campaign}")
    opened.value.wait_for_event("framereceived")
    narrator.guest(newcomer)
    expect(page.get_by_text(newcomer).first).to_be_attached()


def test_a_browser_keeps_every_seat_and_its_socket(devices, narrator):
    page = devices.tablet(narrator)
    earlier = [new_campaign(devices.server.client, name=f"Earlier {n}") for n in range(135)]
    # As 0.2.0 left them.
    page.context.add_cookies(
        [
            {"name": f"picnic_{each.campaign}", "value": each.token, "url": devices.server.url}
            for each in earlier
        ]
    )
    hears_down_its_socket(page, narrator, "Ferryman")

    page.evaluate(START, 55)
    page.goto("/")
    expect(page.locator("a.campaign")).to_have_count(191)
    hears_down_its_socket(page, earlier[0], "Miller")


def test_samples_are_cleared_away_from_the_home_page(devices, narrator):
    page = devices.of(narrator)
    for _ in range(2):
        page.goto("/")
        tap(page, "Try it")
        page.wait_for_url("**/c/*")
    page.goto("/")
    page.get_by_text("Clear away samples").click()
    page.get_by_role("checkbox").last.uncheck()
    tap(page, "Delete the ticked samples")
    expect(page.locator("a.campaign")).to_have_count(2)
