"""The Ranger's list of skills, their caps, and the ladder's stand-in words."""

from typing import Any

from pydantic import Field

from app.rules.may_we_die.ladder import BOTTOM, STAND_IN_RUNGS, TOP, Level
from app.rules.may_we_die.scout import MOST_SKILLS
from app.rules.may_we_die.troop import Skill, Troop, same_words
from app.rules.model import Line, Name
from app.rules.move import Move, Outcome
from app.rules.refusals import Refusal
from app.rules.turn import Turn
from app.rules.words import signed


def _mentions(troop: Troop) -> list[dict[str, Any]]:
    """Everything but the list itself that is keyed by a skill's name."""
    scouts = troop.characters.values()
    phases = [phase.skills for scout in scouts for phase in scout.phases.values()]
    return [troop.town.skills, *(scout.skills for scout in scouts), *phases]


def _require_unused(troop: Troop, name: str) -> None:
    if troop.spelled(name) in troop.skills:
        raise Refusal(f"The troop has a skill called {troop.spelled(name)} already.")


class AddSkill(Move[Troop]):
    """Add a skill to the troop's list, with the highest level it may reach."""

    name: Name
    hint: Line = ""
    cap: int = Field(default=TOP, ge=0, le=TOP)

    def apply(self, turn: Turn[Troop]) -> Outcome:
        _require_unused(turn.world, self.name)
        if len(turn.world.skills) >= MOST_SKILLS:
            raise Refusal(f"The list holds at most {MOST_SKILLS} skills. Remove one first.")
        turn.world.skills[self.name] = Skill(hint=self.hint, cap=self.cap)
        turn.say(f"Scouts can now learn {self.name}.", "table")
        return {}


class EditSkill(Move[Troop]):
    """Rename a skill on every sheet, reword its hint, or cap it. Levels already finished stay."""

    skill: Name
    name: Name | None = None
    hint: Line | None = None
    cap: int | None = Field(default=None, ge=0, le=TOP)

    def apply(self, turn: Turn[Troop]) -> Outcome:
        troop = turn.world
        old = troop.listed_skill(self.skill)
        skill, name = troop.skills[old], self.name or old
        skill.amend(self.model_dump(include={"hint", "cap"}, exclude_none=True))
        if name != old:
            self.rename(troop, old, name)
        limit = f"can reach {troop.word(skill.cap)}" if skill.cap < TOP else "has no cap"
        turn.say(f"{old} {'' if name == old else f'is now called {name}, and '}{limit}.", "table")
        return {}

    def rename(self, troop: Troop, old: str, name: str) -> None:
        if not same_words(old, name):
            _require_unused(troop, name)
        if any(name in keyed for keyed in _mentions(troop)):
            raise Refusal(f"A scout has a skill called {name} already.")
        troop.skills[old].stand_in = False
        for keyed in [troop.skills, *_mentions(troop)]:
            if old in keyed:
                keyed[name] = keyed.pop(old)
        for call in troop.calls.values():
            call.skills = [name if each == old else each for each in call.skills]


class RemoveSkill(Move[Troop]):
    """Take a skill that nobody has off the troop's list."""

    skill: Name

    def apply(self, turn: Turn[Troop]) -> Outcome:
        name = turn.world.listed_skill(self.skill)
        if any(keyed.get(name) for keyed in _mentions(turn.world)):
            raise Refusal(f"Somebody has learned {name}. Rename it or cap it instead.")
        del turn.world.skills[name]
        turn.say(f"{name} is taken off the list of skills.", "table")
        return {}


class RenameRung(Move[Troop]):
    """Put another word on a stand-in rung of the ladder: one above Superb or below Average."""

    level: Level
    name: Name

    def apply(self, turn: Turn[Troop]) -> Outcome:
        troop = turn.world
        if self.level not in STAND_IN_RUNGS:
            raise Refusal(f"{troop.word(self.level)} is the game's own word, and stays.")
        if any(
            same_words(troop.word(each), self.name) for each in range(BOTTOM, TOP + 1) if each != self.level
        ):
            raise Refusal(f"The ladder has a rung called {self.name} already.")
        troop.rungs[str(self.level)] = self.name
        turn.say(f"On the ladder, {signed(self.level)} is now called {self.name}.", "table")
        return {}
