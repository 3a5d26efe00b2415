"""A Forest Hymn campaign."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from app.rules.forest_hymn.almanac import House
from app.rules.forest_hymn.calendar import BLOCKS, Date
from app.rules.forest_hymn.sheet import Adventurer, Thing
from app.rules.model import Line
from app.rules.world import HouseRules, Note, World


class Settings(HouseRules):
    sunrise: int = Field(
        default=1, ge=1, le=BLOCKS, title="Sunrise block", description="Earlier blocks are dark."
    )
    twilight: int = Field(
        default=7, ge=1, le=BLOCKS, title="Twilight block", description="Later blocks are dark."
    )

    @model_validator(mode="after")
    def _sunrise_first(self) -> Self:
        if self.sunrise >= self.twilight:
            raise ValueError("Sunrise must come before twilight")
        return self


class Forest(World[Adventurer, Thing, Note]):
    settings: Settings = Field(default_factory=Settings)
    # Blocks since the first sunrise of a Breakfast year. One number, so that undo treats it as one thing.
    time: Annotated[int, Field(ge=0, le=10**12)] = 0
    weather: Line = ""
    house: House = Field(default_factory=House)

    @property
    def date(self) -> Date:
        return Date.at(self.time)

    def is_dark(self, block: int) -> bool:
        return not self.settings.sunrise <= block <= self.settings.twilight
