"""The base model and field types that every stored shape and every move is built from."""

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    GetCoreSchemaHandler,
    StringConstraints,
    ValidationError,
)
from pydantic_core import CoreSchema

from app.rules.refusals import Malformed, explain

NAME_LENGTH = 120
LINE_LENGTH = 500
TEXT_LENGTH = 50_000

Json = dict[str, Any]
# A part of a view: JSON, typed by a TypedDict.
Shown = Mapping[str, Any]
PLAIN = frozenset({str, int, bool, type(None)})
# CPython shares fewer keys than this between dicts.
_SHARED_KEYS = 30


class summary(property):
    """A small property of a world. Views that read it are kept while it is equal, whatever went into it."""


def one_kind_of_newline(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def on_one_line(text: str) -> str:
    return one_kind_of_newline(text).replace("\n", " ")


Id = Annotated[str, StringConstraints(min_length=1, max_length=64)]
Name = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=NAME_LENGTH),
    AfterValidator(on_one_line),
]
Line = Annotated[str, StringConstraints(max_length=LINE_LENGTH), AfterValidator(on_one_line)]
Text = Annotated[str, StringConstraints(max_length=TEXT_LENGTH), AfterValidator(one_kind_of_newline)]
Count = Annotated[int, Field(ge=0, le=9999)]


def _stop_at_the_first_error(schema: Any, model: type) -> None:
    """In each of a model's collections. A megabyte of `{},` would make millions of errors, and a gigabyte."""
    if not isinstance(schema, dict) or (schema["type"] == "model" and schema["cls"] is not model):
        return
    if schema["type"] in ("list", "dict", "set", "tuple"):
        schema["fail_fast"] = True
    inner = [schema.get(key) for key in ("schema", "items_schema", "values_schema")]
    for each in (*inner, *schema.get("choices", ()), *dict(schema.get("fields", {})).values()):
        _stop_at_the_first_error(each, model)


class Model(BaseModel):
    # Built on first use: a table plays one game, and start-up needn't pay for four.
    model_config = ConfigDict(
        extra="forbid", defer_build=True, allow_inf_nan=False, hide_input_in_errors=True
    )

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        schema = handler(source)
        _stop_at_the_first_error(handler.resolve_ref_schema(schema), cls)
        return schema

    def show(self, *fields: str) -> Json:
        """Only these fields, as JSON. Views name what they show, so a new field starts out hidden."""
        shown = {field: getattr(self, field) for field in fields}
        # Most are JSON as they stand, and dumping them was much of a view's cost.
        if nested := {field for field, value in shown.items() if type(value) not in PLAIN}:
            shown |= self.model_dump(mode="json", include=nested)
        return shown

    def amend(self, values: Json) -> None:
        """Set fields from a user's input, checked as the model checks them."""
        try:
            checked = self.model_validate(self.model_dump(mode="json") | values)
        except ValidationError as error:
            raise Malformed(explain(error)) from None
        for field in values:
            setattr(self, field, getattr(checked, field))


def slim(value: object) -> None:
    """Lets the models of a world at rest share their field names, which are half of its memory."""
    if isinstance(value, Model):
        share_names(value)
        value = vars(value)
    for each in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        if type(each) not in PLAIN:
            slim(each)


def share_names(model: Model) -> None:
    # Setting a field adds its name, which a full set has already.
    if model.__pydantic_fields_set__ == (every := _fields_of(type(model))):
        object.__setattr__(model, "__pydantic_fields_set__", every)
    object.__setattr__(model, "__dict__", lean(vars(model)))


@cache
def _fields_of(model: type[Model]) -> set[str]:
    return set(model.model_fields)


def lean(values: Json) -> Json:
    """An equal dict in under half the memory. Its keys must be the code's own, not ids or users' words."""
    if len(values) >= _SHARED_KEYS:
        return values
    twin = _blank(*values).copy()
    twin.update(values)
    return twin


@lru_cache(maxsize=2048)
def _blank(*keys: str) -> Json:
    """The instances of a class share one table of keys (PEP 412), and so do copies of their dicts."""
    shape = type("Shape", (), {})

    def filled() -> object:
        instance = shape()
        for key in keys:
            setattr(instance, key, None)
        return instance

    filled()
    # A class's first instances are given spare room, a little less each.
    for _ in range(_SHARED_KEYS):
        shape()
    return vars(filled())
