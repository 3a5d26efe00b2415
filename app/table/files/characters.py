"""One character as a file, with their items, tracks and portrait."""

from pydantic import ValidationError
from pydantic_core import from_json

from app.rules.common.sheets.importing import BringIn, BringInAsItIs, BringNotes
from app.rules.common.tracks.carrying import packed
from app.rules.engine.upgrades import upgrade_character
from app.rules.model import Json
from app.rules.refusals import Forbidden, Malformed, explain
from app.rules.registry import GAMES
from app.table.campaigns.soundness import damaged, distrusting
from app.table.files import formats
from app.table.moves import apply, make_own_move, require_sound, try_own_move
from app.table.pictures import portraits
from app.table.seats.sitting import Pass, sitting_for
from app.table.tables import Tables


def export_character(tables: Tables, shown: Pass, id: str) -> Json:
    with tables.database.reading() as connection:
        sitting = sitting_for(tables, connection, shown)
    game, world, seat = sitting.table.position.game, sitting.table.world, sitting.seat
    character = world.character(id)
    if not seat.plays(character):
        raise Forbidden(f"Only {character.name}'s player or the {game.words.leader} can export that sheet.")
    # Copies, since the game may take its secrets out of them.
    character = character.model_copy(deep=True)
    items = [item.model_copy(deep=True) for item in world.held_by(id)]
    game.leaving(world, character, items, seat)
    return {
        "format": formats.CHARACTER,
        "version": formats.VERSION,
        "game": game.slug,
        "character": character.model_dump(mode="json", exclude={"seat", "rank"}),
        "items": [item.model_dump(mode="json", exclude={"holder", "rank"}) for item in items],
        **({"tracks": tracks} if (tracks := packed(world, id)) else {}),
        **({"companions": company} if (company := game.companions_of(world, id)) else {}),
        "portrait": world.portraits.get(id),
        "private_notes": seat.notes if character.seat == seat.id else "",
    }


def import_character(tables: Tables, shown: Pass, file: bytes) -> Json:
    with tables.database.reading() as connection:
        sitting = sitting_for(tables, connection, shown)
    game = sitting.table.position.game
    BringIn.admit(sitting.seat, game.words.leader)
    read = _read(tables, formats.as_utf8(file))
    if read.game != game.slug:
        raise Malformed(
            f"That character is from {GAMES[read.game].title}, and this table plays {game.title}."
        )
    tables.limits.check_room_for_items(len(read.items))
    with distrusting("That file is damaged: its sheet can't be read"):
        sheet, items = upgrade_character(game, read.version, read.character, read.items)
    portrait = read.portrait and portraits.arrived(read.portrait)
    with distrusting("That file is damaged: its sheet can't be drawn"):
        move = (BringInAsItIs if sitting.seat.narrates else BringIn)(
            sheet=sheet,
            items=items,
            tracks=read.tracks,
            companions=read.companions,
            portrait=portrait,
            portrait_left_out=bool(read.portrait and not portrait),
            private_notes=read.private_notes,
        )
        # Tried first, so that no other table waits for the write lock while its pages are drawn.
        require_sound(tables, try_own_move(tables, shown, move)[1].position)
        return make_own_move(tables, shown, move, lambda _: None)


def import_private_notes(tables: Tables, shown: Pass, file: bytes) -> Json:
    """For a player whose character came with the campaign."""
    with tables.database.reading() as connection:
        sitting = sitting_for(tables, connection, shown)
    BringNotes.admit(sitting.seat, sitting.table.position.game.words.leader)
    move = BringNotes(private_notes=_read(tables, formats.as_utf8(file)).private_notes)
    with tables.database.writing() as connection:
        sitting = sitting_for(tables, connection, shown)
        table, answer = apply(tables, connection, sitting.table, sitting.seat, move)
    tables.publish(table)
    return answer


def _read(tables: Tables, file: bytes) -> formats.CharacterFile:
    try:
        head = from_json(file, allow_inf_nan=False)
    except ValueError:
        raise formats.why_unreadable(file) from None
    tables.limits.check_nesting(file)
    formats.game_of(head, formats.CHARACTER)
    try:
        return formats.CharacterFile.model_validate(head)
    except ValidationError as error:
        raise damaged(explain(error)) from None
