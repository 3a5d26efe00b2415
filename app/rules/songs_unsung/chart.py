"""The shared hex map, with what each kind of ground costs in this game."""

from typing import Literal

from app.rules import hexmap
from app.rules.hexmap.legend import Terrain
from app.rules.model import Json

Going = Literal["easy", "moderate", "difficult"]

COSTS: dict[Going, int] = {"easy": 1, "moderate": 2, "difficult": 3}
GOING: dict[Terrain, Going] = {
    "meadow": "easy",
    "town": "easy",
    "forest": "moderate",
    "hills": "moderate",
    "marsh": "difficult",
    "mountains": "difficult",
    "water": "difficult",
}


def going_of(ground: hexmap.Ground) -> Going:
    return "easy" if ground.route == "road" else GOING.get(ground.terrain, "moderate")


class Chart(hexmap.HexMap):
    legend = hexmap.Legend(terrains=GOING, routes={"road": "easy"})

    def way_to(self, goal: str) -> list[Json]:
        """The cheapest way in fair weather, hex by hex."""
        way = hexmap.find_way(self, goal, lambda ground: COSTS[going_of(ground)]) or []
        goings = [(hex, going_of(ground)) for hex in way if (ground := self.ground(hex))]
        return [{"hex": hex, "going": going, "tokens": COSTS[going]} for hex, going in goings]
