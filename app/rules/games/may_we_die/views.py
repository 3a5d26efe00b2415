"""What the table sees of scouts, phases and tests. Nothing in this game is secret but the script."""

from collections.abc import Mapping
from typing import NotRequired

from typing_extensions import TypedDict

from app.rules.common.journal import asides
from app.rules.dice.source import fudge
from app.rules.games.may_we_die import lore, pyramid
from app.rules.games.may_we_die.ladder import BOTTOM, HARDEST, STAND_IN_RUNGS, TOP
from app.rules.games.may_we_die.making.phases import phase_lacks
from app.rules.games.may_we_die.making.town import town_lacks
from app.rules.games.may_we_die.play import results
from app.rules.games.may_we_die.play.calls import best_skill
from app.rules.games.may_we_die.play.open_tests import HELP_COST, spent_aspects
from app.rules.games.may_we_die.rolls import MOST_BONUS, Roll, Side
from app.rules.games.may_we_die.scout import Phase, Scout
from app.rules.games.may_we_die.troop import Challenge, Troop
from app.rules.model import Json
from app.rules.records.record import in_order
from app.rules.seats import Seat
from app.rules.views import show_as

OWN_SKILL_ICON = "star"


class Clock(TypedDict):
    phase: int
    phases: int
    making: bool


class Named(TypedDict):
    id: str
    name: str


class AspectView(Named):
    boxes: int
    ticked: int
    free: int
    word: str


class AspectTaken(Named):
    levels: int


class PhaseView(TypedDict):
    number: int
    story: str
    skills: dict[str, int]
    aspects: list[AspectTaken]


class Gap(TypedDict):
    level: int
    count: int


class Plan(TypedDict):
    """A phase in the making: the pyramid as it would stand, and what is still to do."""

    picks: list[str]
    planned: dict[str, int]
    gaps: list[Gap]
    # The skills that can go no higher.
    capped: list[str]
    lacks: str


class DraftView(PhaseView, Plan):
    one_at_a_time: bool


class Derived(TypedDict):
    local: bool
    skills: dict[str, int]
    aspects: list[AspectView]
    phases: list[PhaseView]
    draft: DraftView | None
    # To resist, or to cancel another's point.
    may_pay: bool
    may_help: bool


class Bought(TypedDict):
    id: str
    buyer: str | None
    label: str


class SideView(TypedDict):
    name: str
    scout: str | None
    skill: str
    faces: list[int]
    total: int
    success: bool
    mos: int
    margin: int
    result: str
    word: str
    against: NotRequired[int]
    # As this side's own player reads it.
    headline: str
    working: str
    invoked: list[str]
    # The aspects that may still be invoked.
    usable: list[str]
    boosted: bool
    may_boost: bool
    bought: list[Bought]
    plus_adds: int
    rethrow_chance: float


class OpenTestView(TypedDict):
    difficulty: int | None
    result: str
    headline: str
    by_how_much: str
    # How it went for the troop, as one of a side's results.
    for_the_troop: str
    # No friend would want to change it.
    settled: bool
    scouts: list[str]
    sides: list[SideView]


class CallView(TypedDict):
    skills: list[str]
    difficulty: int
    foe: str | None
    label: str


class Rung(TypedDict):
    level: int
    word: str
    stand_in: bool


class SkillView(TypedDict):
    hint: str
    cap: int
    stand_in: bool
    icon: str


class TownView(Plan):
    name: str
    story: str
    settled: bool
    aspects: list[Named]


class StepView(TypedDict):
    id: str
    text: str
    success: bool
    mos: int
    used: bool
    # What it would add, if carried on or kept.
    spare: int


class ChallengeView(TypedDict):
    name: str
    carry: int
    steps: list[StepView]


class BonusView(Named):
    value: int


class SettingView(TypedDict):
    """What play seldom changes."""

    ladder: list[Rung]
    # By level, for every difficulty.
    words: dict[str, str]
    skills: dict[str, SkillView]
    town: TownView


class TroopView(TypedDict):
    unready: list[str]
    tests: dict[str, OpenTestView]
    calls: dict[str, CallView]
    # By call, then by scout.
    best_skills: dict[str, dict[str, str]]
    challenge: ChallengeView | None
    bonuses: list[BonusView]


def _best_first(skills: Mapping[str, int]) -> dict[str, int]:
    return dict(sorted(skills.items(), key=lambda pair: (-pair[1], pair[0])))


def _plan(troop: Troop, had: dict[str, int], picks: dict[str, int], lacks: str) -> Plan:
    planned = _best_first(pyramid.raised(had, picks))
    return {
        "picks": [name for name in sorted(picks) for _ in range(picks[name])],
        "planned": planned,
        "gaps": [{"level": level, "count": count} for level, count in pyramid.gaps(planned).items()],
        "capped": sorted(name for name, skill in troop.skills.items() if planned.get(name, 0) >= skill.cap),
        "lacks": lacks,
    }


def _phase(scout: Scout, number: int, phase: Phase) -> PhaseView:
    aspects = [
        AspectTaken(id=key, name=aspect.name, levels=phase.aspects[key])
        for key, aspect in in_order(scout.aspects).items()
        if key in phase.aspects
    ]
    return {"number": number, "story": phase.story, "skills": _best_first(phase.skills), "aspects": aspects}


def _draft(troop: Troop, scout: Scout, draft: Phase) -> DraftView:
    number, plan = scout.lived + 1, _plan(troop, scout.skills, draft.skills, phase_lacks(troop, scout, draft))
    return {**_phase(scout, number, draft), **plan, "one_at_a_time": number in troop.gradual}


def derived(troop: Troop, scout: Scout) -> Derived:
    draft = troop.draft(scout)
    return {
        "local": troop.town.raised(scout),
        "skills": _best_first(troop.levels(scout)),
        "aspects": [
            show_as(AspectView, aspect, id=key, word=troop.word(aspect.boxes))
            for key, aspect in in_order(scout.aspects).items()
        ],
        "phases": [_phase(scout, number, scout.phases[str(number)]) for number in range(1, scout.lived + 1)],
        "draft": _draft(troop, scout, draft) if draft else None,
        "may_pay": scout.present and scout.fate_points >= 1,
        "may_help": scout.present and scout.fate_points >= HELP_COST,
    }


def _side(troop: Troop, roll: Roll, side: Side) -> SideView:
    *_, chance = roll.chances(side).values()
    scout, spent = troop.characters.get(side.scout or ""), spent_aspects(troop, roll, side)
    aspects = in_order(scout.aspects) if scout else {}
    return show_as(
        SideView,
        side,
        **results.outcome(troop, roll, side),
        headline=results.headline(roll, side),
        working=results.working(troop, side),
        invoked=spent,
        usable=[key for key, aspect in aspects.items() if aspect.free and key not in spent],
        may_boost=bool(scout and scout.fate_points and not side.boosted),
        bought=[
            show_as(Bought, it, id=key) for key, it in side.boosts.items() if it.buyer and not it.cancelled
        ],
        plus_adds=1 - fudge(min(side.faces)),
        rethrow_chance=float(chance),
    )


def _test(troop: Troop, roll: Roll) -> OpenTestView:
    sides = [_side(troop, roll, side) for side in roll.sides]
    return {
        "difficulty": None if roll.dynamic else roll.difficulty,
        "result": results.result(roll),
        "headline": results.headline(roll),
        "by_how_much": results.by_how_much(roll),
        "for_the_troop": roll.result(roll.ours),
        "settled": sides[0]["result"] == "success" and not (sides[0]["bought"] or troop.challenge),
        "scouts": roll.scouts,
        "sides": sides,
    }


def _challenge(challenge: Challenge) -> ChallengeView:
    steps = [
        show_as(StepView, step, id=key, spare=0 if step.used else min(MOST_BONUS, step.mos))
        for key, step in in_order(challenge.steps).items()
    ]
    return show_as(ChallengeView, challenge, steps=steps)


def setting(troop: Troop, seat: Seat) -> SettingView:
    town = asides.restored(troop, seat, troop.town)
    icons: Json = {name: row["icon"] for name, row in lore.SKILLS.items()}
    return {
        "ladder": [
            {"level": level, "word": troop.word(level), "stand_in": level in STAND_IN_RUNGS}
            for level in range(BOTTOM, TOP + 1)
        ],
        "words": {str(level): troop.word(level) for level in range(-HARDEST, HARDEST + 1)},
        "skills": {
            name: show_as(SkillView, skill, hint=skill.text, icon=icons.get(skill.origin, OWN_SKILL_ICON))
            for name, skill in sorted(troop.skills.items())
        },
        "town": show_as(
            TownView,
            town,
            aspects=[show_as(Named, aspect, id=key) for key, aspect in in_order(town.aspects).items()],
            **_plan(troop, {}, town.skills, "" if town.settled else town_lacks(troop)),
        ),
    }


def table(troop: Troop, seat: Seat) -> TroopView:
    calls = troop.calls
    return {
        "unready": troop.unready,
        "tests": {key: _test(troop, roll) for key, roll in troop.tests.items()},
        "calls": {key: show_as(CallView, call) for key, call in calls.items()},
        "best_skills": {
            key: {id: best_skill(troop, troop.characters[id], call) for id in troop.prompts[key].characters}
            for key, call in calls.items()
        },
        "challenge": _challenge(troop.challenge) if troop.challenge else None,
        "bonuses": [show_as(BonusView, bonus, id=key) for key, bonus in in_order(troop.bonuses).items()],
    }
