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
    price = cache(cost)
    came_from: dict[str, str] = {}
    frontier = [(0, 0, start, start)]
    while frontier:
        spent, steps, hex, before = heappop(frontier)
        if hex in came_from:
            continue
        came_from[hex] = before
        if hex == goal:
            return _retraced(came_from, goal)
        for beside in neighbours(hex):
            ground = None if beside in came_from else chart.ground(beside)
            if ground and (more := price(ground)) is not None:
                heappush(frontier, (spent + more, steps + 1, beside, hex))
    return None


def _retraced(came_from: dict[str, str], hex: str) -> list[str]:
    way = []
    while came_from[hex] != hex:
        way.append(hex)
        hex = came_from[hex]
    return way[::-1]
