"""Splits a long file into notes, at its headings."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from app.rules.kit.game import AnyGame
from app.rules.model import NAME_LENGTH, TEXT_LENGTH, Json
from app.rules.text.allowance import MOST_STEPS, Allowance
from app.rules.text.links import unlinked
from app.rules.text.markdown import parser
from app.rules.text.markdown.metering import ONLY_HEADINGS, STEPS
from app.rules.text.passages import secret_spans
from app.table.files.script.notes import trimmed
from app.table.files.script.sections import section_among
from app.table.files.script.titles import plain_heading

_CITED = re.compile(r"\[\^([^\s\[\]]{1,100})\](?!:)")
_FOOTNOTE = re.compile(r"^\[\^([^\s\[\]]{1,100})\]:.*+(?:\n++(?: {4}|\t).*+)*+", re.MULTILINE)
_MOST_COPIES = 10


def split(game: AnyGame, whole: Json, deepest: int) -> Iterator[Json]:
    """A heading that names a section, such as “Cast”, files those under it there."""
    text, footnotes = _without_footnotes(whole["text"])
    copies = Counter[str]()
    for piece in _split(game, whole | {"text": text}, deepest):
        labels = [each for each in dict.fromkeys(_CITED.findall(piece["text"])) if each in footnotes]
        # One that many pieces cite is copied only so often.
        copies.update(labels)
        cited = [footnotes[each] for each in labels if copies[each] <= _MOST_COPIES]
        yield piece | {"text": "\n\n".join([piece["text"], *cited])}


def _without_footnotes(text: str) -> tuple[str, dict[str, str]]:
    """They are written at the end, and belong with the pieces that cite them."""
    if "[^" not in text:
        return text, {}
    spans, footnotes = secret_spans(text), dict[str, str]()
    starts, cited = [start for start, _ in spans], set(_CITED.findall(text))

    def taken(found: re.Match[str]) -> str:
        last = bisect_left(starts, found.end()) - 1
        secret = last >= 0 and spans[last][1] > found.start()
        if secret or found[1] in footnotes or found[1] not in cited:
            return found[0]
        footnotes[found[1]] = found[0]
        return ""

    return _FOOTNOTE.sub(taken, text), footnotes


def _split(game: AnyGame, whole: Json, deepest: int) -> Iterator[Json]:
    lines = whole["text"].split("\n")
    headings = list(_headings(whole["text"], deepest))
    opening = trimmed("\n".join(lines[: headings[0][0]])) if headings else whole["text"]
    if opening or not headings or whole.get("picture") or whole.get("secrets"):
        yield whole | {"text": opening}
    # By the level of the heading that named it.
    sections = {0: whole.get("section")}
    for (_, end, level, title), (stop, *_) in pairwise([*headings, (len(lines), 0, 0, "")]):
        sections = {above: key for above, key in sections.items() if above < level}
        if named := section_among(game, [title]):
            sections[level] = named
        text = trimmed("\n".join(lines[end:stop]))
        if text or not named:
            filed = {"section": sections[max(sections)], "adventure": whole.get("adventure")}
            named_by = {"source": f"{whole['source']}: {title}", "title": title, "within": title}
            yield {"text": text, **named_by, **filed}


def split_to_fit(game: AnyGame, whole: Json) -> list[Json]:
    """One that is too long for an entry, in as few as hold it, in a folder of their own."""
    levels = sorted({level for _, _, level, _ in _headings(whole["text"], 6)})
    for level in levels:
        pieces = list(split(game, whole, level))
        opening, parts = next(iter(pieces), whole), [each for each in pieces if "within" in each]
        if all(len(each["text"]) <= TEXT_LENGTH for each in [opening, *parts]):
            # Links to the file lead to the first, so it lists the others.
            links = [
                f"- [[{each['title']}]]" for each in parts if not re.search(r"[\[\]|#^/]", each["title"])
            ]
            text = "\n".join(["" if "within" in opening else opening["text"], "", *links]).lstrip("\n")
            return [each | {"folders": [whole["title"]]} for each in [whole | {"text": text}, *parts]]
    return [whole]


def _headings(text: str, deepest: int) -> Iterator[tuple[int, int, int, str]]:
    """The first line, the line after, the level and the words of each, but for those in secret passages."""
    pieces, at = [], 0
    for start, end in secret_spans(text):
        pieces += [text[at:start], "\n" * text.count("\n", start, end)]
        at = end
    plain = "".join(pieces) + text[at:]
    lines, as_written = plain.split("\n"), text.split("\n")
    # A file may be a whole book, which is split here into entries.
    env = {STEPS: Allowance(MOST_STEPS + 2 * len(plain)), ONLY_HEADINGS: True}
    for opener, words in pairwise(parser(links=False, inline=False).parse(plain, env)):
        if (
            opener.type == "heading_open"
            and opener.map
            and not opener.level
            and int(opener.tag[1]) <= deepest
        ):
            start, end = opener.map
            # A heading with a comment in it stays in the text too, so that the comment is whole.
            kept = lines[start:end] != as_written[start:end]
            title = (
                (plain_heading(words.content[:500]) or unlinked(words.content[:500]))
                .strip("*_ ")[:NAME_LENGTH]
                .strip()
            )
            if title and (not kept or as_written[start].startswith("#")):
                yield start, start if kept else end, int(opener.tag[1]), title
