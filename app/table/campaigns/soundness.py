"""What must hold of a world that came from a file, rather than from the rules."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import ValidationError
from sqlalchemy.exc import DBAPIError

from app.rules.engine.play import Position, faults
from app.rules.records.audiences import EVERYONE
from app.rules.records.record import RECORDS
from app.rules.refusals import Malformed, Refusal, explain
from app.rules.world import STASH
from app.store.errors import disk_trouble
from app.table.files.formats import ID_PATTERN


def damaged(cause: str) -> Malformed:
    return Malformed(f"That file is damaged, so nothing was imported. {cause}")


@contextmanager
def distrusting(what: str) -> Iterator[None]:
    """The rules trust their own data. Whatever a file's data makes them raise is the file's fault."""
    try:
        yield
    except (Refusal, DBAPIError, MemoryError):
        raise
    except ValidationError as error:
        raise Malformed(f"{what}. {explain(error)}") from None
    except Exception as error:
        if disk_trouble(error):
            raise
        raise Malformed(f"{what} ({type(error).__name__}: {str(error)[:120]}).") from None


def broken_reference(position: Position) -> str | None:
    world = position.world
    for kind in RECORDS:
        for key, record in getattr(world, kind).items():
            if key != record.id or key in (STASH, EVERYONE) or not re.fullmatch(ID_PATTERN, key):
                return f"Among its {kind}, “{key}” isn't a usable id, or is filed under another."
    for character in world.characters.values():
        if character.seat is not None and character.seat not in world.seats:
            return f"{character.name} is played by a seat that isn't there."
    holders = {STASH, *world.characters, *world.other_holders()}
    for item in world.items.values():
        if item.holder not in holders:
            return f"{item.name} is held by a character who isn't there."
    for prompt in world.prompts.values():
        if any(character not in world.characters for character in prompt.characters):
            return f"“{prompt.title}” waits for a character who isn't there."
    # An override may have left faults, but every move looks for them, so that much must work.
    list(faults(position.game, world))
    return None
