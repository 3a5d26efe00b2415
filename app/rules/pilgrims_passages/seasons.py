"""Rests, the weather, and the turning of the seasons."""

from pydantic import Field

from app.rules.model import Name
from app.rules.move import Move, Outcome
from app.rules.pilgrims_passages import lore
from app.rules.pilgrims_passages.archipelago import Archipelago, Weather
from app.rules.pilgrims_passages.load import max_stamina
from app.rules.pilgrims_passages.sheet import SEASONS, Season
from app.rules.pilgrims_passages.stamina import scar_prompts
from app.rules.refusals import Refusal
from app.rules.turn import Turn
from app.rules.words import listed

FOUL = -4


def following(season: Season) -> Season:
    return SEASONS[(SEASONS.index(season) + 1) % len(SEASONS)]


class Rest(Move[Archipelago]):
    """End the day: the party regains Stamina. Dice: 2d6 for the next day's weather."""

    def apply(self, turn: Turn[Archipelago]) -> Outcome:
        world = turn.world
        name, modifier = lore.SEASONS[world.season]["weather"][turn.dice.throw(6, 2, "the weather").total - 2]
        world.weather = Weather(name=name, modifier=modifier)
        for pilgrim in world.party:
            most = max_stamina(world, pilgrim)
            rested = min(most, pilgrim.stamina + (world.settings.rest_restores or most))
            pilgrim.stamina = max(pilgrim.stamina, rested)
            # Stamina that comes back this way doesn't show that the fall was a slip of the finger.
            for prompt in scar_prompts(world, pilgrim):
                prompt.data["rested"] = True
        text = f"The party Rests. The new day's weather: {world.weather}."
        turn.say(text, "time", about=world.party, notable=True, data={} if modifier <= FOUL else {"days": 1})
        return {"weather": world.weather.model_dump()}


class TurnSeason(Move[Archipelago]):
    """Turn to the next season, or `to` any other, and hold its festival. The weather stays until a Rest."""

    to: Season | None = None

    def apply(self, turn: Turn[Archipelago]) -> Outcome:
        world = turn.world
        if self.to == world.season:
            raise Refusal(f"It is {world.season.capitalize()} already.")
        closing = lore.SEASONS[world.season].get("closing")
        world.season = self.to or following(world.season)
        season = lore.SEASONS[world.season]
        followers = [pilgrim for pilgrim in world.party if pilgrim.spirit == world.season]
        spirit = f"The Spirit of {listed(season['domains'])} walks"
        spirit += f", whom {listed(each.name for each in followers)} came to follow." if followers else "."
        told = [closing, f"{world.season.capitalize()} comes.", spirit, season["festival"]]
        turn.say(" ".join(filter(None, told)), "time", about=followers, notable=True)
        return {"season": world.season, "festival": season["festival"]}


class SetWeather(Move[Archipelago]):
    """Choose today's weather, in place of what was thrown."""

    override = True

    name: Name
    modifier: int = Field(default=0, ge=-10, le=10)

    def apply(self, turn: Turn[Archipelago]) -> Outcome:
        turn.world.weather = Weather(name=self.name, modifier=self.modifier)
        turn.say(f"The weather changes: {turn.world.weather}.", "time")
        return {}
