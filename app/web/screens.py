"""Finds and draws a campaign's pages and panels. A template is given what one seat may see, and no more.

A game's own folder is searched first. A template in a "narrator" folder is the narrator's alone.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from hashlib import blake2b
from typing import Literal

from jinja2 import Template
from pydantic_core import to_json

from app.rules.model import Json
from app.rules.refusals import Forbidden, Missing
from app.rules.registry import GAMES
from app.table.reader import Reader
from app.web.rendering import templates

Folder = Literal["pages", "panels", "tv"]


@cache
def _names() -> frozenset[str]:
    return frozenset(templates().list_templates())


def _own_or(own: str, shared: str) -> str:
    """For `import`, which unlike `include` takes no list of choices."""
    return own if own in _names() else shared


def fingerprint(view: Json) -> str:
    return blake2b(to_json(view), digest_size=8).hexdigest()


@dataclass(frozen=True)
class Screen:
    folder: Folder
    name: str
    args: Mapping[str, str]
    # Where links meant for other devices point.
    origin: str

    def draw(self, view: Json, history: Reader, *, bare: bool = False, seen: str = "", **more: object) -> str:
        """`bare` leaves out the page's shell: it is what a push replaces."""
        game = GAMES[view["game"]]
        return self._template(view).render(
            view=view,
            history=history,
            own_or=_own_or,
            me=view["me"],
            game=game,
            base=f"/c/{view['id']}",
            args=dict(self.args),
            origin=self.origin,
            screen=self.name,
            bare=bare,
            seen=seen or fingerprint(view),
            **more,
        )

    def _template(self, view: Json) -> Template:
        for root in (f"{view['game']}/{self.folder}", self.folder):
            if "/" not in self.name and (name := f"{root}/{self.name}.html") in _names():
                return templates().get_template(name)
            if (name := f"{root}/narrator/{self.name}.html") in _names():
                if not view["me"]["narrates"]:
                    raise Forbidden(f"That is for the {GAMES[view['game']].words.leader} alone.")
                return templates().get_template(name)
        raise Missing("There is no such page.")
