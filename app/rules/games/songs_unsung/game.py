"""Songs Unsung as the shared table sees it."""

from collections.abc import Iterable, Iterator
from types import MappingProxyType

from pydantic import JsonValue

from app.rules import hexmap
from app.rules.game import Fault, Section, Words
from app.rules.games.songs_unsung import aftermath, checks, lookups, lore, rolls, sample, upgrades
from app.rules.games.songs_unsung.character import advancement, features, magic, making, shop
from app.rules.games.songs_unsung.combat import (
    actions,
    creatures,
    dodge,
    dying,
    interrupts,
    morale,
    rounds,
    strikes,
)
from app.rules.games.songs_unsung.time import (
    camp,
    delving,
    encounter_tables,
    encounters,
    journey,
    lights,
    rest,
)
from app.rules.games.songs_unsung.views import sheets, table
from app.rules.games.songs_unsung.views.sheets import ThingView
from app.rules.games.songs_unsung.views.table import Clock, TableView
from app.rules.games.songs_unsung.world.chart import Way
from app.rules.games.songs_unsung.world.gear import Thing
from app.rules.games.songs_unsung.world.lists import BACKGROUNDS, BESTIARY, GEAR, LANGUAGES, SPELLS
from app.rules.games.songs_unsung.world.pack import SLOTS, Pack
from app.rules.games.songs_unsung.world.realm import ALMANAC, Realm
from app.rules.games.songs_unsung.world.sheet import Daily, Hero
from app.rules.kit.game import KitGame
from app.rules.model import Json
from app.rules.scopes import lookups_in, moves_in
from app.rules.seats import Seat
from app.rules.turn import Turn
from app.rules.views import Override, Views
from app.rules.words import heading, spaced

CHAPTERS = (
    *(making, rolls, advancement, features, magic, shop),
    *(journey, rest, camp, delving, lights, encounters, encounter_tables),
    *(rounds, creatures, strikes, actions, dodge, interrupts, morale, dying),
)


class SongsUnsung(KitGame[Realm]):
    slug = "songs-unsung"
    title = "Songs Unsung"
    blurb = "Long roads, dark dungeons and vows that cost something."
    credit = "author not known to us"
    emblem = "lantern"
    words = Words(leader="Referee", character="character", a_character="a character")
    world = Realm
    sheet = sheets.SHEET
    lists = (GEAR, SPELLS, BESTIARY, LANGUAGES, BACKGROUNDS)
    goods = GEAR
    almanac = ALMANAC
    item_fields = ("size", "kind", "damage", "worn", "resists_mega", "deals_mega")
    sections = (
        Section("plots", "Quests", "quest", "Who needs a hero, and what happens if none comes?"),
        Section("places", "Places", "place", "What lies along the road?"),
        Section("dungeons", "Dungeons", "room", "One entry a room, with [[links]] to the rooms it leads to."),
        Section("encounters", "Encounters", "encounter", "Who turns up on a 1? Write a list or a table."),
        Section("cast", "Cast", "cast member", "Who might they swear a Vow to, or learn from?"),
        Section("notes", "Notes", "note", "Anything else to remember."),
        Section("rewards", "Treasure", "treasure", "Things to find or earn."),
    )
    reference = lore.REFERENCE
    lore = MappingProxyType(
        {
            "NEEDS": checks.NEEDS,
            "SLOTS": SLOTS,
            "MEAL_HP": rest.MEAL_HP,
            "DEAREST_THEFT": features.DEAREST_THEFT,
            "BACKLASH": magic.BACKLASH,
        }
    )
    moves = (*moves_in(*CHAPTERS), *hexmap.MOVES)
    lookups = (*lookups_in(lookups, encounter_tables), Way, *hexmap.LOOKUPS)
    views = Views(clock=(Clock,), item=(ThingView,), table=(TableView,))
    upgrades = MappingProxyType({2: upgrades.onto_the_kit})

    def when(self, world: Realm) -> str:
        return table.when(world)

    def mood(self, world: Realm) -> str:
        return "fight" if world.fight else "delve" if world.delve else "road"

    def whereabouts(self, world: Realm) -> str | None:
        return world.room.id if world.room else hexmap.note_here(world)

    def spot(self, world: Realm) -> object:
        return world.map.party, world.room and world.room.id

    def clock(self, world: Realm) -> Clock:
        return table.clock(world)

    def show_character(self, world: Realm, character: Hero, seat: Seat) -> Json:
        return sheets.character(world, character, seat)

    def show_item(self, world: Realm, item: Thing) -> ThingView:
        return sheets.item(item)

    def show_table(self, world: Realm, seat: Seat) -> TableView:
        return table.table(world, seat)

    def overrides(self, world: Realm, character: Hero, seat: Seat) -> Iterator[Override]:
        yield from super().overrides(world, character, seat)
        for field, value in character.today:
            label = heading(f"{spaced(field)} today")
            yield Override(field=f"today.{field}", label=label, value=value, low=0, high=99)

    def pass_days(self, turn: Turn[Realm], days: int) -> None:
        journey.take_downtime(turn, days, until=turn.world.days + 1 + days)

    def faults(self, world: Realm) -> Iterable[Fault]:
        return aftermath.faults(world)

    def holder_faults(self, world: Realm, holder: str) -> Iterable[Fault]:
        return aftermath.sheet_faults(world, world.characters[holder]) if holder in world.characters else ()

    def cost_of_gift(self, turn: Turn[Realm], taker: Hero) -> str:
        used = Pack.of(turn.world, taker).used
        if used <= max(SLOTS, Pack.of(turn.before, taker).used):
            return ""
        return f"{taker.name} would be overloaded, with {used} of {SLOTS} slots: half speed, and no dodging."

    def after_move(self, turn: Turn[Realm]) -> None:
        aftermath.follow_up(turn)
        hexmap.follow_the_script(turn)

    def after_undo(self, turn: Turn[Realm]) -> None:
        super().after_undo(turn)
        aftermath.refuse_lapsed_offers(turn)

    def stored_as(self, world: Realm, character: Hero, field: str, value: JsonValue) -> tuple[str, JsonValue]:
        if field == "save_dc" and isinstance(value, int):
            return "save_bonus", character.save_bonus + character.save_dc - value
        if field == "defense" and isinstance(value, int):
            return "defense_bonus", value - Pack.of(world, character).protection
        return field, value

    def leaving(self, world: Realm, character: Hero, items: list[Thing], seat: Seat) -> None:
        character.today, character.raging, character.blessed = Daily(), False, False

    def arrived(self, turn: Turn[Realm], character: Hero) -> None:
        if background := BACKGROUNDS.get(turn.world, character.background):
            character.describe(background)

    def sample(self, turn: Turn[Realm]) -> None:
        sample.lay_out(turn)


GAME = SongsUnsung()
