"""The Discord webhook that a table posts to. Its address is a key, so none of this can be undone."""

from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from app.rules.common.seats.equals import backstage
from app.rules.kit.world import AnyWorld
from app.rules.model import Line
from app.rules.move import Move, Outcome
from app.rules.records.audiences import NARRATOR
from app.rules.records.webhook import Webhook
from app.rules.refusals import Refusal
from app.rules.scopes import unlisted
from app.rules.turn import Turn

# The key of an entry's data that says what is to become of refused posts.
REFUSED = "refused_posts"


class SetWebhook(Move[AnyWorld]):
    """Post to a Discord webhook, or choose what is posted. What is left out stays as it is."""

    without_narrator = "organiser"
    undo_by = "nobody"

    url: Annotated[str, StringConstraints(strip_whitespace=True, max_length=500)] | None = Field(
        default=None, description="null stops the posting."
    )
    rolls: bool | None = None
    handouts: bool | None = None
    lines: bool | None = None
    recaps: bool | None = None
    refused: Literal["retry", "dismiss"] | None = Field(
        default=None, description="Try the posts that Discord refused again, or stop reporting them."
    )

    def apply(self, turn: Turn[AnyWorld]) -> Outcome:
        world = turn.world
        if "url" in self.model_fields_set and self.url is None:
            world.webhook = None
            turn.say("Nothing more is posted to Discord.", "table", audience=backstage(turn.actor))
            return {}
        if self.url is not None:
            was = world.webhook.model_dump() if world.webhook else {}
            world.webhook = Webhook.model_validate(was | {"url": self.url, "failure": ""})
        kinds = self.model_dump(exclude={"url", "refused", "dice", "confirm"}, exclude_none=True)
        if world.webhook:
            world.webhook.amend(kinds)
        elif kinds or not self.refused:
            raise Refusal("Paste a webhook's address first.")
        data = {REFUSED: self.refused} if self.refused else None
        turn.say("The Discord settings change.", "table", audience=backstage(turn.actor), data=data)
        return {}


@unlisted
class LoseWebhook(Move[AnyWorld]):
    """The table makes this move itself, when trying again can't help."""

    undo_by = "nobody"

    failure: Line

    def apply(self, turn: Turn[AnyWorld]) -> None:
        if turn.world.webhook:
            turn.world.webhook.failure = self.failure
        turn.say(f"Posting to Discord has stopped. {self.failure}", "table", audience=NARRATOR)
