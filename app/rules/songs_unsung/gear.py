"""Things to carry, and the entries of the gear and spell lists."""

from typing import Annotated, Literal

from pydantic import Field

from app.rules.model import Line, Model, Name
from app.rules.songs_unsung.damage import Damage
from app.rules.world import Item

# "none" takes no slot: a companion on its own feet, or a ring on a finger.
Size = Literal["small", "normal", "bulky", "none"]
Kind = Literal[
    "gear", "weapon", "spear", "staff", "ranged", "knuckles", "shield", "light-armor", "heavy-armor",
    "ration", "ingredients", "torch", "lamp", "oil", "bandage", "poison", "cure", "stolen-goods",
]  # fmt: skip

ARMOR = {"light-armor": 1, "heavy-armor": 2}
BURNS_FOR = {"torch": 6, "lamp": 12}


class Ware(Model):
    """An entry of the gear list. One with no price isn't for sale."""

    name: Name
    price: Annotated[int, Field(ge=0, le=999_999)] | None = None
    size: Size = "normal"
    kind: Kind = "gear"
    damage: Damage = ""
    notes: Line = ""


class Spell(Model):
    name: Name
    school: Name
    text: Line = ""
    # What the dice's sum does by itself: damage to one, damage to an area, or healing.
    effect: Literal["told", "harm", "area", "heal"] = "told"


class Thing(Item):
    size: Size = "normal"
    kind: Kind = "gear"
    damage: Damage = ""
    # Armor and shields count only while worn.
    worn: bool = True
    resists_mega: bool = False
    deals_mega: bool = False
    lit: bool = False
    burned: Annotated[int, Field(ge=0, le=99)] = 0

    @property
    def bulk(self) -> Size:
        return "bulky" if self.kind == "heavy-armor" else self.size

    @property
    def one_handed(self) -> bool:
        return self.size != "bulky" and self.kind != "ranged"

    @property
    def turns_left(self) -> int:
        return max(0, BURNS_FOR.get(self.kind, 0) - self.burned)
