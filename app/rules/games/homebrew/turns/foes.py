"""A foe in the fight, as a sheet. One with no foe sheet has only health and an attack."""

from dataclasses import dataclass

from app.rules.dice.tree import Scope, Unrollable
from app.rules.gamefile.format.sheets import Sheet, plain_foe
from app.rules.gamefile.playing.standing import Standing
from app.rules.gamefile.playing.surroundings import Subject
from app.rules.gamefile.playing.values import Values
from app.rules.games.homebrew.owned import Owned
from app.rules.games.homebrew.world import Campaign, Fight, Foe, Place
from app.rules.records.record import find
from app.rules.refusals import Refusal


def fight_of(world: Campaign) -> Fight:
    if world.fight is None:
        raise Refusal("Nobody is taking turns just now.")
    return world.fight


def foes_in(world: Campaign) -> dict[str, Foe]:
    return {id: it.foe for id, it in world.fight.places.items() if it.foe} if world.fight else {}


def foe_at(world: Campaign, id: str) -> Foe:
    fight_of(world)
    return find(foes_in(world), id, "foe")


def sheet_of(world: Campaign, foe: Foe) -> Sheet | None:
    return world.rules.sheets_of("foe").get(foe.sheet) if foe.sheet else None


def standing_of(world: Campaign, id: str, foe: Foe) -> Standing:
    if sheet := sheet_of(world, foe):
        return Standing(sheet, foe.own, foe.name, linked=world.shared(world.rules), id=id)
    return Standing(plain_foe(), Values(fields={"health": foe.health, "most": foe.most}), foe.name, id=id)


def is_down(world: Campaign, place: Place) -> bool:
    assert place.foe
    if not (sheet := sheet_of(world, place.foe)):
        return not place.foe.health
    if place.foe.fled or sheet.down is None:
        return place.foe.fled
    try:
        return bool(sheet.down.tree.value(Scope(standing_of(world, place.id, place.foe).numbers)))
    except Unrollable:
        return False


def of_foe(world: Campaign, id: str) -> Owned:
    foe = foe_at(world, id)
    if not sheet_of(world, foe):
        raise Refusal(f"{foe.name} has no sheet, only health and an attack.")
    return Owned(standing_of(world, id, foe), foe.name, foe, "own.", secret=True)


@dataclass(kw_only=True)
class _Plain(Subject):
    foe: Foe

    def move(self, target: str, amount: int, *, outright: bool) -> str:
        said = super().move(target, amount, outright=outright) if target == "health" else ""
        self.foe.health = self.standing.values.fields["health"]
        return said


def as_target(world: Campaign, id: str, foe: Foe) -> Subject:
    standing = standing_of(world, id, foe)
    return Subject(standing, secret=True) if sheet_of(world, foe) else _Plain(standing, secret=True, foe=foe)
