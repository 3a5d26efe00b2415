"""Finds and draws a campaign's pages and panels. A template is given what one seat may see, and no more.

A game's own folder is searched first. A template in a "narrator" folder is the narrator's alone.
"""

import re
import secrets
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Literal

from fastapi import Request
from fastapi.responses import HTMLResponse
from jinja2 import Template

from app.rules.model import Json
from app.rules.refusals import Forbidden, Malformed, Missing
from app.table.caches import fragments
from app.table.caches.inquiry import Inquiry, WatchedReader
from app.table.caches.threads import sparing_the_loop
from app.table.caches.tracked_view import View
from app.table.seats.sitting import PASSED_ROUND
from app.table.views.handed import for_paper
from app.table.views.reader import Reader, game_played
from app.table.views.told import without_secrets
from app.web.drawing.assets import edition
from app.web.drawing.environment import templates
from app.web.drawing.game_facts import facts_of

Folder = Literal["pages", "panels", "tv"]
OUTDATED = 410
NO_SUCH_PAGE = "There is no such page."
# The panels that are about a seat, or lead away from the sheets.
SHUT_WHILE_PASSED = ("menu", "seats", "characters", "character", "pass_tablet", "next_session")
# The narrator's screens that a table with none still needs, and what a seat must do to open each.
WITHOUT_NARRATOR = {"invite": "runs_table"} | dict.fromkeys(
    ("settings", "safekeeping", "delete", "discord", "tv", "game"), "organises"
)
# A drawing's name is known only once it is drawn. Until then this stands for it.
_UNNAMED = secrets.token_hex(8)
_SEEN = re.compile(r'data-seen="(\w+)"')
_SCREEN_FILE = re.compile(r"(?P<root>(?:[^/]+/)??(?:pages|panels|tv))/(?:.+/)?(?P<name>[^/]+)\.html")


@cache
def _files() -> dict[tuple[str, str], str]:
    """By root, such as "panels" or "moths/pages", and by name. A root may have a folder a feature."""
    found = (_SCREEN_FILE.fullmatch(file) for file in templates().list_templates())
    return {(file["root"], file["name"]): file.string for file in found if file}


def forget() -> None:
    _files.cache_clear()


def inquire(view: View, reader: Reader, address: str, *, make_room: bool = True) -> Inquiry:
    return Inquiry(reader, view, facts_of(game_played(reader)), address, make_room=make_room)


def name_of(view: View, reader: Reader) -> str:
    """How the name of any drawing of this view begins."""
    return inquire(view, reader, "", make_room=False).close()


def named(drawing: str, name: str) -> str:
    return drawing.replace(_UNNAMED, name, 1)


def seen_in(drawing: str) -> str:
    """The name by which a screen says what it holds."""
    return found[1] if (found := _SEEN.search(drawing)) else ""


@dataclass(frozen=True)
class Screen:
    folder: Folder
    name: str
    args: Mapping[str, str]
    # Where links meant for other devices point.
    origin: str
    # Gives the computer's other addresses, for a panel that asks.
    origins: Callable[[], list[str]] = list
    # Where invites point, if that is elsewhere.
    invite_origin: str = ""

    @property
    def address(self) -> str:
        return f"{self.folder}/{self.name}?{sorted(self.args.items())}"

    def draw(self, view: View, reader: Reader, *, bare: bool = False, **more: object) -> str:
        """`bare` leaves out the page's shell: it is what a push replaces."""
        view, inquiry = self.shown(view, reader), inquire(view, reader, self.address)
        with fragments.drawing(view):
            drawn = self.render(view, reader, inquiry, bare=bare, **more)
        return named(fragments.unmarked(drawn), inquiry.close())

    def _is_handed_on(self, view: View) -> bool:
        """A sheet that the narrator prints is for its player."""
        return (self.folder, self.name) == ("pages", "print") and bool(view["me"]["narrates"])

    def shown(self, view: View, reader: Reader) -> View:
        return for_paper(view, reader, self.args.get("character")) if self._is_handed_on(view) else view

    def render(self, view: View, reader: Reader, inquiry: Inquiry, **more: object) -> str:
        """Still to be `named`."""
        game, history = game_played(reader), WatchedReader(inquiry)

        def look_up(name: str, /, **query: object) -> object:
            try:
                found = history.look_up(name, **query)
            except Malformed:
                # The query came from the page's address, whose fields mean nothing to a person.
                raise Missing(NO_SUCH_PAGE) from None
            return without_secrets(found) if self._is_handed_on(view) else found

        return self._template(view, game.words.leader).render(
            view=view,
            history=history,
            look_up=look_up,
            me=view["me"],
            game=facts_of(game),
            base=f"/c/{view['id']}",
            args=dict(self.args),
            origin=self.origin,
            origins=self.origins,
            invite_origin=self.invite_origin or self.origin,
            screen=self.name,
            seen=_UNNAMED,
            **more,
        )

    async def respond(self, request: Request, view: View, history: Reader, **more: str) -> HTMLResponse:
        """A page that polls names its edition. One from before an upgrade is told to load afresh."""
        polling = request.headers.get("Picnic-Edition")
        if polling not in (None, edition()):
            return HTMLResponse("", OUTDATED)
        # Drawings come by several ways, and the page keeps the newest. A version would count secret moves.
        stamp = {"Picnic-At": str(time.time())}
        held = request.headers.get("Picnic-Seen")

        def news() -> str:
            if held and inquire(view, history, self.address).vouches_for(held):
                return ""
            drawn = self.draw(view, history, bare=bool(polling), **more)
            return "" if held and held == seen_in(drawn) else drawn

        return HTMLResponse(await sparing_the_loop(view["id"], news), headers=stamp)

    def _template(self, view: Json, leader: str) -> Template:
        if view["me"]["passed"]:
            self._keep_to_the_sheets(view)
            if (self.folder, self.name) == ("pages", "table"):
                return templates().get_template("tablet/switcher.html")
        for root in (f"{view['game']}/{self.folder}", self.folder):
            if file := _files().get((root, self.name)):
                if "/narrator/" in file and not view["me"][WITHOUT_NARRATOR.get(self.name, "narrates")]:
                    raise Forbidden(f"That is for the {leader} alone.")
                return templates().get_template(file)
        raise Missing(NO_SUCH_PAGE)

    def _keep_to_the_sheets(self, view: Json) -> None:
        others = [each["id"] for each in view["characters"] if not each["mine"]]
        if (
            self.name in SHUT_WHILE_PASSED
            if self.folder == "panels"
            else self.args.get("character") in others
        ):
            raise Forbidden(PASSED_ROUND)
