"""Reads a foe's stats from prose, by a pattern such as "{hp} HP, {armour} Armor"."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from app.rules.caches import by_weight

_SLOT = re.compile(r"\{(\w+)\}")
_NUMBER = r"(?<![\d.])([-−+]?\d{1,6})(?!\d|\.\d)"
# Markdown's emphasis, and the colons and bars that stand between a word and its number.
_DRESSING = re.compile(r"[*_`:|]")
_BLOT = "#"


@dataclass(frozen=True)
class StatLine:
    found: dict[str, int | str]
    # The paragraph that they were read from.
    source: str


def slots_in(pattern: str) -> list[str]:
    return _SLOT.findall(pattern)


def parts_of(pattern: str) -> list[str]:
    return [part.strip() for part in re.split(r"[,;]", pattern) if part.strip()]


def _bare(text: str) -> str:
    return re.sub(r"[^\S\n]+", " ", _DRESSING.sub(" ", text))


@by_weight(50_000)
def _finder(part: str, texts: frozenset[str]) -> re.Pattern[str]:
    """The file's own words are escaped and nothing nests, so no pattern can make a search slow."""
    pieces = []
    for at, piece in enumerate(_SLOT.split(part)):
        if at % 2:
            pieces.append(r"([^\n]{1,300})" if piece in texts else _NUMBER)
        else:
            pieces += map(re.escape, _bare(piece).split())
    # A word of the pattern is never part of a longer one, but "d{die}" is found in "d6".
    start, end = r"(?<![^\W\d])" * part[0].isalpha(), r"(?![^\W\d])" * part[-1].isalpha()
    return re.compile(start + " ?".join(pieces) + end, re.IGNORECASE)


def _read(pattern: str, texts: frozenset[str], paragraph: str) -> dict[str, int | str]:
    found: dict[str, int | str] = {}
    left, rest = _bare(paragraph), ""
    # The same, with what has been read blotted out, so that "d{first}, d{second}" finds two dice.
    unread = left
    for part in parts_of(pattern):
        slots = slots_in(part)
        if _SLOT.fullmatch(part) and slots[0] in texts:
            rest = slots[0]
        elif match := _finder(part, texts).search(unread):
            for at, key in enumerate(slots, 1):
                said = left[match.start(at) : match.end(at)]
                found[key] = said.strip() if key in texts else int(said.replace("−", "-"))
            # A part that fills a whole clause is used up. One within a clause, like a weapon's die, stays.
            before, after = left[: match.start()], left[match.end() :]
            if before.rstrip(" ")[-1:] in ",;\n" and after.lstrip(" ")[:1] in ",;.\n":
                left, blot = before + after, ""
            else:
                blot = _BLOT * len(match[0])
            unread = unread[: match.start()] + blot + unread[match.end() :]
    if rest and found:
        found[rest] = ", ".join(filter(None, (each.strip(" .") for each in re.split(r"[,;\n]", left))))
    return found


def read_stats(pattern: str, text: str, texts: Collection[str] = ()) -> StatLine:
    """From the first paragraph that has most of the pattern's parts, in any order. `texts` take words."""
    read = (
        StatLine(_read(pattern, frozenset(texts), each), each.strip()) for each in re.split(r"\n\s*\n", text)
    )
    best = max(read, key=lambda it: len(it.found))
    return best if best.found else StatLine({}, "")
