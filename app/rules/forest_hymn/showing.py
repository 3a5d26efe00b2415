"""What each seat is shown of a Forest Hymn table. A field that isn't named here stays hidden."""

from dataclasses import asdict

from app.rules.forest_hymn import bag, calls, events, fighters, lore, places, pond, schedule, tricks
from app.rules.forest_hymn.calendar import YEAR, Date, span
from app.rules.forest_hymn.forest import Forest
from app.rules.forest_hymn.script import Page
from app.rules.forest_hymn.sheet import CHARACTERISTICS, Adventurer
from app.rules.model import Json
from app.rules.refusals import Refusal
from app.rules.world import Prompt, Seat, in_order

OPEN_FIELDS = (
    *("dweller", "token", "animal", "background", "filling", "filling_heals", "signatures", "subjects"),
    *(*CHARACTERISTICS, "health", "wounds", "wealth", "luck", "defense_bonus", "bag", "slots"),
    *("lasting_harm", "care", "coughing", "snag_dice"),
)


def character(forest: Forest, adventurer: Adventurer) -> Json:
    stage, season = places.stage_of(forest, adventurer), forest.date.season
    return adventurer.show(*OPEN_FIELDS) | {
        "kind": adventurer.animal or lore.DWELLERS[adventurer.dweller]["one"],
        "defense": forest.defense(adventurer),
        "unconscious": adventurer.unconscious,
        "hindrance": adventurer.hindrance,
        "forgetfulness": adventurer.forgetfulness,
        "slots_used": bag.slots_used(forest, adventurer.id),
        "concerns": [
            ailment.model_dump(exclude={"stand_in", "struck"}) | {"name": key, "title": ailment.name}
            for key, ailment in sorted(adventurer.concerns.items())
        ],
        "tricks": [
            {"id": key, "name": trick.name, "penalty": trick.penalty(season)}
            for key, trick in tricks.known(forest, adventurer).items()
        ],
        "spells": [
            spell.show("name", "left", "effect", "snowballs") | {"id": key}
            for key, spell in sorted(adventurer.spells.items())
        ],
        "debts": [
            debt.show("id", "creditor", "amount", "reason") for debt in in_order(adventurer.debts).values()
        ],
        "stage": stage.id if stage else None,
        "stage_name": stage.title if stage else "",
        "place": places.address(forest, stage),
        "place_gags": places.gags_around(forest, adventurer),
        "in_the_dark": places.in_the_dark(forest, adventurer),
    }


def note(forest: Forest, page: Page, seat: Seat) -> Json:
    if page.section == "cast":
        shown = {"kind": page.role.kind, "traits": page.role.traits}
        if not seat.narrates:
            return shown
        stage = places.stage_of(forest, page)
        return (
            page.role.model_dump()
            | shown
            | {"stage": stage.id if stage else None, "beaten": page.role.beaten}
        )
    if page.section in ("theaters", "stages") and seat.narrates:
        theater = places.theater_of(forest, page) if page.section == "stages" else None
        return page.scene.model_dump() | {"theater": theater.id if theater else None}
    return {}


def table(forest: Forest, seat: Seat) -> Json:
    whereabouts = dict.fromkeys(
        places.address(forest, places.stage_of(forest, each)) for each in forest.party
    )
    known = [event for event in forest.events.values() if event.public or seat.narrates]
    return {
        "next_block": schedule.forecast(forest, 1),
        **({"next_secrets": events.coming(forest, 1, public=False)} if seat.narrates else {}),
        "place": " · ".join(filter(None, whereabouts)),
        "house": forest.house.model_dump(mode="json"),
        "events": [
            event.show("id", "title", "text", "every_days", "public", "over") | _moment(forest, event.at)
            for event in sorted(known, key=lambda event: (event.at, event.rank, event.id))
        ],
        "brawl": _brawl(forest, seat),
        "pond": _pond(forest),
        "rolls": {
            prompt.id: [_waiting_roll(forest, prompt, each) for each in prompt.characters]
            for prompt in forest.prompts.values()
            if prompt.kind == calls.KIND
        },
    }


def _moment(forest: Forest, time: int) -> Json:
    wait = time - forest.time
    return asdict(Date.at(time)) | {
        "in_blocks": wait,
        "wait": span(max(0, wait)),
        "into_year": time - forest.time // YEAR * YEAR,
    }


def _brawl(forest: Forest, seat: Seat) -> Json | None:
    if forest.brawl is None:
        return None
    waiting = [each.id for each in fighters.to_act(forest)]
    return forest.brawl.show("round", "turn") | {
        "fighters": [
            {
                **{field: getattr(each, field) for field in ("id", "name", "side", "wounds", "out", "shown")},
                **({"to_hit": each.to_hit, "health": each.health} if each.shown or seat.narrates else {}),
                "foe": isinstance(each.figure, Page),
                "mine": seat.narrates if isinstance(each.figure, Page) else seat.plays(each.figure),
                "to_act": each.id in waiting,
                "stance": forest.brawl.stances.get(each.id, []),
            }
            for each in fighters.fighters(forest)
        ]
    }


def _pond(forest: Forest) -> Json | None:
    if forest.pond is None:
        return None
    return {
        "blocks": forest.pond.blocks,
        "anglers": [
            angler.show("snags", "hooked", "treasure", "landed", "done")
            | {
                "id": adventurer.id,
                "casts": [{"faces": faces, "run": pond.run_in(faces)} for faces in angler.casts],
                "may_cast": (may_cast := pond.may_cast(forest, adventurer, angler)),
                "to_act": not angler.done and any([may_cast, angler.snags, angler.hooked, angler.treasure]),
                "leeway": pond.leeway(forest, angler),
            }
            for adventurer, angler in pond.anglers(forest)
        ],
    }


def _waiting_roll(forest: Forest, prompt: Prompt, roller: str) -> Json:
    roll = calls.as_it_stands(forest, prompt, roller)
    shown = roll.show("character", "luck", "dark", "signatures", "helpers", "gifts", "gags")
    shown |= roll.show(*calls.Called.model_fields)
    shown["fixed"] = calls.fixed(prompt, roll).model_dump(mode="json")
    shown["declared"] = calls.declared(prompt, roller)
    shown["could_help"] = [each.id for each in calls.could_help(forest, roll)]
    try:
        question = roll.question(forest)
    except Refusal as refusal:
        return shown | {"odds": None, "reasons": refusal.reason}
    chances = {result: float(chance) for result, chance in question.chances().items()}
    return shown | {
        "odds": {"summary": question.summary(), "chances": chances},
        "reasons": question.reasons(),
    }
