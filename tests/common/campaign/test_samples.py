import pytest
from fastapi.testclient import TestClient

from app.main import create_app
from app.rules.registry import GAMES
from app.settings import Settings
from tests.support.api import Person, answer, sample_campaign
from tests.support.sizes import one_unless_long


@pytest.mark.parametrize("game", GAMES)
def test_a_sample_is_ready_to_play(client, game):
    made = answer(client.post("/api/v1/campaigns/sample", json={"game": game}), 201)
    view = Person(client, made["id"], made["token"], made["seat"]).view
    assert view["me"]["narrates"] and view["session"]["number"] == 1
    assert len(view["characters"]) >= 2 and len(view["notes"]) >= 3


SAMPLES = [(slug, each.key) for slug, game in GAMES.items() for each in game.starters]
SAMPLES += [(slug, None) for slug, game in GAMES.items() if not game.starters]


@pytest.mark.parametrize("sample", one_unless_long(SAMPLES), ids=str)
def test_a_sample_opens_on_what_to_do_first_until_someone_rolls(client, sample):
    narrator = sample_campaign(client, *sample)
    assert {entry["kind"] for entry in narrator.view["journal"]} <= {"table", "sheet"}
    ann = narrator.guest("Ann")
    sheet = f"/characters/{ann.move(f'{sample[0]}/create_random')['character']}"
    [opening] = ann.view["notes"]
    for person, path in ((narrator, ""), (ann, sheet)):
        card = person.page(path).text.partition("Start here")[2].partition("</details>")[0]
        assert f"panels/note?note={opening['id']}" in card
    ann.move("table/roll", formula="d6")
    assert "Start here" not in narrator.page("").text + ann.page(sheet).text


def test_any_other_campaign_has_no_first_steps(narrator):
    narrator.move("table/start_session")
    assert narrator.view["first_steps"] is False


def test_an_unknown_game_is_named(client):
    assert (
        "no game “chess”"
        in answer(client.post("/api/v1/campaigns/sample", json={"game": "chess"}), 422)["detail"]
    )
    assert client.post("/try", data={"game": "chess"}).status_code == 422


def test_a_sample_passes_the_same_gate_as_any_campaign(data, game):
    with TestClient(create_app(Settings(data=data, passphrase="acorn", creates_per_minute=2))) as client:
        assert client.post("/try", data={"game": game}).status_code == 403
        assert client.post("/api/v1/campaigns/sample", json={"game": game}).status_code == 403
        fields = {"game": game, "passphrase": "acorn"}
        assert client.post("/try", data=fields).url.path.startswith("/c/")
        assert client.post("/api/v1/campaigns/sample", json=fields).status_code == 201
        assert client.post("/try", data=fields).status_code == 429
