"""May We Die in the Forest as the shared table sees it."""

from collections import Counter
from collections.abc import Iterator

from pydantic import JsonValue

from app.rules.dice.sheet_numbers import word_for
from app.rules.game import Fault, Words
from app.rules.games.may_we_die import lore, rungs, sample, undo, upgrades, views
from app.rules.games.may_we_die.ladder import BOTTOM, TOP
from app.rules.games.may_we_die.making import growing, phases, surprise, town
from app.rules.games.may_we_die.play import calls, challenges, fate, open_tests, tests
from app.rules.games.may_we_die.scout import MOST_BOXES, Scout
from app.rules.games.may_we_die.troop import SKILLS, Troop
from app.rules.kit.fields import Sheet
from app.rules.kit.game import KitGame
from app.rules.model import TEXT_LENGTH, Shown
from app.rules.records.drafts import those
from app.rules.records.prompts import Prompt
from app.rules.records.record import in_order
from app.rules.scopes import moves_in
from app.rules.seats import Seat
from app.rules.turn import Turn
from app.rules.views import Override, Views
from app.rules.words import spaced
from app.rules.world import Item


class MayWeDie(KitGame[Troop]):
    slug = "may-we-die"
    title = "May We Die in the Forest"
    blurb = "Young scouts learn the ways of a magical forest. Good with children."
    credit = "by Jon Rosebaugh, CC BY-NC-SA 3.0 US"
    emblem = "leaf"
    words = Words(
        leader="Ranger", character="scout", a_character="a scout", party="troop", stash="troop chest"
    )
    world = Troop
    sheet = Sheet.of(Scout, views.Derived)
    lists = (SKILLS,)
    bookkeeping = ("prompts", "tests")
    views = Views(clock=(views.Clock,), table=(views.SettingView, views.TroopView))
    upgrades = {2: upgrades.onto_the_kit}  # noqa: RUF012
    reference = lore.REFERENCE
    moves = moves_in(town, phases, surprise, growing, tests, calls, open_tests, challenges, fate, rungs)

    def when(self, world: Troop) -> str:
        return f"Phase {world.phase}" + (f", {world.today}" if world.days else "")

    def mood(self, world: Troop) -> str:
        return "challenge" if world.challenge else "campfire" if world.making else "trail"

    def clock(self, world: Troop) -> Shown:
        return views.Clock(phase=world.phase, phases=world.last_phase, making=world.making)

    def show_kit(self, world: Troop, seat: Seat) -> Shown:
        return {**super().show_kit(world, seat), **views.setting(world, seat)}

    def show_table(self, world: Troop, seat: Seat) -> Shown:
        return views.table(world, seat)

    def show_character(self, world: Troop, character: Scout, seat: Seat) -> Shown:
        return self.sheet.show(character, **views.derived(world, character))

    def named_numbers(self, world: Troop, character: Scout) -> dict[str, int]:
        levels = world.levels(character)
        skills = {word_for(name): levels.get(name, 0) for name in (*levels, *world.skills)}
        return skills | super().named_numbers(world, character)

    def overrides(self, world: Troop, character: Scout, seat: Seat) -> Iterator[Override]:
        yield from super().overrides(world, character, seat)
        for aspect in in_order(character.aspects).values():
            for part, low, high in [("boxes", 1, MOST_BOXES), ("ticked", 0, aspect.boxes)]:
                field, label = f"aspects.{aspect.name}.{part}", f"{aspect.name}: {part}"
                yield Override(field=field, label=label, value=getattr(aspect, part), low=low, high=high)
        levels = world.levels(character)
        for name in sorted({*world.skills, *levels}):
            yield Override(
                field=f"skills.{name}", label=name, value=levels.get(name, 0), low=BOTTOM, high=TOP
            )

    def faults(self, world: Troop) -> Iterator[Fault]:
        names = Counter(spaced(skill.name).casefold() for skill in SKILLS.offered(world).values())
        for name in (name for name, count in names.items() if count > 1):
            yield Fault(f"skill:{name}", f"The troop has a skill called {world.spelled(name)} already.")

    def after_move(self, turn: Turn[Troop]) -> None:
        growing.keep_pace(turn)
        troop, were = turn.world, turn.before.characters
        # The Ranger may still test for a scout who was away already.
        turn.excuse(lambda _, each: each.retired or (each.away and each.id in were and were[each.id].present))
        for key in troop.tests.keys() - troop.prompts.keys():
            del troop.tests[key]

    def after_undo(self, turn: Turn[Troop]) -> None:
        super().after_undo(turn)
        undo.refuse_the_unreachable(turn)
        growing.catch_up(turn)

    def stored_as(
        self, world: Troop, character: Scout, field: str, value: JsonValue
    ) -> tuple[str, JsonValue]:
        part, _, skill = field.partition(".")
        if part == "aspects":
            # By its words as well as its id, so that the journal can say which.
            words, _, leaf = skill.rpartition(".")
            keys = (key for key, aspect in character.aspects.items() if aspect.name == words)
            return next((f"aspects.{key}.{leaf}" for key in keys), field), value
        if part != "skills" or not skill:
            return field, value
        # An Average skill isn't written down, so there may be no field to set.
        name = skill if skill in character.skills else world.listed_skill(skill)
        if isinstance(value, int):
            value -= world.levels(character).get(name, 0) - character.skills.get(name, 0)
        return part, {key: level for key, level in {**character.skills, name: value}.items() if level != 0}

    def prompt_cancelled(self, turn: Turn[Troop], prompt: Prompt) -> None:
        roll = turn.world.tests.get(prompt.id)
        if roll and (challenge := challenges.challenge_of(turn.world, roll)):
            challenge.steps.pop(prompt.id, None)
            if (carried := roll.sides[0].boosts.get("carried")) and not challenge.carry:
                challenge.carry = carried.value

    def session_started(self, turn: Turn[Troop]) -> None:
        if fate.with_ticked_boxes(turn.world):
            fate.clear_boxes(turn)

    def session_ended(self, turn: Turn[Troop]) -> None:
        troop = turn.world
        for prompt in those(troop.prompts, lambda each: each.kind in ("test", "call", "invocation")):
            turn.answered(prompt)
        if troop.party and troop.settings.session_points:
            fate.award(turn, troop.party, troop.settings.session_points)

    def leaving(self, world: Troop, character: Scout, items: list[Item], seat: Seat) -> None:
        # The town stays behind, so its story goes along in the scout's first phase.
        town = world.town
        if town.raised(character):
            first = character.phases["1"]
            told = " ".join(filter(None, [town.name and f"{town.name}.", town.story, first.story]))
            if len(told) <= TEXT_LENGTH and town.story not in first.story:
                first.story = told

    def sample(self, turn: Turn[Troop]) -> None:
        sample.lay_out(turn)


GAME = MayWeDie()
