"""How earlier releases' campaigns become today's."""

from app.rules.model import Json
from app.rules.pilgrims_passages.world.sheet import SEASONS


def date_the_season(world: Json) -> None:
    """A season without dates becomes its first day."""
    if world.get("season") in SEASONS:
        world["time"] = 60 * SEASONS.index(world.pop("season"))
