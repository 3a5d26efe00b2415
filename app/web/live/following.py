"""What one open screen holds, and the patch that brings it up to date."""

from app.table.caches import fragments
from app.table.caches.frames import Frame, framed
from app.table.caches.questions import Answers, Questions
from app.table.caches.tracked_view import View
from app.table.views.reader import Reader
from app.web.drawing.screens import Screen, inquire, named
from app.web.live.patches import Patch, Patcher


class Follower:
    __slots__ = ("_address", "_frame", "_patcher", "_questions", "_screen", "_seen")

    def __init__(self, screen: Screen, seen: str | None = None) -> None:
        """`seen` names the drawing that the screen came with."""
        self._screen, self._address, self._seen, self._patcher = screen, screen.address, seen, Patcher()
        # With the game's facts that it was drawn from, and what it looked up.
        self._frame: tuple[Frame, bytes, Answers] | None = None
        # Held, so that what this screen and its panel looked up isn't forgotten while the table rests.
        self._questions: Questions | None = None

    def catch_up(self, view: View, reader: Reader) -> Patch | None:
        """None if the screen is current."""
        inquiry = inquire(view, reader, self._address, make_room=False)
        self._questions = inquiry.questions
        if inquiry.vouches_for(self._seen):
            return None
        view, kept = self._screen.shown(view, reader), self._frame
        with fragments.drawing(view, self._patcher.held):
            if kept and kept[1] == inquiry.facts and kept[0].holds(view) and inquiry.repeat(kept[2]):
                frame, page = kept[0], kept[0].filled(view)
            else:
                frame, page = framed(view, lambda: self._screen.render(view, reader, inquiry, bare=True))
        if (name := inquiry.close()) == self._seen:
            return None
        self._seen, self._frame = name, (frame, inquiry.facts, inquiry.answers)
        return self._patcher.patch(named(page, name))
