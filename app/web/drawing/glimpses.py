"""What stands for a long text: its first words in a list, and its contents beside it."""

import re
from collections.abc import Sequence
from itertools import pairwise

from app.rules.model import Json
from app.rules.text.headings import Heading
from app.rules.text.markdown import parse
from app.rules.text.passages import public
from app.table.caches.texts import FOR_OTHER_TEXTS, kept_up_to, working_through

# In characters: about a screen of a tablet.
LONG = 1500
MOST_HEADINGS, DEEPEST = 60, 3
OPENING, GLIMPSE = 1200, 110


def contents_list(headings: Sequence[Heading], note: Json) -> list[tuple[int, Heading]]:
    """Each with its depth from 0. A short entry has none, and a crowded one only its main headings."""
    if len(note["text"]) + len(note.get("secrets", "")) < LONG:
        return []
    # A page often begins by repeating its title.
    if headings and headings[0].words.casefold() == note["title"].casefold():
        headings = headings[1:]
    levels = sorted({each.level for each in headings})[:DEEPEST]
    while levels[1:] and sum(each.level in levels for each in headings) > MOST_HEADINGS:
        # Unless the lesser ones are nearly all there is, as in a list of spells under two headings.
        if sum(each.level in levels[:-1] for each in headings) < DEEPEST:
            break
        levels.pop()
    listed = [(levels.index(each.level), each) for each in headings if each.level in levels]
    return listed if listed[1:] else []


@kept_up_to(FOR_OTHER_TEXTS)
def glimpse(text: str) -> str:
    """The first words of its paragraphs that players could read, as plain text."""
    working_through(text)
    tokens = parse(public(text)[:OPENING])
    words = "".join(
        " " if part.type.endswith("break") else part.content if part.type != "image" else ""
        for opener, inline in pairwise(tokens)
        if opener.type == "paragraph_open"
        for part in [*(inline.children or ()), opener.copy(type="softbreak")]
    )
    return re.sub(r"\s+", " ", words).strip()[:GLIMPSE]
