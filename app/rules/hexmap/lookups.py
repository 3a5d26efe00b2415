"""Questions about one hex, answered from the map as the seat knows it."""

from itertools import groupby
from typing import Any

from typing_extensions import TypedDict

from app.rules.hexmap.chart import HexMap
from app.rules.hexmap.legend import Route, Terrain
from app.rules.lookup import AnyLookup, Lookup
from app.rules.model import Line
from app.rules.refusals import Missing
from app.rules.views import show_as
from app.rules.world import Seat


class GroundView(TypedDict):
    terrain: Terrain
    route: Route
    modifier: int


class EncounterRow(TypedDict):
    totals: list[int]
    text: str


class HexView(TypedDict):
    hex: str
    # Null where this seat's map is blank.
    ground: GroundView | None
    name: str
    description: str
    # These three are empty for all but the narrator.
    secrets: str
    encounters: str
    table: list[EncounterRow]
    # Whether the players have discovered it.
    known: bool


class OfAHex(Lookup[Any]):
    """A question about one hex. A game subclasses it to tell the way there."""

    hex: Line

    def chart(self, world: Any, seat: Seat) -> Any:
        if not world.map.has(self.hex):
            raise Missing("That hex isn't on the map, or isn't any more.")
        return world.map.seen_by(seat)


class AboutHex(OfAHex):
    """What this seat knows of one hex."""

    def answer(self, game: Any, world: Any, seat: Seat) -> HexView:
        chart: HexMap = self.chart(world, seat)
        ground, place = chart.ground(self.hex), chart.place(self.hex)
        rows = groupby(place.table.items(), key=lambda row: row[1])
        return show_as(
            HexView,
            place,
            hex=self.hex,
            ground=ground and show_as(GroundView, ground),
            table=[{"totals": [total for total, _ in run], "text": text} for text, run in rows],
            known=chart.knows(self.hex),
        )


LOOKUPS: tuple[type[AnyLookup], ...] = (AboutHex,)
