"""One drawing's questions. Templates ask through it, so none can go unnoted."""

from operator import methodcaller
from typing import Any

from app.rules.model import Json
from app.table.caches.pieces import digest_of
from app.table.caches.questions import Answers, Question, still_true
from app.table.caches.tracked_view import View
from app.table.views.reader import Reader


class Inquiry:
    def __init__(
        self, reader: Reader, view: View, facts: View, address: str, *, make_room: bool = True
    ) -> None:
        """A socket makes no room: it would wake itself to make more."""
        self._reader, self._tables, self._table = reader, reader._tables, reader._sitting.table
        self.facts = facts.digest()
        shown = (view.digest()[:8] + self.facts[:4]).hex()
        self.questions = self._tables.cache.questions.under((reader._sitting.seat.outlook, shown))
        before = self.questions.round
        self._round = self.questions.check(reader, self._table.version, make_room=make_room)
        if self._round is not before:
            self._tables.watchers.wake(self._table.id)
        self._stem = shown + self._round.mark
        self.answers: Answers = []
        self._address = address

    def vouches_for(self, seen: str | None) -> bool:
        """Whether a drawing of this name would come out the same now."""
        return seen == self._stem or f"{seen} {self._address}" in self._round.drawings

    def ask(self, question: Question) -> Any:
        answer = question(self._reader)
        self.answers.append((question, digest_of(answer)))
        return answer

    def repeat(self, answers: Answers) -> bool:
        """Asks an earlier drawing's questions. If every answer is the same, they are this one's too."""
        if same := still_true(answers, self._reader):
            self.answers = answers
        return same

    def close(self) -> str:
        """Keeps the questions, and gives the drawing's name. A restart alone doesn't change that."""
        if not self.answers:
            return self._stem
        answers = digest_of([answer.hex() for _, answer in self.answers])
        name = f"{self._stem}_{answers[:8].hex()}"
        self._round.drawings[f"{name} {self._address}"] = self._table.version, self.answers
        # A move that was made meanwhile found none of them to ask again.
        if self._tables.cache.is_outdated(self._table):
            self._tables.watchers.wake(self._table.id)
        return name


class WatchedReader:
    """What templates have as `history`."""

    def __init__(self, inquiry: Inquiry) -> None:
        self._inquiry = inquiry

    @staticmethod
    def search(notes: list[Json], words: str) -> list[Json]:
        """No question, since it reads only what it is given."""
        return Reader.search(notes, words)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or not callable(getattr(Reader, name)):
            raise AttributeError(name)
        return lambda *args, **query: self._inquiry.ask(methodcaller(name, *args, **query))
