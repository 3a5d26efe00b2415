"""Delves, a dungeon turn at a time."""

from typing import Literal

from app.rules.model import Line
from app.rules.move import Move, Outcome
from app.rules.refusals import Refusal
from app.rules.songs_unsung.time.encounters import check_for_encounter
from app.rules.songs_unsung.time.tokens import ask_first, break_camp, pass_time, require_peace
from app.rules.songs_unsung.world.realm import Delve, Realm
from app.rules.turn import Turn

DEEDS = {
    "interact": "goes carefully about it",
    "ransack": "ransacks the area, laying its secrets bare",
    "move": "moves on to the next area",
}


def _delving(realm: Realm) -> Delve:
    if realm.delve is None:
        raise Refusal("The party isn't delving.")
    return realm.delve


class StartDelve(Move[Realm]):
    """Go into a dungeon, where time is counted in turns. `lit` if it has light of its own."""

    name: Line = ""
    lit: bool = False

    def apply(self, turn: Turn[Realm]) -> Outcome:
        realm = turn.world
        require_peace(realm)
        if realm.delve:
            raise Refusal("The party is delving already.")
        realm.delve = Delve(name=self.name.strip(), lit=self.lit)
        turn.say(f"The party enters {realm.delve.name or 'the dungeon'}.", "place", notable=True)
        return {}


class DungeonTurn(Move[Realm]):
    """Take the party's action for ten minutes. Lights burn down. Dice: encounter d6, or two to ransack."""

    action: Literal["interact", "ransack", "move"]

    def apply(self, turn: Turn[Realm]) -> Outcome:
        require_peace(turn.world)
        delve = _delving(turn.world)
        ask_first(turn, break_camp(turn))
        delve.turn += 1
        delve.area += self.action == "move"
        pass_time(turn, f"Turn {delve.turn}: the party {DEEDS[self.action]}.", turns=1)
        encounter = check_for_encounter(turn, 2 if self.action == "ransack" else 1)
        return {"turn": delve.turn, "encounter": encounter, "dark": turn.world.dark}


class LightPlace(Move[Realm]):
    """Say whether this part of the dungeon has light of its own."""

    lit: bool

    def apply(self, turn: Turn[Realm]) -> Outcome:
        _delving(turn.world).lit = self.lit
        turn.say(f"This place has {'light' if self.lit else 'no light'} of its own.", "time")
        return {}


class EndDelve(Move[Realm]):
    """Leave the dungeon. Lights are put out, and keep what is left of them."""

    def apply(self, turn: Turn[Realm]) -> Outcome:
        realm = turn.world
        require_peace(realm)
        name = _delving(realm).name or "the dungeon"
        for light in realm.lights:
            light.lit = False
        realm.delve = None
        turn.say(f"The party leaves {name}.", "place", notable=True)
        return {}


MOVES: list[type[Move[Realm]]] = [StartDelve, DungeonTurn, LightPlace, EndDelve]
