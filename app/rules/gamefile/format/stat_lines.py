"""Reads a foe's stats from prose, by a pattern such as "{hp} HP, {armour} Armor"."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from app.rules.caches import by_weight

# With a question mark, it is one that many foes lack.
_SLOT = re.compile(r"\{(\w+)\??\}")
_NUMBER = r"(?<![\d.])([-−+]?\d{1,6})(?!\d|\.\d)"
# Markdown's emphasis, and the colons and bars that stand between a word and its number.
_DRESSING = re.compile(r"[*_`:|]")
_BLOT = "#"
_BULLET = re.compile(r"^[ \t>]*+[-*+•][ \t]+", re.MULTILINE)
_HEADING = re.compile(r"^#{1,6} .*", re.MULTILINE)


@dataclass(frozen=True)
class StatLine:
    found: dict[str, int | str]
    # The paragraph, or the item of a list, that they were read from.
    source: str = ""
    # What follows that, up to the next heading. A book has a foe's powers there.
    after: str = ""


def slots_in(pattern: str) -> list[str]:
    return _SLOT.findall(pattern)


def expected_in(pattern: str) -> list[str]:
    return [slot[1] for slot in _SLOT.finditer(pattern) if "?" not in slot[0]]


def parts_of(pattern: str) -> list[str]:
    return [part.strip() for part in re.split(r"[,;]", pattern) if part.strip()]


def _bare(text: str) -> str:
    return re.sub(r"[^\S\n]+", " ", _DRESSING.sub(" ", text))


@by_weight(50_000)
def _finder(part: str, texts: frozenset[str]) -> re.Pattern[str]:
    """The file's own words are escaped and nothing nests, so no pattern can make a search slow."""
    pieces: list[str] = []
    for at, piece in enumerate(_SLOT.split(part)):
        if at % 2:
            # The 6 of "heals 1d6 STR" is nobody's STR.
            alone = "" if pieces else r"(?<!\dd)(?<!\bd)"
            pieces.append(r"([^\n]{1,300})" if piece in texts else alone + _NUMBER)
        else:
            pieces += map(re.escape, _bare(piece).split())
    # A word of the pattern is never part of a longer one, but "d{die}" is found in "d6".
    start, end = r"(?<![^\W\d])" * part[0].isalpha(), r"(?![^\W\d])" * part[-1].isalpha()
    return re.compile(start + " ?".join(pieces) + end, re.IGNORECASE)


def _wordings(part: str, texts: frozenset[str]) -> list[str]:
    """One book writes "12 STR", and the next "STR 12"."""
    words = part.split()
    if len(words) == 2 and len(slots := slots_in(part)) == 1 and slots[0] not in texts:
        return [part, " ".join(reversed(words))]
    return [part]


def _read(pattern: str, texts: frozenset[str], paragraph: str) -> dict[str, int | str]:
    """Without commas, "HP 5 STR 9" has "5 STR" in it. So each way round is tried first in turn."""
    return max((_read_one_way(pattern, texts, paragraph, way) for way in (1, -1)), key=len)


def _read_one_way(pattern: str, texts: frozenset[str], paragraph: str, way: int) -> dict[str, int | str]:
    found: dict[str, int | str] = {}
    left, rest = _bare(_BULLET.sub("", _HEADING.sub("", paragraph))), ""
    # The same, with what has been read blotted out, so that "d{first}, d{second}" finds two dice.
    unread = left
    for part in parts_of(pattern):
        slots = slots_in(part)
        matches = (_finder(each, texts).search(unread) for each in _wordings(part, texts)[::way])
        if _SLOT.fullmatch(part) and slots[0] in texts:
            rest = slots[0]
        elif match := next(filter(None, matches), None):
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

    def best_of(pieces: list[str]) -> tuple[dict[str, int | str], str]:
        read = ((_read(pattern, frozenset(texts), each), each) for each in pieces)
        return max(read, key=lambda pair: len(pair[0]))

    found, source = best_of(re.split(r"\n\s*\n", text))
    if not found:
        return StatLine({})
    # A list may give a stat to each item. But where one item has most of them, the others are its powers.
    in_item, item = best_of(_BULLET.split(source))
    if len(in_item.keys() - texts) > max(1, len(found.keys() - texts) / 2):
        found, source = in_item, item
    after = _HEADING.split(text.partition(source)[2], maxsplit=1)[0]
    return StatLine(found, source.strip(), re.sub(r"[*_`]", "", _BULLET.sub("", after)).strip())
