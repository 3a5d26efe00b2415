"""Estimates what comes of a file, from its plain TOML, which may be misshapen anywhere.

Each list has a limit of its own, but lists multiply: every field of picks has every entry of its list, with
every box. Sizes err on the large side. tests/safety/costs/test_game_files.py holds them to the templates.
"""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from app.rules.model import Json

# What may follow @ on all the sheets; and through all the asks, which are checked one at a time.
MOST_NAMES, MOST_ASKED = 100_000, 1_000_000
# In bytes of a page, roughly.
MOST_DRAWN = 900_000
# Of the rules in words, which are Markdown, and so are drawn short anyway.
MOST_WORDED = 2_000_000
CONTROL, CHIP, OPTION = 1_500, 250, 100
MOST_CHIPS = 18
# How many items a sheet is taken to hold, and entries of a list, if it starts with no more.
USUALLY_HELD, MOST_HELD = 10, 150
TOO_MANY_NAMES = "its formulas could name too many numbers. Give its lists fewer entries, tags or fields"
_MARKUP = re.compile(r"""[<>&"'*_`|#~=\[\n]""")


def table_in(held: object) -> Json:
    return held if isinstance(held, dict) else {}


def inside(held: object) -> list[Any]:
    return list(held.values()) if isinstance(held, dict) else held if isinstance(held, list) else []


def each_of(holder: Json, setting: str) -> list[Json]:
    return [{"name": it} if isinstance(it, str) else table_in(it) for it in inside(holder.get(setting))]


def _size(held: object) -> int:
    """Of all the words in it, once they are drawn."""
    if isinstance(held, str):
        return len(held.encode(errors="replace")) + 8 * len(_MARKUP.findall(held))
    return sum(map(_size, inside(held)))


def _said(part: Json, *settings: str) -> int:
    return sum(_size(part.get(it)) for it in settings or ("label", "name", "hint", "text", "group", "tab"))


def _offer(sizes: list[int]) -> int:
    return sum(2 * it + (CHIP if len(sizes) <= MOST_CHIPS else OPTION) for it in sizes)


def _tags(things: list[Json]) -> int:
    return len({str(tag) for it in things for tag in inside(it.get("tags"))})


def _count(held: object) -> int:
    return max(held, 0) if isinstance(held, int) else len(inside(held))


def _own_names(field: Json) -> int:
    options = each_of(field, "options")
    extras = {name for it in options for name in table_in(it.get("numbers"))}
    return 2 + len(options) + len(extras) + len(inside(field.get("entries")))


def _control(part: Json) -> int:
    options = _offer([_said(it) for it in each_of(part, "options")])
    return CONTROL + 4 * _said(part) + options + sum(map(_control, each_of(part, "entries")))


class _List:
    def __init__(self, catalogue: Json) -> None:
        entries, fields = each_of(catalogue, "entries"), each_of(catalogue, "fields")
        boxes = [each_of(it, "boxes") for it in entries]
        common = 1 + _tags(entries) + sum(map(_own_names, fields))
        self.names = common * (1 + len(entries)) + sum(_own_names(it) for each in boxes for it in each)
        self.on_offer = sum(2 * CHIP + 2 * _said(it, "name") + _size(it) for it in entries)
        drawn = CONTROL + sum(map(_control, fields))
        held = (drawn + _said(it) + sum(map(_control, own)) for it, own in zip(entries, boxes, strict=True))
        self.held = sorted(held, reverse=True)
        # Each entry with boxes of its own is laid out by itself, with the list's fields.
        self.laid_out = drawn * sum(map(bool, boxes)) + sum(_control(it) for each in boxes for it in each)
        self.longest = max((_said(it, "name") for it in entries), default=0)


class Weighing:
    def __init__(self, data: Json) -> None:
        self.data, items = data, each_of(data, "items")
        self.books = [data, *each_of(data, "sheets")]
        self.lists = {key: _List(table_in(it)) for key, it in table_in(data.get("lists")).items()}
        fields = each_of(data, "item_fields")
        bags = sum(it.get("kind") == "inventory" for book in self.books for it in each_of(book, "fields"))
        self.item_names = 3 + bags + _tags(items) + sum(map(_own_names, fields))
        self.item = (
            CONTROL
            + max(map(_said, items), default=0)
            + sum(CHIP + _said(it) for it in fields if it.get("kind") != "choice")
        )
        self.item_form = sum(map(_control, fields))
        self.item_name = max((_said(it, "name") for it in items), default=0)
        self.no_list = _List({})

    def too_many_names(self) -> bool:
        names = [sum(map(self._names, each_of(book, "fields"))) for book in self.books]
        kinds = [book.get("kind") for book in self.books]
        shared = sum(count for count, kind in zip(names, kinds, strict=True) if kind == "shared")
        in_all = sum(names) + shared * len(names) + names[0] * kinds.count("companion")
        in_all += sum(it.names for it in self.lists.values())
        return in_all > MOST_NAMES or self._asked(in_all) > MOST_ASKED

    def excess(self) -> str:
        """In words, the first limit that it is past."""
        if self.too_many_names():
            return TOO_MANY_NAMES
        if sum(_held(book)["items"] for book in self.books) > MOST_HELD:
            return f"new sheets start with at most {MOST_HELD} items in all"
        if max(self._sheets(), self._listings()) > MOST_DRAWN or self._rules() > MOST_WORDED:
            return "one of its pages could be over 1 MB. Give it fewer fields, options or asks, or less text"
        return ""

    def _list(self, field: Json) -> _List:
        return self.lists.get(str(field.get("of")), self.no_list)

    def _names(self, field: Json) -> int:
        if field.get("kind") == "picks":
            return self._list(field).names
        return self.item_names if field.get("kind") == "inventory" else _own_names(field)

    def _asked(self, on_sheets: int) -> int:
        reached = {"target": on_sheets, "item": self.item_names}
        reached["pick"] = max((it.names for it in self.lists.values()), default=0)
        asks = [it for book in self.books for deed in _deeds(book) for it in each_of(deed, "ask")]
        return sum(reached.get(str(it.get("kind")), 0) for it in asks)

    def _sheets(self) -> int:
        """A character's, with one other sheet open beside it; or an item's."""
        tracks = [it for kind in each_of(self.data, "tracks") for it in each_of(kind, "fields")]
        own, *others = map(self._sheet, self.books)
        return max(own + max(others, default=0) + sum(map(_control, tracks)), self.item_form)

    def _sheet(self, book: Json) -> int:
        fields = {key: table_in(it) for key, it in table_in(book.get("fields")).items()}
        drawn = sum(map(_control, fields.values())) + sum(
            CHIP * 2 + _said(it) for it in each_of(book, "conditions")
        )
        held = _held(book)
        items = max(held["items"], USUALLY_HELD)
        drawn += items * self.item
        for key, it in fields.items():
            if it.get("kind") == "picks":
                drawn += sum(self._list(it).held[: max(held[f".{key}"] + held["picks"], USUALLY_HELD)])
        entries = {
            key: [_said(each) for each in each_of(it, "entries")] or [_said(it)] for key, it in fields.items()
        }
        # Rolls share one form, where an ask that several have is drawn once.
        asks = list({str(ask): ask[1] for it in each_of(book, "rolls") for ask in _asks(it)}.values())
        asks += [ask for it in each_of(book, "actions") for _, ask in _asks(it)]
        for ask in asks:
            drawn += _control(ask) - CONTROL // 2
            if ask.get("kind") == "field":
                drawn += _offer([it for key in inside(ask.get("of")) for it in entries.get(str(key), ())])
            elif ask.get("kind") == "item":
                drawn += _offer([self.item_name] * items)
            elif ask.get("kind") == "pick":
                count = max(held[f".{ask.get('of')}"] + held["picks"], USUALLY_HELD)
                drawn += _offer([self._list(fields.get(str(ask.get("of")), {})).longest] * count)
        return drawn + sum(
            2 * CHIP + 2 * _said(it, "label", "hint", "group", "refusal") for it in _deeds(book)
        )

    def _listings(self) -> int:
        """The form that makes a character, a list to pick from, and the list of tables."""
        fields = [it for book in self.books for it in each_of(book, "fields")]
        picks = [it for it in fields if it.get("kind") == "picks"]
        offered = sum(self._list(it).on_offer for it in picks if it.get("choose"))
        alone = max((it.on_offer for it in self.lists.values()), default=0)
        laid_out = sum(self._list(it).laid_out for it in picks) // 10
        tables = sum(3 * CHIP + 3 * _said(it) for it in each_of(self.data, "tables") if not it.get("group"))
        return max(tables, offered + sum(map(_control, each_of(self.data, "fields"))), alone, laid_out)

    def _rules(self) -> int:
        """The rules put each @name in words, which for a choice may be all its options."""
        words: dict[str, int] = {}
        for key, it in _keyed(self.data):
            said = _said(it, "label") + sum(_said(each, "name") + 10 for each in each_of(it, "options"))
            words[key] = max(words.get(key, 0), said)

        def worded(held: object) -> int:
            if isinstance(held, str):
                names = re.findall(r"@(\w+)\.?(\w*)", held)
                return _size(held) + sum(words.get(key, 0) + words.get(more, 0) for key, more in names)
            return sum(worded(it) + 20 for it in inside(held))

        deeds = sum(worded([_deeds(book), book.get("conditions")]) for book in self.books)
        return max(deeds, *map(worded, inside(self.data.get("tables"))), 0)


def _held(book: Json) -> Counter[str]:
    """What a new sheet starts with, at its fullest: "items", and "picks" on top of each ".field"'s own."""
    held: Counter[str] = Counter()
    for key, field in table_in(book.get("fields")).items():
        it, options = table_in(field), each_of(table_in(field), "options")
        for setting in ("items", "picks"):
            held[setting] += max((_count(each.get(setting)) for each in options), default=0)
        # A number here is a mistake of its own, which is told on its line.
        start = len(it["start"]) if isinstance(it.get("start"), list) else 0
        if it.get("kind") == "inventory":
            held["items"] += start + _count(it.get("picks"))
        elif it.get("kind") == "picks":
            held[f".{key}"] = start + _count(it.get("choose"))
    return held


def _deeds(book: Json) -> list[Json]:
    return [*each_of(book, "rolls"), *each_of(book, "actions")]


def _asks(deed: Json) -> list[tuple[str, Json]]:
    return [(key, table_in(it)) for key, it in table_in(deed.get("ask")).items()]


def _keyed(held: object) -> Iterator[tuple[str, Json]]:
    yield from ((key, it) for key, it in table_in(held).items() if isinstance(it, dict))
    for it in inside(held):
        if isinstance(it, dict | list):
            yield from _keyed(it)
