import pytest
from playwright.sync_api import expect

from app.rules.gamefile.builder.forms import BLANK
from tests.common.script.test_script_files import script
from tests.files.test_letters import as_windows_zips
from tests.support.browser import PHONE, drawer, tap


def chosen(name, file):
    return {"name": name, "mimeType": "text/plain", "buffer": file}


@pytest.mark.long
def test_a_guessed_code_page_is_changed_with_a_tap_in_the_script_and_the_builder(devices, narrator):
    page = devices.of(narrator, "/desk", PHONE)
    tap(page, "Import or export")
    files = [
        chosen("Toll.md", "The toll is £5.".encode("cp1252")),
        chosen("v.zip", as_windows_zips("Søren.md", "cp850")),
        chosen("cast.csv", b"Name,Agility,Home\nTam,99,The weir"),
    ]
    page.get_by_label("Choose files").set_input_files(files)
    expect(drawer(page)).to_contain_text("guessed to be Western (Windows-1252): £5.")
    expect(drawer(page)).to_contain_text("“99” is kept")
    page.get_by_label("Ł5.").click()
    expect(drawer(page)).to_contain_text("Toll.md are read as you chose")
    page.get_by_label("S¢ren").click()
    expect(drawer(page)).to_contain_text("file names are read as you chose")
    tap(page, "Import 3 entries")
    expect(drawer(page).get_by_text("Imported.")).to_be_visible()
    assert {title: note["text"] for title, note in script(narrator).items()} == {
        "Toll": "The toll is Ł5.",
        "S¢ren": "A ferryman.",
        "Tam": "",
    }

    page.goto("/build")
    file = BLANK.replace("My game", "The toll is £5").encode("cp1252")
    page.get_by_label("Upload a game file").set_input_files(chosen("a.toml", file))
    page.get_by_label("Ł5").click()
    expect(page.get_by_label("Title", exact=True)).to_have_value("The toll is Ł5")
