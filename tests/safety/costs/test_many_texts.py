"""Texts that are each within their limits don't add up to a huge page, view or roll."""

import io
import re
import zipfile
from html import unescape

import pytest

from app.rules.common.rolls.random_tables import LONGEST_RESULT, TOO_LONG
from app.rules.common.script import folders
from app.rules.text import embeds
from app.rules.text.allowance import CUT_SHORT
from app.table.caches.texts import kept_up_to
from app.web.drawing.room import NO_ROOM, NO_ROOM_WORDS
from tests.common.script.test_embeds import add, page_of
from tests.common.script.test_script_files import script
from tests.safety.costs.search import peak_bytes

# 2,900 characters, which a list shows unfolded. It draws as 350,000.
CITING = "[a]: https://example.org/" + "x" * 1500 + "\n\n" + "[a] " * 340


def test_a_text_that_is_drawn_short_is_saved_and_stays_whole(narrator, ann):
    text = f"{CITING}\n\nThe last line. %%Xyzzy%%"
    note = add(narrator, "Mill", text)
    assert script(narrator)["Mill"]["text"] == text
    assert CUT_SHORT in page_of(narrator, note) and "The last line." in page_of(narrator, note)
    assert CUT_SHORT in page_of(ann, note) and "Xyzzy" not in page_of(ann, note)


def test_many_texts_share_a_page(narrator, ann):
    for number in range(5):
        note = add(narrator, f"Mill {number}", CITING)
        narrator.move("table/pin", note=note, pinned=True)
    pages = [
        narrator.page(""),
        narrator.page("/panels/script?q=Mill"),
        ann.page("/panels/script"),
    ]
    for page in pages:
        assert len(page.content) < 1_000_000
        assert NO_ROOM in page.text and "Mill 4" in page.text
    assert NO_ROOM not in page_of(ann, note)


def parts_of(person, path):
    pages, query = [], ""
    while True:
        pages.append(page := person.page(path + query).text)
        assert len(page.encode()) < 1_000_000 and NO_ROOM not in page
        if not (link := re.search(r'href="([^"]*)">Next part', page)):
            return pages
        query = unescape(link[1])


def test_a_long_script_is_printed_in_parts_with_every_entry_whole(narrator):
    add(narrator, "Mill", "Flour.")
    assert "This part has" not in narrator.page("/script").text
    for number in range(5):
        add(narrator, f"Mill {number}", "&" * 49_000 + f" End {number}.")
    first, second = parts_of(narrator, "/script")
    assert [re.findall(r"End (\d)", each) for each in (first, second)] == [list("012"), list("34")]
    assert "entries 1 to 4, of" in first and "entries 5 to 6, of" in second and "First part" in second
    for start, has in (("0", "End 0."), ("x", "End 0."), ("99", "End 4.")):
        assert has in narrator.page(f"/script?start={start}").text


def test_long_recaps_are_printed_in_parts(narrator):
    for number in range(4):
        narrator.move("table/start_session")
        session = narrator.view["session"]["id"]
        narrator.move("table/end_session")
        text = "&" * 49_000 + f" End {number}."
        narrator.move("table/write_session", session=session, field="recap", was="", text=text)
    parts = parts_of(narrator, "/chronicle")
    assert [re.findall(r"End (\d)", each) for each in parts] == [list("012"), ["3"]]


def bring(narrator, names):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name in names:
            archive.writestr(f"{name}.md", "Flour.")
    address = f"{narrator.api}/script/import?name=notes.zip"
    narrator.client.post(address, content=file.getvalue(), headers=narrator.headers).raise_for_status()


def test_a_short_note_takes_under_sixteen_kilobytes_to_import(narrator):
    bring(narrator, range(2))
    assert peak_bytes(lambda: bring(narrator, range(2, 302))) < 300 * 16_000


def test_an_import_does_not_name_every_folder_for_every_note(narrator, monkeypatch):
    named, real = [], folders.same_name
    monkeypatch.setattr(folders, "same_name", lambda name: named.append(name) or real(name))
    bring(narrator, [f"Mill {number % 20}/{number}" for number in range(100)])
    assert 20 <= len(named) < 500


@pytest.mark.parametrize("game", ["may-we-die", "pilgrims-passages"])
def test_the_notes_of_many_items_share_a_printed_sheet(ann):
    character = ann.surprise()
    for number in range(5):
        ann.move("table/add_item", character=character, name=f"Map {number}", notes="&" * 50_000)
    page = ann.page(f"/print?character={character}").text
    assert len(page) < 1_000_000 and "&amp;" * 50_000 in page
    assert NO_ROOM_WORDS in page and "Map 4" in page


def test_notes_that_embed_share_what_a_script_may(narrator, ann, monkeypatch):
    monkeypatch.setattr(embeds, "MOST_IN_A_SCRIPT", 2500)
    add(narrator, "Mill", "Flour. " * 140)
    for count, embedded in ((1, 1), (2, 2), (3, 0)):
        add(narrator, f"Road {count}", "![[Mill]]")
        for person in (narrator, ann):
            assert sum("embeds" in note for note in script(person).values()) == embedded


def test_a_short_name_for_a_long_title_does_not_swell_a_players_view(narrator, ann):
    add(narrator, "é" * 120, "---\naliases: a\n---\nFlour.")
    add(narrator, "Road", "[b](a) " * 1000)
    text = script(ann)["Road"]["text"]
    assert len(text) < 60_000 and text.startswith("[b](é") and text.rstrip().endswith(" b")


def test_a_table_that_rolls_itself_gives_a_result_of_bounded_length(narrator):
    row = "Rain. " * 1000 + "`dice: 99[[Sky]]`"
    note = add(narrator, "Sky", f"| d2 | Sky |\n|-|-|\n| 1 | {row} |\n| 2 | {row} |")
    result = narrator.move("table/roll_table", note=note)["result"]
    assert result.endswith(TOO_LONG) and len(result) < LONGEST_RESULT + 100


def test_a_preview_spells_out_only_so_many_changes(narrator):
    def preview(path, line):
        files = [
            ("files", (f"{name}.md", "".join(f"Line {n}.\n{line}\n" for n in range(50)))) for name in "abcde"
        ]
        return narrator.client.post(path, files=files, headers=narrator.headers)

    preview(f"{narrator.api}/script/import", "<" * 900).raise_for_status()
    page = preview(f"/c/{narrator.campaign}/script/preview", ">" * 900)
    assert len(page.content) < 1_000_000 and "no room to spell out" in page.text and "e.md" in page.text


def test_drawings_are_kept_by_the_weight_of_their_texts_too():
    drawn = []

    @kept_up_to(10_000)
    def draw(text):
        drawn.append(text[0])
        return ""

    for letter in "aabca":
        draw(letter * 4000)
    assert drawn == list("abca")
