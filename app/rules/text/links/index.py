"""Finds the note that a link means."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from copy import copy
from functools import cached_property

from app.rules.caches import for_each
from app.rules.records.drafts import peek
from app.rules.text.links.files import Files, fits
from app.rules.text.links.names import (
    ENDING,
    Names,
    Sought,
    anchor_in,
    anchor_of,
    names_of,
    page_in,
    sought,
    steps_of,
)
from app.rules.text.links.syntax import BRACKETED, bar_for, can_be_linked, every_target, words_of
from app.rules.words import same_name
from app.rules.world import Note

# Where a link's heading or block begins, or else its end.
_WITHIN = re.compile(r"(?=[#^])|$")


def answering_to(notes: dict[str, Note], target: str) -> Iterator[Note]:
    """The few that a link could mean, for one question, without indexing the rest."""
    slugs = {*map(anchor_of, sought(target))}
    for note, names in zip(peek(notes), for_each(notes, names_of).values(), strict=True):
        if not slugs.isdisjoint(names.slugs):
            yield note


class Index:
    """Finds, among some notes, the one that a link means: by path, else title, alias or earlier title.

    Among namesakes, a link's folders choose; and failing those, the adventure and the folder that it is in.
    """

    def __init__(self, notes: Iterable[Note], names: Callable[[], Mapping[str, Names]] | None = None) -> None:
        """`names` gives theirs by id, where those are kept."""
        self.notes, self._names = list(notes), names
        # These with their secret namesakes, if they have any: see `among`.
        self._wider: Index | None = None
        self._around: dict[str | None, Index] = {}
        # The note whose links are being followed.
        self._own: Note | None = None

    @cached_property
    def _names_by_id(self) -> Mapping[str, Names]:
        return self._names() if self._names else {note.id: names_of(note) for note in self.notes}

    @cached_property
    def _by_adventure(self) -> dict[str | None, list[Note]]:
        grouped = defaultdict(list)
        for note in self.notes:
            grouped[note.adventure].append(note)
        return dict(grouped)

    def among(self, every: Iterable[Note]) -> "Index":
        """For a player. A link that means a secret note leads nowhere, and not to its known namesake."""
        names, notes = self._names_by_id, list(every)
        taken = {name for note in self.notes for name in names[note.id].slugs}
        wider = [note for note in notes if not taken.isdisjoint(names[note.id].slugs)]
        self._wider = Index(wider, self._names) if len(wider) > len(self.notes) else None
        self._ids = {note.id for note in self.notes}
        return self

    def around(self, note: Note) -> "Index":
        """For the links in this note. Two adventures may each have an "Entrance", so its own comes first."""
        if self._wider:
            _ = self._namesakes
            narrow = copy(self)
            narrow._wider = self._wider.around(note)
            return narrow
        # Worked out before copying, so that every copy shares them.
        _ = self._files, self._namesakes, self._by_slug
        if note.adventure not in self._around:
            near, own = copy(self), self._by_adventure.get(note.adventure, [])
            near.by_name = self.by_name if len(own) == len(self.notes) else self.by_name | self._named(own)
            near._around = {}
            self._around[note.adventure] = near
        beside = copy(self._around[note.adventure])
        beside._own = note
        return beside

    @cached_property
    def _files(self) -> Files:
        return Files(self.notes, self._names_by_id)

    @cached_property
    def _by_slug(self) -> dict[str, list[Note]]:
        spelt = defaultdict(list)
        for note in self.notes:
            for slug in self._names_by_id[note.id].slugs:
                spelt[slug].append(note)
        return dict(spelt)

    @cached_property
    def _namesakes(self) -> dict[str, Note]:
        """By id, the notes that share a title."""
        titles = Counter(self._names_by_id[note.id].title for note in self.notes)
        return {note.id: note for note in self.notes if titles[self._names_by_id[note.id].title] > 1}

    @cached_property
    def by_name(self) -> dict[str, Note]:
        return self._named(self.notes)

    def _named(self, notes: list[Note]) -> dict[str, Note]:
        names, titled, aliased, former = self._names_by_id, {}, {}, {}
        for note in reversed(notes):
            title, aliases, earlier, *_ = names[note.id]
            titled[title] = note
            for name in aliases:
                aliased[name] = note
            for name in earlier:
                former[name] = note
        return former | aliased | titled

    @cached_property
    def embedding(self) -> int:
        """How many of its notes embed one."""
        return sum(self._names_by_id[note.id].embeds for note in self.notes)

    @cached_property
    def naming(self) -> list[object]:
        """All that decides where links lead, and how they read."""
        own: list[object] = [(note.title, note.adventure, self._names_by_id[note.id]) for note in self.notes]
        return [*own, self._wider.naming, self._ids] if self._wider else own

    def find(self, target: str) -> Note | None:
        told_apart = (self._namesakes.get(each) for each in target.split("#")[1:])
        return next(filter(None, told_apart), None) or self._meant(*sought(target))

    def name_for(self, note: Note) -> str:
        """For a player's link. A folder is the narrator's alone, so an id tells namesakes apart."""
        return f"{note.title}#{note.id}" if note.id in self._namesakes else note.title

    def _meant(self, whole: str, bare: str) -> Note | None:
        if self._wider:
            meant = self._wider._meant(whole, bare)
            return meant if meant and meant.id in self._ids else None
        if whole == bare:
            return self._called(bare)
        page = page_in(whole)
        # A title may itself have a "/" or a "#".
        if not self._files.steps(self._own) or not ENDING.search(page):
            for title in (whole, whole.rpartition("#")[0]):
                if title != bare and title in self.by_name:
                    return self.by_name[title]
        note = self._at(page, bare) if page else self._own
        return self._files.part_with(anchor_in(whole), note) if note and whole != page else note

    def _at(self, page: str, bare: str) -> Note | None:
        if page != bare and (exact := self._files.exactly_at(page, self._own)):
            return exact
        if "/" not in page:
            return self._called(bare)
        if filed := self._files.ending_in(page, self._own):
            return filed
        # One from another folder is a namesake, whether or not the one that is meant is here.
        wanted = steps_of(page)
        if (named := self.by_name.get(bare)) and fits(self._files.steps(named), wanted):
            return named
        return self._spelt(bare, wanted)

    def _called(self, name: str) -> Note | None:
        named, files = self.by_name.get(name), self._files.called(name)
        if named is None:
            return self._files.nearest(files, self._own) or self._spelt(name, ())
        beside = [each for each in files if each[1].adventure == named.adventure]
        if any(note is named for _, note in beside):
            return self._files.nearest(beside, self._own)
        # Between files, a link names the file, whatever heading another has taken its title from.
        if self._own and self._files.steps(self._own) and self._files.steps(named):
            retitled = [each for each in beside if name not in self._names_by_id[each[1].id].former]
            return self._files.nearest(retitled, self._own) or named
        return named

    def _spelt(self, slug: str, wanted: tuple[str, ...]) -> Note | None:
        """A site has “The Mill” at `the-mill`."""
        spelt = ((self._files.steps(note), note) for note in self._by_slug.get(slug.replace("_", "-"), ()))
        return self._files.nearest([each for each in spelt if fits(each[0], wanted)], self._own)

    def renamed(self, target: str) -> Note | None:
        """The note that a link finds only by an earlier title."""
        note = self.find(target)
        if note is None or not note.formerly:
            return None
        names = names_of(note)
        earlier = {*names.former} & {*sought(target)}
        return note if earlier and not {names.title, *names.aliases} & {*sought(target)} else None

    def linked_from(self, text: str) -> Iterator[Note]:
        return filter(None, map(self.find, every_target(text)))

    def backlinks(self, links: Mapping[str, set[Sought]]) -> dict[str, list[Note]]:
        """By a note's id, the others that link to it. `links` has each one's own."""
        linking = defaultdict[str, list[Note]](list)
        for note in self.notes:
            around = self.around(note)
            for whole, bare in links[note.id]:
                if (to := around._meant(whole, bare)) is not None and to is not note:
                    others = linking[to.id]
                    if not others or others[-1] is not note:
                        others.append(note)
        return dict(linking)

    def up_to_date(self, text: str, only: str | None = None, *, reworded: bool = False) -> str:
        """With today's titles in links to earlier ones. Unless `reworded`, they read as they did."""

        def retitled(link: re.Match[str]) -> str:
            note = self.renamed(link["target"])
            if note is None or only not in (None, note.id) or not can_be_linked(note):
                return link[0]
            # Its file's name still leads to it, and its title might lead to a namesake.
            if note.id in self._namesakes and note.path and "/" in link["target"]:
                return link[0]
            within = "" if same_name(link["target"]) in self.by_name else _WITHIN.split(link["target"], 1)[1]
            words = f"{bar_for(link)}{words_of(link)}" if link["words"] or not reworded else ""
            return f"[[{note.title}{within}{words}]]"

        return BRACKETED.sub(retitled, text)
