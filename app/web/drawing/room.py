"""The room that the texts of one list, panel or printed page share."""

from collections.abc import Callable, Sequence
from contextvars import ContextVar
from functools import partial
from typing import NamedTuple

from markupsafe import Markup, escape

from app.rules.text.allowance import MOST_DRAWN, Allowance

# In bytes of HTML: always enough for one entry's text and its secrets.
ROOM = 2 * MOST_DRAWN + 10_000
# A book, such as a file to take home, is as long as it is. Each character there brings this much room.
IN_A_BOOK = 4
# In bytes of HTML, for one part of a long printout.
ROOM_IN_A_PART = 900_000
NO_ROOM_WORDS = "There is no room left on this page for this text."
NO_ROOM = Markup('<p class="hint">{}</p>').format(NO_ROOM_WORDS)

_shared: ContextVar[tuple[Allowance, int] | None] = ContextVar("shared", default=None)


def sharing_room(*, book: bool = False, caller: Callable[[], str]) -> str:
    """For a template's `call` block. Put no fragment in it: one that is kept wouldn't be counted.

    One within another shares its room, and says for itself whether its texts bring more.
    """
    room, _ = _shared.get() or (Allowance(ROOM), 0)
    return _within(room, IN_A_BOOK if book else 0, caller)


def _within(room: Allowance, brought: int, draw: Callable[[], str]) -> str:
    token = _shared.set((room, brought))
    try:
        return draw()
    finally:
        _shared.reset(token)


class Part(NamedTuple):
    html: Markup
    # Of all the things, counting from 1.
    first: int
    last: int
    total: int


def part_of(
    things: Sequence[object],
    start: str,
    draw: Callable[[object, object], str],
    most: int | None = None,
    fetch: Callable[[Sequence[object]], Sequence[object]] = list,
) -> Part:
    """As many as fit, each whole, from the one numbered `start`. `draw` also gets the one above, if any.

    `fetch` gives what is drawn in place of the things, and is asked for no more than `most`.
    """
    first = max(1, min(int(start) if start.isdecimal() and len(start) < 10 else 1, len(things)))
    room, drawn, wanted = Allowance(ROOM_IN_A_PART), list[str](), fetch(things[first - 1 :][:most])
    for thing, above in zip(wanted, [None, *wanted], strict=False):
        html = _within(Allowance(ROOM), 0, partial(draw, thing, above))
        if not room.pays(len(html.encode())) and drawn:
            break
        drawn.append(html)
    return Part(Markup().join(drawn), first, first + len(drawn) - 1, len(things))


def if_room(text: str, draw: Callable[[], Markup]) -> Markup:
    if (shared := _shared.get()) is None:
        return draw()
    room, brought = shared
    if room.spent:
        return NO_ROOM
    html = draw()
    return html if room.pays(len(html.encode()) - brought * len(text)) else NO_ROOM


def in_the_room(words: str) -> str:
    """For plain words of which a page may have thousands, such as items' notes, or a macro's HTML."""
    shared = _shared.get()
    return NO_ROOM_WORDS if words and shared and not shared[0].pays(len(escape(words).encode())) else words
