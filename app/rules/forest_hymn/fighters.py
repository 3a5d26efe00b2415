"""Who is in a brawl, and whose turn it is."""

from dataclasses import dataclass

from app.rules.forest_hymn.doings import Brawl, Side
from app.rules.forest_hymn.forest import Forest
from app.rules.forest_hymn.places import Figure, name_of
from app.rules.forest_hymn.script import Page
from app.rules.forest_hymn.sheet import Adventurer
from app.rules.refusals import Missing, Refusal
from app.rules.turn import Turn
from app.rules.words import listed
from app.rules.world import EVERYONE


@dataclass(frozen=True)
class Fighter:
    figure: Figure
    side: Side
    # The least total that hits them.
    to_hit: int
    wounds: int
    health: int
    gave_up: bool
    # Whether players may know `to_hit` and `health`.
    shown: bool
    able: bool

    @property
    def id(self) -> str:
        return self.figure.id

    @property
    def name(self) -> str:
        return name_of(self.figure)

    @property
    def out(self) -> str:
        return "gave up" if self.gave_up else "beaten" if self.wounds >= self.health else ""


def fighters(forest: Forest) -> list[Fighter]:
    """Those still at the table: someone may have left, or been deleted, since the brawl began."""
    if (brawl := forest.brawl) is None:
        return []
    found = []
    figures: list[Figure] = [*forest.party, *forest.section("cast").values()]
    for figure in figures:
        if side := brawl.sides.get(figure.id):
            gave_up = figure.id in brawl.given_up
            if isinstance(figure, Page):
                role = figure.role
                numbers = (max(role.agility, role.defense), role.wounds, role.health)
                found.append(Fighter(figure, side, *numbers, gave_up, role.numbers_shown, able=True))
            else:
                numbers = (forest.defense(figure), figure.wounds, figure.health)
                found.append(Fighter(figure, side, *numbers, gave_up, shown=True, able=not figure.hindrance))
    return found


def the_brawl(forest: Forest) -> Brawl:
    if forest.brawl is None:
        raise Refusal("There is no brawl. The narrator starts one, and picks who is in it.")
    return forest.brawl


def fighter(forest: Forest, id: str) -> Fighter:
    the_brawl(forest)
    found = next((each for each in fighters(forest) if each.id == id), None)
    if found is None:
        raise Missing("There is no such fighter in this brawl.")
    return found


def to_act(forest: Forest) -> list[Fighter]:
    brawl = forest.brawl
    ready = [each for each in fighters(forest) if each.able and not each.out]
    return [each for each in ready if brawl and each.side == brawl.turn and each.id not in brawl.acted]


def require_turn(forest: Forest, one: Fighter) -> None:
    if isinstance(one.figure, Adventurer):
        one.figure.require_able()
    if one.out:
        raise Refusal(f"{one.name} is out of this brawl.")
    if one.id not in (waiting := {each.id: each.name for each in to_act(forest)}):
        raise Refusal(f"It isn't {one.name}'s turn. The brawl waits for {listed(waiting.values())}.")


def spend_turn(forest: Forest, id: str) -> None:
    """Whatever a fighter does on their turn, a trick or some nursing too, uses it up."""
    if forest.brawl and any(each.id == id for each in to_act(forest)):
        forest.brawl.acted.append(id)


def hurt(figure: Figure, wounds: int) -> str:
    """Give wounds, and the sentence that tells of a fall."""
    if isinstance(figure, Page):
        figure.role.wounds += wounds
        return f" {figure.title} is beaten." if figure.role.beaten else ""
    figure.wounds += wounds
    return f" {figure.name} is unconscious." if figure.unconscious else ""


def conclude(turn: Turn[Forest], text: str, *, notable: bool = False) -> None:
    """Tell an ending with the blow or catch that brought it, since a phone shows only the newest entry."""
    last = turn.entries[-1] if turn.entries else None
    if last and last.kind in ("roll", "find") and last.audience == EVERYONE:
        last.text += f" {text}"
    else:
        turn.say(text, "story", notable=notable)


def settle_brawl(turn: Turn[Forest]) -> None:
    """End the brawl when a side is done for, or pass the turn when a side has had its go."""
    forest = turn.world
    if (brawl := forest.brawl) is None:
        return
    standing = [each for each in fighters(forest) if not each.out]
    if len({each.side for each in standing}) < 2:
        forest.brawl = None
        winners = listed(each.name for each in standing)
        verdict = f"{winners} {'wins' if len(standing) == 1 else 'win'}" if standing else "nobody is left"
        conclude(turn, f"The brawl is over: {verdict}.", notable=True)
        return
    while not to_act(forest) and any(each.able for each in standing):
        brawl.acted = []
        brawl.round += brawl.turn == 2
        brawl.turn = 2 if brawl.turn == 1 else 1
