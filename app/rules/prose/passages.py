"""The passages of an entry's text that are the narrator's alone. Where in doubt, more is hidden.

They are found in the source, since that is what a player's view carries. One that is still being
typed, and so isn't closed, runs to the end.
"""

import re
from collections.abc import Iterator

Span = tuple[int, int]

FRONT_MATTER = re.compile(
    r"\A[\ufeff\s]*---[ \t]*\n(.*?)(?:^(?:---|\.\.\.)[ \t]*$)", re.DOTALL | re.MULTILINE
)
_OPEN_FRONT_MATTER = re.compile(r"\A[\ufeff\s]*---[ \t]*\n[\w -]+:.*", re.DOTALL)
_COMMENT = re.compile(r"%%.*?(?:%%|\Z)|<!--.*?(?:-->|\Z)", re.DOTALL)
_CALLOUT = re.compile(r"([\s>*+\d.)-]*+)\[!\s*(?:secrets?|gm)\b", re.IGNORECASE)
_QUOTED = re.compile(r"[\s>]*")
# A line that ends a quote without a blank one before it.
_NEW_BLOCK = re.compile(r"#{1,6} |[-*+] \S|1[.)] \S|```|~~~")


def secret_spans(text: str) -> list[Span]:
    """In order, and apart from each other."""
    spans = [found.span() for found in _COMMENT.finditer(text)]
    if front := FRONT_MATTER.match(text) or _OPEN_FRONT_MATTER.match(text):
        spans.append(front.span())
    if "[!" in text:
        uncommented = _COMMENT.sub(lambda found: re.sub(r"[^\n>]", " ", found[0]), text)
        spans += [*_callouts(text), *_callouts(uncommented)]
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return merged


def _callouts(text: str) -> Iterator[Span]:
    at = depth = indent = start = 0
    for line in text.split("\n"):
        marks = _QUOTED.match(line)
        assert marks is not None
        rest, level = line[marks.end() :], marks[0].count(">")
        if depth and level < depth and (not rest or (marks.end() <= indent and _NEW_BLOCK.match(rest))):
            yield start, at - 1
            depth = 0
        if not depth and (opening := _CALLOUT.match(line)):
            start, depth = at, max(1, opening[1].count(">"))
            indent = max(0, opening[1].rfind(">"))
        at += len(line) + 1
    if depth:
        yield start, len(text)


def fills_its_lines(text: str, span: Span) -> bool:
    start, end = span
    before = text[text.rfind("\n", 0, start) + 1 : start]
    after = text[end : stop if (stop := text.find("\n", end)) >= 0 else len(text)]
    return not before.strip() and not after.strip()


def public(text: str) -> str:
    """The text with its secret passages cut out, and no gap to show where they were."""
    spans = secret_spans(text)
    if not spans:
        return text
    kept, at = "", 0
    for start, end in spans:
        kept, at = kept + text[at:start], max(at, end)
        if fills_its_lines(text, (start, end)):
            kept = kept.rstrip(" \t")
            # The line goes too, and the blank lines after it if there is one before.
            gap = re.compile(r"[ \t]*\n?" if kept.strip() and not kept.endswith("\n\n") else r"\s*\n|")
        else:
            gap = re.compile(r" *" if kept[-1:] in " \n" else "")
        skipped = gap.match(text, at)
        at = skipped.end() if skipped else at
    return (kept + text[at:]).rstrip()
