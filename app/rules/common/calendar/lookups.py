"""Looking at the calendar: a season, a day, and what is to come."""

from typing import Any

from pydantic import Field
from typing_extensions import TypedDict

from app.rules.common.calendar.occasions import (
    Occasion,
    event_at,
    festivals_in,
    first_of_each_day,
    known_events,
    occasions_in,
)
from app.rules.kit.dates import Event, Moon, Season, SeasonNumber
from app.rules.kit.world import AnyWorld
from app.rules.lookup import Lookup
from app.rules.model import Id
from app.rules.records.record import find
from app.rules.seats import Seat
from app.rules.views import show_as

MOST_COMING = 60


class DayView(TypedDict):
    number: int
    day: int
    ahead: int
    full_moon: bool
    occasions: list[Occasion]


class SeasonPlace(TypedDict):
    year: int
    season: int
    # One of its days, which finds it even if the seasons have changed since.
    number: int


class Wedge(SeasonPlace):
    name: str
    # Parts of a turn round the wheel.
    start: float
    end: float


class SeasonView(SeasonPlace):
    name: str
    year_name: str
    before: SeasonPlace | None
    after: SeasonPlace
    wheel: list[Wedge]
    # Where today is on the wheel, in its own year.
    hand: float | None
    weekdays: list[str]
    # Empty cells before the first day.
    blanks: int
    days: list[DayView]
    # Its start and its end, as entries count time.
    times: list[int]


class OneDay(TypedDict):
    number: int
    title: str
    ahead: int
    moons: list[str]
    occasions: list[Occasion]
    times: list[int]
    # What the first release's entries, which have no number, say of this day.
    words: str


class Occasions(TypedDict):
    occasions: list[Occasion]


class EventForm(TypedDict):
    title: str
    text: str
    every_days: int
    public: bool
    when: str
    year: int
    season: int
    day: int
    tick: int
    ticks: int
    tick_name: str
    seasons: list[str]
    year_length: int


class Shape(TypedDict):
    seasons: list[Season]
    weekdays: list[str]
    moons: list[Moon]
    weather_at_dawn: bool
    fixed_seasons: bool
    own_weather: bool


class CalendarSeason(Lookup[AnyWorld]):
    """A season's days, each with its festivals and its first eight events. By default, this season."""

    year: int | None = Field(default=None, ge=1, le=10**7)
    season: SeasonNumber | None = None
    number: int | None = Field(default=None, ge=-(10**11), le=10**11, description="Or the one with this day.")

    def _a_day(self, world: AnyWorld) -> int:
        calendar, today = world.calendar, world.today
        year = self.year or today.year
        season = min(self.season or today.season_number, len(calendar.seasons))
        if self.number is not None:
            return self.number
        if (year, season) == (today.year, today.season_number):
            return world.days
        id, first = calendar.ids[season - 1], calendar.day(year, season, 1)
        for era in reversed(calendar.earlier) if first < world.days else ():
            if id in era.ids and calendar.of(day := era.day(year, era.ids.index(id) + 1, 1)) is era:
                return day
        return first

    def answer(self, game: Any, world: AnyWorld, seat: Seat) -> SeasonView:
        kit, calendar, today = game, world.calendar, world.today
        days = calendar.season_around(self._a_day(world))
        on = first_of_each_day(kit, world, seat, days)

        def place(day: int) -> SeasonPlace:
            date = calendar.date(day)
            return {"year": date.year, "season": date.season_number, "number": day}

        then, last = calendar.of(days[-1]), calendar.date(days[-1])
        year, starts, length = last.year, then.starts, then.year_length
        week = then.weekdays if last.weekday else []

        def wedge(number: int, season: Season) -> Wedge:
            day = then.day(year, number, 1)
            if then is calendar:
                day = CalendarSeason(year=max(1, year), season=number)._a_day(world)
            start, end = starts[number - 1] / length, starts[number] / length
            return Wedge(year=year, season=number, number=day, name=season.name, start=start, end=end)

        return {
            **place(days[-1]),
            "name": last.season,
            "year_name": kit.year_name(year),
            "before": before if (before := place(days.start - 1))["year"] > 0 else None,
            "after": place(days.stop),
            "wheel": [wedge(number, season) for number, season in enumerate(then.seasons, 1)],
            "hand": (starts[today.season_number - 1] + today.day - 0.5) / length
            if year == today.year and then is calendar
            else None,
            "weekdays": week,
            "blanks": then.weekdays_before(days.start) % len(week) if week else 0,
            "days": [
                DayView(
                    number=day,
                    day=last.day - (days[-1] - day),
                    ahead=day - world.days,
                    full_moon=any(moon.age(day) == 0 for moon in calendar.moons),
                    occasions=on[day],
                )
                for day in days
            ],
            "times": [days.start * world.TICKS, days.stop * world.TICKS],
        }


class CalendarDay(Lookup[AnyWorld]):
    """One day, by its number: 0 is the campaign's first."""

    number: int = Field(ge=-(10**11), le=10**11)

    def answer(self, game: Any, world: AnyWorld, seat: Seat) -> OneDay:
        kit, day, date = game, self.number, world.calendar.date(self.number)
        names = (date.weekday, f"{date.season} {date.day}", kit.year_name(date.year))
        return {
            "number": day,
            "title": ", ".join(filter(None, names)),
            "ahead": day - world.days,
            "moons": [f"{moon.name} is {moon.phase(day)}." for moon in world.calendar.moons],
            "occasions": occasions_in(kit, world, seat, range(day, day + 1)),
            "times": [day * world.TICKS, (day + 1) * world.TICKS],
            "words": kit.undated_words(day),
        }


class ToCome(Lookup[AnyWorld]):
    """Each event's next time, and the next three festivals, soonest first."""

    def answer(self, game: Any, world: AnyWorld, seat: Seat) -> Occasions:
        year = range(world.days, world.days + world.calendar.year_length)
        festivals = sorted(festivals_in(game, world, year), key=lambda each: each["number"])[:3]
        waiting = [each for each in known_events(world, seat) if not each.over]
        soonest = sorted(waiting, key=lambda each: each.at // world.TICKS)[:MOST_COMING]
        events = [event_at(world, each, each.at) for each in soonest]
        return {"occasions": sorted(festivals + events, key=lambda each: each["number"])[:MOST_COMING]}


class EventDetails(Lookup[AnyWorld]):
    """An event as its form shows it; or a new one, on the day of this number."""

    narrator_only = True

    event: Id | None = None
    number: int | None = Field(default=None, ge=0, le=10**11)

    def answer(self, game: Any, world: AnyWorld, seat: Seat) -> EventForm:
        day, last = self.number or world.days, world.TICKS - 1
        soonest = min(max(day * world.TICKS, world.time + 1), day * world.TICKS + last)
        event = (
            find(world.events, self.event, "event") if self.event else Event(id="new", title="?", at=soonest)
        )
        date, occasion = world.calendar.date(event.at // world.TICKS), event_at(world, event, event.at)
        return show_as(
            EventForm,
            event,
            title=event.title if self.event else "",
            when=f"{occasion['when']}, {occasion['wait']}",
            year=date.year,
            season=date.season_number,
            day=date.day,
            tick=event.at % world.TICKS + 1,
            ticks=world.TICKS,
            tick_name=world.TICK,
            seasons=[season.name for season in world.calendar.seasons],
            year_length=world.calendar.year_length,
        )


class CalendarShape(Lookup[AnyWorld]):
    """The seasons, weekdays and moons."""

    def answer(self, game: Any, world: AnyWorld, seat: Seat) -> Shape:
        almanac = game.almanac
        calendar = world.calendar
        seasons = [
            each.model_dump() | {"id": id} for each, id in zip(calendar.seasons, calendar.ids, strict=True)
        ]
        return show_as(
            Shape,
            calendar,
            seasons=seasons,
            fixed_seasons=almanac.fixed_seasons,
            own_weather=almanac.own_weather,
        )
