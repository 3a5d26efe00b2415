"""What passing time does to an adventurer. A jump comes to the same as its single ticks."""

from app.rules.forest_hymn.calendar import BLOCKS
from app.rules.forest_hymn.forest import Forest
from app.rules.forest_hymn.sheet import Adventurer
from app.rules.words import counted

BLOCKS_OF_CARE = 2


def elapse(forest: Forest, blocks: int) -> list[str]:
    """Wear everyone's concerns and tricks down, and tell what ended or started. The clock isn't moved."""
    return [news for adventurer in forest.characters.values() for news in _live(forest, adventurer, blocks)]


def foresee(forest: Forest, blocks: int) -> list[str]:
    busy = [
        each
        for each in forest.characters.values()
        if each.concerns or each.spells or each.care or each.coughing
    ]
    return [news for each in busy for news in _live(forest, each.model_copy(deep=True), blocks)]


def _live(forest: Forest, adventurer: Adventurer, blocks: int) -> list[str]:
    news = _bedside(adventurer) + _tricks(forest, adventurer, blocks)
    to_morning = BLOCKS - forest.time % BLOCKS
    if adventurer.coughing and blocks >= to_morning:
        news += _concerns(adventurer, to_morning)
        bedridden = forest.house.whole("concerns")["bedridden"]
        adventurer.coughing = False
        adventurer.afflict("bedridden", bedridden)
        news.append(f"{adventurer.name} wakes with the fish's cough, {bedridden.name}.")
        blocks -= to_morning
    return news + _concerns(adventurer, blocks)


def _concerns(adventurer: Adventurer, blocks: int) -> list[str]:
    news = []
    for key, ailment in sorted(adventurer.concerns.items()):
        if ailment.counts_down:
            ailment.left -= blocks
            if ailment.left <= 0:
                del adventurer.concerns[key]
                news.append(f"{adventurer.name} is no longer {ailment.name}.")
    return news


def _tricks(forest: Forest, caster: Adventurer, blocks: int) -> list[str]:
    news = []
    to_sundown = (forest.settings.twilight - forest.date.block - 1) % BLOCKS + 1
    for key, spell in sorted(caster.spells.items()):
        if spell.effect == "walking" and to_sundown <= min(blocks, spell.left):
            news.append(f"{caster.name}'s {spell.name} nests on a smaller building.")
        spell.left -= blocks
        if spell.left <= 0:
            del caster.spells[key]
            vanished = spell.effect == "vanished"
            news.append(
                f"{caster.name} reappears." if vanished else f"{caster.name}'s {spell.name} runs out."
            )
    return news


def _bedside(patient: Adventurer) -> list[str]:
    care = patient.care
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
