"""The narrator passes days, and reshapes the calendar."""

from pydantic import Field

from app.rules.kit.dates import LONGEST_JUMP, MOST_SEASONS, Season
from app.rules.kit.game import kit_of
from app.rules.kit.world import AnyKitWorld
from app.rules.model import Name
from app.rules.move import AnyMove, Move, Outcome
from app.rules.refusals import Refusal
from app.rules.turn import Turn


class PassDays(Move[AnyKitWorld]):
    """Move the calendar by exactly this many days, in the game's own way."""

    days: int = Field(ge=1, le=LONGEST_JUMP)

    def apply(self, turn: Turn[AnyKitWorld]) -> Outcome:
        kit_of(turn.game).pass_days(turn, self.days)
        return {}


class SetCalendar(Move[AnyKitWorld]):
    """Rename or resize the seasons, and name the weekdays. Today keeps its date, and each event its wait."""

    seasons: list[Season] = Field(min_length=1, max_length=MOST_SEASONS)
    weekdays: list[Name] | None = Field(default=None, max_length=20)

    def apply(self, turn: Turn[AnyKitWorld]) -> Outcome:
        fixed = kit_of(turn.game).almanac.fixed_seasons
        world, calendar, today = turn.world, turn.world.calendar, turn.world.today
        if fixed and len(self.seasons) != len(calendar.seasons):
            raise Refusal(
                f"The rules rely on these {len(calendar.seasons)} seasons. Rename or resize them instead."
            )
        calendar.amend(self.model_dump(include={"seasons", "weekdays"}, exclude_none=True))
        calendar.shift += calendar.day(today.year, today.season_number, today.day) - world.days
        turn.say(f"The calendar is changed. Today is {world.today}.", "table")
        return {}


MOVES: list[type[AnyMove]] = [PassDays, SetCalendar]
