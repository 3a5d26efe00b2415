"""markdown-it, with plugins for links, task lists, callouts, highlights and line breaks in cells."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache
from textwrap import dedent
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from app.rules.text.allowance import CUT_SHORT, Allowance, to_read
from app.rules.text.links import LINK, words_of
from app.rules.text.markdown.anchors import anchors_plugin
from app.rules.text.markdown.footnotes import Footnotes, footnotes_plugin
from app.rules.text.markdown.metering import STEPS, MeteredInline, metering_plugin
from app.rules.text.markdown.site_markup import as_markdown
from app.rules.text.passages import FRONT_MATTER, fills_its_lines, is_front_matter, secret_spans
from app.rules.text.tasks import NUMBER

# Past this many "[", looking for each one's "]" takes seconds, so they are left as they are.
MOST_BRACKETS = 1500
# Where a comment within a line was: these private-use marks around its number.
ASIDE = re.compile("\ue000(\\d+)\ue001")
# The type of a text's last token, if it couldn't all be read.
SHORT = "cut_short"

# Starting the parser costs about so many steps.
_TO_START = 10
# A character reference mustn't pass for one of our private-use marks.
_FORGED = re.compile(r"&#(?:x0*+e0[01][0-3](?![\da-f])|0*+573[46]\d(?!\d))", re.IGNORECASE)
_BREAK = re.compile(r"<br\s*/?>", re.IGNORECASE)
_HIGHLIGHT = re.compile(r"==(?!\s)([^=\n]{1,500})(?<!\s)==")
_RAISED = re.compile(r"<sup>([^<>\n]{1,100}+)</sup>", re.IGNORECASE)
_FOOTNOTE = re.compile(r"\[\^[^\s\]]+\]:")
_TASK = re.compile(rf"\[([ xX])({NUMBER.pattern})?\] ")
_CALLOUT = re.compile(r"\[!\s*([\w-]{1,30})\s*\][+-]?[ \t]*(.*)\n?")


@dataclass(frozen=True)
class Stretch:
    """Whole lines that are all public, or all secret."""

    tokens: list[Token]
    secret: bool
    # The comments within its lines.
    asides: list[str]
    front_matter: bool = False


def _wikilink(state: StateInline, silent: bool) -> bool:
    link = LINK.match(state.src, state.pos, state.posMax)
    if link and not silent:
        token = state.push("wikilink", "", 0)
        token.content, token.meta = words_of(link), {"target": link["target"], "embeds": link[0][0] == "!"}
    state.pos = link.end() if link else state.pos
    return bool(link)


def _line_break(state: StateInline, silent: bool) -> bool:
    found = _BREAK.match(state.src, state.pos, state.posMax)
    if found and not silent:
        state.push("hardbreak", "br", 0)
    state.pos = found.end() if found else state.pos
    return bool(found)


def _enclosing(pattern: re.Pattern[str], tag: str, style: str) -> Callable[[StateInline, bool], bool]:
    def rule(state: StateInline, silent: bool) -> bool:
        found = None if silent else pattern.match(state.src, state.pos, state.posMax)
        if found:
            end = state.posMax
            state.push(f"{style}_open", tag, 1).attrSet("class", style)
            state.pos, state.posMax = found.span(1)
            state.md.inline.tokenize(state)
            state.push(f"{style}_close", tag, -1)
            state.pos, state.posMax = found.end(), end
        return bool(found)

    return rule


def _tasks_and_callouts(state: StateCore) -> None:
    for opener, paragraph, inline in zip(state.tokens, state.tokens[1:], state.tokens[2:], strict=False):
        if paragraph.type != "paragraph_open":
            continue
        if opener.type == "list_item_open" and (task := _TASK.match(inline.content)):
            opener.attrSet("class", "task")
            inline.content = (
                f"{'☐' if task[1] == ' ' else '☑'}{task[2] or ''} " + inline.content[task.end() :]
            )
        elif opener.type == "blockquote_open" and (callout := _CALLOUT.match(inline.content)):
            opener.attrSet("class", "callout")
            title = callout[2].strip(" *") or (
                callout[1].upper() if callout[1].lower() in ("gm", "dm") else callout[1].capitalize()
            )
            inline.content = f"**{title}**\n{inline.content[callout.end() :]}".rstrip()


@cache
def parser(*, links: bool = True, inline: bool = True) -> MarkdownIt:
    md = MarkdownIt("js-default", {"breaks": True, "maxNesting": 20})
    md.inline = MeteredInline()
    md.inline.ruler.before("link", "wikilink", _wikilink)
    md.inline.ruler.before("autolink", "line_break", _line_break)
    md.inline.ruler.before("emphasis", "highlight", _enclosing(_HIGHLIGHT, "b", "highlight"))
    md.inline.ruler.before("autolink", "raised", _enclosing(_RAISED, "sup", "raised"))
    md.use(anchors_plugin)
    md.use(footnotes_plugin)
    md.core.ruler.after("block", "tasks_and_callouts", _tasks_and_callouts)
    md.use(metering_plugin)
    md.disable([] if inline else ["inline"])
    return md if links else md.disable(["link", "image", "reference"])


@dataclass
class _Text:
    """What the stretches of one text share."""

    steps: Allowance
    footnotes: Footnotes = field(default_factory=Footnotes)
    # The addresses that `[words][label]` may cite.
    defined: dict[str, Any] = field(default_factory=dict)

    def parsed(self, text: str, *, secret: bool = False) -> list[Token]:
        if not text.strip() or not self.steps.pays(_TO_START):
            return []
        text = _FORGED.sub("&#xfffd", as_markdown(_FORGED.sub("&#xfffd", text)))
        env = {"references": self.defined, STEPS: self.steps}
        tokens = parser(links=text.count("[") <= MOST_BRACKETS).parse(text, env)
        return self.footnotes.take_from(tokens, env, secret=secret)

    def passage(self, passage: str) -> list[Token]:
        words = _unwrapped(passage)
        # YAML's lists and indents mean something else in Markdown, and a link's definition draws nothing.
        tokens = [] if FRONT_MATTER.match(passage) else self.parsed(words, secret=True)
        if tokens or _FOOTNOTE.match(words) or not self.steps.pays(_TO_START):
            return tokens
        return [Token("code_block", "code", 0, content=words, block=True)]

    def foot(self) -> list[Token]:
        short = [Token(SHORT, "", 0, content=CUT_SHORT, block=True)] if self.steps.spent else []
        return self.footnotes.listed() + short


def parse(text: str) -> list[Token]:
    whole = _Text(to_read(text))
    return whole.parsed(text) + whole.foot()


def stretches(text: str) -> Iterator[Stretch]:
    """A note's text as the narrator reads it."""
    text = re.sub("[\ue000\ue001]", " ", text)
    source, at, spans = "", 0, secret_spans(text)
    parts, asides, whole = list[Stretch](), list[str](), _Text(to_read(text))
    if spans and "]:" in text and text.count("[") <= MOST_BRACKETS:
        parser(inline=False).parse(_FORGED.sub("&#xfffd", text), {"references": whole.defined})
    for start, end in spans:
        if whole.steps.spent:
            break
        source, at = source + text[at:start], end
        if fills_its_lines(text, (start, end)):
            parts.append(Stretch(whole.parsed(source), False, asides))
            tokens = whole.passage(text[start:end])
            parts.append(Stretch(tokens, True, [], not start and is_front_matter(text[:end])))
            source = ""
        else:
            source += f"\ue000{len(asides)}\ue001"
            asides.append(_unwrapped(text[start:end]))
    # Once the steps are spent this gives nothing, so no passage that is left is taken for public.
    last = whole.parsed(source + text[at:])
    return iter([*parts, Stretch(last + whole.foot(), False, asides)])


def _unwrapped(passage: str) -> str:
    marks = r"\A[\ufeff\s]*(?:%%|<!--|---)|(?:%%|-->|^---|^\.\.\.)\s*\Z"
    return dedent(re.sub(marks, "", passage, flags=re.MULTILINE)).strip()
