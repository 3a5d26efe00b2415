"""Folders that players may look things up in. Nobody is told of them, and no view holds their pages."""

from collections import Counter
from typing import Any

from pydantic import Field
from typing_extensions import TypedDict

from app.rules.caches import for_each
from app.rules.common.script.folders import OF_FOLDER, folders_within
from app.rules.common.script.links import NoteHeading, known_to
from app.rules.common.script.pictures import pins_shown
from app.rules.kit.world import AnyWorld
from app.rules.lookup import Lookup
from app.rules.model import Id, Json, Line
from app.rules.move import Move
from app.rules.records.audiences import NARRATOR
from app.rules.records.drafts import those
from app.rules.records.record import find
from app.rules.records.script import Adventure
from app.rules.refusals import Refusal
from app.rules.seats import Seat
from app.rules.text.embeds import Reading
from app.rules.text.headings import Heading, headings_in, places_in
from app.rules.text.links import unlinked
from app.rules.text.passages import public
from app.rules.text.queries import answers, terms_of
from app.rules.text.telling import told_name
from app.rules.turn import Turn
from app.rules.words import ended, folded
from app.rules.world import Note

PAGES_LISTED = 50
# Finding a heading means parsing the page, at each letter that is typed.
PAGES_LOOKED_INTO = 5


class SetReference(Move[AnyWorld]):
    """Let players look up what is now in a folder and its subfolders, or take it all back. They aren't told.

    What is archived stays hidden. So does an entry that comes later, until this is sent again.
    """

    adventure: Id
    reference: bool = True

    def apply(self, turn: Turn[AnyWorld]) -> None:
        world, before = turn.world, turn.before
        folder = world.adventure(self.adventure)
        within = folders_within(world, folder.id)
        if self.reference:
            if before.is_shelved(folder.id):
                raise Refusal(f"Bring {folder.title} back from the archive first.")
            within = {id for id in within if not before.is_shelved(id)}
        for id in within:
            world.adventures[id].reference = self.reference
        for note in those(world.notes, lambda each: each.adventure in within):
            if not (self.reference and note.archived):
                note.released = note.adventure if self.reference else None
        told = "Players can look things up in" if self.reference else "No longer reference:"
        turn.say(f"{told} {ended(folder.title)}", "story", audience=NARRATOR, data={OF_FOLDER: folder.id})


class ReleaseNote(Move[AnyWorld]):
    """Let players look up one entry of a reference folder, or keep it from them."""

    note: Id
    released: bool = True

    def apply(self, turn: Turn[AnyWorld]) -> None:
        note = turn.world.note(self.note)
        folder = turn.world.adventure_of(note)
        if self.released and not (folder and folder.reference):
            raise Refusal(f"{note.title} isn't in a reference folder.")
        note.released = note.adventure if self.released else None
        told = "Players can look up" if self.released else "No longer reference:"
        turn.say(f"{told} {ended(note.title)}", "story", audience=NARRATOR, data={OF_FOLDER: note.adventure})


def _as_searched(note: Note) -> tuple[str, str, str]:
    if not note.released:
        return "", "", ""
    title, text = told_name(note.title), unlinked(public(note.text))
    return text, folded(title), folded(f"{title}\n{text}")


def pages_holding(world: AnyWorld, words: str) -> list[tuple[Note, str]]:
    """With what players read of each. Titles that hold the words come first, then texts full of them."""
    terms, searched = terms_of(words), for_each(world.notes, _as_searched)
    found = [
        note
        for note in world.notes.values()
        if world.is_reference(note) and all(term.is_in(searched[note.id][2]) for term in terms)
    ]

    def standing(note: Note) -> tuple[int, int]:
        _, title, whole = searched[note.id]
        hits = sum(term.is_in(title) for term in terms)
        return -hits, len(title) if hits else -sum(whole.count(term.text) for term in terms)

    return [(note, searched[note.id][0]) for note in sorted(found, key=standing)]


def _heading_over(text: str, words: str) -> Heading | None:
    """The first that has the words itself, or else the one above the first line that has them."""
    headings = headings_in(text)
    if named := next((it for it in headings if answers(it.words, words)), None):
        return named
    line = next((at for at, each in enumerate(text.split("\n")) if answers(each, words)), -1)
    places = places_in(text)
    return next(
        (it for it in reversed(headings) if it.anchor in places and places[it.anchor][0] <= line), None
    )


class FolderHeading(TypedDict):
    id: str
    title: str
    # How many it holds, with its subfolders'.
    pages: int


class PageHeading(NoteHeading):
    folder: str
    # In a search, the heading under which the words are, if one is known.
    heading: str
    anchor: str


class ReferenceList(TypedDict):
    # From the top, down to the folder that was asked for.
    way: list[FolderHeading]
    folders: list[FolderHeading]
    pages: list[PageHeading]
    total: int
    # The `start` of the next pages, if there are more.
    later: int | None


def _way_to(world: AnyWorld, folder: str | None) -> list[Adventure]:
    """The names of the folders above a reference are the narrator's alone."""
    way = world.folders_down_to(folder)
    hidden = [at for at, each in enumerate(way, 1) if not each.reference]
    return way[max(hidden, default=0) :]


class Reference(Lookup[AnyWorld]):
    """The reference's top folders, or what one folder holds, or the pages that hold some words."""

    folder: Id | None = None
    q: Line = Field(default="", description="Words to search all of it for.")
    start: int = Field(default=0, ge=0, le=10**6, description="How many pages to pass over.")

    def answer(self, game: Any, world: AnyWorld, seat: Seat) -> ReferenceList:
        pages = [note for note in world.notes.values() if world.is_reference(note)]
        sizes, above = Counter[str](), dict[str, str | None]()
        for holder, size in Counter(note.adventure for note in pages).items():
            ids = [each.id for each in _way_to(world, holder)]
            sizes.update(dict.fromkeys(ids, size))
            above.update(zip(ids, [None, *ids], strict=False))
        if self.folder:
            find(sizes, self.folder, "folder")

        def heading(folder: Adventure) -> FolderHeading:
            return {"id": folder.id, "title": told_name(folder.title), "pages": sizes[folder.id]}

        under: dict[str, Heading] = {}
        if terms_of(self.q):
            found = pages_holding(world, self.q)
            folders, pages = [], [note for note, _ in found]
            for note, text in found[self.start : self.start + PAGES_LOOKED_INTO]:
                if not answers(told_name(note.title), self.q) and (over := _heading_over(text, self.q)):
                    under[note.id] = over
        else:
            folders = [each for id, each in world.adventures.items() if above.get(id, id) == self.folder]
            pages = [note for note in pages if note.adventure == self.folder]
        end = self.start + PAGES_LISTED
        return {
            "way": [heading(each) for each in _way_to(world, self.folder)],
            "folders": [heading(each) for each in folders if sizes[each.id] and each.id != self.folder],
            "pages": [
                {
                    "id": note.id,
                    "title": told_name(note.title),
                    "section": note.section,
                    "folder": told_name(world.adventures[note.adventure].title),
                    "heading": under[note.id].words if note.id in under else "",
                    "anchor": under[note.id].anchor if note.id in under else "",
                }
                for note in pages[self.start : end]
            ],
            "total": len(pages),
            "later": end if pages[end:] else None,
        }


class Page(TypedDict):
    id: str
    section: str
    title: str
    text: str
    # As in a view's note.
    embeds: list[Json]
    # Its picture is at /c/{campaign}/pictures/{picture}.
    picture: str | None
    pins: list[Json]
    folder: str
    folder_title: str


class ReferencePage(Lookup[AnyWorld]):
    """One page of the reference, without its secrets. A link to a hidden entry is plain words."""

    note: Id

    def answer(self, game: Any, world: AnyWorld, seat: Seat) -> Page:
        wanted = world.notes.get(self.note)
        note = find({self.note: wanted} if wanted and world.is_reference(wanted) else {}, self.note, "note")
        reading = Reading(known_to(world, seat), world.notes, narrates=False)
        text = reading.as_read(note)
        return {
            "id": note.id,
            "section": note.section,
            "title": told_name(note.title),
            "text": text,
            "embeds": reading.embeds(note, text),
            "picture": note.picture,
            "pins": pins_shown(world, note, seat),
            "folder": note.adventure,
            "folder_title": told_name(world.adventures[note.adventure].title),
        }
