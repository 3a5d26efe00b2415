"""What the builder asks about a field."""

from dataclasses import replace
from typing import Any

from app.rules.gamefile.builder.asking import Ask
from app.rules.gamefile.builder.part_forms.checks import check
from app.rules.gamefile.builder.part_forms.options import options
from app.rules.gamefile.builder.part_forms.reach import beside, entries_of, list_of, numbers_on, tags_of
from app.rules.model import Json

KINDS = {
    "number": ("Number", "Strength, a level"),
    "counter": ("Counter", "Health, coins: it goes up and down"),
    "text": ("Text", "A goal, a look"),
    "tick": ("Tick box", "Yes or no"),
    "choice": ("Choice", "A class, a homeland"),
    "rated": ("Rated list", "Skills, each with a number"),
    "derived": ("Worked out", "From other numbers"),
    "inventory": ("Inventory", "By slots or by weight"),
}
PICKS = {"picks": ("Picks", "Moves or spells, from a list")}
# An item, an entry or a track holds no lists of its own.
SMALL_KINDS = {kind: words for kind, words in KINDS.items() if kind not in ("rated", "inventory")}
ITEM_KINDS = {
    "uses": ("Uses on items", "Three dots to tap on the tile"),
    "worn": ("Worn or not", "One tap on the tile"),
} | SMALL_KINDS
DICE = ("d6", "2d6", "3d6", "4d6k3")


def new_field(holder: Ask, name: str, key: str, kind: str) -> Json:
    starts: dict[str, Json] = {
        "number": {"start": 1},
        "counter": {"max": 6, "start": f"@{key}.max"},
        "choice": {"options": ["First", "Second"]},
        "rated": {"open": True, "max": 5},
        "derived": {"formula": 10},
        "inventory": {"capacity": 10},
        "picks": {"of": next(iter(holder.top.named("lists")), "")},
        "uses": {"kind": "counter", "max": 3, "start": f"@{key}.max", "pinned": True},
        "worn": {"kind": "tick", "pinned": True},
    }
    if kind == "picks" and not holder.top.at("lists", starts[kind]["of"])["entries"]:
        starts[kind]["open"] = True
    return {"label": name, "kind": kind} | starts.get(kind, {})


def _inventory(it: Ask, sheet: list[str]) -> list[Any]:
    hint = "If empty, any item goes in it."
    return [
        it.pick("by", "Counted by", {"slots": "Slots", "weight": "Weight"}),
        it.number("capacity", "Holds", "A number, or a sum. If empty, no limit.", sheet),
        it.tick("strict", "Nothing more fits", usual=True),
        it.words("start", "Everyone starts with", it.top.listed("items")),
        it.number("picks", "And this many by chance", "From the game's items."),
        it.pick("money", "Items are paid for with", {"": "Nothing", **numbers_on(it, "counter", "number")}),
        it.more(
            "Only some items",
            it.words("accepts", "Takes only items tagged", tags_of(it.top.each("items")), hint),
        ),
    ]


def _picks(it: Ask, sheet: list[str]) -> list[Any]:
    hint = "Such as a playbook. An entry tagged with one of its options belongs to that option."
    by = it.pick("by", "Narrowed by", {"": "No choice", **numbers_on(it, "choice")}, hint)
    borrow = it.tick("borrow", "The other options' entries can be picked in play", usual=True)
    return [
        it.pick("of", "From the list", {"": "Pick one", **it.top.named("lists")}, "Lists are under More."),
        by,
        *[borrow] * bool(it["by"] or it["borrow"] is not None),
        it.tick("open", "Players may write their own"),
        *[it.lines("ideas", "Ideas for Surprise me")] * bool(it["open"] or it["ideas"]),
        *it.several("start", "Everyone starts with", entries_of(list_of(it))),
        it.number("choose", "And picks this many more", ideas=sheet),
        it.number("most", "Can hold at most", "If empty, no limit.", sheet),
    ]


def _of_its_kind(it: Ask, numbers: dict[str, str]) -> list[Any]:
    key, sheet = it.path[-1], [f"@{each}" for each in sorted(numbers, key=lambda name: "." in name)]
    ends = [it.number("min", "Lowest"), it.number("max", "Highest")]
    signed = it.tick("signed", "Show its sign", "As +1")
    match it["kind"]:
        case "number":
            empty = " If empty, the player enters it." if it.path[0] == "fields" and not it.house else ""
            return [
                it.number("start", "Starts at", f"A number, or dice like 3d6.{empty}", DICE),
                *ends,
                signed,
            ]
        case "counter":
            return [
                it.number("max", "Highest", "A number, or a sum like 4 + @might. If empty, no limit.", sheet),
                it.amount("start", "Starts at", f"@{key}.max", "A number, dice, or the word “full”.", DICE),
                ends[0],
                it.tick("harm", "Draw it red", "For wounds and stress"),
            ]
        case "derived":
            known = f" This sheet has {', '.join(sheet[:12])}." if sheet else ""
            return [it.number("formula", "Worked out as", f"Like 10 + @might / 2.{known}", sheet), signed]
        case "tick":
            return [it.tick("start", "Ticked at first")]
        case "text":
            return [
                it.tick("long", "Several lines"),
                *[it.lines("ideas", "Ideas for Surprise me")]
                * bool((it.path[0] == "fields" and not it.house) or it["ideas"]),
            ]
        case "choice":
            return [options(it)]
        case "rated":
            entries = {name: name for name in it.listed("entries")}
            return [
                it.names("entries", "Entries", "an entry"),
                it.tick("open", "Players may add their own"),
                it.number("start", "Each starts at", "A number, or dice.", DICE),
                *ends,
                signed,
                it.more(
                    "Entries that start otherwise",
                    *it.sums("starts", "{} starts at", entries, lambda _: 1, sheet),
                ),
            ]
        case "inventory":
            return _inventory(it, sheet)
        case "picks":
            return _picks(it, sheet)
    return [it.pick("kind", "Kind", {"": "Pick one"} | {kind: words for kind, (words, _) in KINDS.items()})]


def field_form(it: Ask) -> list[Any]:
    """Of a field anywhere: on any sheet, an item, a list's entry or a track."""
    on_a_sheet, of_a_character = it.path[:-1] == (*it.book.path, "fields"), it.path[0] == "fields"
    numbers = {key: label for key, label in beside(it).items() if key.partition(".")[0] != it.path[-1]}
    hint = "Type a new name to make a tab. If empty, it is on Sheet."
    tab = it.line("tab", "Tab", hint, ideas=it.said_by_others("tab"))
    holder, among = it.top.at(*it.path[:-2]), str(it.path[-2])
    playing = replace(holder, data=it.in_play).named(among)
    gone = {key: label for key, label in playing.items() if key not in holder.named(among)}
    shown = check(it, "show", "Shown only while", numbers)
    capped = [it.tick("capped", "It falls when its highest falls below it")] * (it["kind"] == "counter")
    rest = [shown, *capped, *it.formerly(gone)]
    return [
        *it.name_and_hint(),
        *_of_its_kind(it, numbers),
        *[tab] * bool((of_a_character and not it.house) or it["tab"]),
        *[it.line("group", "Heading above it")] * bool(on_a_sheet or it["group"]),
        *_pinned(it),
        # Most of an item's fields suit only some items.
        *(rest if among == "item_fields" else [it.more("More", *rest)]),
    ]


def _pinned(it: Ask) -> list[Any]:
    if it.house:
        return [it.tick("pinned", "Show it on the party card")]
    hints: dict[object, str] = {
        "fields": "On the party card and the TV; a counter, beside the dice too",
        "sheets": "In this sheet's row, before it is opened",
        "item_fields": "On the item's tile",
    }
    return [it.tick("pinned", "Keep it in view", hints.get(it.path[0], ""))] * bool(
        it.path[0] in hints or it["pinned"]
    )
