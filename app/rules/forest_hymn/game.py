"""Forest Hymn as the shared table sees it."""

from collections.abc import Iterable
from dataclasses import asdict

from pydantic import JsonValue

from app.rules.forest_hymn import almanac, bag, house_rules, lore, making, roll, schedule
from app.rules.forest_hymn.calendar import BLOCKS, DAYS, SEASON, SEASONS, YEARS
from app.rules.forest_hymn.forest import Forest
from app.rules.forest_hymn.sheet import CHARACTERISTICS, COUNTERS, Adventurer
from app.rules.game import Fault, Game, Words
from app.rules.model import Json
from app.rules.refusals import Refusal
from app.rules.world import Seat

OPEN_FIELDS = (
    *("dweller", "token", "animal", "background", "filling", "filling_heals", "signatures", "subjects"),
    *(*CHARACTERISTICS, "health", "wounds", "wealth", "luck", "defense_bonus", "bag", "slots"),
)


class ForestHymn(Game[Forest]):
    slug = "forest-hymn"
    title = "The Forest Hymn & Picnic"
    blurb = "Cosy, silly, slightly haunted woodland adventures."
    credit = "by Cecil Howe"
    words = Words(leader="narrator", character="adventurer", a_character="an adventurer")
    world = Forest
    counters = COUNTERS
    texts = (*Game.texts, "background", "animal", "filling")
    item_fields = ("size",)
    reference = lore.REFERENCE
    # Public rules content, for this game's own templates.
    lore = lore
    shelf = staticmethod(almanac.shelf)
    built_in = staticmethod(almanac.built_in)
    moves = (
        making.Create,
        making.CreateRandom,
        making.Restyle,
        roll.Roll,
        roll.AmendRoll,
        schedule.Advance,
        schedule.SetDate,
        schedule.NoteWeather,
        *house_rules.MOVES,
    )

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
        return {"next_block": schedule.milestones(world, 1), "house": world.house.model_dump(mode="json")}

    def show_character(self, world: Forest, character: Adventurer, seat: Seat) -> Json:
        return character.show(*OPEN_FIELDS) | {
            "kind": character.animal or lore.DWELLERS[character.dweller]["one"],
            "defense": character.defense,
            "unconscious": character.unconscious,
            "hindrance": character.hindrance,
            "slots_used": bag.slots_used(world, character.id),
            "concerns": [],
        }

    def faults(self, world: Forest) -> Iterable[Fault]:
        return bag.overloads(world)

    def stored_as(
        self, world: Forest, character: Adventurer, field: str, value: JsonValue
    ) -> tuple[str, JsonValue]:
        if field != "defense" or not isinstance(value, int):
            return field, value
        bonus = value - (character.defense - character.defense_bonus)
        if bonus < 0:
            raise Refusal("Defense is never under agility and its bonuses. Lower agility instead.")
        return "defense_bonus", bonus


GAME = ForestHymn()
