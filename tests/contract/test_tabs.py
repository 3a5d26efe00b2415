"""A sheet has five tabs at most, and each of its panes is under exactly one of them."""

import pytest
from bs4 import BeautifulSoup

from app.rules.games.homebrew.starters import STARTERS
from app.rules.registry import GAMES
from tests.common.sheets.test_house_fields import FILE
from tests.games.homebrew.games import table_for
from tests.support.api import new_campaign, sample_campaign
from tests.support.sizes import one_unless_long

CODED = [slug for slug, game in GAMES.items() if not game.starters]
MANY_TABS = (
    'format = "picnic-game"\nversion = 1\ntitle = "Ledgers"\n[rolls.try]\ndice.main = "d6"\n'
    + "".join(
        f'[fields.{name.lower()}]\nkind = "number"\ntab = "{name}"\n'
        for name in ("Body", "Mind", "Kin", "Debts", "Lands", "Omens")
    )
)


def tabs_of(person, character):
    """The names of the tabs, each with the words that it shows."""
    page = BeautifulSoup(person.page(f"/characters/{character}").text, "html.parser")
    panes = {pane["id"]: pane for pane in page.select("main [role=tabpanel]")}
    assert all(page.find(id=pane["aria-labelledby"]) for pane in panes.values())
    tabs = {
        next(tab.stripped_strings): " ".join(panes.pop(id).get_text() for id in tab["aria-controls"].split())
        for tab in page.select("#sheet-tabs [role=tab]")
    }
    assert not panes and len(tabs) <= 5
    return tabs


def check(narrator):
    """As the character's player, the narrator and another player see it, once a note is revealed."""
    ann, bo = narrator.guest("Ann"), narrator.guest("Bo")
    hero = ann.surprise()
    narrator.move("table/reveal", note=narrator.move("table/add_note", title="The old mill")["note"])
    seen = [tabs_of(person, hero) for person in (ann, narrator, bo)]
    assert "The old mill" in seen[0]["Journal"]
    return seen[0]


@pytest.mark.parametrize("game", CODED)
def test_a_game_has_five_tabs_at_most_with_house_fields_and_a_revealed_note(client, game):
    narrator = new_campaign(client, game)
    narrator.move("table/change_house_fields", definition=FILE)
    tabs = check(narrator)
    assert [name for name, words in tabs.items() if "Pluck" in words] in (["Self"], ["Scout"])


@pytest.mark.parametrize("starter", one_unless_long(STARTERS))
def test_a_starter_needs_no_tab_called_more(client, starter):
    assert "More" not in check(sample_campaign(client, "homebrew", starter))


def test_a_file_with_many_tabs_has_the_last_ones_under_more(client):
    tabs = check(table_for(client, MANY_TABS))
    assert list(tabs) == ["Roll", "Body", "Mind", "More", "Journal"]
    assert all(name in tabs["More"] for name in ("Kin", "Debts", "Lands", "Omens"))
