"""Following links between script entries, either way."""

from typing import Any

from typing_extensions import TypedDict

from app.rules.lookup import AnyLookup, Lookup
from app.rules.model import Id, Line
from app.rules.prose.links import Index, can_be_linked
from app.rules.prose.passages import public
from app.rules.views import show_as
from app.rules.words import folded
from app.rules.world import AnyWorld, Note, Seat, find, kept_with

SUGGESTED = 6


class NoteHeading(TypedDict):
    id: str
    title: str
    section: str


class Notes(TypedDict):
    notes: list[NoteHeading]


def known_to(world: AnyWorld, seat: Seat) -> Index:
    def index() -> Index:
        return Index(note for note in world.notes.values() if note.known_to(seat))

    return kept_with(world.notes, f"index {seat.id}", index, seat.role)


class Linked(Lookup[AnyWorld]):
    """The entry that a link to this title or alias leads to, if this seat knows of one."""

    title: Line

    def answer(self, game: Any, world: AnyWorld, seat: Seat) -> Notes:
        index = known_to(world, seat)
        # Aliases are front matter, which is the narrator's alone.
        if not seat.narrates:
            index = Index(note.model_copy(update={"text": ""}) for note in index.notes)
        note = index.find(self.title)
        return {"notes": [show_as(NoteHeading, note)] if note else []}


class Backlinks(Lookup[AnyWorld]):
    """The entries that link to this one, as far as this seat knows."""

    note: Id

    def answer(self, game: Any, world: AnyWorld, seat: Seat) -> Notes:
        index = known_to(world, seat)
        wanted = find({note.id: note for note in index.notes}, self.note, "note")

        def text_of(note: Note) -> str:
            return f"{note.text}\n{note.secrets}" if seat.narrates else public(note.text)

        linking = kept_with(world.notes, f"backlinks {seat.id}", lambda: index.backlinks(text_of), seat.role)
        return {"notes": [show_as(NoteHeading, note) for note in linking.get(wanted.id, ())]}


class Titles(Lookup[AnyWorld]):
    """A few entries whose titles hold these words, to complete a link with. The likeliest come first."""

    narrator_only = True

    q: Line = ""

    def answer(self, game: Any, world: AnyWorld, seat: Seat) -> Notes:
        typed = folded(self.q)
        ranked = [
            (not title.startswith(typed), world.is_archived(note), note.adventure != world.tonight, at, note)
            for at, note in enumerate(world.notes.values())
            for title in [folded(note.title)]
            if all(word in title for word in typed.split()) and can_be_linked(note)
        ]
        return {"notes": [show_as(NoteHeading, each[-1]) for each in sorted(ranked)[:SUGGESTED]]}


LOOKUPS: list[type[AnyLookup]] = [Linked, Backlinks, Titles]
