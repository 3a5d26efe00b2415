"""What a recap must know of an entry's own moment, since the script and the calendar may change later."""

from itertools import pairwise
from zlib import crc32

from app.rules.common.script.links import known_to
from app.rules.common.sessions import tolls
from app.rules.common.sessions.happenings import DIGEST, EVENT, TITLE
from app.rules.kit.game import AnyGame
from app.rules.kit.world import AnyWorld
from app.rules.model import Json
from app.rules.records.audiences import EVERYONE
from app.rules.records.script import OF_NOTE
from app.rules.records.sessions import Day
from app.rules.seats import ONLOOKER
from app.rules.text.embeds import Reading, spelt_out
from app.rules.text.links import unlinked
from app.rules.text.markdown import parse
from app.rules.turn import Entry, Turn
from app.rules.words import ended, listed
from app.rules.world import Note

LONGEST = 300


def stamp(game: AnyGame, turn: Turn[AnyWorld]) -> None:
    """Run after each move."""
    for entry in turn.entries:
        note = turn.world.notes.get(entry.data.get(OF_NOTE, ""))
        if note and entry.audience == EVERYONE and entry.kind in ("reveal", "place"):
            # Not the words themselves: those that the narrator takes out again must be gone.
            entry.data |= {TITLE: note.title, DIGEST: crc32(_opening(as_shown(turn.world, note)).encode())}
        if entry.data.get("days") and (festivals := game.festivals_today(turn.world)):
            entry.data["festival"] = listed(festivals)
        if "event" in entry.data and entry.kind == "story":
            _stamp_event(turn.world, entry)
    if turn.undoes is None:
        _date_session(game, turn)
        if game.starters:
            # Such a game is all its file's, and its world gives each sheet's values.
            tolls.stamp(turn, lambda world, character: world.standing(character))
        elif game.house_text and turn.world.house_fields == game.house_text:
            tolls.stamp(turn, game.house_standing)


def _stamp_event(world: AnyWorld, entry: Entry) -> None:
    event = dict.get(world.events, entry.data["event"])
    # An entry that stands for hundreds of its times says so itself.
    if event and entry.text == f"{ended(event.title)} {event.text}".strip():
        entry.data[EVENT] = {"title": event.title, "text": event.text, "recurs": not entry.notable}


def _date_session(game: AnyGame, turn: Turn[AnyWorld]) -> None:
    was = turn.before.session
    if was is None and len(turn.world.sessions) > len(turn.before.sessions) and (now := turn.world.session):
        now.first_day = today(game, turn.world)
    elif was and was.first_day and (now := dict.get(turn.world.sessions, was.id)) and now.ended:
        turn.world.sessions[was.id].last_day = today(game, turn.world)


def today(game: AnyGame, world: AnyWorld) -> Day:
    date = world.today
    counted = bool(world.days or world.calendar.shift)
    return Day(date=f"{date.season} {date.day}", year=game.year_name(date.year), counted=counted)


def opening_in(world: AnyWorld, data: Json) -> str:
    """The first paragraph that they were shown, if it still reads as it did."""
    note = world.notes.get(str(data.get(OF_NOTE)))
    # What it embeds may have been revealed only since.
    openings = map(_opening, {as_shown(world, note), note.text} if note else ())
    return next((each for each in openings if crc32(each.encode()) == data.get(DIGEST)), "")


def as_shown(world: AnyWorld, note: Note) -> str:
    """With the embeds that everyone may read."""
    if "![[" not in note.text:
        return note.text
    reading = Reading(known_to(world, ONLOOKER), world.notes, narrates=False)
    text = reading.as_read(note)
    return spelt_out(text, reading.embeds(note, text))


def _opening(text: str) -> str:
    tokens = parse(unlinked(text)[: 10 * LONGEST])
    for opener, inline in pairwise(tokens):
        parts = [part for part in inline.children or () if part.type != "image"]
        words = "".join(" " if part.type.endswith("break") else part.content for part in parts).strip()
        if words and opener.type == "paragraph_open":
            return words if len(words) <= LONGEST else words[:LONGEST].rsplit(" ", 1)[0] + "…"
    return ""
