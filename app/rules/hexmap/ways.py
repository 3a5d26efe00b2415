"""The cheapest way between two hexes, by a game's own costs."""

from collections.abc import Callable
from functools import cache
from heapq import heappop, heappush

from app.rules.hexmap.chart import HexMap
from app.rules.hexmap.grid import neighbours
from app.rules.hexmap.legend import Ground

# What entering such ground costs; None if it can't be entered.
Cost = Callable[[Ground], int | None]


def find_way(chart: HexMap, goal: str, cost: Cost, start: str | None = None) -> list[str] | None:
    """The hexes to enter, from the party's or from `start`; None if there is no way.

    Of two ways that cost the same, the shorter wins. Blank hexes of a player's copy are never crossed.
    """
    start = start or chart.party
    if start is None or chart.ground(goal) is None:
        return None
    price, unreached = cache(cost), chart.grounds()
    unreached.pop(start, None)
    came_from = {start: start}
    frontier = [(0, 0, start)]
    while frontier and goal not in came_from:
        spent, steps, hex = heappop(frontier)
        # A hex costs the same from every side, so the first way to reach it is the cheapest.
        for beside in neighbours(hex):
            if (ground := unreached.pop(beside, None)) and (more := price(ground)) is not None:
                came_from[beside] = hex
                heappush(frontier, (spent + more, steps + 1, beside))
    return _retraced(came_from, goal) if goal in came_from else None


def _retraced(came_from: dict[str, str], hex: str) -> list[str]:
    way = []
    while came_from[hex] != hex:
        way.append(hex)
        hex = came_from[hex]
    return way[::-1]
