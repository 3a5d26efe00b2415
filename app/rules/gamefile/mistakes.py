"""What is wrong with a file, in words for someone who doesn't program."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from app.rules.dice.grammar import Unreadable
from app.rules.dice.tree import Unrollable
from app.rules.gamefile.line_numbers import Path
from app.rules.problems import cause_of
from app.rules.refusals import Malformed
from app.rules.words import counted, ended, heading, listed, suggestion

MOST_NAMED = 20
_WANTED = {
    "string_type": "words in quotes",
    "int_type": "a whole number",
    "bool_type": "true or false",
    "list_type": "a list, in square brackets",
    "dict_type": "a table, like { name = … }",
    "model_type": "a table, like { name = … }",
}
A_RANGE = 'A range is two tests, like "main >= 7 and main <= 9"'
# What a formula that can't be read may hold, as rulebooks write it, and what to write instead.
_HABITS = {
    r"=[<>]|<>": "A test is one of ==, !=, <, <=, > and >=",
    r"&|\|": "Join tests with the words and, or and not",
    r"[<>]=?\s*[@\w]+\s*[<>]": A_RANGE,
    r"\d\.\d": "Numbers are whole. For one and a half times, write * 3 / 2",
    r"\d\s*(\+|or (more|less|higher|lower))\s*$": 'To test for so much or more, write "main >= 10"',
    r"\d\s+(part|day|round|roll|turn|hour|minute)s?\s*$": "Give the number alone, and set its unit apart",
}


@dataclass(frozen=True)
class NumberName:
    """What follows an @, like "gold.max"."""

    name: str


@dataclass(frozen=True)
class PartKey:
    """Of a field, a condition, an ask or the like."""

    key: str


@dataclass(frozen=True)
class SettingKey:
    """One of the part that the mistake is in, like "up_to"."""

    key: str


class Wording:
    """A sentence with named values. The builder fills it in, with labels for any names and keys."""

    def __init__(self, sentence: str, **values: object) -> None:
        self.sentence, self.values = sentence, values


class Misfit(ValueError):
    """For a validator whose words for a file wouldn't do beside a form's box."""

    def __init__(self, text: str, in_a_form: Wording) -> None:
        super().__init__(text)
        self.in_a_form = in_a_form


@dataclass(frozen=True)
class Mistake:
    path: Path
    text: str
    line: int = 0
    # The key that it failed to find, if that is what is wrong.
    seeking: str = ""
    # Whether it is a setting that doesn't exist.
    stray: bool = False
    # Its words beside a form's box, where those differ: a form has no TOML to get right.
    in_a_form: Wording | None = field(default=None, compare=False)

    @property
    def place(self) -> str:
        """Rows count from 1: "rolls.dare.results[2].when"."""
        parts = (f"[{part + 1}]" if isinstance(part, int) else f".{part[:40]}" for part in self.path)
        return "".join(parts).removeprefix(".")

    def __str__(self) -> str:
        place = ", ".join(filter(None, (f"line {self.line}" if self.line else "", self.place)))
        return f"{heading(place)}: {ended(self.text)}" if place else ended(heading(self.text))


class Mistaken(Malformed):
    """Its reason has a line for each of the first `mistakes`. `found` has them all."""

    def __init__(self, *mistakes: Mistake) -> None:
        self.found = mistakes
        self.mistakes, more = mistakes[:MOST_NAMED], len(mistakes) - MOST_NAMED
        lines = [*map(str, self.mistakes), *[f"And {counted(more, 'more mistake')}."] * (more > 0)]
        super().__init__(
            "\n".join(lines),
            mistakes=[{"line": it.line, "place": it.place, "text": ended(it.text)} for it in self.mistakes],
        )


def hint(wrong: str, known: Iterable[str]) -> str:
    """The nearest of those known, or else some of them."""
    known = list(known)
    if not known:
        return "There are none to choose from."
    return suggestion(wrong, known) or f"Choose from {listed(known[:14])}."


def with_advice(flaw: Unrollable, formula: str) -> str:
    habits = _HABITS.items() if isinstance(flaw, Unreadable) else ()
    advice = next((advice for habit, advice in habits if re.search(habit, formula)), "")
    return f"{flaw.reason}. {advice}" if advice else flaw.reason


def in_words(problem: Mapping[str, Any]) -> Mistake:
    """One of pydantic's errors. A part of its place in brackets is a union's tag, and isn't in the file."""
    path = tuple(part for part in problem["loc"] if not re.fullmatch(r"<\w+>|\[key\]", str(part)))
    limit, given = problem.get("ctx", {}), problem["input"]
    form: Wording | None = None
    match problem["type"]:
        case "missing":
            text, form = "this is needed, and isn't there", Wording("this can't be empty")
        case "kind" if not isinstance(given, dict):
            text = 'this should be a table with a kind, like { kind = "number" }'
        case "kind" if "kind" not in given:
            text = f"this needs a kind. {hint('', limit['kinds'].split())}"
        case "kind":
            wrong, path = str(given["kind"])[:40], (*path, "kind")
            text = f"there is no kind “{wrong}”. {hint(wrong, limit['kinds'].split())}"
        case "literal_error":
            wrong = given[:40] if isinstance(given, str) else "that"
            text = f"it can't be “{wrong}”. {hint(wrong, re.findall(r'[a-z-]{3,}', limit['expected']))}"
        case "too_long":
            text = f"there can be at most {limit['max_length']:,} of these"
        case "too_short":
            text = f"this needs at least {limit['min_length']}"
            form = Wording("pick or add at least {least}", least=limit["min_length"])
        case "string_too_long":
            text = f"this can be at most {limit['max_length']:,} characters long"
        case "string_too_short":
            text = "this can't be empty"
        case "greater_than_equal":
            text = f"this can't be under {limit['ge']:,}"
        case "less_than_equal":
            text = f"this can't be over {limit['le']:,}"
        case "int_type" | "bool_type" as kind:
            text = f"this should be {_WANTED[kind]}, without quotes"
            form = Wording(
                "this should be a whole number" if kind == "int_type" else "tick this, or clear it"
            )
        case kind if kind in _WANTED:
            text = f"this should be {_WANTED[kind]}"
        case _:
            text = cause_of(problem)
            form = error.in_a_form if isinstance(error := limit.get("error"), Misfit) else None
    return Mistake(path, text, in_a_form=form)
