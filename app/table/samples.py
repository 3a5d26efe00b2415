"""A private campaign with a party and a short adventure in it, and its first game session under way."""

from dataclasses import replace

from app.rules.common.sample import LaySample
from app.rules.common.sessions import StartSession
from app.rules.registry import GAMES
from app.table.doors import Admitted, create_campaign
from app.table.moves import apply
from app.table.tables import Tables


def create_sample(tables: Tables, game: str, *, label: str) -> Admitted:
    # An unknown game is refused below, in the usual words.
    name = f"A taste of {GAMES[game].title}" if game in GAMES else game
    admitted = create_campaign(tables, name, game, hand_dice=False, label=label)
    narrator = admitted.table.world.seat(admitted.seat)
    with tables.database.writing() as connection:
        table, _ = apply(tables, connection, admitted.table, narrator, LaySample())
        if table.world.session is None:
            table, _ = apply(tables, connection, table, narrator, StartSession())
    tables.publish(table)
    return replace(admitted, table=table)
