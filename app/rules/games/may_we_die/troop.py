"""The campaign: the troop's home town, its list of skills, its phase, and whatever is being tested."""

from contextlib import suppress
from typing import Annotated

from pydantic import Field

from app.rules.common.seats.namesakes import called
from app.rules.games.may_we_die import lore, pyramid
from app.rules.games.may_we_die.ladder import BOTTOM, OWN_RUNGS, STAND_IN_RUNGS, TOP
from app.rules.games.may_we_die.rolls import CALLS, MOST_BONUS, Call, Roll
from app.rules.games.may_we_die.scout import MOST_PHASES, MOST_SKILLS, Aspect, Phase, Picks, Scout
from app.rules.kit.lists import Edits, Listed, Shelf
from app.rules.kit.world import House, KitWorld
from app.rules.model import LINE_LENGTH, Id, Json, Line, Model, Name, Text, summary
from app.rules.records.drafts import peek
from app.rules.records.record import Record
from app.rules.refusals import Refusal
from app.rules.turn import Turn
from app.rules.words import counted, heading, listed, signed, spaced
from app.rules.world import HouseRules, Item, Note

# The stand-in rungs go by their numbers, since the Ranger may rename them.
CAPS: Json = {str(level): OWN_RUNGS.get(level, signed(level)) for level in range(TOP)} | {str(TOP): "No cap"}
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


class Skill(Listed):
    text: Line = Field(default="", title="What it is for")
    cap: int = Field(
        default=TOP,
        ge=0,
        le=TOP,
        title="The highest it can go",
        description="Levels from finished phases stay.",
        json_schema_extra={"enum": [*range(TOP + 1)], "labels": CAPS},
    )
    # The shipped skill whose picture and story ideas it has, whatever it is called now.
    origin: Line = Field(default="", json_schema_extra={"hidden": True})

    @property
    def summary(self) -> str:
        return f"up to {CAPS[str(self.cap)]}" if self.cap < TOP else ""


class TroopLists(House):
    skills: Edits[Skill] = Field(default_factory=dict)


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


class Troop(KitWorld[Scout, Item, Note]):
    settings: Customs = Field(default_factory=Customs)
    house: TroopLists = Field(default_factory=TroopLists)
    # The Ranger's own words for stand-in rungs, by level.
    rungs: dict[Id, Name] = Field(default_factory=dict, max_length=len(STAND_IN_RUNGS))
    town: Town = Field(default_factory=Town)
    # The furthest phase that anyone may start.
    opened: int = Field(default=1, ge=1, le=MOST_PHASES)
    # Phases declared since the making.
    grown: int = Field(default=0, ge=0, le=MOST_PHASES - LONGEST_MAKING)
    # The phases whose levels count one at a time.
    gradual: list[Annotated[int, Field(ge=1, le=MOST_PHASES)]] = Field(default_factory=list)
    # By the id of their prompt.
    tests: dict[Id, Roll] = Field(default_factory=dict)
    challenge: Challenge | None = None
    bonuses: dict[Id, Bonus] = Field(default_factory=dict, max_length=MOST_BONUSES)

    @property
    def skills(self) -> dict[str, Skill]:
        """Those on offer, by name."""
        return {skill.name: skill for skill in SKILLS.offered(self).values()}

    @property
    def calls(self) -> dict[str, Call]:
        """By the id of their prompt, leaving out any that a damaged file made unreadable."""
        calls = {}
        for prompt in peek(self.prompts):
            if prompt.kind == CALLS.kind:
                with suppress(Refusal):
                    calls[prompt.id] = CALLS.read(prompt.data)
        return calls

    @property
    def last_phase(self) -> int:
        return self.settings.phases + self.grown

    @summary
    def making(self) -> bool:
        made = {scout.made for scout in peek(self.characters) if scout.present}
        return made != {True}

    @property
    def phase(self) -> int:
        return min(self.opened, self.last_phase) if self.making else self.last_phase

    @summary
    def unready(self) -> list[str]:
        """Who has yet to finish the troop's phase. Until a scout is made, so have players with none."""
        party, phase = [scout for scout in peek(self.characters) if scout.present], self.phase
        behind = [scout.name for scout in party if scout.lived < phase]
        if any(scout.made for scout in party):
            return behind
        playing = {scout.seat for scout in peek(self.characters)}
        return behind + [
            called(self, seat) for seat in self.seated if seat.role == "player" and seat.id not in playing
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

    def asking(self, call: Call) -> str:
        level = self.word(call.difficulty)
        return f"{' or '.join(call.skills)} against {f'{call.foe}, who is {level}' if call.foe else level}"

    def title_of(self, call: Call) -> str:
        return f"{f'{heading(call.label)}: test' if call.label else 'Test'} {self.asking(call)}"

    def wobble(self, skills: dict[str, int]) -> str:
        """Why these skills aren't a pyramid, or "" if they are."""
        needs = [
            f"{self.word(level)} needs {counted(count, 'more skill')} to hold up {self.word(level + 1)}"
            for level, count in pyramid.gaps(skills).items()
        ]
        return f"The pyramid wobbles: {listed(needs)}." if needs else ""


def _follow(turn: Turn[Troop], was: Skill, skill: Skill) -> None:
    """Sheets name their skills, so a new name goes to each of them, and a skill in use stays listed."""
    troop = turn.world
    if was.struck or (was.name == skill.name and not skill.struck):
        return
    mentions = [troop.town.skills, *(each for scout in troop.characters.values() for each in scout.mentions)]
    if skill.struck:
        if any(levels.get(was.name) for levels in mentions):
            raise Refusal(f"Somebody has learned {was.name}. Rename it or cap it instead.")
        return
    if any(skill.name in levels for levels in mentions):
        raise Refusal(f"A scout has a skill called {skill.name} already.")
    for levels in mentions:
        if was.name in levels:
            levels[skill.name] = levels.pop(was.name)
    for key, call in troop.calls.items():
        if was.name in call.skills:
            call.skills = [skill.name if each == was.name else each for each in call.skills]
            troop.prompts[key].data = call.model_dump()
            troop.prompts[key].title = troop.title_of(call)[:LINE_LENGTH]


SKILLS = Shelf(
    "skills",
    "Skills",
    "skill",
    Skill,
    lambda: {
        name: {"name": name, "text": row["text"], "stand_in": row.get("stand_in", False), "origin": name}
        for name, row in lore.SKILLS.items()
    },
    "Tap a skill to rename it on every sheet, or to cap it.",
    most=MOST_SKILLS,
    follow=_follow,
)
