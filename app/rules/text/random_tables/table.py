"""A table of the script, with what is known about rolling on it."""

from dataclasses import dataclass

from app.rules.dice.random_tables import RollTable

# What the narrator may choose in place of dice, and after them.
NOT_A_TABLE, EACH_COLUMN = "none", " each column"


@dataclass(frozen=True)
class Table(RollTable):
    """Its `dice` are empty while it has a `doubt`."""

    name: str = ""
    # What a link may call it: its block's id, and its headings.
    anchors: tuple[str, ...] = ()
    # Why nothing is thrown.
    doubt: str = ""
    # Dice to offer when asking.
    likely: tuple[str, ...] = ()
    # False for what seems to be a procedure or a price list.
    offered: bool = True
    # What the narrator said of it, if anything.
    chosen: str = ""
    # Picks the column of a two-way table. Each row's one cell is a heading.
    across: RollTable | None = None
    # Columns that each have a throw of their own.
    parts: tuple[RollTable, ...] = ()
    # Only one of the parts is rolled, as when each region has its own numbers for the same results.
    either: bool = False
    # A digest of what is written in it.
    words: str = ""

    @property
    def begins(self) -> str:
        """Its first result, to tell it from another."""
        return next((cell.text[:80].strip() for row in self.rows for cell in row.cells if cell.text), "")

    @property
    def throws(self) -> str:
        """All the dice of one roll, in the order that they are thrown."""
        if self.across:
            return f"{self.dice} down, {self.across.dice} across"
        dice = [part.dice for part in self.parts]
        if not dice or self.either:
            return self.dice
        return ", ".join(dice) if len({*dice}) > 1 else f"{self.dice} for each column"

    @property
    def label(self) -> str:
        if self.doubt:
            return "Choose a column" if self.either else "Choose the dice"
        return f"Roll {self.throws}".replace("(", "").replace(")", " (one die)")

    @property
    def columns(self) -> list[tuple[str, str]]:
        """Those that can be rolled alone, each with its dice."""
        if self.parts:
            found = [(part.headings[0], part.dice) for part in self.parts]
        else:
            found = [(each, self.dice) for each in self.headings if self.dice and not self.across]
        headings = [heading for heading, _ in found]
        return [each for each in found[:8] if found[1:] and each[0] and headings.count(each[0]) == 1]
