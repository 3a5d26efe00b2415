"""Walks a text for its numbered lists and tables, noting the headings and words above each."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from markdown_it.token import Token

from app.rules.caches import by_weight
from app.rules.dice.random_tables import Cell
from app.rules.text.allowance import Allowance
from app.rules.text.links import anchor_of
from app.rules.text.links.addresses import LONGEST
from app.rules.text.markdown import Stretch, stretches
from app.rules.text.markdown.metering import UNFINISHED
from app.rules.text.random_tables.cells import Grid, cell_of, choice_in, grouped, is_bold
from app.rules.text.random_tables.judging import judged
from app.rules.text.random_tables.marks import words_digest
from app.rules.text.random_tables.numbers import runs_on, spans_in
from app.rules.text.random_tables.setting import Setting
from app.rules.text.random_tables.shapes import Shape, counted_off, shape_of
from app.rules.text.random_tables.table import Table
from app.rules.text.random_tables.unfolding import texts_of
from app.rules.world import Note

Passage = Literal["text", "secrets"]
PASSAGES: tuple[Passage, ...] = ("text", "secrets")
MOST_TABLES, MOST_RESULTS = 300, 20_000
TOO_MANY = "The numbers of this entry's tables stand for more results than can be rolled on."
_LIKE_A_TABLE = re.compile(r"\||\d[.)]\s|<table", re.IGNORECASE)


class Found(NamedTuple):
    # Which stretch it is in, and its first and last tokens there.
    stretch: int
    start: int
    end: int
    table: Table
    # It has one row under its header.
    is_one_row: bool = False


def tables_in(text: str) -> tuple[Table, ...]:
    """Those that aren't `offered` too, so that a table's number doesn't depend on how others are judged."""
    # Most notes have nothing like a table, and parsing a whole script is slow.
    return _tables_in(text) if _LIKE_A_TABLE.search(text) else ()


@by_weight(1_000_000)
def _tables_in(text: str) -> tuple[Table, ...]:
    return tuple(found.table for found in tables_through(list(stretches(text))))


def tables_of(note: Note) -> Iterator[tuple[Passage, int, Table]]:
    for field in PASSAGES:
        for number, table in enumerate(tables_in(getattr(note, field)), 1):
            yield field, number, table


def tables_among(tokens: list[Token]) -> Iterator[tuple[int, Table]]:
    """Each with the place of its last token."""
    return ((found.end, found.table) for found in tables_through([Stretch(tokens, False, [])]))


def tables_through(parts: Sequence[Stretch]) -> list[Found]:
    found: list[Found] = []
    outer: list[str] = []
    headings: dict[str, str] = {}
    lead: list[str] = []
    first, cited, results = True, "", _results_for(parts)
    blocks = sum(
        token.level == 0 and token.nesting > 0 and token.type != "heading_open"
        for part in parts
        for token in part.tokens
    )
    for number, part in enumerate(parts):
        tokens, end = part.tokens, -1
        for start, token in enumerate(tokens):
            if start <= end:
                continue
            if token.type == "heading_open":
                headings = {tag: words for tag, words in headings.items() if tag < token.tag}
                title = cell_of([tokens[start + 1]]).text[:LONGEST]
                cited = next((line for line in lead[-3:] if f"{title} table".lower() in line.lower()), "")
                headings[token.tag], lead, first = title, [], True
            elif token.type == "paragraph_open" and (not token.hidden or _leads_to_a_list(tokens, start)):
                # A link or a roller on a line of its own says nothing of the table below it.
                if not tokens[start + 1].content.startswith(("[", "![", "`dice:")):
                    lead += filter(None, [cell_of([tokens[start + 1]]).text[-1000:]])
            elif token.type in ("table_open", "ordered_list_open"):
                if UNFINISHED in token.meta or len(found) >= MOST_TABLES or results.spent:
                    # To roll on only the first rows would give wrong odds.
                    break
                closing = (token.type.replace("_open", "_close"), token.level)
                end = next(
                    at for at in range(start, len(tokens)) if (tokens[at].type, tokens[at].level) == closing
                )
                setting = Setting((*headings.values(),), (*lead[-5:],), first, blocks == 1, cited)
                if read := _read(tokens[start:end], setting, part.asides, results):
                    found.append(Found(number, start, end, *read))
                    outer.append("".join(setting.headings[-2:-1]))
                lead, first, cited = [], False, ""
    # Stored rolls name a table by its number, and some were stored before those of one row had any.
    return sorted(_told_apart(found, outer), key=lambda each: each.is_one_row)


def _results_for(parts: Sequence[Stretch]) -> Allowance:
    """One line may be many rows, as with “1, 3, 5”, and each row may be one in every column."""
    cells = (each.content for part in parts for each in part.tokens if each.type == "inline")
    return Allowance(min(MOST_RESULTS, 40 + sum(1 + len(words) // 2 for words in cells if words)))


def _leads_to_a_list(tokens: Sequence[Token], start: int) -> bool:
    return any(token.type == "ordered_list_open" for token in tokens[start + 3 : start + 4])


def _read(
    tokens: Sequence[Token], setting: Setting, asides: list[str], results: Allowance
) -> tuple[Table, bool] | None:
    """Whether it has a number depends on its rows being counted, and not on how they are understood."""
    is_list = tokens[0].type != "table_open"
    shape, rows = (_list_shape(tokens), 0) if is_list else _table_shape(tokens)
    if shape is None or max(rows, len(shape.runs[0].rows)) < 2:
        return None
    table = judged(shape, setting, choice_in(tokens, asides), is_list=is_list)
    if not results.pays(sum(len(each.rows) for each in (*(table.parts or [table]), table.across) if each)):
        table = Table("", table.rows[:2], table.headings, offered=table.offered, doubt=TOO_MANY)
    if len(shape.runs[0].rows) < 2:
        table = Table("", table.rows, table.headings, offered=False, doubt="The table has only one result.")
    names = (str(tokens[0].attrGet("data-anchor") or ""), *setting.headings[-1:], setting.caption)
    anchors = tuple(anchor_of(name) for name in names if name)
    name = shape.title[:120] or setting.name
    return replace(table, name=name, anchors=anchors, words=words_digest(tokens)), rows == 1


def _list_shape(tokens: Sequence[Token]) -> Shape:
    level = tokens[0].level + 1
    items = [[cell_of(item)] for item in grouped(tokens, "list_item_open", level)]
    shape = counted_off([""], items, int(tokens[0].attrGet("start") or 1))
    addresses = [
        str(part.attrGet("href"))
        for each in tokens
        for part in each.children or ()
        if part.type == "link_open"
    ]
    shape.of_links = 3 * sum(address.startswith("http") for address in addresses) >= len(items)
    written = [int(each.info or 0) for each in tokens if (each.type, each.level) == ("list_item_open", level)]
    if written == sorted({*written}) and written[-1] - written[0] >= len(written):
        # Markdown counts on from the first, but a d66's list goes from 16 to 21.
        run = shape.runs[0]
        run.rows = [replace(row, low=at, high=at) for row, at in zip(run.rows, written, strict=True)]
    return shape


def _table_shape(tokens: Sequence[Token]) -> tuple[Shape | None, int]:
    """With the count of its rows."""
    lines = grouped(tokens, "tr_open", tokens[0].level + 2)
    width = max(map(len, lines), default=0)
    blank = cell_of([])
    grid = [[cell_of([each]) if each.content else blank for each in line] for line in lines]
    grid = [row + [blank] * (width - len(row)) for row in grid]
    kept = [at for at, row in enumerate(grid) if at and any(cell.text for cell in row)]
    if not kept:
        return None, 0
    bold = is_bold(lines[kept[0]]) and not is_bold(lines[kept[-1]])
    head, body = grid[0], [grid[at] for at in kept]
    # To any other reader of Markdown, an id straight under a table is one more row.
    rows = _rows_in(head, body) + bool(tokens[0].meta.get("ends_with_id"))
    return shape_of(head, body, bold_first_row=bold), rows


def _rows_in(head: list[Cell], body: Grid) -> int:
    numbers = [bool(spans_in(row[0].text)) for row in body[:2]]
    if numbers == [False, True] and not any(texts_of(head)):
        body = body[1:]
    # One line may hold two numbered rows, side by side.
    doubled = len(body) == 1 and head[3:] and runs_on(texts_of(body[0][0:3:2]))
    return 2 if doubled and not spans_in(body[0][1].text) else len(body)


def _told_apart(found: list[Found], outer: list[str]) -> list[Found]:
    """Namesakes take their first column's heading, or else the heading above theirs, or else a number."""
    names = [each.table.name for each in found]
    for extras in ([next(iter(each.table.headings), "")[:60] for each in found], outer):
        shared = Counter(name for name, each in zip(names, found, strict=True) if each.table.offered)
        pairs = Counter(zip(names, extras, strict=True))
        names = [
            ": ".join(filter(None, (extra, name) if extras is outer else (name, extra)))
            if pairs[name, extra] < shared[name] > 1 and extra != name
            else name
            for name, extra in zip(names, extras, strict=True)
        ]
    shared, seen = (
        Counter(name for name, each in zip(names, found, strict=True) if each.table.offered),
        Counter[str](),
    )
    for at, name in enumerate(names):
        if shared[name] > 1 and found[at].table.offered:
            seen[name] += 1
            names[at] = f"{name or 'Table'} {seen[name]}"
    return [
        each._replace(table=replace(each.table, name=name)) for each, name in zip(found, names, strict=True)
    ]
