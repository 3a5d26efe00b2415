"""A table without a narrator, where everyone plays and they run it together.

The stored roles stay as they are. Whoever has the narrator's is the table's organiser meanwhile: a player who
is shown no secret, but keeps the settings, and may take up narrating again.
"""

from app.rules.kit.world import AnyWorld
from app.rules.model import Json
from app.rules.move import Move
from app.rules.records.audiences import NARRATOR, whisper
from app.rules.records.prompts import Prompt
from app.rules.refusals import Forbidden, Refusal
from app.rules.seats import Equal, Seat
from app.rules.turn import Turn

# What whoever starts such a table goes by, until they give a name.
UNNAMED = "First player"


def as_seated(world: AnyWorld, seat: Seat) -> Seat:
    """A stored seat, as this table plays."""
    if world.narration == "on" or seat.role == "viewer":
        return seat
    fields: Json = vars(seat) | {"role": "player", "organiser": seat.narrates}
    return Equal.model_construct(**fields)


def backstage(seat: Seat) -> str:
    """The audience of this seat and the narrator, and of no other player."""
    return NARRATOR if seat.narrates else whisper(seat.id)


def may_let_in(world: AnyWorld, seat: Seat) -> bool:
    """A seat comes with all that a narrator has told it, so players answer only if there never was one."""
    return seat.organises or (seat.runs_table and world.narration == "never")


def claim_to_answer(turn: Turn[AnyWorld], id: str) -> Prompt:
    if not may_let_in(turn.world, turn.actor):
        raise Forbidden("Only the table's organiser can answer a request for a seat.")
    claim = turn.world.prompts.get(id)
    # Only a narrator hears a claim, so `turn.prompt` is left to word the refusal.
    return claim if claim and claim.kind == "claim" else turn.prompt(id, "claim")


def sees(world: AnyWorld, seat: Seat, prompt: Prompt) -> bool:
    return may_let_in(world, seat) if prompt.kind == "claim" else seat.hears(prompt.audience)


def may_be_asked_for(world: AnyWorld, seat: Seat) -> bool:
    """From the invite. The organiser's seat holds no secrets until the table has had a narrator."""
    return seat.role == "player" or (seat.narrates and world.narration == "never")


class SetNarration(Move[AnyWorld]):
    """Play without a narrator, or with one again. Meanwhile, nobody is shown the narrator's secrets."""

    without_narrator = "organiser"
    undo_by = "nobody"

    narrated: bool

    def apply(self, turn: Turn[AnyWorld]) -> None:
        leader = turn.game.words.leader
        if self.narrated == (turn.world.narration == "on"):
            raise Refusal("The table already plays that way.")
        turn.world.narration = "on" if self.narrated else "off"
        if self.narrated:
            turn.say(f"The table has its {leader} from now on.", "table")
        else:
            turn.say(f"The table plays with no {leader} from now on.", "table")
