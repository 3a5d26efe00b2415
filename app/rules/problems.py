"""Pydantic's findings in our own words. None of its messages is passed on: they are for programmers."""

from collections.abc import Mapping
from typing import Any, get_args

from pydantic_core.core_schema import ErrorType

from app.rules.words import heading, spaced

Problem = Mapping[str, Any]

# What a bounded collection holds, where its field's name isn't that plural already.
THINGS = {
    "against": "foes",
    "asked": "answers",
    "bestiary": "creatures",
    "borrowed": "pieces of borrowed tackle",
    "dice": "dice",
    "earlier": "changes of calendar",
    "food": "foods",
    "formerly": "former titles",
    "gear": "pieces of gear",
    "good": "good subjects",
    "keep": "choices of what to keep",
    "landed": "landed catches",
    "lose": "things to lose",
    "poor": "poor subjects",
    "side": "fighters on a side",
    "spent": "spent tokens",
    "trail": "hexes in the trail",
    "weather": "kinds of weather",
    "written": "written answers",
}

_BY_TYPE = {
    "must be filled in": "missing",
    "must be a whole number": "int_type int_parsing int_from_float",
    "is too large a number": "int_parsing_size",
    "must be a number": "float_type float_parsing finite_number",
    "must be text": "string_type string_unicode",
    "must be true or false": "bool_type bool_parsing",
    "must be a list": "list_type tuple_type set_type frozen_set_type",
    "must be a set of names and values": "dict_type model_type model_attributes_type dataclass_type",
    "must be a date": "date_type date_parsing date_from_datetime_parsing date_from_datetime_inexact",
    "must be a time of day": "time_type time_parsing",
    "must be a date and time": "datetime_type datetime_parsing datetime_from_date_parsing",
    "needs a time zone": "timezone_aware",
    "must be a web address": "url_type url_parsing url_syntax_violation url_scheme",
    "isn't written in the right form": "string_pattern_mismatch",
    "is nested too deeply": "recursion_loop",
}
_FLAWS = {kind: words for words, kinds in _BY_TYPE.items() for kind in kinds.split()}
_BOUNDS = {
    "greater_than": ("gt", "must be over {}"),
    "greater_than_equal": ("ge", "can't be under {}"),
    "less_than": ("lt", "must be under {}"),
    "less_than_equal": ("le", "can't be over {}"),
    "multiple_of": ("multiple_of", "must be a multiple of {}"),
    "string_too_short": ("min_length", "must be at least {} characters long"),
    "string_too_long": ("max_length", "can be at most {} characters long"),
    "bytes_too_long": ("max_length", "can be at most {} bytes long"),
}
_PYDANTICS = frozenset(get_args(ErrorType))


def cause_of(problem: Problem) -> str:
    """To follow the field's path."""
    if problem["type"] == "missing":
        return "this is needed"
    if problem["type"] == "extra_forbidden":
        return "there is no such field"
    return _whole(problem) or f"this {_flaw(problem)}"


def sentence_of(problem: Problem) -> str:
    """For a person, who sees no path."""
    name = _name(problem)
    if not name or _whole(problem):
        return f"{heading(cause_of(problem).rstrip('.'))}."
    if problem["type"] == "missing":
        return f"Choose or fill in the {spaced(name)} first."
    if problem["type"] == "extra_forbidden":
        return f"There is no such thing as “{name}” here."
    return f"The {spaced(name)} {_flaw(problem)}."


def _name(problem: Problem) -> str:
    """A place may also hold a position, a union's member as `list[str]` or `<kind>`, and `[key]`."""
    names = [part for part in problem["loc"] if isinstance(part, str) and not part.endswith(("]", ">"))]
    return names[-1][:40] if names else ""


def _whole(problem: Problem) -> str:
    """The causes that need no subject, such as a validator's own words."""
    facts, name = problem.get("ctx", {}), _name(problem)
    things = THINGS.get(name) or (spaced(name) if name.endswith("s") else "of these")
    match problem["type"]:
        case "too_long":
            return f"there can be at most {facts['max_length']:,} {things}"
        case "too_short" if things == "of these":
            return f"there must be at least {facts['min_length']:,} of these"
        case "too_short":
            return f"there are too few {things}: the least is {facts['min_length']:,}"
        case "value_error" | "assertion_error":
            return str(facts["error"])
        case "json_invalid":
            return f"Invalid JSON: {facts['error']}"
    return "" if problem["type"] in _PYDANTICS else str(problem["msg"])


def _flaw(problem: Problem) -> str:
    kind, facts = problem["type"], problem.get("ctx", {})
    if kind == "string_too_short" and facts["min_length"] == 1:
        return "can't be empty"
    if kind in ("literal_error", "enum"):
        return f"must be {facts['expected']}"
    if kind in _BOUNDS:
        fact, words = _BOUNDS[kind]
        return words.format(f"{bound:,}" if isinstance(bound := facts[fact], int | float) else bound)
    return _FLAWS.get(kind, "can't be that")
