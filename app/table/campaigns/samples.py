"""A private campaign with a party and a short adventure in it, and its first game session under way."""

from dataclasses import replace
from functools import cache
from inspect import getfile
from pathlib import Path

from sqlalchemy import Connection

from app.rules.common.campaign.sample import LaySample
from app.rules.common.sessions.moves import StartSession
from app.rules.kit.game import AnyGame
from app.rules.registry import GAMES
from app.table.moves import apply
from app.table.pictures import storage
from app.table.pictures.encoding import Encoded, encode
from app.table.seats.doors import lay_table
from app.table.seats.tokens import Admitted, admit
from app.table.tables import Tables


@cache
def _drawings(game: str) -> dict[str, Encoded]:
    """By name, from the folder `drawings` of the game's package."""
    files = Path(getfile(type(GAMES[game]))).parent.glob("drawings/*.webp")
    return {file.stem: encode(file.read_bytes()) for file in files}


def _title(game: AnyGame, starter: str | None) -> str:
    return next((each.title for each in game.starters if starter in (None, each.key)), game.title)


def create_sample(
    tables: Tables,
    game: str,
    starter: str | None = None,
    *,
    label: str,
    token: str | None = None,
    narrated: bool | None = True,
) -> Admitted:
    """With `narrated` None, the table plays as its game usually is."""
    # An unknown game is refused below, in the usual words.
    name = f"A taste of {_title(GAMES[game], starter)}" if game in GAMES else game
    # A game file is read here, and not under the write lock.
    parts = GAMES[game].founding(None, starter) if game in GAMES else {}
    drawings = _drawings(game) if game in GAMES else {}
    if sum(each.size for each in drawings.values()) > tables.limits.picture_bytes:
        drawings = {}

    def arrive(connection: Connection, token: str) -> Admitted:
        admitted = lay_table(
            tables,
            connection,
            token,
            name=name,
            game=game,
            hand_dice=False,
            label=label,
            parts=parts,
            narrated=narrated,
        )
        narrator = admitted.table.world.seat(admitted.seat)
        ids = {
            key: storage.add(tables, connection, admitted.table.id, each) for key, each in drawings.items()
        }
        table, _ = apply(tables, connection, admitted.table, narrator, LaySample(drawings=ids))
        if table.world.session is None:
            table, _ = apply(tables, connection, table, narrator, StartSession())
        return replace(admitted, table=table)

    return admit(tables, token, arrive)
