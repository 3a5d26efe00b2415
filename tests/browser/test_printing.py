import shutil
import subprocess

import pytest
from PIL import Image

from app.rules.games.homebrew.starters import STARTERS
from app.rules.registry import GAMES
from tests.common.sheets.test_house_fields import FILE
from tests.support.api import sample_campaign
from tests.support.sizes import one_unless_long

pytestmark = pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs poppler")


def printed(page, paper, folder):
    """The text of each page, and the first page as a picture."""
    page.pdf(path=folder / "sheet.pdf", format=paper, print_background=True)
    text = subprocess.check_output(["pdftotext", folder / "sheet.pdf", "-"], text=True)
    subprocess.run(
        ["pdftoppm", "-r", "40", "-singlefile", folder / "sheet.pdf", folder / "sheet"], check=True
    )
    return text.split("\f")[:-1], Image.open(folder / "sheet.ppm").convert("L")


@pytest.mark.parametrize("game", one_unless_long(GAMES))
def test_a_sheet_prints_from_dark_mode_black_on_white_on_one_page(devices, game, tmp_path):
    narrator = sample_campaign(devices.server.client, game)
    sheet = narrator.view["characters"][0]
    footer = "unofficial" if game != "homebrew" else f"{narrator.view['when']} ·"
    page = devices.of(narrator, color_scheme="dark")
    for query, expected in ((f"?character={sheet['id']}", sheet["name"].split()[0]), ("", footer)):
        page.goto(f"/c/{narrator.campaign}/print{query}")
        page.evaluate("document.fonts.ready")
        for paper in ("A4", "Letter"):
            [text], picture = printed(page, paper, tmp_path)
            # The footer comes last, so nothing before it was cut off.
            assert expected in text and footer in " ".join(text.split())
            shades = picture.histogram()
            assert sum(shades[245:]) > 0.7 * sum(shades) and any(shades[:80])


@pytest.mark.long
@pytest.mark.parametrize("game", sorted(GAMES.keys() - {"homebrew"}))
def test_a_sheet_with_house_fields_and_rolls_still_fits_one_page(devices, game, tmp_path):
    narrator = sample_campaign(devices.server.client, game)
    narrator.move("table/change_house_fields", definition=FILE)
    page = devices.of(narrator)
    for query in (f"?character={narrator.view['characters'][0]['id']}", ""):
        page.goto(f"/c/{narrator.campaign}/print{query}")
        page.evaluate("document.fonts.ready")
        for paper in ("A4", "Letter"):
            [text], _ = printed(page, paper, tmp_path)
            assert "Throw d6 + level." in text


@pytest.mark.long
def test_each_starters_sheet_fits_one_page(devices, tmp_path):
    for starter in STARTERS:
        narrator = sample_campaign(devices.server.client, "homebrew", starter)
        page = devices.of(narrator, f"/print?character={narrator.view['characters'][0]['id']}")
        page.evaluate("document.fonts.ready")
        # Letter is the shorter paper, and A4 the narrower.
        for paper in ("A4", "Letter"):
            assert len(printed(page, paper, tmp_path)[0]) == 1, (starter, paper)
        page.close()
