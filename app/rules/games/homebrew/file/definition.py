"""A game file. It is a stored format: a setting may be added, with a default, but none may change."""

from collections.abc import Sequence
from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import Field, field_validator, model_validator

from app.rules.game import Words
from app.rules.gamefile.format.basics import (
    Block,
    JustNamed,
    Keys,
    LooseKey,
    Named,
    Sum,
    Sums,
    Whole,
)
from app.rules.gamefile.format.whole_game import WholeGame
from app.rules.gamefile.mistakes import Misfit, SettingKey, Wording
from app.rules.kit.dates import LONGEST_SEASON, MOST_MOONS, MOST_SEASONS
from app.rules.model import Line, Name, Text

VERSION = 1
Colour = Literal["moss", "amber", "rust", "rose", "plum", "night", "sea", "slate"]


class OwnWords(Block):
    leader: Name = "narrator"
    character: Name = "character"
    a_character: Name | None = None
    characters: Name | None = Field(None, description="By default, the English plural.")
    party: Name = "party"
    stash: Name = "party stash"

    @property
    def whole(self) -> Words:
        article = "an" if self.character[0].lower() in "aeiou" else "a"
        one = self.a_character or f"{article} {self.character}"
        return Words(self.leader, self.character, one, self.party, self.stash, self.characters or "")


class Share(Block):
    """What a new character spreads over some numbers, on top of what those start at."""

    among: Keys = Field(min_length=1)
    values: list[Whole] = Field([], max_length=60, description="Each goes to one. The rest get nothing.")
    points: int = Field(0, ge=0, le=1000)
    most: int | None = Field(None, ge=1, le=1000, description="Of the points, for any one.")

    @model_validator(mode="after")
    def _one_way(self) -> Self:
        if bool(self.values) == bool(self.points):
            form = Wording(
                "fill in either {values} or {points}",
                values=SettingKey("values"),
                points=SettingKey("points"),
            )
            raise Misfit("give it values, like [2, 1, 0], or else points", form)
        return self


class Making(Block):
    text: Line = ""
    names: list[Name] = Field([], max_length=1000, description="Surprise me picks one.")
    shares: list[Share] = Field([], max_length=6)
    tables: Keys = Field([], description="Every new character rolls on these, taking what they give.")


class Season(Named):
    days: int = Field(ge=1, le=LONGEST_SEASON)
    outside_week: bool = Field(False, description="A feast, whose days have no weekday.")


class Moon(Block):
    name: Name
    days: float = Field(28, ge=2, le=LONGEST_SEASON, description="From one full moon to the next.")
    first_full: int = Field(1, ge=1, le=LONGEST_SEASON, description="A day of the campaign.")


class Time(Block):
    parts: list[JustNamed] = Field([], max_length=48, description="The parts of a day, by name.")
    per_day: int = Field(1, ge=1, le=1440, description="Or how many there are, if they are only numbered.")
    unit: Name = Field("part", description="What one is called.")
    short: Name | None = Field(None, description="What a shorter unit is called, such as a turn.")
    per_part: int = Field(6, ge=2, le=1440, description="How many of those make a part.")
    daily: Sums = Field({}, description="Added to everyone's fields at the start of each day.")
    seasons: list[Season] = Field([], max_length=MOST_SEASONS)
    weekdays: list[Name] = Field([], max_length=20)
    moons: list[Moon] = Field([], max_length=MOST_MOONS)

    @property
    def parts_a_day(self) -> int:
        return len(self.parts) or self.per_day


class Turns(Block):
    order: Sum | None = Field(None, description="Thrown by each character. Without it, the party goes first.")
    foes: Sum | None = Field(None, description="Thrown by each foe. By default, their place is 0.")
    first: Literal["highest", "lowest"] = "highest"

    @property
    def reads_foes(self) -> bool:
        """Their places would then tell their numbers."""
        return self.foes is not None and bool(self.foes.tree.references)


class Map(Block):
    """In parts of a day, how long a step takes."""

    step: int = Field(1, ge=0, le=1000, description="Into any hex that `terrains` doesn't name.")
    terrains: dict[Name, Annotated[int, Field(ge=0, le=1000)]] = Field({}, description="By terrain.")
    road: int | None = Field(None, ge=0, le=1000, description="Along a road, if that is quicker.")
    closed: list[Name] = Field([], max_length=30, description="Terrains that only a road crosses.")


class Page(Block):
    title: Name
    text: Text


class Definition(WholeGame):
    format: Literal["picnic-game"]
    version: int
    title: Name
    blurb: Line = ""
    credit: Line = ""
    colour: Colour = "moss"
    narrated: bool = Field(True, description="If false, a new campaign starts with nobody narrating.")
    words: OwnWords = Field(default_factory=OwnWords)
    making: Making = Field(default_factory=Making)
    time: Time = Field(default_factory=Time)
    turns: Turns | None = None
    map: Map | None = None
    pages: dict[LooseKey, Page] = Field({}, max_length=200)

    @field_validator("version")
    @classmethod
    def _known(cls, version: int) -> int:
        if version != VERSION:
            raise ValueError(f"this release reads version {VERSION}. A later one needs a newer Picnic Table")
        return version

    @property
    def named_lists(self) -> dict[tuple[str, ...], tuple[str, Sequence[Named]]]:
        return super().named_lists | {
            ("items",): ("the item list", self.items),
            ("foes",): ("the list of foes", self.foes),
            ("time", "parts"): ("the parts of a day", self.time.parts),
        }

    @property
    def has_fights(self) -> bool:
        return self.turns is not None or bool(self.sheets_of("foe"))

    @cached_property
    def reads_items(self) -> bool:
        """Whether an item's bonus or die may matter."""
        asks = any(ask.kind == "item" for roll in self.rolls.values() for ask in roll.ask.values())
        return asks or any(f"{key}.bonus" in self.books.read for key in self.inventories)

    @cached_property
    def callings(self) -> list[str]:
        """The choices that are said under a character's name: not those that stand for a number."""
        choices = {key: it for key, it in self.fields.items() if it.kind == "choice"}
        return [key for key, it in choices.items() if all(each.value is None for each in it.options)][:2]
