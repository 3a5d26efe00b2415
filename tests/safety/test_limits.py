import json
import re
from urllib.parse import quote

import pytest

from app.rules.model import TEXT_LENGTH
from app.settings import Settings
from app.table.tables import digest
from tests.safety.evening import (
    character_file,
    every_game,
    exported,
    row_counts,
    send_campaign,
    send_character,
)
from tests.support.api import answer, new_campaign
from tests.support.server import ROOT

NEW = {"name": "Thursdays", "game": "forest-hymn"}
PASSPHRASE = "crème brûlée 100%"


@every_game
def test_a_campaign_holds_only_so_much(game, host):
    client = host(max_characters=1, max_seats=2, max_notes=1)
    narrator = new_campaign(client, game)
    ann = narrator.guest("Ann")
    file = character_file(ann, ann.surprise())
    narrator.move("table/add_note", title="One")

    assert "at most 1 characters" in ann.refused(409, f"{game}/create_random")
    assert "PICNIC_MAX_CHARACTERS" in answer(send_character(ann, file), 409)["detail"]
    assert "at most 1 script entries" in narrator.refused(409, "table/add_note", title="Two")
    joining = {"invite": narrator.invite, "name": "Bo"}
    assert "at most 2 seats" in answer(client.post("/api/v1/join", json=joining), 409)["detail"]
    narrator.move("table/remove_seat", seat=ann.seat)
    narrator.guest("Bo")


def test_a_campaign_past_a_lowered_limit_plays_on_but_cannot_grow(host):
    narrator = new_campaign(host())
    items = [narrator.move("table/add_item", character="stash", name=name)["item"] for name in "abcd"]
    narrator.client = host(max_items=2)
    assert "at most 2 items" in narrator.refused(409, "table/add_item", character="stash", name="e")
    narrator.move("table/drop_item", item=items[0])
    assert "PICNIC_MAX_ITEMS" in answer(send_campaign(narrator.client, exported(narrator)), 413)["detail"]


def test_sockets_are_limited_a_campaign(host):
    client = host(max_sockets=1)
    narrator, other = new_campaign(client), new_campaign(client)
    with narrator.socket() as first:
        first.receive_text()
        with narrator.socket() as second, other.socket() as elsewhere:
            assert second.receive()["code"] == 4429
            assert elsewhere.receive_text()


def test_text_and_nesting_are_limited(narrator):
    narrator.move("table/add_note", title="Long", text="🧺" * TEXT_LENGTH)
    assert "50,000 characters" in narrator.refused(
        422, "table/add_note", title="x", text="x" * (TEXT_LENGTH + 1)
    )
    for depth in (40, 5000):
        body = b'{"settings": {"a": %b%b}}' % (b"[" * depth, b"]" * depth)
        for path in (f"{narrator.api}/moves/table/configure", "/api/v1/campaigns"):
            headers = narrator.headers | {"Content-Type": "application/json"}
            detail = answer(narrator.client.post(path, content=body, headers=headers), 422)["detail"]
            assert "nested" in detail or "name: this is needed" in detail


def test_bodies_and_imports_each_have_their_own_size(host):
    client = host(max_body_bytes=2000, max_import_bytes=20_000)
    narrator = new_campaign(client)
    assert "2,000 bytes" in narrator.refused(413, "table/add_note", title="x", text="x" * 2000)
    file = json.dumps(exported(narrator)).encode()
    assert send_campaign(client, file.ljust(20_000)).status_code == 201
    assert "20,000 bytes" in answer(send_campaign(client, file.ljust(20_001)), 413)["detail"]
    unannounced = client.post("/api/v1/campaigns/import", content=iter([file, b" " * 20_000]))
    assert "20,000 bytes" in answer(unannounced, 413)["detail"]
    page = client.post(
        "/campaigns/import", files={"file": file.ljust(20_001)}, headers={"Accept": "text/html"}
    )
    assert page.status_code == 413 and "20,000 bytes" in page.text and "<h1>" in page.text


def ways_to_start(client, file, passphrase=""):
    """Every route that makes a campaign."""
    given = {"passphrase": passphrase}
    yield client.post("/api/v1/campaigns", json=NEW | given)
    yield client.post("/api/v1/campaigns/sample", json={"game": NEW["game"]} | given)
    yield send_campaign(client, file, **{"Picnic-Passphrase": quote(passphrase)})
    yield client.post("/campaigns", data=NEW | given, follow_redirects=False)
    yield client.post("/try", data=NEW | given, follow_redirects=False)
    yield client.post(
        "/campaigns/import", data=given, files={"file": json.dumps(file)}, follow_redirects=False
    )


def test_creating_joining_and_moves_each_have_a_rate(host):
    client = host(creates_per_minute=1, joins_per_minute=1, moves_per_minute=2)
    narrator = new_campaign(client)
    ann = narrator.guest("Ann")
    assert {reply.status_code for reply in ways_to_start(client, exported(narrator))} == {429}
    assert client.post("/api/v1/join", json={"invite": narrator.invite, "name": "Bo"}).status_code == 429
    assert client.get("/join/a-guess").status_code == client.get("/link/a-guess").status_code == 429

    replies = [ann.attempt("table/roll", formula="d6") for _ in range(3)]
    assert [reply.status_code for reply in replies] == [200, 200, 429]
    assert "2 moves a minute" in replies[2].json()["detail"]
    assert 1 <= int(replies[2].headers["Retry-After"]) <= 60
    narrator.move("table/roll", formula="d6")


def test_five_players_at_one_address_and_fifty_moves_a_second_meet_no_limit(host):
    narrator = new_campaign(host())
    for name in ("Ann", "Bo", "Cy", "Di", "Ed"):
        narrator.guest(name).surprise()
    # A whole minute's worth, counted at once.
    for _ in range(50 * 60):
        narrator.client.app.state.gate.count("moves", digest(narrator.token))
    narrator.move("table/roll", formula="d6")


def test_a_passphrase_guards_every_way_to_start_a_campaign_and_nothing_else(host, narrator):
    client, file = host(passphrase=PASSPHRASE), exported(narrator)
    home = client.get("/").text
    assert home.count('name="passphrase"') == home.count("<form") >= 3
    for wrong in ("", "crumble"):
        assert all(
            each.status_code == 403 and "passphrase" in each.text
            for each in ways_to_start(client, file, wrong)
        )
    assert row_counts(client)["campaigns"] == 0

    replies = list(ways_to_start(client, file, PASSPHRASE))
    assert [reply.status_code for reply in replies] == [201] * 3 + [303] * 3
    answer(client.post("/api/v1/join", json={"invite": replies[0].json()["invite"], "name": "Ann"}), 201)


def test_guessing_the_passphrase_is_slow(host):
    client = host(passphrase=PASSPHRASE, guesses_per_minute=2)
    tries = [
        client.post("/api/v1/campaigns", json=NEW | {"passphrase": each}) for each in ("a", "b", PASSPHRASE)
    ]
    assert [each.status_code for each in tries] == [403, 403, 429]


@pytest.mark.parametrize("name", Settings.model_fields)
def test_every_setting_is_in_the_hosting_page_with_its_default(name):
    [row] = re.findall(
        rf"^\| `PICNIC_{name.upper()}`.*", (ROOT / "docs/hosting.md").read_text(), re.MULTILINE
    )
    default = Settings.model_fields[name].default
    assert type(default) is not int or f"| {default} |" in row.replace(",", "")


def test_every_promise_names_tests_that_exist():
    named = re.findall(r"`(test_\w+)`", (ROOT / "docs/promises.md").read_text())
    written = {
        name for file in (ROOT / "tests").rglob("*.py") for name in re.findall(r"def (\w+)", file.read_text())
    }
    assert named and set(named) - written == set()


@pytest.mark.parametrize(
    ("game", "verb", "field", "most"),
    [
        ("forest-hymn", "advance", "blocks", 36_000),
        ("pilgrims-passages", "count_days", "days", 999),
        ("songs-unsung", "take_downtime", "days", 3_650),
    ],
)
def test_time_jumps_only_so_far(narrator, game, verb, field, most):
    narrator.move(f"{game}/{verb}", **{field: most})
    assert str(most) in narrator.refused(422, f"{game}/{verb}", **{field: most + 1}).replace(",", "")
