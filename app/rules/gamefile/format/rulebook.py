"""Fields, rolls, conditions, actions and tables together, and the order that a sheet is worked out in."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from graphlib import TopologicalSorter
from typing import NamedTuple

from pydantic import Field

from app.rules.dice.tree import Number
from app.rules.gamefile.format.asks import AnyAsk, AskCard, AskField, AskItem, AskPick, AskTarget, AskTrack
from app.rules.gamefile.format.basics import Block, Formula, Key, Labelled, LooseKey, Named
from app.rules.gamefile.format.fields import (
    AnyField,
    ChoiceField,
    InventoryField,
    PicksField,
    RatedField,
    sums_of,
)
from app.rules.gamefile.format.lists import Catalogue
from app.rules.gamefile.format.rolls import Action, Condition, Roll
from app.rules.gamefile.format.tables import Table
from app.rules.gamefile.line_numbers import Path
from app.rules.records.cards import MOST_BOXES

# What a companion's formulas call the character whom it follows.
OWNER = "owner"
NOTHING = Formula("0")
NOTHING.tree, NOTHING.flaw = Number(0), ""


class Step(NamedTuple):
    """A formula that gives a name its number."""

    path: Path
    formula: Formula

    @property
    def starts(self) -> bool:
        """Only a new character's."""
        return self.path[2] in ("start", "starts")

    @property
    def setting(self) -> object:
        return self.path[2]


@dataclass(frozen=True, eq=False)
class Books:
    """All the rulebooks of one file. Whatever has fields has one."""

    character: "Rulebook"
    item: "Rulebook"
    lists: Mapping[str, Catalogue]
    # By list and entry. The entry "" stands for any that a player writes.
    entries: Mapping[str, Mapping[str, "Rulebook"]]
    companions: Mapping[str, "Rulebook"]
    foes: Mapping[str, "Rulebook"]
    # Whatever follows an @ anywhere in the file.
    read: frozenset[str]
    # By kind. The kind "" stands for the table's plain tracks.
    tracks: Mapping[str, "Rulebook"]

    @cached_property
    def summed(self) -> list[str]:
        """The items' numbers that some formula may add up over an inventory."""
        return [name for name in self.item.labels if any(it.endswith(f".{name}") for it in self.read)]


def within(key: str, label: str, labels: Mapping[str, str]) -> dict[str, str]:
    return {f"{key}.{name}": f"{label} {each}" for name, each in labels.items()}


class Rulebook(Block):
    fields: dict[Key, AnyField] = Field({}, max_length=100)
    rolls: dict[LooseKey, Roll] = Field({}, max_length=300)
    conditions: dict[Key, Condition] = Field({}, max_length=100)
    actions: dict[LooseKey, Action] = Field({}, max_length=200)
    tables: dict[LooseKey, Table] = Field({}, max_length=1000)

    def join(self, books: Books, linked: Mapping[str, "Rulebook"], given: Mapping[str, str] = {}) -> None:
        vars(self).update(books=books, linked=linked, given=given)

    @cached_property
    def books(self) -> Books:
        return Books(self, Rulebook(), {}, {}, {}, {}, frozenset(), {})

    @cached_property
    def linked(self) -> Mapping[str, "Rulebook"]:
        """By key, the sheets that its formulas always read, such as the crew's."""
        return {}

    @cached_property
    def given(self) -> Mapping[str, str]:
        """The labels of numbers that come from no field, such as an item's tags."""
        return {}

    @cached_property
    def labels(self) -> dict[str, str]:
        """By everything that may follow @ on a sheet."""
        labels = dict(self.given)
        for key, book in self.linked.items():
            labels |= within(key, book.called(key) if isinstance(book, Labelled) else key, book.labels)
        for key, field in self.fields.items():
            if isinstance(field, InventoryField):
                labels |= within(key, field.called(key), self.books.item.labels)
            if isinstance(field, ChoiceField):
                labels |= {f"{key}.{word}": option.name for word, option in field.by_word.items()}
            if isinstance(field, PicksField) and field.of in self.books.lists:
                labels |= within(key, field.called(key), self.books.entries[field.of][""].labels)
                for entry in self.books.lists[field.of].entries:
                    name, book = f"{key}.{entry.key}", self.books.entries[field.of][entry.key]
                    labels |= {name: entry.name} | within(name, entry.name, book.labels)
        return labels | self.own_labels

    @cached_property
    def blanks(self) -> dict[str, int]:
        """Formulas read 0 for an entry that isn't picked, or a tag that an item lacks."""
        endings = {name.split(".", at)[-1] for name in self.books.read for at in range(name.count(".") + 1)}
        return dict.fromkeys(sorted(endings & self.labels.keys() - self.own_labels.keys()), 0)

    def reached_by(self, ask: AnyAsk) -> list["Rulebook"]:
        """The rulebooks of whatever may answer it."""
        books = self.books
        if isinstance(ask, AskItem):
            return [books.item]
        if isinstance(ask, AskPick) and isinstance(field := self.fields.get(ask.of), PicksField):
            return list(books.entries.get(field.of, {}).values())
        if isinstance(ask, AskCard):
            return [card_book()]
        if isinstance(ask, AskTrack):
            return [book for kind, book in books.tracks.items() if not ask.of or kind in ask.of]
        if isinstance(ask, AskTarget):
            party = [books.character, *books.companions.values()] if ask.among != "foes" else []
            return [*party, *(books.foes.values() if ask.among != "party" else ())]
        return []

    def offered_by(self, ask: AskField) -> dict[str, str]:
        """By what follows the dot in @skill.climb, each number that it offers."""
        found: dict[str, str] = {}
        for key in ask.of:
            if isinstance(field := self.fields.get(key), RatedField):
                found |= {word: f"{key}.{word}" for word in field.by_word}
        return found | {key: key for key in ask.of}

    def lists_beside(self, ask: AskField) -> list[str]:
        """The other rated lists, where an entry that it offers may have a namesake."""
        rated = [key for key, field in self.fields.items() if isinstance(field, RatedField)]
        return [key for key in rated if key not in ask.of] if set(rated) & set(ask.of) else []

    def asked(self, asks: Mapping[str, AnyAsk]) -> dict[str, str]:
        """By everything that these let follow @, its label."""
        labels: dict[str, str] = {}
        for key, ask in asks.items():
            for book in self.reached_by(ask):
                labels |= within(key, ask.called(key), book.labels)
            if isinstance(ask, AskField):
                beside = {it: self.fields[it].called(it) for it in self.lists_beside(ask)}
                offered = {word: self.labels.get(it, it) for word, it in self.offered_by(ask).items()}
                labels |= within(key, ask.called(key), offered | beside)
            for name in ask.names(key):
                labels[name] = f"{ask.called(key)} {name.partition('.')[2].replace('_', ' ')}".strip()
        return labels

    @cached_property
    def own_labels(self) -> dict[str, str]:
        """Of its own fields and conditions."""
        labels = {key: each.called(key) for key, each in self.conditions.items()}
        for key, field in self.fields.items():
            for name in field.names(key):
                labels[name] = f"{field.called(key)} {name.partition('.')[2].replace('_', ' ')}".strip()
            if isinstance(field, RatedField):
                labels |= {f"{key}.{word}": entry for word, entry in field.by_word.items()}
        return labels

    @property
    def named_lists(self) -> dict[tuple[str, ...], tuple[str, Sequence[Named]]]:
        """By its path, each list of things that have ids, and what it is called."""
        found: dict[tuple[str, ...], tuple[str, Sequence[Named]]] = {}
        parts: dict[tuple[str, ...], Labelled] = {("fields", key): it for key, it in self.fields.items()}
        for key, roll in self.rolls.items():
            parts |= {("rolls", key, "ask", name): ask for name, ask in roll.ask.items()}
        for path, it in parts.items():
            for setting in ("entries", "options"):
                if hasattr(it, setting):
                    found[*path, setting] = it.called(path[-1]), getattr(it, setting)
        return found

    @cached_property
    def inventories(self) -> dict[str, InventoryField]:
        return {key: it for key, it in self.fields.items() if isinstance(it, InventoryField)}

    @cached_property
    def inventory(self) -> tuple[str, InventoryField] | None:
        """The first."""
        return next(iter(self.inventories.items()), None)

    def place_of(self, place: str) -> str:
        """An item that names no inventory of this sheet lies in the first."""
        return place if place in self.inventories else next(iter(self.inventories), "")

    @cached_property
    def money(self) -> str | None:
        return next((it.money for it in self.inventories.values() if it.money), None)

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
        asks = [ask for deed in (*self.rolls.values(), *self.actions.values()) for ask in deed.ask.values()]
        return list(dict.fromkeys(key for ask in asks if ask.kind == "field" for key in ask.of))

    @cached_property
    def steps(self) -> dict[str, Step]:
        steps = {
            name: Step(("fields", key, setting), formula)
            for key, field in self.fields.items()
            for setting, name, formula in sums_of(key, field)
        }
        for key, field in self.fields.items():
            if isinstance(field, RatedField):
                # The list's own step only waits for its entries, whose sum it is.
                steps[key] = Step(("fields", key, "start"), NOTHING)
                for word, entry in field.by_word.items():
                    setting = ("starts", entry) if entry in field.starts else ("start",)
                    steps[f"{key}.{word}"] = Step(("fields", key, *setting), field.start_of(word) or NOTHING)
        held = {key: each.when for key, each in self.conditions.items() if each.when is not None}
        places = {key: at for at, key in enumerate(self.fields)}
        steps = dict(sorted(steps.items(), key=lambda pair: places[pair[0].partition(".")[0]]))
        return steps | {key: Step(("conditions", key, "when"), when) for key, when in held.items()}

    def needed_by(self, name: str) -> list[str]:
        field = self.fields.get(name)
        if isinstance(field, RatedField):
            return list(field.names(name)[1:])
        return [
            each for each in dict.fromkeys(self.steps[name].formula.tree.references) if each in self.steps
        ]

    @cached_property
    def order(self) -> list[tuple[str, Step]]:
        """The file's order, with whatever a step needs brought before it. Raises CycleError."""
        needs = {name: self.needed_by(name) for name in self.steps}
        TopologicalSorter(needs).prepare()
        placed: dict[str, Step] = {}
        waiting = list(reversed(self.steps))
        while waiting:
            if unplaced := [each for each in needs[waiting[-1]] if each not in placed]:
                waiting += reversed(unplaced)
            else:
                name = waiting.pop()
                placed.setdefault(name, self.steps[name])
        return list(placed.items())

    @cached_property
    def running(self) -> list[tuple[str, Step]]:
        """The steps that are worked out afresh for every sheet."""
        return [(name, step) for name, step in self.order if not step.starts]


@cache
def card_book() -> Rulebook:
    """What an ask for a card reads and changes. Made at first use, since it needs the formulas' parser."""
    return Rulebook.model_validate(
        {
            "fields": {
                "boxes": {"kind": "number", "min": 0, "max": MOST_BOXES},
                "ticked": {"kind": "counter", "label": "ticked boxes", "max": "@boxes"},
                "free": {"kind": "derived", "label": "free boxes", "formula": "@boxes - @ticked"},
            }
        }
    )


@cache
def empty_book() -> Rulebook:
    return Rulebook()
