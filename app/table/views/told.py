"""The world as players are told it: whatever only the narrator can write, less its secret passages.

Views and lookups for a player are made from this, so no game need think of comments. Texts that players
write too are split when they are saved: see `app.rules.common.journal.asides`.
"""

from typing import Any

from app.rules.caches import kept_with
from app.rules.kit.world import AnyWorld
from app.rules.model import Model
from app.rules.seats import ONLOOKER, Seat
from app.rules.text.telling import may_hide, told, told_name
from app.rules.world import Note
from app.table.caches.pieces import Pieces
from app.table.caches.texts import working_through

# Fields of the world. Not every game has each.
NARRATED = ("sessions", "prompts", "events", "tracks", "calendar", "weather", "house", "map")
# The fields within those that hold prose. Any other words are names.
PROSE = frozenset({"text", "description", "recap", "addition", "stakes"})


def as_told(world: AnyWorld, seat: Seat, kept: Pieces) -> AnyWorld:
    """The world itself, unless it has something to keep from this seat."""
    if seat.narrates:
        return world

    def retold(watched: AnyWorld, _: Seat) -> dict[str, object]:
        fields = {
            field: kept.get(("told", field), _told_field, world, ONLOOKER, field).value
            for field in NARRATED
            if getattr(watched, field, None) is not None
        }
        fields["notes"] = kept_with(watched.notes, "told", lambda: _retitled(world))
        return {field: value for field, value in fields.items() if value is not None}

    changed = kept.get("told", retold, world, ONLOOKER).value
    return world.model_copy(update=changed) if changed else world


def _told_field(world: AnyWorld, _: Seat, field: str) -> object:
    whole = getattr(world, field)
    return None if (left := without_secrets(whole)) is whole else left


def _retitled(world: AnyWorld) -> dict[str, Note] | None:
    """A note's text is cut where it is shown, since its links depend on what the seat knows."""
    notes = {
        id: note.model_copy(update={"title": title})
        for id, note in world.notes.items()
        if (title := told_name(note.title)) != note.title
    }
    if not notes:
        return None
    twin = world.model_copy()
    twin.assign("notes", world.notes | notes)
    return twin.notes


def without_secrets(value: Any, key: object = "") -> Any:
    """It shares every part that has none, and is the value itself if all of it is so."""
    if isinstance(value, str):
        if not may_hide(value):
            return value
        working_through(value)
        left = told(value) if key in PROSE else told_name(value)
        return value if left == value else left
    if isinstance(value, list):
        items = [without_secrets(each) for each in value]
        return value if items == value else items
    if not isinstance(value, dict | Model):
        return value
    parts = value if isinstance(value, dict) else vars(value)
    changed = {name: new for name, old in parts.items() if (new := without_secrets(old, name)) is not old}
    if not changed:
        return value
    return value | changed if isinstance(value, dict) else value.model_copy(update=changed)
