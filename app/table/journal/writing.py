"""Writes a played move into the journal."""

import json
from dataclasses import dataclass

from sqlalchemy import Connection, exists, func, insert, or_, select, update

from app.rules.common.journal.quotes import quote_in
from app.rules.common.journal.revisions import Revision
from app.rules.common.seats.namesakes import called
from app.rules.engine.play import Played, Setting
from app.rules.model import Json
from app.rules.move import AnyMove
from app.store.models import Entry, Move
from app.table.caches.open_tables import Table
from app.table.journal import search

_ADD_MOVE, _ADD_ENTRIES = insert(Move), insert(Entry)
FINGERPRINT_LENGTH = 24


@dataclass(frozen=True)
class Resend:
    """Tells the same move, sent again, from a new one."""

    key: str
    verb: str
    fingerprint: str

    def repeats(self, name: str, fingerprint: str) -> bool:
        if len(fingerprint) == FINGERPRINT_LENGTH:
            return fingerprint == self.fingerprint
        # Releases up to 0.2.0 stored a longer one, which depends on the fields that the move then had.
        return name.partition("/")[2] == self.verb


def record(
    connection: Connection,
    before: Table,
    setting: Setting,
    move: AnyMove,
    played: Played,
    ids: list[str],
    resend: Resend | None,
    answer: Json,
) -> list[Json]:
    """Gives back the entries as the journal's readers would find them."""
    number, undoes = before.version + 1, played.undoes
    made = {
        "name": f"{before.position.game.scope_of(move)}/{move.verb()}",
        "seat": setting.actor.id,
        "who": called(before.world, setting.actor),
        "at": setting.now.isoformat(timespec="seconds"),
        "override": move.override,
        "undo_by": played.undo_by,
        "undone": False,
        "undoes": undoes.move if undoes else None,
    }
    connection.execute(
        _ADD_MOVE,
        {
            **made,
            "campaign_id": before.id,
            "number": number,
            # What can't be undone needs no images, and may hold an invite.
            "changes": [] if played.undo_by == "nobody" else played.changes,
            "key": resend.key if resend else None,
            "fingerprint": resend.fingerprint if resend else None,
            "answer": answer if resend else None,
        },
    )
    session = played.position.world.session or before.world.session
    place = {"campaign_id": before.id, "move": number, "session": session.id if session else None}
    lines = enumerate(zip(ids, played.entries, strict=True))
    entries = [place | vars(entry) | {"line": line, "id": id} for line, (id, entry) in lines]
    connection.execute(_ADD_ENTRIES, entries)
    search.add(connection, before.id, entries)
    for revision in filter(None, map(Revision.in_, played.entries)):
        _revise(connection, before.id, revision)
    if undoes:
        moves = update(Move).where(Move.campaign_id == before.id)
        connection.execute(moves.where(Move.number == undoes.move).values(undone=True))
        if undoes.undoes:
            connection.execute(moves.where(Move.number == undoes.undoes).values(undone=False))
    return [made | entry for entry in entries]


def reaches_back(connection: Connection, before: Table, played: Played) -> bool:
    """Whether a move may change an entry from before the game session that is being played."""
    revised = [revision.entry for revision in filter(None, map(Revision.in_, played.entries))]
    named = revised + [entry.follows for entry in played.entries if entry.follows]
    undoes, session = played.undoes, before.world.session
    if not (named or undoes):
        return False
    if session is None or (undoes and undoes.undoes):
        return True
    ours, older = Entry.campaign_id == before.id, Entry.session.is_distinct_from(session.id)
    reasons = [exists().where(ours, Entry.id.in_(named), older)]
    if undoes:
        reasons.append(exists().where(ours, Entry.move == undoes.move, older | Entry.follows.is_not(None)))
    return bool(connection.scalar(select(or_(*reasons))))


def _requote(connection: Connection, campaign: str, revision: Revision) -> None:
    """A line that was taken back and restored is quoted by the entries that did so."""
    if not revision.after.text:
        return
    ours = Entry.campaign_id == campaign
    line = connection.execute(select(Entry.move, Entry.text).where(ours, Entry.id == revision.entry)).one()
    moves = [line.move]
    later = select(Move.number).where(Move.campaign_id == campaign, Move.number > line.move)
    while moves := list(connection.scalars(later.where(Move.undoes.in_(moves)))):
        for id, text, data in connection.execute(
            select(Entry.id, Entry.text, Entry.data).where(ours, Entry.move.in_(moves))
        ).all():
            if quote_in(text, data) == line.text:
                words = text.removesuffix(line.text) + revision.after.text
                connection.execute(update(Entry).where(ours, Entry.id == id).values(text=words))
                search.reword(connection, campaign, id, words)


def _revise(connection: Connection, campaign: str, revision: Revision) -> None:
    _requote(connection, campaign, revision)
    marks = json.dumps(revision.after.model_dump(exclude={"text"}, exclude_none=True))
    connection.execute(
        update(Entry)
        .where(Entry.campaign_id == campaign, Entry.id == revision.entry)
        .values(text=revision.after.text or Entry.text, data=func.json_patch(Entry.data, marks))
    )
    if revision.after.text:
        search.reword(connection, campaign, revision.entry, revision.after.text)
