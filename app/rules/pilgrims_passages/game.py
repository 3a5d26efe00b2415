"""Pilgrim's Passages as the shared table sees it."""

from collections.abc import Iterable

from pydantic import JsonValue

from app.rules import hexmap
from app.rules.game import Fault, Game, Words
from app.rules.model import Json
from app.rules.pilgrims_passages import (
    encounters,
    gear,
    journey,
    justifications,
    load,
    lore,
    making,
    roll,
    sample,
    seasons,
    spells,
    stamina,
    traits,
    travel,
    upkeep,
)  # fmt: skip
from app.rules.pilgrims_passages.archipelago import Archipelago
from app.rules.pilgrims_passages.costs import ROUTES, Day, Traveller
from app.rules.pilgrims_passages.sheet import COUNTERS, Gear, Pilgrim
from app.rules.turn import Turn
from app.rules.world import Prompt, Seat, in_order

OPEN_FIELDS = (
    *("spirit", "stamina", "unladen_stamina", "days_owed"),
    *("road_traits", "road_items", "road_situation"),
)


class PilgrimsPassages(Game[Archipelago]):
    slug = "pilgrims-passages"
    title = "Pilgrim's Passages"
    blurb = "Cross an archipelago hex by hex, through six seasons of weather."
    credit = "published at rest.blot.im"
    words = Words(leader="referee", character="pilgrim", a_character="a pilgrim")
    world = Archipelago
    counters = COUNTERS
    item_fields = ("kind", "load", "grade", "capacity")
    reference = lore.REFERENCE
    # For this game's own templates, and the hex map's.
    lore = lore
    lookups = (journey.Way, *hexmap.LOOKUPS)
    moves = (
        *(making.Create, making.CreateRandom),
        *(seasons.Rest, seasons.TurnSeason, seasons.SetWeather),
        *(travel.Travel, travel.PressOn, travel.TravelBy, justifications.Justify),
        *(encounters.RollStranger, encounters.Tell, encounters.WriteEncounters),
        *(roll.Roll, roll.CallRoll, stamina.NameScar),
        *(traits.AddTrait, traits.RemoveTrait, traits.GradeTrait, traits.WriteTrait, traits.FollowSpirit),
        *(spells.LearnSpell, spells.ForgetSpell, spells.WriteSpell),
        *(gear.Pack, gear.WearItem, gear.MendItem, gear.FindItem),
        *(upkeep.Settle, upkeep.CountDays, upkeep.Lodge),
        *hexmap.MOVES,
    )

    def when(self, world: Archipelago) -> str:
        return f"{world.season.capitalize()}, {world.weather.name}"

    def mood(self, world: Archipelago) -> str:
        return world.season

    def clock(self, world: Archipelago) -> Json:
        return world.show("season", "weather") | {"next_season": seasons.following(world.season)}

    def show_table(self, world: Archipelago, seat: Seat) -> Json:
        shown = world.show("going", "lodged", *(["encounters"] if seat.narrates else []))
        place = {"place": world.map.name_of(world.map.party)} if world.map.party else {}
        return shown | place | {"map": world.map.shown_to(seat)}

    def show_character(self, world: Archipelago, character: Pilgrim, seat: Seat) -> Json:
        traveller, day = Traveller.of(world, character), Day(world.weather, world.going)
        return character.show(*OPEN_FIELDS) | {
            "max_stamina": load.max_stamina(world, character),
            "load": load.load_of(world, character),
            "stamina_dice": character.stamina_dice,
            "hindrance": character.hindrance,
            "traits": [
                trait.show("id", "kind", "name", "grade", "effect")
                for trait in character.traits_of("skill", "devotion", "scar")
            ],
            "spells": [spell.show("id", "name", "effect") for spell in in_order(character.spells).values()],
            "justifications": [list(term) for term in traveller.justifications],
            "large_animal": traveller.large_animal,
            "costs": {route: day.fare(traveller, route).cost for route in ROUTES},
        }

    def show_item(self, world: Archipelago, item: Gear) -> Json:
        container = load.container_of(world, item)
        return item.show(*self.item_fields, "broken") | {
            "worth": item.worth,
            "size": load.SIZES[item.kind],
            "inside": container.id if container else None,
            "filled": load.filled(world, item),
        }

    def faults(self, world: Archipelago) -> Iterable[Fault]:
        return [*load.overloads(world), *traits.too_many_skills(world)]

    def after_move(self, turn: Turn[Archipelago]) -> None:
        load.break_what_wore_out(turn)
        load.follow_containers(turn)
        stamina.keep_in_step(turn)
        upkeep.lodge_in_towns(turn)
        upkeep.wait_for_debtors(turn)
        # A Scar stays to be named, however long its pilgrim is away.
        turn.excuse(lambda prompt, pilgrim: prompt.kind == roll.CALL and (pilgrim.away or pilgrim.hindrance))

    def stored_as(
        self, world: Archipelago, character: Pilgrim, field: str, value: JsonValue
    ) -> tuple[str, JsonValue]:
        if field == "max_stamina" and type(value) is int:
            return "unladen_stamina", value + load.load_of(world, character) if value >= 0 else value
        return field, value

    def prompt_cancelled(self, turn: Turn[Archipelago], prompt: Prompt) -> None:
        # The cancelled prompt no longer says whom it waited for.
        waiting = turn.before.prompts[prompt.id].characters
        for pilgrim in map(turn.world.character, waiting):
            if prompt.kind == upkeep.UPKEEP:
                pilgrim.days_owed = 0
            elif prompt.kind == stamina.SCAR:
                stamina.roll_stamina_dice(turn, pilgrim)

    def session_started(self, turn: Turn[Archipelago]) -> None:
        upkeep.count_the_days(turn)

    def session_ended(self, turn: Turn[Archipelago]) -> None:
        if not turn.world.lodged:
            turn.say(
                "The party is on the road: each real day until the next session must be paid for.", "time"
            )

    def leaving(self, world: Archipelago, character: Pilgrim, items: list[Gear], seat: Seat) -> None:
        character.days_owed = character.road_situation = 0

    def arrived(self, turn: Turn[Archipelago], character: Pilgrim) -> None:
        # They may have left before throwing for a new Scar.
        stamina.roll_stamina_dice(turn, character)

    def sample(self, turn: Turn[Archipelago]) -> None:
        sample.lay_out(turn)


GAME = PilgrimsPassages()
