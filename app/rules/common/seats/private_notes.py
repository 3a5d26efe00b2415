"""Which of a seat's devices may have its private notes.

A narrator can put a device in any seat, so such a device is on trial. While the seat has no notes but those
that it wrote itself, nobody is asked anything. Otherwise it waits for one of the other devices to agree.
"""

from dataclasses import replace
from datetime import datetime, timedelta

from typing_extensions import TypedDict

from app.rules.kit.world import AnyWorld
from app.rules.model import Id, Json
from app.rules.move import Move
from app.rules.records.audiences import private
from app.rules.records.changes import Change
from app.rules.records.record import find
from app.rules.refusals import Forbidden, Refusal
from app.rules.seats import Device, Equal, EqualOnTrial, OnTrial, Seat, Trial
from app.rules.turn import Past, Turn

WAIT = timedelta(days=3)
MOST_KEEPERS = 100
WITHHELD = (
    "This device doesn't have the seat's private notes yet. "
    "Agree to it on one of the seat's earlier devices; the Notebook says more."
)


class NotesRequest(TypedDict):
    device: str
    label: str
    # When it gets the notes if nobody answers. None once it has been refused.
    until: str | None


def trial_of(device: Device, now: datetime) -> Trial | None:
    """None once three days have passed with no refusal."""
    trial = device.trial
    return None if trial and trial.asked and not trial.refused and now >= trial.asked + WAIT else trial


def waits(device: Device, now: datetime) -> bool:
    trial = trial_of(device, now)
    return trial is not None and trial.asked is not None


def seat_on(seat: Seat, device: str, now: datetime) -> Seat:
    """The seat as this device has it."""
    trial = trial_of(seat.devices[device], now)
    if trial is None:
        return seat
    fields: Json = vars(seat) | {"trial": trial, "notes": "" if trial.asked else seat.notes}
    return (EqualOnTrial if isinstance(seat, Equal) else OnTrial).model_construct(**fields)


def requests_at(seat: Seat, now: datetime) -> list[NotesRequest]:
    return [
        {
            "device": id,
            "label": each.label,
            "until": None if trial.refused else (trial.asked + WAIT).isoformat(),
        }
        for id, each in seat.devices.items()
        if (trial := trial_of(each, now)) and trial.asked
    ]


def _has_notes(turn: Turn[AnyWorld], seat: Seat) -> bool:
    """Notes that were rubbed out count, since undo brings them back."""
    return bool(seat.notes) or turn.history.has_private_entries(seat.id)


def trial_for(turn: Turn[AnyWorld], seat: Seat, device: str) -> Trial | None:
    """For a device that another seat lets in. One that had the notes before has them again."""
    earlier = seat.keepers.pop(device, None)
    # Whoever holds a passed tablet may not be its owner.
    if earlier and not earlier.loan:
        return earlier.trial
    return Trial(id=device, asked=turn.now if _has_notes(turn, seat) else None)


def remember(turn: Turn[AnyWorld], seat: Seat, earlier: str | None, device: str) -> None:
    """A browser holds one token a campaign, so its new device takes over from its `earlier` one."""
    was = seat.keepers.pop(earlier or "", None) or seat.devices.get(earlier or "")
    if was and not waits(was, turn.now):
        seat.keepers[device] = was.model_copy(deep=True)


def keep_a_say(turn: Turn[AnyWorld], seat: Seat, id: str, device: Device) -> None:
    """Signing a device out mustn't be a way to stop it refusing."""
    by_its_owner = turn.actor.id == seat.id and not turn.actor.waits_for_notes
    if by_its_owner or waits(device, turn.now) or len(seat.keepers) >= MOST_KEEPERS:
        return
    if _has_notes(turn, seat):
        seat.keepers[id] = device


def seat_to_write_in(turn: Turn[AnyWorld]) -> Seat:
    """The mover's own. Any other device on trial now has notes to wait for."""
    if turn.actor.waits_for_notes:
        raise Forbidden(WITHHELD)
    seat = turn.world.seat(turn.actor.id)
    own = turn.actor.trial.id if isinstance(turn.actor, OnTrial) else None
    for device in seat.devices.values():
        if device.trial and device.trial.id != own and not device.trial.asked:
            device.trial.asked = turn.now
    seat.keepers = {}
    return seat


def without_others_notes(turn: Turn[AnyWorld], past: Past) -> Past:
    """What an undo may put back. A character's arrival brings notes too, and the narrator can undo that."""
    actor = turn.actor
    may = past.entry.audience == private(actor.id) or not isinstance(actor, OnTrial)

    def is_undone(change: Change) -> bool:
        path = change["path"]
        return path[0] != "seats" or (may and path[1:] == [actor.id, "notes"])

    return replace(past, changes=[*filter(is_undone, past.changes)])


class AnswerForNotes(Move[AnyWorld]):
    """The table makes this move itself, since only it knows which device is answering."""

    undo_by = "nobody"

    by: Id
    device: Id
    agree: bool

    @classmethod
    def admit(cls, seat: Seat, leader: str) -> None:
        """The narrator can make anyone a viewer, so a viewer answers too."""

    def apply(self, turn: Turn[AnyWorld]) -> None:
        seat = turn.world.seat(turn.actor.id)
        answering = find(seat.keepers | seat.devices, self.by, "device")
        if waits(answering, turn.now):
            raise Forbidden("Only a device that has this seat's private notes can answer for them.")
        if self.agree and self.by not in seat.devices:
            raise Forbidden("This device is signed out, so it can refuse but not agree.")
        asking = seat.devices.get(self.device)
        if not (asking and asking.trial and waits(asking, turn.now)):
            raise Refusal("That device isn't waiting for your private notes.")
        # The answer holds for the devices that it has added, too.
        asked = asking.trial.id
        for device in seat.devices.values():
            if device.trial and device.trial.id == asked:
                if self.agree:
                    device.trial = trial_of(answering, turn.now)
                else:
                    device.trial.refused = True
        text = (
            "Your private notes are opened to {}." if self.agree else "Your private notes are kept from {}."
        )
        turn.say(text.format(asking.label), "table", audience=private(seat.id))
