"""What a link may call a note, and a place within one."""

import re
from typing import NamedTuple

from app.rules.text.file_names import is_file_name
from app.rules.text.passages import FRONT_MATTER
from app.rules.words import folded, same_name
from app.rules.world import Note

_LISTED = r"^(?:{}):(.*(?:\n[ \t]*- .*)*)"
_ALIASES = re.compile(_LISTED.format("alias(?:es)?"), re.MULTILINE)
_PERMALINKS = re.compile(_LISTED.format("permalink|redirect_from|url|slug"), re.MULTILINE)
_HEADING = re.compile(r"^#{1,6} (.{1,200})", re.MULTILINE)
_EMBEDDED = re.compile(r"!\[\[([^\[\]|\\\n]{1,300}+)")
ENDING = re.compile(r"\.(?:mdx?|markdown|txt|html?)$", re.IGNORECASE)
# The page that a site shows for its folder.
_FRONT_PAGES = ("index", "_index", "readme")

# A link's target as it is compared: whole, then less its folder and heading.
Sought = tuple[str, str]
# A path, as its folders and then its name.
Steps = tuple[str, ...]


def anchor_of(words: str) -> str:
    """The same for a heading, and for the ways that Obsidian, GitHub and site builders spell it in a link."""
    if words.startswith("^"):
        return "".join(words.lower().split())
    return "-".join(re.findall(r"[^\W_]+", re.sub(r"[^\w\s-]", "", folded(words))))


def anchor_in(target: str) -> str:
    """Of the heading or block that a link points into. In `Mill#Cellar#Vat` that is the last."""
    if block := re.search(r"\^[\w-]+\s*$", target):
        return anchor_of(block[0])
    return anchor_of(target.rpartition("#")[2].strip()) if "#" in target else ""


def page_in(target: str) -> str:
    return re.split(r"[#^]", target)[0].strip()


def name_in(target: str) -> str:
    """Less its folder, its ".md", and any heading or block that it points into."""
    page = page_in(target) or target.strip("#^ ")
    return ENDING.sub("", page.rstrip("/").rpartition("/")[2]) or page


def sought(target: str) -> Sought:
    return same_name(target), same_name(name_in(target))


def steps_of(path: str) -> Steps:
    steps = ENDING.sub("", same_name(path).rstrip("/")).split("/")
    return tuple(step.strip() for step in steps if step.strip(". "))


def _listed(key: re.Pattern[str], text: str) -> list[str]:
    front, names = FRONT_MATTER.match(text), list[str]()
    for found in key.finditer(front[1]) if front else ():
        # Only within one line does a comma part two names, and not between quotes.
        first, *items = re.split(r"\n[ \t]*- ", found[1])
        names += [*re.findall(r"""\s*("[^"]*"|'[^']*'(?=\s*(?:,|$))|[^,]+)""", first.strip(" []")), *items]
    return [name for name in (each.strip(" \"'") for each in names) if name]


def aliases_of(text: str) -> list[str]:
    return _listed(_ALIASES, text)


class Names(NamedTuple):
    """What links may call a note, as they are compared."""

    title: str
    aliases: list[str]
    former: list[str]
    # Its file, if it came from one.
    steps: Steps
    # Where its front matter says that a site shows it.
    permalinks: list[Steps]
    # If its file was split at headings: the anchors that came to this note. Its title's is first.
    anchors: list[str]
    # Every name above as a site would spell it, to tell quickly which notes a link can't mean.
    slugs: frozenset[str]
    # Whether it embeds a note.
    embeds: bool

    @property
    def places(self) -> list[Steps]:
        """The paths that lead to its file."""
        fronts = self.steps[1:] and self.steps[-1] in _FRONT_PAGES
        return [self.steps, self.steps[:-1]] if fronts else [self.steps] if self.steps else []


def names_of(note: Note) -> Names:
    held = origin.held if (origin := note.origins.get("note")) else None
    split = held if held and held.within and ENDING.search(held.path) else None
    names = Names(
        same_name(note.title),
        [same_name(name) for name in aliases_of(note.text)],
        [same_name(name) for name in note.formerly],
        steps_of(split.path if split else note.path),
        [steps for each in _listed(_PERMALINKS, note.text) if (steps := steps_of(each))],
        [anchor_of(each) for each in (split.within, *_HEADING.findall(note.text))] if split else [],
        frozenset(),
        not all(map(is_file_name, _EMBEDDED.findall(f"{note.text}\n{note.secrets}"))),
    )
    ends = (steps[-1] for steps in (*names.places, *names.permalinks))
    return names._replace(
        slugs=frozenset(map(anchor_of, (names.title, *names.aliases, *names.former, *ends)))
    )
