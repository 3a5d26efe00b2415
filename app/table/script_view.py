"""A seat's view of the script. It may be most of the whole view, and most moves leave it as it was."""

from functools import cached_property

from app.rules.model import Json
from app.rules.words import folded

_NOT_WORDS = ("id", "section", "adventure", "picture", "picture_address", "stage", "theater")


class Script(list[Json]):
    """Shared between views, so nobody changes it."""

    @cached_property
    def by_id(self) -> dict[str, Json]:
        return {note["id"]: note for note in self}

    @cached_property
    def _words(self) -> list[str]:
        return [
            folded(
                "\n".join(text for key, text in note.items() if type(text) is str and key not in _NOT_WORDS)
            )
            for note in self
        ]

    def search(self, words: str) -> list[Json]:
        """The entries that hold every word."""
        found = list(range(len(self)))
        for word in set(folded(words).split()):
            found = [at for at in found if word in self._words[at]]
        return [self[at] for at in found]
