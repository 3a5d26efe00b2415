"""Songs Unsung as the shared table sees it."""

from collections.abc import Iterable

from pydantic import JsonValue

from app.rules import hexmap
from app.rules.game import Fault, Game, Section, Words
from app.rules.model import Json
from app.rules.songs_unsung import (
    actions,
    advancement,
    aftermath,
    camp,
    catalogue,
    clashes,
    creatures,
    delving,
    dodging,
    dying,
    encounters,
    features,
    interrupts,
    journey,
    lights,
    lore,
    magic,
    making,
    morale,
    resting,
    rolls,
    rounds,
    sample,
    showing,
    strikes,
)
from app.rules.songs_unsung.chart import Way
from app.rules.songs_unsung.gear import Thing
from app.rules.songs_unsung.gear_csv import GearList
from app.rules.songs_unsung.pack import Pack
from app.rules.songs_unsung.realm import Realm
from app.rules.songs_unsung.sheet import COUNTERS, Hero, Today
from app.rules.turn import Turn
from app.rules.world import Seat

CHAPTERS = (
    *(making, rolls, advancement, features, magic, catalogue),
    *(journey, resting, camp, delving, lights, encounters),
    *(rounds, creatures, clashes, strikes, actions, dodging, interrupts, morale, dying),
)


class SongsUnsung(Game[Realm]):
    slug = "songs-unsung"
    title = "Songs Unsung"
    blurb = "Long roads, dark dungeons and vows that cost something."
    credit = "author not known to us"
    words = Words(leader="Referee", character="character", a_character="a character")
    world = Realm
    counters = COUNTERS
    texts = (*Game.texts, "feature_notes", "scars")
    item_fields = ("size", "kind", "damage", "worn", "resists_mega", "deals_mega")
    sections = (
        Section("plots", "Quests", "quest", "Who needs a hero, and what happens if none comes?"),
        Section("places", "Places", "place", "What lies along the road?"),
        Section(
            "dungeons", "Dungeons", "area", "One entry an area: what is seen, and what ransacking finds."
        ),
        Section("encounters", "Encounters", "encounter", "Who turns up when the die shows 1?"),
        Section("cast", "Cast", "cast member", "Who might they swear a Vow to, or learn from?"),
        Section("notes", "Notes", "note", "Anything else to remember."),
        Section("rewards", "Treasure", "treasure", "Things to find or earn."),
    )
    reference = lore.REFERENCE
    # Public rules content, for this game's own templates.
    lore = lore
    lookups = (Way, *hexmap.LOOKUPS)
    item_list = GearList()
    moves = (*(move for chapter in CHAPTERS for move in chapter.MOVES), *hexmap.MOVES)

    def when(self, world: Realm) -> str:
        return showing.when(world)

    def mood(self, world: Realm) -> str:
        return "fight" if world.fight else "delve" if world.delve else "road"

    def clock(self, world: Realm) -> Json:
        return showing.clock(world)

    def show_character(self, world: Realm, character: Hero, seat: Seat) -> Json:
        return showing.character(world, character, seat)

    def show_item(self, world: Realm, item: Thing) -> Json:
        return showing.item(item)

    def show_table(self, world: Realm, seat: Seat) -> Json:
        return showing.table(world, seat)

    def gear_in(self, view: Json) -> list[Json]:
        """The campaign's gear list, for templates: a view holds only the changes to it."""
        return catalogue.as_shown(catalogue.built_in_gear(), view["gear_changes"])

    def spells_in(self, view: Json) -> list[Json]:
        return catalogue.as_shown(catalogue.built_in_spells(), view["spell_changes"])

    def faults(self, world: Realm) -> Iterable[Fault]:
        for hero in world.characters.values():
            if hero.hp > hero.max_hp:
                reason = f"{hero.name}'s HP can't go over {hero.max_hp}."
                yield Fault(f"hp:{hero.id}", reason, hero.hp - hero.max_hp)

    def after_move(self, turn: Turn[Realm]) -> None:
        aftermath.follow_up(turn)

    def stored_as(self, world: Realm, character: Hero, field: str, value: JsonValue) -> tuple[str, JsonValue]:
        if field == "save_dc" and isinstance(value, int):
            return "save_bonus", character.save_bonus + character.save_dc - value
        if field == "defense" and isinstance(value, int):
            return "defense_bonus", value - Pack.of(world, character).protection
        return field, value

    def leaving(self, world: Realm, character: Hero, items: list[Thing], seat: Seat) -> None:
        character.today, character.raging, character.blessed = Today(), False, False

    def sample(self, turn: Turn[Realm]) -> None:
        sample.lay_out(turn)


GAME = SongsUnsung()
