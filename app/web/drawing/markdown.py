"""Draws Markdown. In a note, secrets are marked, and links, dice and tables can be tapped."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import quote

from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from markupsafe import Markup, escape

from app.rules.caches import by_weight
from app.rules.dice.prose import IN_A_SENTENCE
from app.rules.model import Json
from app.rules.text.allowance import CUT_SHORT, MOST_DRAWN, Allowance
from app.rules.text.file_names import is_file_name
from app.rules.text.headings import Heading, anchored, headings_in
from app.rules.text.links import anchor_in, target_at
from app.rules.text.markdown import ANCHOR, ASIDE, Stretch, parse, parser, stretches
from app.rules.text.random_tables import tables_through
from app.rules.text.tasks import NUMBER, Task, numbered, tasks_in
from app.table.caches.texts import FOR_NOTES, FOR_OTHER_TEXTS, kept_up_to, working_through
from app.table.caches.threads import slow_work
from app.web.drawing.attributes import move
from app.web.drawing.room import if_room
from app.web.drawing.table_buttons import embedded_button, other_lists, roll_buttons

_SHORT = f'<p class="hint cut-short">{CUT_SHORT}</p>\n'
_BOX = re.compile(f"([☐☑])?{NUMBER.pattern}")
_TAG_OR_ASIDE = re.compile(f"<[^<>]*+>|{ASIDE.pattern}")


@dataclass(frozen=True)
class Reader:
    # Where this seat fetches pictures from.
    home: str = ""
    narrates: bool = False
    rolls: bool = False
    follows_links: bool = False


@dataclass
class _Drawing:
    reader: Reader
    note: str = ""
    # By the place of a table's last token.
    buttons: dict[int, str] = field(default_factory=dict)
    in_a_link: bool = False
    # What ends the link that is open, if it is drawn as something else.
    link_end: str | None = None
    # The view's, that are still to be drawn.
    embeds: list[Json] = field(default_factory=list)
    # Those of the whole text.
    anchors: frozenset[str] = frozenset()
    # Before each anchor of an embed, so that none is taken for the note's own.
    prefix: str = ""
    # In bytes, for the whole text with its embeds.
    room: Allowance = field(default_factory=lambda: Allowance(MOST_DRAWN))
    # Which of the note's texts this is, and its tasks if they can be ticked.
    part: str = ""
    tasks: list[Task] = field(default_factory=list)

    def link_to(self, target: str) -> str:
        """The start of a button."""
        anchor, title = anchor_in(target), quote(target, safe="")
        if target.startswith(("#", "^")) and anchor in self.anchors:
            return f'<button type="button" class="term link" data-jump="{escape(anchor)}">'
        to = f' data-to="{escape(anchor)}"' if anchor else ""
        panel = f"panels/linked?title={title}&amp;within={self.note}"
        return f'<button type="button" class="term link" hx-get="{panel}"{to}>'


class _Renderer(RendererHTML):
    def text(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        drawing: _Drawing = env["drawing"]
        plain = super().text(tokens, idx, options, env)
        if not drawing.reader.rolls or drawing.in_a_link:
            return plain

        def tappable(dice: re.Match[str]) -> str:
            rolling = move("table/roll", formula=re.sub("[×x]", "*", dice[0]), secret=drawing.reader.narrates)
            return f'<button type="button" class="term dice-words" {rolling}>{dice[0]}</button>'

        return IN_A_SENTENCE.sub(tappable, plain)

    def wikilink(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        token, drawing = tokens[idx], env["drawing"]
        if "embed" in token.meta:
            return _embedded(token.meta["embed"], drawing)
        if not drawing.reader.follows_links or drawing.in_a_link:
            return str(escape(token.content))
        return f"{drawing.link_to(token.meta['target'])}{escape(token.content)}</button>"

    def link_open(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        drawing: _Drawing = env["drawing"]
        target = target_at(str(tokens[idx].attrGet("href"))) if drawing.note else None
        if target is None:
            return self.renderToken(tokens, idx, options, env)
        leads = drawing.reader.follows_links and target and not is_file_name(target)
        drawing.in_a_link, drawing.link_end = True, "</button>" if leads else ""
        return drawing.link_to(target) if leads else ""

    def link_close(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        drawing: _Drawing = env["drawing"]
        end, drawing.link_end, drawing.in_a_link = drawing.link_end, None, False
        return self.renderToken(tokens, idx, options, env) if end is None else end

    def footnote_ref(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        number, drawing = tokens[idx].meta["number"], env["drawing"]
        if not drawing.reader.follows_links or drawing.in_a_link:
            return f"<sup>[{number}]</sup>"
        jump = f'data-jump="{drawing.prefix}note:{number}" aria-label="Footnote {number}"'
        return f'<sup><button type="button" class="term link" {jump}>[{number}]</button></sup>'

    def image(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        """Only the campaign's own pictures: a page loads nothing from another host."""
        words, home = escape(tokens[idx].content), env["drawing"].reader.home
        own = re.fullmatch(r"picture:([\w-]+)", str(tokens[idx].attrGet("src")))
        return (
            f'<img src="{home}/pictures/{own[1]}" alt="{words}" loading="lazy">'
            if own and home
            else str(words)
        )

    def cut_short(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        return _SHORT

    def renderToken(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        token, drawing = tokens[idx], env["drawing"]
        # Column alignment comes out as a style attribute, which the page's policy forbids.
        token.attrs.pop("style", None)
        if drawing.prefix and (anchor := token.attrs.pop(ANCHOR, None)):
            token.attrSet(ANCHOR, drawing.prefix + str(anchor).split(" ")[0])
        if token.type == "table_open":
            # It scrolls by itself when it is too wide, which a keyboard must be able to do.
            token.attrSet("tabindex", "0")
        if token.tag == "a":
            drawing.in_a_link = token.nesting > 0
        after = drawing.buttons.get(idx, "") if token.block else ""
        return super().renderToken(tokens, idx, options, env) + str(after)


_RENDERER = _Renderer()


def _html(stretch: Stretch, drawing: _Drawing) -> str:
    """Token by token, while there is room. Whatever was opened is closed."""
    if drawing.embeds:
        _place_embeds(stretch.tokens, drawing.embeds)
    options, env, room = parser().options, {"drawing": drawing}, drawing.room
    pieces, unopened = [], 0
    for tokens, at in _in_order(stretch.tokens):
        token = tokens[at]
        closes = token.nesting < 0 and not unopened
        if room.spent and not closes:
            unopened += token.nesting
            continue
        piece = _RENDERER.rules.get(token.type, _RENDERER.renderToken)(tokens, at, options, env)
        if "embed" in token.meta:
            # It has paid for itself.
            pieces.append(piece)
            continue
        piece = _with_boxes(_with_asides(piece, stretch.asides), drawing)
        if room.pays(len(piece.encode())) or closes:
            pieces.append(piece)
        else:
            unopened += token.nesting
            if token.type == "text":
                pieces.append(escape(NUMBER.sub("", ASIDE.sub("", token.content))[:1000]))
    return "".join(pieces)


def _in_order(tokens: list[Token]) -> Iterator[tuple[list[Token], int]]:
    for at, token in enumerate(tokens):
        if token.type != "inline":
            yield tokens, at
        elif children := token.children:
            yield from ((children, each) for each in range(len(children)))


def _place_embeds(tokens: list[Token], left: list[Json]) -> None:
    """Each is drawn once, since the view has counted it once."""
    for at, inline in enumerate(tokens):
        for link in (each for each in inline.children or () if each.meta.get("embeds")):
            if embed := next((each for each in left if each["key"] == link.meta["target"]), None):
                left.remove(embed)
                link.meta["embed"] = embed
                if tokens[at - 1].type == "paragraph_open":
                    # A <p> can't hold blocks.
                    tokens[at - 1].tag = tokens[at + 1].tag = "div"


def _embedded(embed: Json, around: _Drawing) -> str:
    reader, text, title = around.reader, NUMBER.sub("", embed["text"]), escape(embed["title"])
    drawing = _Drawing(
        reader, embed["id"], embeds=embed["embeds"], prefix=f"{embed['id']}/", room=around.room
    )
    parts, html = _stretches(text, reader.narrates), ""
    tables = tables_through(parts) if reader.narrates and reader.rolls and not around.room.spent else []
    for at, stretch in enumerate(parts):
        own = (found for found in tables if found.stretch == at)
        drawing.buttons = {found.end: embedded_button(found.table, embed["id"]) for found in own}
        html += _drawn(stretch, drawing)
    source = f"{around.link_to(embed['key'])}{title}</button>" if reader.follows_links else title
    if embed["secret"] and reader.narrates:
        source += ' <span class="tag hush">secret</span>'
    around.room.pays(len(source.encode()))
    kind = "embed secret" if embed["secret"] else "embed"
    return f'<div class="{kind}">\n<p class="eyebrow">{source}</p>\n{html}</div>\n'


def _stretches(text: str, narrates: bool) -> list[Stretch]:
    return list(stretches(text)) if narrates else [Stretch(parse(text), False, [])]


def markdown(text: str, narrates: bool = False) -> Markup:
    """Text that is no note, and has nothing in it to tap. The narrator's has its secrets marked."""
    return if_room(text, lambda: _drawn_text(text, narrates))


@kept_up_to(FOR_OTHER_TEXTS)
def _drawn_text(text: str, narrates: bool) -> Markup:
    working_through(text)
    drawing = _Drawing(Reader())
    html = "".join(_drawn(each, drawing) for each in _stretches(text, narrates))
    return Markup(html + _SHORT * drawing.room.spent)


def _drawn(stretch: Stretch, drawing: _Drawing) -> str:
    if not stretch.secret:
        return _html(stretch, drawing)
    start = '<div class="prose aside secret">\n<p class="eyebrow">Never revealed</p>\n'
    return f"{start}{_html(stretch, drawing)}</div>\n" if drawing.room.pays(len(start) + 10) else ""


def prose(note: Json, view: Json, part: str = "text", *, still: bool = False) -> Markup:
    """A view's note. `still` leaves out what can be tapped, for print and the TV."""
    me = view["me"]
    acts = not still and me["role"] != "viewer"
    reader = Reader(view["home"], me["narrates"], acts, not still)
    above, embeds = "" if part == "text" else note["text"], note.get("embeds", [])
    return if_room(
        note[part], lambda: _drawn_note(note[part], note["id"], part, reader, above, json.dumps(embeds))
    )


def contents(note: Json) -> tuple[Heading, ...]:
    """The headings of a view's note, which has only what its seat may read."""
    return _contents(note["text"], note.get("secrets", ""))


@by_weight(1_000_000)
def _contents(text: str, secrets: str) -> tuple[Heading, ...]:
    slow_work()
    return headings_in(text, secrets)


@kept_up_to(FOR_NOTES, while_read=True)
def _drawn_note(text: str, note: str, part: str, reader: Reader, above: str, embeds: str) -> Markup:
    # Even a short one, since a page may have hundreds.
    slow_work()
    drawn, folded = [], ""
    tasks = tasks_in(text) if reader.narrates and reader.rolls else []
    text = numbered(text) if tasks else text
    parts = _stretches(text, reader.narrates)
    list(anchored(parts, headings_in(above)))
    named = (str(token.attrGet(ANCHOR) or "") for stretch in parts for token in stretch.tokens)
    anchors, left = frozenset(" ".join(named).split()), json.loads(embeds)
    tables = tables_through(parts) if reader.narrates and reader.rolls else []
    buttons: list[dict[int, str]] = [{} for _ in parts]
    for number, found in enumerate(tables, 1):
        buttons[found.stretch][found.end] = roll_buttons(found.table, note, part, number)
    drawing = _Drawing(reader, note, embeds=left, anchors=anchors, part=part, tasks=tasks)
    for stretch, its_buttons in zip(parts, buttons, strict=True):
        drawing.buttons = its_buttons
        if stretch.front_matter:
            folded = _folded(_html(stretch, drawing), on_paper=not reader.follows_links)
        else:
            drawn.append(_drawn(stretch, drawing))
    if drawing.room.spent:
        drawn.append(_SHORT)
    if not all(found.table.offered for found in tables):
        drawn.append(other_lists(note))
    drawn.append(folded)
    return Markup("".join(drawn))


def _folded(front_matter: str, *, on_paper: bool) -> str:
    """It goes last, since a scene's first lines are what is read aloud."""
    opened = " open" if on_paper else ""
    summary = "<summary>Front matter</summary>"
    return f'<details class="front-matter secret"{opened}>\n{summary}\n{front_matter}</details>\n'


def _with_boxes(html: str, drawing: _Drawing) -> str:
    note, part, tasks = drawing.note, drawing.part, drawing.tasks

    def tappable(box: re.Match[str]) -> str:
        if not box[1]:
            # It was no task after all, as in a block of code.
            return ""
        number, done = int(box[2]), box[1] == "☑"
        words = tasks[number - 1].words
        ticking = move("table/tick_task", note=note, field=part, task=number, done=not done, words=words)
        return (
            f'<button type="button" class="quiet box" role="checkbox" aria-checked="{str(done).lower()}" '
            f'aria-label="{escape(words or "A task")}" {ticking}>{box[1]}</button>'
        )

    return _BOX.sub(tappable, html) if tasks else html


def _with_asides(html: str, asides: list[str]) -> str:
    def marked(found: re.Match[str]) -> str:
        if found[1] is None:
            return ASIDE.sub("", found[0])
        return f'<mark class="secret" title="Never revealed">{escape(asides[int(found[1])])}</mark>'

    return _TAG_OR_ASIDE.sub(marked, html) if asides else html
