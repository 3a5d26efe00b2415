"""Foes that are read from the script: an entry, or one heading of a dungeon or a bestiary."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from app.rules.gamefile.format.fields import storable
from app.rules.gamefile.format.stat_lines import expected_in, read_stats
from app.rules.games.homebrew.file.definition import Definition
from app.rules.games.homebrew.world import Beast
from app.rules.model import LINE_LENGTH, NAME_LENGTH
from app.rules.refusals import Missing
from app.rules.text.links import anchor_of, unlinked
from app.rules.text.passages import is_front_matter, secret_spans
from app.rules.text.queries import answers
from app.rules.text.telling import told_name
from app.rules.world import Note

MOST_OFFERED = 30
_HEADING_LINE = re.compile(r"^#{1,6} (.*)", re.MULTILINE)


@dataclass
class Scripted:
    beast: Beast
    # The labels of the stats that it should have given, and didn't.
    unread: list[str] = field(default_factory=list)
    # The anchor of its heading, unless it is the whole entry.
    heading: str | None = None

    @property
    def has_stats(self) -> bool:
        """One number alone may be any passing mention of a die."""
        return sum(isinstance(it, int) for it in self.beast.fields.values()) > 1


def _read(game: Definition, name: str, text: str, key: str = "") -> Scripted:
    """By the pattern that reads most of it."""
    best = Scripted(Beast(name=told_name(name)[:NAME_LENGTH] or "Someone"))
    for each, sheet in game.sheets_of("foe").items():
        if sheet.stats and key in ("", each):
            texts = [name for name, it in sheet.fields.items() if it.kind == "text"]
            read = read_stats(sheet.stats, text, texts)
            if not best.beast.sheet or len(read.found) > len(best.beast.fields):
                found = {
                    name: it[:LINE_LENGTH] if isinstance(it, str) else storable(it)
                    for name, it in read.found.items()
                }
                words = read.after if texts else f"{read.source} {read.after}"
                words = " ".join(words.split())
                words = words if len(words) <= LINE_LENGTH else f"{words[: LINE_LENGTH - 1]}…"
                best = Scripted(
                    Beast(name=best.beast.name, text=words, sheet=each, fields=found),
                    [
                        sheet.fields[name].called(name)
                        for name in expected_in(sheet.stats)
                        if name not in found
                    ],
                )
    return best


def _without_front_matter(text: str) -> str:
    start, end = next(iter(secret_spans(text)), (0, 0))
    return text[end:] if is_front_matter(text[start:end]) else text


def _under_headings(game: Definition, note: Note, key: str = "") -> Iterator[Scripted]:
    """Each heading that has stats before the next one."""
    pieces, seen = _HEADING_LINE.split(note.text), Counter[str]()
    for line, text in zip(pieces[1::2], pieces[2::2], strict=True):
        name = re.sub(r"[*_`]", "", unlinked(line[:LINE_LENGTH])).strip(" #:")
        plain = anchor_of(name)[:NAME_LENGTH] or "heading"
        foe, earlier = _read(game, name, text, key), seen[plain]
        seen[plain] += 1
        if foe.has_stats:
            foe.heading = f"{plain}-{earlier}" if earlier else plain
            yield foe


def foe_in(game: Definition, note: Note, heading: str | None = None, sheet: str = "") -> Scripted:
    if heading is None:
        return _read(game, note.title, f"{note.secrets}\n\n{_without_front_matter(note.text)}", sheet)
    for foe in _under_headings(game, note, sheet):
        if foe.heading == heading:
            return foe
    raise Missing(f"{note.title} has no stats under “{heading}”.")


def may_hold(note: Note, words: str) -> bool:
    """A quick look, which reads no stats."""
    return answers("\n".join([note.title, *_HEADING_LINE.findall(note.text)]), words)


def foes_named(game: Definition, note: Note, words: str) -> list[Scripted]:
    """An entry with several foes in it offers each of them, and not itself."""
    several = list(_under_headings(game, note)) if _HEADING_LINE.search(note.text) else []
    if len(several) < 2 and answers(note.title, words):
        whole = foe_in(game, note)
        return [whole] if whole.beast.fields or note.section == "cast" else []
    named = [it for it in several if answers(it.beast.name, words)]
    return (named or several * answers(note.title, words))[:MOST_OFFERED]
