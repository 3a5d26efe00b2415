"""Whether a screen should still say what to do first."""

from app.rules.common.campaign.sample import SAMPLE
from app.rules.kit.world import AnyWorld
from app.rules.model import Json


def first_steps(world: AnyWorld, newest: list[Json]) -> bool:
    """In a sample, until someone rolls, time passes, or other play pushes its entry out of the `newest`."""
    for entry in newest:
        if SAMPLE in entry["data"]:
            return world.session is not None
        if entry["kind"] in ("roll", "time") and "makes_character" not in entry["data"]:
            break
    return False
