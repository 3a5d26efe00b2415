"""The desk, in the engines of Safari and Firefox."""

import pytest
from selenium.webdriver.common.keys import Keys

from tests.support.browser import TABLET

pytestmark = [pytest.mark.long, pytest.mark.filterwarnings("ignore:setting remote_server_addr")]


def test_a_link_is_completed_and_followed_and_a_table_rolled(screens, server):
    tablet = screens(TABLET)
    tablet.open(server.url)
    tablet.tap("Try it")
    tablet.tap("Script")
    tablet.tap("Desk", "#drawer")
    tablet.tap("New side plot")
    tablet.type("New side plot", "Geese\n")
    tablet.sees("Geese", "#desk-title")
    tablet.type("What players read", "They wait [[on the p")
    tablet.sees("On the path", "#completions")
    tablet.element("#note-text").send_keys(Keys.ENTER)
    tablet.tap("On the path", ".reading")
    tablet.sees("Geese", ".backlinks")
    tablet.tap("Roll 2d6")
    tablet.tap("Tell the table")
    tablet.sees("told", ".rolled")
