"""Tells a game session from its public, notable journal entries, as Markdown."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from app.rules.game import AnyGame
from app.rules.model import TEXT_LENGTH, Json
from app.rules.words import counted, listed
from app.rules.world import OF_NOTE, AnyWorld

MOST_LINES = 30
HEADINGS = {
    "story": "What happened",
    "time": "Time passes",
    "place": "Places",
    "roll": "Fortunes and flops",
    "harm": "Wounds and woes",
    "find": "Finds",
    "reveal": "What came to light",
}
# Marks that mean something anywhere in a line; then those that do at its start.
_MARKS = re.compile(r"[\\`*_\[\]<>~|#]|&(?=\w+;)|^[-+=]")
_NUMBERED = re.compile(r"^(\d+)([.)])(?= |$)")


@dataclass(frozen=True)
class Happening:
    kind: str
    text: str
    about: list[str]
    data: Json


def literal(text: str) -> str:
    """Markdown that reads as exactly this text, on one line."""
    return _NUMBERED.sub(r"\1\\\2", _MARKS.sub(r"\\\g<0>", " ".join(text.split())))


def tell(
    game: AnyGame, world: AnyWorld, party: list[str], happenings: Sequence[Happening], span: tuple[str, str]
) -> str:
    """`span` is the game's time, in words, at the start and at the end."""
    parts = [_opening(world, party, happenings, *span)]
    for kind, heading in HEADINGS.items():
        ours = [each for each in happenings if (each.kind if each.kind in HEADINGS else "story") == kind]
        if lines := list(_lines(game, world, ours)):
            if len(lines) > MOST_LINES:
                lines[MOST_LINES - 1 :] = [f"And {len(lines) - MOST_LINES + 1:,} more, in the journal."]
            parts += [f"### {heading}", "\n".join(f"- {line}" for line in lines)]
    return "\n\n".join(filter(None, parts))[:TEXT_LENGTH]


def _opening(
    world: AnyWorld, party: list[str], happenings: Sequence[Happening], began: str, ended: str
) -> str:
    took_part = {*party, *(character for each in happenings for character in each.about)}
    names = [each.name for each in world.characters.values() if each.id in took_part]
    days = sum(_number(each, "days") for each in happenings)
    sentences = [f"A tale of {literal(listed(names))}."] if names else []
    if began and began != ended:
        sentences.append(f"It runs from *{literal(began)}* to *{literal(ended)}*.")
    elif began:
        sentences.append(f"The time: *{literal(began)}*.")
    if days:
        sentences.append(f"{counted(days, 'day')} passed.")
    return " ".join(sentences)


def _lines(game: AnyGame, world: AnyWorld, happenings: list[Happening]) -> Iterator[str]:
    """One line a happening, but for days, taps on a counter and reveals, which are gathered up."""
    said: Counter[str] = Counter()
    steps: dict[tuple[str, str], list[int]] = {}
    revealed: set[str] = set()
    for each in happenings:
        if _number(each, "by") and "counter" in each.data and set(each.about[:1]) & world.characters.keys():
            steps.setdefault((each.about[0], str(each.data["counter"])), []).append(_number(each, "by"))
        elif each.kind == "reveal" and OF_NOTE in each.data:
            revealed.add(str(each.data[OF_NOTE]))
        elif not _number(each, "days"):
            said[each.text] += 1
    for (character, counter), changes in steps.items():
        up, down = sum(by for by in changes if by > 0), -sum(by for by in changes if by < 0)
        ways = [f"{way} by {by:,}" for way, by in (("rose", up), ("fell", down)) if by]
        yield literal(f"{world.characters[character].name}'s {counter} {listed(ways)}.")
    for text, times in said.items():
        yield literal(text) + (f" ({'Twice' if times == 2 else f'{times:,} times'}.)" if times > 1 else "")
    notes = [note for note in world.notes.values() if note.id in revealed]
    for section in game.sections:
        if titles := [literal(note.title) for note in notes if note.section == section.key]:
            yield f"**{section.title}:** {'; '.join(titles)}"


def _number(happening: Happening, key: str) -> int:
    value = happening.data.get(key)
    return value if type(value) is int else 0
