"""The one write path: find the seat, run the rule, commit, and only then tell the screens."""

import json
from collections.abc import Callable
from dataclasses import dataclass

from pydantic import ValidationError
from sqlalchemy import Connection, bindparam, select

from app.rules.common.seats.moves import ApproveClaim
from app.rules.engine.play import Played, Position, Setting, foresee, play
from app.rules.kit.world import AnyWorld
from app.rules.model import Json
from app.rules.move import AnyMove, Writing
from app.rules.odds import Odds
from app.rules.refusals import Malformed, Refusal, explain
from app.rules.registry import find_move
from app.rules.seats import Seat
from app.store import documents
from app.store.models import Move
from app.table.caches.open_tables import Table
from app.table.campaigns.soundness import broken_reference, distrusting
from app.table.discord import queue
from app.table.hosting.revocations import changes_access, note_access
from app.table.journal import chronicle, text_steps, writing
from app.table.journal.entries import carried_on
from app.table.journal.history import SeatHistory
from app.table.pictures.portraits import lend_encoder
from app.table.pictures.storage import hold
from app.table.seats.issuers import withdraw_unbacked
from app.table.seats.sitting import Pass, Sitting, digest, sitting_for
from app.table.tables import Tables
from app.table.views.told import as_told

KEY_LENGTH = 200

_EARLIER = select(Move.name, Move.fingerprint, Move.answer).where(
    Move.campaign_id == bindparam("campaign"), Move.seat == bindparam("seat"), Move.key == bindparam("key")
)


@dataclass(frozen=True)
class Request:
    scope: str
    verb: str
    body: bytes
    key: str | None = None
    # Asks only what became of this key. If the move wasn't made, it now never will be.
    withdrawing: bool = False
    # The seat of a passed tablet, since taken back, at which it may have been sent already.
    loan: str | None = None


@dataclass(frozen=True)
class _Made:
    """A move that has been played, and not yet committed."""

    before: Table
    move: AnyMove
    setting: Setting
    played: Played


def make_move(tables: Tables, shown: Pass, request: Request) -> tuple[Json, str]:
    """The answer, and the device that sent it.

    It is played outside the write lock, so that campaigns wait for each other only to commit.
    """
    with tables.queue_at(shown.campaign):
        while True:
            with tables.database.reading() as connection:
                sitting = sitting_for(tables, connection, shown)
                move = _read(tables, sitting, request)
                resend = _resend_of(request, move)
                if resend and (answer := _first_answer(connection, sitting, resend, request.loan)):
                    return answer, sitting.device
                _refuse_if_withdrawn(tables, sitting, request)
                playing = _play_warily if _rests_on_a_file(connection, sitting, move) else _play
                made = playing(tables, connection, sitting.table, sitting.seat, move)
            if isinstance(move, Writing) and move.only_asks:
                return {"entry": None, "outcome": made.played.outcome}, sitting.device
            with tables.database.writing() as connection:
                # Someone may have come in by a door meanwhile. The move is then played afresh.
                if not documents.advance(connection, made.before.id, made.before.version):
                    continue
                table, answer = _store(tables, connection, made, resend)
            tables.publish(table)
            if made.before.world.session and not table.world.session:
                tables.session_ended()
            return answer, sitting.device


def make_own_move(tables: Tables, shown: Pass, move: AnyMove, also: Callable[[Connection], None]) -> Json:
    """A move that the table has put together, committed along with whatever `also` writes."""
    with tables.queue_at(shown.campaign):
        while True:
            made = _play_own(tables, shown, move)
            with tables.database.writing() as connection:
                if not documents.advance(connection, made.before.id, made.before.version):
                    continue
                also(connection)
                table, answer = _store(tables, connection, made, None)
            tables.publish(table)
            return answer


def try_own_move(tables: Tables, shown: Pass, move: AnyMove) -> tuple[AnyWorld, Played]:
    """The world as it is, and what the move would do to it."""
    made = _play_own(tables, shown, move)
    return made.before.world, made.played


def _play_own(tables: Tables, shown: Pass, move: AnyMove) -> _Made:
    with tables.database.reading() as connection:
        sitting = sitting_for(tables, connection, shown)
        return _play(tables, connection, sitting.table, sitting.seat, move)


def odds_of(tables: Tables, shown: Pass, request: Request) -> Odds:
    with tables.database.reading() as connection:
        sitting = sitting_for(tables, connection, shown)
        setting = _setting(tables, connection, sitting.table, sitting.seat)
        table = sitting.table
        world = as_told(table.world, sitting.seat, tables.cache.pieces_of(table.id))
        return foresee(Position(table.position.game, world), _read(tables, sitting, request), setting)


def apply(
    tables: Tables, connection: Connection, table: Table, actor: Seat, move: AnyMove
) -> tuple[Table, Json]:
    """Play a move inside the caller's transaction. The caller publishes the new table after committing."""
    made = _play(tables, connection, table, actor, move)
    if not documents.advance(connection, table.id, table.version):
        raise Refusal("The table changed just then, so nothing happened. Try it again.")
    return _store(tables, connection, made, None)


def _play(tables: Tables, connection: Connection, table: Table, actor: Seat, move: AnyMove) -> _Made:
    setting = _setting(tables, connection, table, actor)
    text_steps.lend(connection, table, actor, move)
    chronicle.lend_as_read(connection, table, actor, move)
    lend_encoder(move)
    played = play(table.position, move, setting)
    tables.limits.check_growth(table.world, played.position.world)
    tables.limits.check_text(table.position, played)
    if isinstance(move, ApproveClaim):
        tables.limits.check_room_for_a_device(
            table.world.seat(str(table.world.prompts[move.prompt].data["seat"]))
        )
    queue.check_address(table.world, played.position.world, tables.webhook_origins)
    return _Made(table, move, setting, played)


def _store(
    tables: Tables, connection: Connection, made: _Made, resend: writing.Resend | None
) -> tuple[Table, Json]:
    table, played, actor = made.before, made.played, made.setting.actor
    past = object() if writing.reaches_back(connection, table, played) else table.past
    after = Table(table.id, table.version + 1, played.position, table.imported, past)
    paths = [change["path"] for change in played.changes]
    documents.save(connection, table.id, played.document, paths)
    hold(connection, table, made.move, played)
    if any(path[0] == "seats" for path in paths):
        withdraw_unbacked(connection, after)
    ids = [tables.new_id() for _ in played.entries]
    heard = (id for id, entry in zip(ids, played.entries, strict=True) if actor.hears(entry.audience))
    answer = {"entry": next(heard, None), "outcome": played.outcome}
    written = writing.record(connection, table, made.setting, made.move, played, ids, resend, answer)
    text_steps.record(connection, after, actor, made.move)
    if changes_access(table.world, after.world, paths):
        note_access(tables.database.file.parent, connection, table.id)
    queue.enqueue(connection, table.id, played, ids)
    after.tails.update(carried_on(table.tails, played, written))
    return after, answer


def _rests_on_a_file(connection: Connection, sitting: Sitting, move: AnyMove) -> bool:
    """Whether the move undoes or corrects an imported entry."""
    table, entry = sitting.table, getattr(move, "entry", None)
    if not table.imported or not isinstance(entry, str):
        return False
    return SeatHistory(connection, table.id, sitting.seat).recall(entry).move <= table.imported


def _play_warily(tables: Tables, connection: Connection, table: Table, actor: Seat, move: AnyMove) -> _Made:
    # An import checks each undo image by itself. What it adds up to depends on the world that it meets.
    with distrusting("That entry came from an imported file and is damaged, so nothing was changed"):
        made = _play(tables, connection, table, actor, move)
        require_sound(tables, made.played.position)
    return made


def require_sound(tables: Tables, position: Position) -> None:
    if cause := broken_reference(position):
        raise Refusal(f"That would damage the campaign. {cause}")
    tables.check_pages(tables, position, ())


def _setting(tables: Tables, connection: Connection, table: Table, actor: Seat) -> Setting:
    return Setting(actor, tables.chance, tables.now(), SeatHistory(connection, table.id, actor))


def _read(tables: Tables, sitting: Sitting, request: Request) -> AnyMove:
    game = sitting.table.position.game
    kind = find_move(game, request.scope, request.verb)
    kind.admit(sitting.seat, game.words.leader)
    tables.limits.check_move(request.body)
    try:
        return kind.model_validate_json(request.body.strip() or b"{}")
    except ValidationError as error:
        raise Malformed(explain(error)) from None


def _resend_of(request: Request, move: AnyMove) -> writing.Resend | None:
    if not request.key:
        return None
    if len(request.key) > KEY_LENGTH:
        raise Malformed(f"An Idempotency-Key can be at most {KEY_LENGTH} characters long.")
    # Without defaults, so that a resend still matches after an upgrade has given its move another field.
    body = move.model_dump(mode="json", exclude_defaults=True)
    fields = json.dumps([request.scope, request.verb, body], sort_keys=True)
    return writing.Resend(request.key, request.verb, digest(fields)[: writing.FINGERPRINT_LENGTH])


def _refuse_if_withdrawn(tables: Tables, sitting: Sitting, request: Request) -> None:
    # The first try may still be on its way, behind the question.
    sent = (sitting.table.id, sitting.seat.id, request.key)
    if request.withdrawing and request.key:
        tables.withdrawn.append(sent)
    if request.withdrawing or sent in tables.withdrawn:
        raise Refusal("That never reached the table, so nothing happened. Try it again.")


def _first_answer(
    connection: Connection, sitting: Sitting, resend: writing.Resend, loan: str | None
) -> Json | None:
    where = {"campaign": sitting.table.id, "seat": sitting.seat.id, "key": resend.key}
    earlier = connection.execute(_EARLIER, where).first()
    if loan and not earlier and loan not in sitting.table.world.seats:
        earlier = connection.execute(_EARLIER, where | {"seat": loan}).first()
    if earlier and not resend.repeats(earlier.name, earlier.fingerprint):
        raise Malformed("That Idempotency-Key was already used for a different move.")
    return earlier.answer if earlier else None
