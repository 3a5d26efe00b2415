"""Whatever the product runs on is named in docs/notices.md, and none of it is under the GPL."""

import json
import re
import tomllib
from email import message_from_string
from importlib.metadata import metadata

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from PIL import features

from app.paths import NOTICES, STATIC
from app.rules.registry import GAMES
from tests.support.server import ROOT

TEXT = NOTICES.read_text("utf-8")
ROWS = [line for line in TEXT.splitlines() if line.startswith("|")]
NAMED = set(re.findall(r"`([^`]+)`", "\n".join(ROWS)))
# Affero's counts, and the Lesser doesn't.
GPL = re.compile(r"\bA?GPL|GNU\s+(Affero\s+)?General\s+Public", re.IGNORECASE)


def installed_with_the_product():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    waiting, found = [Requirement(each) for each in project["dependencies"]], {}
    while waiting:
        wanted = waiting.pop()
        about = found[canonicalize_name(wanted.name)] = metadata(wanted.name)
        for need in map(Requirement, about.get_all("Requires-Dist", [])):
            if not need.marker or any(need.marker.evaluate({"extra": each}) for each in ("", *wanted.extras)):
                waiting += [need] if need.extras or canonicalize_name(need.name) not in found else []
    return found


def says_gpl(about):
    fields = ("License-Expression", "License", "Classifier")
    return any(GPL.search(said) for field in fields for said in about.get_all(field, []))


def test_every_library_and_asset_is_in_the_notices():
    libraries = installed_with_the_product()
    assets = json.loads((ROOT / "package.json").read_text("utf-8"))["dependencies"]
    # One that is declared, one that it needs, and one that only an extra needs.
    assert {"httpx", "certifi", "websockets"} <= libraries.keys()
    assert {*libraries, *assets} - NAMED == set()


def test_nothing_is_under_the_gpl():
    assert [name for name, about in installed_with_the_product().items() if says_gpl(about)] == []
    licences = list((STATIC / "vendor").glob("*.LICENSE.txt"))
    assert [file.name for file in licences if GPL.search(file.read_text("utf-8"))] == []
    # esbuild's code reaches no page.
    assert len(licences) == len(json.loads((ROOT / "package.json").read_text("utf-8"))["dependencies"]) - 1
    assert [row for row in ROWS if GPL.search(row)] == []
    assert not features.check("libimagequant")


@pytest.mark.parametrize(
    ("said", "is_gpl"),
    [
        ("License-Expression: GPL-2.0-or-later", True),
        ("License: AGPLv3", True),
        ("Classifier: License :: OSI Approved :: GNU General Public License v2 (GPLv2)", True),
        ("Classifier: License :: OSI Approved :: GNU Lesser General Public License v3 (LGPLv3)", False),
    ],
)
def test_the_gpl_is_known_however_it_is_stated(said, is_gpl):
    assert says_gpl(message_from_string(said)) is is_gpl


@pytest.mark.parametrize("game", [game for game in GAMES.values() if game.credit], ids=lambda game: game.slug)
def test_a_game_is_credited_as_the_home_page_credits_it(game):
    assert f"| {game.title} | {game.credit}".casefold() in TEXT.casefold()


def test_the_home_page_leads_to_the_notices(client):
    assert 'href="/notices"' in client.get("/").text
    page = client.get("/notices").text
    assert "Cecil Howe" in page and [name for name in NAMED if f"<code>{name}</code>" not in page] == []


def test_the_notices_link_to_no_other_page_of_the_manual():
    """The app shows this one page, and gives its headings no anchors."""
    assert re.findall(r"\]\((?!https?://)[^)]*\)", TEXT) == []
