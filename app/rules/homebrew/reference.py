"""The rules pages: the file's own, then those that follow from its rolls, conditions, actions and tables."""

import re

from app.rules.homebrew.definition import Definition
from app.rules.kit.defined.random_tables import spans
from app.rules.kit.defined.rolls import Condition, Deed, Effect, Roll
from app.rules.model import Json
from app.rules.prose.escaping import literal
from app.rules.words import counted, ended, heading, listed


def _formula(formula: str) -> str:
    # Nobody chose that name for a roll's dice.
    formula = re.sub(r"(?<![@.\w])main\b", "the throw", formula)
    return " ".join(formula.replace("@", "").replace(">=", "≥").replace("<=", "≤").replace("==", "=").split())


def _effect(game: Definition, it: Effect, *, dice: bool = True) -> str:
    def label(key: str) -> str:
        return game.labels.get(key, key)

    said = [f"{heading(name)} is {_formula(each)}." for name, each in it.dice.items() if dice]
    said += [ended(it.text)] if it.text else []
    said += [f"{heading(label(key))} changes by {_formula(each)}." for key, each in it.change.items()]
    said += [f"{heading(label(key))} becomes {_formula(each)}." for key, each in it.set.items()]
    said += [f"You are no longer {listed(map(label, it.lose))}."] if it.lose else []
    said += [f"You are {listed(map(label, it.gain))}."] if it.gain else []
    if it.table and not game.tables[it.table].secret:
        said.append(f"Roll on {game.tables[it.table].called(it.table)}.")
    return " ".join(said)


def _opening(key: str, it: Deed) -> str:
    needs = "" if it.needs is None else f" It needs {_formula(it.needs)}."
    return f"### {literal(heading(it.called(key)))}\n\n{literal(it.hint + needs)}"


def _roll(game: Definition, key: str, roll: Roll) -> str:
    alone = list(roll.dice) == ["main"]
    dice = listed(_formula(each if alone else f"{each} ({name})") for name, each in roll.dice.items())
    rows = [
        f"- **{literal(heading(it.name))}** "
        + literal(f"{'otherwise' if it.when is None else f'when {_formula(it.when)}'}. {_effect(game, it)}")
        for it in roll.results
    ]
    return "\n".join(
        [_opening(key, roll), literal(f"Throw {dice}. {_effect(game, roll, dice=False)}"), "", *rows]
    )


def _condition(game: Definition, key: str, it: Condition) -> str:
    unit = it.unit if it.unit != "part" else game.time.unit if game.time.parts_a_day > 1 else "day"
    rolls = listed(game.rolls[each].called(each) for each in it.rolls) or "every roll"
    said = [f"It holds while {_formula(it.when)}."] if it.when else []
    said += [f"It adds {_formula(it.modifier)} to {rolls}."] if it.modifier else []
    said += [
        f"It adds {_formula(each)} to {game.labels.get(name, name)}, for {rolls}."
        for name, each in it.alters.items()
    ]
    said += [f"It stops {rolls}."] if it.stops else []
    if it.lasts:
        said.append(
            f"It lasts for {counted(1, unit) if it.lasts == '1' else f'{_formula(it.lasts)} × {unit}'}."
        )
    return f"**{literal(heading(it.called(key)))}** {literal(it.hint or ' '.join(said))}"


def reference_of(game: Definition) -> dict[str, Json]:
    pages: dict[str, Json] = {f"page-{key}": page.model_dump() for key, page in game.pages.items()}
    tables = [
        f"### {literal(heading(it.called(key)))}\n\n"
        + "\n".join(f"- **{span}** {literal(row.text)}" for span, row in zip(spans(it), it.rows, strict=True))
        for key, it in game.tables.items()
        if not it.secret
    ]
    for title, passages in {
        "Rolls": [_roll(game, key, it) for key, it in game.rolls.items()],
        "Conditions": [_condition(game, key, it) for key, it in game.conditions.items()],
        "Actions": [f"{_opening(key, it)} {literal(_effect(game, it))}" for key, it in game.actions.items()],
        "Tables": tables,
    }.items():
        if passages:
            pages[title.lower()] = {"title": title, "text": "\n\n".join(passages)}
    return pages | ({"items": {"title": "Items", "text": "", "list": "items"}} if game.items else {})
