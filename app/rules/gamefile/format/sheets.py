"""The other kinds of sheet: the whole table's, a companion's and a foe's. And the foes that a file lists."""

from functools import cache
from typing import Literal

from pydantic import Field

from app.rules.gamefile.format.basics import Key, Labelled, Named, Presets, Sum
from app.rules.gamefile.format.rulebook import Rulebook
from app.rules.model import Line


class Sheet(Labelled, Rulebook):
    kind: Literal["shared", "companion", "foe"]
    down: Sum | None = Field(None, description="A foe is out of the fight while this test holds.")
    stats: Line = Field(
        "", description="How a Cast entry gives a foe's stats, like “{hp} HP, {armour} Armor”."
    )


class ListedFoe(Named):
    text: Line = ""
    health: int = Field(1, ge=1, le=9999)
    attack: Sum | None = None
    sheet: Key | None = Field(None, description="Its foe sheet, where there are several.")
    fields: Presets = Field({}, description="What it starts with, of its sheet's fields.")

    @property
    def plain(self) -> bool:
        """Even in a game with a foe sheet, it has only health and an attack."""
        return not (self.sheet or self.fields) and (self.attack is not None or self.health > 1)


@cache
def plain_foe() -> Rulebook:
    """What formulas read of a foe that has no sheet."""
    return Rulebook.model_validate(
        {
            "fields": {
                "health": {"kind": "counter", "max": "@most"},
                "most": {"kind": "number", "label": "full health", "max": 9999},
            }
        }
    )
