"""The festivals and events that fall in a stretch of days, as one seat knows them."""

from typing import Literal

from typing_extensions import TypedDict

from app.rules.kit.dates import Event, Festival
from app.rules.kit.game import AnyGame
from app.rules.kit.world import AnyWorld
from app.rules.seats import Seat
from app.rules.views import show_as
from app.rules.words import counted, plural_of

# Of one day's events, in a whole season. The day's own lookup has them all.
MOST_A_DAY = 8


class Occasion(TypedDict):
    kind: Literal["festival", "event"]
    # An event's.
    id: str | None
    title: str
    text: str
    secret: bool
    every_days: int
    # Days since the campaign began.
    number: int
    when: str
    wait: str


def _wait(world: AnyWorld, time: int) -> str:
    days, ticks = time // world.TICKS - world.days, time - world.time
    if days:
        return f"in {counted(days, 'day')}" if days > 0 else f"{counted(-days, 'day')} ago"
    return f"in {counted(ticks, world.TICK, plural_of(world.TICK))}" if ticks > 0 else "today"


def event_at(world: AnyWorld, event: Event, time: int) -> Occasion:
    given = {"number": time // world.TICKS, "when": world.dated(time), "wait": _wait(world, time)}
    return show_as(Occasion, event, kind="event", secret=not event.public, **given)


def known_events(world: AnyWorld, seat: Seat) -> list[Event]:
    known = (event for event in world.events.values() if event.public or seat.narrates)
    return sorted(known, key=lambda event: (event.at % world.TICKS, event.rank))


def _festival_day(world: AnyWorld, festival: Festival, days: range) -> int:
    """A day outside the stretch, if it doesn't fall in it. Played days go by the seasons of their time."""
    calendar, start = world.calendar, days.start
    id = calendar.ids[min(festival.season, len(calendar.seasons)) - 1]
    for era in calendar.earlier:
        if start < era.until and id in era.ids:
            day = era.coming(start, era.ids.index(id) + 1, festival.day)
            if day < era.until:
                return day
        start = max(start, era.until)
    return calendar.coming(start, festival.season, festival.day)


def festivals_in(game: AnyGame, world: AnyWorld, days: range) -> list[Occasion]:
    found = []
    for festival in game.festivals(world, days.start):
        day = _festival_day(world, festival, days)
        date, wait = world.calendar.date(day), _wait(world, day * world.TICKS)
        given = {
            "id": None,
            "secret": False,
            "every_days": 0,
            "when": f"{date.season} {date.day}",
            "wait": wait,
        }
        if day in days:
            found.append(
                show_as(Occasion, festival, kind="festival", title=festival.name, number=day, **given)
            )
    return found


def occasions_in(game: AnyGame, world: AnyWorld, seat: Seat, days: range) -> list[Occasion]:
    during = range(days.start * world.TICKS, days.stop * world.TICKS)
    return festivals_in(game, world, days) + [
        event_at(world, event, time)
        for event in known_events(world, seat)
        for time in event.times(during, world.TICKS)
    ]


def first_of_each_day(game: AnyGame, world: AnyWorld, seat: Seat, days: range) -> dict[int, list[Occasion]]:
    on: dict[int, list[Occasion]] = {day: [] for day in days}
    for festival in festivals_in(game, world, days):
        on[festival["number"]].append(festival)
    ticks, room = world.TICKS, dict.fromkeys(days, MOST_A_DAY)
    for event in known_events(world, seat):
        for time in event.times(range(days.start * ticks, days.stop * ticks), ticks) if room else ():
            if (day := time // ticks) in room:
                on[day].append(event_at(world, event, time))
                room[day] -= 1
                if not room[day]:
                    del room[day]
    return on
