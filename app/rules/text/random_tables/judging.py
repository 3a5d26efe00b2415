"""Settles a table's dice: those chosen, named or evident, if they fit its rows. Otherwise it has a doubt."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, pairwise

from app.rules.dice.pools import MOST_SIDES
from app.rules.dice.prose import Named, dice_named
from app.rules.dice.random_tables import Cell, RollTable, Row, one_die, totals_of
from app.rules.text.random_tables.numbers import as_thrown, evident_dice, likely_dice, misfit
from app.rules.text.random_tables.setting import Setting
from app.rules.text.random_tables.shapes import MOST_PARTS, Run, Shape
from app.rules.text.random_tables.table import EACH_COLUMN, NOT_A_TABLE, Table

_A_ROLL = re.compile(r"\b(roll(ed|s)?|dice|die|wurf|dado|dé)\b|^(d|%|result|total|range)$", re.IGNORECASE)
_A_COUNT = re.compile(r"|#|n[or]\.?|number|№", re.IGNORECASE)
# A list of so many is seldom anything but a table.
_DIE_SIZES = (8, 10, 12, 20, 30, 36, 50, 100)
_FEW_WORDS = 6


def judged(shape: Shape, setting: Setting, chosen: str, *, is_list: bool) -> Table:
    first = shape.runs[0]
    table = Table("", first.rows, first.headings, chosen=chosen)
    if chosen == NOT_A_TABLE:
        return replace(table, offered=False, doubt="You said that this isn't a table.", likely=_likely(shape))
    offered = bool(chosen) or _is_for_rolling(shape, setting, is_list=is_list)
    runs = [*shape.runs, *filter(None, [shape.across])]
    if chosen:
        picked = [each.strip() for each in chosen.removesuffix(EACH_COLUMN).split(",")]
        settled = [_as_chosen(run, picked[min(at, len(picked) - 1)]) for at, run in enumerate(runs)]
    elif shape.doubt:
        settled = [("", shape.doubt)]
    elif shape.weighted:
        settled = [(first.corner, misfit(first.rows, first.corner))]
    else:
        settled = [_settled(run, shape, setting if offered else Setting()) for run in runs]
    table = replace(table, offered=offered, likely=_likely(shape))
    if doubt := next((doubt for _, doubt in settled if doubt), ""):
        return replace(table, doubt=doubt)
    parts = [
        RollTable(dice, as_thrown(run.rows, dice), [run.corner] if shape.either else run.headings)
        for run, (dice, _) in zip(runs, settled, strict=True)
    ]
    table = replace(table, dice=parts[0].dice, rows=parts[0].rows)
    if shape.across:
        return replace(table, across=parts[1])
    if shape.either:
        doubt = "Each column has its own numbers, so choose which to roll on."
        return replace(table, dice="", parts=tuple(parts), either=True, doubt=doubt)
    each_column = (
        chosen.endswith(EACH_COLUMN) if chosen else setting.each_column or _stand_apart(first, table.dice)
    )
    if not (each_column or chosen or parts[1:]) and table.headings[1:] and setting.speaks_of_columns:
        doubt = "The words above it may mean a throw for each of its columns."
        return replace(table, dice="", doubt=doubt, likely=(table.dice,))
    if each_column:
        parts = list(islice((column for part in parts for column in _columns(part)), MOST_PARTS + 1))
    if len(parts) > MOST_PARTS:
        return replace(table, dice="", doubt=f"One roll throws for at most {MOST_PARTS} columns.")
    return replace(table, parts=tuple(parts) if parts[1:] else ())


def _stand_apart(run: Run, dice: str) -> bool:
    """Each column names the dice, or is in an alphabetical order of its own."""
    if all([each.dice for each in dice_named(heading)] == [dice] for heading in run.headings):
        return True
    columns = [[cell.text.lower() for cell in cells] for cells in _by_column(run)]
    alike = sum(len({cell.text[:1] for cell in row.cells}) == 1 for row in run.rows)
    return len(run.rows) >= 10 and alike < 0.9 * len(run.rows) and all(map(_is_alphabetical, columns))


def _is_alphabetical(texts: list[str]) -> bool:
    in_order = sum(one[:1].isalpha() and one < other for one, other in pairwise(texts))
    return in_order >= 0.85 * (len(texts) - 1)


def _columns(table: RollTable) -> Iterator[RollTable]:
    return (
        RollTable(
            table.dice, [Row(row.low, row.high, row.cells[at : at + 1]) for row in table.rows], [heading]
        )
        for at, heading in enumerate(table.headings)
        if any(cell.text for row in table.rows for cell in row.cells[at : at + 1])
    )


def _likely(shape: Shape) -> tuple[str, ...]:
    first = shape.runs[0]
    if others := [*shape.runs[1:], *filter(None, [shape.across])]:
        return (", ".join(next(iter(likely_dice(run.rows)), "d6") for run in (first, *others)),)
    named = [each.dice for each in dice_named(first.corner)]
    return tuple(filter(totals_of, dict.fromkeys([*shape.likely, *likely_dice(first.rows), *named])))[:4]


def _as_chosen(run: Run, dice: str) -> tuple[str, str]:
    """The narrator may know of a bonus, or mean a gap. But some row must be able to come up."""
    totals = totals_of(dice)
    if totals and any(row.low <= totals[-1] and totals[0] <= row.high for row in run.rows):
        return dice, ""
    return "", misfit(run.rows, dice)


def _settled(run: Run, shape: Shape, setting: Setting) -> tuple[str, str]:
    """Its dice, or else a doubt."""
    said = list(dice_named(run.corner)) or setting.said()
    if shape.across:
        # A d66 over a grid is a d6 each way.
        said = [each._replace(dice=re.sub(r"^d([468])\1$", r"d\1", each.dice)) for each in said]
        if run is shape.across and len(said) == 1 and not _fitting(run, said):
            # The one die that is named is for the rows.
            said = []
    fitting = _fitting(run, said)
    if fitting and fitting[0].modified:
        return "", f"Something is added to {fitting[0].dice}, and the table doesn't say how much."
    changed = setting.changes_the_roll or any(setting.asks_for_more_of(each.dice) for each in fitting)
    if changed and not any(re.search("k| [+-] ", each.dice) for each in fitting):
        return "", "The words above it change the roll, so plain dice may be wrong."
    if len({each.dice for each in fitting}) > 1:
        return "", f"It names both {fitting[0].dice} and {fitting[-1].dice}."
    if said and not fitting:
        return "", misfit(run.rows, said[0].dice)
    headed = [each for heading in run.headings for each in dice_named(heading)]
    if fitting := fitting or _fitting(run, setting.mentioned() + headed):
        return fitting[0].dice, ""
    if shape.numbered and not run.corner and setting.introduced_otherwise and not _is_ranged(run):
        return "", "Nothing says that this table is rolled on. Its numbers may be for looking up."
    if dice := evident_dice(run.rows):
        return dice, ""
    if len(run.rows) > MOST_SIDES:
        return "", f"The table has {len(run.rows):,} rows, and a die has at most {MOST_SIDES:,} sides."
    likely = likely_dice(run.rows)
    overlap = misfit(run.rows, likely[0]) if likely and run.rows[0].low == 1 else ""
    return "", overlap or "The table names no dice, and its numbers don't settle which they are."


def _fitting(run: Run, named: list[Named]) -> list[Named]:
    found = []
    for each in list(dict.fromkeys(each._replace(after="") for each in named))[:8]:
        # Over rows from 1 to 66, a d66 is one die.
        whole = one_die(int(each.dice[1:])) if each.dice[1:].isdigit() else each.dice
        if dice := next((dice for dice in (each.dice, whole) if not misfit(run.rows, dice)), ""):
            found.append(each._replace(dice=dice))
    return found


def _is_for_rolling(shape: Shape, setting: Setting, *, is_list: bool) -> bool:
    run = shape.runs[0]
    if shape.weighted or any(dice_named(run.corner)):
        return True
    if is_list:
        return _is_list_for_rolling(run, setting, of_links=shape.of_links)
    if not shape.numbered:
        headed = [each for heading in run.headings for each in dice_named(heading) if not each.after]
        if _fitting(run, setting.said() + headed):
            return True
        figures = any(all(re.match(r"\W?\d", cell.text) for cell in cells) for cells in _by_column(run))
        # Two columns with no numbers are mostly a thing and its meaning, for looking up.
        widest = (1 if setting.explains_something else 2) if setting.by_chance else setting.alone
        return not figures and len(run.headings) <= widest
    ranged = _is_ranged(run)
    if _A_ROLL.search(run.corner):
        return True
    if _A_COUNT.fullmatch(run.corner):
        from_one = run.rows[0].low == 1 and bool(evident_dice(run.rows))
        items = [row.cells[0].text for row in run.rows if row.cells]
        plain = from_one and (len(items) in _DIE_SIZES or not setting.is_procedure(items))
        looks_it = ranged or plain or evident_dice(run.rows)[:1].isdigit()
        return bool(
            setting.said() or setting.by_chance or (looks_it and not (run.has_strays or setting.is_calendar))
        )
    # Under "Level", numbers are looked up; unless dice are named for them, or they share out a d100.
    return bool(_fitting(run, setting.said())) or (ranged and evident_dice(run.rows) == "d100")


def _is_ranged(run: Run) -> bool:
    return any(row.low < row.high for row in run.rows)


def _by_column(run: Run) -> Iterator[tuple[Cell, ...]]:
    return zip(*(row.cells for row in run.rows), strict=False)


def _is_list_for_rolling(run: Run, setting: Setting, *, of_links: bool) -> bool:
    items = [row.cells[0].text for row in run.rows]
    if _fitting(run, setting.said()):
        return True
    if setting.is_procedure(items):
        return False
    if setting.said() or setting.by_chance or (setting.name.endswith("?") and len(items) == 6):
        return True
    if of_links or setting.is_calendar or (setting.introduced_otherwise and len(items) < 20):
        return False
    brief = sum(len(item.split()) for item in items) <= _FEW_WORDS * len(items)
    return run.rows[0].low == 1 and (brief or setting.alone or len(items) in _DIE_SIZES)
