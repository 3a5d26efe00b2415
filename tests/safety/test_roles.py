"""Every route against every role. A new route fails here until it is listed."""

import pytest
from fastapi.routing import iter_route_contexts
from starlette.websockets import WebSocketDisconnect

from app.paths import TEMPLATES
from app.rules.registry import LOOKUPS
from tests.support.company import SEATED, Company
from tests.support.evening import PRIVATE, SECRET, every_game, row_counts

PLAYING, OWNER, NARRATOR = SEATED[1:], SEATED[2:], SEATED[3:]
OUTSIDERS = {"stranger": 401, "another narrator": 404}
API, PAGE = "/api/v1/campaigns/{campaign}", "/c/{campaign}"

# Who gets in. The character and the seat in an address are the player's.
GUARDED = {
    f"GET {API}": SEATED,
    f"GET {API}/journal": SEATED,
    f"GET {API}/notes": SEATED,
    f"GET {API}/search": SEATED,
    f"GET {API}/sessions": SEATED,
    f"GET {API}/sessions/{{session}}": SEATED,
    f"GET {API}/sessions/{{session}}/recap.md": SEATED,
    f"GET {API}/chronicle.md": SEATED,
    f"GET {API}/next-session.ics": SEATED,
    f"GET {API}/characters/{{character}}/take-home.html": OWNER,
    f"GET {API}/export": NARRATOR,
    f"GET {API}/items.csv": NARRATOR,
    f"GET {API}/characters/{{character}}/export": OWNER,
    f"POST {API}/characters/import": PLAYING,
    f"POST {API}/pictures": NARRATOR,
    f"GET {API}/script.zip": NARRATOR,
    f"POST {API}/script/import": NARRATOR,
    f"POST {API}/script/preview": NARRATOR,
    f"POST {PAGE}/script/preview": NARRATOR,
    f"POST {API}/items/preview": NARRATOR,
    f"POST {API}/seats/{{seat}}/links": OWNER,
    f"DELETE {API}": NARRATOR,
    f"GET {PAGE}": SEATED,
    f"GET {PAGE}/characters/{{character}}": SEATED,
    f"GET {PAGE}/pictures/{{picture}}": SEATED,
    f"GET {PAGE}/portraits/{{character}}": SEATED,
    f"GET {PAGE}/panels/{{name}}": SEATED,
    f"GET {PAGE}/{{name}}": SEATED,
    f"POST {PAGE}/odds/{{scope}}/{{verb}}": SEATED,
    f"POST {PAGE}/items/preview": NARRATOR,
    f"POST {PAGE}/seats/{{seat}}/links": OWNER,
    f"POST {PAGE}/delete": NARRATOR,
    f"POST {PAGE}/build": NARRATOR,
    f"SOCKET {PAGE}/live/{{name}}": SEATED,
    "GET /waiting/{campaign}": SEATED,
    "GET /moving/{campaign}": SEATED,
}
MOVE_BY_MOVE = {f"POST {API}/moves/{{scope}}/{{verb}}", f"POST {API}/odds/{{scope}}/{{verb}}"}
MOVE_BY_MOVE |= {f"POST {API}/moves/table/set_portrait"}
# Only a table's own game has one, so tests/games/homebrew/test_changing.py tries each role at it.
GAME_FILE = f"GET {API}/game.toml"
LOOKUP = f"GET {API}/lookups/{{scope}}/{{word}}"
NARRATORS_LOOKUPS = {
    *("titles", "overrides", "entry_form", "event_details"),
    *("house_fields", "preview_house_fields", "old_links", "left_behind", "overlaps"),
    *("entry_tables", "find_foes"),
    *("nearby", "cast_magic", "preview", "game_file", "script_tables", "rooms", "encounter_tables"),
}
# They change who the caller is, so tests/common/seats/test_tablet.py tries each role at them.
PASSING = {f"POST {root}/tablet{back}" for root in (API, PAGE) for back in ("", "/return")}
# They go by the device and not its role, so tests/common/seats/test_private_notes.py tries each at them.
PASSING |= {f"POST {root}/private-notes/answer" for root in (API, PAGE)}
# It goes by every seat that a browser holds, so tests/common/seats/test_keyrings.py tries it.
PASSING |= {"POST /try/clear"}
# Opened by a code, and by no seat without it.
BY_CODE = {
    *("GET /api/v1/invites/{invite}", "POST /api/v1/join", "POST /api/v1/claims", "POST /api/v1/devices"),
    *("GET /join/{invite}", "POST /join/{invite}", "POST /join/{invite}/claim"),
    *("GET /link/{code}", "POST /link/{code}", "GET /moved/{code}"),
    *("GET /api/v1/tv/{campaign}/{code}", "GET /tv/{campaign}/{code}", "SOCKET /tv/{campaign}/{code}/live"),
    "GET /tv/{campaign}/{code}/pictures/{picture}",
    "GET /tv/{campaign}/{code}/portraits/{character}",
}
# Opened by the host's key, and by no seat.
HOSTS = {
    *("GET /host", "GET /host/campaigns/{campaign}", "POST /host/campaigns/{campaign}"),
    *("GET /host/samples", "POST /host/samples", "POST /host/network", "POST /host/stop"),
    *("POST /host/far-away", "POST /host/far-away/remove"),
    *("POST /host/passphrase", "POST /host/passphrase/remove", "POST /host/key"),
    *("GET /host/backups", "POST /host/backups", "GET /host/backups/{name}", "GET /host/backups/{name}/file"),
    *("POST /host/backups/{name}/restore", "POST /host/backups/{name}/campaigns/{campaign}"),
    *("POST /host/backup-file", "POST /host/second-folder", "POST /host/second-folder/remove"),
}
# These touch no campaign that exists. Those that make one are in test_limits.py too.
OPEN = {
    *("GET /", "GET /notices", "GET /healthz", "GET /openapi.json", "GET /static/{edition}/{name:path}"),
    *("POST /api/v1/campaigns", "POST /api/v1/campaigns/import", "POST /api/v1/campaigns/sample"),
    *("POST /campaigns", "POST /campaigns/import", "POST /try", "POST /open", "GET /worker.js"),
    *("GET /build", "POST /build", "POST /build/game.toml", "POST /build/passphrase"),
}


def routes_of(client):
    routes = iter_route_contexts([*client.app.routes, *client.app.sockets.routes])
    return {f"{min(route.methods or ['SOCKET'])} {route.path}" for route in routes}


def test_every_route_is_listed_here(client):
    listed = {*GUARDED, *MOVE_BY_MOVE, GAME_FILE, LOOKUP, *PASSING, *BY_CODE, *HOSTS, *OPEN}
    assert routes_of(client) == listed


def check_door(company, route, allowed, *, may_lack=False, **names):
    for role, person in company.people.items():
        before = row_counts(company.client) if route[0] in "PD" else None
        status, text = company.knock(route, person, **names)
        if role in allowed:
            assert status < 400 or (may_lack and status == 404), (route, names, role, text)
        else:
            assert status == OUTSIDERS.get(role, 403), (route, names, role)
            assert before is None or row_counts(company.client) == before
        assert role == "narrator" or (SECRET not in text and company.narrator.invite not in text), (
            route,
            role,
        )
        assert role == "player" or PRIVATE not in text, (route, names, role)


@every_game
def test_every_route_against_every_role(game, client):
    company = Company(client, game)
    for route, allowed in GUARDED.items():
        check_door(Company(client, game) if "delete" in route.lower() else company, route, allowed)
    company.narrator.move("table/make_tv_link")
    for route in BY_CODE:
        assert {company.knock(route, person)[0] for person in company.people.values()} == {404}, route


def test_every_route_of_the_hosts_page_against_every_role(client):
    company = Company(client, "forest-hymn")
    assert {route for route in routes_of(client) if " /host" in route} == HOSTS
    before = row_counts(client)
    for route in HOSTS:
        for role, person in company.people.items():
            status, text = company.knock(route, person)
            assert status == 403 and "picnic host" in text, (route, role)
    assert row_counts(client) == before


@every_game
def test_every_page_and_panel_against_every_role(game, client):
    company = Company(client, game)
    for folder, routes in (("panels", ["GET {}/panels/"]), ("pages", ["GET {}/", "SOCKET {}/live/"])):
        # The game's own come last, and take the place of a shared one.
        files = [file for root in (TEMPLATES, TEMPLATES / game) for file in (root / folder).rglob("*.html")]
        for name, file in {file.stem: file for file in files}.items():
            allowed = NARRATOR if file.parent.name == "narrator" else SEATED
            for route in routes:
                check_door(company, route.format(PAGE) + "{name}", allowed, may_lack=True, name=name)


@every_game
def test_every_lookup_against_every_role(game, client):
    company = Company(client, game)
    for scope in ("table", game):
        for word, lookup in LOOKUPS[scope].items():
            query = {key: id for key, id in company.ids.items() if key in lookup.model_fields}
            allowed = NARRATOR if word in NARRATORS_LOOKUPS else SEATED
            for role, person in company.people.items():
                reply = person.get(f"{person.api}/lookups/{scope}/{word}", **query)
                # Its query may be incomplete, or name what this seat may not know of.
                expected = (200, 404, 422) if role in allowed else (OUTSIDERS.get(role, 403),)
                assert reply.status_code in expected, (word, role, reply.text)
                assert role == "narrator" or SECRET not in reply.text, (word, role)
                assert role == "player" or PRIVATE not in reply.text, (word, role)


@pytest.mark.parametrize("address", ["list_entry", "day?number=soon", "lists?list=" + "x" * 200])
def test_a_panel_with_a_bad_query_is_no_page(narrator, address):
    reply = narrator.page(f"/panels/{address}")
    assert reply.status_code == 404 and "There is no such" in reply.text


def test_a_player_cannot_reach_into_another_players_bag(narrator, ann, bo):
    character = ann.surprise()
    item = ann.move("table/add_item", character=character, name="Kettle")
    bo.refused(403, "table/add_item", character=character, name="Newt")
    bo.refused(403, "table/edit_item", item=item["item"], name="Mine")
    bo.refused(403, "table/write_item", item=item["item"], field="notes", text="Mine", was="")
    bo.refused(403, "table/give", item=item["item"], to="stash")
    bo.refused(403, "table/drop_item", item=item["item"])
    bo.refused(403, "table/undo", entry=item["entry"])


@pytest.mark.parametrize(
    "origin", ["http://elsewhere.test", "http://testserver.elsewhere.test", "null", "http://["]
)
def test_every_write_and_socket_from_another_site_is_refused(client, origin):
    company = Company(client, "forest-hymn")
    code, before = company.narrator.move("table/make_tv_link")["code"], row_counts(client)
    for route in routes_of(client):
        if route.startswith("SOCKET"):
            with pytest.raises(WebSocketDisconnect):
                company.knock(route, company.narrator, {"Origin": origin}, code=code)
        elif not route.startswith("GET"):
            status, text = company.knock(route, company.narrator, {"Origin": origin})
            assert status == 403 and "another site" in text, route
    assert row_counts(client) == before
