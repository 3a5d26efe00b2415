"""What a page asks beyond its view."""

from collections.abc import Iterable
from typing import Any

from pydantic import Field
from typing_extensions import TypedDict

from app.rules.common.script.folders import tonights_folders
from app.rules.common.script.links import titled
from app.rules.games.songs_unsung.character.features import DEAREST_THEFT, has_room_to_steal
from app.rules.games.songs_unsung.character.magic import most_hurt_first, targets_of
from app.rules.games.songs_unsung.character.making import backgrounds
from app.rules.games.songs_unsung.checks import a_save
from app.rules.games.songs_unsung.views.sheets import icon_of
from app.rules.games.songs_unsung.views.table import RoomView, lights, room_view, ways
from app.rules.games.songs_unsung.world.battlefield import Creature
from app.rules.games.songs_unsung.world.dungeon import rooms_of
from app.rules.games.songs_unsung.world.gear import BURNS_FOR, DEFENSE, Kind, Size
from app.rules.games.songs_unsung.world.lists import GEAR, SPELLS
from app.rules.games.songs_unsung.world.pack import Pack, supply
from app.rules.games.songs_unsung.world.realm import Realm
from app.rules.games.songs_unsung.world.sheet import Hero
from app.rules.lookup import Lookup
from app.rules.model import Id, Line, Name
from app.rules.seats import Seat
from app.rules.views import show_as


class Offer(TypedDict):
    name: str
    text: str
    price: int | None
    size: Size
    kind: Kind
    damage: str
    defense: int
    affordable: bool
    # Stolen goods can turn out to be this.
    stealable: bool


class Offers(TypedDict):
    wares: list[Offer]


class Shop(Lookup[Realm]):
    """The gear on offer, and what a character can afford of it."""

    character: Id | None = None

    def answer(self, game: Any, world: Realm, seat: Seat) -> Offers:
        silver = world.character(self.character).silver if self.character else 0
        wares = [
            show_as(
                Offer,
                ware,
                defense=DEFENSE.get(ware.kind, 0),
                affordable=ware.price is not None and ware.price <= silver,
                stealable=ware.price is not None and ware.price <= DEAREST_THEFT,
            )
            for ware in GEAR.offered(world).values()
        ]
        return {"wares": wares}


class BackgroundView(TypedDict):
    key: str
    name: str
    feature: str
    text: str
    gear: list[str]
    icon: str


class BackgroundsView(TypedDict):
    backgrounds: list[BackgroundView]


class Backgrounds(Lookup[Realm]):
    """The backgrounds that `create` takes, by key."""

    def answer(self, game: Any, world: Realm, seat: Seat) -> BackgroundsView:
        offered = backgrounds(world).items()
        return {
            "backgrounds": [show_as(BackgroundView, it, key=key, icon=icon_of(key)) for key, it in offered]
        }


class RoomOffer(RoomView):
    here: bool
    # The party's room leads to it.
    way: bool


class RoomOffers(TypedDict):
    rooms: list[RoomOffer]


class Rooms(Lookup[Realm]):
    """The entries under Dungeons, with those of tonight's adventure first."""

    narrator_only = True

    q: Line = Field(default="", description="Words of its title.")

    def answer(self, game: Any, world: Realm, seat: Seat) -> RoomOffers:
        tonight = tonights_folders(world)
        rooms = sorted(titled(rooms_of(world), self.q), key=lambda room: room.adventure not in tonight)
        here, onward = world.room and world.room.id, {way["id"] for way in ways(world)}
        return {
            "rooms": [{**room_view(world, it), "here": it.id == here, "way": it.id in onward} for it in rooms]
        }


class Target(TypedDict):
    id: str
    name: str


def _targets(some: Iterable[Creature | Hero]) -> list[Target]:
    return [show_as(Target, each) for each in some]


class SpellView(TypedDict):
    name: str
    text: str
    school: str
    stand_in: bool
    targets: list[Target]
    # It takes any number of them.
    several: bool
    # A Magic Die is spent on a face over this. None, if it never is.
    spent_over: int | None


class CastingView(TypedDict):
    # None for one that came with a sheet from another table.
    spell: SpellView | None


class Casting(Lookup[Realm]):
    """A spell, and whom it could be cast on just now."""

    spell: Name

    def answer(self, game: Any, world: Realm, seat: Seat) -> CastingView:
        spell = SPELLS.get(world, SPELLS.key_of(world, self.spell) or "")
        if spell is None:
            return {"spell": None}
        returns = world.settings.magic_returns_up_to
        shown = show_as(
            SpellView,
            spell,
            targets=_targets(targets_of(world, spell)),
            several=spell.effect == "area",
            spent_over=returns if returns < 6 else None,
        )
        return {"spell": shown}


class AimsView(TypedDict):
    # By the kind of dose.
    doses: dict[str, list[Target]]
    grapple: list[Target]
    # Whose attack or dodge a maneuver can make easy, starting with their own.
    allies: list[Target]
    # Whom a rage could turn on.
    friends: list[Target]
    # Those whose wounds could be tended in camp, by id, the most hurt first.
    tend: list[str]


class Aims(Lookup[Realm]):
    """Whom a character could act on just now, by the act."""

    character: Id

    def answer(self, game: Any, world: Realm, seat: Seat) -> AimsView:
        hero = world.character(self.character)
        foes = [each for each in world.foes if not each.is_unit]
        ours = [each for each in world.side("party") if world.fight and each.standing and not each.is_unit]
        others = [each for each in world.living if each.id != hero.id and world.able(each.id)]
        return {
            "doses": {
                "poison": _targets(foes + ours if seat.narrates else foes),
                "cure": _targets(ours + foes),
            },
            "grapple": _targets(foes),
            "allies": _targets([hero, *others]),
            "friends": _targets(others if hero.raging and world.fight else []),
            "tend": [each.id for each in most_hurt_first(world.living) if not each.today.tended],
        }


class Patient(TypedDict):
    id: str
    name: str
    bandage: bool


class MeansView(TypedDict):
    save_chance: float
    patients: list[Patient]
    # An item of each kind to light, if the party is in the dark or about to be.
    to_light: dict[str, str]
    ingredients: bool
    can_steal: bool


class Means(Lookup[Realm]):
    """What a character could do just now, with what they and the stash hold."""

    character: Id

    def answer(self, game: Any, world: Realm, seat: Seat) -> MeansView:
        hero = world.character(self.character)
        pack, delve = Pack.of(world, hero), world.delve
        dim = delve and not delve.lit and all(light["turns_left"] <= 1 for light in lights(world))
        unlit = filter(None, map(pack.next_light, BURNS_FOR))
        return {
            "save_chance": float(a_save(hero).chances()["success"]),
            "patients": [
                show_as(Patient, each, bandage=bool(supply(world, "bandage", hero, each)))
                for each in world.living
                if each.dying
            ],
            "to_light": {thing.kind: thing.id for thing in unlit} if dim else {},
            "ingredients": bool(supply(world, "ingredients", hero)),
            "can_steal": hero.background == "thief"
            and not (delve or world.fight)
            and has_room_to_steal(pack),
        }
