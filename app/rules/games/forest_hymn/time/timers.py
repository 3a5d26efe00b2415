"""What passing time does to an adventurer. A jump comes to the same as its single ticks."""

from copy import deepcopy

from app.rules.games.forest_hymn.world.calendar import BLOCKS
from app.rules.games.forest_hymn.world.forest import Forest
from app.rules.games.forest_hymn.world.sheet import BLOCKS_OF_CARE, Adventurer, Spells
from app.rules.kit.timers import run_down
from app.rules.records.drafts import those
from app.rules.words import counted


def elapse(forest: Forest, blocks: int) -> list[str]:
    """Wear everyone's concerns and tricks down, and tell what ended or started. The clock isn't moved."""
    timed = those(forest.characters, lambda each: each.is_timed)
    news = [news for each in timed for news in _live(forest, each, blocks)]
    return news + _cast(forest, forest.cast_spells, blocks)


def foresee(forest: Forest, blocks: int) -> list[str]:
    news = [news for each in forest.timed for news in _live(forest, deepcopy(each), blocks)]
    return news + _cast(forest, deepcopy(forest.cast_spells), blocks)


def _cast(forest: Forest, spells: dict[str, Spells], blocks: int) -> list[str]:
    members = [member for id in sorted(spells) if (member := forest.filed(id, "cast"))]
    return [news for each in members for news in _tricks(forest, each.title, spells[each.id], blocks)]


def _live(forest: Forest, adventurer: Adventurer, blocks: int) -> list[str]:
    news = _bedside(adventurer) + _tricks(forest, adventurer.name, adventurer.spells, blocks)
    adventurer.laughing = max(0, adventurer.laughing - blocks)
    to_morning = BLOCKS - forest.time % BLOCKS
    if adventurer.coughing and blocks >= to_morning:
        news += _concerns(adventurer, to_morning)
        adventurer.coughing = False
        adventurer.afflict("bedridden", bedridden := forest.concern("bedridden"))
        news.append(f"{adventurer.name} wakes with the fish's cough, {bedridden.name}.")
        blocks -= to_morning
    return news + _concerns(adventurer, blocks)


def _concerns(adventurer: Adventurer, blocks: int) -> list[str]:
    over = run_down(adventurer.concerns, blocks, lambda ailment: ailment.counts_down)
    return [f"{adventurer.name} is no longer {ailment.name}." for ailment in over.values()]


def _tricks(forest: Forest, caster: str, spells: Spells, blocks: int) -> list[str]:
    to_sundown = (forest.settings.twilight - forest.date.block - 1) % BLOCKS + 1
    return [
        f"{caster}'s {spell.name} nests on a smaller building."
        for _, spell in sorted(spells.items())
        if spell.effect == "walking" and to_sundown <= min(blocks, spell.left)
    ] + [
        caster + (" reappears." if spell.effect == "vanished" else f"'s {spell.name} runs out.")
        for spell in run_down(spells, blocks).values()
    ]


def _bedside(patient: Adventurer) -> list[str]:
    care = patient.bedside_care
    if care is None or not care.tended_this_block:
        return []
    care.tended_this_block = False
    if len(care.heals) < BLOCKS_OF_CARE:
        return []
    healed, care.heals = counted(patient.heal(sum(care.heals)), "wound"), []
    if patient.unconscious:
        return [f"Nursing heals {healed}, but {patient.name} is still unconscious."]
    patient.care = None
    return [f"Nursing heals {healed}, and {patient.name} comes round."]
