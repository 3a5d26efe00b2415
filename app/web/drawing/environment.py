"""The Jinja environment, and the helpers that templates may call."""

import json
import math
import operator
from collections.abc import Callable, Iterable, MutableMapping
from fractions import Fraction
from functools import cache, lru_cache
from hashlib import blake2b
from typing import Any
from urllib.parse import urlsplit

import segno
from fastapi.responses import HTMLResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined, TemplateNotFound
from jinja2.utils import missing
from markupsafe import Markup
from pydantic_core import to_jsonable_python

from app.paths import TEMPLATES
from app.rules import model, words
from app.rules.dice import source
from app.rules.model import Json
from app.rules.records.emblems import EMBLEMS
from app.rules.refusals import Missing
from app.table.caches.fragment_tag import Compiler, Fragments, Page, WatchedContext
from app.table.caches.fragments import constant
from app.table.caches.frames import window
from app.table.caches.tracked_view import Sheet, View
from app.table.views.script import Script
from app.web.drawing.assets import asset, edition
from app.web.drawing.attributes import move, saves, writes
from app.web.drawing.compiled import COMPILED
from app.web.drawing.game_facts import every_game
from app.web.drawing.glimpses import contents_list, glimpse
from app.web.drawing.icons import icon
from app.web.drawing.journal_lines import docked, journal_lines, quoted, summons
from app.web.drawing.markdown import contents, markdown, prose
from app.web.drawing.outline import outline
from app.web.drawing.plain_lines import lined, secrets_in, veiled
from app.web.drawing.room import in_the_room, part_of, sharing_room
from app.web.drawing.table_list import table_list
from app.web.drawing.whitespace import Unindented
from app.web.guards.addresses import is_loopback

_MAPPINGS = frozenset({dict, View, Sheet})


class Templates(Environment):
    template_class, context_class, code_generator_class = Page, WatchedContext, Compiler

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        # The usual ChainMap is compared key by key at every import, which took a tenth of a page's time.
        return self.globals | dict(d) if d else self.globals

    def getattr(self, obj: Any, attribute: str) -> Any:
        # Keys first: views are dicts, and `character.items` must mean the bag.
        if type(obj) in _MAPPINGS and (found := obj.get(attribute, missing)) is not missing:
            return found
        return super().getattr(obj, attribute)


class Loader(FileSystemLoader):
    def get_source(self, environment: Environment, template: str) -> tuple[str, str, Callable[[], bool]]:
        """A game that leaves out one of its optional files gets the kit's plain one."""
        try:
            return super().get_source(environment, template)
        except TemplateNotFound:
            return super().get_source(environment, f"kit/plain/{template.partition('/')[2]}")


def checksum(shown: object) -> str:
    """For an address that should change whenever this does."""
    # Not pydantic's to_json, which reads a sheet without a fragment's hearing of it.
    return blake2b(json.dumps(shown, default=to_jsonable_python).encode(), digest_size=8).hexdigest()


def one(things: Iterable[Json], id: str | None) -> Json:
    if isinstance(things, Script):
        found = things.by_id.get(id or "")
    else:
        found = next((thing for thing in things if thing["id"] == id), None)
    if found is None:
        raise Missing("That isn't at this table, or isn't any more.")
    return found


@lru_cache(maxsize=64)
def qr(address: str) -> Markup:
    code = segno.make_qr(address)
    return Markup(code.svg_inline(omitsize=True, light="#fff", svgclass="qr", title="QR code of the link"))


def percent(chance: Fraction | float) -> str:
    """Never rounds a possibility to 0% or to 100%."""
    rounded = round(chance * 100)
    if 0 < chance < 1 and rounded in (0, 100):
        return "<1%" if rounded == 0 else ">99%"
    return f"{rounded}%"


def polar(radius: float, turns: float) -> tuple[float, float]:
    """A point on a circle, clockwise from the top."""
    angle = turns * math.tau
    return round(radius * math.sin(angle), 1), round(-radius * math.cos(angle), 1)


@cache
def templates() -> Environment:
    env = Templates(
        loader=Loader(TEMPLATES),
        extensions=[Unindented, Fragments],
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        bytecode_cache=COMPILED,
        auto_reload=False,
        cache_size=-1,
    )
    helpers = (move, saves, writes, one, icon, qr, polar, asset, edition, checksum, sharing_room, window)
    layouts = (outline, contents_list, glimpse, table_list, docked, journal_lines, quoted, summons, part_of)
    env.globals |= {helper.__name__: helper for helper in (*helpers, *layouts)}
    env.globals |= {
        "emblems": EMBLEMS,
        "lengths": {"name": model.NAME_LENGTH, "line": model.LINE_LENGTH},
    }
    filters = (
        markdown,
        prose,
        contents,
        secrets_in,
        veiled,
        lined,
        in_the_room,
        percent,
        source.fudge,
        words.signed,
        words.plain,
        words.counted,
        words.listed,
        words.plural_of,
        words.spaced,
        words.heading,
        words.in_order,
        words.mid_sentence,
    )
    env.filters |= {each.__name__: each for each in filters}
    env.tests |= {
        "holding": operator.contains,
        "only_here": lambda link: is_loopback(urlsplit(link).hostname or ""),
    }
    # Every drawing imports dozens of templates, and none changes under an environment.
    env.get_template = cache(env.get_template)  # type: ignore[method-assign]
    env.globals["ui"] = env.get_template("parts/ui.html").module
    for each in env.globals.values():
        constant(each)
    return env


def page(template: str, status: int = 200, **context: object) -> HTMLResponse:
    return HTMLResponse(templates().get_template(template).render(context, games=every_game()), status)
