"""The campaign's own settings, and its prompts."""

from pydantic import Field, JsonValue

from app.rules.common.seats.equals import sees
from app.rules.kit.world import AnyWorld
from app.rules.model import Id, Name
from app.rules.move import Move
from app.rules.records.record import find
from app.rules.turn import Turn
from app.rules.words import listed, spaced


class Configure(Move[AnyWorld]):
    """Rename the campaign, allow hand-thrown dice, or change the game's settings."""

    without_narrator = "organiser"

    name: Name | None = None
    hand_dice: bool | None = None
    settings: dict[str, JsonValue] = Field(default_factory=dict)

    def apply(self, turn: Turn[AnyWorld]) -> None:
        world, before = turn.world, turn.before
        world.name = self.name or world.name
        world.hand_dice = world.hand_dice if self.hand_dice is None else self.hand_dice
        world.settings.amend(self.settings)
        values = [("name", before.name, world.name), ("hand-thrown dice", before.hand_dice, world.hand_dice)]
        for key, field in type(world.settings).model_fields.items():
            title = (field.title or spaced(key)).lower()
            values.append((title, getattr(before.settings, key), getattr(world.settings, key)))
        changed = [f"{title}: {_said(new)}" for title, old, new in values if old != new]
        turn.say(f"The table's settings change ({listed(changed) or 'nothing new'}).", "table")


def _said(value: object) -> str:
    return ("on" if value else "off") if isinstance(value, bool) else str(value)


class CancelPrompt(Move[AnyWorld]):
    """Stop waiting for an answer."""

    without_narrator = "anyone"

    prompt: Id

    def apply(self, turn: Turn[AnyWorld]) -> None:
        known = {id: it for id, it in turn.world.prompts.items() if sees(turn.world, turn.actor, it)}
        prompt = find(known, self.prompt, "prompt")
        turn.answered(prompt)
        turn.say(f"Called off: {prompt.title}", "table", audience=prompt.audience)
        turn.game.prompt_cancelled(turn, prompt)
