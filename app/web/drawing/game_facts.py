"""What templates are told about a game: plain data, so that no rule can be called from one."""

from dataclasses import asdict
from weakref import WeakKeyDictionary

from cachetools import cached
from typing_extensions import TypedDict

from app.rules.gamefile.house import layout_of
from app.rules.kit.game import AnyGame
from app.rules.model import Json
from app.rules.registry import GAMES
from app.table.caches.pieces import digest_of
from app.table.caches.reads import WHOLE
from app.table.caches.tracked_view import View


class GameFacts(TypedDict):
    slug: str
    title: str
    blurb: str
    credit: str
    emblem: str
    words: dict[str, str]
    sections: list[dict[str, str]]
    reference: dict[str, Json]
    settings_form: Json
    # What goes in and out as a spreadsheet, unless another list is named.
    item_list: str
    # Its `numbers` are for templates/kit/sheet.html.
    sheet: Json
    lore: Json
    # For templates/kit/house.html. It is empty at a table with no house fields.
    house: Json
    starters: list[dict[str, str]]


# They go with their game, which goes with the last table that plays by its file.
@cached(WeakKeyDictionary(), key=lambda game: game)
def facts_of(game: AnyGame) -> View:
    facts: GameFacts = {
        "slug": game.slug,
        "title": game.title,
        "blurb": game.blurb,
        "credit": game.credit,
        "emblem": game.emblem,
        "words": asdict(game.words),
        "sections": [asdict(section) for section in game.sections],
        "reference": dict(game.reference),
        "settings_form": game.settings_form,
        "item_list": game.spreadsheet().title,
        "sheet": {"numbers": game.sheet.numbers},
        "house": layout_of(game.house_file) if game.house_text else {},
        "lore": dict(game.lore),
        "starters": [asdict(starter) for starter in game.starters],
    }
    # Each with a digest, so that the parts that read them needn't compare all of a large game.
    whole = digest_of(facts)
    return View({**facts, "lore": View(facts["lore"], {WHOLE: whole})}, {WHOLE: whole})


def every_game() -> dict[str, View]:
    return {slug: facts_of(game) for slug, game in GAMES.items()}
