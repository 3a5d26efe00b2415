"""The narrator says which dice a table is rolled on, or that it is no table."""

import re
from typing import Any

from pydantic import Field
from typing_extensions import TypedDict

from app.rules.common.rolls.random_tables import table_at
from app.rules.dice.prose import dice_named
from app.rules.dice.random_tables import totals_of
from app.rules.kit.world import AnyWorld
from app.rules.lookup import Lookup
from app.rules.model import Id
from app.rules.move import Move
from app.rules.records.audiences import NARRATOR
from app.rules.refusals import Malformed, Refusal
from app.rules.seats import Seat
from app.rules.text.random_tables import Passage, tables_in, tables_of
from app.rules.text.random_tables.choosing import with_choice
from app.rules.text.random_tables.marks import mark_of
from app.rules.text.random_tables.table import EACH_COLUMN, NOT_A_TABLE
from app.rules.turn import Turn


def _tidied(typed: str) -> str:
    if totals_of(typed := typed.strip()):
        return typed
    named = [each.dice for each in dice_named(typed) if not each.modified]
    if len(named) == 1 and re.fullmatch(r"[\ddwf%;+−\s-]+", typed.lower()) and totals_of(named[0]):
        return named[0]
    raise Malformed(f"A table can't be rolled on “{typed}”. Write dice such as d20, 2d6, d66 or d8 + d12.")


class ChooseTableDice(Move[AnyWorld]):
    """Say which dice an entry's table is rolled on. It is kept as a comment in the table's first line."""

    note: Id
    table: int = Field(default=1, ge=1, le=9999, description="As `entry_tables` numbers it.")
    field: Passage = "text"
    formula: str = Field(
        default="",
        max_length=40,
        description="Such as `2d6`, or `d6, d8` for down and across. `none`: no table. Empty forgets.",
    )
    each_column: bool = False
    begins: str | None = Field(default=None, max_length=80, description="Refused if it now begins otherwise.")

    def apply(self, turn: Turn[AnyWorld]) -> None:
        note = turn.world.note(self.note)
        table = table_at(note, self.field, self.table)
        if self.begins not in (None, table.begins):
            raise Refusal(f"{note.title} has no such table now. Its text may have been changed.")
        choice = self.formula.strip()
        if with_dice := choice not in ("", NOT_A_TABLE):
            choice = ", ".join(map(_tidied, choice.split(","))) + EACH_COLUMN * self.each_column
        text = with_choice(getattr(note, self.field), self.table, choice)
        if text is None:
            raise Refusal("That choice can't be kept in this table. Write its dice over its numbers instead.")
        table = tables_in(text)[self.table - 1]
        if with_dice and table.doubt and not table.either:
            raise Refusal(table.doubt)
        setattr(note, self.field, text)
        name = table.name or note.title
        said = f"{name} is rolled on {choice}." if with_dice else f"{name} isn't a table to roll on."
        turn.say(said if choice else f"The dice chosen for {name} are forgotten.", "edit", audience=NARRATOR)


class EntryTable(TypedDict):
    field: Passage
    table: int
    name: str
    begins: str
    mark: str
    # Its button's words.
    label: str
    dice: str
    doubt: str
    likely: list[str]
    offered: bool
    chosen: str
    each_column: bool
    # Whether it has several columns of results.
    wide: bool
    # Those that can be rolled alone, with their dice.
    columns: dict[str, str]


class EntryTableList(TypedDict):
    title: str
    tables: list[EntryTable]


class EntryTables(Lookup[AnyWorld]):
    """An entry's numbered lists and tables, each with its dice, or the reason that they must be chosen."""

    narrator_only = True

    note: Id

    def answer(self, game: Any, world: AnyWorld, seat: Seat) -> EntryTableList:
        if (note := world.notes.get(self.note)) is None:
            return {"title": "", "tables": []}
        tables = [
            EntryTable(
                field=field,
                table=number,
                name=table.name or note.title,
                begins=table.begins,
                mark=mark_of(table),
                label=table.label,
                dice=table.dice,
                doubt=table.doubt,
                likely=list(table.likely),
                offered=table.offered,
                chosen=table.chosen,
                each_column=bool(table.parts) and not table.either,
                wide=len(table.headings) > 1 and not table.across and not table.either,
                columns=dict(table.columns),
            )
            for field, number, table in tables_of(note)
        ]
        return {"title": note.title, "tables": tables}
