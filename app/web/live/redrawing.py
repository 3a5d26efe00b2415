"""What a page is sent along with the answer to its move: itself and its open panel, drawn afresh."""

import logging
import time
from contextlib import suppress
from urllib.parse import parse_qsl

from fastapi import Request

from app.rules.model import Json
from app.rules.refusals import Refusal, plainly
from app.table.caches.threads import sparing_the_loop
from app.table.seats.sitting import Pass
from app.table.views.reader import Reader
from app.table.views.seat_view import look
from app.web.drawing.environment import templates
from app.web.drawing.screens import Folder, Screen, name_of
from app.web.guards.access import tables_of
from app.web.guards.addresses import invite_origin, origins_of, shared_origin

SCREEN_HEADER = "Picnic-Screen"
PANEL_HEADER = "Picnic-Panel"
# The page's socket is well, and will bring the drawing. The answer then only names it.
LIVE_HEADER = "Picnic-Live"
QUESTIONS = {"needs": "parts/rolls/faces.html", "pieces": "parts/overlap.html"}


async def after_move(request: Request, shown: Pass, entry: str | None = None, device: str = "") -> Json:
    """Nothing for a script, which names no screen; nor once the seat, or what its page showed, is gone."""
    if SCREEN_HEADER in request.headers:
        try:
            return {
                "shown": await sparing_the_loop(
                    shown.campaign, lambda: _redrawn(request, shown, entry, device)
                )
            }
        except Refusal:
            pass
        except Exception:
            # The move is committed, and its maker must hear so.
            logging.getLogger(__name__).exception("A page could not be drawn after a move.")
    return {}


async def after_refusal(request: Request, shown: Pass, refusal: Refusal) -> Json:
    """The same, with the `question` to put to the mover if the refusal holds one."""
    told = await after_move(request, shown)
    if told:
        told["detail"] = plainly(refusal)
    for fact in QUESTIONS.keys() & refusal.facts.keys() if told else ():
        told["question"] = templates().get_template(QUESTIONS[fact]).render(refusal.facts)
    return told


def _redrawn(request: Request, shown: Pass, entry: str | None, device: str) -> Json:
    at = time.time()
    sitting, view = look(tables_of(request), shown, device)
    told: Json = next((each for each in view["journal"] if each["id"] == entry), {})
    drawn = {"at": at, "said": told.get("text"), "secret": told.get("secret")}

    def draw(folder: Folder, address: str) -> str:
        name, _, query = address.partition("?")
        screen = Screen(
            folder,
            name,
            dict(parse_qsl(query)),
            shared_origin(request),
            origins_of(request),
            invite_origin(request),
        )
        return screen.draw(view, Reader(tables_of(request), sitting), bare=True, device=sitting.device)

    if LIVE_HEADER in request.headers:
        drawn["coming"] = name_of(view, Reader(tables_of(request), sitting))
    else:
        drawn["screen"] = draw("pages", request.headers[SCREEN_HEADER])
    if panel := request.headers.get(PANEL_HEADER):
        # Left out, it tells the page that the panel's subject is gone.
        with suppress(Refusal):
            drawn["panel"] = draw("panels", panel)
    return drawn
