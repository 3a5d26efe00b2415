"""What can be drawn on a map, and the letter that each thing is stored as."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from typing_extensions import TypedDict

Terrain = Literal["water", "shore", "meadow", "forest", "hills", "marsh", "mountains", "waste", "town"]
Route = Literal["none", "path", "road", "railway"]

UNKNOWN, KNOWN = "?", "x"
TERRAINS: dict[Terrain, str] = {
    "water": "w", "shore": "s", "meadow": "g", "forest": "f", "hills": "h",
    "marsh": "b", "mountains": "m", "waste": "d", "town": "t",
}  # fmt: skip
ROUTES: dict[Route, str] = {"none": ".", "path": "p", "road": "r", "railway": "l"}
MODIFIERS: dict[int, str] = dict(zip(range(-5, 6), "edcba012345", strict=True))


@dataclass(frozen=True)
class Ground:
    """What a hex is like to cross."""

    terrain: Terrain
    route: Route
    modifier: int


class Letters(TypedDict):
    """How to read each layer's rows."""

    terrain: dict[str, Terrain]
    routes: dict[str, Route]
    modifiers: dict[str, int]


class LegendView(TypedDict):
    terrains: dict[Terrain, str]
    routes: dict[Route, str]
    modifiers: list[int]
    letters: Letters


@dataclass(frozen=True)
class Legend:
    """What a game's maps are drawn with. Each terrain and route has a few words on what it costs."""

    terrains: Mapping[Terrain, str]
    routes: Mapping[Route, str]
    # Whether a hex takes a number from −5 to +5, for the game to use.
    modifiers: bool = False
    # Whether a generated map is an archipelago, or a mainland with lakes.
    islands: bool = False

    @cached_property
    def shown(self) -> LegendView:
        return {
            "terrains": dict(self.terrains),
            "routes": dict(self.routes),
            "modifiers": list(MODIFIERS) if self.modifiers else [],
            "letters": {
                "terrain": {letter: name for name, letter in TERRAINS.items()},
                "routes": {letter: name for name, letter in ROUTES.items()},
                "modifiers": {letter: number for number, letter in MODIFIERS.items()},
            },
        }
