"""What the table sees of scouts, phases and tests. Nothing in this game is secret but the script."""

from collections.abc import Mapping

from app.rules.dice import fudge
from app.rules.may_we_die import lore, pyramid, telling
from app.rules.may_we_die.ladder import BOTTOM, STAND_IN_RUNGS, TOP
from app.rules.may_we_die.open_tests import spent_aspects
from app.rules.may_we_die.phases import phase_lacks
from app.rules.may_we_die.rolls import Roll, Side
from app.rules.may_we_die.scout import Phase, Scout
from app.rules.may_we_die.town import town_lacks
from app.rules.may_we_die.troop import Troop
from app.rules.model import Json
from app.rules.world import in_order

OWN_SKILL_ICON = "star"


def _best_first(skills: Mapping[str, int]) -> dict[str, int]:
    return dict(sorted(skills.items(), key=lambda pair: (-pair[1], pair[0])))


def _plan(had: dict[str, int], picks: dict[str, int], lacks: str) -> Json:
    """A phase in the making: the pyramid as it would stand, and what is still to do."""
    planned = _best_first(pyramid.raised(had, picks))
    return {
        "picks": [name for name in sorted(picks) for _ in range(picks[name])],
        "planned": planned,
        "gaps": [{"level": level, "count": count} for level, count in pyramid.gaps(planned).items()],
        "lacks": lacks,
    }


def _phase(scout: Scout, number: int, phase: Phase) -> Json:
    aspects = [
        {"id": key, "name": aspect.name, "levels": phase.aspects[key]}
        for key, aspect in in_order(scout.aspects).items()
        if key in phase.aspects
    ]
    return {"number": number, "story": phase.story, "skills": _best_first(phase.skills), "aspects": aspects}


def scout(troop: Troop, scout: Scout) -> Json:
    lived, draft = scout.lived, troop.draft(scout)
    return scout.show("fate_points", "goal", "made") | {
        "local": troop.town.raised(scout),
        "skills": _best_first(troop.levels(scout)),
        "aspects": [
            aspect.show("name", "boxes", "ticked")
            | {"id": key, "free": aspect.free, "word": troop.word(aspect.boxes)}
            for key, aspect in in_order(scout.aspects).items()
        ],
        "phases": [_phase(scout, number, scout.phases[str(number)]) for number in range(1, lived + 1)],
        "draft": draft
        and _phase(scout, lived + 1, draft)
        | _plan(scout.skills, draft.skills, phase_lacks(troop, scout, draft))
        | {"one_at_a_time": lived + 1 in troop.gradual},
    }


def _side(troop: Troop, roll: Roll, side: Side) -> Json:
    *_, chance = roll.chances(side).values()
    return side.show("name", "scout", "skill", "faces") | {
        **telling.outcome(troop, roll, side),
        "working": telling.working(troop, side),
        "invoked": spent_aspects(troop, roll, side),
        "boosted": side.boosted,
        "bought": [
            {"id": key, "buyer": boost.buyer, "label": boost.label}
            for key, boost in side.boosts.items()
            if boost.buyer and not boost.cancelled
        ],
        "plus_adds": 1 - fudge(min(side.faces)),
        "rethrow_chance": float(chance),
    }


def _test(troop: Troop, roll: Roll) -> Json:
    return {
        "difficulty": None if roll.dynamic else roll.difficulty,
        "result": telling.result(roll),
        "sides": [_side(troop, roll, side) for side in roll.sides],
    }


def table(troop: Troop) -> Json:
    town, challenge = troop.town, troop.challenge
    return {
        "ladder": [
            {"level": level, "word": troop.word(level), "stand_in": level in STAND_IN_RUNGS}
            for level in range(BOTTOM, TOP + 1)
        ],
        "skills": {
            name: skill.show("hint", "cap", "stand_in")
            | {"icon": lore.SKILLS.get(skill.origin, {}).get("icon", OWN_SKILL_ICON)}
            for name, skill in sorted(troop.skills.items())
        },
        "town": town.show("name", "story", "settled")
        | {"aspects": [{"id": key, "name": aspect.name} for key, aspect in in_order(town.aspects).items()]}
        | _plan({}, town.skills, "" if town.settled else town_lacks(troop)),
        "unready": troop.unready,
        "tests": {key: _test(troop, roll) for key, roll in troop.tests.items()},
        "calls": {
            key: call.show("skills", "difficulty", "foe", "label") for key, call in troop.calls.items()
        },
        "challenge": challenge
        and challenge.show("name", "carry")
        | {
            "steps": [
                step.show("text", "success", "mos", "used") | {"id": key}
                for key, step in in_order(challenge.steps).items()
            ]
        },
        "bonuses": [
            bonus.show("name", "value") | {"id": key} for key, bonus in in_order(troop.bonuses).items()
        ],
    }
