"""Turns the HTML, kramdown and Liquid of a site's pages into Markdown. No tag of theirs reaches a page.

What isn't known here, or isn't closed, stays as it was typed.
"""

import re
from html.parser import HTMLParser

from app.rules.text.allowance import to_rewrite
from app.rules.text.comments import outside_code
from app.rules.text.links.addresses import in_markdown

_ATTRIBUTES = r"(?:\s[^<>]{0,500}+)?"
# A site fills these in with a contents list, which we have our own of.
_CONTENTS = re.compile(
    rf"<details{_ATTRIBUTES}>(?:(?!</?details).){{0,400}}?\{{: ?toc ?\}}\s*+</details>"
    r"|^(?:[-*]|1\.) [^\n]{0,80}+\n\{: ?toc ?\}|^\[(?:toc|\[_toc_\])\]$",
    re.IGNORECASE | re.DOTALL | re.MULTILINE,
)
_KRAMDOWN = r"\{:(?=[ .#]|:?\w+[= }]|/)[^{}\n]{0,200}+\}"
_LIQUID = r"\{%-? ?[a-z_]{2,20}\b[^{}\n]{0,300}?%\}|\{\{[<%] ?/?[\w-]++[^{}\n]{0,300}?[>%]\}\}"
_DIRECTIONS = re.compile(
    rf"(?P<line>^[ \t>]*+)?(?:{_KRAMDOWN}|{_LIQUID})(?(line)(?:[ \t]*+\n)?)", re.MULTILINE
)
_TABLE = re.compile(rf"^[ \t]*+<table{_ATTRIBUTES}>(?:(?!</?table\b).)*+</table>", re.I | re.DOTALL | re.M)
_NAMED = re.compile(r"""<(a|span)\s(?:id|name)=["']([\w:.-]{1,100}+)["'] ?(?:/>|></\1>|>)""", re.IGNORECASE)
_MARKS = {"b": "**", "strong": "**", "i": "*", "em": "*", "s": "~~", "del": "~~", "strike": "~~"}
_MARKS |= {"mark": "==", "code": "`", "kbd": "`"}
_MARKS |= dict.fromkeys(("u", "ins", "span", "font", "small", "big", "abbr", "cite", "sub"), "")
_PAIR = re.compile(
    rf"<({'|'.join(_MARKS)}|summary|figcaption|h[1-6]){_ATTRIBUTES}>((?:(?!</?\1\b|\n\n).){{0,2000}}+)</\1>",
    re.IGNORECASE | re.DOTALL,
)
_LAYOUT = re.compile(
    r"(?P<line>^[ \t]*+)?<(?P<end>/)?"
    r"(?P<tag>p|div|center|section|article|aside|figure|details|blockquote|ul|ol|li|hr)"
    rf"{_ATTRIBUTES}/?>[ \t]*+",
    re.IGNORECASE | re.MULTILINE,
)
_WIDEST = 30


def as_markdown(text: str) -> str:
    text = in_markdown(text)
    if "toc" in text.lower():
        text = outside_code(_CONTENTS, lambda _: "", text)
    if "{" in text:
        text = outside_code(_DIRECTIONS, _direction, text)
    if "</" not in text and "/>" not in text and "<hr" not in text:
        return text
    closed = {tag.lower() for tag in re.findall(r"</(\w+)>", text)} | {"hr"}
    added = to_rewrite(text)
    text = outside_code(_TABLE, lambda table: added.either(_Table(table[0]).markdown(), table[0]), text)
    text = outside_code(_NAMED, lambda tag: f"{{#{tag[2]}}}", text)
    # For each depth of nesting.
    for _ in range(3):
        text = outside_code(_PAIR, _paired, text)
    return outside_code(_LAYOUT, lambda tag: _laid_out(tag) if tag["tag"].lower() in closed else tag[0], text)


def _direction(found: re.Match[str]) -> str:
    if found[0].endswith("\n"):
        return ""
    named = re.match(r"\{: ?#([\w:.-]+)", found[0].lstrip("> \t"))
    return (found["line"] or "") + (f"{{#{named[1]}}}" if named else "")


def _paired(pair: re.Match[str]) -> str:
    tag, words = pair[1].lower(), " ".join(pair[2].split())
    if tag in _MARKS:
        marked = f"{_MARKS[tag]}{pair[2].strip()}{_MARKS[tag]}"
        return pair[2].replace(pair[2].strip(), marked, 1) if words else pair[2]
    if _in_a_row(pair):
        return f"**{words}** "
    return f"\n\n{'#' * int(tag[1])} {words}\n\n" if tag[0] == "h" else f"\n\n**{words.strip('*')}**\n\n"


def _in_a_row(tag: re.Match[str]) -> bool:
    """Or in a quote. A new line would end either."""
    start = tag.string.rfind("\n", 0, tag.start()) + 1
    return tag.string[start : start + 20].lstrip().startswith(("|", ">"))


def _laid_out(tag: re.Match[str]) -> str:
    kind = tag["tag"].lower()
    if kind == "li":
        return (
            "" if tag["end"] else "<br>• " if _in_a_row(tag) else "- " if tag["line"] is not None else "\n- "
        )
    if _in_a_row(tag):
        return " "
    return "\n\n---\n\n" if kind == "hr" else "\n\n"


class _Table(HTMLParser):
    """A cell that spans columns fills the first, and one that spans rows is repeated in each."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self._rows: list[list[str]] = []
        self._caption, self._headed, self._in_head = "", True, False
        # Of the open cell: its words so far, and its columns and rows.
        self._cell: tuple[list[str], int, int] | None = None
        # By column, the words that carry on down, and for how many more rows.
        self._above: dict[int, tuple[str, int]] = {}
        self.feed(html)
        self.close()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in ("td", "th", "tr"):
            self._end_cell()
            if tag == "tr" or not self._rows:
                self._rows.append([])
            self._carry_down()
        if tag in ("td", "th"):
            spans = (re.fullmatch(r"\d{1,3}", dict(attrs).get(name) or "") for name in ("colspan", "rowspan"))
            across, down = (int(each[0]) if each else 1 for each in spans)
            self._cell = [], min(across, _WIDEST), min(down, _WIDEST)
            self._headed &= tag == "th" or len(self._rows) > 1 or self._in_head
        elif self._cell:
            self.handle_data(self.get_starttag_text() or "")
        self._in_head |= tag == "thead"

    def handle_endtag(self, tag: str) -> None:
        if tag in ("td", "th", "tr", "table", "thead", "tbody"):
            self._end_cell()
        elif self._cell and tag != "br":
            self.handle_data(f"</{tag}>")

    def handle_data(self, data: str) -> None:
        if self._cell:
            self._cell[0].append(data)
        else:
            self._caption += data

    def _end_cell(self) -> None:
        if not self._cell:
            return
        (parts, across, down), row = self._cell, self._rows[-1]
        words = re.sub(r"(?<!\\)\|", r"\\|", " ".join("".join(parts).split()))
        if down > 1:
            self._above[len(row)] = words if len(words) < 100 else "〃", down - 1
        self._cell = None
        row += [words, *[""] * (across - 1)]
        self._carry_down()

    def _carry_down(self) -> None:
        row = self._rows[-1]
        while (above := self._above.get(len(row))) and above[1]:
            self._above[len(row)] = above[0], above[1] - 1
            row.append(above[0])

    def markdown(self) -> str:
        rows = [row for row in self._rows if row]
        head = rows.pop(0) if rows and self._headed else []
        width = max(map(len, [head, *rows]))
        lines = [head + [""] * (width - len(head)), ["-"] * width, *rows] if width else []
        return "\n".join(["", self._caption.strip(), "", *(f"| {' | '.join(row)} |" for row in lines), ""])
