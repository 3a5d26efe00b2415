"""Striking a blow."""

from fractions import Fraction

from app.rules.model import Id
from app.rules.move import Move, Outcome
from app.rules.odds import Odds
from app.rules.refusals import Refusal
from app.rules.songs_unsung.battlefield import Creature
from app.rules.songs_unsung.checks import Check, Trying
from app.rules.songs_unsung.damage import throw_damage
from app.rules.songs_unsung.gear import Thing
from app.rules.songs_unsung.pack import Pack
from app.rules.songs_unsung.realm import Realm
from app.rules.songs_unsung.rounds import bend, part_of, take_action
from app.rules.songs_unsung.sheet import Hero
from app.rules.songs_unsung.wounds import Blow, Tale, target_of
from app.rules.turn import Turn

FISTS, BRAWLERS_FISTS, ON_THE_GRAPPLED = "d4", "d6", "d10"
RESULTS = ("miss", "hit")


def fists(pack: Pack, *, grappled: bool = False) -> str:
    brawling = ON_THE_GRAPPLED if grappled else BRAWLERS_FISTS
    return (brawling if pack.hero.background == "brawler" else FISTS) + (
        "+1" if pack.first("knuckles") else ""
    )


class Strike(Trying):
    """Attack with a carried `weapon`, or unarmed. Dice: the d20, then the damage dice if it hits."""

    target: Id | None = None
    weapon: Id | None = None
    # A melee weapon, used at range.
    thrown: bool = False
    # For an Assassin, who then needs no d20 and throws a further d6 last.
    unsuspecting: bool = False

    def apply(self, turn: Turn[Realm]) -> Outcome:
        hero, weapon, target = self._aim(turn)
        check = self._check(turn)
        friendly = isinstance(target, Hero) or (target is not None and target.side == "party")
        if friendly and not hero.raging:
            bend(turn, "Only the Referee can let a character strike an ally, unless in a rage.")
        part = take_action(turn, hero, "strike", attack=True)
        part.easy_attack = False
        result = None if self._sure(hero) else check.throw(turn.dice, "the strike")
        critical = result is not None and result.critical
        tale = Tale(turn, about=[hero], notable=critical)
        means = f"with {weapon.name}" if weapon else "unarmed"
        deed = f"{hero.name} strikes{' ' + target.name if target else ''} {means}"
        if result and not result.success:
            verdict = result.verdict if result.fumble or check.blind else "a miss"
            tale.tell(f"{deed}: {verdict}.", data=result.data, again=self)
            return result.outcome | {"damage": 0}
        rolled = self._damage(turn, critical)
        if target:
            tale.land(Blow(rolled, mega=weapon is not None and weapon.deals_mega), target)
            part.calm_tries += friendly and hero.raging
        if isinstance(target, Creature) and not self._ranged(weapon):
            target.engaged = hero.id
            if weapon is None and hero.background == "brawler":
                _seize(tale, hero, target)
        hit = "a critical hit" if critical else "a hit" if result else "a sure hit"
        tale.tell(f"{deed}: {hit} for {rolled}.", data=result.data if result else None, again=self)
        return (result.outcome if result else {"success": True}) | {"damage": rolled}

    def odds(self, turn: Turn[Realm]) -> Odds:
        if self._sure(self.hero(turn)):
            return Odds({"miss": Fraction(0), "hit": Fraction(1)}, "The unsuspecting are always hit")
        return self._check(turn).odds(RESULTS)

    def _aim(self, turn: Turn[Realm]) -> tuple[Hero, Thing | None, Creature | Hero | None]:
        realm, hero = turn.world, self.hero(turn)
        weapon = realm.item(self.weapon) if self.weapon else None
        if weapon and (weapon.holder != hero.id or not weapon.damage):
            raise Refusal(f"{weapon.name} isn't one of {hero.name}'s weapons.")
        return hero, weapon, target_of(realm, self.target) if self.target else None

    def _sure(self, hero: Hero) -> bool:
        return self.unsuspecting and hero.background == "assassin"

    def _ranged(self, weapon: Thing | None) -> bool:
        return weapon is not None and (weapon.kind == "ranged" or self.thrown)

    def _check(self, turn: Turn[Realm]) -> Check:
        hero, weapon, target = self._aim(turn)
        held = isinstance(target, Creature) and target.grappled_by == hero.id
        easy = part_of(turn.world, hero).easy_attack or (held and (weapon is None or weapon.one_handed))
        bonus = ("advances", hero.strike_bonus)
        return self.test(turn, "dex" if self._ranged(weapon) else "str", bonus, easy=easy, combat=True)

    def _damage(self, turn: Turn[Realm], critical: bool) -> int:
        hero, weapon, target = self._aim(turn)
        grappled = isinstance(target, Creature) and target.grappled_by is not None
        dice = weapon.damage if weapon else fists(Pack.of(turn.world, hero), grappled=grappled)
        rolled = throw_damage(turn.dice, dice, doubled=critical)
        if self._sure(hero):
            rolled += turn.dice.throw(6, 1, "the unseen blow").face
        return rolled * 2 if hero.raging and not self._ranged(weapon) else rolled


def _seize(tale: Tale, brawler: Hero, target: Creature) -> None:
    if not target.standing or target.grappled_by or target.is_unit:
        return
    face = tale.turn.dice.throw(20, 1, "its save", secret=True).face
    tale.hidden.append(f"Its save is {face} against DC {target.save_dc}.")
    if face < target.save_dc:
        target.grappled_by = brawler.id
        tale.seen.append(f"{target.name} is grappled.")


MOVES: list[type[Move[Realm]]] = [Strike]
