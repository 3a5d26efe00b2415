"""Creature against creature: allies and units fighting foes."""

from app.rules.model import Id
from app.rules.move import Move, Outcome
from app.rules.refusals import Forbidden, Refusal
from app.rules.songs_unsung.battlefield import Creature
from app.rules.songs_unsung.checks import Check
from app.rules.songs_unsung.damage import throw_damage
from app.rules.songs_unsung.realm import Realm
from app.rules.songs_unsung.rounds import bend
from app.rules.songs_unsung.wounds import Blow, Tale
from app.rules.turn import Turn


class Clash(Move[Realm]):
    """One creature attacks another; the party's side tests to hit or to dodge. Dice: d20, then damage."""

    who = "anyone"

    creature: Id
    target: Id
    area: bool = False

    def apply(self, turn: Turn[Realm]) -> Outcome:
        realm = turn.world
        attacker, target = realm.opponent(self.creature), realm.opponent(self.target)
        self._check(turn, attacker, target)
        ours = attacker if attacker.side == "party" else target
        leader = realm.characters.get(ours.leader or "")
        led = leader is not None and not leader.hindrance and not leader.away
        result = Check([("bonus", ours.bonus), ("leader", led)], combat=True).throw(turn.dice, ours.name)
        hit, tale = result.success == (ours is attacker), Tale(turn)
        attacker.acted = True
        if hit:
            rolled = throw_damage(turn.dice, attacker.damage, doubled=result.critical or result.fumble)
            tale.land(Blow(rolled, from_unit=attacker.is_unit, area=self.area), target)
        tale.tell(
            f"{attacker.name} attacks {target.name}, and {'hits' if hit else 'misses'}.", data=result.data
        )
        return result.outcome | {"hit": hit}

    def _check(self, turn: Turn[Realm], attacker: Creature, target: Creature) -> None:
        leader = turn.world.characters.get(attacker.leader or "")
        if not turn.actor.narrates and not (leader and turn.actor.plays(leader)):
            raise Forbidden(f"Only its leader or the Referee can send {attacker.name} in.")
        if attacker.side == target.side:
            raise Refusal(f"{attacker.name} and {target.name} are on the same side.")
        if attacker.interrupted:
            bend(turn, f"{attacker.name} was interrupted, and can act no more this turn.")
        if attacker.side == "party" and (attacker.acted or turn.world.fighting().side != "party"):
            bend(turn, f"{attacker.name} can attack once, on the party's turn.")


MOVES: list[type[Move[Realm]]] = [Clash]
