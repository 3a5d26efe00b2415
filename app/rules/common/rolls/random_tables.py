"""Rolling on a numbered list or a table of the script."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote

from pydantic import Field

from app.rules.dice.random_tables import Cell, RollTable
from app.rules.dice.throwing import Throwing
from app.rules.dice.typed import or_nothing, parse
from app.rules.kit.world import AnyWorld
from app.rules.model import Id, Line
from app.rules.move import Move, Outcome
from app.rules.records.audiences import EVERYONE, NARRATOR
from app.rules.records.drafts import peek
from app.rules.refusals import Malformed, Refusal
from app.rules.text.allowance import Allowance
from app.rules.text.links import Index, anchor_of
from app.rules.text.random_tables import Passage, Table, tables_in, tables_of
from app.rules.text.random_tables.marks import mark_of, marked
from app.rules.turn import Turn
from app.rules.words import counted, ended, listed, plain, same_name
from app.rules.world import Note

# How many further tables one roll may lead to.
# Tables may link in a circle.
MOST_LINKED = 20
# Of links that are looked at, whether or not they lead to a table.
MOST_TRIED = 500
CUT_SHORT = "(more tables are linked than one roll follows)"
# In characters, with what it links to. Every screen's journal holds it.
LONGEST_RESULT = 8000
TOO_LONG = "(the rest is too long for one roll, and is in the table)"
_ALSO_CALLED = {"autumn": "fall", "fall": "autumn"}
# As Obsidian's dice roller writes a roll on another table: [[Beasts#^small]], or 2[](beasts.md#^small).
_ON_A_TABLE = re.compile(r"(\d{0,2})d? ?(?:\[\[([^\]|]+)[^\]]*\]\]|\[[^\]]*\]\(([^)]+)\))(?:\|(.+))?")


@dataclass(frozen=True)
class Rolled:
    # Of the first throw, where a table has several.
    total: int
    result: str
    more_totals: tuple[int, ...] = ()


def first_table(note: Note) -> Table | None:
    """Of an entry that was picked to be rolled on, so even one that wouldn't be offered."""
    tables = [table for _, _, table in tables_of(note) if table.offered or not table.chosen]
    return min(tables, key=lambda table: not table.offered, default=None)


def table_at(note: Note, field: Passage, number: int) -> Table:
    tables = tables_in(getattr(note, field))
    if not tables:
        raise Refusal(f"{note.title} has no numbered list or table to roll on.")
    if number > len(tables):
        raise Refusal(f"{note.title} has only {counted(len(tables), 'table')}.")
    return tables[number - 1]


def _linked_table(note: Note, target: str, *, must_roll: bool) -> Table | None:
    """A plain link may be to a monster, whose figures aren't rolled on."""
    tables = [table for _, _, table in tables_of(note) if table.offered or (must_roll and not table.chosen)]
    within = re.search(r"#([^#]+)$|(\^[\w-]+)$", target)
    if within and within[1] != note.id and same_name(target) != same_name(note.title):
        tables = [table for table in tables if anchor_of(within[1] or within[2]) in table.anchors]
    return min(tables, key=lambda table: not table.offered, default=None)


class Rolling:
    """One roll, with those on the tables that its result links to. Faces by hand count, even in secret."""

    def __init__(self, turn: Turn[Any], *, secret: bool = False) -> None:
        self.turn, self.secret = turn, secret
        self.script, self._left = Index(peek(turn.world.notes)), MOST_LINKED
        self._cut_short, self._tries = False, Allowance(MOST_TRIED)

    def on(self, table: RollTable, column: str | None = None, *, within: Note | None = None) -> Rolled:
        """A table in doubt throws nothing, and says so: a journey shouldn't stop for it."""
        if doubt := self.doubt_of(table, column):
            return Rolled(0, f"Nothing was thrown. {doubt.removesuffix('.')}")
        totals, found = self._thrown(table, column)
        found = found[:MOST_LINKED]
        own = " or ".join(self._words(cells, within) for cells in found) or "That table has no row for it"
        links = (link for cells in found for cell in cells for link in cell.links)
        further = filter(None, (self._through(link, within) for link in links))
        result = " → ".join([own, *further])
        if len(result) > LONGEST_RESULT:
            result = f"{result[:LONGEST_RESULT]}… {TOO_LONG}"
        return Rolled(totals[0], result, tuple(totals[1:]))

    def follow(self, notes: Iterable[Note]) -> Iterator[str]:
        """A result from each that has a table."""
        return filter(None, (self._further(note, _linked_table(note, "", must_roll=False)) for note in notes))

    def doubt_of(self, table: RollTable, column: str | None) -> str:
        if not isinstance(table, Table) or (table.either and self._column(table, column) is not None):
            return ""
        return table.doubt

    def _throw(self, table: RollTable, purpose: str = "") -> int:
        with or_nothing():
            return table.throw(self.turn.dice, purpose, secret=self.secret and not self.turn.dice.hand)

    def _thrown(self, table: RollTable, column: str | None) -> tuple[list[int], list[Sequence[Cell]]]:
        """The totals, and the cells of each row that they lead to."""
        if isinstance(table, Table) and table.across:
            down, across = self._throw(table, "the row"), self._throw(table.across, "the column")
            columns = [int(each.cells[0].text) for each in table.across.rows_for(across)]
            return [down, across], [[row.cells[at]] for row in table.rows_for(down) for at in columns]
        at = self._column(table, column)
        if isinstance(table, Table) and table.parts:
            parts = table.parts if at is None else [table.parts[at]]
            totals = [self._throw(part, part.headings[0]) for part in parts]
            rows = [row for part, total in zip(parts, totals, strict=True) for row in part.rows_for(total)]
            return totals, [[cell for row in rows for cell in row.cells]] if rows else []
        total = self._throw(table)
        return [total], [row.cells if at is None else row.cells[at : at + 1] for row in table.rows_for(total)]

    def _column(self, table: RollTable, column: str | None) -> int | None:
        """With no column named, the present season's if it has one, or else None for all."""
        parts = table.parts if isinstance(table, Table) else ()
        known = [part.headings[0] for part in parts] or table.headings
        headings = [same_name(each) for each in known]
        today = getattr(self.turn.world, "today", None)
        wanted = same_name(column or (today.season if today else ""))
        if wanted not in headings:
            wanted = _ALSO_CALLED.get(wanted, wanted)
        if wanted and wanted in headings:
            return headings.index(wanted)
        if column:
            has = listed(filter(None, known)) or "no headings"
            raise Malformed(f"That table has no column “{column}”. It has {has}.")
        return None

    def _words(self, cells: Sequence[Cell], within: Note | None) -> str:
        said = []
        for cell in cells:
            text, rest = "", cell.text
            for written in cell.rolls[:MOST_LINKED]:
                before, found, rest = rest.partition(written)
                text += before + (
                    self._inline(written.removeprefix("dice:").strip(), within) if found else ""
                )
            said.append(text + rest)
        return " · ".join(filter(None, said)) or "Nothing"

    def _inline(self, written: str, within: Note | None) -> str:
        if link := _ON_A_TABLE.fullmatch(written):
            target, times = link[2] or unquote(link[3]), range(int(link[1] or 1))
            results = (self._through(target, within, link[4], must_roll=True) for _ in times)
            # Its name isn't given, since the players may be told this.
            return ", ".join(filter(None, results)) or "(a table that isn't in the script)"
        # After a bar come the roller's own options.
        formula = written.partition("|")[0]
        try:
            parsed = parse(formula)
        except Malformed:
            return formula
        if parsed.label or parsed.times > 1 or self._left <= 0:
            return formula
        self._left -= 1
        secret = self.secret and not self.turn.dice.hand
        with or_nothing():
            return plain(Throwing({}, dice=self.turn.dice, secret=secret).throw(parsed.tree).total)

    def _through(
        self, target: str, within: Note | None, column: str | None = None, *, must_roll: bool = False
    ) -> str:
        if self._cut_short or not self._tries.pays(1):
            return ""
        near = self.script.around(within) if within else self.script
        note = within if target.startswith(("#", "^")) else near.find(target)
        if note is None or (table := _linked_table(note, target, must_roll=must_roll)) is None:
            return ""
        return self._further(note, table, column if column in table.headings else None)

    def _further(self, note: Note, table: Table | None, column: str | None = None) -> str:
        if table is None or self._cut_short:
            return ""
        if self._left <= 0:
            self._cut_short = True
            return CUT_SHORT
        self._left -= 1
        return self.on(table, column, within=note).result


class RollOnTable(Move[AnyWorld]):
    """Roll on a numbered list or a table of a script entry. `reveal_roll` tells a secret result."""

    note: Id
    table: int = Field(default=1, ge=1, le=9999, description="The nth in its text; one-row tables last.")
    column: Line | None = Field(default=None, description="A heading. By default, the season's, or all.")
    field: Passage = "text"
    secret: bool = True
    mark: str | None = Field(
        default=None, max_length=40, description="From `entry_tables`. It finds the table if it has moved."
    )

    @classmethod
    def verb(cls) -> str:
        return "roll_table"

    def _table(self, note: Note) -> Table:
        if self.mark is None:
            return table_at(note, self.field, self.table)
        tables = {(field, number): table for field, number, table in tables_of(note)}
        places, was = marked(self.mark, tables), (self.field, self.table)
        # Copies of one table are as good as each other.
        if len({tables[place].words for place in places}) != 1:
            raise Refusal(f"That table has changed or gone. Open {note.title}, and roll on it there.")
        return tables[was if was in places else places[0]]

    def apply(self, turn: Turn[AnyWorld]) -> Outcome:
        note = turn.world.note(self.note)
        table, rolling = self._table(note), Rolling(turn, secret=self.secret)
        if doubt := rolling.doubt_of(table, self.column):
            raise Refusal(f"Nothing was thrown. {doubt}")
        rolled = rolling.on(table, self.column, within=note)
        totals = [rolled.total, *rolled.more_totals]
        name = note.title if same_name(table.name) in ("", same_name(note.title)) else table.name
        # The table's name may be a secret, so everyone is told the result alone.
        told = ended(rolled.result)
        turn.say(
            f"{name}, {listed(map(plain, totals))}: {told}" if self.secret else told,
            "roll",
            audience=NARRATOR if self.secret else EVERYONE,
            data={"total": rolled.total, "told": told},
            again=self.model_copy(update={"mark": mark_of(table)}),
        )
        return {"total": rolled.total, "totals": totals, "result": rolled.result}
