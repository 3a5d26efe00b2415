"""Small helpers for journal entries that read like sentences."""

from collections.abc import Iterable


def signed(number: int) -> str:
    return f"−{-number}" if number < 0 else f"+{number}"


def plain(number: int) -> str:
    return str(number).replace("-", "−")


def added(number: int) -> str:
    """A later term of a sum: "+ 2" or "− 2"."""
    return f"− {-number}" if number < 0 else f"+ {number}"


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(names: Iterable[str]) -> str:
    *most, last = list(names) or [""]
    return f"{', '.join(most)} and {last}" if most else last


def spaced(field: str) -> str:
    """A field or rule word as it is said: "max_hp" is "max hp"."""
    return field.replace("_", " ").replace("-", " ").replace(".", ": ")
