"""Following links between notes, either way."""

from collections.abc import Iterable
from typing import Any

from pydantic import Field
from typing_extensions import TypedDict

from app.rules.caches import for_each, kept_with, later_for_each
from app.rules.common.script.folders import tonights_folders
from app.rules.kit.world import AnyWorld
from app.rules.lookup import Lookup
from app.rules.model import Id, Line
from app.rules.records.drafts import peek
from app.rules.records.record import find
from app.rules.seats import Seat
from app.rules.text.links import Index, Sought, can_be_linked, links_in, names_of
from app.rules.text.passages import public
from app.rules.text.queries import answers, terms_of
from app.rules.views import show_as
from app.rules.words import folded
from app.rules.world import Note

SUGGESTED = 6


class NoteHeading(TypedDict):
    id: str
    title: str
    section: str


class Notes(TypedDict):
    notes: list[NoteHeading]


def _outlook(world: AnyWorld, seat: Seat) -> object:
    """All that decides which notes a seat may read, beside the notes themselves."""
    return seat.role, [] if seat.narrates else [each.id for each in peek(world.adventures) if each.reference]


def known_to(world: AnyWorld, seat: Seat) -> Index:
    """What its links can lead to: the notes that it has been shown, and the reference."""

    def index() -> Index:
        notes = world.notes
        names = later_for_each(notes, names_of)
        if seat.narrates:
            return Index(notes.values(), names)
        known = [note for note in notes.values() if world.may_read(seat, note)]
        # Players mostly know the same notes, and then they share one.
        ids = [note.id for note in known]
        return kept_with(notes, "a player's index", lambda: Index(known, names).among(notes.values()), ids)

    return kept_with(world.notes, f"index {seat.id}", index, _outlook(world, seat))


def _every_link(note: Note) -> set[Sought]:
    return links_in(f"{note.text}\n{note.secrets}")


def _public_links(note: Note) -> set[Sought]:
    return links_in(public(note.text)) if note.revealed_to or note.released else set()


def linking_to(world: AnyWorld, seat: Seat, note: str) -> list[Note]:
    def backlinks() -> dict[str, list[Note]]:
        links = for_each(world.notes, _every_link if seat.narrates else _public_links)
        return known_to(world, seat).backlinks(links)

    return kept_with(world.notes, f"backlinks {seat.id}", backlinks, _outlook(world, seat)).get(note, [])


class Linked(Lookup[AnyWorld]):
    """The entry that a link to this title or alias leads to, if this seat knows of one."""

    title: Line
    within: Id | None = Field(
        default=None, description="The entry that has the link. Its adventure comes first."
    )

    def answer(self, game: Any, world: AnyWorld, seat: Seat) -> Notes:
        index = known_to(world, seat)
        # Aliases, earlier titles and paths are the narrator's alone.
        if not seat.narrates:
            index = Index(
                note.model_copy(update={"text": "", "formerly": [], "origins": {}}) for note in index.notes
            )
        within = world.notes.get(self.within or "")
        note = (index.around(within) if within and world.may_read(seat, within) else index).find(self.title)
        return {"notes": [show_as(NoteHeading, note)] if note else []}


class Backlinks(Lookup[AnyWorld]):
    """The entries that link to this one, as far as this seat knows."""

    note: Id

    def answer(self, game: Any, world: AnyWorld, seat: Seat) -> Notes:
        wanted = world.notes.get(self.note)
        find({self.note: wanted} if wanted and world.may_read(seat, wanted) else {}, self.note, "note")
        return {"notes": [show_as(NoteHeading, note) for note in linking_to(world, seat, self.note)]}


def titled(notes: Iterable[Note], words: str) -> list[Note]:
    """Those whose titles hold all of the words."""
    return [note for note in notes if answers(note.title, words)]


class Titles(Lookup[AnyWorld]):
    """A few entries whose titles hold these words, to complete a link with. The likeliest come first."""

    narrator_only = True

    q: Line = ""

    def answer(self, game: Any, world: AnyWorld, seat: Seat) -> Notes:
        typed, terms, tonight = folded(self.q), terms_of(self.q), tonights_folders(world)
        ranked = [
            (not title.startswith(typed), world.is_archived(note), note.adventure not in tonight, at, note)
            for at, note in enumerate(world.notes.values())
            for title in [folded(note.title)]
            if all(term.is_in(title) for term in terms) and can_be_linked(note)
        ]
        return {"notes": [show_as(NoteHeading, each[-1]) for each in sorted(ranked)[:SUGGESTED]]}


def outdated_by(world: AnyWorld, seat: Seat, note: Note) -> list[Note]:
    """The notes that link to it by an earlier title."""
    if not note.formerly:
        return []
    index = known_to(world, seat)
    return [
        each
        for each in (note, *linking_to(world, seat, note.id))
        if any(index.around(each).up_to_date(text, note.id) != text for text in (each.text, each.secrets))
    ]


class OldLinks(Lookup[AnyWorld]):
    """The entries that link to this one by an earlier title, which `rewrite_links` would change."""

    narrator_only = True

    note: Id

    def answer(self, game: Any, world: AnyWorld, seat: Seat) -> Notes:
        outdated = outdated_by(world, seat, world.note(self.note))
        return {"notes": [show_as(NoteHeading, note) for note in outdated]}
