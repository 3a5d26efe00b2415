"""Forest Hymn as the shared table sees it."""

from collections.abc import Iterable
from dataclasses import asdict

from pydantic import JsonValue

from app.rules.forest_hymn import (
    almanac,
    bag,
    brawl,
    calls,
    cast,
    concerns,
    events,
    fighters,
    filling,
    fishing,
    healing,
    house_rules,
    lore,
    making,
    money,
    pond,
    roll,
    sample,
    schedule,
    script,
    showing,
    staging,
    travel,
    tricks,
    waiting,
)
from app.rules.forest_hymn.calendar import BLOCKS, DAYS, SEASON, SEASONS, YEARS
from app.rules.forest_hymn.forest import Forest
from app.rules.forest_hymn.sheet import COUNTERS, Adventurer, Thing
from app.rules.forest_hymn.wares_csv import Wares
from app.rules.game import Fault, Game, Words
from app.rules.model import Json
from app.rules.refusals import Refusal
from app.rules.turn import Turn
from app.rules.world import Seat

CHAPTERS = (
    *(making, roll, calls, schedule, events, staging, cast, concerns),
    *(brawl, healing, filling, money, tricks, travel, fishing, house_rules),
)


class ForestHymn(Game[Forest]):
    slug = "forest-hymn"
    title = "The Forest Hymn & Picnic"
    blurb = "Cosy, silly, slightly haunted woodland adventures."
    credit = "by Cecil Howe"
    words = Words(leader="narrator", character="adventurer", a_character="an adventurer")
    world = Forest
    counters = COUNTERS
    texts = (*Game.texts, "background", "animal", "filling", "lasting_harm")
    item_fields = ("size", "kind", "defense")
    item_list = Wares()
    sections = script.SECTIONS
    reference = lore.REFERENCE
    # Public rules content and arithmetic, for this game's own templates.
    lore = lore
    shelf = staticmethod(almanac.shelf)
    edited = staticmethod(almanac.edited)
    built_in = staticmethod(almanac.built_in)
    pay = staticmethod(money.pay)
    lacking = staticmethod(tricks.lacking)
    snag_chance = staticmethod(pond.snag_chance)
    moves = tuple(move for chapter in CHAPTERS for move in chapter.MOVES)

    def when(self, world: Forest) -> str:
        return str(world.date)

    def mood(self, world: Forest) -> str:
        return world.date.season

    def clock(self, world: Forest) -> Json:
        date = world.date
        return asdict(date) | {
            "dark": world.is_dark(date.block),
            "weather": world.weather,
            "day_of_year": SEASONS.index(date.season) * DAYS + date.day,
            "next_year": YEARS[(YEARS.index(date.year) + 1) % len(YEARS)],
            "to_next_day": BLOCKS - world.time % BLOCKS,
            "to_next_season": SEASON - world.time % SEASON,
        }

    def show_table(self, world: Forest, seat: Seat) -> Json:
        return showing.table(world, seat)

    def show_character(self, world: Forest, character: Adventurer, seat: Seat) -> Json:
        return showing.character(world, character)

    def show_item(self, world: Forest, item: Thing) -> Json:
        return item.show(*self.item_fields, "catch")

    def show_note(self, world: Forest, note: script.Page, seat: Seat) -> Json:
        return showing.note(world, note, seat)

    def faults(self, world: Forest) -> Iterable[Fault]:
        return [*bag.overloads(world), *house_rules.unlisted(world)]

    def after_move(self, turn: Turn[Forest]) -> None:
        bag.sort_new_things(turn.world)
        fighters.settle_brawl(turn)
        travel.settle_journey(turn)
        pond.settle_pond(turn)
        waiting.tidy_prompts(turn)
        for adventurer in turn.world.characters.values():
            if not adventurer.unconscious:
                adventurer.care = None

    def leaving(self, world: Forest, character: Adventurer, items: list[Thing], seat: Seat) -> None:
        character.stage = None
        for spell in character.spells.values():
            spell.stage = None
        for thing in items:
            thing.angler = None

    def arrived(self, turn: Turn[Forest], character: Adventurer) -> None:
        self.leaving(turn.world, character, turn.world.held_by(character.id), turn.actor)
        house_rules.shed_unlisted(turn, character)

    def sample(self, turn: Turn[Forest]) -> None:
        sample.lay_out(turn)

    def stored_as(
        self, world: Forest, character: Adventurer, field: str, value: JsonValue
    ) -> tuple[str, JsonValue]:
        if field != "defense" or not isinstance(value, int):
            return field, value
        bonus = value - (world.defense(character) - character.defense_bonus)
        if bonus < 0:
            raise Refusal("Defense is never under agility and its bonuses. Lower agility instead.")
        return "defense_bonus", bonus


GAME = ForestHymn()
