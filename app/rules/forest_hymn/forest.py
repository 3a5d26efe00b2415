"""A Forest Hymn campaign."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from app.rules.forest_hymn.almanac import House
from app.rules.forest_hymn.calendar import BLOCKS, Date
from app.rules.forest_hymn.doings import Brawl, Event, Pond
from app.rules.forest_hymn.script import Page
from app.rules.forest_hymn.sheet import Adventurer, Thing
from app.rules.model import Id, Line
from app.rules.world import HouseRules, World, find


class Settings(HouseRules):
    sunrise: int = Field(
        default=1, ge=1, le=BLOCKS, title="Sunrise block", description="Earlier blocks are dark."
    )
    twilight: int = Field(
        default=7, ge=1, le=BLOCKS, title="Twilight block", description="Later blocks are dark."
    )

    every_snag: bool = Field(
        default=False,
        title="Every snag moves the catch",
        description="On the Pond. Otherwise only the snags after the first do.",
    )

    @model_validator(mode="after")
    def _sunrise_first(self) -> Self:
        if self.sunrise >= self.twilight:
            raise ValueError("Sunrise must come before twilight")
        return self


class Forest(World[Adventurer, Thing, Page]):
    settings: Settings = Field(default_factory=Settings)
    # Blocks since the first sunrise of a Breakfast year. One number, so that undo treats it as one thing.
    time: Annotated[int, Field(ge=0, le=10**12)] = 0
    weather: Line = ""
    house: House = Field(default_factory=House)
    events: dict[Id, Event] = Field(default_factory=dict, max_length=1000)
    brawl: Brawl | None = None
    pond: Pond | None = None

    @property
    def date(self) -> Date:
        return Date.at(self.time)

    def is_dark(self, block: int) -> bool:
        return not self.settings.sunrise <= block <= self.settings.twilight

    def defense(self, adventurer: Adventurer) -> int:
        worn = sum(thing.defense for thing in self.held_by(adventurer.id))
        conjured = sum(spell.defense for spell in adventurer.spells.values())
        return adventurer.agility + adventurer.defense_bonus + worn + conjured

    def section(self, key: str) -> dict[str, Page]:
        return {page.id: page for page in self.notes.values() if page.section == key}

    def cast_member(self, note: str) -> Page:
        return find(self.section("cast"), note, "cast member")

    def stage(self, note: str) -> Page:
        return find(self.section("stages"), note, "stage")
