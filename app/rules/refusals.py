"""The ways a move is turned down. Each carries a sentence that a player can act on."""

from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import JsonValue, ValidationError


class Refusal(Exception):
    """The rules say no, or someone else got there first."""

    def __init__(self, reason: str, **facts: JsonValue) -> None:
        super().__init__(reason)
        self.reason = reason
        self.facts = facts


class NoSeat(Refusal):
    """The caller has no seat at any table."""


class Forbidden(Refusal):
    """This seat may not do that."""


class Missing(Refusal):
    """No such thing, or not this seat's to know. The two must read alike."""


class Malformed(Refusal):
    """The input can't be understood."""


class TooLarge(Refusal):
    """The input is past a stated size."""


class TooFast(Refusal):
    """The caller is past a stated rate. `retry_after` is in seconds."""


def explain(error: ValidationError) -> str:
    return explain_problems(error.errors(include_url=False, include_input=False))


def explain_problems(problems: Sequence[Mapping[str, Any]]) -> str:
    """Name each field at fault and why, without echoing what may be a very long input."""
    causes = []
    for problem in problems[:3]:
        field = ".".join(str(part)[:40] for part in problem["loc"])
        limit = problem.get("ctx", {})
        match problem["type"]:
            case "missing":
                cause = "this is needed"
            case "string_too_short" if limit["min_length"] == 1:
                cause = "this can't be empty"
            case "string_too_long":
                cause = f"this can be at most {limit['max_length']:,} characters long"
            case "extra_forbidden":
                cause = "there is no such field"
            case _:
                cause = problem["msg"].removeprefix("Value error, ").rstrip(".")
        causes.append(f"{field}: {cause}." if field else f"{cause}.")
    return " ".join(causes)
