"""Falling at 0 HP, the secret countdown, scars, and death by fatigue."""

from app.rules.model import TEXT_LENGTH, Id
from app.rules.move import Move, Outcome
from app.rules.refusals import Refusal
from app.rules.songs_unsung import lore
from app.rules.songs_unsung.realm import Realm
from app.rules.songs_unsung.sheet import DEADLY_FATIGUE, Hero
from app.rules.turn import Turn
from app.rules.words import counted, listed
from app.rules.world import NARRATOR


def tire(turn: Turn[Realm], heroes: list[Hero]) -> None:
    """A fatigue each, given by the Referee's move, who is warned first if it would kill."""
    if doomed := [hero.name for hero in heroes if hero.fatigue + 1 >= DEADLY_FATIGUE]:
        turn.require_confirmation(f"A tenth fatigue will kill {listed(doomed)}.")
    for hero in heroes:
        hero.fatigue += 1


def _die(turn: Turn[Realm], hero: Hero, how: str) -> None:
    hero.dead, hero.raging, hero.blessed = True, False, False
    turn.world.countdowns.pop(hero.id, None)
    turn.say(f"{hero.name} dies {how}.", "harm", about=[hero], notable=True)


def _whisper_countdown(turn: Turn[Realm], hero: Hero) -> None:
    left = counted(turn.world.countdowns[hero.id], "turn")
    turn.say(f"{hero.name} has {left} to live.", "harm", audience=NARRATOR, about=[hero])


def count_down(turn: Turn[Realm]) -> None:
    """A turn passes for the dying."""
    realm = turn.world
    for hero in realm.living:
        if hero.dying and hero.id in realm.countdowns:
            realm.countdowns[hero.id] -= 1
            if realm.countdowns[hero.id] > 0:
                _whisper_countdown(turn, hero)
            else:
                _die(turn, hero, "of their wounds")


def mind_the_fallen(turn: Turn[Realm]) -> None:
    """Whichever move changed HP or fatigue, this is what follows."""
    realm = turn.world
    for hero in realm.characters.values():
        was = turn.before.characters.get(hero.id, hero)
        if hero.max_hp < was.max_hp:
            hero.hp = min(hero.hp, hero.max_hp)
        if hero.fatigue >= DEADLY_FATIGUE > was.fatigue and not hero.dead:
            _die(turn, hero, "of fatigue")
        hero.stable = hero.stable and hero.hp == 0
        if hero.dying and hero.id not in realm.countdowns:
            hero.raging = False
            turn.say(f"{hero.name} falls, and is dying.", "harm", about=[hero], notable=True)
            realm.countdowns[hero.id] = turn.dice.throw(4, 1, "the countdown", secret=True).face
            _whisper_countdown(turn, hero)
        elif not hero.dying and realm.countdowns.pop(hero.id, None) is not None and not hero.dead:
            scar = turn.dice.pick([each for each in lore.SCARS if each not in hero.scars] or lore.SCARS)
            hero.scars = f"{hero.scars}\n{scar}".strip()[:TEXT_LENGTH]
            turn.say(
                f"{hero.name} will live, with a scar: {scar.lower()}.", "harm", about=[hero], notable=True
            )


def require_dying(hero: Hero) -> None:
    if not hero.dying:
        raise Refusal(f"{hero.name} isn't dying.")


class CountDown(Move[Realm]):
    """Let one turn pass for the dying, outside a fight's own count."""

    def apply(self, turn: Turn[Realm]) -> Outcome:
        if not any(hero.dying and hero.id in turn.world.countdowns for hero in turn.world.living):
            raise Refusal("Nobody is dying.")
        count_down(turn)
        return {}


class Stabilise(Move[Realm]):
    """Stop a character's death countdown. They stay at 0 HP."""

    character: Id

    def apply(self, turn: Turn[Realm]) -> Outcome:
        hero = turn.world.character(self.character)
        require_dying(hero)
        hero.stable = True
        turn.say(f"{hero.name} is stabilised.", about=[hero])
        return {}


MOVES: list[type[Move[Realm]]] = [CountDown, Stabilise]
