"""Phones and tablets, each a Chromium context with its own cookies."""

import os
import shutil
from pathlib import Path

from playwright.sync_api import expect

from tests.support.relay import Relay
from tests.support.server import HOST

PHONE, SMALL_PHONE, TABLET = (390, 844), (320, 568), (1180, 820)
# The headless shell does the same work in much less time.
CHROMIUMS = ("chromium-headless-shell", "chromium")
QUIET = [
    "--disable-gpu",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]


expect.set_options(timeout=15_000)


def script(name):
    """Code to evaluate in a page."""
    return (Path(__file__).with_name("scripts") / f"{name}.js").read_text("utf-8")


def launch(playwright):
    return launch_mapped(playwright.chromium, f"MAP {HOST} 127.0.0.1")


def launch_mapped(chromium, rule):
    """No name resolves but by that rule."""
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, CHROMIUMS)), None)
    rules = f"--host-resolver-rules={rule}, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    return chromium.launch(executable_path=path, args=[*QUIET, "--no-proxy-server", rules])


class Devices:
    def __init__(self, browser, server, tap_guard=False):
        self.browser, self.server, self.contexts, self.errors = browser, server, [], []
        self.relays, self.tap_guard = [], tap_guard

    def new(self, size=PHONE, clock=False, **options):
        """With `clock`, the test can put the page's time forward rather than wait."""
        viewport = {"width": size[0], "height": size[1]}
        options = {"reduced_motion": "reduce", "has_touch": True, "base_url": self.server.url} | options
        context = self.browser.new_context(viewport=viewport, **options)
        context.set_default_timeout(15_000)
        self.contexts.append(context)
        if not self.tap_guard:
            context.add_init_script(script("no_tap_guard"))
        if clock:
            context.clock.install()
        page = context.new_page()
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda line: "Content Security" in line.text and self.errors.append(line.text))
        page.on("response", lambda reply: reply.status == 500 and self.errors.append(f"500 from {reply.url}"))
        return page

    def relay(self, **weather):
        """Pass it as `base_url=relay.url` to the devices that should be behind it."""
        self.relays.append(Relay(self.server.port, **weather))
        return self.relays[-1]

    def of(self, person, path="", size=PHONE, **options):
        """A device in this person's seat, open at one of the campaign's pages."""
        page = self.new(size, **options)
        cookie = {"name": f"picnic_{person.campaign}", "value": person.token, "url": self.server.url}
        page.context.add_cookies([cookie])
        page.goto(f"/c/{person.campaign}{path}")
        return page

    def phone(self, person, character, **options):
        return self.of(person, f"/characters/{character}", **options)

    def tablet(self, person, **options):
        return self.of(person, size=TABLET, **options)

    def close(self):
        for each in self.contexts + self.relays:
            each.close()


def tap(where, name, role="button", exact=False):
    where.get_by_role(role, name=name, exact=exact).first.click()


def tap_tap(control, times=2, apart=250):
    """Taps the control's place, whatever comes to be there. Timed in the page, so load can't stretch it."""
    control.click(trial=True)
    control.evaluate(script("tap_tap"), [times, apart])


def tab(page, name):
    tap(page, name, "tab")


def drawer(page):
    return page.locator("#drawer")


def saved(page):
    expect(page.locator("#status")).to_have_text("Saved")


def hide(page, hidden=True):
    """Puts the tab out of sight, or brings it back, and gives the status that it then has."""
    return page.evaluate(
        """(hidden) => {
          Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
          document.dispatchEvent(new Event("visibilitychange"));
          return document.getElementById("status").textContent;
        }""",
        hidden,
    )
