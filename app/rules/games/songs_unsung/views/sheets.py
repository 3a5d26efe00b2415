"""A hero and their things, as a seat sees them."""

from typing import Annotated, NotRequired

from typing_extensions import TypedDict

from app.rules.games.songs_unsung import lore
from app.rules.games.songs_unsung.character.advancement import advance_named
from app.rules.games.songs_unsung.character.making import (
    halves_spent,
    in_points,
    language_halves,
    language_name,
)
from app.rules.games.songs_unsung.combat.actions import holders_of
from app.rules.games.songs_unsung.combat.dodge import felling_blows
from app.rules.games.songs_unsung.combat.rounds import bar_to_striking
from app.rules.games.songs_unsung.combat.strikes import fists
from app.rules.games.songs_unsung.world.battlefield import Part
from app.rules.games.songs_unsung.world.gear import Kind, Size, Thing
from app.rules.games.songs_unsung.world.pack import SLOTS, Pack, Slot
from app.rules.games.songs_unsung.world.realm import Realm
from app.rules.games.songs_unsung.world.sheet import Attribute, Ending, Hero, Price
from app.rules.kit.fields import Number, Sheet
from app.rules.model import Json
from app.rules.records.record import in_order
from app.rules.seats import Seat
from app.rules.text.telling import told_name
from app.rules.views import show_as


class OathView(TypedDict):
    id: str
    kind: str
    text: str
    to: str
    ended: Ending | None
    benefits: bool
    advance: str
    betters_feature: bool
    endings: list[str]


class PursuitView(TypedDict):
    id: str
    ability: str
    connection: str
    price: Price | None
    terms: str
    granted: bool


class PastView(TypedDict):
    name: str
    feature: str
    text: str
    noted: str
    unit: str
    icon: str
    daily: bool


class Derived(TypedDict):
    defense: Annotated[int, Number("DEF", high=20, printed=True)]
    save_dc: Annotated[int, Number("save DC", 1, 30, printed=True)]
    past: PastView
    feature_number: int
    uses_left: int
    magic_left: int
    attacks: int
    dying: bool
    in_play: bool
    countdown: NotRequired[int | None]
    speed: int
    slots: list[Slot]
    slots_used: int
    slots_free: int
    spilled: list[str]
    overloaded: bool
    slows: bool
    fists: str
    breakable: list[str]
    felling_blows: list[str]
    tongues: list[str]
    language_points: str
    language_points_left: float
    oaths: list[OathView]
    pursuits: list[PursuitView]
    part: Part | None
    held: bool
    can_dodge: bool
    can_interrupt: bool
    has_spear: bool
    rations: int
    wounded: bool
    # The most burnt of their torches, which is the one to light next.
    torch: str | None
    # Their better attribute for an interrupt from a grapple.
    grips_with: Attribute
    bar_to_striking: str


SHEET = Sheet.of(Hero, Derived)


def icon_of(background: str) -> str:
    return str(lore.BACKGROUNDS.get(background, {}).get("icon", "scroll"))


def character(realm: Realm, hero: Hero, seat: Seat) -> Json:
    pack, halves, fight = Pack.of(realm, hero), language_halves(realm, hero), realm.fight
    part, countdown = fight.parts.get(hero.id, Part()) if fight else None, realm.countdowns.get(hero.id)
    torch = pack.next_light("torch")
    packed = ("defense", "speed", "slots", "spilled", "overloaded", "slows", "can_dodge")
    return SHEET.show(
        hero,
        **{field: getattr(pack, field) for field in packed},
        **({"countdown": countdown and countdown.left} if seat.narrates and hero.dying else {}),
        past=show_as(PastView, hero.past, icon=icon_of(hero.background), daily=hero.daily),
        # A spell's name is the Referee's, and may hold their comment.
        spells=hero.spells if seat.narrates else [told_name(name) for name in hero.spells],
        slots_used=pack.used,
        slots_free=max(0, SLOTS - pack.used),
        has_spear=pack.first("spear") is not None,
        rations=sum(thing.kind == "ration" for thing in pack.things),
        wounded=hero.hp < hero.max_hp,
        torch=torch and torch.id,
        fists=fists(pack),
        breakable=[thing.id for thing in pack.breakable],
        felling_blows=felling_blows(realm, hero),
        tongues=[
            language_name(realm, key) + (" (reads too)" if fluency == "reads" else "")
            for key, fluency in hero.languages.items()
        ],
        language_points=in_points(halves),
        language_points_left=max(0, halves - halves_spent(hero.languages)) / 2,
        oaths=[
            show_as(
                OathView,
                oath,
                advance=advance_named(hero, oath),
                betters_feature=oath.benefits and oath.advance in ("feature", "feature-number"),
                endings=list(lore.ENDINGS[oath.kind]),
            )
            for oath in in_order(hero.oaths).values()
        ],
        pursuits=[show_as(PursuitView, each) for each in in_order(hero.pursuits).values()],
        part=part and part.model_dump(),
        held=bool(holders_of(realm, hero)),
        can_interrupt=not hero.hindrance and not (part and part.interrupted),
        grips_with="str" if hero.str > hero.dex else "dex",
        bar_to_striking=bar_to_striking(fight, part) if fight and part and not seat.narrates else "",
    )


class ThingView(TypedDict):
    size: Size
    kind: Kind
    damage: str
    # What a strike with it tests, unless it is thrown.
    strikes_with: Attribute
    defense: int
    worn: bool
    resists_mega: bool
    deals_mega: bool
    lit: bool
    turns_left: int


def item(thing: Thing) -> ThingView:
    return show_as(ThingView, thing, size=thing.bulk, turns_left=thing.left)
