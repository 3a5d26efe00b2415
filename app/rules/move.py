"""A move: a typed input, and a pure function of it, the world and the dice."""

from typing import Annotated, Any, ClassVar, Generic, Literal

from pydantic import Field, NonNegativeInt, PrivateAttr, StrictInt
from pydantic.alias_generators import to_snake

from app.rules.dice.source import MOST_BY_HAND
from app.rules.model import Id, Json, Model, Text
from app.rules.odds import Odds
from app.rules.refusals import Forbidden, Malformed, Missing, Refusal
from app.rules.seats import Seat
from app.rules.text.edits import MOST_PARTS, Kind, Shape
from app.rules.text.merging import Piece, as_one_overlap, merge
from app.rules.text.steps import Trail, bares_a_secret, steps_between
from app.rules.text.telling import may_hide
from app.rules.turn import Turn, UndoBy
from app.rules.words import plain
from app.rules.world import W

Outcome = Json
# "owner" is whoever plays the move's `character`. The narrator may make every move; a viewer, none.
Who = Literal["narrator", "owner", "anyone"]


class Move(Model, Generic[W]):
    """The class name, in snake case, is the move's name; its docstring describes it in the API."""

    who: ClassVar[Who] = "narrator"
    # Who makes a narrator's move while the table has none.
    without_narrator: ClassVar[Literal["nobody", "organiser", "anyone"]] = "nobody"
    # A move that throws dice or passes time is the narrator's to undo, whatever this says.
    undo_by: ClassVar[UndoBy] = "narrator"
    # An override may leave a fault, and the journal marks it.
    override: ClassVar[bool] = False

    dice: Annotated[list[StrictInt], Field(max_length=MOST_BY_HAND)] | None = Field(
        default=None, description="Faces thrown by hand, where the campaign allows it."
    )
    confirm: bool = Field(default=False, description="Go ahead although the move does lasting harm.")

    @classmethod
    def verb(cls) -> str:
        return to_snake(cls.__name__)

    def repeated(self) -> Json:
        """The fields that Again sends."""
        return self.model_dump(mode="json", exclude={"dice", "confirm"}, exclude_defaults=True)

    @classmethod
    def admit(cls, seat: Seat, leader: str) -> None:
        if seat.role == "viewer":
            raise Forbidden("This screen only watches the table.")
        if cls.who != "narrator" or seat.narrates:
            return
        if not seat.runs_table:
            raise Forbidden(f"Only the {leader} can do that.")
        if cls.without_narrator == "nobody":
            raise Forbidden(f"Only the {leader} can do that, and this table plays without one.")
        if cls.without_narrator == "organiser" and not seat.organises:
            raise Forbidden("Only the table's organiser can do that.")

    def check_owner(self, turn: Turn[W]) -> None:
        if self.who == "owner":
            turn.require_player_of(turn.world.character(vars(self)["character"]))

    def apply(self, turn: Turn[W]) -> Outcome | None:
        """Change `turn.world`, a private copy, and say what happened; or raise a Refusal.

        What it returns, if anything, is the answer's `outcome`.
        """
        raise NotImplementedError

    def odds(self, turn: Turn[W]) -> Odds:
        """What `apply` would do, told without a secret showing through."""
        raise Missing("That move has no odds.")


class CharacterMove(Move[W]):
    """A move on one character, which their player or the narrator may make."""

    who = "owner"

    character: Id

    def apply(self, turn: Turn[W]) -> Outcome | None:
        return self.act(turn, turn.world.character(self.character))

    def act(self, turn: Turn[W], character: Any, /) -> Outcome | None:
        """`apply`, with the character found."""
        raise NotImplementedError


class Counting(Move[W]):
    """Moves a counter. Two at once both count, unless one says what it started from."""

    by: int
    was: int | None = Field(
        default=None, description="To reach a chosen number: refuse unless the counter still stands at this."
    )

    def check_unchanged(self, current: int) -> None:
        if self.was is None or self.was == current:
            return
        if current == self.was + self.by:
            raise Refusal("Someone has already made that change.")
        raise Refusal(
            f"That number went from {plain(self.was)} to {plain(current)} meanwhile, "
            f"so it wasn't set to {plain(self.was + self.by)}."
        )


class Writing(Move[W]):
    """Saves text over the text that the writer started from."""

    undo_by = "mover"
    # Whether the same fields name a different text for each seat.
    one_for_each_seat: ClassVar[bool] = False

    text: Text
    was: Text
    merge: bool = Field(
        default=False, description="If the text is no longer `was`, keep both changes unless they overlap."
    )
    edits: Annotated[list[tuple[Kind, NonNegativeInt]], Field(max_length=MOST_PARTS)] | None = Field(
        default=None,
        description="Where `was` was changed to make `text`, to be carried over others' edits.",
    )
    _trail: Trail = PrivateAttr(default_factory=Trail)

    @property
    def trail(self) -> Trail:
        return self._trail

    def follow(self, trail: Trail) -> None:
        self._trail = trail

    @property
    def only_asks(self) -> bool:
        """An empty edit is told what it missed, and nothing is stored."""
        return self.edits is not None and all(kind == "keep" for kind, _ in self.edits)

    def replace(self, holder: Model, field: str) -> Outcome:
        current = getattr(holder, field)
        missed: list[Shape] = []
        if self.edits is not None:
            text, missed = self._carried_into(current, self.edits)
        else:
            text = self.text if current in (self.was, self.text) else self._merged_with(current)
        try:
            holder.amend({field: text})
        except Malformed as flaw:
            if text == self.text:
                raise
            cause = f"Together with what was written elsewhere, that can't be saved. {flaw.reason}"
            raise Malformed(cause) from None
        # Answers are kept for resends, so a text that was saved as sent isn't repeated.
        saved = getattr(holder, field)
        outcome: Outcome = {} if saved == self.text else {"text": saved}
        if self.edits is None:
            return outcome
        read_alike = not (may_hide(current) or may_hide(saved))
        for narrator in (True, False) if read_alike else (self.trail.narrator,):
            self.trail.note(narrator, current, saved)
        return outcome | {"missed": missed + steps_between(text, saved)}

    def _carried_into(self, current: str, edits: Shape) -> tuple[str, list[Shape]]:
        text, missed = self.trail.carry(edits, self.was, self.text, current)
        if missed and self.trail.narrator and bares_a_secret(text, self.text, current):
            raise _changed_elsewhere(current, as_one_overlap(self.text, current))
        return text, missed

    def _merged_with(self, current: str) -> str:
        if not self.merge:
            raise _changed_elsewhere(current)
        match merge(self.was, self.text, current):
            case [str(text)]:
                return text
            case pieces:
                raise _changed_elsewhere(current, pieces)


def _changed_elsewhere(current: str, pieces: list[Piece] | None = None) -> Refusal:
    shown = [piece if isinstance(piece, str) else piece._asdict() for piece in pieces or ()]
    facts: Json = {"pieces": shown} if shown else {}
    return Refusal("That text was changed elsewhere while you were writing.", current=current, **facts)


AnyMove = Move[Any]
