"""What each seat is shown. The death countdown and a foe's numbers are for the Referee alone."""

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
from app.rules.games.songs_unsung.combat.dying import last_breath
from app.rules.games.songs_unsung.combat.rounds import bar_to_striking
from app.rules.games.songs_unsung.combat.strikes import fists
from app.rules.games.songs_unsung.time.encounter_tables import where_now
from app.rules.games.songs_unsung.time.journey import hex_cost, rests_lost, unrested
from app.rules.games.songs_unsung.time.rest import yet_to_recover
from app.rules.games.songs_unsung.world.battlefield import Action, Creature, Part, Scale, Side, State
from app.rules.games.songs_unsung.world.chart import COSTS, Going
from app.rules.games.songs_unsung.world.dungeon import rooms_of, ways_from
from app.rules.games.songs_unsung.world.gear import BURNS_FOR, Kind, Size, Thing
from app.rules.games.songs_unsung.world.pack import SLOTS, Pack, Slot
from app.rules.games.songs_unsung.world.realm import CampAction, Deed, Delve, Realm
from app.rules.games.songs_unsung.world.sheet import Attribute, Ending, Hero, Price
from app.rules.hexmap import MapView
from app.rules.kit.fields import Number, Sheet
from app.rules.model import Json
from app.rules.records.audiences import EVERYONE
from app.rules.records.record import in_order
from app.rules.seats import Seat
from app.rules.text.telling import told_name
from app.rules.views import show_as
from app.rules.world import Note


class LightView(TypedDict):
    id: str
    kind: str
    holder: str
    turns_left: int


class Clock(TypedDict):
    day: int
    foul: bool
    hasted: bool
    spent: list[Deed]
    on_the_road: bool
    tokens: int
    watch: str
    owed: int
    watched: bool
    unrested: list[str]
    delve: Delve | None
    lights: list[LightView]
    dark: bool


def when(realm: Realm) -> str:
    day = f"Day {realm.day.number}" if realm.day.number else "Before the first day"
    if realm.fight:
        return f"{day}, round {realm.fight.round}"
    if realm.delve:
        return f"{day}, dungeon turn {realm.delve.turn}" if realm.delve.turn else f"{day}, at the threshold"
    return f"{day}, {realm.day.watch}" if realm.day.number else day


def lights(realm: Realm) -> list[LightView]:
    glows = [(hero, glow) for hero, glow in realm.glows.items() if realm.at_hand(hero)]
    return [show_as(LightView, light, turns_left=light.left) for light in realm.lights] + [
        LightView(id=hero, kind="glow", holder=hero, turns_left=glow.left) for hero, glow in glows
    ]


def clock(realm: Realm) -> Clock:
    return show_as(
        Clock,
        realm.day,
        day=realm.day.number,
        watched=realm.watched > 0,
        unrested=[hero.name for hero in unrested(realm)],
        lights=lights(realm),
        owed=realm.owed,
        delve=realm.delve and realm.delve.model_dump(mode="json"),
        dark=realm.dark,
    )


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


class FoeView(TypedDict):
    id: str
    name: str
    scale: Scale


class CreatureView(FoeView):
    side: Side
    state: State
    leader: str | None
    grappled_by: str | None
    holding: str | None
    # The name of whom it is holding.
    holds: str
    # The ids of the creatures that it can attack.
    opponents: list[str]
    acted: bool
    interrupted: bool
    hp: NotRequired[int]
    max_hp: NotRequired[int]
    defense: NotRequired[int]
    damage: NotRequired[str]
    bonus: NotRequired[int]
    survivors: NotRequired[int]
    morale: NotRequired[int]
    unthinking: NotRequired[bool]
    save_dc: NotRequired[int]
    poison: NotRequired[int]


class FightView(TypedDict):
    round: int
    initiative: dict[Side, int]
    side: Side
    last_turn: bool
    surprised: Side | None
    step: Action | None


class Fare(TypedDict):
    tokens: int
    warning: str


class RoomView(TypedDict):
    id: str
    title: str
    # Its number, if the party has been there in this delve.
    area: int | None
    ransacked: bool
    # Only secrets tell of the way there from the party's room.
    hidden: bool


class Outlook(TypedDict):
    """What passing time would do, and where it could lead."""

    # By terrain: at full speed, then at half.
    fares: dict[Going, list[Fare]]
    # The warnings of one more turn for the dying, and of the next dawn.
    last_breath: str
    dawn: str
    room: RoomView | None
    ways: list[RoomView]
    # The party is delving, and the script has rooms.
    has_rooms: bool
    # The title of the note whose table says who is met here.
    encounters: str


class TableView(TypedDict):
    fight: FightView | None
    creatures: list[CreatureView]
    # Those who can be struck at.
    foes: list[FoeView]
    camp: dict[str, CampAction] | None
    map: MapView | None
    place: str
    # The title of the party's room, once it is revealed to everyone.
    room: str
    burns_for: dict[str, int]
    outlook: NotRequired[Outlook]


def _creature(realm: Realm, creature: Creature, seat: Seat) -> CreatureView:
    known = seat.narrates or creature.side == "party"
    numbers = ("hp", "max_hp", "defense", "damage", "bonus", "survivors") if known else ()
    secrets = ("morale", "unthinking", "save_dc", "poison") if seat.narrates else ()
    held = realm.characters.get(creature.holding or "")
    others = realm.side("party" if creature.side == "foes" else "foes")
    return show_as(
        CreatureView,
        creature,
        holds=held.name if held else "",
        opponents=[each.id for each in others if each.standing and (seat.narrates or realm.in_sight(each))],
        **creature.show(*numbers, *secrets),
    )


def _place(realm: Realm) -> str:
    if realm.delve and realm.delve.name:
        return realm.delve.name
    return realm.map.name_of(realm.map.party) if realm.map.party else ""


def room_view(realm: Realm, room: Note, hidden: bool = False) -> RoomView:
    return show_as(
        RoomView,
        room,
        area=realm.explored.areas.get(room.id) if realm.delve else None,
        ransacked=room.id in realm.explored.ransacked,
        hidden=hidden,
    )


def ways(realm: Realm) -> list[RoomView]:
    found = ways_from(realm, realm.room, realm.explored) if realm.room else []
    return [room_view(realm, room, hidden) for room, hidden in found]


def _outlook(realm: Realm) -> Outlook:
    def fare(going: Going, slowed: bool) -> Fare:
        cost = hex_cost(realm, going, slowed)
        return {"tokens": cost, "warning": rests_lost(realm, cost) if realm.day.tokens else ""}

    early = f"End day {realm.day.number} early, with no rest?" if realm.day.tokens and unrested(realm) else ""
    undecided = yet_to_recover(realm)
    lapsing = undecided and f"At dawn the table chooses what to mend for {undecided}: HP, or else fatigue."
    chosen = realm.encounter_tables.get(where_now(realm))
    met = realm.notes.get(chosen.note) if chosen else None
    return {
        "room": room_view(realm, realm.room) if realm.room else None,
        "ways": ways(realm),
        "has_rooms": bool(realm.delve and next(rooms_of(realm), None)),
        "encounters": met.title if met else "",
        "fares": {going: [fare(going, False), fare(going, True)] for going in COSTS},
        "last_breath": last_breath(realm),
        "dawn": f"{lapsing} {early}".strip(),
    }


def table(realm: Realm, seat: Seat) -> TableView:
    creatures = [
        each for each in (*realm.side("foes"), *realm.side("party")) if realm.in_sight(each) or seat.narrates
    ]
    shown: TableView = {
        "fight": show_as(FightView, realm.fight) if realm.fight else None,
        "creatures": [_creature(realm, each, seat) for each in creatures],
        "foes": [show_as(FoeView, each) for each in realm.foes],
        "camp": {hero: chore.action for hero, chore in realm.camp.chores.items()} if realm.camp else None,
        "map": realm.map.shown_to(seat),
        "place": _place(realm),
        "room": realm.room.title if realm.room and EVERYONE in realm.room.revealed_to else "",
        "burns_for": BURNS_FOR,
    }
    if seat.narrates:
        shown["outlook"] = _outlook(realm)
    return shown
