"""Checks an imported undo image against the shape of the place that undo would put it."""

from functools import cache, cached_property
from types import UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from pydantic import BaseModel, TypeAdapter, ValidationError

from app.rules.changes import Change
from app.rules.refusals import explain
from app.rules.world import RECORDS, AnyWorld
from app.table.files.formats import is_kept_back


class _Shape:
    """A type within a world, and the types that a key leads to from it."""

    def __init__(self, annotation: Any) -> None:
        self.annotation = annotation

    @cached_property
    def adapter(self) -> TypeAdapter[Any]:
        return TypeAdapter(self.annotation)

    @cached_property
    def _inner(self) -> list[tuple[str | None, "_Shape"]]:
        return _inside(self.annotation)

    def at(self, key: str) -> list["_Shape"]:
        return [shape for name, shape in self._inner if name is None or name == key]


_ANYTHING = _Shape(Any)


def _inside(annotation: Any) -> list[tuple[str | None, _Shape]]:
    """By field name, or by None for any key."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _inside(arguments[0])
    if origin in (Union, UnionType):
        return [inner for member in arguments for inner in _inside(member)]
    if origin is dict:
        return [(None, _Shape(arguments[1]))]
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        annotation.model_rebuild()
        return [(name, _Shape(field.rebuild_annotation())) for name, field in annotation.model_fields.items()]
    return [] if origin or annotation in (str, int, bool, type(None)) else [(None, _ANYTHING)]


_shape_of = cache(_Shape)


def flaw_in(world: type[AnyWorld], change: Change) -> str | None:
    path = change["path"]
    images: list[Any] = [image for side, image in change.items() if side in ("before", "after")]
    if not path or not images:
        return "it names no change"
    where = ".".join(path)[:120]
    record = path[0] in RECORDS
    if is_kept_back(change) or (record and (len(path) == 1 or path[2:] == ["id"])):
        return f"undo never changes {where}"
    shapes = [_shape_of(world)]
    for key in path:
        shapes = [inner for shape in shapes for inner in shape.at(key)]
    if not shapes:
        return f"this game has no {where}"
    if "within" in change:
        # A passage needn't fit the place by itself. Undo checks the whole text that it makes.
        sound = [type(image) for image in images] == [str, str] and change["within"]["at"] >= 0
        return None if sound else f"{where} holds no passage of a text"
    for image in images:
        causes = [_misfit(shape, image) for shape in shapes]
        if all(causes):
            return f"{where}: {causes[0]}"
        if record and len(path) == 2 and image["id"] != path[1]:
            return f"{where} holds another id"
    return None


def _misfit(shape: _Shape, image: object) -> str | None:
    try:
        shape.adapter.validate_python(image)
    except ValidationError as error:
        return explain(error).rstrip(".")
    return None
