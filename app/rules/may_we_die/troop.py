"""The campaign: the troop's home town, its list of skills, its phase, and whatever is being tested."""

from typing import Annotated

from pydantic import Field

from app.rules.may_we_die import lore, pyramid
from app.rules.may_we_die.ladder import BOTTOM, OWN_RUNGS, STAND_IN_RUNGS, TOP
from app.rules.may_we_die.rolls import MOST_BONUS, Call, Roll
from app.rules.may_we_die.scout import MOST_PHASES, MOST_SKILLS, Aspect, Phase, Picks, Scout
from app.rules.model import Id, Line, Model, Name, Text
from app.rules.refusals import Refusal
from app.rules.words import counted, listed, signed, spaced
from app.rules.world import HouseRules, Item, Note, Record, World

LONGEST_MAKING = 8
MOST_BONUSES = 12
MOST_TOWN_ASPECTS = 6


class Customs(HouseRules):
    phases: int = Field(
        default=3,
        ge=1,
        le=LONGEST_MAKING,
        title="Phases to make a scout",
        description="3 for young scouts, 4 or 5 for older ones, 8 for Rangers.",
    )
    extra_points: int = Field(
        default=0,
        ge=-10,
        le=10,
        title="Extra starting Fate Points",
        description="Added to half the phases, rounded up.",
    )
    session_points: int = Field(
        default=1,
        ge=0,
        le=10,
        title="Fate Points when a session ends",
        description="For each scout who is there.",
    )


class Skill(Model):
    hint: Line = ""
    cap: int = Field(default=TOP, ge=0, le=TOP)
    stand_in: bool = False
    # The shipped skill whose picture and story ideas it has, whatever it is called now.
    origin: Line = ""


def _first_skills() -> dict[str, Skill]:
    return {
        name: Skill(hint=skill["hint"], stand_in=skill.get("stand_in", False), origin=name)
        for name, skill in lore.SKILLS.items()
    }


class Town(Model):
    """Phase 1, which the whole troop shares."""

    name: Line = ""
    story: Text = ""
    aspects: dict[Id, Aspect] = Field(default_factory=dict, max_length=MOST_TOWN_ASPECTS)
    skills: Picks = Field(default_factory=dict)
    settled: bool = False

    def raised(self, scout: Scout) -> bool:
        """A random or imported scout may have grown up somewhere else."""
        first = scout.phases.get("1")
        return self.settled and first is not None and not first.aspects.keys().isdisjoint(self.aspects)


class Step(Record):
    """One test of a challenge, under the id of its prompt."""

    text: Line
    success: bool
    mos: int = Field(ge=0, le=9999)
    # Its Measure of Success has been carried on or kept.
    used: bool = False


class Challenge(Model):
    id: Id
    name: Name
    carry: int = Field(default=0, ge=0, le=MOST_BONUS)
    steps: dict[Id, Step] = Field(default_factory=dict)
    # Keyed "scout aspect".
    invoked: dict[str, bool] = Field(default_factory=dict)


class Bonus(Record):
    name: Name
    value: int = Field(ge=1, le=MOST_BONUS)


def same_words(one: str, other: str) -> bool:
    return spaced(one).casefold() == spaced(other).casefold()


class Troop(World[Scout, Item, Note]):
    settings: Customs = Field(default_factory=Customs)
    skills: dict[Name, Skill] = Field(default_factory=_first_skills, max_length=MOST_SKILLS)
    # The Ranger's own words for stand-in rungs, by level.
    rungs: dict[Id, Name] = Field(default_factory=dict, max_length=len(STAND_IN_RUNGS))
    town: Town = Field(default_factory=Town)
    # The furthest phase that anyone may start.
    opened: int = Field(default=1, ge=1, le=MOST_PHASES)
    # Phases declared since the making.
    grown: int = Field(default=0, ge=0, le=MOST_PHASES - LONGEST_MAKING)
    # The phases whose levels count one at a time.
    gradual: list[Annotated[int, Field(ge=1, le=MOST_PHASES)]] = Field(default_factory=list)
    # Both by the id of their prompt.
    tests: dict[Id, Roll] = Field(default_factory=dict)
    calls: dict[Id, Call] = Field(default_factory=dict)
    challenge: Challenge | None = None
    bonuses: dict[Id, Bonus] = Field(default_factory=dict, max_length=MOST_BONUSES)

    @property
    def last_phase(self) -> int:
        return self.settings.phases + self.grown

    @property
    def making(self) -> bool:
        return not self.party or not all(scout.made for scout in self.party)

    @property
    def phase(self) -> int:
        return min(self.opened, self.last_phase) if self.making else self.last_phase

    @property
    def unready(self) -> list[str]:
        """Who has yet to finish the troop's phase. Until a scout is made, so have players with none."""
        behind = [scout.name for scout in self.party if scout.lived < self.phase]
        if any(scout.made for scout in self.party):
            return behind
        playing = {scout.seat for scout in self.characters.values()}
        return behind + [
            seat.name for seat in self.seated if seat.role == "player" and seat.id not in playing
        ]

    def draft(self, scout: Scout) -> Phase | None:
        """The phase of their own that this scout may work on now."""
        number = scout.lived + 1
        if not 1 < number <= (self.last_phase if scout.made else min(self.opened, self.last_phase)):
            return None
        return scout.phases.get(str(number)) or Phase()

    def levels(self, scout: Scout) -> dict[str, int]:
        """The skills that count in a test."""
        draft = self.draft(scout)
        return pyramid.raised(scout.skills, draft.skills if draft and scout.lived + 1 in self.gradual else {})

    def word(self, level: int) -> str:
        rung = max(BOTTOM, min(TOP, level))
        word = OWN_RUNGS.get(rung) or self.rungs.get(str(rung), STAND_IN_RUNGS[rung])
        return word if level == rung else f"{word} {signed(level - rung)}"

    def spelled(self, skill: str) -> str:
        """A skill as the troop's list spells it, whatever its capitals and hyphens."""
        return next((name for name in self.skills if same_words(name, skill)), skill)

    def listed_skill(self, skill: str) -> str:
        if (name := self.spelled(skill)) not in self.skills:
            raise Refusal(f"The troop has no skill called “{skill}”. The Ranger can add it.")
        return name

    def wobble(self, skills: dict[str, int]) -> str:
        """Why these skills aren't a pyramid, or "" if they are."""
        needs = [
            f"{self.word(level)} needs {counted(count, 'more skill')} to hold up {self.word(level + 1)}"
            for level, count in pyramid.gaps(skills).items()
        ]
        return f"The pyramid wobbles: {listed(needs)}." if needs else ""
