"""Undo: put back what an entry's move touched, if that is unchanged since."""

from copy import deepcopy
from functools import partial

from pydantic import ValidationError

from app.rules.common.journal.quotes import QUOTE_AT, quote_in
from app.rules.common.journal.revisions import taken_back
from app.rules.common.seats.equals import backstage
from app.rules.common.seats.private_notes import seat_to_write_in, without_others_notes
from app.rules.kit.excerpts import amended, excerpt
from app.rules.kit.reshaping import relive_today
from app.rules.kit.world import AnyWorld
from app.rules.model import Id
from app.rules.move import Move
from app.rules.records.audiences import EVERYONE
from app.rules.records.changes import ChangedSince, revert
from app.rules.records.drafts import draft
from app.rules.records.script import OF_NOTE, WAS_SECRET
from app.rules.records.shapes import completed
from app.rules.refusals import Forbidden, Refusal
from app.rules.seats import Seat
from app.rules.turn import SAYS, Entry, Past, Turn, UndoBy
from app.rules.words import spaced

TAPPED = "of_counter"


def may_undo(seat: Seat, undo_by: UndoBy, mover: str) -> bool:
    if undo_by == "nobody" or seat.role == "viewer":
        return False
    # With no narrator to ask, each player takes back whatever they did.
    return seat.narrates or (mover == seat.id and (undo_by == "mover" or seat.among_equals))


class Undo(Move[AnyWorld]):
    """Undo a journal entry, with the others that its move wrote. Undoing an undo redoes."""

    who = "anyone"

    entry: Id

    def apply(self, turn: Turn[AnyWorld]) -> None:
        past = without_others_notes(turn, turn.history.recall(self.entry))
        _check_right(turn, past)
        if sequel := turn.history.any_sequel(past):
            raise Refusal(f"A later entry is in the way: “{sequel.entry.text}” Undo that first.")
        siblings = turn.history.siblings(past)
        told = next((entry for entry in siblings if entry.audience == EVERYONE), past.entry)
        turn.world = _restored(turn, past)
        relive_today(turn.world)
        turn.undoes = past
        if any(change["path"][0] == "seats" for change in past.changes):
            seat_to_write_in(turn)
        _warn_of_lost_session(turn, past)
        quote = quote_in(told.text, told.data) if past.undoes else told.text
        text = f"Redone: {quote}" if past.undoes else f"Undone: {quote}"
        about = [turn.world.characters[each] for each in told.about if each in turn.world.characters]
        # An entry that names a note is hidden along with the note, and so is its undoing.
        data = {OF_NOTE: told.data[OF_NOTE]} if OF_NOTE in told.data else {}
        data |= {TAPPED: True} if _was_a_tap(past) else {}
        data |= taken_back(turn, past)
        data |= {QUOTE_AT: len(text) - len(quote), SAYS: told.data.get(SAYS)}
        turn.say(text, "table", audience=_audience(turn, told), about=about, data=data)


def _audience(turn: Turn[AnyWorld], told: Entry) -> str:
    """Taking a secret back mustn't tell it once more."""
    if WAS_SECRET not in told.data:
        return told.audience
    return backstage(turn.actor)


def _check_right(turn: Turn[AnyWorld], past: Past) -> None:
    if past.undo_by == "nobody":
        raise Refusal("That can't be undone.")
    if not may_undo(turn.actor, past.undo_by, past.seat):
        if turn.actor.among_equals:
            raise Forbidden("Only whoever did that can undo it.")
        raise Forbidden(f"Only the {turn.game.words.leader} can undo that. Players undo their own edits.")
    if past.undone:
        raise Refusal("That has been undone already.")
    # A character may have been handed on since. An organiser could hand it back.
    about = [turn.world.characters[each] for each in past.entry.about if each in turn.world.characters]
    gave = any(change["path"][-1] == "holder" for change in past.changes)
    if about and not (gave or turn.actor.organises or any(map(turn.actor.plays, about))):
        turn.require_player_of(about[0])


def _warn_of_lost_session(turn: Turn[AnyWorld], past: Past) -> None:
    for id, session in turn.before.sessions.items():
        if id not in turn.world.sessions and turn.history.played_in(id, past):
            turn.require_confirmation(
                f"Session {session.number} has been played since. Undoing its start takes it and its recap "
                "out of the chronicle. The journal keeps what happened."
            )


def _was_a_tap(past: Past) -> bool:
    return "counter" in past.entry.data or TAPPED in past.entry.data


def _restored(turn: Turn[AnyWorld], past: Past) -> AnyWorld:
    def is_counter(path: list[str], inverse: int) -> bool:
        """Only a tap has an inverse: what a rule did to a counter may have depended on where it stood."""
        if path[0] != "characters" or path[2:3] == ["picks"]:
            return _was_a_tap(past) and turn.before.counter_may_hold(path, inverse)
        field = ".".join(path[2:])
        counter = turn.game.counter(field)
        if counter is None or not _was_a_tap(past):
            return False
        character = turn.before.characters[path[1]]
        high = turn.game.ceiling(turn.before, character, field, counter)
        return counter.low <= inverse <= high and turn.game.has_inverse(character, field, inverse)

    wanted: dict[str, list[str]] = {}
    for change in past.changes:
        wanted.setdefault(change["path"][0], []).extend(change["path"][1:2])
    was = excerpt(turn.before, wanted)
    document = deepcopy(was)
    try:
        revert(document, past.changes, is_counter, partial(completed, type(turn.before)))
        return draft(amended(turn.before, was, document))
    except ChangedSince as conflict:
        raise Refusal(_in_the_way(turn, past, conflict.path)) from None
    except ValidationError as error:
        path = [str(part) for part in error.errors()[0]["loc"]]
        raise Refusal(_in_the_way(turn, past, path)) from None


def _in_the_way(turn: Turn[AnyWorld], past: Past, path: list[str]) -> str:
    if later := turn.history.last_to_touch(past, path):
        return f"A later entry is in the way: “{later}” Undo that first."
    if path[0] == "characters" and len(path) > 2 and path[1] in turn.world.characters:
        return f"{turn.world.characters[path[1]].name}'s {spaced(path[2])} has changed since, so that stays."
    return "What that touched has changed since, so it stays."
