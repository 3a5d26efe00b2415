"""Forest Hymn as the shared table sees it."""

from collections.abc import Iterable, Iterator
from types import MappingProxyType

from pydantic import JsonValue

from app.rules.game import Fault, Words
from app.rules.games.forest_hymn import lore, money, prompts, sample, sheets_and_lists, travel, upgrades
from app.rules.games.forest_hymn.brawling import attacks, fighters, filling
from app.rules.games.forest_hymn.character import bag, making
from app.rules.games.forest_hymn.health import concerns, healing, supplies
from app.rules.games.forest_hymn.magic import cast_tricks, tricks
from app.rules.games.forest_hymn.pond import fishing, snags
from app.rules.games.forest_hymn.rolls import calls, roll
from app.rules.games.forest_hymn.staging import cast, inventing, stages
from app.rules.games.forest_hymn.time import schedule
from app.rules.games.forest_hymn.views import lookups, notes, sheets, table
from app.rules.games.forest_hymn.world import script
from app.rules.games.forest_hymn.world.calendar import BLOCKS, YEARS, Date, year_of
from app.rules.games.forest_hymn.world.dwellers import DWELLERS, PARCELS
from app.rules.games.forest_hymn.world.forest import Forest
from app.rules.games.forest_hymn.world.lists import CONCERNS, MEANS, SIGNATURES, TRICKS, WARES
from app.rules.games.forest_hymn.world.sheet import CHARACTERISTICS, Adventurer, Thing
from app.rules.kit.dates import Calendar, Festival
from app.rules.kit.game import KitGame
from app.rules.model import Shown
from app.rules.records.drafts import peek
from app.rules.refusals import Malformed, Refusal
from app.rules.scopes import lookups_in, moves_in
from app.rules.seats import Seat
from app.rules.turn import Turn
from app.rules.views import Override, Views
from app.rules.words import listed
from app.rules.world import STASH

CHAPTERS = (
    *(making, roll, calls, schedule, stages, cast, cast_tricks, inventing, concerns),
    *(attacks, healing, supplies, filling, money, tricks, travel, fishing),
)


class ForestHymn(KitGame[Forest]):
    slug = "forest-hymn"
    title = "The Forest Hymn & Picnic"
    blurb = "Cosy, silly, slightly haunted woodland adventures."
    credit = "by Cecil Howe"
    emblem = "teapot"
    words = Words(leader="narrator", character="adventurer", a_character="an adventurer")
    world = Forest
    sheet = sheets.SHEET
    lists = (WARES, TRICKS, SIGNATURES, CONCERNS, MEANS, DWELLERS, PARCELS)
    goods = WARES
    almanac = schedule.ALMANAC
    item_fields = ("size", "kind", "defense")
    sections = script.SECTIONS
    reference = lore.read("reference")
    lore = MappingProxyType({"ANIMALS": lore.ANIMALS, "CATCHES": lore.CATCHES, "TREASURES": lore.TREASURES})
    moves = moves_in(*CHAPTERS)
    lookups = lookups_in(lookups)
    views = Views(
        clock=(table.Clock,), item=(sheets.ThingView,), note=(notes.PartView,), table=(table.ForestView,)
    )
    upgrades = {2: upgrades.weather_gains_a_modifier}  # noqa: RUF012

    def when(self, world: Forest) -> str:
        return str(world.date)

    def mood(self, world: Forest) -> str:
        return world.date.season

    def clock(self, world: Forest) -> table.Clock:
        return table.clock(world)

    def pass_days(self, turn: Turn[Forest], days: int) -> None:
        schedule.pass_time(turn, days * BLOCKS)

    def year_name(self, year: int) -> str:
        return f"{year_of(year).title()} year"

    def festivals(self, world: Forest, day: int) -> list[Festival]:
        year = world.calendar.date(world.calendar.coming(day, 1, 1)).year
        feast = Festival(name=f"The {year_of(year).title()} feast", text="It opens the year.")
        return [feast, *super().festivals(world, day)]

    def undated_words(self, day: int) -> str:
        # The names of years come round again, so only the first three can be told by them.
        if not 0 <= day < len(YEARS) * Calendar().year_length:
            return ""
        return f" of {Date.at(Calendar(), day * BLOCKS).whole_day}"

    def whereabouts(self, world: Forest) -> str | None:
        return next(filter(None, world.party_stages), None)

    def cast_at(self, world: Forest, note: script.Note) -> list[script.Note]:
        return [each for each in peek(world.notes) if each.section == "cast" and each.role.stage == note.id]

    def go_to(self, turn: Turn[Forest], note: script.Note) -> bool:
        if goes := note.section == "stages" and bool(turn.world.party):
            stages.open_on(turn, note)
        return goes

    def hidden(self, turn: Turn[Forest], note: script.Note) -> None:
        if note.section in ("theaters", "stages"):
            stages.unname(turn, note)

    def show_table(self, world: Forest, seat: Seat) -> table.ForestView:
        return table.table(world, seat)

    def show_character(self, world: Forest, character: Adventurer, seat: Seat) -> Shown:
        return sheets.sheet(world, character, seat)

    def show_item(self, world: Forest, item: Thing) -> sheets.ThingView:
        return sheets.thing(item)

    def show_note(self, world: Forest, note: script.Note, seat: Seat) -> notes.PartView:
        return notes.part(world, note, seat)

    @property
    def offered(self) -> dict[str, str]:
        mods = {f"mods.{each}": f"{each.title()} MOD" for each in CHARACTERISTICS}
        return mods | super().offered

    def overrides(self, world: Forest, character: Adventurer, seat: Seat) -> Iterator[Override]:
        yield from super().overrides(world, character, seat)
        for field in ("concerns", "spells"):
            for key, timer in getattr(character, field).items():
                label = f"{timer.name}: blocks left"
                yield Override(field=f"{field}.{key}.left", label=label, value=timer.left, low=0, high=3600)

    def faults(self, world: Forest) -> Iterable[Fault]:
        return [*sheets_and_lists.unlisted(world), *fighters.unsettled(world), *prompts.stranded(world)]

    def holder_faults(self, world: Forest, holder: str) -> Iterable[Fault]:
        return () if holder == STASH else bag.overload_of(world.characters[holder], world.held_by(holder))

    def after_move(self, turn: Turn[Forest]) -> None:
        stages.ask_before_striking(turn)
        stages.follow_names(turn)
        bag.sort_new_things(turn)
        # Before whatever a fall puts an end to.
        healing.tell_of_falls(turn)
        snags.settle_pond(turn)
        prompts.settle_prompts(turn)
        fighters.settle_brawl(turn)
        if fighters.dismiss_throwaway(turn):
            prompts.settle_prompts(turn)
        cast_tricks.settle_spells(turn)
        healing.settle_care(turn)

    def leaving(self, world: Forest, character: Adventurer, items: list[Thing], seat: Seat) -> None:
        _leave_places(character, items)
        sheets_and_lists.pack_rows(world, character)

    def arrived(self, turn: Turn[Forest], character: Adventurer) -> None:
        _leave_places(character, turn.world.held_by(character.id))
        sheets_and_lists.unpack_rows(turn, character)

    def sample(self, turn: Turn[Forest]) -> None:
        sample.lay_out(turn)

    def stored_as(
        self, world: Forest, character: Adventurer, field: str, value: JsonValue
    ) -> tuple[str, JsonValue]:
        if field == "dweller" and not DWELLERS.get(world, str(value)):
            raise Malformed(f"A dweller is one of {listed(DWELLERS.offered(world))}.")
        if field != "defense" or not isinstance(value, int):
            return field, value
        bonus = value - (world.defense(character) - character.defense_bonus)
        if bonus < 0:
            raise Refusal("Defense is never under agility and its bonuses. Lower agility instead.")
        return "defense_bonus", bonus


def _leave_places(character: Adventurer, items: list[Thing]) -> None:
    character.stage, character.laughing, character.borrowed = None, 0, []
    for spell in character.spells.values():
        spell.stage = None
    for thing in items:
        thing.angler = None


GAME = ForestHymn()
