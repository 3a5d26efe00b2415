"""Making a character, by choice or by surprise."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from app.rules.dice import Dice
from app.rules.model import Id, Model, Name, Text
from app.rules.move import Move, Outcome
from app.rules.odds import Odds
from app.rules.refusals import Refusal
from app.rules.songs_unsung import lore
from app.rules.songs_unsung.catalogue import hand_over, key_of, spell_list, standard
from app.rules.songs_unsung.realm import Realm
from app.rules.songs_unsung.sheet import ATTRIBUTES, Attribute, Background, Fluency, Hero, Language
from app.rules.turn import Turn
from app.rules.words import listed, signed

STARTING_SPELLS = 2
# In half points.
COST: dict[Fluency, int] = {"speaks": 1, "reads": 2}

Languages = dict[Language, Fluency]


def language_halves(realm: Realm, hero: Hero) -> int:
    return max(1, 2 + realm.settings.extra_half_language + 2 * hero.mnd)


def halves_spent(languages: Languages) -> int:
    return sum(COST[fluency] for fluency in languages.values())


def in_points(halves: int) -> str:
    return f"{halves // 2 or ''}{'½' if halves % 2 else ''}" or "0"


def _learn(turn: Turn[Realm], hero: Hero, languages: Languages, *, freely: bool = False) -> None:
    # More may have been granted already, and that mustn't stop a swap.
    allowed = max(language_halves(turn.world, hero), halves_spent(hero.languages))
    if halves_spent(languages) > allowed and not freely:
        raise Refusal(
            f"{hero.name}'s language points come to {in_points(allowed)}, and that would take "
            f"{in_points(halves_spent(languages))}. Speaking costs ½; speaking and reading, 1."
        )
    hero.languages = languages


def _starting_spells(realm: Realm, dice: Dice, school: str | None) -> list[str]:
    spells = spell_list(realm)
    schools = list(dict.fromkeys(spell.school for spell in spells))
    if school and key_of(school) not in map(key_of, schools):
        raise Refusal(f"There is no school called “{school}”. There are: {listed(schools) or 'none'}.")
    chosen = key_of(school or (dice.pick(schools) if schools else ""))
    return dice.shuffled([spell.name for spell in spells if key_of(spell.school) == chosen])[:STARTING_SPELLS]


class Choices(Model):
    name: Name
    background: Background | Literal["d12"] = "d12"
    school: Name | None = None
    # 3d6 totals that were thrown at the table.
    totals: dict[Attribute, Annotated[int, Field(ge=3, le=18)]] = Field(default_factory=dict)
    hp: int | None = Field(default=None, ge=1, le=6)
    languages: Languages = Field(default_factory=dict)
    description: Text = ""

    def make(self, turn: Turn[Realm], dice: Dice) -> Hero:
        realm = turn.world
        totals = {each: self.totals.get(each) or dice.throw(6, 3, each.upper()).total for each in ATTRIBUTES}
        hp = self.hp or dice.throw(6, 1, "HP").face
        background = self.background
        if background == "d12":
            background = get_args(Background)[dice.throw(12, 1, "the background").face - 1]
        scores = {str(attribute): realm.settings.score_of(total) for attribute, total in totals.items()}
        sheet = {"id": turn.new_id(), "background": background, "hp": hp, "max_hp": hp}
        hero = Hero.model_validate(sheet | scores | self.show("name", "description"))
        _learn(turn, hero, self.languages)
        if pool := hero.feature.get("casts_with"):
            setattr(hero, pool, 1)
            hero.spells = _starting_spells(realm, dice, self.school)
        turn.welcome(hero)
        for name in [*lore.EVERYONES_GEAR, *hero.feature["gear"]]:
            hand_over(turn, hero.id, standard(realm, name))
        working = ", ".join(f"{each.upper()} {signed(score)}" for each, score in scores.items())
        text = f"{hero.name} the {background.title()} takes to the road."
        turn.say(text, "story", about=[hero], notable=True, data={"working": f"{working}, {hp} HP"})
        return hero


class Create(Move[Realm], Choices):
    """Make a character. What is left out is thrown. Dice: 3d6 each for STR, DEX, MND, WIL; d6 HP; d12."""

    who = "anyone"
    undo_by = "mover"

    def apply(self, turn: Turn[Realm]) -> Outcome:
        return {"character": self.make(turn, turn.dice).id}


def surprise(
    turn: Turn[Realm], background: Background | Literal["d12"] = "d12", hp: int | None = None
) -> Hero:
    # Dice of its own: nobody wants to tap in fourteen faces for a surprise.
    dice = Dice(turn.dice.chance)
    taken = {word for hero in turn.world.characters.values() for word in hero.name.split()}
    words = [dice.pick([n for n in names if n not in taken] or names) for names in (lore.NAMES, lore.BYNAMES)]
    hero = Choices(name=" ".join(words), background=background, hp=hp).make(turn, dice)
    left = language_halves(turn.world, hero)
    common, *others = get_args(Language)
    for language in [common, *dice.shuffled(others)]:
        if left:
            hero.languages[language] = "reads" if left > 1 and dice.pick([True, False]) else "speaks"
            left -= COST[hero.languages[language]]
    return hero


class CreateRandom(Move[Realm]):
    """Surprise me: a whole, named character."""

    who = "anyone"
    undo_by = "mover"

    def apply(self, turn: Turn[Realm]) -> Outcome:
        return {"character": surprise(turn).id}


class ChooseLanguages(Move[Realm]):
    """Set all of a character's languages. The Referee may go past their points."""

    who = "owner"
    undo_by = "mover"

    character: Id
    languages: Languages = Field(default_factory=dict)

    def apply(self, turn: Turn[Realm]) -> Outcome:
        hero = turn.world.character(self.character)
        _learn(turn, hero, self.languages, freely=turn.actor.narrates)
        known = [f"{fluency} {language.title()}" for language, fluency in self.languages.items()]
        turn.say(f"{hero.name} {listed(known) or 'has no language'}.", about=[hero])
        return {}

    def odds(self, turn: Turn[Realm]) -> Odds:
        hero = turn.world.character(self.character)
        _learn(turn, hero, self.languages, freely=turn.actor.narrates)
        spent, allowed = halves_spent(self.languages), language_halves(turn.world, hero)
        return Odds(summary=f"Points spent: {in_points(spent)} of {in_points(allowed)}.")


MOVES: list[type[Move[Realm]]] = [Create, CreateRandom, ChooseLanguages]
