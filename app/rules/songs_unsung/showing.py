"""What each seat is shown. The death countdown and a foe's numbers are for the Referee alone."""

from app.rules.model import Json
from app.rules.songs_unsung.advancement import advance_named
from app.rules.songs_unsung.battlefield import Creature, Part
from app.rules.songs_unsung.gear import Thing
from app.rules.songs_unsung.journey import unrested
from app.rules.songs_unsung.making import halves_spent, in_points, language_halves
from app.rules.songs_unsung.pack import Pack
from app.rules.songs_unsung.realm import Realm
from app.rules.songs_unsung.sheet import ATTRIBUTES, Hero
from app.rules.songs_unsung.strikes import fists
from app.rules.world import Seat, in_order

OPEN_FIELDS = (
    *(*ATTRIBUTES, "background", "hp", "max_hp", "hit_dice", "fatigue", "silver", "languages", "spells"),
    *("strike_bonus", "dodge_bonus", "defense_bonus", "feature_notes", "magic_dice", "chaos_dice"),
    *("forsworn", "scars", "work", "today", "mounted", "raging", "blessed", "stable", "dead"),
)
DERIVED = ("save_dc", "feature_number", "uses_left", "magic_left", "attacks", "dying", "hindrance")
SEEN_OF_ANY = (
    "id",
    "name",
    "side",
    "scale",
    "state",
    "leader",
    "grappled_by",
    "holding",
    "acted",
    "interrupted",
)
NUMBERS = ("hp", "max_hp", "defense", "damage", "bonus", "survivors")
BEHIND_THE_SCREEN = ("morale", "unthinking", "save_dc", "poison")


def when(realm: Realm) -> str:
    day = f"Day {realm.day.number}" if realm.day.number else "Before the first day"
    if realm.fight:
        return f"{day}, round {realm.fight.round}"
    if realm.delve:
        return f"{day}, dungeon turn {realm.delve.turn}" if realm.delve.turn else f"{day}, at the threshold"
    return f"{day}, {realm.day.watch}" if realm.day.number else day


def clock(realm: Realm) -> Json:
    day = realm.day
    lights = [light.show("id", "kind", "holder") | {"turns_left": light.turns_left} for light in realm.lights]
    return day.show("foul", "hasted", "spent", "on_the_road") | {
        "day": day.number,
        "tokens": day.tokens,
        "watch": day.watch,
        "owed": realm.owed,
        "watched": realm.watched > 0,
        "unrested": [hero.name for hero in unrested(realm)],
        "delve": realm.delve.show("name", "turn", "area", "lit") if realm.delve else None,
        "lights": lights,
        "dark": realm.dark,
    }


def character(realm: Realm, hero: Hero, seat: Seat) -> Json:
    pack = Pack.of(realm, hero)
    oaths = in_order(hero.oaths).values()
    pursuits = in_order(hero.pursuits).values()
    halves = language_halves(realm, hero)
    shown = hero.show(*OPEN_FIELDS) | {field: getattr(hero, field) for field in DERIVED}
    shown |= {
        "defense": pack.defense,
        "speed": pack.speed,
        "slots": pack.slots,
        "slots_used": pack.used,
        "overloaded": pack.overloaded,
        "slows": pack.overloaded and not hero.mounted and hero in realm.living,
        "fists": fists(pack),
        "breakable": [thing.id for thing in pack.breakable],
        "language_points": in_points(halves),
        "language_points_left": max(0, halves - halves_spent(hero.languages)) / 2,
        "oaths": [
            oath.show("id", "kind", "text", "to", "ended", "benefits")
            | {"advance": advance_named(hero, oath)}
            for oath in oaths
        ],
        "pursuits": [
            each.show("id", "ability", "connection", "price", "terms", "granted") for each in pursuits
        ],
        "part": realm.fight.parts.get(hero.id, Part()).show(*Part.model_fields) if realm.fight else None,
    }
    if seat.narrates and hero.dying:
        shown["countdown"] = realm.countdowns.get(hero.id)
    return shown


def item(thing: Thing) -> Json:
    # Spelled out, because every view shows every item and `show` costs several times as much.
    return {
        "size": thing.bulk,
        "kind": thing.kind,
        "damage": thing.damage,
        "worn": thing.worn,
        "resists_mega": thing.resists_mega,
        "deals_mega": thing.deals_mega,
        "lit": thing.lit,
        "turns_left": thing.turns_left,
    }


def _creature(creature: Creature, seat: Seat) -> Json:
    numbers = NUMBERS if seat.narrates or creature.side == "party" else ()
    return creature.show(*SEEN_OF_ANY, *numbers, *(BEHIND_THE_SCREEN if seat.narrates else ()))


def _place(realm: Realm) -> str:
    if realm.delve and realm.delve.name:
        return realm.delve.name
    return realm.map.name_of(realm.map.party) if realm.map.party else ""


def table(realm: Realm, seat: Seat) -> Json:
    fight, creatures = realm.fight, [*realm.side("foes"), *realm.side("party")]
    shown_fight = fight and fight.show("round", "initiative", "side", "last_turn", "surprised")
    return {
        "fight": shown_fight | {"step": fight.step} if fight and shown_fight else None,
        "creatures": [_creature(each, seat) for each in creatures if seat.narrates or realm.in_sight(each)],
        "camp": {hero: chore.action for hero, chore in realm.camp.chores.items()} if realm.camp else None,
        "map": realm.map.shown_to(seat),
        "place": _place(realm),
        "gear_changes": realm.show("gear")["gear"],
        "spell_changes": realm.show("spells")["spells"],
    }
