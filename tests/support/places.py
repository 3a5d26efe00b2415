"""Where a finger came down, and what is there afterwards."""

import re

from playwright.sync_api import expect


def button(where, name, exact=False):
    return where.get_by_role("button", name=name, exact=exact).first


def tap_at(control):
    """Taps it, and gives the point on the screen that was tapped."""
    control.click(trial=True)
    box = control.bounding_box()
    control.click()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def is_under(point, control):
    expect(control).to_be_visible()
    expect(control).to_be_enabled()
    box = control.bounding_box()
    return 0 <= point[0] - box["x"] <= box["width"] and 0 <= point[1] - box["y"] <= box["height"]


def has_one_way_to_roll(sheet):
    """The dock has the only odds bar, and no card offers a roll."""
    expect(sheet.locator("#dock .odds svg")).to_be_visible()
    expect(sheet.locator(".odds").filter(visible=True)).to_have_count(1)
    expect(sheet.get_by_role("button", name=re.compile(r"^\s*Roll\b"))).to_have_count(1)


def is_fixed(control):
    expect(control).to_be_checked()
    expect(control).to_be_disabled()
