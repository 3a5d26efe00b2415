"""The one way out: what a seat may see. Every field shown is named here or by the game."""

from collections import defaultdict
from zlib import crc32

from sqlalchemy import Connection

from app.rules.common.linking import known_to
from app.rules.common.pictures import pins_shown
from app.rules.common.planning import show_next_session
from app.rules.model import Json
from app.rules.play import Position
from app.rules.portraits import edition, emblem_of
from app.rules.prose.links import Index
from app.rules.scenes import cast_of, scene_of
from app.rules.views import show_as
from app.rules.world import EVERYONE, STASH, AnyWorld, Character, Note, PassedTablet, Prompt, Seat
from app.table.entries import last_time
from app.table.history import SeatHistory
from app.table.scripts import script_of
from app.table.tables import Pass, Sitting, Tables
from app.table.view_shapes import SceneView, WebhookView


def look(tables: Tables, shown: Pass) -> tuple[Sitting, Json]:
    with tables.database.reading() as connection:
        sitting = tables.sitting(connection, shown)
        return sitting, view_at(tables, connection, sitting, f"/c/{sitting.table.id}")


def view_at(tables: Tables, connection: Connection, sitting: Sitting, home: str) -> Json:
    """`home` is the address that this seat fetches pictures under."""
    table, seat = sitting.table, sitting.seat
    view = table.views.get(seat.id)
    if view is None:
        tail = table.tails.get(seat.id) or SeatHistory(connection, table.id, seat).tail()
        table.tails[seat.id] = tail
        view = {
            "id": table.id,
            **view_of(table.position, seat, home),
            "journal": tail.entries,
            "my_edit": tail.edit,
            "revised": tail.revised,
            "last_time": last_time(table.world, tail.entries),
        }
        tables.keep_view(table, seat.id, view)
    if not seat.narrates:
        return view
    trouble = tables.posting_troubles.get(table.id, "")
    return view | {"connected": tables.watchers.seats(table.id), "posting_trouble": trouble}


def view_of(position: Position, seat: Seat, home: str = "") -> Json:
    game, world = position.game, position.world
    known = known_to(world, seat)
    hook = show_as(WebhookView, world.webhook) if world.webhook else None
    held: dict[str, list[Json]] = defaultdict(list)
    for item in world.items.values():
        held[item.holder].append(
            {"id": item.id, "name": item.name, "notes": item.notes, **game.show_item(world, item)}
        )
    return {
        "home": home,
        "name": world.name,
        "game": game.slug,
        "hand_dice": world.hand_dice,
        "settings": world.settings.model_dump(mode="json"),
        "clock": game.clock(world),
        "when": game.when(world),
        "mood": game.mood(world),
        "me": _seat(seat, seat) | seat.show("notes") | {"passed": isinstance(seat, PassedTablet)},
        "seats": [_seat(each, seat) for each in world.seated],
        "characters": [
            _character(position, each, seat, held[each.id], home) for each in world.characters.values()
        ],
        "stash": held[STASH],
        "notes": script_of(
            world, seat, home, lambda: (_note(position, note, seat, known, home) for note in known.notes)
        ),
        "scene": _scene(position, seat, known),
        "handout": world.handed_out and world.handed_out.show("note", "at"),
        "prompts": [
            _prompt(position, each, seat) for each in world.prompts.values() if seat.hears(each.audience)
        ],
        "session": world.session.show("id", "number", "started") if world.session else None,
        "chronicle": _chronicle(world),
        "next_session": show_next_session(world),
        "notebook": world.notebook,
        **({"invite": world.invite, "tv_code": world.tv_code, "webhook": hook} if seat.narrates else {}),
        **({"adventures": _adventures(world)} if seat.narrates else {}),
        **game.show_kit(world, seat),
        **game.show_table(world, seat),
    }


def _chronicle(world: AnyWorld) -> Json:
    """Recaps are read apart. `edition` changes with any of them, so that a screen showing one is redrawn."""
    sessions, checksum = list(world.sessions.values()), 0
    for each in sessions:
        checksum = crc32(f"{each.title}\n{each.recap}{each.addition}".encode(), checksum)
    latest = sessions[-1].show("id", "number") if sessions else None
    return {"sessions": len(sessions), "latest": latest, "edition": checksum}


def _adventures(world: AnyWorld) -> list[Json]:
    return [
        each.show("id", "title", "archived") | {"tonight": each.id == world.tonight}
        for each in world.adventures.values()
    ]


def _seat(each: Seat, seat: Seat) -> Json:
    shown = each.show("id", "name", "role") | {"narrates": each.narrates}
    if seat.narrates or each.id == seat.id:
        shown["devices"] = [
            {"id": id, **device.show("label", "since"), "passed": device.loan is not None}
            for id, device in each.devices.items()
        ]
    return shown


def _character(position: Position, character: Character, seat: Seat, items: list[Json], home: str) -> Json:
    picture = position.world.portraits.get(character.id)
    player = position.world.seats.get(character.seat or "")
    return {
        **character.show("id", "name", "seat", "description", "notes", "away", "retired"),
        "emblem": emblem_of(character.id, character.emblem),
        "portrait": f"{home}/portraits/{character.id}?v={edition(picture)}" if picture else None,
        "player": player.name if player else None,
        "mine": seat.owns(character),
        "editable": seat.plays(character),
        "hindrance": character.hindrance,
        "items": items,
        **({"settable": character.settable} if seat.narrates else {}),
        **position.game.show_character(position.world, character, seat),
    }


def _note(position: Position, note: Note, seat: Seat, known: Index, home: str) -> Json:
    behind_the_screen = ("secrets", "done", "pinned", "revealed_to") if seat.narrates else ()
    shown = note.show("id", "section", "title", "text", *behind_the_screen)
    if seat.narrates:
        adventure = position.world.adventure_of(note)
        shown |= {"adventure": adventure and adventure.id, "archived": position.world.is_archived(note)}
    else:
        shown["text"] = known.as_read(note.text)
        shown["learnt"] = note.showings.get(seat.id) or note.showings.get(EVERYONE, 0)
    shown |= {"picture": note.picture, "pins": pins_shown(position.world, note, seat)}
    if note.picture:
        shown["picture_address"] = f"{home}/pictures/{note.picture}"
    shown["secret"] = EVERYONE not in note.revealed_to
    return {**shown, **position.game.show_note(position.world, note, seat)}


def _scene(position: Position, seat: Seat, known: Index) -> SceneView | None:
    game, world = position.game, position.world
    scene = scene_of(game, world)
    if not (scene and scene.known_to(seat)):
        return None
    cast = [note.id for note in cast_of(game, world, scene, seat, known)]
    return {"note": scene.id, "cast": cast, "chosen": scene.id == world.scene}


def _prompt(position: Position, prompt: Prompt, seat: Seat) -> Json:
    waited_for = [position.world.characters[each] for each in prompt.characters]
    return prompt.show("id", "kind", "title", "stakes", "characters", "moves", "data") | {
        "waiting_for": [character.name for character in waited_for],
        # The characters that this seat may answer for.
        "mine": [character.id for character in waited_for if seat.plays(character)],
        "secret": prompt.audience != EVERYONE,
    }
