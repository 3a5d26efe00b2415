"""The narrator moves time along."""

from pydantic import Field

from app.rules.forest_hymn import bookkeeping, events
from app.rules.forest_hymn.calendar import BANQUET, BLOCKS, DAYS, SEASON, YEAR, Date, Season, Year, span
from app.rules.forest_hymn.forest import Forest
from app.rules.model import Line
from app.rules.move import Move, Outcome
from app.rules.odds import Odds
from app.rules.refusals import Malformed
from app.rules.turn import Turn

LONGEST_JUMP = 10 * YEAR


def milestones(forest: Forest, blocks: int) -> list[str]:
    """What the sky and the calendar will have done after this many blocks."""
    now, then = forest.time, forest.time + blocks
    date = Date.at(then)
    news = []
    if then // YEAR > now // YEAR:
        news.append(f"The {date.year.title()} year opens with its feast.")
    if then // SEASON > now // SEASON:
        news.append(f"{date.season.title()} comes.")
    elif then // BLOCKS > now // BLOCKS:
        news.append("A new day begins.")
    elif date.block == forest.settings.sunrise:
        news.append("The sun rises.")
    if date.block == forest.settings.twilight:
        news.append("Twilight gathers.")
    elif forest.is_dark(date.block) and not forest.is_dark(forest.date.block):
        news.append("Darkness falls.")
    return news


def pass_time(turn: Turn[Forest], blocks: int) -> None:
    """Every rule that takes time comes through here."""
    forest = turn.world
    news = milestones(forest, blocks) + bookkeeping.elapse(forest, blocks)
    days = (forest.time + blocks) // BLOCKS - forest.time // BLOCKS
    forest.time += blocks
    if days:
        forest.weather = ""
    text = " ".join([f"{span(blocks)} later, it is {forest.date}.", *news])
    turn.say(text, "time", notable=days > 0, data={"blocks": blocks, "days": days})
    events.fire_those_due(turn)


def forecast(forest: Forest, blocks: int) -> list[str]:
    """All that everyone will be told after this many blocks."""
    news = milestones(forest, blocks) + bookkeeping.foresee(forest, blocks)
    return news + events.coming(forest, blocks, public=True)


class Advance(Move[Forest]):
    """Move the schedule on by blocks, days and seasons, added together; at most ten years."""

    blocks: int = Field(default=0, ge=0, le=LONGEST_JUMP)
    days: int = Field(default=0, ge=0, le=LONGEST_JUMP // BLOCKS)
    seasons: int = Field(default=0, ge=0, le=LONGEST_JUMP // SEASON)

    def jump(self) -> int:
        blocks = self.blocks + self.days * BLOCKS + self.seasons * SEASON
        if not 1 <= blocks <= LONGEST_JUMP:
            raise Malformed("Time moves on by at least one block, and at most ten years at once.")
        return blocks

    def apply(self, turn: Turn[Forest]) -> Outcome:
        pass_time(turn, self.jump())
        return {"clock": turn.game.clock(turn.world)}

    def odds(self, turn: Turn[Forest]) -> Odds:
        then = Date.at(turn.world.time + self.jump())
        secrets = events.coming(turn.world, self.jump(), public=False)
        return Odds(summary=" ".join([f"It will be {then}.", *forecast(turn.world, self.jump()), *secrets]))


class SetDate(Move[Forest]):
    """Put the calendar at a date. No time passes for anyone."""

    override = True

    year: Year
    season: Season
    day: int = Field(ge=1, le=DAYS)
    block: int = Field(default=1, ge=1, le=BLOCKS)

    def apply(self, turn: Turn[Forest]) -> Outcome:
        forest, date = turn.world, Date(self.year, self.season, self.day, self.block)
        today = forest.time // BLOCKS
        # Years have no numbers, so the nearer such date is meant: Breakfast follows Supper.
        ahead = (date.into_banquet - forest.time) % BANQUET
        behind = BANQUET - ahead
        forest.time += -behind if behind < ahead and behind <= forest.time else ahead
        if forest.time // BLOCKS != today:
            forest.weather = ""
        events.realign(forest)
        turn.say(f"The date is set to {date}.", "time", notable=True)
        return {"clock": turn.game.clock(forest)}


class NoteWeather(Move[Forest]):
    """Note the day's weather. It clears when the next day starts."""

    weather: Line

    def apply(self, turn: Turn[Forest]) -> Outcome:
        turn.world.weather = weather = self.weather.strip()
        turn.say(f"Today's weather: {weather}." if weather else "The weather note is rubbed out.", "time")
        return {}


MOVES: list[type[Move[Forest]]] = [Advance, SetDate, NoteWeather]
