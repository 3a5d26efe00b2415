"""What templates are told about a game: plain data, so that no rule can be called from one."""

from dataclasses import asdict
from functools import lru_cache

from typing_extensions import TypedDict

from app.rules.game import AnyGame
from app.rules.kit.game import KitGame
from app.rules.model import Json
from app.rules.registry import GAMES


class GameFacts(TypedDict):
    slug: str
    title: str
    blurb: str
    credit: str
    words: dict[str, str]
    sections: list[dict[str, str]]
    reference: dict[str, Json]
    settings_form: Json
    # What goes in and out as a spreadsheet, unless another list is named.
    item_list: str
    # Its `numbers` are for templates/kit/sheet.html.
    sheet: Json
    lore: Json


@lru_cache(maxsize=64)
def facts_of(game: AnyGame) -> GameFacts:
    return {
        "slug": game.slug,
        "title": game.title,
        "blurb": game.blurb,
        "credit": game.credit,
        "words": asdict(game.words),
        "sections": [asdict(section) for section in game.sections],
        "reference": dict(game.reference),
        "settings_form": game.settings_form,
        "item_list": game.spreadsheet().title,
        "sheet": {"numbers": game.sheet.numbers if isinstance(game, KitGame) else {}},
        "lore": dict(game.lore),
    }


def every_game() -> dict[str, GameFacts]:
    return {slug: facts_of(game) for slug, game in GAMES.items()}
