"""What a game states, and a move may read: its words, its shapes and its clock."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, Literal

from pydantic import JsonValue

from app.rules.model import Json, Shown
from app.rules.world import W

# An "edit" is saved text, which pages fold away. "table" is seats, settings and undo.
Kind = Literal["roll", "time", "place", "harm", "find", "reveal", "story", "sheet", "edit", "table"]


@dataclass(frozen=True)
class Words:
    """What the game calls the things that every table has."""

    leader: str
    character: str
    a_character: str
    party: str = "party"
    stash: str = "party stash"


@dataclass(frozen=True)
class Counter:
    """A number on the sheet that a player may adjust. It stops at its ends."""

    label: str
    low: int = 0
    high: int = 999
    kind: Kind = "sheet"
    # A field of the sheet that stands in for `high`, as maximum HP does for HP.
    ceiling: str = ""


@dataclass(frozen=True)
class Section:
    """A part of the narrator's script."""

    key: str
    title: str
    singular: str
    hint: str = ""


SECTIONS = (
    Section("plots", "Plots", "plot", "What is going on, and what happens if nobody steps in?"),
    Section("side-plots", "Side plots", "side plot", "Small troubles to meet along the way."),
    Section("twists", "Twists", "twist", "What isn't as it seems?"),
    Section("cast", "Cast", "cast member", "Who will they meet?"),
    Section("places", "Places", "place", "Where will they go?"),
    Section("notes", "Notes", "note", "Anything else to remember."),
    Section("rewards", "Rewards", "reward", "Things to find or earn."),
)


class Book(ABC, Generic[W]):
    slug: str
    title: str
    blurb: str
    credit: str
    words: Words
    world: type[W]
    moves: Sequence[type[Any]]
    # By field; "subjects.*" stands for every key of a dict.
    counters: Mapping[str, Counter]
    # Text fields of the sheet that `write` reaches.
    texts: Sequence[str] = ("name", "description", "notes")
    # Item fields, beyond name and notes, that `add_item` and `edit_item` take and everyone sees.
    item_fields: Sequence[str] = ()
    # Fields of the world that only hold a roll open. To the recap, changing these changes nothing.
    bookkeeping: Sequence[str] = ("prompts",)
    sections: Sequence[Section] = SECTIONS
    # The rules reference: key → {"title", "text" (Markdown)}. With "list", that list's entries follow.
    reference: Mapping[str, Json]
    # Fixed, public content for the game's own templates, as plain data.
    lore: Mapping[str, object] = {}

    @abstractmethod
    def when(self, world: W) -> str:
        """The game's time in a few words, for journal entries."""

    @abstractmethod
    def clock(self, world: W) -> Shown:
        """The game's time as everyone sees it."""

    def moment(self, world: W) -> int | None:
        """The game's time as a number, for journal entries."""
        return None

    def stored_as(self, world: W, character: Any, field: str, value: JsonValue) -> tuple[str, JsonValue]:
        """Turn an override of a derived value into one of the field behind it."""
        return field, value

    @cached_property
    def settings_form(self) -> Json:
        """Each setting's JSON schema: its title, description, type and range."""
        settings: Any = self.world.model_fields["settings"].annotation
        return dict(settings.model_json_schema()["properties"])

    def counter(self, field: str) -> Counter | None:
        parent, dot, _ = field.rpartition(".")
        return self.counters.get(f"{parent}.*" if dot else field)

    def has_inverse(self, character: Any, field: str, inverse: int) -> bool:
        """Whether undoing an earlier tap may take a counter to this value, though no rule follows an undo."""
        return True

    def ceiling(self, world: W, character: Any, field: str, counter: Counter) -> int:
        """The upper end of one character's counter."""
        return getattr(character, counter.ceiling) if counter.ceiling else counter.high

    def fill_in(self, world: W, character: Any) -> None:
        """Before a counter is moved, store any that the sheet shows but doesn't hold yet."""

    def scope_of(self, move: object) -> str:
        return self.slug if type(move) in self.moves else "table"


AnyBook = Book[Any]
