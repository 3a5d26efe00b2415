"""Fields, rolls, conditions, actions and tables together, and the order that a sheet is worked out in."""

from collections.abc import Iterator
from functools import cached_property
from graphlib import TopologicalSorter
from typing import NamedTuple

from pydantic import Field

from app.rules.kit.defined.fields import AnyField, InventoryField, RatedField, sums_of
from app.rules.kit.defined.lines import Path
from app.rules.kit.defined.parts import Formula, Key, LooseKey, Part
from app.rules.kit.defined.rolls import Action, Condition, Roll, Table


class Step(NamedTuple):
    """A formula that gives a name its number."""

    path: Path
    formula: Formula

    @property
    def starts(self) -> bool:
        """Only a new character's."""
        return self.path[-1] == "start"


class Rulebook(Part):
    fields: dict[Key, AnyField] = Field({}, max_length=100)
    rolls: dict[LooseKey, Roll] = Field({}, max_length=50)
    conditions: dict[Key, Condition] = Field({}, max_length=40)
    actions: dict[LooseKey, Action] = Field({}, max_length=30)
    tables: dict[LooseKey, Table] = Field({}, max_length=50)

    @cached_property
    def labels(self) -> dict[str, str]:
        """By everything that may follow @ on a sheet."""
        labels = {key: each.called(key) for key, each in self.conditions.items()}
        for key, field in self.fields.items():
            for name in field.names(key):
                labels[name] = f"{field.called(key)} {name.partition('.')[2].replace('_', ' ')}".strip()
            if isinstance(field, RatedField):
                labels |= {f"{key}.{word}": entry for word, entry in field.by_word.items()}
        return labels

    @cached_property
    def inventory(self) -> tuple[str, InventoryField] | None:
        return next(((key, it) for key, it in self.fields.items() if isinstance(it, InventoryField)), None)

    @cached_property
    def pinned(self) -> list[str]:
        """If none is marked: the first two counters that have a max, and the first numbers."""
        fields = self.fields.items()
        marked = [key for key, it in fields if it.pinned and it.kind not in ("text", "rated")]
        counters = [key for key, it in fields if it.kind == "counter" and it.max is not None]
        return marked or counters[:2] + [key for key, it in fields if it.kind in ("number", "derived")][:6]

    @cached_property
    def picked_from(self) -> list[str]:
        """The fields that some roll asks to pick among."""
        asks = [ask for roll in self.rolls.values() for ask in roll.ask.values()]
        return list(dict.fromkeys(key for ask in asks if ask.kind == "field" for key in ask.of))

    @cached_property
    def steps(self) -> dict[str, Step]:
        steps = {
            name: Step(("fields", key, setting), formula)
            for key, field in self.fields.items()
            for setting, name, formula in sums_of(key, field)
        }
        held = {key: each.when for key, each in self.conditions.items() if each.when is not None}
        return steps | {key: Step(("conditions", key, "when"), when) for key, when in held.items()}

    def needed_by(self, name: str) -> Iterator[str]:
        for reference in self.steps[name].formula.tree.references:
            whole = reference.partition(".")[0]
            if reference in self.steps:
                yield reference
            elif whole in self.steps and isinstance(self.fields.get(whole), RatedField):
                yield whole

    @cached_property
    def order(self) -> list[tuple[str, Step]]:
        """The file's order, with whatever a step needs brought before it. Raises CycleError."""
        TopologicalSorter({name: list(self.needed_by(name)) for name in self.steps}).prepare()
        placed: dict[str, Step] = {}

        def place(name: str) -> None:
            if name not in placed:
                for needed in self.needed_by(name):
                    place(needed)
                placed[name] = self.steps[name]

        for name in self.steps:
            place(name)
        return list(placed.items())
