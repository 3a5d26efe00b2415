"""What a roll or an action asks before it is made."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Literal, Self

from pydantic import Field, model_validator

from app.rules.gamefile.format.basics import Key, Keys, Labelled, Show, Sum, Whole, by_kind
from app.rules.gamefile.format.fields import Bounded, Choosing
from app.rules.gamefile.mistakes import Misfit, SettingKey, Wording
from app.rules.model import Name


class Asking(Labelled):
    by: Literal["player", "narrator"] = Field("player", description="Who says, when the roll is called for.")
    show: Show = None

    def names(self, key: str) -> Sequence[str]:
        return [key]


class AskNumber(Asking, Bounded):
    kind: Literal["number"] = "number"
    min: Whole = 0
    max: Whole = 100
    default: Whole | None = Field(None, description="By default, its min.")

    @model_validator(mode="after")
    def _default_is_allowed(self) -> Self:
        if self.default is not None and self.within(self.default) != self.default:
            form = Wording(
                "{it} must be from {min} to {max}", it=SettingKey("default"), min=self.min, max=self.max
            )
            raise Misfit(f"its default must be from {self.min} to {self.max}", form)
        return self


class AskTick(Asking):
    kind: Literal["tick"] = "tick"
    value: Whole = Field(1, description="What @key is when ticked.")


class AskChoice(Asking, Choosing):
    kind: Literal["choice"] = "choice"
    default: Name | None = Field(None, description="By default, the first option.")

    def names(self, key: str) -> Sequence[str]:
        return list(self.numbers(key, None))


class AskField(Asking):
    """Which of some numbers of the sheet. A rated list stands for all its entries."""

    kind: Literal["field"] = "field"
    of: Keys = Field(min_length=1)
    optional: bool = Field(False, description="None may be picked, which counts as 0.")


class AskSubject(Asking):
    """Its answer is the id of something with fields, which formulas read and effects change as @key.field."""

    @property
    def needed(self) -> bool:
        return False


class AskItem(AskSubject):
    kind: Literal["item"] = "item"
    tag: Name | None = Field(None, description="Only items with this tag are offered.")
    where: Sum | None = Field(None, description="A test of an item's own fields, which it must pass.")
    distinct: bool = Field(False, description="It can't be an item that answered an earlier ask.")
    ready: bool = Field(False, description="The screen starts with the first item picked, and not with none.")

    def names(self, key: str) -> Sequence[str]:
        return [key, f"{key}.die"]


class AskPick(AskSubject):
    kind: Literal["pick"] = "pick"
    of: Key = Field(description="The field whose picks are offered.")
    tag: Name | None = Field(None, description="Only entries with this tag are offered.")
    where: Sum | None = Field(None, description="Only entries that pass this test are offered.")
    optional: bool = Field(False, description="None may be picked, which counts as 0.")

    @property
    def needed(self) -> bool:
        return not self.optional


class AskTarget(AskSubject):
    kind: Literal["target"] = "target"
    among: Literal["anyone", "foes", "party"] = "anyone"
    optional: bool = Field(False, description="Nobody may be picked, which counts as 0.")

    @property
    def needed(self) -> bool:
        return not self.optional


class AskTrack(AskSubject):
    kind: Literal["track"] = "track"
    of: Keys = Field([], description="The kinds of track that are offered. By default, every track.")
    optional: bool = Field(False, description="None may be picked, which counts as 0.")

    @property
    def needed(self) -> bool:
        return not self.optional


class AskCard(AskSubject):
    """One of the cards on the table."""

    kind: Literal["card"] = "card"
    optional: bool = Field(False, description="None may be picked, which counts as 0.")

    @property
    def needed(self) -> bool:
        return not self.optional


class AskText(Asking):
    """A few words, for the journal or a new card. @key is 1 if there are any."""

    kind: Literal["text"] = "text"


if TYPE_CHECKING:
    AnyAsk = (
        AskNumber
        | AskTick
        | AskChoice
        | AskField
        | AskItem
        | AskPick
        | AskTarget
        | AskTrack
        | AskCard
        | AskText
    )
else:
    AnyAsk = by_kind(
        AskNumber, AskTick, AskChoice, AskField, AskItem, AskPick, AskTarget, AskTrack, AskCard, AskText
    )
Asks = Annotated[dict[Key, AnyAsk], Field(max_length=8)]
