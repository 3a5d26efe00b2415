"""The day and its travel tokens."""

from pydantic import Field

from app.rules.hexmap import Hex
from app.rules.move import Move, Outcome
from app.rules.odds import Odds
from app.rules.refusals import Malformed, Refusal
from app.rules.songs_unsung.chart import COSTS, Going, going_of
from app.rules.songs_unsung.checks import HeroMove
from app.rules.songs_unsung.dying import tire
from app.rules.songs_unsung.encounters import check_for_encounter, close_prompts
from app.rules.songs_unsung.passing import break_camp, pass_time, require_peace, require_token, spend
from app.rules.songs_unsung.realm import LAST_DAY, WATCHES, Day, Realm
from app.rules.songs_unsung.sheet import Hero, Today
from app.rules.turn import Turn
from app.rules.words import counted, listed

LONGEST_DOWNTIME = 3650


def unrested(realm: Realm) -> list[Hero]:
    """Those whom the next dawn would tire."""
    return [hero for hero in realm.living if realm.day.on_the_road and not hero.today.rested]


def _end_day(turn: Turn[Realm]) -> str:
    realm = turn.world
    require_peace(realm)
    weary = unrested(realm)
    tire(turn, weary)
    break_camp(turn)
    for hero in realm.characters.values():
        hero.today = Today()
    close_prompts(turn, "encounter")
    return f" A fatigue for {listed(hero.name for hero in weary)}, who had no rest." if weary else ""


def _press_on(realm: Realm) -> str:
    """Put the tokens at hand toward the hex being entered."""
    paid = min(realm.owed, realm.day.tokens)
    if not paid:
        return ""
    spend(realm, "travel", paid)
    realm.owed -= paid
    if realm.owed:
        return f" The hex takes {counted(paid, 'token')}, and still needs {realm.owed}."
    return f" Finishing the hex takes {counted(paid, 'token')}."


class StartDay(Move[Realm]):
    """Start the next day, with four travel tokens. Dice: weather d6, encounter d6; each happens on 1."""

    def apply(self, turn: Turn[Realm]) -> Outcome:
        realm = turn.world
        weary = _end_day(turn)
        foul = turn.dice.throw(6, 1, "the weather").face == 1
        realm.day = Day(number=min(LAST_DAY, realm.day.number + 1), foul=foul, on_the_road=True)
        weather = "foul: hexes cost double" if foul else "fair"
        # Dawn isn't an action, so it takes nothing from a kept watch.
        watched = realm.watched
        pass_time(turn, f"Day {realm.day.number} dawns {weather}.{weary}{_press_on(realm)}", days=1)
        realm.watched = watched
        return {"foul": foul, "encounter": check_for_encounter(turn), "tokens": realm.day.tokens}


class EnterHex(Move[Realm]):
    """Enter a hex for 1, 2 or 3 tokens, doubled by foul weather. What doesn't fit is paid the next day."""

    # With a `hex`, this overrides what the map says of it.
    terrain: Going | None = None
    hex: Hex | None = None
    # At an overloaded character's half speed.
    slowed: bool = False

    def going(self, realm: Realm) -> Going:
        mapped = going_of(realm.map.require_step(self.hex)) if self.hex else None
        if going := self.terrain or mapped:
            return going
        raise Malformed("Give the `terrain` (easy, moderate or difficult), or a `hex` of the map.")

    def cost(self, realm: Realm) -> int:
        cost = COSTS[self.going(realm)] * (2 if realm.day.foul else 1) * (2 if self.slowed else 1)
        require_token(realm)
        if realm.delve:
            raise Refusal("The party is delving. Leave the dungeon first.")
        return cost

    def apply(self, turn: Turn[Realm]) -> Outcome:
        realm = turn.world
        cost = self.cost(realm)
        break_camp(turn)
        paid = min(cost, realm.day.tokens)
        spend(realm, "travel", paid)
        realm.owed = cost - paid
        if self.hex:
            realm.map.step(self.hex)
        unmapped = f"{'an' if self.terrain == 'easy' else 'a'} {self.terrain} hex"
        text = f"The party enters {realm.map.name_of(self.hex) if self.hex else unmapped}"
        text += f", for {counted(cost, 'token')}{f', {realm.owed} of them tomorrow' if realm.owed else ''}."
        named = bool(self.hex and realm.map.place(self.hex).name)
        pass_time(turn, text, "place", notable=named)
        return {"cost": cost, "tokens": realm.day.tokens, "owed": realm.owed}

    def odds(self, turn: Turn[Realm]) -> Odds:
        return Odds(summary=f"It takes {counted(self.cost(turn.world), 'token')}.")


class MakeHaste(Move[Realm]):
    """Once a day: one more token, and a fatigue for each who isn't mounted."""

    def apply(self, turn: Turn[Realm]) -> Outcome:
        realm = turn.world
        require_peace(realm)
        if not realm.day.on_the_road:
            raise Refusal("The day hasn't started. Start it first.")
        if realm.day.hasted:
            raise Refusal("The party can make haste only once a day.")
        walkers = [hero for hero in realm.living if not hero.mounted]
        tire(turn, walkers)
        realm.day.hasted = True
        weary = f", and a fatigue for {listed(hero.name for hero in walkers)}" if walkers else ""
        turn.say(f"The party makes haste: one more token{weary}.{_press_on(realm)}", "time", about=walkers)
        return {"tokens": realm.day.tokens}


class SpendToken(Move[Realm]):
    """Spend a travel token on anything else, such as a search or a long talk."""

    def apply(self, turn: Turn[Realm]) -> Outcome:
        require_token(turn.world)
        watch = turn.world.day.watch
        spend(turn.world, "other")
        pass_time(turn, f"The {watch} passes.")
        return {"tokens": turn.world.day.tokens}


class TakeDowntime(Move[Realm]):
    """Pass days somewhere safe, with no tokens or rolls. With `recover`, everyone ends hale and fresh."""

    days: int = Field(default=1, ge=1, le=LONGEST_DOWNTIME)
    recover: bool = False

    def apply(self, turn: Turn[Realm]) -> Outcome:
        realm = turn.world
        if self.recover:
            for hero in realm.living:
                hero.heal(hero.max_hp)
                hero.fatigue, hero.today.rested = 0, True
        weary = _end_day(turn)
        realm.day, realm.owed, realm.watched = Day(number=min(LAST_DAY, realm.day.number + self.days)), 0, 0
        recovered = " Everyone recovers." if self.recover else weary
        pass_time(
            turn, f"The party takes {counted(self.days, 'day')} of downtime.{recovered}", days=self.days
        )
        return {"day": realm.day.number}


class SetDay(Move[Realm]):
    """Put the day, its tokens and its weather right. No time passes for anyone."""

    override = True

    day: int = Field(ge=1, le=LAST_DAY)
    tokens: int = Field(ge=0, le=len(WATCHES) + 1)
    foul: bool = False

    def apply(self, turn: Turn[Realm]) -> Outcome:
        day = turn.world.day
        day.number, day.foul, day.on_the_road = self.day, self.foul, True
        day.hasted = day.hasted or self.tokens > len(WATCHES)
        day.spent = day.spent[: day.length - self.tokens]
        spend(turn.world, "other", day.tokens - self.tokens)
        turn.world.owed = 0
        weather = "foul" if self.foul else "fair"
        turn.say(f"It is day {day.number}, and {weather}, with {counted(day.tokens, 'token')} left.", "time")
        return {"tokens": day.tokens}


class Mount(HeroMove):
    """Ride, or go on foot. Haste doesn't tire a rider."""

    undo_by = "mover"

    mounted: bool = True

    def apply(self, turn: Turn[Realm]) -> Outcome:
        hero = turn.world.character(self.character)
        hero.mounted = self.mounted
        turn.say(f"{hero.name} {'rides' if self.mounted else 'goes on foot'}.", about=[hero])
        return {}


MOVES: list[type[Move[Realm]]] = [StartDay, EnterHex, MakeHaste, SpendToken, TakeDowntime, SetDay, Mount]
