import zipfile

import pytest
from playwright.sync_api import expect

from tests.common.script.test_importing_again import INN, vault, write
from tests.support.accessibility import problems_of
from tests.support.browser import PHONE, TABLET, drawer, tap
from tests.support.pictures import drawing, zipped


@pytest.mark.long
def test_files_are_previewed_at_the_desk_imported_and_exported(devices, narrator):
    page = devices.of(narrator, "/desk", TABLET)
    tap(page, "Import or export")
    files = {"Book.md": b"# Osbert\n![[a.png]]\n# Zoe\nHello", "a.png": drawing(), "b.pdf": b"%PDF"}
    chosen = [{"name": name, "mimeType": "text/plain", "buffer": file} for name, file in files.items()]
    page.get_by_label("Choose files").set_input_files(chosen)
    expect(drawer(page)).to_contain_text("1 new, 0 changed")
    page.get_by_label("Split it").select_option("1")
    expect(drawer(page)).to_contain_text("2 new, 0 changed")
    expect(drawer(page)).to_contain_text("b.pdf")
    assert problems_of(page, "import", "#drawer") == [] and narrator.view["notes"] == []
    tap(page, "Import 2 entries")
    expect(drawer(page).get_by_text("Imported.")).to_be_visible()
    expect(page.locator("#outline")).to_contain_text("Osbert")
    with page.expect_download() as download:
        tap(page, "Export as a zip")
    assert "Notes/Zoe.md" in zipfile.ZipFile(download.value.path()).namelist()
    page.get_by_label("Choose files").set_input_files(chosen[0] | {"name": "cut.zip"})
    expect(page.locator("#toast")).to_contain_text("That zip is damaged")


@pytest.mark.parametrize("size", [PHONE, TABLET], ids=["phone", "tablet"])
def test_a_row_is_left_out_and_an_overlap_is_settled_while_a_player_reads(devices, narrator, ann, size):
    [inn] = vault(narrator, {"Oakham/Inn.md": INN, "Mill.md": "Flour."})["notes"][1:]
    narrator.move("table/reveal", note=inn)
    write(narrator, inn, "penny", "groat")
    write(narrator, inn, "low", "long")
    page, theirs = devices.of(narrator, "/desk", size), devices.of(ann, "/table", PHONE)
    tap(theirs, "Read")
    tap(page, "Import or export")
    revised = INN.replace("penny", "song").replace("low", "tall")
    file = zipped({"Oakham/Inn.md": revised, "Mill.md": "Flour and rats.", "Blackmoor/Inn.md": "Damp."})
    page.get_by_label("Choose files").set_input_files(
        {"name": "v.zip", "mimeType": "application/zip", "buffer": file}
    )
    expect(drawer(page)).to_contain_text("Flour and rats.")
    page.get_by_label("Leave out Blackmoor/Inn.md").check()
    assert problems_of(page, "import", "#drawer") == []
    tap(page, "Import 2 entries")
    tap(page, "Settle Inn")
    choices = page.locator("#overlaps select")
    choices.nth(0).select_option("here")
    choices.nth(1).select_option("file")
    assert problems_of(page, "overlaps", "#overlaps") == []
    expect(drawer(theirs)).to_contain_text("groat")
    tap(page, "Keep as chosen")
    expect(drawer(theirs)).to_contain_text("Beds cost a song.")
    expect(drawer(theirs)).to_contain_text("A long house")
    expect(page.locator("#overlaps")).to_have_count(0)
    assert len(narrator.view["notes"]) == 2


@pytest.mark.long
def test_a_rulebook_is_previewed_by_folder_and_one_folder_is_left_out(devices, narrator):
    page = devices.of(narrator, "/desk", PHONE)
    tap(page, "Import or export")
    book = {
        f"{folder}/{folder}-{n}.md": f"# {folder} no. {n}" for folder in ("owls", "rats") for n in range(8)
    }
    file = zipped(book | {"Start.md": "See [[owls-1]] and [[Bats]]."})
    page.get_by_label("Choose files").set_input_files(
        {"name": "book.zip", "mimeType": "application/zip", "buffer": file}
    )
    expect(drawer(page)).to_contain_text("Links that lead nowhere: 1")
    rats = page.locator(".import-folders details", has_text="rats")
    rats.locator("summary").click()
    rats.get_by_label("Leave out all 8").check()
    assert problems_of(page, "import", "#drawer") == []
    tap(page, "Import 9 entries")
    expect(drawer(page).get_by_text("Imported.")).to_be_visible()
    assert [each["title"] for each in narrator.view["adventures"]] == ["owls"]
    assert len(narrator.view["notes"]) == 9
