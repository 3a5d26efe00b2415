"""Journal entries as a seat is shown them, and the newest few, which every page carries."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from types import SimpleNamespace
from typing import Any

from pydantic_core import to_jsonable_python

from app.rules.common.journal.revisions import JOT, REVISION, STARRED
from app.rules.common.journal.undo import may_undo
from app.rules.common.rolls.free_roller import with_its_notation
from app.rules.engine.play import Played
from app.rules.kit.world import AnyWorld
from app.rules.model import Json, lean
from app.rules.records.audiences import EVERYONE
from app.rules.records.script import OF_NOTE, WAS_SECRET
from app.rules.seats import Seat
from app.table.caches.pieces import digest_of
from app.table.journal.overhearing import may_differ

TAIL = 12
# Moves whose entries are kept, but are no part of the story.
HOUSEKEEPING = frozenset(
    f"table/{verb}"
    for verbs in (
        "add_device claim_seat approve_claim sign_out rename_seat set_role remove_seat replace_invite",
        "pass_tablet take_tablet_back make_tv_link revoke_tv_link set_webhook lose_webhook rebuild_recap",
        "edit_entry strike_entry reset_entry pick_emblem set_portrait assign rsvp answer_for_notes",
    )
    for verb in verbs.split()
)


@dataclass(frozen=True)
class Tail:
    """A seat's newest entries, with text edits folded away."""

    seat: Seat
    entries: list[Json]
    # Its own text edit, if that is newer than them all.
    edit: Json | None = None
    # The newest lines that others whispered to it, which play may have pushed out of `entries` unread.
    whispers: list[Json] = field(default_factory=list)
    # One for each of `entries`, once `sharing` has seen them.
    digests: list[bytes] = field(default_factory=list)


def carried_on(tails: dict[str, Tail], played: Played, written: list[Json]) -> dict[str, Tail]:
    """The tails after a move, so that each screen needn't read the journal again.

    None is carried over a move that may change how older entries are shown, or to whom.
    """
    recasts = any(change["path"][0] in ("seats", "notes", "narration") for change in played.changes)
    recasts |= any(entry.follows or entry.data.keys() & {OF_NOTE, REVISION} for entry in played.entries)
    recasts |= any(
        change["path"][0] == "withdrawn" or change["path"][-1] == "public" for change in played.changes
    )
    # Nor over one whose entries players hear only in part.
    recasts |= any(may_differ(entry.text + entry.when, entry.data) for entry in played.entries)
    if recasts or played.undoes:
        return {}
    stored = (to_jsonable_python(row) for row in reversed(written))
    rows = [SimpleNamespace(**row, in_the_open=True) for row in stored]

    # Most entries read alike to every player, and a thousand tables keep theirs in memory.
    alike: dict[bytes, Json] = {}

    def longer(tail: Tail) -> Tail:
        heard = shown_to(tail.seat, [row for row in rows if tail.seat.hears(row.audience)])
        if news := [entry for entry in heard if entry["kind"] != "edit"]:
            told = [entry for entry in news if "to" in entry["data"] and JOT in entry["data"]]
            whispers = [entry for entry in told if entry["seat"] != tail.seat.id] + tail.whispers
            digests = [*map(digest_of, news)]
            entries = [*map(alike.setdefault, digests, news), *tail.entries]
            return Tail(tail.seat, entries[:TAIL], None, whispers[:TAIL], (digests + tail.digests)[:TAIL])
        own = (entry for entry in heard if entry["seat"] == tail.seat.id)
        return replace(tail, edit=next(own, tail.edit))

    # A copy, because readers add to it from another thread.
    return {seat: longer(tail) for seat, tail in tails.copy().items()}


def sharing(tail: Tail, others: dict[str, Tail]) -> Tail:
    """One that was read from the journal, with its digests, and with the entries that others hold too."""
    alike = {
        digest: (digest, entry)
        for other in others.copy().values()
        for digest, entry in zip(other.digests, other.entries, strict=True)
    }
    once: dict[str, str] = {}
    # The database gives each row its own copy of a name or a date that most of them repeat.
    for entry in tail.entries:
        for key in ("kind", "who", "seat", "at", "when", "session"):
            entry[key] = once.setdefault(entry[key], entry[key])
    shared = [alike.get(digest := digest_of(entry), (digest, entry)) for entry in tail.entries]
    return replace(tail, entries=[entry for _, entry in shared], digests=[digest for digest, _ in shared])


def last_time(world: AnyWorld, newest: list[Json]) -> str | None:
    """The game session before this one, until someone rolls, writes a line or is shown something."""
    for entry in newest:
        last = entry["data"].get("last_time")
        if isinstance(last, str) and not entry["undone"]:
            return last if world.session and last in world.sessions else None
        if not entry["secret"] and (entry["kind"] in ("roll", "reveal") or JOT in entry["data"]):
            break
    return None


def _without_marks(data: Json, seat: Seat) -> Json:
    """A table's mark would let a player test a guess at its name."""
    match data:
        case {"again": {"move": "table/roll_table", "fields": fields} as again} if not seat.narrates:
            return data | {"again": again | {"fields": {key: fields[key] for key in fields if key != "mark"}}}
    return data


def shown_to(seat: Seat, rows: Sequence[Any], sequels: Sequence[Any] = ()) -> list[Json]:
    """`sequels` are the entries that follow these, where they may not be among them."""
    later = [row for row in (*rows, *sequels) if not row.undone]
    followed = {row.follows for row in later}
    revealed = {row.follows for row in later if WAS_SECRET in row.data}
    shown = (
        {
            "id": row.id,
            "text": row.text,
            "kind": row.kind,
            "who": row.who,
            "seat": row.seat,
            "at": row.at,
            "when": row.when,
            "time": row.time,
            "session": row.session,
            "about": row.about,
            "notable": row.notable,
            "dice": row.dice,
            "data": with_its_notation(_without_earlier_words(_without_marks(row.data, seat))),
            "secret": row.audience != EVERYONE or not row.in_the_open,
            "by_hand": any(throw["by_hand"] for throw in row.dice),
            "override": row.override,
            "undone": row.undone,
            "corrected": row.id in followed and row.id not in revealed,
            "revealed": row.id in revealed,
            "can_reveal": row.id not in followed and _may_reveal(seat, row),
            "starred": bool(row.data.get(STARRED)),
            "can_star": row.id not in followed and _may_star(seat, row),
            "can_edit": JOT in row.data and not row.undone and may_undo(seat, "mover", row.seat),
            "housekeeping": row.name in HOUSEKEEPING,
            "is_undo": row.undoes is not None,
            "can_undo": not row.undone and may_undo(seat, row.undo_by, row.seat),
        }
        for row in rows
    )
    return [*map(lean, shown)]


def _without_earlier_words(data: Json) -> Json:
    """A revision keeps a line's words for undo. Whoever reworded it meant them to be gone."""
    if not isinstance(revision := data.get(REVISION), dict):
        return data
    sides = {
        name: {key: value for key, value in side.items() if key != "text"}
        for name, side in revision.items()
        if isinstance(side, dict)
    }
    return data | {REVISION: revision | sides}


def _may_reveal(seat: Seat, row: Any) -> bool:
    secret_roll = row.kind == "roll" and row.audience != EVERYONE and not row.undone
    return secret_roll and may_undo(seat, "mover", row.seat)


def _may_star(seat: Seat, row: Any) -> bool:
    """Offered where it can matter: between game sessions there is no recap."""
    public = row.audience == EVERYONE and row.in_the_open and not row.undone
    starrable = row.kind == "roll" or JOT in row.data or row.data.get(STARRED)
    return bool(public and starrable and row.session and seat.role != "viewer")
