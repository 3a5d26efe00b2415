"""What the builder works on: a new game, or that of a campaign."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from app.rules.builder.forms import BLANK, GAME, Section
from app.rules.kit.defined.standing import Standing
from app.rules.model import Json
from app.rules.registry import FROM_A_FILE
from app.table.reader import Reader
from app.table.sketches import PLAYER, sketch
from app.table.tables import Sitting, Tables
from app.table.views import view_of
from app.web import parts
from app.web.game_facts import facts_of
from app.web.rendering import templates


@dataclass(frozen=True)
class Sample:
    """A character under a sound draft."""

    standing: Standing
    sheet: Markup
    colour: str = ""


class NewGame:
    sections: Mapping[str, Section] = GAME
    house = False
    # The move that puts a draft in play. Without one, it starts a campaign.
    move = ""

    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        # What a draft starts as, and its edition if it is in play.
        self.text, self.edition = BLANK, 0
        self.given: Mapping[str, str] = {}

    def sample(self, text: str) -> Sample:
        """Raises Mistaken."""
        position = sketch(self.tables, text)
        (hero,), view = position.world.characters.values(), view_of(position, PLAYER)
        with parts.drawing(view):
            drawn = (
                templates()
                .get_template(f"{FROM_A_FILE.slug}/pages/sheet.html")
                .render(
                    frame="builder/sheet.html",
                    view=view,
                    me=view["me"],
                    game=facts_of(position.game),
                    args={"character": hero.id},
                )
            )
        world: Any = position.world
        return Sample(world.standing(hero), Markup(parts.unmarked(drawn)), view["mood"])

    def effects(self, text: str) -> Json:
        return {}


class GameInPlay(NewGame):
    move = f"{FROM_A_FILE.slug}/change_game"

    def __init__(self, tables: Tables, sitting: Sitting) -> None:
        super().__init__(tables)
        self.look_up = Reader(tables, sitting).look_up
        file: Any = self.look_up(f"{FROM_A_FILE.slug}/game_file")
        self.text, self.edition = file["definition"], file["edition"]

    def effects(self, text: str) -> Json:
        return dict(self.look_up(f"{FROM_A_FILE.slug}/preview", definition=text))
