"""What is under way at the table: events to come, a brawl, a fishing trip."""

from typing import Annotated, Literal

from pydantic import Field

from app.rules.forest_hymn.sheet import Characteristic, Subject
from app.rules.model import Count, Id, Line, Model, Name
from app.rules.world import Record

Time = Annotated[int, Field(ge=0, le=10**13)]
Side = Literal[1, 2]
Row = Annotated[int, Field(ge=2, le=12)]
Face = Annotated[int, Field(ge=1, le=6)]


class Event(Record):
    title: Name
    text: Line = ""
    # When it next fires; or, once it is over, when it did.
    at: Time
    every_days: Annotated[int, Field(ge=0, le=3600)] = 0
    public: bool = False
    over: bool = False


class Brawl(Model):
    # By adventurer or cast member.
    sides: dict[Id, Side]
    turn: Side = 1
    round: Annotated[int, Field(ge=1, le=10**6)] = 1
    acted: list[Id] = Field(default_factory=list)
    given_up: list[Id] = Field(default_factory=list)
    # What each adventurer last attacked with, for the form to offer again.
    stances: dict[Id, list[Characteristic | Subject | Literal["ranged"]]] = Field(default_factory=dict)


class Angler(Model):
    # The faces of each block's cast.
    casts: list[list[Face]] = Field(default_factory=list, max_length=5)
    cast_this_block: bool = False
    snags: Count = 0
    # The catch roll, while the fish is on the line.
    hooked: Row | None = None
    # A treasure that is still to be chosen or rolled.
    treasure: Face | None = None
    landed: list[Row] = Field(default_factory=list, max_length=2)
    done: bool = False


class Pond(Model):
    anglers: dict[Id, Angler]
    blocks: Count = 0
