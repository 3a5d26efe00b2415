"""The one way out: what a seat may see. Every field shown is named here or by the game."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

from app.rules.common.cards.shown import show_cards
from app.rules.common.journal import asides
from app.rules.common.scene.current import cast_of, scene_of
from app.rules.common.script.folders import folders_called
from app.rules.common.script.links import known_to
from app.rules.common.script.pictures import pins_shown
from app.rules.common.seats.equals import UNNAMED, as_seated, sees
from app.rules.common.seats.namesakes import called, characters_called
from app.rules.common.sessions.planning import show_next_session
from app.rules.engine.play import Position
from app.rules.kit.game import AnyGame
from app.rules.kit.world import AnyWorld
from app.rules.model import Json, Shown, lean
from app.rules.records.audiences import EVERYONE
from app.rules.records.emblems import edition, emblem_of
from app.rules.records.prompts import Prompt
from app.rules.seats import Seat
from app.rules.text.embeds import Reading
from app.rules.text.links import Index
from app.rules.views import show_as
from app.rules.world import STASH, Character, Note
from app.table.caches.pieces import Piece, Pieces, V, digest_of
from app.table.caches.reads import WHOLE
from app.table.caches.texts import working_through
from app.table.caches.threads import slow_work
from app.table.caches.tracked_view import Sheet, View
from app.table.journal.entries import Tail, last_time, sharing
from app.table.journal.history import SeatHistory
from app.table.seats import private_notes
from app.table.seats.sitting import Pass, Sitting, still_sitting
from app.table.tables import Tables
from app.table.views.first_steps import first_steps
from app.table.views.script import Script
from app.table.views.shapes import SceneView, WebhookView
from app.table.views.told import as_told


def look(tables: Tables, shown: Pass, device: str = "") -> tuple[Sitting, View]:
    """With the device that the pass was found to be, the database needn't be asked again."""
    sitting = still_sitting(tables, shown, device)
    return sitting, view_at(tables, sitting, f"/c/{shown.campaign}")


def view_at(tables: Tables, sitting: Sitting, home: str) -> View:
    """`home` is the address that this seat fetches pictures under."""
    table, seat = sitting.table, sitting.seat
    view = table.views.get(seat.outlook)
    if view is None:
        tail = table.tails.get(seat.outlook) or _tail(tables, sitting)
        own: Json = {"id": table.id, "journal": tail.entries, "my_edit": tail.edit}
        own |= {"last_time": last_time(table.world, tail.entries), "whispers": tail.whispers}
        own["first_steps"] = first_steps(table.world, tail.entries)
        parts = dict(zip(map(id, tail.entries), tail.digests, strict=True))
        parts[id(tail.entries)] = digest_of(b"".join(parts.values()).hex())
        view = view_of(table.position, seat, home, tables.cache.pieces_of(table.id)).joined(own, parts)
        tables.cache.keep_view(table, seat.outlook, view)
    # Time alone ends a wait, so this isn't kept with the view.
    if waiting := private_notes.shown_at(sitting, tables.now()):
        view = view.joined(waiting)
    if not seat.runs_table:
        return view
    trouble = tables.posting_troubles.get(table.id, "") if seat.organises else ""
    return view.joined({"connected": tables.watchers.seats(table.id), "posting_trouble": trouble})


def _tail(tables: Tables, sitting: Sitting) -> Tail:
    table, seat = sitting.table, sitting.seat
    with tables.database.reading() as connection:
        tail = sharing(SeatHistory(connection, table.id, seat).tail(), table.tails)
        # One from after a later move mustn't be carried over that move again.
        if tables.version_of(connection, table.id) == table.version:
            table.tails[seat.outlook] = tail
    return tail


def view_of(position: Position, seat: Seat, home: str = "", pieces: Pieces | None = None) -> View:
    game, kept = position.game, pieces or Pieces()
    world = as_told(position.world, seat, kept)

    def piece(build: Callable[..., V], *given: object, of: str = "") -> Piece[V]:
        return kept.get((build, of), build, world, seat, game, *given)

    held, notes, scene = piece(_held), _notes(kept, world, seat, game, home), piece(_scene_id).value
    stash = piece(_stash, held.value.get(STASH, []))
    characters, called = [], piece(_namesakes).value
    for each in world.characters.values():
        items = held.value.get(each.id, [])
        sheet = piece(_character, each, items, called.get(each.id, each.name), home, of=each.id)
        characters.append(_as_held(sheet, mine=seat.owns(each), editable=seat.plays(each)))
    waited_for = _waited_for(world, seat, called)
    groups: list[Piece[Any]] = [piece(each) for each in (_campaign, _time, _seats, _kit, _cards, _table)]
    groups += piece(_prompts, waited_for, of=seat.id if waited_for else ""), piece(_scene, scene)
    if others := piece(_other_holders).value:
        groups.append(piece(_holders, [each | {"items": held.value.get(each["id"], [])} for each in others]))
    shown: Json = {}
    digests: dict[str, bytes] = {}
    for group in groups:
        shown.update(group.value)
        digests.update(_by_key(group))
    shown |= {"home": home, "characters": characters, "stash": stash.value, "notes": notes.value}
    sheets = digest_of(b"".join([each.digests[WHOLE] for each in characters]).hex())
    own = {"characters": sheets, "stash": stash.digest, "notes": notes.digest}
    parts = {id(shown[key]): own[key] for key in ("stash", "notes")}
    whole = digest_of([home, b"".join([*own.values(), *[each.digest for each in groups]]).hex()])
    return View(shown, digests | own | {WHOLE: whole}, parts)


def _by_key(group: Piece[Any]) -> dict[Any, bytes]:
    if not group.forms:
        group.forms.update({key: digest_of(value) for key, value in group.value.items()})
    return group.forms


def _as_held(sheet: Piece[Sheet], *, mine: bool, editable: bool) -> Sheet:
    way = bytes((mine, editable))
    if (held := sheet.forms.get(way)) is None:
        held = sheet.value
        if mine or editable:
            held = Sheet(dict(dict.items(held), mine=mine, editable=editable), {})
        held.digests[WHOLE] = sheet.digest + way
        sheet.forms[way] = held
    return held


def _campaign(world: AnyWorld, seat: Seat, game: AnyGame) -> Json:
    shown = {
        "name": world.name,
        "game": game.slug,
        "hand_dice": world.hand_dice,
        "narrated": world.narration == "on",
        "settings": world.settings.model_dump(mode="json"),
        "handout": world.handed_out and world.handed_out.show("note", "at"),
        "session": world.session.show("id", "number", "started") if world.session else None,
        "next_session": show_next_session(world),
        "chronicle": _chronicle(world),
        "notebook": asides.read(world, seat, world, "notebook"),
    }
    if seat.runs_table:
        shown["invite"] = world.invite
    if seat.organises:
        hook = show_as(WebhookView, world.webhook) if world.webhook else None
        shown |= {"tv_code": world.tv_code, "webhook": hook}
    if seat.narrates:
        shown["adventures"] = _adventures(world)
    return shown


def _time(world: AnyWorld, _: Seat, game: AnyGame) -> Json:
    return {"clock": game.clock(world), "when": game.when(world), "mood": game.mood(world)}


def _kit(world: AnyWorld, seat: Seat, game: AnyGame) -> Shown:
    return game.show_kit(world, seat)


def _cards(world: AnyWorld, seat: Seat, _: AnyGame) -> Json:
    return {"cards": show_cards(world, seat)}


def _table(world: AnyWorld, seat: Seat, game: AnyGame) -> Shown:
    return game.show_table(world, seat)


def _stash(_: AnyWorld, __: Seat, ___: AnyGame, items: list[Json]) -> list[Json]:
    """A piece only for its digest, which must tell nothing of anyone's bag."""
    return items


def _other_holders(world: AnyWorld, seat: Seat, _: AnyGame) -> list[Json]:
    return [
        {
            "id": id,
            "called": it.name,
            "editable": seat.plays(it.character) if it.character else seat.role != "viewer",
            "takes": it.takes,
        }
        for id, it in world.other_holders().items()
    ]


def _holders(_: AnyWorld, __: Seat, ___: AnyGame, holders: list[Json]) -> Json:
    return {"holders": holders}


def _held(world: AnyWorld, seat: Seat, game: AnyGame) -> dict[str, list[Json]]:
    held = defaultdict(list)
    for item in world.items.values():
        texts = {field: asides.read(world, seat, item, field) for field in ("name", "notes")}
        own = game.show_item(world, asides.restored(world, seat, item))
        held[item.holder].append(lean({"id": item.id, **texts, **own}))
    return held


def _namesakes(world: AnyWorld, _: Seat, __: AnyGame) -> dict[str, str]:
    return characters_called(world)


def _seats(world: AnyWorld, seat: Seat, _: AnyGame) -> Json:
    own = {"notes": seat.notes, "passed": seat.passed, "runs_table": seat.runs_table}
    own["unnamed"] = seat.name == UNNAMED
    return {
        "me": lean(_seat(world, seat, seat) | own),
        "seats": [_seat(world, as_seated(world, each), seat) for each in world.seated],
    }


def _chronicle(world: AnyWorld) -> Json:
    sessions = list(world.sessions.values())
    latest = sessions[-1].show("id", "number") if sessions else None
    return {"sessions": len(sessions), "latest": latest}


def _adventures(world: AnyWorld) -> list[Json]:
    called, shown = folders_called(world), []
    for id, each in world.adventures.items():
        above = world.folders_down_to(id)[:-1]
        own = {
            "parent": above[-1].id if above else None,
            "called": called[id],
            "tonight": id == world.tonight,
        }
        shown.append(each.show("id", "title", "reference") | own | {"archived": world.is_shelved(id)})
    return shown


def _seat(world: AnyWorld, each: Seat, seat: Seat) -> Json:
    shown = each.show("id", "name", "role") | {"narrates": each.narrates, "called": called(world, each)}
    shown["organises"] = each.organises
    if seat.organises or each.id == seat.id:
        shown["devices"] = [
            lean({"id": id, **device.show("label", "since"), "passed": device.loan is not None})
            for id, device in each.devices.items()
        ]
    return lean(shown)


def _character(
    world: AnyWorld,
    seat: Seat,
    game: AnyGame,
    character: Character,
    items: list[Json],
    called: str,
    home: str,
) -> Sheet:
    """As it is held by a seat that doesn't play it."""
    picture = world.portraits.get(character.id)
    player, character = world.seats.get(character.seat or ""), asides.restored(world, seat, character)
    shown = {
        **character.show("id", "name", "seat", "description", "notes", "away", "retired"),
        "emblem": emblem_of(character.id, character.emblem),
        "player": player.name if player else None,
        "hindrance": character.hindrance,
        "items": items,
        **game.show_character(world, character, seat),
        **game.show_house(world, character),
        "called": called,
        "portrait": f"{home}/portraits/{character.id}?v={edition(picture)}" if picture else None,
        "mine": False,
        "editable": False,
    }
    return Sheet(shown, {})


def _notes(kept: Pieces, world: AnyWorld, seat: Seat, game: AnyGame, home: str) -> Piece[Script]:
    known = known_to(world, seat)

    def build(world: AnyWorld, seat: Seat, note: Note) -> Json:
        return lean(_note(world, note, seat, known, home) | dict(game.show_note(world, note, seat)))

    # The reference is looked up, and is no part of a view.
    shown = known.notes if seat.narrates else [*filter(seat.knows, known.notes)]
    # A player's text has the titles of whatever it links to.
    return kept.script(build, world, seat, shown, game, home, None if seat.narrates else known.naming)


def _note(world: AnyWorld, note: Note, seat: Seat, known: Index, home: str) -> Json:
    if "![[" in note.text or "![[" in note.secrets:
        slow_work()
    reading = Reading(known, world.notes, seat.narrates)
    behind_the_screen = ("secrets", "done", "pinned", "revealed_to") if seat.narrates else ()
    shown = note.show("id", "section", "title", "text", *behind_the_screen)
    if seat.narrates:
        adventure = world.adventure_of(note)
        shown |= {"adventure": adventure and adventure.id, "archived": world.is_archived(note)}
        shown |= note.show("path", "unsettled") if note.origins else {}
        shown |= {"reference": True} if world.is_reference(note) else {}
    else:
        working_through(note.text)
        shown["text"] = reading.as_read(note)
        shown["learnt"] = note.showings.get(seat.id) or note.showings.get(EVERYONE, 0)
    if embeds := reading.embeds(note, f"{shown['text']}\n\n{shown.get('secrets', '')}"):
        shown["embeds"] = embeds
    shown |= {"picture": note.picture, "pins": pins_shown(world, note, seat)}
    if note.picture:
        shown["picture_address"] = f"{home}/pictures/{note.picture}"
    shown["secret"] = EVERYONE not in note.revealed_to
    return shown


def _scene_id(world: AnyWorld, _: Seat, game: AnyGame) -> str | None:
    scene = scene_of(game, world)
    return scene.id if scene else None


def _scene(world: AnyWorld, seat: Seat, game: AnyGame, id: str | None) -> dict[str, SceneView | None]:
    if not (id and seat.knows(world.notes[id])):
        return {"scene": None}
    cast = cast_of(game, world, world.notes[id], seat, known_to(world, seat))
    ids = [note.id for note in cast if seat.knows(note)]
    return {"scene": {"note": id, "cast": ids, "chosen": id == world.scene}}


def _waited_for(world: AnyWorld, seat: Seat, namesakes: dict[str, str]) -> dict[str, tuple[str, bool]]:
    """By id, what each is called and whether this seat plays them. A wound changes neither."""
    asked = (world.characters[id] for prompt in world.prompts.values() for id in prompt.characters)
    return {each.id: (namesakes.get(each.id, each.name), seat.plays(each)) for each in asked}


def _prompts(world: AnyWorld, seat: Seat, _: AnyGame, waited_for: dict[str, tuple[str, bool]]) -> Json:
    known = [each for each in world.prompts.values() if sees(world, seat, each)]
    return {"prompts": [_prompt(each, waited_for) for each in known]}


def _prompt(prompt: Prompt, waited_for: dict[str, tuple[str, bool]]) -> Json:
    return prompt.show("id", "kind", "title", "stakes", "characters", "moves", "data") | {
        "waiting_for": [waited_for[id][0] for id in prompt.characters],
        # The characters that this seat may answer for.
        "mine": [id for id in prompt.characters if waited_for[id][1]],
        "secret": prompt.audience != EVERYONE,
    }
