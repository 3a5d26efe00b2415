"""[[Links]] between entries, by title or by an alias in the front matter; and pictures within a text."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property

from app.rules.prose.passages import FRONT_MATTER, public
from app.rules.words import same_name
from app.rules.world import Note

# In a table's cell the bar is written "\|".
_BRACKETED = re.compile(r"\[\[(?P<target>[^\[\]|\n]{1,300}?)(?:\\?\|(?P<words>[^\[\]\n]{0,300}))?\]\]")
# Far slower to search for, as it begins with no fixed letter.
LINK = re.compile(f"!?{_BRACKETED.pattern}")
PICTURE = re.compile(r"\]\(picture:([A-Za-z0-9_-]{1,64})")
_ALIASES = re.compile(r"^alias(?:es)?:(.*(?:\n[ \t]*- .*)*)", re.MULTILINE)


def words_of(link: re.Match[str]) -> str:
    return (link["words"] or "").strip() or _name_in(link["target"])


def _name_in(target: str) -> str:
    """Less its folder, its ".md", and any heading or block that it points into."""
    page = re.split(r"[#^]", target)[0].strip() or target.strip("#^ ")
    return page.rpartition("/")[2].removesuffix(".md") or page


def aliases_of(text: str) -> list[str]:
    front = FRONT_MATTER.match(text)
    found = _ALIASES.search(front[1]) if front else None
    names = re.split(r",|\n[ \t]*- ", found[1].strip(" []")) if found else []
    return [name for name in (each.strip(" \"'") for each in names) if name]


def can_be_linked(note: Note) -> bool:
    """Whether its title can be written between a link's brackets."""
    return not re.search(r"[\[\]|]", note.title)


def pictures_in(text: str) -> list[str]:
    return PICTURE.findall(text)


def unlinked(text: str) -> str:
    """What a player could be handed apart from the script, as an item's notes are."""
    return LINK.sub(words_of, public(text))


class Index:
    """Finds, among some entries, the one that a link means."""

    def __init__(self, notes: Iterable[Note]) -> None:
        self.notes = list(notes)

    @cached_property
    def _by_name(self) -> dict[str, Note]:
        first_last = self.notes[::-1]
        aliased = {same_name(name): note for note in first_last for name in aliases_of(note.text)}
        return aliased | {same_name(note.title): note for note in first_last}

    def find(self, target: str) -> Note | None:
        return self._by_name.get(same_name(target)) or self._by_name.get(same_name(_name_in(target)))

    def linked_from(self, text: str) -> Iterator[Note]:
        return filter(None, (self.find(link["target"]) for link in _BRACKETED.finditer(text)))

    def backlinks(self, text_of: Callable[[Note], str]) -> dict[str, list[Note]]:
        """By an entry's id, the others that link to it."""
        linking = defaultdict(list)
        for note in self.notes:
            for id in {each.id for each in self.linked_from(text_of(note))} - {note.id}:
                linking[id].append(note)
        return dict(linking)

    def as_read(self, text: str) -> str:
        """For a player who knows these entries. A link to any other is plain words."""

        def kept(link: re.Match[str]) -> str:
            note, words = self.find(link["target"]), words_of(link)
            if note is None or not can_be_linked(note):
                return words
            bar = "\\|" if "\\|" in link[0] or not link["words"] else "|"
            return (
                f"[[{words}]]"
                if same_name(words) == same_name(note.title)
                else f"[[{note.title}{bar}{words}]]"
            )

        return LINK.sub(kept, public(text))
