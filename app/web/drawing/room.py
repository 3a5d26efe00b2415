"""The room that the texts of one list, panel or printed page share."""

from collections.abc import Callable
from contextvars import ContextVar

from markupsafe import Markup, escape

from app.rules.text.allowance import MOST_DRAWN, Allowance

# In bytes of HTML: always enough for one entry's text and its secrets.
ROOM = 2 * MOST_DRAWN + 10_000
# A book is as long as it is, so there each text brings this much room for each of its characters.
IN_A_BOOK = 4
NO_ROOM_WORDS = "There is no room left on this page for this text."
NO_ROOM = Markup('<p class="hint">{}</p>').format(NO_ROOM_WORDS)

_shared: ContextVar[tuple[Allowance, int] | None] = ContextVar("shared", default=None)


def sharing_room(*, book: bool = False, caller: Callable[[], str]) -> str:
    """For a template's `call` block. Put no fragment in it: one that is kept wouldn't be counted."""
    room, brought = _shared.get() or (Allowance(ROOM), 0)
    token = _shared.set((room, IN_A_BOOK if book else brought))
    try:
        return caller()
    finally:
        _shared.reset(token)


def if_room(text: str, draw: Callable[[], Markup]) -> Markup:
    if (shared := _shared.get()) is None:
        return draw()
    room, brought = shared
    if room.spent:
        return NO_ROOM
    html = draw()
    return html if room.pays(len(html.encode()) - brought * len(text)) else NO_ROOM


def in_the_room(words: str) -> str:
    """For plain words of which a page may have thousands, such as items' notes. They bring no room."""
    shared = _shared.get()
    return NO_ROOM_WORDS if words and shared and not shared[0].pays(len(escape(words).encode())) else words
