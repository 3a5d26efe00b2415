"""What a game lists: items, foes, the entries to pick from, and tables' rows."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from app.rules.gamefile.builder.asking import Ask
from app.rules.gamefile.builder.controls import Box, Control, Group
from app.rules.gamefile.builder.data import key_for
from app.rules.gamefile.builder.part_forms.effects import effects
from app.rules.gamefile.builder.part_forms.reach import Reach, entries_of, numbers_on, sheets_of, tags_of
from app.rules.gamefile.line_numbers import Path
from app.rules.model import Json
from app.rules.text.random_tables.numbers import runs_on, spans_in

LISTS = {
    "picked": ("Characters pick from it", "Their sheet gets a place for it"),
    "written": ("Players write their own", "Such as aspects or bonds"),
    "alone": ("Only the list", "For a crew or a companion to pick from"),
}
_TICKS = {"": "As usual", "True": "Ticked", "False": "Not ticked"}


def _preset(held: Ask, field: Ask) -> Control | None:
    key, label = str(field.path[-1]), field.called
    match field["kind"]:
        case "number" | "counter":
            return held.number(key, label)
        case "text":
            return held.line(key, label)
        case "choice":
            return held.pick(key, label, {"": "As usual"} | {name: name for name in field.listed("options")})
        case "tick":
            box = Box("pick", label, ["" if held[key] is None else str(held[key])], _TICKS)
            return Control((*held.path, key), [box], lambda picked: picked == "True" if picked else None)
    return None


def _presets(it: Ask, fields: Sequence[Ask]) -> list[Group]:
    held = it.at("fields")
    boxes = {str(each.path[-1]): box for each in fields if (box := _preset(held, each))}
    # What a removed field left behind has a box too, to take it out by.
    left = [
        replace(held.line(key, label), removable=True)
        for key, label in it.named("fields").items()
        if key not in boxes
    ]
    group = Group(held.path, "What it starts with", [*boxes.values(), *left], "An empty box starts as usual.")
    return [group] * bool(group.items)


def item_form(it: Ask) -> list[Any]:
    fields = it.top.each("item_fields")
    hint = "An inventory or a roll can ask for items with a tag."
    tags = it.words("tags", "Tags", tags_of(it.top.each("items")), hint)
    return [
        it.line("name", "Name"),
        it.line("text", "About it"),
        it.decimal("size", "Slots, or weight", "Like 2 or 0.5. If empty, 1."),
        it.number("cost", "Cost"),
        it.number("bonus", "Bonus", "For a roll that asks for an item."),
        it.number("die", "Its die's sides"),
        tags if fields else it.more("More", tags),
        *_presets(it, fields),
    ]


def foe_form(it: Ask) -> list[Any]:
    sheets = {str(each.path[-1]): each for each in sheets_of(it, "foe")}
    plain = [it.number("health", "Health"), it.number("attack", "Attack", "Dice, like d6 + 1.")]
    sheet = sheets.get(str(it["sheet"] or (next(iter(sheets)) if len(sheets) == 1 else "")))
    which = it.pick("sheet", "Its sheet", {"": "None"} | {key: each.called for key, each in sheets.items()})
    return [
        it.line("name", "Name"),
        it.line("text", "About it"),
        *[which] * bool(len(sheets) > 1 or it["sheet"]),
        *_presets(it, sheet.each("fields") if sheet else []),
        *([it.more("Or with no sheet", *plain)] if sheets else plain),
    ]


def new_foe(top: Ask, name: str, *_: str) -> Json:
    sheets = sheets_of(top, "foe")
    return {"name": name} | ({"sheet": sheets[0].path[-1]} if len(sheets) > 1 else {})


def entry_form(it: Ask) -> list[Any]:
    catalogue = it.top.at(*it.path[:2])
    narrowing = [each["by"] for each in it.top.each("fields") if each["of"] == it.path[1] and each["by"]]
    options = [name for key in narrowing for name in it.top.at("fields", str(key)).listed("options")]
    hint = "An entry tagged with an option, such as a playbook, belongs to that option."
    playing = entries_of(replace(catalogue, data=it.in_play))
    gone = {key: name for key, name in playing.items() if key not in entries_of(catalogue)}
    return [
        it.line("name", "Name"),
        it.text("text", "Text", "Markdown works: **bold** and lists."),
        it.words("tags", "Tags", [*options, *tags_of(catalogue.each("entries"))], hint),
        *_presets(it, [*catalogue.each("fields"), *it.each("boxes")]),
        it.more("More", it.line("key", "Its name in formulas"), *it.formerly(gone)),
    ]


def new_entry(catalogue: Ask, name: str, *_: str) -> Json:
    return {"key": key_for(name, [*entries_of(catalogue), *catalogue.named("fields"), "tag"]), "name": name}


def picks_of_a_new_list(top: Ask, name: str, key: str, kind: str) -> Mapping[Path, object]:
    if kind == "alone":
        return {}
    taken = [*top.named("fields"), *top.named("conditions"), *top.named("sheets")]
    field = {"label": name, "kind": "picks", "of": key} | ({"open": True} if kind == "written" else {})
    return {("fields", key_for(key, taken)): field}


def new_list(_: Ask, name: str, __: str, kind: str) -> Json:
    return {"label": name} | ({} if kind == "written" else {"entries": [{"key": "first", "name": "First"}]})


_NUMBERED = re.compile(r"(\d+(?: ?[-–—] ?\d+)?)[.:)]?\s+(\S.*)")


def _with_ranges(lines: Any) -> object:
    """A table pasted from a book keeps its odds, if its rows begin with ranges that run on from 1."""
    rows = [found for line in lines or () if (found := _NUMBERED.fullmatch(line))]
    if not rows or len(rows) != len(lines) or not runs_on([row[1] for row in rows]):
        return lines
    spans = [spans_in(row[1])[0] for row in rows]
    # Single numbers may be counts, as in "2 wolves", and the odds are even either way.
    if spans[0][0] != 1 or all(low == high for low, high in spans):
        return lines
    return [{"text": row[2], "up_to": high} for row, (_, high) in zip(rows, spans, strict=True)]


def table_form(it: Ask) -> list[Any]:
    reach = Reach(it.top)

    def row(each: Ask) -> list[Any]:
        return [
            each.line("text", "Row"),
            each.number("up_to", "Up to", "The highest total that gives it."),
            each.more("What comes of it", *effects(each, reach, says=False)),
        ]

    hint = "They may begin with their ranges, such as 1-20."
    rows = it.rows("rows", "Rows", "a row", row, "Give each a range of totals, or effects", hint)
    if isinstance(typed := rows.items[0], Control):
        lines = typed.read
        typed.read = lambda text: _with_ranges(lines(text))
    return [
        *it.name_and_hint(),
        rows,
        it.number("dice", "Dice", "If empty, one die that fits."),
        it.tick("secret", "For the narrator alone"),
        it.more(
            "More",
            it.line("group", "Listed under the heading", ideas=it.said_by_others("group")),
            it.pick("into", "Its row is written into", {"": "No field", **numbers_on(it, "text")}),
        ),
    ]
