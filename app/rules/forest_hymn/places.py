"""Where everyone is, and what that means for light, gags, safety and reach."""

from app.rules.forest_hymn.forest import Forest
from app.rules.forest_hymn.script import Page
from app.rules.forest_hymn.sheet import Adventurer

Figure = Adventurer | Page

DAZZLE = "blinding light"


def name_of(figure: Figure) -> str:
    return figure.title if isinstance(figure, Page) else figure.name


def _page(forest: Forest, note: str | None, section: str) -> Page | None:
    # The entry may have been deleted, or filed elsewhere, since.
    page = forest.notes.get(note or "")
    return page if page and page.section == section else None


def stage_of(forest: Forest, figure: Figure) -> Page | None:
    return _page(forest, figure.role.stage if isinstance(figure, Page) else figure.stage, "stages")


def theater_of(forest: Forest, stage: Page) -> Page | None:
    return _page(forest, stage.scene.theater, "theaters")


def setting_of(forest: Forest, stage: Page | None) -> list[Page]:
    """A stage, and then its theater."""
    return [page for page in (stage, stage and theater_of(forest, stage)) if page]


def address(forest: Forest, stage: Page | None) -> str:
    return ", ".join(page.title for page in setting_of(forest, stage))


def effects_on(forest: Forest, stage: Page | None) -> set[str]:
    """The tricks at work on a stage. Those who are on no stage count as together."""
    return {
        spell.effect
        for caster in forest.party
        for spell in caster.spells.values()
        # Eye beams go where the eyes go.
        if _page(forest, caster.stage if spell.effect == "light" else spell.stage, "stages") is stage
    }


def in_the_dark(forest: Forest, adventurer: Adventurer) -> bool:
    stage = stage_of(forest, adventurer)
    effects = effects_on(forest, stage)
    light = next((page.scene.light for page in setting_of(forest, stage) if page.scene.light != "sky"), "sky")
    lit = "dark" not in effects and (light == "lit" or "light" in effects)
    return not (lit or "dazzle" in effects) and (light == "dark" or forest.is_dark(forest.date.block))


def gags_around(forest: Forest, adventurer: Adventurer) -> list[str]:
    stage = stage_of(forest, adventurer)
    gags = [gag for page in setting_of(forest, stage) for gag in page.scene.gags]
    return [*gags, DAZZLE] if "dazzle" in effects_on(forest, stage) else gags


def is_safe(forest: Forest, stage: Page) -> bool:
    return any(page.scene.safe for page in setting_of(forest, stage))


def stages_beside(forest: Forest, stage: Page) -> list[Page]:
    """Every stage of this one's theater."""
    theater = theater_of(forest, stage)
    stages = forest.section("stages").values()
    return [each for each in stages if each.scene.theater == theater.id] if theater else [stage]


def company(forest: Forest, stage: Page) -> list[Adventurer]:
    return [adventurer for adventurer in forest.party if adventurer.stage == stage.id]


def party_stage(forest: Forest) -> str | None:
    """The stage that the whole party stands on, if there is one."""
    stages = {stage.id if (stage := stage_of(forest, each)) else None for each in forest.party}
    return stages.pop() if len(stages) == 1 else None


def out_of_reach(forest: Forest, one: Figure, other: Figure, *, ranged: bool) -> str:
    """Why one can't get at the other, if so. Without stages, reach is the narrator's call."""
    here, there = stage_of(forest, one), stage_of(forest, other)
    if here is None or there is None or here is there:
        return ""
    if there not in stages_beside(forest, here):
        return f"{name_of(other)} is in another theater, out of {name_of(one)}'s reach."
    return "" if ranged else f"{name_of(other)} is on another stage. Only a projectile or an ability reaches."
