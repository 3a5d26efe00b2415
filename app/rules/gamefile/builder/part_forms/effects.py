"""What comes of a roll, a result, an action, an option, a choice or a table's row."""

from collections import ChainMap
from typing import Any

from app.rules.gamefile.builder import phrases
from app.rules.gamefile.builder.asking import Ask
from app.rules.gamefile.builder.controls import Adder, Group
from app.rules.gamefile.builder.part_forms.checks import check
from app.rules.gamefile.builder.part_forms.reach import Reach


def throws(it: Ask, reach: Reach) -> list[Group]:
    return it.parts("dice", lambda each: [phrases.dice(it.at("dice"), str(each.path[-1]), reach.addends)])


def more_dice(it: Ask) -> Adder:
    return it.adder("dice", "Add dice", lambda *_: "1d6", naming="More dice, called", keyed=True)


def _card(it: Ask, reach: Reach) -> list[Any]:
    card = it.at("card")
    laid = card.line("text", "Lays a card on the table, saying")
    if it["card"] is None:
        return [laid]
    answers = {"": "Nothing", **reach.asked("text")}
    return [
        laid,
        card.number("boxes", "The card's boxes"),
        *[card.pick("named_by", "Or saying the answer to", answers)]
        * (len(answers) > 1 or bool(card["named_by"])),
    ]


def _usual(it: Ask, reach: Reach, *, says: bool) -> list[Any]:
    fields, conditions = reach.changes(it["on"]), reach.conditions(it["on"])
    totals = [f"{sign}{name}" for name in reach.throws for sign in ("-", "")]

    def full(key: str) -> object:
        name = f"{it['on']}.{key}.max" if it["on"] else f"{key}.max"
        return f"@{name}" if name in reach.numbers.reads else 0

    row = it.number("row", "Or looks up the row for", "A total. If empty, it throws.", list(reach.throws))
    return [
        *[it.text("text", "Says")] * says,
        *it.sums("change", "Add to {}", fields, lambda _: -1, totals),
        *it.sums("set", "Set {}", fields, full, totals, full),
        *it.several("gain", "Gives", conditions),
        *it.several("lose", "Lifts", conditions),
        *[it.pick("table", "Rolls on", ChainMap(reach.tables, {"": "No table"}))]
        * bool(reach.tables or it["table"]),
        *[row] * bool(it["table"] or it["row"] is not None),
    ]


def _items_and_cards(it: Ask, reach: Reach) -> list[Any]:
    if it.house:
        return []
    asked = {key: f"The {label} that was asked for" for key, label in reach.asked("item").items()}
    return [
        it.words("give", "Gives these items", reach.items),
        it.words("take", "Takes these items", asked | reach.items),
        it.words("take_all", "Takes every one of these", reach.items),
        *_card(it, reach),
    ]


def _further(it: Ask, reach: Reach) -> list[Any]:
    whom = {"": "Whoever does it"} | {key: label for key, (label, _) in reach.others.items()}
    parts: list[Group] = []
    for each in it.each("then"):
        when = check(each, "when", "Only if", reach.numbers.reads, throws=reach.throws)
        on = [each.pick("on", "Happens to", whom)] * (len(whom) > 1 or bool(each["on"]))
        reach = reach.after(each)
        rest = each.more(
            "Items and dice", *_items_and_cards(each, reach), *throws(each, reach), more_dice(each)
        )
        label = "And then" if parts else "Then"
        parts.append(
            Group(each.path, label, [when, *on, *_usual(each, reach, says=True), rest], shape="part")
        )
    return [*parts, it.adder("then", "Add what happens next", lambda *_: {})]


def effects(it: Ask, reach: Reach, *, says: bool = True, dice: bool = True) -> list[Any]:
    """Without `says` or `dice`, the rest of the form has those."""
    within = reach.after(it) if dice and not it["ask"] else reach
    own = [*throws(it, reach), more_dice(it)] if dice else []
    label = "What happens next" if it.house else "Items, cards and what happens next"
    return [
        *_usual(it, within, says=says),
        it.more(label, *_items_and_cards(it, within), *own, *_further(it, within)),
    ]
