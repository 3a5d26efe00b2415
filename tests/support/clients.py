"""Two ways to reach the app in this process: through all of its web layer, or around it."""

import json
import re
from dataclasses import dataclass

import httpx2
from fastapi.testclient import TestClient
from pydantic_core import to_json

from app.rules.refusals import Refusal
from app.table import moves
from app.table.journal.history import Filter, SeatHistory
from app.table.seats.sitting import Pass, sitting_for
from app.table.views.seat_view import look
from app.web.guards.errors import status_of

_CAMPAIGN = r"/api/v1/campaigns/(\w+)"


class WebClient(TestClient):
    """Starlette's client changes thread eight times for a request, and this one once."""

    def __init__(self, app):
        super().__init__(app, headers={"Accept-Encoding": "identity"})
        self._sockets, self._transport = self._transport, httpx2.MockTransport(self._answer)
        self._asgi = httpx2.ASGITransport(app, client=("testclient", 50000))

    def _answer(self, request):
        async def ask():
            response = await self._asgi.handle_async_request(request)
            body = b"".join([piece async for piece in response.aiter_raw()])
            return httpx2.Response(
                response.status_code, headers=response.headers, stream=httpx2.ByteStream(body)
            )

        return self._sockets.handle_request(request) if request.url.scheme == "ws" else self.portal.call(ask)


@dataclass
class Reply:
    status_code: int
    text: str

    def json(self):
        return json.loads(self.text)


class DirectClient:
    """Takes moves, odds, the view and the journal straight to `app.table`, and anything else to `web`."""

    def __init__(self, web):
        self.web, self.tables = web, web.app.state.tables

    def __getattr__(self, name):
        return getattr(self.web, name)

    def get(self, path, headers=None, params=None, **more):
        found = re.fullmatch(f"{_CAMPAIGN}(/journal)?", path)
        if not found or more or {*(headers or ())} != {"Authorization"} or {*(params or ())} - {"limit"}:
            return self.web.get(path, headers=headers, params=params, **more)
        shown = _pass(found[1], headers)
        if found[2]:
            return _reply(lambda: self._journal(shown, **params or {}))
        return _reply(lambda: look(self.tables, shown)[1])

    def post(self, path, headers=None, **body):
        found = re.fullmatch(rf"{_CAMPAIGN}/(moves|odds)/([\w-]+)/(\w+)", path)
        if not found or {*body} != {"json"} or {*(headers or ())} != {"Authorization"}:
            return self.web.post(path, headers=headers, **body)
        campaign, door, scope, verb = found.groups()
        asked = _pass(campaign, headers), moves.Request(scope, verb, json.dumps(body["json"]).encode())
        return _reply(
            lambda: moves.make_move(self.tables, *asked)[0] if door == "moves" else self._odds(*asked)
        )

    def _journal(self, shown, limit=50):
        with self.tables.database.reading() as connection:
            history = SeatHistory(
                connection, shown.campaign, sitting_for(self.tables, connection, shown).seat
            )
            return {"entries": history.page(limit, None, Filter())}

    def _odds(self, shown, request):
        odds = moves.odds_of(self.tables, shown, request)
        return {
            "odds": {name: float(chance) for name, chance in odds.chances.items()},
            "summary": odds.summary,
        }


def _pass(campaign, headers):
    return Pass(campaign, headers["Authorization"].removeprefix("Bearer "))


def _reply(ask):
    try:
        return Reply(200, to_json(ask()).decode())
    except Refusal as refusal:
        return Reply(status_of(refusal), to_json({"detail": refusal.reason, **refusal.facts}).decode())
