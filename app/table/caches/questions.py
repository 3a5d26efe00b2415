"""What screens have looked up beyond their view, so that they are drawn again when an answer changes.

A drawing is named for its view, then for the round of questions under that view, and after an underscore for
its own answers, if it has any. A changed answer ends the round, and so renames every drawing of that view.
"""

import threading
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any
from weakref import WeakValueDictionary

from cachetools import LRUCache

from app.rules.refusals import Refusal
from app.table.caches.pieces import digest_of
from app.table.caches.threads import slow_work

# Views, besides those that a socket holds; and the drawings of one view that a move may have to check.
VIEWS_KEPT, MOST_DRAWINGS = 256, 32
# It takes a seat's Reader.
Question = Callable[[Any], object]
# Each question, with the digest of its answer.
Answers = list[tuple[Question, bytes]]


@dataclass(frozen=True, slots=True)
class Round:
    mark: str = ""
    # By a drawing's name and address: the campaign's version at which its answers last held, and those.
    drawings: dict[str, tuple[int, Answers]] = field(default_factory=dict)


class Questions:
    """Those asked under one view. A move that changes the view needn't ask any of them again."""

    _lock = threading.Lock()

    def __init__(self) -> None:
        self.round = Round()

    def check(self, reader: object, version: int, *, make_room: bool) -> Round:
        """The round that holds at this version."""
        round = self.round
        if make_room and len(round.drawings) >= MOST_DRAWINGS:
            return self._end(round, "")
        for name, (checked, answers) in round.drawings.copy().items():
            if checked < version:
                slow_work()
                if not still_true(answers, reader):
                    return self._end(round, name)
                round.drawings[name] = version, answers
        return round

    def _end(self, round: Round, cause: str) -> Round:
        with self._lock:
            if self.round is round:
                self.round = Round(digest_of([round.mark, cause])[:4].hex())
            return self.round


def still_true(answers: Answers, reader: object) -> bool:
    try:
        return all(digest_of(question(reader)) == was for question, was in answers)
    except Refusal:
        return False


class QuestionsByView:
    """Each lasts while a socket holds it, or while it is among those used last."""

    def __init__(self) -> None:
        self._held: WeakValueDictionary[Hashable, Questions] = WeakValueDictionary()
        self._recent: LRUCache[Hashable, Questions] = LRUCache(VIEWS_KEPT)
        self._lock = threading.Lock()

    def under(self, view: Hashable) -> Questions:
        with self._lock:
            found = self._recent[view] = self._held.get(view) or self._held.setdefault(view, Questions())
            return found
