"""Every route and every move against every role. A new route fails here until it is listed."""

import json
import random

import pytest
from fastapi.routing import iter_route_contexts
from pydantic import ValidationError
from starlette.websockets import WebSocketDisconnect

from app.paths import TEMPLATES
from app.rules.move import Move
from app.rules.registry import GAMES, SCOPES
from tests.contract.wanderer import UNSEATING, invented
from tests.safety.evening import PRIVATE, SECRET, character_file, every_game, row_counts
from tests.support.api import Person, new_campaign

SEATED = ("viewer", "another player", "player", "narrator")
PLAYING, OWNER, NARRATOR = SEATED[1:], SEATED[2:], SEATED[3:]
OUTSIDERS = {"stranger": 401, "another narrator": 404}
API, PAGE = "/api/v1/campaigns/{campaign}", "/c/{campaign}"

# Who gets in. The character and the seat in an address are the player's.
GUARDED = {
    f"GET {API}": SEATED,
    f"GET {API}/journal": SEATED,
    f"GET {API}/notes": SEATED,
    f"GET {API}/sessions": SEATED,
    f"GET {API}/sessions/{{session}}": SEATED,
    f"GET {API}/sessions/{{session}}/recap.md": SEATED,
    f"GET {API}/chronicle.md": SEATED,
    f"GET {API}/export": NARRATOR,
    f"GET {API}/items.csv": NARRATOR,
    f"GET {API}/characters/{{character}}/export": OWNER,
    f"POST {API}/characters/import": PLAYING,
    f"POST {API}/items/preview": NARRATOR,
    f"POST {API}/seats/{{seat}}/links": OWNER,
    f"DELETE {API}": NARRATOR,
    f"GET {PAGE}": SEATED,
    f"GET {PAGE}/characters/{{character}}": SEATED,
    f"GET {PAGE}/portraits/{{character}}": SEATED,
    f"GET {PAGE}/panels/{{name}}": SEATED,
    f"GET {PAGE}/{{name}}": SEATED,
    f"POST {PAGE}/odds/{{scope}}/{{verb}}": SEATED,
    f"POST {PAGE}/items/preview": NARRATOR,
    f"POST {PAGE}/seats/{{seat}}/links": OWNER,
    f"POST {PAGE}/delete": NARRATOR,
    f"SOCKET {PAGE}/live/{{name}}": SEATED,
    "GET /waiting/{campaign}": SEATED,
}
MOVE_BY_MOVE = {f"POST {API}/moves/{{scope}}/{{verb}}", f"POST {API}/odds/{{scope}}/{{verb}}"}
# Opened by a code, and by no seat without it.
BY_CODE = {
    *("GET /api/v1/invites/{invite}", "POST /api/v1/join", "POST /api/v1/claims", "POST /api/v1/devices"),
    *("GET /join/{invite}", "POST /join/{invite}", "POST /join/{invite}/claim"),
    *("GET /link/{code}", "POST /link/{code}"),
    *("GET /api/v1/tv/{campaign}/{code}", "GET /tv/{campaign}/{code}", "SOCKET /tv/{campaign}/{code}/live"),
    "GET /tv/{campaign}/{code}/portraits/{character}",
}
# These touch no campaign that exists. Those that make one are in test_limits.py too.
OPEN = {
    *("GET /", "GET /healthz", "GET /openapi.json", "GET /static/{edition}/{name:path}"),
    *("POST /api/v1/campaigns", "POST /api/v1/campaigns/import", "POST /api/v1/campaigns/sample"),
    *("POST /campaigns", "POST /campaigns/import", "POST /try"),
}
PIXEL = "R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7"


class Company:
    """A table with someone in every role, and two people who aren't at it."""

    def __init__(self, client, game):
        narrator = new_campaign(client, game)
        player, other, viewer = (narrator.guest(name) for name in ("Ann", "Bo", "Vi"))
        narrator.move("table/set_role", seat=viewer.seat, role="viewer")
        character = player.surprise()
        other.surprise()
        player.move("table/set_portrait", character=character, picture=PIXEL)
        player.move("table/write_private_notes", text=PRIVATE, was="")
        self.client, self.narrator, self.player = client, narrator, player
        self.people = {
            "stranger": Person(client, narrator.campaign, "no-such-token", ""),
            "another narrator": Person(client, narrator.campaign, new_campaign(client, game).token, ""),
            **dict(zip(SEATED, (viewer, other, player, narrator), strict=True)),
        }
        self.ids = {
            "campaign": narrator.campaign,
            "character": character,
            "seat": player.seat,
            "item": player.move("table/add_item", character="stash", name="Kettle")["item"],
            "note": narrator.move("table/add_note", title="The mill", secrets=SECRET)["note"],
            "session": narrator.move("table/start_session")["session"],
        }

    def knock(self, route, person, headers=None, **names):
        """The status, and what was said."""
        method, pattern = route.split()
        names = {"name": "dice" if "panels" in route else "table", "scope": "table", "verb": "roll"} | names
        names = self.ids | {"invite": "a-guess", "code": "a-guess"} | names
        path, headers = pattern.format_map(names), person.headers | (headers or {})
        if method == "SOCKET":
            with self.client.websocket_connect(path, headers=headers) as socket:
                first = socket.receive()
            return first.get("code", 4200) - 4000, first.get("text", "")
        query = {key: self.ids[key] for key in ("character", "item", "note", "session")}
        reply = self.client.request(
            method, path, headers=headers, params=query, follow_redirects=False, **self.body(route)
        )
        assert "default-src 'self'" in (policy := reply.headers["Content-Security-Policy"])
        assert "unsafe" not in policy and "*" not in policy
        return reply.status_code, reply.text

    def body(self, route):
        if route.endswith("characters/import"):
            return {"json": character_file(self.narrator, self.ids["character"])}
        if route.endswith("preview"):
            return {"content": "Name\nRope"}
        guesses = {
            "invite": "a-guess",
            "name": "Cy",
            "seat": self.ids["seat"],
            "code": "a-guess",
            "sure": "on",
        }
        wanted = {"join": ("invite", "name"), "claims": ("invite", "seat"), "devices": ("code",)}
        if fields := wanted.get(route.rpartition("/")[2]):
            return {"json": {field: guesses[field] for field in fields}}
        return {"data": guesses} if route.startswith("POST") else {}


def routes_of(client):
    routes = iter_route_contexts(client.app.routes)
    return {f"{min(route.methods or ['SOCKET'])} {route.path}" for route in routes}


def test_every_route_is_listed_here(client):
    assert routes_of(client) == {*GUARDED, *MOVE_BY_MOVE, *BY_CODE, *OPEN}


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


def well_formed(kind, company, chance):
    """The least that the move takes, aimed at the player's character."""
    schema, view = kind.model_json_schema(), company.narrator.view
    for _ in range(300):
        fields = invented(schema, schema.get("$defs", {}), "", view, chance)
        fields |= {name: company.ids[name] for name in ("character", "seat") if name in kind.model_fields}
        try:
            kind.model_validate_json(json.dumps(fields))
        except ValidationError:
            continue
        return fields
    assert kind.who != "owner", f"no fields were found for {kind.verb()}"
    return {}


PLAYERS_MAY = {
    *("add_item", "edit_item", "write_item", "give", "drop_item", "pick_emblem", "set_portrait", "adjust"),
    *("write", "write_private_notes", "write_notebook", "roll", "reveal_roll", "rename_seat", "sign_out"),
    *("retire", "undo"),
}


def test_the_shared_moves_open_to_players_are_these():
    assert {verb for verb, kind in SCOPES["table"].items() if kind.who != "narrator"} == PLAYERS_MAY


@every_game
def test_every_move_against_every_role(game, client):
    shared, chance = Company(client, game), random.Random(game)
    for scope in ("table", game):
        for verb, kind in SCOPES[scope].items():
            move = f"{scope}/{verb}"
            company = Company(client, game) if move in {*UNSEATING, "table/assign", "table/undo"} else shared
            fields = well_formed(kind, company, chance)
            allowed = {"narrator": NARRATOR, "owner": OWNER, "anyone": PLAYING}[kind.who]
            for door in ("moves",) if kind.odds is Move.odds else ("odds", "moves"):
                for role, person in company.people.items():
                    before = company.narrator.view
                    reply = client.post(f"{person.api}/{door}/{move}", json=fields, headers=person.headers)
                    case = (door, move, role, fields, reply.text)
                    if role not in allowed:
                        assert reply.status_code == OUTSIDERS.get(role, 403), case
                        assert company.narrator.view == before, case
                    elif (
                        role == "another player" and door == "moves" and {"character", "seat"} & fields.keys()
                    ):
                        assert reply.status_code in (403, 404, 409, 422), case
                    else:
                        # A move open to players may still have parts that are another's to do.
                        assert reply.status_code in (200, 404, 409, 422, *[403] * (role != "narrator")), case
    for other in set(GAMES) - {game}:
        shared.narrator.refused(404, f"{other}/create_random")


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
