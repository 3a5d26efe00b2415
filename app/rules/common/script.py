"""The narrator's script. Everything in it is secret until revealed."""

from app.rules.model import Id, Name, Text
from app.rules.move import AnyMove, Move, Outcome
from app.rules.refusals import Malformed
from app.rules.turn import Turn
from app.rules.words import listed
from app.rules.world import EVERYONE, NARRATOR, AnyWorld, put, whisper


class AddNote(Move[AnyWorld]):
    """Add an entry to the script. `secrets` stay hidden even when the entry is revealed."""

    title: Name
    text: Text = ""
    secrets: Text = ""
    section: Id = "notes"

    def apply(self, turn: Turn[AnyWorld]) -> Outcome:
        sections = [section.key for section in turn.game.sections]
        if self.section not in sections:
            raise Malformed(f"The script has no section “{self.section}”. It has {listed(sections)}.")
        fields = self.show("title", "text", "secrets", "section")
        note = put(turn.world.notes, turn.world.shape_of("notes")(id=turn.new_id(), **fields))
        turn.say(f"Added to the script: {note.title}.", "story", audience=NARRATOR)
        return {"note": note.id}


class Reveal(Move[AnyWorld]):
    """Show a script entry to everyone, or whisper it to one seat."""

    note: Id
    to: Id | None = None

    def apply(self, turn: Turn[AnyWorld]) -> Outcome:
        note = turn.world.note(self.note)
        seat = None if self.to in (None, EVERYONE) else turn.world.seat(self.to or "")
        note.revealed_to = sorted({*note.revealed_to, seat.id if seat else EVERYONE})
        turn.say(
            f"Whispered to {seat.name}: {note.title}." if seat else f"Revealed: {note.title}.",
            "reveal",
            audience=whisper(seat.id) if seat else EVERYONE,
            notable=True,
            data={"note": note.id},
        )
        return {}


MOVES: list[type[AnyMove]] = [AddNote, Reveal]
