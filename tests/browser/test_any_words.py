"""Text as people write it: in any script, and of any length."""

import pytest
from playwright.sync_api import expect

from app.rules.registry import GAMES
from tests.support.api import answer, sample_campaign
from tests.support.browser import SMALL_PHONE, script
from tests.support.sizes import one_unless_long

LONG = "Llanfairpwllgwyngyllgogerychwyrndrobwllllantysiliogogogochxx"
TABLE = "\n".join("|" + f"{cell}|" * 7 for cell in ("Heading", "-", "Something"))
LEFTS = """(line, words) => words.map((word) => {
  const range = new Range(), text = line.firstChild, at = text.data.lastIndexOf(word);
  range.setStart(text, at);
  range.setEnd(text, at + word.length);
  return range.getBoundingClientRect().left;
})"""
TOO_WIDE = "[document.documentElement, panel].some((it) => it.scrollWidth > it.clientWidth)"


def test_a_search_ignores_accents_and_the_style_of_an_apostrophe(narrator):
    for title in ("Café", "Ёжик", "The mayor’s hat", "दिल", "दाल"):
        narrator.move("table/add_note", title=title)
    for words, title in (("cafe", "Café"), ("ежик", "Ёжик"), ("mayor's", "The mayor’s hat"), ("दिल", "दिल")):
        found = answer(narrator.get(f"{narrator.api}/notes", q=words))["notes"]
        assert [note["title"] for note in found] == [title]


def test_right_to_left_words_keep_their_order_and_a_sum_keeps_its_own(devices, narrator):
    narrator.move("table/roll", formula="6d1 + 1 # مرحبا Pip عالم")
    line = devices.tablet(narrator).locator(".chronicle .said").first
    line.evaluate("(line) => (line.style.whiteSpace = 'nowrap')")
    lefts = line.evaluate(LEFTS, ["عالم", "Pip", "مرحبا", "6 +", "1 =", "7"])
    assert lefts == sorted(lefts)


@pytest.mark.parametrize("game", one_unless_long(GAMES))
def test_a_long_word_or_a_wide_table_never_widens_a_small_phone(devices, game):
    narrator = sample_campaign(devices.server.client, game)
    ann, c = narrator.guest(LONG), narrator.view["characters"][0]
    narrator.move("table/assign", character=c["id"], seat=ann.seat)
    narrator.move("table/configure", name=LONG)
    ann.move("table/write", character=c["id"], field="name", text=LONG, was=c["name"])
    ann.move("table/add_item", character="stash", name=LONG)
    note = narrator.move("table/add_note", title=LONG, text=TABLE)["note"]
    narrator.move("table/reveal", note=note)
    for person, path, panels in (
        (ann, f"/characters/{c['id']}", [f"note?note={note}", "stash", "menu"]),
        (narrator, "", [f"character?character={c['id']}", "seats", "call"]),
    ):
        page = devices.of(person, path, SMALL_PHONE)
        for panel in panels:
            page.evaluate(script("open_panel"), f"panels/{panel}")
            expect(page.locator("#panel-title")).to_be_visible()
            assert not page.evaluate(TOO_WIDE), panel
