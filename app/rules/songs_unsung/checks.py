"""The arithmetic of tests and saves. Rolling and the odds both go through `Check.passes`."""

from dataclasses import dataclass

from app.rules.dice import Dice
from app.rules.model import Id, Json
from app.rules.move import Move, Outcome
from app.rules.odds import Odds, die, tally
from app.rules.songs_unsung.realm import Realm
from app.rules.songs_unsung.sheet import Attribute, Hero
from app.rules.turn import Turn
from app.rules.words import added, plain

TARGET, SHIFT = 12, 4
BLESSING = 3

Mod = tuple[str, int]


@dataclass(frozen=True)
class Check:
    mods: list[Mod]
    target: int = TARGET
    # In combat a natural 20 always works, and a natural 1 always fails.
    combat: bool = False
    blind: bool = False

    @property
    def mod(self) -> int:
        return sum(mod for _, mod in self.mods)

    def passes(self, face: int) -> bool:
        if self.blind:
            return False
        if self.combat and face in (1, 20):
            return face == 20
        return face + self.mod >= self.target

    def odds(self, results: tuple[str, str] = ("failure", "success")) -> Odds:
        dice = f"d20 {added(self.mod)}" if self.mod else "d20"
        summary = "Nothing can be seen" if self.blind else f"{dice}, needing {plain(self.target)}"
        return Odds(tally(results, lambda face: results[self.passes(face)], die(20)), summary)

    def throw(self, dice: Dice, purpose: str) -> "Result":
        return Result(self, dice.throw(20, 1, purpose).face)


@dataclass(frozen=True)
class Result:
    check: Check
    face: int

    @property
    def total(self) -> int:
        return self.face + self.check.mod

    @property
    def success(self) -> bool:
        return self.check.passes(self.face)

    @property
    def critical(self) -> bool:
        return self.check.combat and self.face == 20 and self.success

    @property
    def fumble(self) -> bool:
        return self.check.combat and self.face == 1

    @property
    def verdict(self) -> str:
        if self.check.blind:
            return "a failure, with no light to see by"
        word = "critical" if self.critical else "fumble" if self.fumble else ""
        return f"{plain(self.total)}, a {word or ('success' if self.success else 'failure')}"

    @property
    def outcome(self) -> Outcome:
        return {"total": self.total, "success": self.success}

    @property
    def data(self) -> Json:
        """What the journal draws under the entry's sentence."""
        terms = " ".join(f"{added(mod)} {reason}" for reason, mod in self.check.mods if mod)
        total = f"{self.face} {terms} = {plain(self.total)}" if terms else str(self.face)
        return self.outcome | {"working": f"{total} against {plain(self.check.target)}"}


def a_test(
    hero: Hero,
    attribute: Attribute,
    *more: Mod,
    easy: bool = False,
    hard: bool = False,
    combat: bool = False,
    blind: bool = False,
) -> Check:
    mods = [(attribute.upper(), hero.score(attribute)), *more]
    mods += [("blessing", BLESSING * hero.blessed), ("fatigue", -hero.fatigue)]
    return Check(mods, TARGET + SHIFT * (hard - easy), combat, blind)


def a_save(hero: Hero) -> Check:
    return Check([("fatigue", -hero.fatigue)], hero.save_dc)


class HeroMove(Move[Realm]):
    """A move made by one character's player."""

    who = "owner"

    character: Id

    def hero(self, turn: Turn[Realm]) -> Hero:
        hero = turn.world.character(self.character)
        hero.require_able()
        return hero


class Trying(HeroMove):
    """The fields of every move that makes a test."""

    easy: bool = False
    hard: bool = False
    # The test needs sight, so it fails in the dark.
    sight: bool = False

    def test(
        self, turn: Turn[Realm], attribute: Attribute, *more: Mod, easy: bool = False, combat: bool = False
    ) -> Check:
        realm = turn.world
        return a_test(
            self.hero(turn),
            attribute,
            *more,
            easy=self.easy or easy,
            hard=self.hard,
            combat=combat or realm.fight is not None,
            blind=self.sight and realm.dark,
        )
