"""The Ranger's call for a test, and a scout's answer."""

from pydantic import Field

from app.rules.may_we_die.ladder import Difficulty
from app.rules.may_we_die.rolls import Call, Roll, Side
from app.rules.may_we_die.scout import Scout
from app.rules.may_we_die.testing import Testing, side_for
from app.rules.may_we_die.troop import Troop
from app.rules.model import Id, Name
from app.rules.move import Move, Outcome
from app.rules.refusals import Refusal
from app.rules.turn import Turn
from app.rules.words import listed
from app.rules.world import Prompt, find

MOST_CALLS = 8


class CallTest(Move[Troop]):
    """Ask scouts (all, by default) to test one of `skills`. With a `foe`, `difficulty` is their skill."""

    characters: list[Id] = Field(default_factory=list, max_length=40)
    skills: list[Name] = Field(default_factory=list, max_length=60)
    difficulty: Difficulty
    foe: Name | None = None
    label: Name | None = None
    aside: bool = Field(default=False, description="Leave these tests out of the running challenge.")

    def apply(self, turn: Turn[Troop]) -> Outcome:
        troop = turn.world
        scouts = [troop.character(each).require_present() for each in dict.fromkeys(self.characters)]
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
            skills=skills, difficulty=self.difficulty, foe=self.foe, label=self.label or "", aside=self.aside
        )
        turn.say(f"The Ranger asks {listed(scout.name for scout in scouts)} to test {asked}.", about=scouts)
        return {"prompt": prompt.id}


class AnswerCall(Testing):
    """Make the test that the Ranger called for, by default in the scout's best skill. Dice: as the test's."""

    prompt: Id
    skill: Name | None = None

    def again(self) -> None:
        return None

    def stands_aside(self, troop: Troop) -> bool:
        return troop.calls[self.prompt].aside

    def called(self, turn: Turn[Troop], scout: Scout) -> tuple[Prompt, Call]:
        prompt = turn.prompt(self.prompt, "call")
        if scout.id not in prompt.characters:
            raise Refusal(f"That test isn't waiting for {scout.name}.")
        return prompt, find(turn.world.calls, prompt.id, "test")

    def plan(self, turn: Turn[Troop], scout: Scout) -> Roll:
        troop, (prompt, call) = turn.world, self.called(turn, scout)
        if self.skill and troop.spelled(self.skill) not in call.skills:
            raise Refusal(f"The Ranger asked for {' or '.join(call.skills)}.")
        options = [side_for(troop, scout, skill) for skill in ([self.skill] if self.skill else call.skills)]
        foes = [Side(name=call.foe, level=call.difficulty)] if call.foe else []
        turn.answered(prompt, scout)
        best = max(options, key=lambda side: side.level)
        return Roll(sides=[best, *foes], difficulty=call.difficulty, label=call.label)
