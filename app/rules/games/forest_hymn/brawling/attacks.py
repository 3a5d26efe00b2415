"""Brawling: a Q&A roll that either hits or misses."""

from collections import Counter
from typing import Annotated

from pydantic import BeforeValidator, Field

from app.rules.games.forest_hymn.brawling.fighters import (
    Fighter,
    fighter,
    fighters,
    hurt,
    require_turn,
    take_turn,
    the_brawl,
)
from app.rules.games.forest_hymn.rolls.question import Question
from app.rules.games.forest_hymn.rolls.roll import MOST_EXTRA, Answer, Asking
from app.rules.games.forest_hymn.world.forest import Brawl, Forest, Side
from app.rules.games.forest_hymn.world.places import name_of, out_of_reach
from app.rules.games.forest_hymn.world.script import Health, Note, Role
from app.rules.games.forest_hymn.world.sheet import Adventurer, Score, spend_snowball
from app.rules.kit.checks import Bands
from app.rules.model import NAME_LENGTH, Id, Model, Name
from app.rules.move import Move, Outcome
from app.rules.odds import Odds
from app.rules.records.record import put
from app.rules.refusals import Forbidden, Refusal
from app.rules.turn import Turn
from app.rules.words import listed, mid_sentence, plain

MOST_NEW_FOES = 20


class Foe(Model):
    """A cast member made on the spot. Without a name, there is none."""

    name: Name | None = None
    count: int = Field(default=1, ge=1, le=20, description="Several are numbered.")
    agility: Score = 10
    defense: Score = 10
    health: Health = 3
    numbers_shown: bool = True
    stays: bool = Field(default=True, description="If not, they leave the cast when the brawl ends.")


def _in_order(rows: object) -> object:
    """A form sends its rows by number."""
    return list(rows.values()) if isinstance(rows, dict) else rows


def _make_foes(turn: Turn[Forest], foes: list[Foe], stage: str | None) -> dict[str, Foe]:
    """By the id of each new cast member, what it was made from."""
    wanted = [(foe.name, foe) for foe in foes if foe.name for _ in range(foe.count)]
    if len(wanted) > MOST_NEW_FOES:
        raise Refusal(f"A brawl can start with at most {MOST_NEW_FOES} new foes.")
    totals, seen, made = Counter(name for name, _ in wanted), Counter[str](), {}
    for name, foe in wanted:
        seen[name] += 1
        title = f"{name[: NAME_LENGTH - 3]} {seen[name]}" if totals[name] > 1 else name
        role = Role(**foe.model_dump(exclude={"name", "count", "stays"}), stage=stage)
        made[put(turn.world.notes, Note(id=turn.new_id(), section="cast", title=title, role=role)).id] = foe
    return made


def _require_fit(forest: Forest, id: str) -> None:
    figure = forest.figure(id)
    if isinstance(figure, Adventurer) and not figure.present:
        raise Refusal(f"{figure.name} isn't with the party just now.")
    if figure.role.beaten if isinstance(figure, Note) else figure.unconscious:
        raise Refusal(f"{name_of(figure)} has too many wounds to brawl.")


class StartBrawl(Move[Forest]):
    """Start a brawl: `side` (the party, by default) goes first, `against` others or new foes."""

    side: list[Id] = Field(default_factory=list, max_length=40)
    against: list[Id] = Field(default_factory=list, max_length=40)
    foe: Foe = Field(default_factory=Foe)
    more_foes: Annotated[list[Foe], Field(max_length=10), BeforeValidator(_in_order)] = Field(
        default_factory=list, description="Of other kinds than `foe`."
    )
    foes_first: bool = False
    picked: bool = Field(default=False, description="If nobody is named, refuse rather than take everyone.")

    def apply(self, turn: Turn[Forest]) -> Outcome:
        forest, against = turn.world, list(self.against)
        if forest.brawl:
            raise Refusal("A brawl is going on already. End it, or let the others join it.")
        party = [each.id for each in forest.party if not (each.unconscious or self.picked)]
        side = [each for each in self.side or party if each not in against]
        stage = next((forest.characters[each].stage for each in side if each in forest.characters), None)
        made = _make_foes(turn, [self.foe, *self.more_foes], stage)
        against += made
        if not (side and against):
            raise Refusal("A brawl needs someone on each side. Pick who they face, or name a new foe.")
        for each in (*side, *against):
            _require_fit(forest, each)
        first, second = (against, side) if self.foes_first else (side, against)
        sides: dict[str, Side] = {**dict.fromkeys(first, 1), **dict.fromkeys(second, 2)}
        forest.brawl = Brawl(sides=sides, throwaway=[id for id, foe in made.items() if not foe.stays] or None)
        one, other = (
            listed(mid_sentence(each.name) for each in fighters(forest) if each.side == n) for n in (1, 2)
        )
        turn.say(f"A brawl breaks out: {one} against {other}.", "story", notable=True)
        return {"foe": next(iter(made), None), "foes": list(made)}


class JoinBrawl(Move[Forest]):
    """Bring an adventurer or a cast member into the brawl, on side 1 or 2."""

    fighter: Id
    side: Side

    def apply(self, turn: Turn[Forest]) -> None:
        brawl = the_brawl(turn.world)
        _require_fit(turn.world, self.fighter)
        brawl.sides[self.fighter] = self.side
        brawl.given_up = [each for each in brawl.given_up if each != self.fighter]
        turn.say(f"{fighter(turn.world, self.fighter).name} joins the brawl.", "story")


def _aim(forest: Forest, attacker: str, target: str, *, ranged: bool) -> tuple[Fighter, Fighter]:
    one, other = fighter(forest, attacker), fighter(forest, target)
    require_turn(forest, one)
    if other.side == one.side:
        raise Refusal(f"{other.name} is on {one.name}'s own side.")
    if other.out:
        raise Refusal(f"{other.name} is out of this brawl.")
    if reason := out_of_reach(forest, one.figure, other.figure, ranged=ranged):
        raise Refusal(reason)
    return one, other


def _to_hit(target: Fighter) -> Bands:
    return Bands.to_meet(target.to_hit, ("miss", "hit"))


def _deed(blow: "Attack | FoeAttack") -> str:
    return "throws a snowball at" if blow.snowball else "lets fly at" if blow.ranged else "strikes at"


def _strike(turn: Turn[Forest], one: Fighter, other: Fighter, answer: Answer, deed: str) -> Outcome:
    result = _to_hit(other).of(answer.total)
    hit = result == "hit"
    take_turn(turn.world, one.id)
    against = f" against {other.to_hit}" if other.shown else ""
    verdict = f"a hit, for 1 wound.{hurt(other.figure, 1)}" if hit else "a miss."
    outcome = {"total": answer.total, "result": result}
    turn.say(
        f"{one.name} {deed} {mid_sentence(other.name)}: {plain(answer.total)}{against}, {verdict}",
        "roll",
        about=[each.figure for each in (one, other) if isinstance(each.figure, Adventurer)],
        notable=hit,
        data=answer.data | outcome | {"target": other.id},
    )
    return outcome


def _chances(turn: Turn[Forest], question: Question, target: Fighter) -> Odds:
    if not (target.shown or turn.actor.narrates):
        return Odds(summary=f"{question.summary()}. Only the narrator knows what it takes to hit.")
    return Odds(question.chances(_to_hit(target)), f"{question.summary()}, to reach {target.to_hit}")


class Attack(Asking):
    """Strike at someone in the brawl. `ranged` is a projectile or an ability. Dice: as for a roll."""

    target: Id
    ranged: bool = False
    snowball: bool = False

    def apply(self, turn: Turn[Forest]) -> Outcome:
        one, other = _aim(turn.world, self.character, self.target, ranged=self.ranged or self.snowball)
        if self.snowball:
            turn.world.character(self.character).spend_snowball()
        stance = the_brawl(turn.world).stances[one.id] = [*self.characteristics, *self.subjects]
        if self.ranged:
            stance.append("ranged")
        return _strike(turn, one, other, self.ask(turn), _deed(self))

    def odds(self, turn: Turn[Forest]) -> Odds:
        _, other = _aim(turn.world, self.character, self.target, ranged=self.ranged or self.snowball)
        return _chances(turn, self.question(turn.world), other)


class FoeAttack(Move[Forest]):
    """The narrator rolls for a cast member in the brawl. Dice: d20, the d6s."""

    foe: Id
    target: Id
    mod: int = Field(default=0, ge=-20, le=20)
    gifts: int = Field(default=0, ge=0, le=MOST_EXTRA)
    gags: int = Field(default=0, ge=0, le=MOST_EXTRA)
    ranged: bool = False
    snowball: bool = False

    def aim(self, forest: Forest) -> tuple[Fighter, Fighter]:
        return _aim(forest, forest.cast_member(self.foe).id, self.target, ranged=self.ranged or self.snowball)

    def question(self) -> Question:
        return Question(mods=[("MOD", self.mod)], gifts=[("gifts", self.gifts), ("gags", -self.gags)])

    def apply(self, turn: Turn[Forest]) -> Outcome:
        one, other = self.aim(turn.world)
        if self.snowball:
            spend_snowball(one.name, turn.world.spells_of(one.figure))
        answer = Answer(self.question(), self.question().throw(turn.dice), [])
        return _strike(turn, one, other, answer, _deed(self))

    def odds(self, turn: Turn[Forest]) -> Odds:
        _, other = self.aim(turn.world)
        return _chances(turn, self.question(), other)


class _ByFighter(Move[Forest]):
    who = "anyone"

    fighter: Id

    def mine(self, turn: Turn[Forest]) -> Fighter:
        one = fighter(turn.world, self.fighter)
        if isinstance(one.figure, Adventurer):
            turn.require_player_of(one.figure)
        elif not turn.actor.narrates:
            raise Forbidden(f"Only the narrator acts for {one.name}.")
        return one


class PassTurn(_ByFighter):
    """Spend a fighter's turn on something other than an attack."""

    def apply(self, turn: Turn[Forest]) -> None:
        one = self.mine(turn)
        require_turn(turn.world, one)
        take_turn(turn.world, one.id)
        turn.say(f"{one.name} lets the turn go by.", "story")


class GiveUp(_ByFighter):
    """A fighter leaves the brawl."""

    def apply(self, turn: Turn[Forest]) -> None:
        one = self.mine(turn)
        if one.out:
            raise Refusal(f"{one.name} is out of this brawl already.")
        the_brawl(turn.world).given_up.append(one.id)
        turn.say(f"{one.name} gives up.", "story")


class EndBrawl(Move[Forest]):
    """Break the brawl up."""

    def apply(self, turn: Turn[Forest]) -> None:
        the_brawl(turn.world)
        turn.world.brawl = None
        turn.say("The brawl breaks up.", "story", notable=True)
