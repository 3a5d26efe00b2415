"""What the kit keeps in a campaign."""

from typing import Annotated, Any, ClassVar, Generic, TypeVar

from pydantic import Field

from app.rules.kit.dates import Calendar, Date, Event, Festival, Weather, WeatherRow
from app.rules.kit.lists import Edits
from app.rules.model import Id, Model
from app.rules.world import C, N, T, World


class House(Model):
    """The campaign's edits to each list. A game's subclass has a field for each of its own."""

    festivals: Edits[Festival] = Field(default_factory=dict)
    weather: Edits[WeatherRow] = Field(default_factory=dict)

    def edits(self, shelf: str) -> Any:
        return getattr(self, shelf)


class KitWorld(World[C, T, N], Generic[C, T, N]):
    # How many of the game's smallest units of time make a day.
    TICKS: ClassVar[int] = 1

    house: House = Field(default_factory=House)
    # Ticks since the campaign began. One number, so that undo treats it as one thing.
    time: Annotated[int, Field(ge=0, le=10**12)] = 0
    calendar: Calendar = Field(default_factory=Calendar)
    events: dict[Id, Event] = Field(default_factory=dict, max_length=1000)
    weather: Weather = Field(default_factory=Weather)

    @property
    def days(self) -> int:
        """How many have passed."""
        return self.time // self.TICKS

    @property
    def today(self) -> Date:
        return self.calendar.date(self.days)


AnyKitWorld = KitWorld[Any, Any, Any]
K = TypeVar("K", bound=AnyKitWorld)
