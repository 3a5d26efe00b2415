"""The published games are on the home page as games of their own."""

import tomllib
from html import unescape

import pytest

from app.rules.games.homebrew import starters
from app.rules.games.homebrew.starters.listing import headings
from tests.support.api import answer, sample_campaign
from tests.support.sizes import one_unless_long


def test_headings_come_from_the_top_of_each_file_alone(monkeypatch):
    parsed, loads = [], tomllib.loads
    monkeypatch.setattr(tomllib, "loads", lambda text: parsed.append(len(text)) or loads(text))
    found = headings()
    assert len(parsed) == len(starters.STARTERS) and max(parsed) < 3000
    for each in found:
        whole = {"credit": ""} | loads(starters.starter(each.key))
        assert (each.title, each.blurb, each.credit) == (whole["title"], whole["blurb"], whole["credit"])


@pytest.mark.parametrize("it", one_unless_long(each for each in headings() if each.emblem))
def test_a_published_game_is_offered_credited_started_and_tried(client, it):
    home = unescape(client.get("/").text)
    assert it.credit and it.credit in home
    assert home.count(f'value="homebrew/{it.key}"') == 1 and f'value="{it.key}"' not in home
    # The form also holds whatever was picked under "Your own game".
    form = {"name": "Thursdays", "game": f"homebrew/{it.key}", "starter": "last-signal"}
    for door in ("/campaigns", "/try"):
        campaign = client.post(door, data=form).url.path.split("/")[2]
        assert client.get(f"/api/v1/campaigns/{campaign}/game.toml").text == starters.starter(it.key)
    assert client.get(f"/api/v1/campaigns/{campaign}").json()["name"] == f"A taste of {it.title}"


def test_trying_your_own_game_takes_the_picked_starter_and_never_stands_in_for_a_file(client):
    form = {"name": "Thursdays", "game": "homebrew", "starter": "last-signal"}
    assert "A taste of Last Signal" in client.post("/try", data=form).text
    refused = client.post("/try", data=form, files={"file": ("mine.toml", b'title = "Mine"')})
    assert refused.status_code == 422 and "Only a starter has a sample" in refused.text
    assert 'value="Thursdays"' in refused.text and "To play by “mine.toml”, pick it again" in refused.text


def test_a_sample_is_named_for_its_file(client):
    assert sample_campaign(client, "homebrew").view["name"] == "A taste of Lantern Mice"
    assert sample_campaign(client, "homebrew", "last-signal").view["name"] == "A taste of Last Signal"


@pytest.mark.parametrize(
    ("game", "said"), [("homebrew", "no starter “chess”"), ("may-we-die", "no game file")]
)
def test_a_starter_that_is_not_there_is_refused(client, game, said):
    body = {"game": game, "starter": "chess"}
    assert said in answer(client.post("/api/v1/campaigns/sample", json=body), 422)["detail"]
    for door in ("/campaigns", "/try"):
        assert client.post(door, data={"name": "Thursdays", "game": f"{game}/chess"}).status_code == 422
