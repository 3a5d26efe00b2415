"""The lists that a narrator may edit: items, tricks, signatures, concerns and means of travel.

A campaign stores only the entries that differ from the built-in ones.
"""

import re
from functools import cache
from typing import Annotated, Any, Literal, get_args

from pydantic import Field

from app.rules.content import read_content
from app.rules.forest_hymn.calendar import SEASONS, YEAR, Season
from app.rules.model import Count, Id, Json, Line, Model, Name

Size = Literal["1", "2", "L"]
Kind = Literal["oddment", "food", "medical", "mending", "pole", "bait", "light", "weapon", "instrument"]
# What the table does about a trick, beyond telling of it and counting down its blocks.
Effect = Literal["none", "walking", "light", "dark", "laughter", "step", "snowballs"]
Shelf = Literal["wares", "tricks", "signatures", "concerns", "means"]
SHELVES: tuple[Shelf, ...] = get_args(Shelf)

Few = Annotated[int, Field(ge=0, le=9)]
Blocks = Annotated[int, Field(ge=0, le=YEAR)]
Needed = Annotated[int, Field(ge=0, le=30)]

LONGEST_LIST = 2000
SEASON_PENALTIES = (0, -3, -5, -3)


class Listed(Model):
    name: Name
    text: Line = ""
    stand_in: bool = False
    # No longer offered, but kept for those who have it.
    struck: bool = False


class Ware(Listed):
    size: Size = "1"
    cost: Count = 1
    kind: Kind = "oddment"
    # Among the Knicks and Knacks that a new adventurer picks from.
    starting: bool = False


class Needs(Model):
    """The least scores, and sortilege grade, to learn a trick. 0 asks for nothing."""

    strength: Needed = 0
    agility: Needed = 0
    resolve: Needed = 0
    sortilege: Few = 0


class Trick(Listed):
    season: Season = "spring"
    any_season: bool = False
    needs: Needs = Field(default_factory=Needs)
    lasts: Blocks = 0
    flop: Line = ""
    effect: Effect = "none"
    defense: Few = 0

    def penalty(self, season: Season) -> int:
        return 0 if self.any_season else SEASON_PENALTIES[SEASONS.index(season) - SEASONS.index(self.season)]


class Signature(Listed):
    gifts: Few = 0
    needs_item: bool = False


class Concern(Listed):
    gifts: Few = 0
    gags: Few = 0
    flat: int = Field(default=0, ge=-20, le=20)
    # 0 lasts until the narrator lifts it.
    blocks: Blocks = 1
    # Can do nothing.
    helpless: bool = False
    # No signatures, tricks or subjects.
    forgetful: bool = False
    # Counts down only while recovering.
    needs_rest: bool = False


class Means(Listed):
    seats: int = Field(default=1, ge=1, le=99)
    blocks: int = Field(default=-1, ge=-99, le=99)
    cost: Count = 0
    rolls: Literal["driver", "riders", "nobody"] = "driver"
    only_if: Line = ""
    spooks: bool = False


def slug(name: str) -> str:
    """A name as a rule word: "Starling's Note" is "starlings-note"."""
    return "-".join(re.findall(r"[^\W_]+", re.sub(r"['’]", "", name.casefold())))[:50] or "entry"


@cache
def built_in(which: Shelf) -> dict[str, Any]:
    if which == "wares":
        things = read_content(__file__, "things")
        wares = [Ware(**row, stand_in=True, starting=True) for row in things["starting"]]
        wares += [Ware(**row, stand_in=True) for row in things["more"]]
        return {slug(ware.name): ware for ware in wares}
    shapes: dict[str, type[Listed]] = {
        "tricks": Trick,
        "signatures": Signature,
        "concerns": Concern,
        "means": Means,
    }
    rows = read_content(__file__, "almanac")[which]
    return {key: shapes[which].model_validate({"stand_in": True} | row) for key, row in rows.items()}


@cache
def _built_in_json(which: Shelf) -> Json:
    return {key: entry.model_dump(mode="json") for key, entry in built_in(which).items()}


def edited(which: Shelf, edits: Json) -> Json:
    """A list with a campaign's edits, for a template."""
    return _built_in_json(which) | dict(sorted(edits.items()))


def shelf(view: Json, which: Shelf) -> Json:
    return edited(which, view["house"][which])


class House(Model):
    wares: dict[Id, Ware] = Field(default_factory=dict, max_length=LONGEST_LIST)
    tricks: dict[Id, Trick] = Field(default_factory=dict, max_length=LONGEST_LIST)
    signatures: dict[Id, Signature] = Field(default_factory=dict, max_length=LONGEST_LIST)
    concerns: dict[Id, Concern] = Field(default_factory=dict, max_length=LONGEST_LIST)
    means: dict[Id, Means] = Field(default_factory=dict, max_length=LONGEST_LIST)

    def whole(self, which: Shelf) -> dict[str, Any]:
        """A list with its struck entries, by key."""
        return built_in(which) | dict(getattr(self, which))

    @property
    def all_tricks(self) -> dict[str, Trick]:
        return self.whole("tricks")

    @property
    def all_signatures(self) -> dict[str, Signature]:
        return self.whole("signatures")

    @property
    def for_sale(self) -> list[Ware]:
        return [ware for ware in self.whole("wares").values() if not ware.struck]

    @property
    def knicks_and_knacks(self) -> list[Ware]:
        return [ware for ware in self.for_sale if ware.starting]

    def key_of(self, which: Shelf, name: str) -> str | None:
        """The key of the entry with this name, in any case."""
        wanted = name.casefold()
        return next((key for key, each in self.whole(which).items() if each.name.casefold() == wanted), None)

    def enter(self, which: Shelf, entry: Listed, key: str | None = None) -> str:
        """Put an entry in the place of `key`, or add it."""
        if key is None:
            taken, key, number = self.whole(which), slug(entry.name), 1
            while key in taken:
                number += 1
                key = f"{slug(entry.name)}-{number}"
        overlay = getattr(self, which)
        if built_in(which).get(key) == entry:
            overlay.pop(key, None)
        else:
            overlay[key] = entry
        return key

    def stock(self, ware: Ware) -> bool:
        """Add a ware, or change the one of that name in the fields given. True if it is new."""
        key = self.key_of("wares", ware.name)
        if key is not None:
            given = ware.model_dump(exclude_unset=True) | {"struck": False}
            ware = self.whole("wares")[key].model_copy(update=given)
        self.enter("wares", ware, key)
        return key is None
