"""A list that the narrator may edit, laid over built-in content. A campaign stores only what differs."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, Generic, TypeVar

from pydantic import BeforeValidator, Field, ValidationError

from app.rules.kit.columns import Column, Flat
from app.rules.model import Json, Line, Model, Name
from app.rules.records.audiences import EVERYONE, NARRATOR
from app.rules.records.drafts import peek
from app.rules.records.record import find
from app.rules.refusals import Malformed, Missing, Refusal, explain
from app.rules.text.telling import told_name
from app.rules.turn import Turn
from app.rules.words import listed, same_name

LONGEST_LIST = 2000


class Listed(Model):
    """An entry. Its form is drawn from its fields' titles, descriptions, types and bounds."""

    name: Name = Field(title="Name")
    text: Line = Field(default="", title="What it is, or does")
    stand_in: bool = False
    # No longer offered, but kept for those who have it.
    struck: bool = False

    @property
    def summary(self) -> str:
        """Its numbers in a few words, for the editor and the rules page."""
        return ""

    @property
    def searched(self) -> str:
        return f"{self.name} {self.text}"


E = TypeVar("E", bound=Listed)
# The type of a field of the campaign's `house`.
Edits = Annotated[dict[Name, E], Field(max_length=LONGEST_LIST)]


def _one_a_line(names: object) -> object:
    return [line for line in names.splitlines() if line.strip()] if isinstance(names, str) else names


Names = Annotated[list[Name], Field(max_length=100), BeforeValidator(_one_a_line)]


def slug(name: str) -> str:
    """A name as a rule word: "Starling's Note" is "starlings-note"."""
    return "-".join(re.findall(r"[^\W_]+", re.sub(r"['’]", "", name.casefold())))[:50] or "entry"


@dataclass(frozen=True, eq=False)
class Shelf(Generic[E]):
    # Its field in the campaign's `house`.
    key: str
    title: str
    # One row, as it reads in a sentence.
    noun: str
    shape: type[E]
    # The built-in rows as JSON, by key. Called once, when first needed.
    content: Callable[[], Mapping[str, Json]] = dict
    hint: str = ""
    # Other headers and spellings that a spreadsheet may use.
    columns: Sequence[Column] = ()
    # Fields to order the rows by.
    order: Sequence[str] = ()
    twins: bool = False
    secret: bool = False
    most: int = LONGEST_LIST
    # Given a row as it was and as it is, keeps the sheets in step, or refuses.
    follow: Callable[[Turn[Any], E, E], None] | None = None
    # Given a world and the built-in rows, gives them as they stand in that campaign.
    placed: Callable[[Any, dict[str, E]], dict[str, E]] = lambda _, rows: rows
    flat: Flat | None = None

    @cached_property
    def built_in(self) -> dict[str, E]:
        return {key: self.shape.model_validate(row) for key, row in self.content().items()}

    def given(self, world: Any) -> dict[str, E]:
        """The rows that a campaign has without editing any."""
        return self.placed(world, self.built_in)

    @property
    def audience(self) -> str:
        return NARRATOR if self.secret else EVERYONE

    def edits(self, world: Any) -> dict[str, E]:
        edits: dict[str, E] = world.house.edits(self.key)
        return edits

    def whole(self, world: Any) -> dict[str, E]:
        """By key, with those struck off. To be read, and never changed."""
        edits = self.edits(world)
        rows = self.given(world) | dict(zip(edits, peek(edits), strict=True))
        if self.order:
            return dict(sorted(rows.items(), key=lambda pair: [vars(pair[1])[by] for by in self.order]))
        return rows

    def offered(self, world: Any) -> dict[str, E]:
        return {key: row for key, row in self.whole(world).items() if not row.struck}

    def get(self, world: Any, key: str) -> E | None:
        return self.edits(world).get(key) or self.given(world).get(key)

    def key_of(self, world: Any, name: str) -> str | None:
        """One that is on offer comes before a namesake that is struck off."""
        wanted, whole = same_name(name), self.whole(world)
        keys = [key for key, each in whole.items() if same_name(each.name) == wanted]
        # Players know a row by its name less the narrator's comments.
        keys = keys or [key for key, each in whole.items() if same_name(told_name(each.name)) == wanted]
        return min(keys, key=lambda key: whole[key].struck, default=None)

    def named(self, world: Any, name: str) -> E | None:
        """The row on offer with this name."""
        row = self.get(world, self.key_of(world, name) or "")
        return None if row is None or row.struck else row

    def pick(self, world: Any, wanted: str) -> tuple[str, E]:
        """The key and the row on offer that a key or a name stands for."""
        offered = self.offered(world)
        key = wanted if wanted in offered else self.key_of(world, wanted)
        if key is None or key not in offered:
            some = listed(each.name.lower() for each in list(offered.values())[:12]) or "nothing"
            raise Missing(f"There is no {self.noun} “{wanted}” at this table. The list has {some}.")
        return key, offered[key]

    def enter(self, turn: Turn[Any], fields: Json, key: str | None = None) -> str:
        """Add a row; or change the one at `key`, in the fields given. Gives its key."""
        was = None if key is None else find(self.whole(turn.world), key, self.noun)
        row = self.amended(was, fields)
        namesake = None if self.twins else self.key_of(turn.world, row.name)
        if namesake is not None and namesake != key:
            if not self.whole(turn.world)[namesake].struck:
                raise Refusal(f"“{row.name}” is on that list already. Edit it there, or pick another name.")
            key = key or namesake
        key = self.put(turn, key, row)
        if was is None:
            self._say(turn, f"The table has a new {self.noun}: {row.name}.")
        else:
            change = "is changed" if was.name == row.name else f"is now {row.name}"
            self._say(turn, f"The {self.noun} {was.name} {change}.")
        return key

    def strike(self, turn: Turn[Any], key: str, struck: bool = True) -> None:
        row = find(self.whole(turn.world), key, self.noun)
        if row.struck and not (struck or self.twins) and self.named(turn.world, row.name):
            raise Refusal(f"Another {self.noun} is called {row.name} now. Rename that one first.")
        self.put(turn, key, row.model_copy(update={"struck": struck}))
        self._say(turn, f"{row.name} is {'struck off' if struck else 'back on'} the list.")

    def restore(self, turn: Turn[Any], key: str) -> None:
        row = find(self.given(turn.world), key, f"built-in {self.noun}")
        if not self.twins and self.key_of(turn.world, row.name) not in (None, key):
            raise Refusal(f"Another {self.noun} is called {row.name} now. Rename that one first.")
        self.put(turn, key, row)
        self._say(turn, f"{row.name} is back as it came.")

    def amended(self, was: E | None, fields: Json) -> E:
        held = was.model_dump() if was else {}
        fields = self.flat.merged(was, fields) if self.flat else fields
        for name, value in fields.items():
            nested = was is not None and isinstance(vars(was).get(name), Model) and isinstance(value, dict)
            held[name] = held[name] | value if nested else value
        try:
            row = self.shape.model_validate(held)
        except ValidationError as error:
            raise Malformed(explain(error)) from None
        row.stand_in = was is not None and was.stand_in and was.name == row.name
        return row

    def put(self, turn: Turn[Any], key: str | None, row: E) -> str:
        """Store a row, unannounced."""
        world, edits = turn.world, self.edits(turn.world)
        if key is None:
            key, number = (stem := slug(told_name(row.name))), 1
            while key in edits or key in self.built_in:
                key = f"{stem}-{(number := number + 1)}"
        was = self.get(world, key)
        joins = not row.struck and (was is None or was.struck)
        if joins and len(edits) + len(self.built_in) >= self.most and len(self.offered(world)) >= self.most:
            raise Refusal(f"That list holds at most {self.most:,} entries. Strike one off first.")
        if was and self.follow:
            self.follow(turn, was, row)
        if self.given(world).get(key) == row:
            edits.pop(key, None)
        else:
            edits[key] = row
        return key

    def _say(self, turn: Turn[Any], text: str) -> None:
        turn.say(text, "table", audience=self.audience)
