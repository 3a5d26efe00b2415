import zipfile

from playwright.sync_api import expect

from tests.support.accessibility import problems_of
from tests.support.browser import TABLET, drawer, tap
from tests.support.pictures import drawing


def test_files_are_previewed_at_the_desk_imported_and_exported(devices, narrator):
    page = devices.of(narrator, "/desk", TABLET)
    tap(page, "In and out")
    files = {"Book.md": b"# Osbert\n![[a.png]]\n# Zoe\nHello", "a.png": drawing(), "b.pdf": b"%PDF"}
    chosen = [{"name": name, "mimeType": "text/plain", "buffer": file} for name, file in files.items()]
    page.get_by_label("Choose files").set_input_files(chosen)
    expect(drawer(page)).to_contain_text("1 new, 0 changed")
    page.get_by_label("Split it").select_option("1")
    expect(drawer(page)).to_contain_text("2 new, 0 changed")
    expect(drawer(page)).to_contain_text("b.pdf")
    assert problems_of(page, "import", "#drawer") == [] and narrator.view["notes"] == []
    tap(page, "Import 2 entries")
    expect(drawer(page)).to_contain_text("Imported.")
    expect(page.locator("#outline")).to_contain_text("Osbert")
    with page.expect_download() as download:
        tap(page, "Export as a zip")
    assert "Notes/Zoe.md" in zipfile.ZipFile(download.value.path()).namelist()
    page.get_by_label("Choose files").set_input_files(chosen[0] | {"name": "cut.zip"})
    expect(page.locator("#toast")).to_contain_text("That zip is damaged")
