"""The ways a move is turned down. Each carries a sentence that a player can act on."""

from collections.abc import Sequence

from pydantic import JsonValue, ValidationError

from app.rules.problems import Problem, cause_of, sentence_of

# Pydantic lists all its findings or none, and a million would take a gigabyte.
MOST_NAMED, MOST_LISTED = 3, 10_000


class Refusal(Exception):
    """The rules say no, or someone else got there first."""

    def __init__(self, reason: str, **facts: JsonValue) -> None:
        super().__init__(reason)
        self.reason = reason
        self.facts = facts


class SecretRefusal(Refusal):
    """Its reason is for the narrator alone, so Hide secrets covers it."""


class PastBounds(Refusal):
    """The move would leave something that the world's models don't allow."""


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


class Explanation(str):
    """Names the fields at fault, for a script. A page says it `plainly`."""

    plainly: str


def plainly(refusal: Refusal) -> str:
    return refusal.reason.plainly if isinstance(refusal.reason, Explanation) else refusal.reason


def explain(error: ValidationError) -> Explanation:
    if (count := error.error_count()) > MOST_LISTED:
        explanation = Explanation(f"It has {count:,} things wrong with it.")
        explanation.plainly = str(explanation)
        return explanation
    return explain_problems(error.errors(include_url=False, include_input=False))


def explain_problems(problems: Sequence[Problem]) -> Explanation:
    """Name each field at fault and why, without echoing what may be a very long input."""
    causes = []
    for problem in problems[:MOST_NAMED]:
        field, cause = ".".join(str(part)[:40] for part in problem["loc"]), cause_of(problem).rstrip(".")
        causes.append(f"{field}: {cause}." if field else f"{cause}.")
    explanation = Explanation(" ".join(causes))
    explanation.plainly = " ".join(dict.fromkeys(map(sentence_of, problems[:MOST_NAMED])))
    return explanation
