"""Hexes stand point up, in rows; even rows sit half a hex to the right."""

from functools import cache
from typing import Annotated

from pydantic import Field

LARGEST = 40
_NUMBER = "(0[1-9]|[1-3][0-9]|40)"

Hex = Annotated[
    str, Field(pattern=f"^{_NUMBER}{_NUMBER}$", description='Column, then row, from "0101" to "4040".')
]


def hex_at(column: int, row: int) -> str:
    return f"{column:02}{row:02}"


def position(hex: str) -> tuple[int, int]:
    return int(hex[:2]), int(hex[2:])


@cache
def neighbours(hex: str) -> tuple[str, ...]:
    """Those that the largest map has."""
    column, row = position(hex)
    left = column - row % 2
    around = [(column - 1, row), (column + 1, row), *((left + x, row + y) for y in (-1, 1) for x in (0, 1))]
    return tuple(hex_at(x, y) for x, y in around if 1 <= x <= LARGEST and 1 <= y <= LARGEST)


def distance(one: str, other: str) -> int:
    (x1, y1), (x2, y2) = position(one), position(other)
    across = (x2 - (y2 + 1) // 2) - (x1 - (y1 + 1) // 2)
    return max(abs(across), abs(y2 - y1), abs(across + y2 - y1))
