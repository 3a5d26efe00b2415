"""The clock, the fight and the place, as a seat sees them."""

from typing import NotRequired

from typing_extensions import TypedDict

from app.rules.games.songs_unsung.combat.dying import last_breath
from app.rules.games.songs_unsung.time.encounter_tables import where_now
from app.rules.games.songs_unsung.time.journey import hex_cost, rests_lost, unrested
from app.rules.games.songs_unsung.time.rest import yet_to_recover
from app.rules.games.songs_unsung.world.battlefield import Action, Creature, Scale, Side, State
from app.rules.games.songs_unsung.world.chart import COSTS, Going
from app.rules.games.songs_unsung.world.dungeon import rooms_of, ways_from
from app.rules.games.songs_unsung.world.gear import BURNS_FOR
from app.rules.games.songs_unsung.world.realm import CampAction, Deed, Delve, Realm
from app.rules.hexmap import MapView
from app.rules.records.audiences import EVERYONE
from app.rules.seats import Seat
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
