"""Markdown's own links, where their address names a page and not a site."""

import re
from collections.abc import Callable, Iterator
from urllib.parse import unquote

from app.rules.text.allowance import to_rewrite
from app.rules.text.comments import Span, outside_code, without_code

_ON_THE_WEB = re.compile(r"(?!obsidian:|file:)[a-z][a-z0-9+.-]+:(?! )|//|www\.", re.IGNORECASE)
_WORDS = r"\[(?P<label>(?:[^\[\]\n]|\n(?!\n)|\[[^\[\]\n]{0,200}+\]){0,1000}+)\]"
_TITLED = re.compile(r"""\s(?:"[^"]*"|'[^']*')$""")
ADDRESSED = re.compile(rf"(?<![!\\]){_WORDS}\((?P<address>(?:[^()\n]|\([^()\n]{{0,200}}+\)){{1,2000}}+)\)")
_DEFINED = re.compile(
    r"""^[ \t>]*+\[([^\[\]\n^]{1,100}+)\]:[ \t]*+(<[^<>\n]*+>|\S++)(?:[ \t]++["'(].*+)?[ \t]*+$\n?""", re.M
)
_CITED = re.compile(r"(?<![!\[\\])\[([^\[\]\n]{1,300}+)\](?:\[([^\[\]\n]{0,100}+)\])?+(?![(\]])")
_TAGGED = re.compile(
    r"""<a\s[^<>]{0,200}?href=["']([^"'<>\n]{1,1000}+)["'][^<>]{0,200}+>((?:(?!</?a\b).){0,1000}+)(?:</a>)?""",
    re.IGNORECASE,
)
# How Jekyll and Hugo write an address within the site.
_TEMPLATED = re.compile(
    r"""(?<=\]\()(?:\{\{ ?site\.(?:base)?url ?\}\})*+(?:\{% ?link ([^%\n]{1,300}?) ?%\}"""
    r"""|\{\{[<%]? ?(?:(?:rel)?ref )?["']([^"'\n]{1,300}+)["'][^{}\n]{0,40}+\}\})?"""
)
# Longer than any title or path.
LONGEST = 300


def target_at(address: str) -> str | None:
    """The address as a [[link]] would have it, unless it is on the web."""
    address = _TITLED.sub("", address.strip()).strip().removeprefix("<").removesuffix(">")
    if _ON_THE_WEB.match(address):
        return None
    if vault := re.match(r"obsidian:.*?[?&]file=([^&]*)", address):
        address = vault[1]
    return unquote(re.sub(r"\?[\w-]+=[^#]*", "", address))[:LONGEST]


def in_markdown(text: str) -> str:
    """With links that are written in HTML, or for a site builder, as Markdown has them."""

    def untemplated(found: re.Match[str]) -> str:
        page = found[1] or found[2]
        return page.replace(" ", "%20") if page else ""

    if "href=" in text:
        text = outside_code(_TAGGED, lambda tag: f"[{tag[2]}]({tag[1].replace(' ', '%20')})", text)
    return outside_code(_TEMPLATED, untemplated, text) if "]({" in text else text


def _inlined(text: str) -> str:
    """With the address of `[words][label]` in its place, and no definition left to name the page."""
    defined, added = dict[str, str](), to_rewrite(text)

    def taken(definition: re.Match[str]) -> str:
        if target_at(definition[2]) is None:
            return definition[0]
        defined.setdefault(definition[1].casefold(), definition[2][:LONGEST])
        return ""

    def addressed(link: re.Match[str]) -> str:
        address = defined.get((link[2] or link[1]).casefold())
        return added.either(f"[{link[1]}]({address})", link[1]) if address else link[0]

    text = outside_code(_DEFINED, taken, text) if "]:" in text else text
    return outside_code(_CITED, addressed, text) if defined else text


def readdressed(text: str, link_for: Callable[[str, str], str]) -> str:
    """`link_for` is given the words and the target of each link to a page."""

    def changed(link: re.Match[str]) -> str:
        target = target_at(link["address"])
        return link[0] if target is None else link_for(link["label"], target)

    text = _inlined(in_markdown(text))
    return outside_code(ADDRESSED, changed, text) if "](" in text else text


def addresses_in(text: str) -> Iterator[str]:
    text = _inlined(in_markdown(text))
    for link in ADDRESSED.finditer(without_code(text)) if "](" in text else ():
        if target := target_at(link["address"]):
            yield target


def address_spans(text: str) -> list[Span]:
    """Where the addresses are that players aren't given."""
    links = ADDRESSED.finditer(text) if "](" in text else ()
    return [link.span("address") for link in links if target_at(link["address"]) is not None]
