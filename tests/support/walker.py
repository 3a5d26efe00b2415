"""Asks a person's way down every route of the app, found from the app itself, and keeps the answers."""

import itertools
import re
from urllib.parse import urlencode

from starlette.websockets import WebSocketDisconnect

from app.paths import TEMPLATES
from app.rules.registry import LOOKUPS
from tests.support.api import listening

# They serve the same files to everyone, and read no campaign.
FIXED = {"/static/{edition}/{name:path}", "/openapi.json", "/worker.js"}


def routes_of(router, prefix=""):
    """(method, path) of every route, however deeply its router is included."""
    for route in router.routes:
        if inner := getattr(route, "original_router", None):
            yield from routes_of(inner, prefix + route.include_context.prefix)
        elif route.path not in FIXED:
            for method in sorted(getattr(route, "methods", None) or ["SOCKET"]):
                yield method, prefix + route.path


def screens(game, folder):
    """The name of every page, or panel, that this game has: the narrator's own too."""
    roots = (TEMPLATES / folder, TEMPLATES / game / folder)
    return sorted({file.stem for root in roots for file in root.rglob("*.html")})


def query_keys():
    source = "\n".join(file.read_text() for file in TEMPLATES.rglob("*.html"))
    asked = re.findall(r"""args(?:\.get\(|\[)["'](\w+)|args\.(\w+)\b(?!\()""", source)
    return sorted({*itertools.chain(*asked), "before", "after", "q"} - {""})


class Walker:
    def __init__(self, person, game, known):
        """`known` gives, by parameter name, something at the table that this person may ask about."""
        self.person, self.game, self.known = person, game, known
        app = person.client.app
        self.routes = [*routes_of(app.router), *routes_of(app.sockets)]
        self.keys = query_keys()

    def walk(self, hidden):
        """Every answer, by request. Each id in `hidden` is tried wherever an id can go."""
        self.person.client.cookies.clear()
        self.person.client.cookies.set(f"picnic_{self.person.campaign}", self.person.token)
        answers = {}
        for method, template in self.routes:
            if "/lookups/" in template:
                answers |= {f"GET {each}": self._ask("GET", each) for each in self._lookups(hidden)}
                continue
            for path in self._paths(method, template, hidden):
                for query in self._queries(method, hidden):
                    answers[f"{method} {path}?{query}"] = self._ask(method, f"{path}?{query}")
        return answers

    def _lookups(self, hidden):
        """A lookup refuses a field that it doesn't have, so each is asked with its own."""
        for scope in ("table", self.game):
            for word, kind in LOOKUPS[scope].items():
                fields = kind.model_fields.keys()
                known = {key: self.known[key] for key in fields if key in self.known}
                for query in (known, *(dict.fromkeys(fields, each) for each in hidden)):
                    yield f"{self.person.api}/lookups/{scope}/{word}?{urlencode(query)}"

    def _paths(self, method, template, hidden):
        names = re.findall(r"\{(\w+)\}", template)
        for values in itertools.product(*(self._values(method, template, name, hidden) for name in names)):
            yield template.format(**dict(zip(names, values, strict=True)))

    def _values(self, method, template, name, hidden):
        if name == "name":
            return screens(self.game, "panels" if "/panels/" in template else "pages")
        if name == "campaign":
            return [self.person.campaign]
        assert name in self.known, f"{template} is new: say in `known` what its {{{name}}} can be"
        # With real ids, a write might work. Moves have a walk of their own.
        return [self.known[name], *hidden] if method in ("GET", "SOCKET") else hidden

    def _queries(self, method, hidden):
        if method not in ("GET", "SOCKET"):
            return [""]
        known = {key: self.known[key] for key in self.keys if key in self.known}
        # The character stays real, or a sheet would answer 404 before reading the rest.
        tried = [dict.fromkeys(self.keys, each) | {"character": known["character"]} for each in hidden]
        queries = [{}, known, *tried] if method == "GET" else [known]
        return ["&".join(f"{key}={value}" for key, value in query.items()) for query in queries]

    def _ask(self, method, address):
        client, headers = self.person.client, self.person.headers
        if method == "SOCKET":
            try:
                with listening(client, address, headers) as socket:
                    return 200, socket.receive_text()
            except WebSocketDisconnect as closed:
                return closed.code, closed.reason
        body = {} if method in ("GET", "HEAD") else {"json": {}}
        response = client.request(method, address, headers=headers, follow_redirects=False, **body)
        return response.status_code, response.text
