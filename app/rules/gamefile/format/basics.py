"""What every part of a file is made of: keys, numbers, formulas, and tables that know their keys."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import reduce
from itertools import chain, count
from operator import or_
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Discriminator,
    Field,
    PlainSerializer,
    PlainValidator,
    StringConstraints,
    Tag,
    ValidationInfo,
    model_validator,
)

from app.rules.dice.grammar import read
from app.rules.dice.tree import Node, Number, Unrollable
from app.rules.gamefile.mistakes import Mistake, Mistaken, hint, with_advice
from app.rules.model import NAME_LENGTH, Line, Model, Name

LARGEST = 999_999
LONGEST_KEY = 40
# Characters, over a whole file. It bounds the time to read one, and to work a sheet out.
FORMULA_ROOM = 100_000


@dataclass
class Reading:
    """The context that a file is validated in."""

    # By the identity of the table that holds it, each unknown key and what to say of it.
    strays: dict[tuple[int, object], str] = field(default_factory=dict)
    room: int = FORMULA_ROOM


class Block(BaseModel):
    model_config = Model.model_config | ConfigDict(frozen=True, strict=True)

    @model_validator(mode="before")
    @classmethod
    def _set_strays_aside(cls, given: Any, info: ValidationInfo) -> Any:
        if not (isinstance(given, dict) and isinstance(info.context, Reading)):
            return given
        known, strays = cls.model_fields, info.context.strays
        for key in given:
            if key not in known and len(strays) < 100:
                strays[id(given), key] = f"there is no such setting. {hint(key, known)}"
        return {key: value for key, value in given.items() if key in known}


class Labelled(Block):
    label: Annotated[Line, StringConstraints(max_length=120)] = Field("", description="By default, its key.")
    hint: Line = ""

    def called(self, key: str) -> str:
        return self.label.strip() or key.replace("_", " ")


class Named(Block):
    """One of a list. Whatever a campaign holds of it is under its `identity`, so its name may change."""

    name: Name
    id: Name | None = Field(
        None, description="By default, its name. On renaming it, give its first name here."
    )

    @property
    def identity(self) -> str:
        return self.id or self.name


def spare_id(name: str, taken: Collection[str]) -> str:
    """For a newcomer whose name is the id of something that has been renamed."""
    numbered = (f"{name[: NAME_LENGTH - 6]} #{number}" for number in count(2))
    return next(id for id in chain([name], numbered) if id not in taken)


class Formula(str):
    """As it is written. One that can't be read has a `flaw`, and the rest of its file is still checked."""

    tree: Node
    flaw: str

    @classmethod
    def of(cls, written: str) -> "Formula":
        formula = cls(written)
        try:
            formula.tree, formula.flaw = read(written, stored=True), ""
        except Unrollable as flaw:
            formula.tree, formula.flaw = Number(0), with_advice(flaw, written)
        return formula


def references_in(held: object) -> Iterator[str]:
    """Whatever follows an @ in any formula of a block, or of a list or table of blocks."""
    if isinstance(held, Formula):
        yield from held.tree.references
    elif isinstance(held, Block):
        yield from references_in([getattr(held, setting) for setting in type(held).model_fields])
    elif isinstance(held, dict | list):
        for each in held.values() if isinstance(held, dict) else held:
            yield from references_in(each)


def _formula(given: object, info: ValidationInfo) -> Formula:
    if type(given) is int and abs(given) > LARGEST:
        raise ValueError(f"a number can be at most {LARGEST:,}")
    if not isinstance(given, str) and type(given) is not int:
        raise ValueError('a formula is a whole number, or is in quotes, like "2d6 + 1"')
    if isinstance(info.context, Reading):
        info.context.room -= len(str(given))
        if info.context.room < 0:
            raise Mistaken(Mistake((), f"a file's formulas can come to at most {FORMULA_ROOM:,} characters"))
    return Formula.of(str(given))


def _as_written(formula: Formula) -> str:
    # Not `str.__str__` itself. Pydantic would work out its signature for every field, and leave 4 MB behind.
    return str.__str__(formula)


def _key(marks: str) -> AfterValidator:
    def checked(key: str) -> str:
        if not re.fullmatch(rf"[^\W\d_][\w{marks}]{{0,{LONGEST_KEY - 1}}}", key):
            mended = re.sub(r"^[\d_]+", "", re.sub(r"\W+", "_", key)).strip("_")[:LONGEST_KEY] or "name"
            raise ValueError(
                f"a key is a letter, then up to {LONGEST_KEY - 1} letters, digits or _. "
                f"Try “{mended}”, and put the wording in its label"
            )
        return key

    return AfterValidator(checked)


def by_kind(*models: type[Block]) -> Any:
    """A union, told apart by `kind`."""
    kinds = {model.model_fields["kind"].default: model for model in models}

    def tag(given: Any) -> str | None:
        kind = given.get("kind") if isinstance(given, dict) else getattr(given, "kind", None)
        return f"<{kind}>" if isinstance(kind, str) else None

    return Annotated[
        reduce(or_, (Annotated[model, Tag(f"<{kind}>")] for kind, model in kinds.items())),
        Discriminator(
            tag,
            custom_error_type="kind",
            custom_error_message="its kind is one of: {kinds}",
            custom_error_context={"kinds": " ".join(kinds)},
        ),
    ]


def or_just(key: str) -> BeforeValidator:
    """Lets plain words stand for a table with only this key."""
    return BeforeValidator(lambda given: {key: given} if isinstance(given, str) else given)


Whole = Annotated[int, Field(ge=-LARGEST, le=LARGEST)]
# What follows @ in a formula.
Key = Annotated[str, _key("")]
# Of a roll, an action, a table or a page, which no formula names.
LooseKey = Annotated[str, _key("-")]
Sum = Annotated[
    Formula, PlainValidator(_formula, json_schema_input_type=str | int), PlainSerializer(_as_written)
]
# Written, and drawn, as its name alone, unless it has an id.
JustNamed = Annotated[Named, or_just("name"), PlainSerializer(lambda it: it.name)]
Sums = Annotated[dict[Name, Sum], Field(max_length=12)]
# By field, what an item, a foe or a list's entry starts with.
Presets = Annotated[dict[Key, bool | Whole | Line], Field(max_length=40)]
Show = Annotated[Sum | None, Field(description="A test. While it fails, this isn't shown and can't be used.")]
MOST_KEYS = 50
Keys = Annotated[list[Name], Field(max_length=MOST_KEYS)]
