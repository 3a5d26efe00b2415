"""The way to a hex, and what it would cost each pilgrim today."""

from collections import Counter
from dataclasses import dataclass
from itertools import accumulate

from app.rules.hexmap import Ground, find_way
from app.rules.model import Json
from app.rules.pilgrims_passages.archipelago import Chart, Going, Weather
from app.rules.pilgrims_passages.costs import Day, Fare, Traveller, route_over
from app.rules.words import counted


@dataclass(frozen=True)
class Bill:
    """One traveller's fares along a way."""

    traveller: Traveller
    fares: list[Fare]

    @property
    def total(self) -> int:
        return sum(fare.cost for fare in self.fares)

    @property
    def collapses_at(self) -> int | None:
        """The hex, counting from 1, that would take their last Stamina."""
        spent = accumulate(fare.cost for fare in self.fares)
        return next((at for at, sofar in enumerate(spent, 1) if sofar >= self.traveller.stamina), None)

    @property
    def sums(self) -> list[tuple[Fare, int]]:
        """Each different fare, with how many hexes it is paid for."""
        return list(Counter(self.fares).items())

    def __str__(self) -> str:
        name, stamina = self.traveller.name, self.traveller.stamina
        sums = "; ".join(f"{count} × ({fare})" if count > 1 else str(fare) for fare, count in self.sums)
        at = f" at hex {self.collapses_at}" if len(self.fares) > 1 else ""
        warning = f", and would collapse{at}" if self.collapses_at else ""
        return f"{name} pays {self.total} of {stamina} ({sums}){warning}."


@dataclass(frozen=True)
class Journey:
    hexes: list[str]
    bills: list[Bill]

    def __str__(self) -> str:
        way = f"{counted(len(self.hexes), 'hex', 'hexes')}: {', '.join(self.hexes)}."
        return " ".join([way, *map(str, self.bills)])


def along(chart: Chart, day: Day, travellers: list[Traveller], hexes: list[str]) -> Journey:
    grounds = [ground for hex in hexes if (ground := chart.ground(hex))]
    return Journey(
        hexes,
        [Bill(each, [day.fare(each, route_over(on), on.modifier) for on in grounds]) for each in travellers],
    )


def plan(chart: Chart, day: Day, travellers: list[Traveller], goal: str) -> Journey | None:
    """The way that costs the party least in all. None if this copy of the map shows none."""

    def cost(ground: Ground) -> int:
        return sum(
            day.fare(each, route_over(ground), ground.modifier).cost for each in travellers or [Traveller()]
        )

    hexes = find_way(chart, goal, cost)
    return along(chart, day, travellers, hexes) if hexes else None


def plan_from_view(view: Json, goal: str) -> Journey | None:
    """Reads nothing but a seat's view, so no undiscovered hex can show through the way or its cost."""
    travellers = [
        Traveller(c["id"], c["name"], c["stamina"], tuple(map(tuple, c["justifications"])), c["large_animal"])
        for c in view["characters"]
        if not c["away"] and not c["retired"]
    ]
    day = Day(Weather(**view["clock"]["weather"]), Going(**view["going"]))
    return plan(Chart.of(view["map"]), day, travellers, goal)
