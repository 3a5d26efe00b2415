import json
import re
from types import SimpleNamespace
from urllib.parse import quote

import httpx
import pytest

from app.rules.model import TEXT_LENGTH
from app.settings import Settings
from app.table.seats.doors import issue_link
from app.web.guards import gate
from tests.support.api import answer, new_campaign
from tests.support.evening import (
    character_file,
    every_game,
    exported,
    reseated,
    row_counts,
    send_campaign,
    send_character,
)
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


def test_a_pages_odds_count_as_moves(host):
    narrator = new_campaign(host(moves_per_minute=2))
    path = f"/c/{narrator.campaign}/odds/table/roll"
    replies = [narrator.client.post(path, json={"formula": "d6"}, headers=narrator.headers) for _ in range(3)]
    assert [reply.status_code for reply in replies] == [200, 200, 429]


def test_made_up_tokens_share_one_allowance_and_never_queue_to_write(host, monkeypatch):
    client = host(joins_per_minute=9)
    narrator = new_campaign(client)
    api, page, pin = narrator.api, f"/c/{narrator.campaign}", {"pin": "1234"}
    tries = [
        ("POST", f"{api}/moves/table/roll", {"formula": "d6"}),
        ("POST", f"{api}/seats/{narrator.seat}/links", None),
        ("POST", f"{page}/seats/{narrator.seat}/links", None),
        ("POST", f"{page}/odds/table/roll", None),
        ("POST", f"{api}/tablet", pin | {"characters": ["a"]}),
        ("POST", f"{api}/tablet/return", pin),
        ("POST", f"{api}/pictures", None),
        ("POST", f"{page}/delete", None),
        ("DELETE", api, None),
    ]
    with monkeypatch.context() as patch:
        patch.setattr(client.app.state.tables.database, "writing", None)
        for status in (401, 429):
            for at, (method, path, body) in enumerate(tries):
                headers = {"Authorization": f"Bearer made-up-{status}-{at}"}
                assert client.request(method, path, json=body, headers=headers).status_code == status, path
    narrator.guest("Ann").move("table/roll", formula="d6")


def test_a_host_can_cap_campaigns(host):
    client = host(max_campaigns=1)
    narrator = new_campaign(client)
    for reply in ways_to_start(client, exported(narrator)):
        assert reply.status_code == 409 and "PICNIC_MAX_CAMPAIGNS" in reply.text
    client.delete(narrator.api, headers=narrator.headers)
    new_campaign(client)


def test_a_host_can_cap_a_seats_devices_and_still_recover_it(host):
    client = host(max_devices=2)
    narrator, tables = new_campaign(client), client.app.state.tables
    ann = narrator.guest("Ann")
    reseated(narrator, ann.seat)
    link = answer(client.post(f"{ann.api}/seats/{ann.seat}/links", headers=ann.headers), 201)
    assert (
        "at most 2 devices"
        in answer(client.post("/api/v1/devices", json={"code": link["code"]}), 409)["detail"]
    )
    answer(client.post("/api/v1/claims", json={"invite": narrator.invite, "seat": ann.seat}), 201)
    [claim] = narrator.view["prompts"]
    assert "PICNIC_MAX_DEVICES" in narrator.refused(409, "table/approve_claim", prompt=claim["id"])

    with tables.database.writing() as connection:
        code = issue_link(tables, connection, tables.by_id(connection, ann.campaign), ann.seat)
    answer(client.post("/api/v1/devices", json={"code": code}), 201)
    ann.move("table/roll", formula="d6")


@pytest.fixture
def clock(monkeypatch):
    """The limiter's clock, which moves only when the test adds to `now`."""
    clock = SimpleNamespace(now=1_000_000.0, monotonic=lambda: clock.now)
    monkeypatch.setattr(gate, "time", clock)
    return clock


@pytest.mark.long
def test_five_players_at_one_address_and_fifty_moves_a_second_meet_no_limit(host, clock):
    narrator = new_campaign(host())
    players = [narrator.guest(name) for name in ("Ann", "Bo", "Cy", "Di", "Ed")]
    for player in players:
        player.surprise()
    # For longer than the limiter's minute. One device makes all fifty, as a program would.
    for _ in range(61):
        for person in [*players, *[narrator] * 50]:
            person.move("table/roll", formula="d6")
        clock.now += 1


def test_a_devices_allowance_is_its_own_and_comes_back_after_a_minute(host, clock):
    narrator = new_campaign(host(moves_per_minute=5))
    ann, bo = narrator.guest("Ann"), narrator.guest("Bo")
    for _ in range(5):
        ann.move("table/roll", formula="d6")
    clock.now += 59
    assert "Try again in 1 s" in ann.refused(429, "table/roll", formula="d6")
    bo.move("table/roll", formula="d6")
    clock.now += 1
    ann.move("table/roll", formula="d6")


def test_a_passphrase_guards_every_way_to_start_a_campaign_and_nothing_else(host, narrator):
    client, file = host(passphrase=PASSPHRASE), exported(narrator)
    home = client.get("/").text
    assert home.count('name="passphrase"') == home.count("<form") - home.count('action="/open"') == 2
    assert 'formaction="/try"' in home
    for wrong in ("", "crumble"):
        assert all(
            each.status_code == 403 and "passphrase" in each.text
            for each in ways_to_start(client, file, wrong)
        )
    assert row_counts(client)["campaigns"] == 0

    replies = list(ways_to_start(client, file, PASSPHRASE))
    assert [reply.status_code for reply in replies] == [201] * 3 + [303] * 3
    answer(client.post("/api/v1/join", json={"invite": replies[0].json()["invite"], "name": "Ann"}), 201)


def test_the_import_form_takes_no_large_file_before_its_passphrase(host, narrator):
    client, file = host(passphrase=PASSPHRASE, max_body_bytes=2000), json.dumps(exported(narrator))
    form = client.get("/").text.partition('action="/campaigns/import"')[2]
    assert form.index('name="passphrase"') < form.index('name="file"')

    def send(*parts):
        """The status, and how many of the body's pieces were never asked for."""
        request = httpx.Request("POST", "http://picnic.test", files=parts)
        body, said = request.read(), []
        pieces = [body[at : at + 1000] for at in range(0, len(body), 1000)]

        async def receive():
            return {"type": "http.request", "body": pieces.pop(0), "more_body": bool(pieces)}

        async def hear(message):
            said.append(message)

        headers = [(b"content-type", request.headers["content-type"].encode())]
        scope = {"type": "http", "method": "POST", "path": "/campaigns/import", "query_string": b""}
        client.portal.call(client.app, scope | {"headers": headers}, receive, hear)
        return said[0]["status"], len(pieces)

    right, wrong = (("passphrase", (None, each)) for each in (PASSPHRASE, "crumble"))
    small, large = (("file", ("a.json", each)) for each in (file, file.ljust(50_000)))
    assert send(wrong, large) == (403, 48) and send(large)[1] > 40
    assert send(right, large) == send(small, right) == (303, 0)
    assert send(right)[0] == 422


def test_guessing_the_passphrase_is_slow(host):
    client = host(passphrase=PASSPHRASE, guesses_per_minute=2)
    tries = [
        client.post("/api/v1/campaigns", json=NEW | {"passphrase": each}) for each in ("a", "b", PASSPHRASE)
    ]
    assert [each.status_code for each in tries] == [403, 403, 429]


@pytest.mark.parametrize("name", Settings.model_fields)
def test_every_setting_is_in_the_reference_with_its_default(name):
    pages = "".join((ROOT / f"docs/reference/{page}.md").read_text() for page in ("settings", "limits"))
    [row] = re.findall(rf"^\| `PICNIC_{name.upper()}`.*", pages, re.MULTILINE)
    default = Settings.model_fields[name].default
    assert type(default) is not int or f"| {default} |" in row.replace(",", "")


def test_every_promise_names_tests_that_exist():
    named = re.findall(r"`(test_\w+)`", (ROOT / "docs/reference/promises.md").read_text())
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
