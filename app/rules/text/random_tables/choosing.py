"""Writes the narrator's choice of dice into a table's first line, as a comment that no player sees."""

import re

from app.rules.text.markdown import stretches
from app.rules.text.passages import public
from app.rules.text.random_tables.cells import CHOICE, PLACE
from app.rules.text.random_tables.finding import tables_in, tables_through

_ITEM = re.compile(r"[\s>*+-]*+\d{1,9}[.)]\s+\S")
_RULE = re.compile(r"[\s>|:]*+-[\s|:-]*+")
_HTML_CELL = re.compile(r"</t[hd]>", re.IGNORECASE)
_LINE_END = re.compile(r"(?: \^[\w-]+| ?(?<!\\)\|)?\s{0,200}$")


def _places(text: str) -> list[int]:
    """Wherever a comment could stand in what may be a table's line."""
    places = [cell.start() for cell in _HTML_CELL.finditer(text)]
    for line in re.finditer(".+", text):
        may_be = _ITEM.match(line[0]) or ("|" in line[0] and not _RULE.fullmatch(line[0]))
        if may_be and (end := _LINE_END.search(line[0])):
            places.append(line.start() + end.start())
    return sorted(places)


def _place_in(text: str, number: int) -> int | None:
    """Tokens don't know their place in the whole text, so every place is marked, and the table read again."""
    marked, at = "", 0
    for place in _places(text):
        marked, at = f"{marked}{text[at:place]}\ue010{place}\ue011", place
    parts = list(stretches(marked + text[at:]))
    for found in tables_through(parts)[number - 1 : number]:
        for token in parts[found.stretch].tokens[found.start : found.end]:
            if mark := PLACE.search(token.content):
                return int(mark[1])
    return None


def with_choice(text: str, number: int, choice: str) -> str | None:
    """An empty choice takes the last one away. None if it can't be written without changing more."""
    if (place := _place_in(text, number)) is None:
        return None
    start = text.rfind("\n", 0, place) + 1
    before = text[:start] + CHOICE.sub("", text[start:place])
    wanted = [choice if at == number else table.chosen for at, table in enumerate(tables_in(text), 1)]
    # Within a secret passage, its own kind of comment would end it.
    for comment in (f" <!-- roll: {choice} -->", f" %%roll: {choice}%%") if choice else ("",):
        changed = before + comment + text[place:]
        as_told = "".join(public(changed).split()) == "".join(public(text).split())
        if as_told and [table.chosen for table in tables_in(changed)] == wanted:
            return changed
    return None
