"""Game sessions with their recaps. Everyone reads the same ones, told from what everyone may hear."""

from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy import Connection

from app.rules.model import Json
from app.rules.prose.escaping import literal
from app.rules.recap import Evening, Happening, tell
from app.rules.world import ONLOOKER, GameSession
from app.table.history import SeatHistory
from app.table.tables import Table

# Well under the number of values that SQLite takes in one query.
AT_ONCE = 500


def outline(session: GameSession) -> Json:
    heading = f"Session {session.number}{': ' if session.title.strip() else ''}{session.title.strip()}"
    return session.show("id", "number", "title", "started", "ended", "addition") | {
        "heading": heading,
        "edited": session.recap is not None,
    }


def recaps(connection: Connection, table: Table, sessions: Sequence[GameSession]) -> list[Json]:
    game, history = table.position.game, SeatHistory(connection, table.id, ONLOOKER)
    untold = [each.id for each in sessions if each.recap is None]
    happenings: dict[str, list[Happening]] = defaultdict(list)
    for start in range(0, len(untold), AT_ONCE):
        for row in history.story_of(untold[start : start + AT_ONCE]):
            changed = any(change["path"][0] not in game.bookkeeping for change in row.changes or ())
            happenings[row.session].append(
                Happening(row.kind, row.text, row.about, row.data, row.notable, row.seat, row.who, changed)
            )

    def recap(session: GameSession) -> str:
        if session.recap is not None:
            return session.recap
        began, ended, scene = history.bounds(session.id)
        ended = ended if session.ended else game.when(table.world)
        return tell(table.world, Evening(session, happenings[session.id], began, ended, scene))

    return [outline(each) | {"recap": recap(each)} for each in sessions]


def as_markdown(campaign: str, told: Sequence[Json]) -> str:
    parts = [f"# {literal(campaign)}"]
    for session in told:
        parts += [f"## {literal(session['heading'])}", session["recap"].rstrip()]
    return "\n\n".join(filter(None, parts)) + "\n"
