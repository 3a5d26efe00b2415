"""The contract a game meets. The shared table knows a game by this alone."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic

from pydantic import JsonValue

from app.rules.model import Json
from app.rules.move import AnyMove, Move
from app.rules.turn import Kind, Turn
from app.rules.world import Prompt, Seat, W

if TYPE_CHECKING:
    from app.rules.itemlist import ItemList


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
class Fault:
    """A rule that the world breaks. A move may not bring one about, or make its excess larger."""

    key: str
    reason: str
    excess: int = 1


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


class Game(ABC, Generic[W]):
    slug: str
    title: str
    blurb: str
    credit: str
    words: Words
    world: type[W]
    moves: Sequence[type[Move[W]]]
    # By field; "subjects.*" stands for every key of a dict.
    counters: Mapping[str, Counter]
    # Text fields of the sheet that `write` reaches.
    texts: Sequence[str] = ("name", "description", "notes")
    # Item fields, beyond name and notes, that `add_item` and `edit_item` take and everyone sees.
    item_fields: Sequence[str] = ()
    # What goes in and out as CSV. None means the stash.
    item_list: "ItemList[W] | None" = None
    sections: Sequence[Section] = SECTIONS
    # The rules reference: key → {"title", "text" (Markdown)}.
    reference: Mapping[str, Json]

    @abstractmethod
    def when(self, world: W) -> str:
        """The game's time in a few words, for journal entries."""

    @abstractmethod
    def clock(self, world: W) -> Json:
        """The game's time as everyone sees it."""

    @abstractmethod
    def show_character(self, world: W, character: Any, seat: Seat) -> Json:
        """The game's own fields of a sheet, as this seat may see them."""

    def show_item(self, world: W, item: Any) -> Json:
        shown: Json = item.show(*self.item_fields)
        return shown

    def show_note(self, world: W, note: Any, seat: Seat) -> Json:
        """The game's own fields of a script entry that this seat knows of."""
        return {}

    def show_table(self, world: W, seat: Seat) -> Json:
        """Further keys of this seat's view."""
        return {}

    def mood(self, world: W) -> str:
        """A word that the game's stylesheet picks an accent colour by."""
        return ""

    def faults(self, world: W) -> Iterable[Fault]:
        return ()

    def after_move(self, turn: Turn[W]) -> None:
        """Consequences that follow whichever move caused them. Not run for undo."""
        turn.excuse()

    def stored_as(self, world: W, character: Any, field: str, value: JsonValue) -> tuple[str, JsonValue]:
        """Turn an override of a derived value into one of the field behind it."""
        return field, value

    def prompt_cancelled(self, turn: Turn[W], prompt: Prompt) -> None:
        """Tidy up whatever was waiting on the prompt."""

    def session_started(self, turn: Turn[W]) -> None:
        """What the rules do as a game session starts."""

    def session_ended(self, turn: Turn[W]) -> None:
        """What the rules do as a game session ends."""

    def leaving(self, world: W, character: Any, items: list[Any], seat: Seat) -> None:
        """Ready copies for this seat's character export: take out its secrets, and ties to this campaign."""

    def arrived(self, turn: Turn[W], character: Any) -> None:
        """Settle an imported character, who has new ids, into this campaign's time and places."""

    def sample(self, turn: Turn[W]) -> None:
        """Fill a new campaign with a party and a short adventure, ready to play."""

    @cached_property
    def settings_form(self) -> Json:
        """Each setting's JSON schema: its title, description, type and range."""
        settings: Any = self.world.model_fields["settings"].annotation
        return dict(settings.model_json_schema()["properties"])

    def counter(self, field: str) -> Counter | None:
        parent, dot, _ = field.rpartition(".")
        return self.counters.get(f"{parent}.*" if dot else field)

    def scope_of(self, move: AnyMove) -> str:
        return self.slug if type(move) in self.moves else "table"


AnyGame = Game[Any]
