"""What a roll, an action or an option asks first."""

from typing import Any

from app.rules.gamefile.builder.asking import Ask
from app.rules.gamefile.builder.controls import Group
from app.rules.gamefile.builder.part_forms.checks import check
from app.rules.gamefile.builder.part_forms.options import options
from app.rules.gamefile.builder.part_forms.reach import (
    Reach,
    list_of,
    numbers_on,
    of_entries,
    of_items,
    tags_of,
)
from app.rules.model import Json

ASKS = {
    "field": "Which number to use",
    "number": "A number",
    "tick": "A tick box",
    "choice": "A choice",
    "item": "An item",
    "pick": "One of their picks",
    "target": "A target",
    "track": "A track",
    "card": "A card on the table",
    "text": "A few words",
}
_AMONG = {"anyone": "Anyone", "foes": "A foe", "party": "A character or a companion"}


def pickable(it: Ask) -> dict[str, str]:
    return numbers_on(it, "number", "counter", "derived", "rated") | dict(it.given)


def _narrowed(it: Ask, things: list[Ask], numbers: dict[str, str]) -> list[Any]:
    tags = {"": "Any tag, or none"} | {tag: tag for tag in tags_of(things)}
    return [
        *[it.pick("tag", "Only those tagged", tags)] * bool(tags.keys() - {""} or it["tag"]),
        *[check(it, "where", "Only those whose", numbers, "Any of them")] * bool(numbers or it["where"]),
    ]


def _of_its_kind(it: Ask) -> list[Any]:
    optional = it.tick("optional", "Or none")
    match it["kind"]:
        case "number":
            return [it.number("min", "Lowest"), it.number("max", "Highest"), it.number("default", "Usually")]
        case "tick":
            return [it.number("value", "Worth, when ticked", "If empty, 1.")]
        case "choice":
            return [options(it), it.line("default", "Usually", "If empty, the first.")]
        case "field":
            return [*it.several("of", "One of", pickable(it)), optional]
        case "item":
            distinct = it.tick("distinct", "Not one that an earlier question took")
            ready = it.tick("ready", "Start with the first one picked", "For a weapon, or a meal")
            return [*_narrowed(it, it.top.each("items"), of_items(it).reads), distinct, ready]
        case "pick":
            held = list_of(it.book.at("fields", str(it["of"])))
            among = it.pick("of", "One of", numbers_on(it, "picks") or {"": "The sheet has no picks"})
            return [among, *_narrowed(it, held.each("entries"), of_entries(held).reads), optional]
        case "target":
            return [it.pick("among", "Who", _AMONG), optional]
        case "track":
            kinds = it.several("of", "Only these kinds", it.top.named("tracks"), "With none picked, any.")
            return [*kinds, optional]
        case "card":
            return [optional]
        case "text":
            return []
    return [it.pick("kind", "Kind", {"": "Pick one"} | ASKS)]


def _kinds(deed: Ask) -> dict[str, tuple[str, str]]:
    left_out = [] if numbers_on(deed, "picks") else ["pick"]
    if deed.house:
        left_out += ["item", "target", "track", "card"]
    if deed.path[-2] == "after":
        left_out += ["target", "text"]
    return {kind: (words, "") for kind, words in ASKS.items() if kind not in left_out}


def asks(deed: Ask, sheet: Reach, hint: str = "", most: int = 8) -> Group:
    """`sheet` is that of whoever answers."""

    def form(it: Ask) -> list[Any]:
        who = {"player": "The player", "narrator": "The narrator"}
        by = it.pick("by", "When the roll is called for, who says", who)
        name, about = it.name_and_hint()
        shown = check(it, "show", "Asked only while", sheet.numbers.reads)
        return [name, *_of_its_kind(it), it.more("More", about, *[by] * (not it.house), shown)]

    def new(name: str, _: str, kind: str) -> Json:
        starts: dict[str, Json] = {
            "field": {"of": list(pickable(deed))[:50]},
            "number": {"max": 5},
            "choice": {"options": ["First", "Second"]},
            "pick": {"of": next(iter(numbers_on(deed, "picks")), "")},
        }
        return {"kind": kind, "label": name} | starts.get(kind, {})

    adder = deed.adder(
        "ask", "Add the question", new, naming="Another question", kinds=_kinds(deed), keyed=True
    )
    parts = deed.parts("ask", form)
    adding = [deed.more("Add a question", adder)] * (len(parts) < most)
    return Group((*deed.path, "ask"), "What it asks first", [*parts, *adding], hint)
