"""Who sits at a campaign, on which devices, and what each may hear and play."""

from typing import Literal

from pydantic import AwareDatetime, Field

from app.rules.model import Id, Line, Model, Name, Text
from app.rules.records.audiences import EVERYONE, NARRATOR, private, whisper
from app.rules.records.record import Record
from app.rules.world import Character, Note

Role = Literal["narrator", "player", "viewer"]


class Loan(Model):
    """A device that is being passed round."""

    # Stands for a seat's id meanwhile, so that nothing meant for the lender is addressed to it.
    id: Id
    characters: list[Id]
    # Salted with the id, and hashed.
    pin: Line


class Trial(Model):
    """Marks a device that another seat let in, until it is trusted with the seat's private notes."""

    # Shared with the devices that it adds.
    id: Id
    # When it began to wait. None while the seat has no notes but those that it wrote.
    asked: AwareDatetime | None = None
    refused: bool = False


class Device(Model):
    label: Line
    since: AwareDatetime
    loan: Loan | None = None
    trial: Trial | None = None


class Seat(Record):
    name: Name
    role: Role = "player"
    devices: dict[Id, Device] = Field(default_factory=dict)
    # A removed seat is kept, with no devices, so that nothing it wrote is lost.
    removed: bool = False
    # Private: not even the narrator sees or exports these.
    notes: Text = ""
    # Devices that had the notes when someone else signed them out. All that they can do is refuse them.
    keepers: dict[Id, Device] = Field(default_factory=dict)
    # The last few devices that were signed out, so that each can be told what became of its seat.
    former_devices: list[Id] = Field(default_factory=list)

    @property
    def narrates(self) -> bool:
        return self.role == "narrator"

    @property
    def runs_table(self) -> bool:
        """Whether it starts sessions and invites people."""
        return self.narrates

    @property
    def organises(self) -> bool:
        """Whether it keeps the campaign's settings and seats."""
        return self.narrates

    @property
    def among_equals(self) -> bool:
        """Whether it plays at a table with no narrator."""
        return False

    @property
    def waits_for_notes(self) -> bool:
        return False

    @property
    def passed(self) -> bool:
        """Whether it is a tablet that is being passed round."""
        return False

    @property
    def outlook(self) -> str:
        """The same for all the devices that are shown the same."""
        return f"{self.id} waiting" if self.waits_for_notes else self.id

    @property
    def audiences(self) -> tuple[str, ...]:
        """The audiences this seat is in. The narrator also hears every whisper."""
        alone = [] if self.waits_for_notes else [private(self.id)]
        return (EVERYONE, whisper(self.id), *alone, *([NARRATOR] if self.narrates else []))

    def hears(self, audience: str) -> bool:
        return audience in self.audiences or (self.narrates and audience.startswith("seat:"))

    def knows(self, note: Note) -> bool:
        return self.narrates or EVERYONE in note.revealed_to or self.id in note.revealed_to

    def owns(self, character: Character) -> bool:
        return character.seat == self.id

    def plays(self, character: Character) -> bool:
        return self.narrates or (self.role == "player" and self.owns(character))


class OnTrial(Seat):
    """A seat as a device on trial has it: without its notes, while it waits. It is never stored."""

    trial: Trial

    @property
    def waits_for_notes(self) -> bool:
        return self.trial.asked is not None


class Equal(Seat):
    """A seat while its table has no narrator: a player who shares the running of it. It is never stored."""

    # Its stored role is the narrator's.
    organiser: bool

    @property
    def runs_table(self) -> bool:
        return True

    @property
    def organises(self) -> bool:
        return self.organiser

    @property
    def among_equals(self) -> bool:
        return True


class EqualOnTrial(Equal, OnTrial):
    pass


class PassedTablet(Seat):
    """Where a device sits while it is passed round: a player of the chosen characters. It is never stored."""

    lender: Seat
    characters: list[Id]

    @property
    def passed(self) -> bool:
        return True

    @property
    def among_equals(self) -> bool:
        return self.lender.among_equals

    def owns(self, character: Character) -> bool:
        return character.id in self.characters and self.lender.plays(character)


# Hears only what everyone does. The TV and the recaps look through its eyes.
ONLOOKER = Seat(id="tv", name="TV", role="viewer")
