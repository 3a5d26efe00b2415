"""The API's bodies and answers, other than the moves' own fields."""

from typing import Any

from pydantic import BaseModel, ConfigDict, Field, model_validator

from app.rules.model import Id, Name
from app.rules.registry import GAMES

MOST_FIELDS = 100


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def _few_fields(cls, given: object) -> object:
        """Each stray field is an error of its own, and FastAPI lists them all on the event loop."""
        if isinstance(given, dict) and len(given) > MOST_FIELDS:
            raise ValueError(f"That has {len(given):,} fields, and a request can have at most {MOST_FIELDS}")
        return given


class NewCampaign(Body):
    name: Name
    game: Id = Field(json_schema_extra={"enum": list(GAMES)})
    hand_dice: bool = False
    definition: str | None = Field(default=None, description="For a table's own game: the text of its file.")
    starter: Id | None = Field(default=None, description="Or the key of a starter. By default, the first.")
    narrated: bool = Field(default=True, description="If false, nobody narrates, and you are the organiser.")
    passphrase: str = Field(default="", description="The host's, where one is set.")


class Joining(Body):
    invite: Id
    name: Name


class Claiming(Body):
    invite: Id
    seat: Id


class Spending(Body):
    code: Id


class Seated(BaseModel):
    id: str = Field(description="The campaign.")
    seat: str
    token: str


class Created(Seated):
    invite: str


class DeviceLink(BaseModel):
    code: str
    url: str


class Moved(BaseModel):
    entry: str | None
    outcome: dict[str, Any]


class Foreseen(BaseModel):
    odds: dict[str, float]
    summary: str


class Problem(BaseModel):
    model_config = ConfigDict(extra="allow")

    detail: str
