"""The ways to come by a seat: a new campaign, an invite, a claim, or a single-use link."""

from collections.abc import Callable
from datetime import timedelta
from functools import partial
from typing import Literal

from sqlalchemy import Connection, delete, insert, select

from app.rules.common.seats.arrivals import AddDevice, Arrival, ClaimSeat, Join
from app.rules.common.seats.equals import UNNAMED, may_be_asked_for
from app.rules.common.seats.moves import INVITE_LENGTH
from app.rules.common.seats.namesakes import called, introduced
from app.rules.engine import upgrades
from app.rules.engine.play import Position
from app.rules.kit.game import AnyGame
from app.rules.model import Json
from app.rules.refusals import Forbidden, Malformed, Missing
from app.rules.registry import GAMES
from app.rules.seats import Seat
from app.rules.words import listed
from app.store import documents
from app.store.models import Link, Token
from app.table.caches.open_tables import Table
from app.table.campaigns import deleting
from app.table.moves import apply
from app.table.seats.issuers import may_issue, still_backed
from app.table.seats.sitting import Pass, device_of, digest, token_hash, writing_as
from app.table.seats.tokens import Admitted, admit
from app.table.tables import Tables

LINK_LIFE = timedelta(minutes=30)
# Gives the token that the caller holds already for a campaign, or "".
Held = Callable[[str], str]


def create_campaign(
    tables: Tables,
    name: str,
    game: str,
    *,
    hand_dice: bool,
    label: str,
    token: str | None = None,
    definition: str | None = None,
    starter: str | None = None,
    narrated: bool | None = True,
) -> Admitted:
    """With `narrated` None, the table plays as its game usually is."""
    # A game file is read here, and not under the write lock.
    parts = GAMES[game].founding(definition, starter) if game in GAMES else {}
    return admit(
        tables,
        token,
        partial(
            lay_table,
            tables,
            name=name,
            game=game,
            hand_dice=hand_dice,
            label=label,
            parts=parts,
            narrated=narrated,
        ),
    )


def lay_table(
    tables: Tables,
    connection: Connection,
    token: str,
    *,
    name: str,
    game: str,
    hand_dice: bool,
    label: str,
    parts: Json | None = None,
    narrated: bool | None = True,
) -> Admitted:
    if game not in GAMES:
        raise Malformed(f"There is no game “{game[:40]}”. The games are {listed(GAMES)}.")
    tables.limits.check_room_for_a_campaign(connection)
    document = {"name": name, "invite": tables.new_id(INVITE_LENGTH), "hand_dice": hand_dice}
    parts = parts or GAMES[game].founding(None, None)
    position = Position.of(GAMES[game], document | parts)
    founder = position.game.words.leader.title()
    if not (position.game.narrated if narrated is None else narrated):
        position = Position.of(GAMES[game], document | parts | {"narration": "never"})
        founder = UNNAMED
    table = Table(tables.new_id(), 0, position)
    documents.create(
        connection, table.id, game, table.position.document, 0, tables.now().isoformat(), upgrades.VERSION
    )
    return _take_new_seat(tables, connection, token, table, label, name=founder, role="narrator")


def delete_campaign(tables: Tables, shown: Pass, *, sure: bool = True) -> None:
    with writing_as(tables, shown) as (connection, sitting):
        sitting.require_organiser("delete the campaign")
        if not sure:
            raise Malformed("Tick the box to say that you are sure. Nothing was deleted.")
        deleting.shut(connection, shown.campaign)
    tables.forget(shown.campaign)
    deleting.clear_away(tables.database, [shown.campaign])


def join(tables: Tables, invite: str, name: str, label: str, token: str | None = None) -> Admitted:
    def arrive(connection: Connection, token: str) -> Admitted:
        table = tables.by_invite(connection, invite)
        return _take_new_seat(tables, connection, token, table, label, name=name, role="player")

    return admit(tables, token, arrive)


def invitation(tables: Tables, invite: str) -> Json:
    """What an invite shows before joining: the table's name, and the seats that can be asked for."""
    with tables.database.reading() as connection:
        table = tables.by_invite(connection, invite)
    players = [
        seat.show("id", "name") | {"called": introduced(table.world, seat)}
        for seat in table.world.seated
        if may_be_asked_for(table.world, seat)
    ]
    game = table.position.game
    shown = {"id": table.id, "name": table.world.name, "game": game.slug, "seats": players}
    return shown | {"narration": table.world.narration} | called_by(game)


def called_by(game: AnyGame) -> Json:
    """What the pages before the table say of its game."""
    return {"title": game.title, "leader": game.words.leader}


def claim_seat(
    tables: Tables, invite: str, seat: str, label: str, token: str | None = None, held: Held = lambda _: ""
) -> Admitted:
    """The token given back opens nothing until the narrator approves."""

    def arrive(connection: Connection, token: str) -> Admitted:
        table = tables.by_invite(connection, invite)
        claimed = table.world.seat(seat)
        if not may_be_asked_for(table.world, claimed):
            raise Forbidden("Only a player's seat can be asked for from the invite.")
        earlier = _device_of(connection, table, held)
        return _arrive(tables, connection, token, table, claimed, ClaimSeat, label=label, earlier=earlier)

    return admit(tables, token, arrive)


def standing(tables: Tables, shown: Pass) -> Literal["seated", "waiting", "refused"]:
    with tables.database.reading() as connection:
        table, device = device_of(tables, connection, shown)
    if any(device in seat.devices for seat in table.world.seated):
        return "seated"
    claims = (prompt for prompt in table.world.prompts.values() if prompt.kind == "claim")
    return "waiting" if any(claim.data["device"] == device for claim in claims) else "refused"


def link_for(tables: Tables, shown: Pass, seat: str) -> str:
    with writing_as(tables, shown) as (connection, sitting):
        sitting.require_own_seat()
        if not may_issue(sitting.seat, seat):
            raise Forbidden(
                f"Only the {sitting.table.position.game.words.leader} can make a link for that seat."
            )
        return issue_link(tables, connection, sitting.table, seat, sitting.device)


def issue_link(
    tables: Tables, connection: Connection, table: Table, seat: str, issuer: str | None = None
) -> str:
    code, now = tables.new_id(20), tables.now()
    connection.execute(delete(Link).where(Link.expires < now.isoformat()))
    row = {
        "campaign_id": table.id,
        "seat": table.world.seat(seat).id,
        "expires": (now + LINK_LIFE).isoformat(),
        "issuer": issuer,
    }
    connection.execute(insert(Link), {"hash": digest(code), **row})
    return code


def describe_link(tables: Tables, code: str) -> Json:
    with tables.database.reading() as connection:
        table, seat, _ = _linked(tables, connection, code)
    return {
        "id": table.id,
        "name": table.world.name,
        "game": table.position.game.slug,
        "seat": called(table.world, seat),
    }


def spend_link(
    tables: Tables, code: str, label: str, token: str | None = None, held: Held = lambda _: ""
) -> Admitted:
    def arrive(connection: Connection, token: str) -> Admitted:
        table, seat, issuer = _linked(tables, connection, code)
        connection.execute(delete(Link).where(Link.hash == digest(code)))
        # A viewer makes no moves, but may still be let in.
        guest = Seat(id=seat.id, name=seat.name)
        earlier = _device_of(connection, table, held)
        return _arrive(
            tables, connection, token, table, guest, AddDevice, label=label, earlier=earlier, issuer=issuer
        )

    return admit(tables, token, arrive)


def _linked(tables: Tables, connection: Connection, code: str) -> tuple[Table, Seat, str | None]:
    fresh = select(Link.campaign_id, Link.seat, Link.issuer, Link.withdrawn).where(
        Link.hash == digest(code), Link.expires >= tables.now().isoformat()
    )
    link = connection.execute(fresh).first()
    if link is None:
        raise Missing("That link has been used, or is more than half an hour old. Ask for a new one.")
    table = tables.by_id(connection, link.campaign_id)
    if link.withdrawn or not still_backed(table, link.issuer, link.seat):
        raise Missing(
            "That link no longer works: whoever made it has since been signed out, removed or given "
            "another role. Ask for a new one."
        )
    seat = table.world.seat(link.seat)
    # The host's own link always works: a narrator whose devices are all lost couldn't sign one out.
    if link.issuer:
        tables.limits.check_room_for_a_device(seat)
    return table, seat, link.issuer


def _device_of(connection: Connection, table: Table, held: Held) -> str | None:
    hashed = token_hash(held(table.id))
    known = select(Token.device).where(Token.hash == hashed, Token.campaign_id == table.id)
    return connection.scalar(known)


def _take_new_seat(
    tables: Tables, connection: Connection, token: str, table: Table, label: str, *, name: str, role: str
) -> Admitted:
    newcomer = Seat(id=tables.new_id(), name=name)
    return _arrive(tables, connection, token, table, newcomer, Join, label=label, name=name, role=role)


def _arrive(
    tables: Tables,
    connection: Connection,
    token: str,
    table: Table,
    seat: Seat,
    arrival: type[Arrival],
    **fields: str | None,
) -> Admitted:
    device = tables.new_id()
    connection.execute(insert(Token), {"hash": digest(token), "campaign_id": table.id, "device": device})
    move = arrival.model_validate({"seat": seat.id, "device": device, **fields})
    return Admitted(apply(tables, connection, table, seat, move)[0], seat.id, token)
