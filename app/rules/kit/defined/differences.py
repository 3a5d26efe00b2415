"""What playing by another rulebook would change, in words."""

from collections.abc import Sequence
from dataclasses import replace

from typing_extensions import TypedDict

from app.rules.dice import Dice
from app.rules.kit.defined.fields import ChoiceField
from app.rules.kit.defined.rulebook import Rulebook
from app.rules.kit.defined.standing import Standing
from app.rules.kit.defined.starting import renamed, start
from app.rules.kit.defined.values import Values
from app.rules.words import listed, plain

MOST_TOLD = 12
_SECTIONS = {
    "fields": "field",
    "rolls": "roll",
    "conditions": "condition",
    "actions": "action",
    "tables": "table",
}


class Effects(TypedDict):
    title: str
    changes: list[str]
    # A line for each character whose sheet would read differently.
    characters: list[str]


def between(old: Rulebook, new: Rulebook) -> list[str]:
    moved = {key: was for key, was in renamed(old, new).items() if was not in new.fields}
    told = [
        f"Renames the field {old.fields[was].called(was)} to {new.fields[key].called(key)}."
        for key, was in moved.items()
    ]
    for section, noun in _SECTIONS.items():
        said = {*moved, *moved.values()} if section == "fields" else set()
        was = {key: it for key, it in getattr(old, section).items() if key not in said}
        now = {key: it for key, it in getattr(new, section).items() if key not in said}
        for verb, things in (
            ("Adds", {key: now[key] for key in now if key not in was}),
            (
                "Changes",
                {
                    key: now[key]
                    for key in now
                    if key in was and now[key].model_dump() != was[key].model_dump()
                },
            ),
            ("Takes away", {key: was[key] for key in was if key not in now}),
        ):
            if labels := [it.called(key) for key, it in things.items()]:
                told.append(f"{verb} the {noun}{'s' * (len(labels) > 1)} {listed(labels)}.")
    return told


def for_sheets(sheets: Sequence[tuple[Standing, Standing]]) -> list[str]:
    """Each is one character's values, under the old rulebook and under the new."""
    told = list(filter(None, (_for_one(*each) for each in sheets[:MOST_TOLD])))
    return told + [f"And {len(sheets) - MOST_TOLD} more sheets."] * (bool(told) and len(sheets) > MOST_TOLD)


def _for_one(before: Standing, changed: Standing) -> str:
    new, after = changed.book, replace(changed, values=changed.values.model_copy(deep=True))
    # Any faces will do, since a value that is thrown for isn't told.
    start(after.fresh(), Dice(lambda _: 0), old=before.book)
    was, thrown, told = before.shown, _thrown_for(new, before.values), []
    was_called = renamed(before.book, new)
    for key, value in after.shown.items():
        it = new.fields[key]
        if key in thrown:
            told.append(f"{it.called(key)} will be thrown for")
        elif type(value) is int and value != was.get(was_called.get(key, key)):
            told.append(f"{it.called(key)} will be {plain(value)}")
        elif isinstance(it, ChoiceField) and not it.option(value):
            told.append(f"{it.called(key)} will need picking")
    carried_on = {it.formerly for it in new.fields.values()}
    if aside := [
        it.called(key)
        for key, it in before.book.fields.items()
        if was[key] and key not in carried_on and it.kind not in ("derived", "inventory")
        if key not in new.fields or type(was[key]) is not type(after.shown[key])
    ]:
        told.append(f"{listed(aside)} will be kept, out of sight")
    return f"{before.name}: {'; '.join(told)}." if told else ""


def _thrown_for(new: Rulebook, values: Values) -> set[str]:
    """The numbers that hang on dice not yet thrown."""
    held = {*values.fields, *values.ratings}
    thrown: set[str] = set()
    for name, step in new.order:
        key = name.partition(".")[0]
        kept = step.starts and (key in held or new.fields[key].formerly in held)
        if not kept and (step.formula.tree.has_dice or thrown.intersection(new.needed_by(name))):
            thrown.add(name)
    return thrown
