"""Choosing how a character is pictured."""

from collections.abc import Callable

from pydantic import Field, PrivateAttr

from app.rules.kit.world import AnyWorld
from app.rules.model import Id
from app.rules.move import CharacterMove
from app.rules.records.emblems import EMBLEMS
from app.rules.refusals import Malformed
from app.rules.turn import Turn
from app.rules.words import listed
from app.rules.world import Character

# In base64: about 700 KB of picture. The page shrinks a photograph before sending it.
LONGEST_UPLOAD = 950_000


class PickEmblem(CharacterMove[AnyWorld]):
    """Show a character by an emblem, in place of any portrait."""

    undo_by = "mover"

    emblem: Id = Field(examples=list(EMBLEMS))

    def act(self, turn: Turn[AnyWorld], character: Character) -> None:
        if self.emblem not in EMBLEMS:
            raise Malformed(f"The emblems are {listed(EMBLEMS)}.")
        character.emblem = self.emblem
        turn.world.portraits.pop(character.id, None)
        turn.say(f"{character.name} takes the {self.emblem} as an emblem.", about=[character])


class SetPortrait(CharacterMove[AnyWorld]):
    """Give a character a portrait: a JPEG, PNG, WebP or GIF in base64. It is cropped square."""

    undo_by = "mover"

    picture: str = Field(max_length=LONGEST_UPLOAD)
    _encode: Callable[[str], str] = PrivateAttr()

    def encode_with(self, encode: Callable[[str], str]) -> None:
        """The table lends it, since a large picture takes a process of its own."""
        self._encode = encode

    def act(self, turn: Turn[AnyWorld], character: Character) -> None:
        turn.world.portraits[character.id] = self._encode(self.picture)
        # Each nudge of the crop sends it again, and none of that is the story.
        turn.say(f"{character.name} sits for a portrait.", "edit", about=[character])
