"""Who is in a brawl, and whose turn it is."""

from collections.abc import Iterator
from dataclasses import dataclass

from app.rules.game import Fault
from app.rules.games.forest_hymn.world.forest import Brawl, Forest, Side
from app.rules.games.forest_hymn.world.places import Figure, hindrance_of, name_of
from app.rules.games.forest_hymn.world.script import Note
from app.rules.records.audiences import EVERYONE
from app.rules.refusals import Missing, Refusal
from app.rules.turn import Turn
from app.rules.words import listed, mid_sentence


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
    hindrance: str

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
    for id, side in brawl.sides.items():
        gave_up = id in brawl.given_up
        if foe := forest.filed(id, "cast"):
            role = foe.role
            conjured = sum(spell.defense for spell in forest.spells_of(foe).values())
            numbers = (max(role.agility, role.defense) + conjured, role.wounds, role.health)
            found.append(Fighter(foe, side, *numbers, gave_up, role.numbers_shown, hindrance_of(forest, foe)))
        elif (one := forest.characters.get(id)) and one.present:
            numbers = (forest.defense(one), one.wounds, one.health)
            found.append(Fighter(one, side, *numbers, gave_up, shown=True, hindrance=one.hindrance))
    return sorted(found, key=lambda each: (isinstance(each.figure, Note), each.figure.rank, each.id))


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
    ready = [each for each in fighters(forest) if not (each.hindrance or each.out)]
    return [each for each in ready if brawl and each.side == brawl.turn and each.id not in brawl.acted]


def require_turn(forest: Forest, one: Fighter) -> None:
    if one.hindrance:
        raise Refusal(one.hindrance)
    if one.out:
        raise Refusal(f"{one.name} is out of this brawl.")
    if one.id not in (waiting := {each.id: each.name for each in to_act(forest)}):
        raise Refusal(f"It isn't {one.name}'s turn. The brawl waits for {listed(waiting.values())}.")


def take_turn(forest: Forest, id: str) -> None:
    """Whatever a fighter does, a trick or some nursing too, must be on their turn, and uses it up."""
    for one in fighters(forest):
        if one.id == id and not one.out:
            require_turn(forest, one)
            the_brawl(forest).acted.append(id)


def hurt(figure: Figure, wounds: int) -> str:
    """Give wounds, and the sentence that tells of a fall."""
    if isinstance(figure, Note):
        figure.role.wounds += wounds
        return f" {figure.title} is beaten." if figure.role.beaten else ""
    figure.wounds += wounds
    return f" {figure.name} is unconscious." if figure.unconscious else ""


def conclude(turn: Turn[Forest], text: str, *, notable: bool = False) -> None:
    """Tell an ending with the blow or catch that brought it, since a phone shows only the newest entry."""
    last = turn.entries[-1] if turn.entries else None
    if last and last.kind in ("roll", "find") and last.audience == EVERYONE:
        last.text += f" {text}"
        last.notable |= notable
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
        winners = listed(mid_sentence(each.name) for each in standing)
        verdict = f"{winners} {'wins' if len(standing) == 1 else 'win'}" if standing else "nobody is left"
        conclude(turn, f"The brawl is over: {verdict}.", notable=True)
        return
    while _turn_is_over(forest):
        brawl.acted = []
        brawl.round += brawl.turn == 2
        brawl.turn = 2 if brawl.turn == 1 else 1


def dismiss_throwaway(turn: Turn[Forest]) -> bool:
    """When its brawl is over, a throwaway foe leaves the cast, unless the narrator has made more of it."""
    forest, brawl = turn.world, turn.before.brawl
    if not (brawl and brawl.throwaway) or forest.brawl:
        return False
    ids = [brawl.throwaway] if isinstance(brawl.throwaway, str) else brawl.throwaway
    foes = filter(None, [forest.filed(id, "cast") for id in dict.fromkeys(ids)])
    gone = [foe.id for foe in foes if not (foe.text or foe.secrets or foe.revealed_to or foe.role.written)]
    for id in gone:
        del forest.notes[id]
    return bool(gone)


def _turn_is_over(forest: Forest) -> bool:
    return not to_act(forest) and any(not (each.hindrance or each.out) for each in fighters(forest))


def unsettled(forest: Forest) -> Iterator[Fault]:
    """Keeps an undo from leaving a brawl that nobody can go on with."""
    if forest.brawl is None:
        return
    if len({each.side for each in fighters(forest) if not each.out}) < 2:
        yield Fault("brawl:sides", "That would leave one side of the brawl empty. End the brawl first.")
    elif _turn_is_over(forest):
        yield Fault(
            "brawl:turn", "That would leave nobody to take this turn of the brawl. Let it pass first."
        )
