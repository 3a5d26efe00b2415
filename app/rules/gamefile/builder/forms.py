"""The builder's sections, and the form for any place in a draft."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from app.rules.gamefile.builder.asking import Ask
from app.rules.gamefile.builder.controls import Adder, Box, Control, Group, Link
from app.rules.gamefile.builder.data import get, steps
from app.rules.gamefile.builder.field_forms import (
    ITEM_KINDS,
    KINDS,
    PICKS,
    SMALL_KINDS,
    field_form,
    new_field,
)
from app.rules.gamefile.builder.part_forms import listed, other_sheets
from app.rules.gamefile.builder.part_forms.reach import Reach, numbers_on
from app.rules.gamefile.builder.part_forms.sections import Section
from app.rules.gamefile.builder.roll_forms import action_form, condition_form, roll_form
from app.rules.gamefile.builder.roll_patterns import PATTERNS, attack, attacks, roll_like
from app.rules.gamefile.line_numbers import Path
from app.rules.model import Json

COLOURS = ("moss", "amber", "rust", "rose", "plum", "night", "sea", "slate")
BLANK = 'format = "picnic-game"\nversion = 1\ntitle = "My game"\n'


def _game(it: Ask) -> list[Any]:
    words = it.at("words")
    return [
        it.line("title", "Title"),
        it.line("blurb", "A line about it"),
        it.pick("colour", "Colour", {each: each.title() for each in COLOURS}, look="chips"),
        Group(
            words.path,
            "Its own words",
            [
                words.line("leader", "Whoever runs it", usual="narrator"),
                words.line("character", "A player's character", usual="character"),
                words.line("party", "All of them together", usual="party"),
                words.line("stash", "What they share", usual="party stash"),
            ],
        ),
        it.more(
            "More",
            it.tick("narrated", "Someone narrates", "A table can change this in its settings.", usual=True),
            words.line("a_character", "One character", "Like “an heir”."),
            words.line("characters", "Several characters", "If empty, the English plural."),
            it.line("credit", "Made by"),
        ),
    ]


def _making(top: Ask) -> list[Any]:
    it, numbers = top.at("making"), numbers_on(top, "number", "counter", "rated")

    def share(each: Ask) -> list[Any]:
        return [
            *each.several("among", "Among", numbers),
            each.numbers("values", "Values to give out", "Like 2, 1, 0."),
            each.number("points", "Or points to spend"),
            each.number("most", "At most, on any one"),
        ]

    among = list(numbers_on(top, "number") or numbers)[:50]
    adder = it.adder("shares", "Add something to share out", lambda *_: {"among": among, "points": 3})
    return [
        it.line("text", "A line to set the scene"),
        it.lines("names", "Names for Surprise me"),
        *it.several("tables", "Everyone rolls on", top.named("tables"), "They take what the rows give."),
        Group(
            (*it.path, "shares"),
            "Sharing out",
            [*it.parts("shares", share), adder],
            "On top of what each starts at.",
        ),
    ]


def _season(it: Ask) -> list[Any]:
    feast = it.tick("outside_week", "A feast outside the week", "Its days have no weekday.")
    return [it.line("name", "Season"), it.number("days", "Days"), feast]


def _moon(it: Ask) -> list[Any]:
    return [
        it.line("name", "Moon"),
        it.decimal("days", "Days from one full moon to the next", "Like 28 or 29.5."),
        it.number("first_full", "First full on day"),
    ]


def _time(top: Ask) -> list[Any]:
    it, turns = top.at("time"), top.at("turns")
    seasons = [
        *it.parts("seasons", _season),
        it.adder("seasons", "Add a season", lambda name, *_: {"name": name, "days": 30}, naming="A season"),
    ]
    moons = [
        *it.parts("moons", _moon),
        it.adder("moons", "Add a moon", lambda name, *_: {"name": name, "days": 28}, naming="A moon"),
    ]
    taken = top["turns"] is not None
    switch = Box("tick", "Keep a turn order", ["on" if taken else ""])
    order = [
        turns.number("order", "Each character throws", "Like d6 + @speed. If empty, the party goes first."),
        turns.number("foes", "Each foe throws"),
        turns.pick("first", "Who goes first", {"highest": "The highest", "lowest": "The lowest"}),
    ]
    return [
        it.names("parts", "The parts of a day", "a part of the day", "With none, time passes by days."),
        it.number("per_day", "Or how many there are"),
        it.line("unit", "What one is called", usual="part"),
        it.more(
            "A shorter unit",
            it.line(
                "short", "What the shorter unit is called", "Like “turn”. The narrator gets a button for it."
            ),
            it.number("per_part", "How many make a part", "If empty, 6."),
        ),
        *it.sums("daily", "Each day, add to {}", Reach(top).changes(), lambda _: -1),
        it.lines("weekdays", "The days of the week"),
        Group((*it.path, "seasons"), "Seasons", seasons, "With none, there are four of 90 days."),
        Group((*it.path, "moons"), "Moons", moons),
        Group(
            turns.path,
            "Turns",
            [Control(turns.path, [switch], lambda on: {} if on else None), *order * taken],
        ),
    ]


def _page(it: Ask) -> list[Any]:
    return [it.line("title", "Title"), it.text("text", "Text", "Markdown works: **bold**, lists and tables.")]


def _dice_in(held: object) -> Iterator[str]:
    if isinstance(held, dict) and isinstance(held.get("dice"), dict):
        yield from held["dice"]
    for each in held.values() if isinstance(held, dict) else held if isinstance(held, list) else ():
        yield from _dice_in(each)


def taken_keys(it: Ask) -> list[str]:
    """The keys that a new part of the table at this path can't have, since they may follow @ there."""
    book, top, among = it.book, it.top, it.path[-1]
    if among == "item_fields" or (it.path[0] in ("lists", "tracks") and it.path[1:]):
        beside = top.at(*it.path[:2]).named("fields") if it.path[1:] else {}
        return [*beside, "tag", *(("ticks", "boxes", "full", "mark") if it.path[0] == "tracks" else ("in",))]
    if among == "dice":
        return list(_dice_in(get(it.data, it.path[: len(book.path) + 2])))
    if among not in ("fields", "conditions", "ask", "sheets"):
        return []
    sheet = [*book.named("fields"), *book.named("conditions"), *top.named("sheets"), *it.given, "owner"]
    deeds = [*book.each("rolls"), *book.each("actions")]
    if among == "ask":
        # An option reads its roll's answers too.
        deeds = [each for each in deeds if each.path == it.path[: len(each.path)]]
    deeds += [option for each in deeds for option in each.each("after")] * (it.path[-3:-2] != ("after",))
    return [*sheet, *(key for each in deeds for key in each.named("ask"))]


def _new_roll(book: Ask, name: str, key: str, pattern: str) -> Json:
    taken = taken_keys(book.at("rolls", key, "ask"))
    numbers = numbers_on(book, "number", "rated") or dict(list(book.given.items())[:3])
    made = attack(book, taken) if pattern == "attack" else roll_like(pattern, list(numbers), taken)
    return {"label": name} | made


def _by_name(_: Ask, name: str, *__: str) -> Json:
    return {"name": name}


def _more(top: Ask) -> list[Any]:
    lists = [_among_others(top, key, section) for key, section in GAME.items() if section.under]
    return [*lists, other_sheets.hex_map(top)]


# What any sheet has.
_FIELDS = Section(
    "Fields",
    "",
    field_form,
    "field",
    new_field,
    KINDS,
    more_kinds=lambda it: PICKS if it.top["lists"] else {},
)
_ROLLS = Section("Rolls", "", roll_form, "roll", _new_roll, PATTERNS, more_kinds=attacks)
_CONDITIONS = Section("Conditions", "", condition_form, "condition")
_ACTIONS = Section("Actions", "", action_form, "action")
_SMALL_FIELDS = Section("Fields", "", field_form, "field", new_field, SMALL_KINDS)
_ENTRIES = Section(
    "Entries",
    "",
    listed.entry_form,
    "entry",
    listed.new_entry,
    keyed=False,
    inner={
        "boxes": replace(_SMALL_FIELDS, title="Its own boxes", hint="Only this entry has these.", one="box")
    },
)
GAME: dict[str, Section] = {
    "game": Section("Game", "", _game),
    "fields": replace(
        _FIELDS, title="Sheet", hint="Every sheet has a name, a picture, notes and items already."
    ),
    "rolls": replace(_ROLLS, hint="Add the sheet's numbers first, and a roll offers them."),
    "conditions": replace(_CONDITIONS, hint="They alter rolls, and may run out."),
    "actions": replace(_ACTIONS, hint="One tap does several things, such as a rest."),
    "making": Section("New characters", "Players also pick each choice, and write each text.", _making),
    "time": Section("Time and turns", "", _time),
    "tables": Section(
        "Tables",
        "Random tables, for anyone to roll on, or for a result to.",
        listed.table_form,
        "table",
        lambda _, name, *__: {"label": name, "rows": ["Something", "Something else"]},
    ),
    "items": Section(
        "Items", "What there is to find or buy.", listed.item_form, "item", _by_name, keyed=False
    ),
    "foes": Section(
        "Foes",
        "For the turn order. Only the narrator sees these.",
        listed.foe_form,
        "foe",
        listed.new_foe,
        keyed=False,
    ),
    "pages": Section(
        "Rules pages",
        "Rolls and conditions explain themselves. These pages come first.",
        _page,
        "page",
        lambda _, name, *__: {"title": name, "text": "How it works."},
    ),
    "more": Section("More", "A game needs none of these.", _more),
    "item_fields": replace(
        _SMALL_FIELDS,
        title="Fields on items",
        hint="Uses, worn or not, or armour. Each listed item can say what it starts with.",
        one="item field",
        kinds=ITEM_KINDS,
        under="more",
    ),
    "lists": Section(
        "Lists to pick from",
        "Moves, abilities or spells, with their text on the sheet.",
        Ask.name_and_hint,
        "list",
        listed.new_list,
        listed.LISTS,
        also=listed.picks_of_a_new_list,
        inner={"entries": _ENTRIES, "fields": replace(_SMALL_FIELDS, hint="Every entry has these.")},
        under="more",
    ),
    "sheets": Section(
        "Other sheets",
        "For a crew, a companion, or foes with stats.",
        other_sheets.sheet_form,
        "sheet",
        other_sheets.new_sheet,
        other_sheets.SHEETS,
        inner={"fields": _FIELDS, "rolls": _ROLLS, "actions": _ACTIONS, "conditions": _CONDITIONS},
        under="more",
    ),
    "tracks": Section(
        "Kinds of track",
        "Vows, journeys or projects, which a roll can read and mark.",
        other_sheets.track_form,
        "kind of track",
        other_sheets.new_track,
        other_sheets.TRACKS,
        inner={"fields": replace(_SMALL_FIELDS, hint="Every track of this kind has these.")},
        under="more",
    ),
}
HOUSE = {
    "fields": replace(
        GAME["fields"],
        hint="These join every sheet, under a heading of their own.",
        kinds={kind: words for kind, words in KINDS.items() if kind != "inventory"},
        more_kinds=lambda _: {},
    ),
    "rolls": replace(GAME["rolls"], hint="They may use the game's own numbers too.", more_kinds=lambda _: {}),
    "game": Section("Title", "", lambda it: [it.line("title", "What these are called", usual="House")]),
}
# The sections that hold the settings which have none of their own.
_HOMES: dict[object, str] = {"turns": "time", "map": "more"}


def home_of(path: Path, sections: Mapping[str, Section]) -> Path:
    """The place of the form that has this setting."""
    if path and path[0] in sections:
        section, end = sections[str(path[0])], 2
        if not (section.one and path[1:]):
            return (section.under or path[0],)
        while path[end + 1 :] and path[end] in section.inner:
            section, end = section.inner[str(path[end])], end + 2
        return path[:end]
    home = "file" if not path or path[0] in GAME else _HOMES.get(path[0], "game")
    return (home if home in sections else "file",)


def _listing(holder: Ask, key: str, section: Section) -> tuple[list[Link], Adder]:
    def about(it: Ask) -> str:
        kind = (KINDS | PICKS | other_sheets.SHEETS).get(str(it["kind"]), ("",))[0]
        return " · ".join(str(each) for each in (kind, it["tab"], it["hint"]) if each)

    adder = holder.adder(
        key,
        f"Add the {section.one}",
        lambda *given: section.new(holder, *given),
        naming=f"A new {section.one}'s name",
        kinds={**section.kinds, **section.more_kinds(holder)},
        keyed=section.keyed,
        opens=True,
        also=lambda *given: section.also(holder, *given),
    )
    return [Link(it.path, it.called, about(it)) for it in holder.each(key)], adder


def _among_others(holder: Ask, key: str, section: Section) -> Group:
    """A list that shares its form, so its adder is folded away."""
    links, adder = _listing(holder, key, section)
    adding = holder.more(f"New {section.one}", adder)
    return Group(adder.path, section.title, [*links, adding], section.hint)


def form_at(top: Ask, at: Path, sections: Mapping[str, Section]) -> Group:
    """If that place has gone, the form that listed it."""
    key = str(at[0])
    section = sections[key]
    if not section.one:
        return Group((), section.title, section.form(top), section.hint)
    it, within, found = top, sections, None
    for among, step in zip(at[::2], at[1::2], strict=False):
        if among not in within or step not in steps(top.data, *it.path, among):
            break
        it, found = it.at(among, step), within[str(among)]
        within = found.inner
    if found:
        inner = [_among_others(it, among, each) for among, each in found.inner.items()]
        return Group(it.path, it.called, [*found.form(it), *inner], shape="part")
    if section.under:
        return replace(form_at(top, (section.under,), sections), path=(section.under,))
    links, adder = _listing(top, key, section)
    return Group(at[:1], section.title, [*links, adder], section.hint)
