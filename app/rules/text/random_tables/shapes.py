"""Finds where a table keeps its numbers: down a side, along the top, both, or as weights."""

import re
from dataclasses import dataclass, field, replace
from itertools import accumulate, pairwise, takewhile

from app.rules.dice.pools import MOST_SIDES
from app.rules.dice.prose import dice_named
from app.rules.dice.random_tables import Cell, Row, one_die
from app.rules.text.random_tables.cells import Grid
from app.rules.text.random_tables.numbers import runs_on, spans_in
from app.rules.text.random_tables.unfolding import (
    heads_a_roll,
    is_only_dice,
    numbers_along,
    texts_of,
    unstacked,
    untitled,
    unwrapped,
)

_WEIGHTS = re.compile(
    r"(weight(ing)?s?|chances?|probability|likelihood|odds|frequency|per ?cent(age)?)?[ (%)]*"
)
_NO_ROW = ("", "-", "--", "---", "–", "—")
# More columns of numbers than this are figures to look up.
MOST_PARTS = 12


@dataclass
class Run:
    """Rows that one throw chooses among."""

    # The words over its numbers.
    corner: str
    rows: list[Row]
    headings: list[str]
    # Some rows have words where their numbers would be, and can never come up.
    has_strays: bool = False


@dataclass
class Shape:
    runs: list[Run]
    # False if its rows are only counted.
    numbered: bool = True
    across: Run | None = None
    either: bool = False
    weighted: bool = False
    doubt: str = ""
    likely: list[str] = field(default_factory=list)
    # From a row above its header.
    title: str = ""
    # A list that sends its reader to other sites, as sources and instructions do.
    of_links: bool = False


def counted_off(headings: list[str], body: Grid, first: int = 1) -> Shape:
    return Shape(
        [Run("", [Row(at, at, row) for at, row in enumerate(body, first)], headings)], numbered=False
    )


def shape_of(head: list[Cell], body: Grid, *, bold_first_row: bool) -> Shape:
    title, head, body = untitled(head, body, bold_first_row=bold_first_row)
    return replace(_shape_under(head, body), title=title)


def _shape_under(head: list[Cell], body: Grid) -> Shape:
    if numbers_along(head):
        if whole := unwrapped(head, body):
            return _along_the_top(*whole)
        doubt = "The table has more than one row of numbers, and how they go together isn't clear."
        return replace(_along_the_top(head, body), doubt=doubt)
    if runs_on([head[0].text, body[0][0].text]):
        # Markdown must have a header, so the first row was put there.
        head, body = [Cell("")] * len(head), [head, *body]
    if head[1:] and (tables := unstacked(head, body))[1:]:
        return Shape([_run(its_head, rows, 0, len(head)) for its_head, rows in tables])
    # A long table repeats its header on each page.
    body = [row for row in body if texts_of(row) != texts_of(head)] or body
    if shape := _labelled_both_ways(head, body) or _weighted(head, body) or _down_the_side(head, body):
        return shape
    if head[1:] and heads_a_roll(head[0]) and any(spans_in(row[0].text) for row in body):
        # To count its rows would be to ignore the numbers that some of them have.
        return Shape([_run(head, body, 0, len(head))], doubt="Some of the table's rows have no number.")
    return counted_off(texts_of(head), body)


def _labelled_both_ways(head: list[Cell], body: Grid) -> Shape | None:
    """A two-way table with a column of names before its grid. The name goes with whichever cell comes up."""
    if not (heads_a_roll(head[0]) and head[3:] and numbers_along(head[1:]) and _is_numbered(body, 0)):
        return None
    rows = [[row[0], *(_joined(row[1], cell, " · ") for cell in row[2:])] for row in body]
    return _along_the_top([head[0], *head[2:]], rows)


def _along_the_top(head: list[Cell], body: Grid) -> Shape:
    if spans_in(head[0].text):
        head, body = [Cell(""), *head], [[Cell(""), *row] for row in body]
    if body[1:] and _is_numbered(body, 0):
        columns = [
            Row(*span, [Cell(str(at))]) for at, cell in enumerate(head[1:]) for span in spans_in(cell.text)
        ]
        return Shape([_run(head, body, 0, len(head))], across=Run(head[0].text, columns, [""]))
    head, *body = (list(column) for column in zip(head, *body, strict=True))
    return Shape([_run(head, body, 0, len(head))])


def _is_numbered(body: Grid, at: int) -> bool:
    texts = [row[at].text for row in body if row[at].text not in _NO_ROW]
    # A row or two of a heading or a footnote needn't spoil it.
    return sum(bool(spans_in(text)) for text in texts) > 0.7 * len(texts)


def _run(head: list[Cell], body: Grid, at: int, until: int, since: int | None = None) -> Run:
    results = slice(at + 1 if since is None else since, until)
    rows: list[Row] = []
    last: list[Cell] = []
    for line in body:
        if spans := spans_in(line[at].text):
            last = line[results]
            rows += [Row(*span, last) for span in spans]
        elif not line[at].text and last and since is None:
            # A result that runs on to another line.
            last[:] = map(_joined, last, line[results])
    if rows[1:] and rows[0].low == rows[0].high == 100 and rows[1].low == 1:
        rows = [*rows[1:], rows[0]]
    strays = any(line[at].text not in _NO_ROW and not spans_in(line[at].text) for line in body)
    return Run(head[at].text, rows, texts_of(head[results]), strays)


def _joined(one: Cell, other: Cell, between: str = " ") -> Cell:
    text = between.join(filter(None, (one.text, other.text)))
    return Cell(text, one.links + other.links, one.rolls + other.rolls)


def _down_the_side(head: list[Cell], body: Grid) -> Shape | None:
    width = len(head)
    if width < 2:
        return None
    if not _is_numbered(body, 0):
        # The numbers may come last; but under "Damage (d6)" they needn't be a roll's.
        last = [row[-1].text for row in body]
        said = heads_a_roll(head[-1])
        alone = is_only_dice(head[-1].text) and _is_numbered(body, width - 1)
        return (
            Shape([_run(head, body, width - 1, width - 1, 0)]) if alone or (said and runs_on(last)) else None
        )
    numbered = [at for at in range(min(width, 2 * MOST_PARTS)) if _is_numbered(body, at)]
    if shape := _side_by_side(head, body, numbered):
        return shape
    starts, reached = [0], max(high for row in body for _, high in spans_in(row[0].text))
    fresh = []
    for at in numbered:
        if at - 1 == starts[-1] or at in (0, width - 1):
            continue
        spans = [span for row in body for span in spans_in(row[at].text)]
        # A column of prices is numbers too, so a later one must go on from the last, or be headed as a roll.
        goes_on = min(spans)[0] > reached and (min(spans)[0] <= reached + 5 or head[at].text == head[0].text)
        headed = head[at].text == head[0].text or is_only_dice(head[at].text)
        if headed and not goes_on and min(spans)[0] <= 2 < len({*spans}) + 1:
            fresh.append(at)
        elif not goes_on:
            continue
        starts.append(at)
        reached = max(high for _, high in spans)
    runs: list[Run] = []
    for at, until in pairwise([*starts, width]):
        run = _run(head, body, at, until)
        if runs and at not in fresh:
            runs[-1].rows += run.rows
        else:
            runs.append(run)
    return Shape(runs)


def _side_by_side(head: list[Cell], body: Grid, numbered: list[int]) -> Shape | None:
    """Several columns of numbers before the results: two dice as digits, or other odds for other places."""
    count = next((at for at, column in enumerate(numbered) if at != column), len(numbered))
    if count == len(head):
        # The results are numbers too, so only the headings tell which are the rolls.
        count = len(list(takewhile(heads_a_roll, head)))
    if not 2 <= count < len(head):
        return None
    runs = [_run(head, body, at, len(head), count) for at in range(count)]
    ends = {(run.rows[0].low, run.rows[-1].high) for run in runs}
    orderly = all(one.high < other.low for run in runs for one, other in pairwise(run.rows))
    if orderly and len(ends) == 1 and all(row[0].text for row in body) and all(texts_of(head[:count])):
        return Shape(runs, either=True)
    if orderly and all(map(heads_a_roll, head[:count])) and len({*texts_of(head[:count])}) == count:
        # As with a short list on a d8, beside the full one on a d100.
        return Shape(runs, either=True)
    restarts = any(one.high >= other.low for one, other in pairwise(runs[1].rows))
    if not (restarts and (any(dice_named(head[1].text)) or not all(row[0].text for row in body))):
        return None
    rows, tens = list[Row](), list[tuple[int, int]]()
    for line in body:
        if len(rows) > MOST_SIDES:
            # Each line may stand for hundreds, and no two digits come to so many.
            break
        tens = spans_in(line[0].text) or tens
        rows += [
            Row(10 * ten + low, 10 * ten + high, line[2:])
            for first, last in tens
            for ten in range(max(first, 0), min(last, 9) + 1)
            for low, high in spans_in(line[1].text)
        ]
    if not rows:
        return None
    dice = [named.dice for cell in head[:2] for named in dice_named(cell.text)]
    shape = Shape([Run(";".join(dice), rows, texts_of(head[2:]))])
    if not (dice[1:] and dice[0] == dice[1] and dice[0] in ("d4", "d6", "d8")):
        shape.doubt = "The table has two columns of numbers, and how they go together isn't clear."
    return shape


def _weighted(head: list[Cell], body: Grid) -> Shape | None:
    if any(dice_named(head[0].text)) and head[0].text != "%":
        return None
    for at, heading in enumerate(texts_of(head) if head[1:] else ()):
        if not _WEIGHTS.fullmatch(heading.lower()):
            continue
        lines = [row for row in body if not any(cell.text.lower() == "total" for cell in row)]
        texts = [row[at].text for row in lines]
        per_cent = "%" in heading or any("%" in text for text in texts)
        if not (heading or (per_cent and not at)) or (at and runs_on([row[0].text for row in lines])):
            continue
        if not texts or not all(re.fullmatch(r"\d{1,4}([.,]\d{1,3})? ?%?", text) for text in texts):
            continue
        exact = [float(text.rstrip("% ").replace(",", ".")) for text in texts]
        scale = 1 if all(each.is_integer() for each in exact) else 100 if sum(exact) < 1.001 else 10
        weights = [round(each * scale) for each in exact]
        rows = [
            Row(top - weight + 1, top, line[:at] + line[at + 1 :])
            for line, weight, top in zip(lines, weights, accumulate(weights), strict=True)
            if weight
        ]
        die = one_die(sum(weights))
        shape = Shape([Run(die, rows, texts_of(head[:at] + head[at + 1 :]))], weighted=True, likely=[die])
        if any(abs(each * scale - weight) > 1e-6 for each, weight in zip(exact, weights, strict=True)):
            shape.doubt = "Its chances are too fine for one die, so they would be rounded."
        elif per_cent and sum(weights) != 100 * scale:
            shape.doubt = f"Its chances add up to {sum(exact):g}%, and not to 100%."
        elif at and heading.lower() == "weight" and len(head) > 2:
            # Beside a cost, it is what the thing weighs.
            shape.weighted, shape.numbered = False, False
            shape.runs[0].corner = ""
        return shape if rows else None
    return None
