"""Static and dynamic tests, and the Ranger's call for one."""

from pydantic import Field

from app.rules.may_we_die import telling
from app.rules.may_we_die.challenges import note_step
from app.rules.may_we_die.ladder import DICE, Difficulty
from app.rules.may_we_die.rolls import Boost, Call, Roll, Side
from app.rules.may_we_die.scout import Scout
from app.rules.may_we_die.troop import MOST_BONUSES, Troop
from app.rules.model import Id, Name
from app.rules.move import Move, Outcome
from app.rules.odds import Odds
from app.rules.refusals import Malformed, Refusal
from app.rules.turn import Turn
from app.rules.words import listed, signed
from app.rules.world import Prompt, find

ANSWERS = [
    f"may-we-die/{verb}" for verb in ("accept", "invoke", "spend_point", "help_friend", "cancel_boost")
]
MOST_CALLS = 8
# A margin, either way, that the recap remembers.
MEMORABLE = 4


def require_present(scout: Scout) -> Scout:
    if not scout.present:
        raise Refusal(f"{scout.name} {'has retired' if scout.retired else 'is away'}.")
    return scout


def _side(troop: Troop, scout: Scout, skill: str) -> Side:
    levels = troop.levels(scout)
    name = skill if skill in levels else troop.spelled(skill)
    return Side(name=scout.name, scout=scout.id, skill=name, level=levels.get(name, 0))


def _move_on(turn: Turn[Troop], scout: Scout) -> None:
    """Rolling again accepts what the scout had open, so that nobody has to."""
    for key, roll in turn.world.tests.items():
        if (prompt := turn.world.prompts.get(key)) and roll.side_of(scout.id):
            turn.answered(prompt, None if roll.sides[0].scout == scout.id else scout)


class Testing(Move[Troop]):
    """The fields of every move that makes a test."""

    who = "owner"

    character: Id
    bonuses: list[Id] = Field(default_factory=list, max_length=MOST_BONUSES)
    aside: bool = Field(default=False, description="Leave this test out of the running challenge.")

    def plan(self, turn: Turn[Troop], scout: Scout) -> Roll:
        raise NotImplementedError

    def again(self) -> Move[Troop] | None:
        return self

    def prepared(self, turn: Turn[Troop]) -> Roll:
        troop = turn.world
        roll = self.plan(turn, troop.character(self.character))
        boosts = roll.sides[0].boosts
        for key in self.bonuses:
            bonus = find(troop.bonuses, key, "bonus")
            boosts[key] = Boost(label=bonus.name, value=bonus.value)
        if troop.challenge and not self.aside:
            roll.challenge = troop.challenge.id
            if troop.challenge.carry:
                boosts["carried"] = Boost(label="carried", value=troop.challenge.carry)
        return roll

    def apply(self, turn: Turn[Troop]) -> Outcome:
        troop, roll = turn.world, self.prepared(turn)
        first = roll.sides[0]
        scouts = [troop.character(side.scout) for side in roll.sides if side.scout]
        _move_on(turn, scouts[0])
        for side in roll.sides:
            side.faces = turn.dice.throw(6, DICE, side.name, look="fudge").faces
        heading = telling.heading(troop, roll)
        prompt = turn.ask("test", heading, of=scouts, moves=ANSWERS)
        troop.tests[prompt.id] = roll
        if troop.challenge and roll.challenge:
            troop.challenge.carry = 0
        note_step(troop, prompt.id, roll)
        unlisted = (
            ""
            if first.level or first.skill in troop.skills
            else " That skill isn't listed, so it is Average."
        )
        turn.say(
            f"{heading}: {telling.verdict(troop, roll)}.{unlisted}",
            "roll",
            about=scouts,
            notable=abs(roll.margin(first)) >= MEMORABLE,
            data=telling.entry_data(troop, roll),
            again=self.again(),
        )
        return telling.outcome(troop, roll, first) | {"prompt": prompt.id}

    def odds(self, turn: Turn[Troop]) -> Odds:
        troop, roll = turn.world, self.prepared(turn)
        first = roll.sides[0]
        extra = f" {signed(first.base - first.level)}" if first.boosts else ""
        against = troop.word(roll.facing(first).level if roll.dynamic else roll.difficulty)
        summary = f"{troop.word(first.level)} {first.skill}{extra} against {against}"
        return Odds(roll.chances(first, both_throw=True), summary)


class Test(Testing):
    """A static test. It stays open until it is accepted, or the scout rolls again. Dice: four d6."""

    skill: Name
    difficulty: Difficulty
    label: Name | None = None

    def plan(self, turn: Turn[Troop], scout: Scout) -> Roll:
        side = _side(turn.world, scout, self.skill)
        return Roll(sides=[side], difficulty=self.difficulty, label=self.label or "")


class Contest(Testing):
    """A dynamic test, against a `rival` scout or a `foe` of `foe_level`. Dice: four d6 for each side."""

    skill: Name
    rival: Id | None = None
    rival_skill: Name | None = Field(default=None, description="The same skill, unless this names another.")
    foe: Name | None = None
    foe_level: Difficulty = 0
    label: Name | None = None

    def plan(self, turn: Turn[Troop], scout: Scout) -> Roll:
        troop = turn.world
        if self.rival and self.foe:
            raise Malformed("Name a rival scout or a foe, not both.")
        if self.rival == scout.id:
            raise Refusal(f"{scout.name} needs somebody else to test against.")
        if self.rival:
            other = _side(troop, require_present(troop.character(self.rival)), self.rival_skill or self.skill)
        else:
            other = Side(
                name=self.foe or "the other side", skill=self.rival_skill or "", level=self.foe_level
            )
        return Roll(sides=[_side(troop, scout, self.skill), other], label=self.label or "")


class CallTest(Move[Troop]):
    """Ask scouts (all, by default) to test one of `skills`. With a `foe`, `difficulty` is their skill."""

    characters: list[Id] = Field(default_factory=list, max_length=40)
    skills: list[Name] = Field(default_factory=list, max_length=60)
    difficulty: Difficulty
    foe: Name | None = None
    label: Name | None = None

    def apply(self, turn: Turn[Troop]) -> Outcome:
        troop = turn.world
        scouts = [require_present(troop.character(each)) for each in dict.fromkeys(self.characters)]
        if not (scouts := scouts or troop.party):
            raise Refusal("There are no scouts here to test yet.")
        skills = list(dict.fromkeys(map(troop.listed_skill, self.skills)))
        if not 1 <= len(skills) <= 6:
            raise Refusal("Pick a skill for the test, or up to six for the scouts to choose from.")
        if len(troop.calls) >= MOST_CALLS:
            raise Refusal("Many tests are waiting already. Call one off first.")
        level = troop.word(self.difficulty)
        against = f"{self.foe}, who is {level}" if self.foe else level
        asked = f"{' or '.join(skills)} against {against}"
        title = f"{self.label}: test {asked}" if self.label else f"Test {asked}"
        prompt = turn.ask("call", title, of=scouts, moves=["may-we-die/answer_call"])
        troop.calls[prompt.id] = Call(
            skills=skills, difficulty=self.difficulty, foe=self.foe, label=self.label or ""
        )
        turn.say(f"The Ranger asks {listed(scout.name for scout in scouts)} to test {asked}.", about=scouts)
        return {"prompt": prompt.id}


class AnswerCall(Testing):
    """Make the test that the Ranger called for, by default in the scout's best skill. Dice: as the test's."""

    prompt: Id
    skill: Name | None = None

    def again(self) -> None:
        return None

    def called(self, turn: Turn[Troop], scout: Scout) -> tuple[Prompt, Call]:
        prompt = turn.prompt(self.prompt, "call")
        if scout.id not in prompt.characters:
            raise Refusal(f"That test isn't waiting for {scout.name}.")
        return prompt, find(turn.world.calls, prompt.id, "test")

    def plan(self, turn: Turn[Troop], scout: Scout) -> Roll:
        troop, (prompt, call) = turn.world, self.called(turn, scout)
        if self.skill and troop.spelled(self.skill) not in call.skills:
            raise Refusal(f"The Ranger asked for {' or '.join(call.skills)}.")
        options = [_side(troop, scout, skill) for skill in ([self.skill] if self.skill else call.skills)]
        foes = [Side(name=call.foe, level=call.difficulty)] if call.foe else []
        turn.answered(prompt, scout)
        best = max(options, key=lambda side: side.level)
        return Roll(sides=[best, *foes], difficulty=call.difficulty, label=call.label)
