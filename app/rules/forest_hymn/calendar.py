"""The Banquet Calendar: ten blocks a day, ninety days a season, and years named for meals."""

from dataclasses import dataclass
from typing import Literal, get_args

from app.rules.words import counted, listed

Season = Literal["spring", "summer", "autumn", "winter"]
Year = Literal["breakfast", "lunch", "supper"]
SEASONS: tuple[Season, ...] = get_args(Season)
YEARS: tuple[Year, ...] = get_args(Year)

BLOCKS = 10
DAYS = 90
SEASON = BLOCKS * DAYS
YEAR = SEASON * len(SEASONS)
BANQUET = YEAR * len(YEARS)


@dataclass(frozen=True)
class Date:
    year: Year
    season: Season
    day: int
    block: int

    @classmethod
    def at(cls, time: int) -> "Date":
        return cls(
            YEARS[time % BANQUET // YEAR],
            SEASONS[time % YEAR // SEASON],
            time % SEASON // BLOCKS + 1,
            time % BLOCKS + 1,
        )

    @property
    def into_banquet(self) -> int:
        """Blocks since the Breakfast year began."""
        days = SEASONS.index(self.season) * DAYS + self.day - 1
        return YEARS.index(self.year) * YEAR + days * BLOCKS + self.block - 1

    def __str__(self) -> str:
        return f"block {self.block} of {self.season} {self.day}, {self.year.title()} year"


def span(blocks: int) -> str:
    """A stretch of time in the largest units: "1 season and 2 days"."""
    parts = []
    for unit, length in (("year", YEAR), ("season", SEASON), ("day", BLOCKS), ("block", 1)):
        count, blocks = divmod(blocks, length)
        if count:
            parts.append(counted(count, unit))
    return listed(parts)
