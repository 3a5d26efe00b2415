"""What the narrator is offered under a table of the script."""

from markupsafe import escape

from app.rules.text.random_tables import Table
from app.rules.text.random_tables.marks import mark_of
from app.web.drawing.attributes import move


def _opener(words: str, query: str, look: str = "small quiet") -> str:
    return f'<button type="button" class="{look}" hx-get="panels/table_dice?{query}">{words}</button>'


def roll_buttons(table: Table, note: str, field: str, number: int) -> str:
    def button(words: str, **column: str) -> str:
        rolling = move("table/roll_table", note=note, table=number, field=field, **column)
        return f'<button type="button" class="small" {rolling}>{escape(words)}</button>'

    if not table.offered:
        return ""
    query = f"note={note}&amp;field={field}&amp;table={number}"
    if table.doubt and not table.either:
        asking = _opener(table.label, query, "small")
        return f'<p class="row secret"><span class="hint">{escape(table.doubt)}</span>{asking}</p>\n'
    whole = "" if table.either else button(table.label)
    columns = "".join(button(f"{column} · {dice}", column=column) for column, dice in table.columns)
    return f'<p class="row">{whole}{columns}{_opener("Other dice", query)}</p>\n'


def embedded_button(table: Table, note: str) -> str:
    """It names no dice, since the source may settle them in words that the embed leaves out."""
    rolling = move("table/roll_table", note=note, mark=mark_of(table))
    button = f'<button type="button" class="small" {rolling}>Roll on this table</button>'
    return f'<p class="row">{button}</p>\n' if table.offered else ""


def other_lists(note: str) -> str:
    """One way in for all of an entry's lists that aren't offered, so that a rulebook's pages stay quiet."""
    return f'<p class="row">{_opener("Roll on a list here…", f"note={note}")}</p>\n'
