"""A game that is made of the kit. It states its sheet, lists and almanac, and the rest follows from them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any
from zlib import crc32

from pydantic_core import to_json
from typing_extensions import TypedDict

from app.rules.game import Game
from app.rules.itemlist import ItemList
from app.rules.kit import events
from app.rules.kit.calendar import Almanac
from app.rules.kit.dates import Festival
from app.rules.kit.fields import Sheet
from app.rules.kit.list_files import ShelfFile
from app.rules.kit.lists import Shelf
from app.rules.kit.world import K
from app.rules.model import Shown
from app.rules.refusals import Missing
from app.rules.turn import Turn
from app.rules.views import Override, show_as
from app.rules.words import counted, listed
from app.rules.world import Seat, in_order


class Today(TypedDict):
    year: int
    season: str
    season_number: int
    day: int
    weekday: str | None
    weather: str
    # Changes with the seasons and with the events that this seat knows of.
    edition: int


class ListHeading(TypedDict):
    key: str
    title: str
    # Changes with the list's entries, which are looked up apart.
    edition: int


class TrackView(TypedDict):
    id: str
    title: str
    segments: int
    filled: int
    full: bool
    public: bool
    every_days: int


class KitView(TypedDict):
    calendar: Today
    tracks: list[TrackView]
    lists: list[ListHeading]


class KitGame(Game[K]):
    sheet: Sheet
    lists: Sequence[Shelf[Any]] = ()
    # The list that items come from, which is the one that goes in and out as CSV by default.
    goods: Shelf[Any] | None = None
    almanac = Almanac()

    def __init__(self) -> None:
        self.counters, self.texts = self.sheet.counters, (*Game.texts, *self.sheet.texts)
        self.item_list = ShelfFile(self.goods) if self.goods else None
        self.views = replace(self.views, character=(self.sheet.shape,), table=(KitView, *self.views.table))

    @cached_property
    def shelves(self) -> dict[str, Shelf[Any]]:
        return {each.key: each for each in (*self.lists, self.almanac.weather, self.almanac.festivals)}

    def shelf(self, key: str, seat: Seat | None = None) -> Shelf[Any]:
        known = [each.key for each in self.shelves.values() if not each.secret or not seat or seat.narrates]
        if key not in known:
            raise Missing(f"There is no list “{key[:40]}”. The lists are {listed(known)}.")
        return self.shelves[key]

    def spreadsheet(self, named: str | None = None) -> ItemList[Any]:
        return ShelfFile(self.shelf(named)) if named else super().spreadsheet()

    def when(self, world: K) -> str:
        return str(world.today)

    def clock(self, world: K) -> Shown:
        return {}

    def moment(self, world: K) -> int:
        return world.time

    def year_name(self, year: int) -> str:
        return f"year {year}"

    def festivals(self, world: K, day: int) -> list[Festival]:
        """Those of the year that runs from this day."""
        return list(self.almanac.festivals.offered(world).values())

    def undated_words(self, day: int) -> str:
        """What the `when` of a day's entries held in the first release, which gave them no number."""
        return ""

    def festivals_today(self, world: K) -> list[str]:
        return [each.name for each in self.almanac.festivals_on(world, world.days)]

    def pass_days(self, turn: Turn[K], days: int) -> None:
        """Move the calendar by exactly this many days, in the game's own way."""
        news = self.almanac.move_on(turn, days * turn.world.TICKS)
        text = " ".join([f"{counted(days, 'day')} later, it is {turn.world.today}.", *news])
        turn.say(text, "time", notable=True, data={"days": days})
        events.fire_those_due(turn)

    def show_character(self, world: K, character: Any, seat: Seat) -> Shown:
        return self.sheet.show(character)

    def overrides(self, world: K, character: Any, seat: Seat) -> Iterator[Override]:
        return self.sheet.overrides(self.show_character(world, character, seat))

    def show_kit(self, world: K, seat: Seat) -> KitView:
        known = [event for event in world.events.values() if event.public or seat.narrates]
        edition = crc32(to_json([world.calendar, known]))
        return {
            "calendar": show_as(Today, world.today, weather=world.weather.name, edition=edition),
            "tracks": [
                show_as(TrackView, track)
                for track in in_order(world.tracks).values()
                if track.public or seat.narrates
            ],
            "lists": [
                {"key": key, "title": shelf.title, "edition": crc32(to_json(shelf.edits(world)))}
                for key, shelf in self.shelves.items()
                if seat.narrates or not shelf.secret
            ],
        }


AnyKitGame = KitGame[Any]


def kit_of(game: object) -> AnyKitGame:
    if not isinstance(game, KitGame):
        raise Missing("This game has no lists and no calendar.")
    return game
