"""Gives a character the values that they lack: all of them if they are new, or those of fields just added."""

from collections.abc import Mapping
from copy import copy
from typing import Any

from app.rules.dice import Dice
from app.rules.kit.defined.effects import require_few
from app.rules.kit.defined.fields import CounterField, NumberField, RatedField, storable
from app.rules.kit.defined.rulebook import Rulebook
from app.rules.kit.defined.standing import Standing
from app.rules.notation.throwing import Throwing
from app.rules.notation.tree import Node, Unrollable


def renamed(old: Rulebook, new: Rulebook) -> dict[str, str]:
    """By its new key, the old one of each field that this change renames."""
    added = {key: it for key, it in new.fields.items() if key not in old.fields}
    return {key: it.formerly for key, it in added.items() if it.formerly and it.formerly in old.fields}


def take_over(standing: Standing, old: Rulebook | None) -> None:
    """A renamed field copies what its old key holds, even over what its new key held long ago."""
    values, just_now = standing.values, renamed(old, standing.book) if old else {}
    stores: list[dict[str, Any]] = [values.fields, values.ticks, values.texts, values.choices]
    stores += [values.ratings, values.tweaks]
    for key, it in standing.book.fields.items():
        for store in stores:
            if key in just_now:
                store.pop(key, None)
            if it.formerly and it.formerly in store and key not in store:
                store[key] = copy(store[it.formerly])


def start(
    standing: Standing, dice: Dice, extra: Mapping[str, int] | None = None, *, old: Rulebook | None = None
) -> None:
    """`extra` is added to what a field or an entry ("skills.climb") starts at. Dice go in file order."""
    book, values, extra = standing.book, standing.values, extra or {}
    take_over(standing, old)
    lacked = [
        key for key, it in book.fields.items() if isinstance(it, CounterField) and key not in values.fields
    ]
    numbers = standing.stored_numbers()

    def worked(tree: Node | None, name: str) -> int:
        require_few(dice)
        try:
            return Throwing(numbers, dice=dice, purpose=book.labels[name]).throw(tree).total if tree else 0
        except Unrollable:
            return 0

    def settle(name: str, tree: Node | None) -> None:
        key, _, word = name.partition(".")
        it = book.fields[key]
        if isinstance(it, RatedField) and word:
            held, entry = values.ratings.setdefault(key, {}), it.by_word[word]
            if entry not in held:
                held[entry] = it.within(worked(tree, name) + extra.get(name, 0))
            numbers[name] = held[entry]
            return
        if isinstance(it, NumberField | CounterField) and key not in values.fields:
            number = storable(worked(tree, key) + extra.get(key, 0))
            values.fields[key] = it.within(number) if isinstance(it, NumberField) else max(it.min, number)
        numbers.update(standing.numbers_of(key))

    for key in book.fields:
        if key not in book.steps:
            settle(key, None)
    for name, step in book.order:
        if step.starts:
            settle(name, step.formula.tree)
        else:
            number = worked(step.formula.tree, name)
            numbers[name] = int(bool(number)) if step.setting == "when" else number
    started = standing.fresh()
    for key in lacked:
        values.fields[key] = min(values.fields[key], started.ends(key)[1])
