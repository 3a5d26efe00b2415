"""A campaign of Pilgrim's Passages."""

from typing import Literal, Self

from pydantic import Field, model_validator

from app.rules.hexmap import HexMap, Legend
from app.rules.model import Model, Name, Text
from app.rules.pilgrims_passages.lore import STAND_IN_ENCOUNTERS
from app.rules.pilgrims_passages.sheet import MOST_SKILLS, Gear, Pilgrim, Season
from app.rules.words import signed
from app.rules.world import HouseRules, Note, World

Vehicle = Literal["none", "cart", "train", "boat"]


class Settings(HouseRules):
    starting_skills: int = Field(
        default=4, ge=1, le=MOST_SKILLS, title="Skills of a new pilgrim", description="4 is a stand-in."
    )
    starting_scars: int = Field(
        default=0, ge=0, le=MOST_SKILLS - 1, title="Scars of a new pilgrim", description="0 is a stand-in."
    )
    rest_restores: int = Field(
        default=0, ge=0, le=99, title="Stamina from a Rest", description="0 restores it all, a stand-in."
    )

    @model_validator(mode="after")
    def _a_die_is_left(self) -> Self:
        if self.starting_scars >= self.starting_skills:
            raise ValueError("A new pilgrim needs more Skills than Scars, to have a Stamina Die")
        return self


class Weather(Model):
    name: Name = "Overcast"
    modifier: int = Field(default=0, ge=-10, le=10)

    def __str__(self) -> str:
        return f"{self.name} ({signed(self.modifier) if self.modifier else 0})"


class Going(Model):
    """How the party travels just now."""

    vehicle: Vehicle = "none"
    # The referee lets the vehicle, and large animals, take any route.
    anywhere: bool = False
    sheltered: bool = False


class Chart(HexMap):
    legend = Legend(
        terrains={
            "water": "swim: 8", "shore": "", "meadow": "", "forest": "", "hills": "",
            "marsh": "", "mountains": "", "waste": "", "town": "lodging",
        },
        routes={"path": "costs 3", "road": "costs 2", "railway": "costs 2", "none": "costs 5"},
        modifiers=True,
        islands=True,
    )  # fmt: skip


class Archipelago(World[Pilgrim, Gear, Note]):
    settings: Settings = Field(default_factory=Settings)
    season: Season = "prevernal"
    weather: Weather = Field(default_factory=Weather)
    going: Going = Field(default_factory=Going)
    # Under a roof, the real days between game sessions cost nothing.
    lodged: bool = False
    # The referee's own rows of the usual encounter table.
    encounters: Text = STAND_IN_ENCOUNTERS
    map: Chart = Field(default_factory=Chart)
