"""What every registered game must supply."""

import re

import pytest

from app.paths import STATIC, TEMPLATES
from app.rules.registry import GAMES, SCOPES
from tests.support.server import ROOT


@pytest.fixture(params=GAMES)
def game(request):
    return request.param


def sources(game):
    """The templates and scripts that this game's pages can use."""
    others = set(GAMES) - {game}
    files = [*TEMPLATES.rglob("*.html"), *STATIC.glob("*/**/*.js")]
    files += [ROOT / "app/web/drawing/markdown.py", ROOT / "app/web/routes/builder/subjects.py"]
    return "\n".join(
        file.read_text() for file in files if not (others | {"vendor"}) & set(file.relative_to(ROOT).parts)
    )


def test_every_move_can_be_reached_from_a_page(game):
    text = re.sub(r'(game\.slug|scope) ~ "/|"\{FROM_A_FILE\.slug}/', f'"{game}/', sources(game))
    moves = [f"{scope}/{verb}" for scope in ("table", game) for verb in SCOPES[scope]]
    assert [move for move in moves if f'"{move}"' not in text] == []


def test_every_term_on_a_page_is_in_the_reference(game):
    terms = set(re.findall(r'ui\.term\("([\w-]+)"', sources(game)))
    assert terms
    assert terms - set(GAMES[game].reference) == set()


def test_a_random_character_is_whole_and_has_the_fixed_fields(game, ann):
    sheet = ann.sheet(ann.surprise())
    assert sheet["name"] and sheet["mine"] and sheet["notes"] == ""
    assert all(item["id"] and item["name"] for item in sheet["items"])
    assert sheet["name"] in ann.page(f"/characters/{sheet['id']}").text.replace("&#39;", "'")


def test_the_menu_has_at_most_eight_entries(game, narrator, ann):
    query = f"/panels/menu?character={ann.surprise()}"
    assert all(
        6 <= len(re.findall(r"<(?:a|button) ", each.page(query).text)) <= 8 for each in (narrator, ann)
    )


def test_a_game_has_its_palette_and_its_docs_page(game):
    assert list((STATIC / game).glob("*.css"))
    if starters := GAMES[game].starters:
        page = (ROOT / "docs" / "your-own-game.md").read_text()
        assert [each.key for each in starters if each.key not in page] == []
    else:
        page = (ROOT / "docs" / "games" / f"{game}.md").read_text().lower()
        assert "rulings" in page and "stand-ins" in page


def test_nothing_outside_a_game_names_it(game):
    package = game.replace("-", "_")
    files = [*(ROOT / "app").rglob("*.py"), *TEMPLATES.rglob("*.html"), *STATIC.glob("*/**/*.[cj]*s")]
    shared = [
        file for file in files if not {game, package, "registry.py"} & set(file.relative_to(ROOT).parts)
    ]
    assert [file.name for file in shared if re.search(f"{game}|{package}", file.read_text())] == []
