"""Fills the campaign that "Try it" makes. The table makes this move itself."""

from pydantic import Field

from app.rules.kit.world import AnyWorld
from app.rules.move import Move
from app.rules.turn import Turn

# In the data of the one entry that a sample begins with.
SAMPLE = "sample"


class LaySample(Move[AnyWorld]):
    undo_by = "nobody"

    # The id of each of the game's drawings, by the name that its sample gives as a note's `picture`.
    drawings: dict[str, str] = Field(default_factory=dict)

    def apply(self, turn: Turn[AnyWorld]) -> None:
        turn.game.sample(turn)
        for note in turn.changed("notes"):
            note.picture = self.drawings.get(note.picture)
        # The journal is for what the group does. Its screens say what to do first.
        turn.entries.clear()
        turn.say("The sample adventure is ready.", "table", data={SAMPLE: True})
