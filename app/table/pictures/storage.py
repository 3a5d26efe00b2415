"""A campaign's pictures in the database: stored under its quota, read back, and reclaimed."""

from collections.abc import Iterable
from datetime import timedelta

from sqlalchemy import ColumnElement, Connection, delete, exists, func, select, update
from sqlalchemy.dialects.sqlite import insert

from app.rules.common.script.pictures import SetPicture, pictures_of
from app.rules.engine.play import Played
from app.rules.move import AnyMove
from app.rules.refusals import Missing, Refusal
from app.store.models import Note, Picture
from app.table.caches.open_tables import Table
from app.table.pictures.encoding import Encoded
from app.table.tables import Tables

NO_SUCH_PICTURE = "There is no such picture at this table."
# The text that an upload was pasted into may wait on a device that is out of reach.
UNUSED_KEPT = timedelta(days=1)

_IN_THE_SCRIPT = exists().where(
    Note.campaign_id == Picture.campaign_id, func.instr(Note.body, Picture.id) > 0
)


def store(tables: Tables, campaign: str, pictures: Iterable[Encoded], *, confirmed: bool = False) -> None:
    """All of them or, past the quota, none. Each is reclaimed unless a note comes to use it.

    `confirmed` makes room, if need be, by deleting the pictures that no note has now.
    """
    with tables.database.writing() as connection:
        tables.by_id(connection, campaign)
        store_within(tables, campaign, pictures, connection, confirmed=confirmed)


def store_within(
    tables: Tables, campaign: str, pictures: Iterable[Encoded], connection: Connection, *, confirmed: bool
) -> None:
    ours = Picture.campaign_id == campaign
    connection.execute(delete(Picture).where(ours, _abandoned(tables)))
    had = _size(connection, ours)
    ids = [add(tables, connection, campaign, picture) for picture in pictures]
    most, size = tables.limits.picture_bytes, _size(connection, ours)
    if size <= max(most, had):
        return
    spare = ours & ~_IN_THE_SCRIPT & Picture.id.not_in(ids)
    if size - _size(connection, spare) > most:
        raise Refusal(over_quota(tables))
    if not confirmed:
        raise Refusal(
            "There is no room for that. Delete the pictures that no entry has any more? "
            "Undo won't bring them back.",
            confirm=True,
        )
    connection.execute(delete(Picture).where(spare))


def add(
    tables: Tables, connection: Connection, campaign: str, picture: Encoded, *, used: bool = False
) -> str:
    """Inside the caller's transaction, with no look at the quota."""
    added = {"added": tables.now().isoformat()}
    row = {"campaign_id": campaign, "size": picture.size, "used": used, **vars(picture), **added}
    # Before 3.35, SQLite must be told which conflict is meant.
    connection.execute(insert(Picture).on_conflict_do_update(["campaign_id", "id"], set_=added), row)
    return picture.id


def read(connection: Connection, campaign: str, picture: str, *, small: bool = False) -> bytes | None:
    """A WebP file. Whether the caller may see it is the caller's business."""
    version = Picture.small if small else Picture.whole
    return connection.scalar(select(version).where(Picture.campaign_id == campaign, Picture.id == picture))


def needed(connection: Connection, campaign: str) -> list[str]:
    """Those that the script has, or that an undo could bring back into it."""
    which = Picture.campaign_id == campaign, Picture.used | _IN_THE_SCRIPT
    return list(connection.scalars(select(Picture.id).where(*which).order_by(Picture.id)))


def require_room_for(tables: Tables, size: int) -> None:
    """Refuses pictures that would pass the quota by themselves."""
    if size > tables.limits.picture_bytes:
        raise Refusal(over_quota(tables))


def over_quota(tables: Tables) -> str:
    return (
        f"A campaign here holds at most {tables.limits.picture_bytes / 10**6:,g} MB of pictures. "
        "The host can raise PICNIC_MAX_PICTURE_BYTES."
    )


def hold(connection: Connection, before: Table, move: AnyMove, played: Played) -> None:
    """Marks the pictures that a move has put in the script. From then on, an undo may need them."""
    notes, earlier = played.position.world.notes, before.world.notes
    fresh: set[str] = set()
    for id in notes.keys() & played.document.get("notes", ()):
        fresh |= pictures_of(notes[id]) - (pictures_of(earlier[id]) if id in earlier else set())
    if not (fresh or isinstance(move, SetPicture)):
        return
    ours = Picture.campaign_id == before.id
    if (
        isinstance(move, SetPicture)
        and move.picture
        and not _size(connection, ours & (Picture.id == move.picture))
    ):
        raise Missing(NO_SUCH_PICTURE)
    for id in fresh:
        connection.execute(update(Picture).where(ours, Picture.id == id, ~Picture.used).values(used=True))


def reclaim(tables: Tables) -> None:
    with tables.database.writing() as connection:
        connection.execute(delete(Picture).where(_abandoned(tables)))


def _abandoned(tables: Tables) -> ColumnElement[bool]:
    return ~Picture.used & (Picture.added < (tables.now() - UNUSED_KEPT).isoformat()) & ~_IN_THE_SCRIPT


def _size(connection: Connection, which: ColumnElement[bool]) -> int:
    return connection.scalar(select(func.sum(Picture.size)).where(which)) or 0
