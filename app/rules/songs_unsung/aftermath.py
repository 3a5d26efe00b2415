"""What follows any move: nobody is left holding, or waiting for, someone who is out of it."""

from app.rules.songs_unsung.camp import settle_camp
from app.rules.songs_unsung.catalogue import recognise_new_items
from app.rules.songs_unsung.dying import mind_the_fallen
from app.rules.songs_unsung.morale import mind_morale
from app.rules.songs_unsung.realm import Realm
from app.rules.songs_unsung.sheet import Hero
from app.rules.turn import Turn
from app.rules.world import Prompt

# Prompts for those on their feet. The fallen answer the others too.
FOR_THE_ABLE = ("call", "camp", "escape")


def follow_up(turn: Turn[Realm]) -> None:
    recognise_new_items(turn)
    mind_the_fallen(turn)
    _loosen_grips(turn.world)
    _tidy_prompts(turn)
    settle_camp(turn)
    mind_morale(turn)


def _loosen_grips(realm: Realm) -> None:
    parts = realm.fight.parts if realm.fight else {}
    fled = {hero for hero, part in parts.items() if part.flight == "fled"}
    here = {hero.id: hero for hero in realm.living if hero.id not in fled}
    for creature in realm.creatures.values():
        grappler = here.get(creature.grappled_by or "")
        if not creature.standing or grappler is None or grappler.hindrance:
            creature.grappled_by = None
        if not creature.standing or creature.holding not in here:
            creature.holding = None


def _tidy_prompts(turn: Turn[Realm]) -> None:
    turn.excuse(_cannot_answer)
    for prompt in list(turn.world.prompts.values()):
        if _foe_is_stopped(turn.world, prompt):
            turn.answered(prompt)


def _cannot_answer(prompt: Prompt, hero: Hero) -> bool:
    return not hero.present or hero.dead or (prompt.kind in FOR_THE_ABLE and bool(hero.hindrance))


def _foe_is_stopped(realm: Realm, prompt: Prompt) -> bool:
    if prompt.kind not in ("dodge", "escape"):
        return False
    foe = realm.creatures.get(str(prompt.data.get("foe")))
    if foe is None or not foe.standing or foe.interrupted:
        return True
    if prompt.kind == "escape":
        return foe.grappled_by is None
    parts = realm.fight.parts if realm.fight else {}
    return any(parts[hero].flight == "fled" for hero in prompt.characters if hero in parts)
