"""Plays one move on a copy of the world, and checks what it leaves."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime

from pydantic import ValidationError

from app.rules.common.items import gifts, names
from app.rules.common.journal import asides, revisions
from app.rules.common.scene import current
from app.rules.common.script import showings
from app.rules.common.sessions import recap_facts
from app.rules.dice.source import Dice
from app.rules.game import Fault
from app.rules.kit import withdrawals
from app.rules.kit.excerpts import amended, excerpt
from app.rules.kit.game import AnyGame
from app.rules.kit.world import AnyWorld
from app.rules.model import Json, slim
from app.rules.move import AnyMove, Outcome
from app.rules.odds import Odds
from app.rules.records.audiences import NARRATOR
from app.rules.records.changes import Change, compare
from app.rules.records.drafts import differing, draft
from app.rules.records.record import RECORDS
from app.rules.records.sizes import Size
from app.rules.refusals import Forbidden, PastBounds, Refusal, explain
from app.rules.seats import Seat
from app.rules.text.telling import told_name
from app.rules.turn import Entry, History, Past, Turn, UndoBy
from app.rules.world import STASH


@dataclass(frozen=True)
class Position:
    """A world at rest. Readers share it, so nobody changes it."""

    game: AnyGame
    world: AnyWorld
    size: Size = field(default_factory=Size)

    @classmethod
    def of(cls, game: AnyGame, document: Json) -> "Position":
        slim(world := game.world.model_validate(document))
        return cls.at(game, world, Size().changed({}, document))

    @classmethod
    def at(cls, game: AnyGame, world: AnyWorld, size: Size) -> "Position":
        return cls(game.as_played(world), world, size)

    @property
    def document(self) -> Json:
        """The world as JSON, made afresh: holding both forms would nearly double an open table's memory."""
        document: Json = self.world.model_dump(mode="json", exclude={"notes"})
        # One by one, since no other thread runs during a dump, and a script may be very long.
        return document | {
            "notes": {id: note.model_dump(mode="json") for id, note in self.world.notes.items()}
        }


@dataclass(frozen=True)
class Setting:
    """What the outside world lends to a move."""

    actor: Seat
    chance: Callable[[int], int]
    now: datetime
    history: History


@dataclass(frozen=True)
class Played:
    position: Position
    # Only the records and parts that changed.
    document: Json
    outcome: Outcome
    entries: list[Entry]
    changes: list[Change]
    undo_by: UndoBy
    undoes: Past | None


def play(position: Position, move: AnyMove, setting: Setting) -> Played:
    game = position.game
    if move.dice is not None and not position.world.hand_dice:
        raise Forbidden(
            f"The table throws the dice here. The {game.words.leader} can allow hand-thrown dice."
        )
    turn = _begin(position, move, setting)
    with _refusing_as_told(setting.actor):
        outcome = move.apply(turn) or {}
    if turn.undoes is None:
        for id in [id for id in turn.world.characters if id not in turn.before.characters]:
            game.made(turn, made := turn.world.characters[id])
            asides.keep(turn, made, "name", made.name, new=True)
        game.after_move(turn)
        gifts.drop_stale_offers(turn)
        names.keep_comments_back(turn)
        current.follow(game, turn)
    else:
        game.after_undo(turn)
    turn.dice.refuse_spare_faces()
    showings.stamp(turn)
    withdrawals.stamp(turn)
    recap_facts.stamp(game, turn)
    revisions.pass_stars_on(turn)
    _mark_making(turn)
    before, document = _what_differs(position.world, turn.world)
    # The draft has done its work. After a large import it weighs more than the world that is made next.
    turn.world = position.world
    size = position.size.changed(before, document)
    try:
        after = Position.at(game, amended(position.world, before, document), size)
    except ValidationError as error:
        raise PastBounds(explain(error).plainly) from None
    if document and not move.override:
        _refuse_new_faults(position, after)
    changes = list(compare(before, document))
    return Played(after, document, outcome, turn.entries, changes, _undo_by(move, turn), turn.undoes)


def foresee(position: Position, move: AnyMove, setting: Setting) -> Odds:
    with _refusing_as_told(setting.actor):
        return move.odds(_begin(position, move, setting))


@contextmanager
def _refusing_as_told(actor: Seat) -> Iterator[None]:
    """A refusal may name something that has the narrator's comment in its name."""
    try:
        yield
    except Refusal as refusal:
        if not actor.narrates and (told := told_name(refusal.reason)) != refusal.reason:
            refusal.reason = told
        raise


def faults(game: AnyGame, world: AnyWorld, holders: Iterable[str] | None = None) -> Iterator[Fault]:
    """Of the faults that a sheet or a bag may have, only those of `holders`."""
    for holder in [STASH, *world.characters] if holders is None else holders:
        if holder == STASH or holder in world.characters:
            yield from _unplayed(world, holder)
            yield from game.holder_faults(world, holder)
            continue
        for item in () if holder in world.other_holders() else world.held_by(holder):
            yield Fault(f"holder:{item.id}", f"That would leave {item.name} with nobody to hold it.")
    for prompt in world.prompts.values():
        if any(character not in world.characters for character in prompt.characters):
            yield Fault(f"prompt:{prompt.id}", "The table is still waiting for that character.")
    yield from game.faults(world)


def _unplayed(world: AnyWorld, holder: str) -> Iterator[Fault]:
    character = world.characters.get(holder)
    if character and (seat := world.seats.get(character.seat or "")) and seat.removed:
        yield Fault(
            f"seat:{holder}", f"{seat.name} has left the table, and can't have {character.name} back."
        )


def _mark_making(turn: Turn[AnyWorld]) -> None:
    """Undoing such a move deletes a sheet, so pages ask first."""
    if turn.world.characters.keys() - turn.before.characters.keys():
        for entry in turn.entries:
            entry.data["makes_character"] = True


def _what_differs(before: AnyWorld, after: AnyWorld) -> tuple[Json, Json]:
    wanted = {
        name: differing(was, now) if name in RECORDS else []
        for name, was in vars(before).items()
        if was != (now := vars(after)[name])
    }
    return excerpt(before, wanted), excerpt(after, wanted)


def _begin(position: Position, move: AnyMove, setting: Setting) -> Turn[AnyWorld]:
    game = position.game
    move.admit(setting.actor, game.words.leader)
    dice = Dice(setting.chance, None if move.dice is None else list(move.dice))
    world = draft(position.world)
    turn = Turn(game, world, position.world, setting.actor, dice, setting.now, setting.history, move.confirm)
    move.check_owner(turn)
    return turn


def _refuse_new_faults(before: Position, after: Position) -> None:
    # An override may have left a fault; it mustn't block every later move.
    holders = after.world.holders_since(before.world)
    if found := list(faults(after.game, after.world, holders)):
        allowed = {fault.key: fault.excess for fault in faults(before.game, before.world, holders)}
        for fault in found:
            if fault.excess > allowed.get(fault.key, 0):
                raise Refusal(fault.reason)


def _undo_by(move: AnyMove, turn: Turn[AnyWorld]) -> UndoBy:
    if turn.undoes is not None:
        # An undo can be taken back once; after that, the first entry can be undone afresh.
        return "nobody" if turn.undoes.undoes else turn.undoes.undo_by
    # A player's edit may bring about a throw or finish a journey, and those are the narrator's to undo.
    weighty = turn.dice.thrown or any(entry.dice or entry.kind == "time" for entry in turn.entries)
    # So is one that reached a hidden number, or the offer of an undo would tell what came of it.
    hushed = any(entry.kind == "roll" and entry.audience == NARRATOR for entry in turn.entries)
    if move.undo_by == "mover" and (weighty or hushed):
        return "narrator"
    return move.undo_by
