"""Game sessions with their recaps. Everyone reads the same ones, told from what everyone may hear."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection

from app.rules.common.sessions.happenings import Happening
from app.rules.common.sessions.moves import OnSession
from app.rules.common.sessions.recap import Evening, tell
from app.rules.common.sessions.recap_facts import as_shown, today
from app.rules.common.sessions.rewritten import unsaid
from app.rules.kit.world import AnyWorld
from app.rules.model import Json
from app.rules.move import AnyMove
from app.rules.records.sessions import GameSession
from app.rules.seats import ONLOOKER, Seat
from app.rules.text.escaping import literal
from app.rules.text.telling import told_name
from app.table.caches.open_tables import Table
from app.table.caches.pieces import Pieces
from app.table.caches.threads import slow_work
from app.table.journal.history import SeatHistory
from app.table.tables import Tables
from app.table.views.told import without_secrets


def outline(session: GameSession, *, whole: bool = False) -> Json:
    session = session if whole else without_secrets(session)
    title = told_name(session.title).strip()
    return session.show("id", "number", "title", "started", "ended", "addition") | {
        "heading": f"Session {session.number}{': ' if title else ''}{title}",
        "edited": session.recap is not None,
    }


def outlines(world: AnyWorld, seat: Seat) -> list[Json]:
    """Newest first."""
    return [outline(each, whole=seat.narrates) for each in reversed(world.sessions.values())]


def recaps(
    tables: Tables,
    connection: Connection,
    table: Table,
    sessions: Sequence[GameSession],
    *,
    whole: bool = False,
) -> list[Json]:
    """`whole` is for the narrator: with their secret passages, and under `as_told` what players read.

    Each is kept with all that it rests on, so an ended session's is worked out once.
    """
    # What is read from a later journal mustn't be kept as this world's.
    current = tables.version_of(connection, table.id) == table.version
    pieces = tables.cache.pieces_of(table.id) if current else Pieces()
    world, history = table.world, SeatHistory(connection, table.id, ONLOOKER)
    shared = pieces.get("names and secrets", _names_and_secrets, world, ONLOOKER).digest
    bookkeeping = table.position.game.bookkeeping

    def kept(session: GameSession) -> Json:
        def named(*_: object) -> list[str]:
            slow_work()
            return history.notes_in(session.id)

        def told(*_: object) -> Json:
            if session.ended:
                # A whole chronicle may follow.
                slow_work()
            return _told(history, table, session, whole=whole)

        if session.ended:
            ids = pieces.get(("named in", session.id), named, world, ONLOOKER, table.past).value
            notes = pieces.get(("notes of", session.id), _notes, world, ONLOOKER, ids).digest
            basis: object = (table.past, session, shared, notes, bookkeeping)
        else:
            basis = (table.past, table.version)
        return pieces.get(("recap", session.id, whole), told, world, ONLOOKER, basis).value

    return [*map(kept, sessions)]


def lend_as_read(connection: Connection, table: Table, actor: Seat, move: AnyMove) -> None:
    """Gives a player's change to a game session the texts that players read."""
    if isinstance(move, OnSession) and not actor.narrates and move.session in table.world.sessions:
        session = table.world.sessions[move.session]
        history = SeatHistory(connection, table.id, ONLOOKER)
        edited = session.recap is not None
        move.start_from(_told(history, table, session, whole=False) if edited else outline(session))


def _names_and_secrets(world: AnyWorld, _: Seat) -> object:
    """What every recap reads of the world, here or through the journal's queries."""
    return (
        [(each.id, each.name) for each in world.characters.values()],
        [each.id for each in world.seats.values() if each.narrates],
        world.narration,
        list(world.withdrawn),
        [
            (each.id, each.title)
            for kind in (world.tracks, world.events)
            for each in kind.values()
            if not each.public
        ],
    )


def _notes(world: AnyWorld, _: Seat, ids: list[str]) -> object:
    """What a recap reads of the notes that its entries name."""
    notes = filter(None, map(world.notes.get, ids))
    return [(each.id, each.revealed_to, each.showings, each.text, as_shown(world, each)) for each in notes]


def _told(history: SeatHistory, table: Table, session: GameSession, *, whole: bool) -> Json:
    game = table.position.game

    def whole_of(row: Any) -> Happening:
        changed = any(change["path"][0] not in game.bookkeeping for change in row.changes or ())
        said = (row.kind, row.text, row.about, row.data, row.notable, row.seat, row.who)
        return Happening(
            *said, changed, row.move, None if row.time is None else row.time // table.world.TICKS
        )

    def heard(row: Any) -> Happening:
        return whole_of(row) if row.public else whole_of(row).veiled()

    began, earlier = history.opening_of(session.id)
    happenings = [*map(heard, history.story_of(session.id))]

    def recap(session: GameSession) -> str:
        if session.recap is not None:
            return session.recap
        reached = session.last_day if session.ended else without_secrets(today(game, table.world))
        return tell(table.world, Evening(session, happenings, [*map(heard, earlier)], began, reached))

    cut = without_secrets(session)
    built = public = recap(cut)
    if session.recap is not None:
        # Its first heading may name a scene that began in an earlier session.
        hidden = [*history.hidden_from(session.id), *(row for row in earlier if not row.public)]
        public = unsaid(built, [*map(whole_of, hidden)], happenings) if hidden else built
    if not whole:
        return outline(cut) | {"recap": public}
    own = built if cut is session else recap(session)
    return outline(session, whole=True) | {"recap": own} | ({} if own == public else {"as_told": public})


def as_markdown(campaign: str, told: Sequence[Json]) -> str:
    """As players read it, even for the narrator: a file or a copy is for handing on."""
    parts = [f"# {literal(campaign)}"]
    for session in told:
        parts += [f"## {literal(session['heading'])}", str(session.get("as_told", session["recap"])).rstrip()]
    return "\n\n".join(filter(None, parts)) + "\n"
