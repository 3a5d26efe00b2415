"""A text's headings, and the anchors that links and its contents list lead to."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from markdown_it.token import Token

from app.rules.caches import by_weight
from app.rules.text.links import anchor_of
from app.rules.text.markdown import ANCHOR, ASIDE, Stretch, parser, stretches
from app.rules.text.markdown.site_markup import as_markdown

_NAMED = re.compile(r"""<\w+\s[^<>]{0,200}?\b(?:id|name)=["']([\w:.-]+)|\{: ?#([\w:.-]+)""")


class Heading(NamedTuple):
    level: int
    words: str
    anchor: str
    # Whether it is in a secret passage.
    secret: bool


def anchored(parts: Iterable[Stretch], earlier: Iterable[Heading] = ()) -> Iterator[Heading]:
    """Gives each heading's token its anchor. As on GitHub, the second “Scars” is `scars-1`."""
    taken, counts = {each.anchor for each in earlier}, Counter[str]()
    for stretch in parts:
        for opener, inline in pairwise(stretch.tokens):
            if opener.type == "heading_open" and (words := _words(inline)):
                anchor = plain = anchor_of(words) or "heading"
                while anchor in taken:
                    counts[plain] += 1
                    anchor = f"{plain}-{counts[plain]}"
                taken.add(anchor)
                opener.attrJoin(ANCHOR, anchor)
                yield Heading(int(opener.tag[1]), words, anchor, stretch.secret)


def _words(inline: Token) -> str:
    shown = (each.content for each in inline.children or () if each.type not in ("image", "footnote_ref"))
    return " ".join(ASIDE.sub("", "".join(shown)).split())


@by_weight(1_000_000)
def headings_in(text: str, secrets: str = "") -> tuple[Heading, ...]:
    """Those of a note's text, and then those of its secrets."""
    if not secrets:
        return tuple(anchored(stretches(text)))
    first = headings_in(text)
    return *first, *(each._replace(secret=True) for each in anchored(stretches(secrets), first))


@by_weight(2_000_000)
def places_in(text: str) -> dict[str, tuple[int, int | None]]:
    """By anchor, the lines of each named block, and of each heading with all that is under it."""
    tokens = parser(links=False, inline=False).parse(text)
    for opener, inline in pairwise(tokens):
        if opener.type == "heading_open":
            inline.children = parser().parseInline(as_markdown(inline.content[:500]))[0].children
    list(anchored([Stretch(tokens, False, [])]))
    places: dict[str, tuple[int, int | None]] = {}
    # By level, where the next heading is.
    following: dict[str, int] = {}
    for token in reversed(tokens):
        if not token.map:
            continue
        start, end = token.map
        stop: int | None = end
        if token.type == "heading_open":
            stop = min((at for tag, at in following.items() if tag <= token.tag), default=None)
            following[token.tag] = start
        places |= dict.fromkeys(str(token.attrGet(ANCHOR) or "").split(), (start, stop))
        for named in _NAMED.finditer(token.content) if token.type == "inline" else ():
            places.setdefault(anchor_of(named[1] or named[2]), (start, end))
    return places
