"""Who sits at the table, and on which devices. None of this can be undone: a dead token stays dead."""

from app.rules.common.seats.equals import backstage, claim_to_answer
from app.rules.common.seats.namesakes import called
from app.rules.common.seats.private_notes import keep_a_say, trial_for
from app.rules.kit.world import AnyWorld
from app.rules.model import Id, Name
from app.rules.move import Move, Outcome
from app.rules.records.audiences import whisper
from app.rules.records.record import find
from app.rules.refusals import Forbidden, Refusal
from app.rules.scopes import unlisted
from app.rules.seats import Device, Role, Seat
from app.rules.turn import Turn, mint_id

INVITE_LENGTH = 16

MOST_FORMER_DEVICES = 40


@unlisted
class SeatMove(Move[AnyWorld]):
    undo_by = "nobody"


def _own_seat(turn: Turn[AnyWorld], seat: str) -> Seat:
    if seat != turn.actor.id and not turn.actor.organises:
        raise Forbidden(f"Only the {turn.game.words.leader} can do that for another seat.")
    return turn.world.seat(seat)


def _keep_a_narrator(turn: Turn[AnyWorld]) -> None:
    if not any(seat.narrates for seat in turn.world.seated):
        raise Refusal(f"A table needs its {turn.game.words.leader}. Hand that role to someone else first.")


class RenameSeat(SeatMove):
    """Change the name that a seat goes by."""

    who = "anyone"

    seat: Id
    name: Name

    def apply(self, turn: Turn[AnyWorld]) -> None:
        seat = _own_seat(turn, self.seat)
        turn.say(f"{called(turn.world, seat)} now goes by {self.name}.", "table", names=seat)
        seat.name = self.name


class SetRole(SeatMove):
    """Make a seat a narrator, a player or a viewer."""

    seat: Id
    role: Role

    def apply(self, turn: Turn[AnyWorld]) -> None:
        seat = turn.world.seat(self.seat)
        seat.role = self.role
        _keep_a_narrator(turn)
        turn.say(
            f"{called(turn.world, seat)} is now a {turn.game.words.leader if seat.narrates else seat.role}.",
            "table",
            names=seat,
        )


class PassRole(SeatMove):
    """Hand the narrator's role to another seat, and become a player."""

    seat: Id

    def apply(self, turn: Turn[AnyWorld]) -> None:
        seat, leader = turn.world.seat(self.seat), turn.game.words.leader
        if seat.id == turn.actor.id:
            raise Refusal(f"You are the {leader} already.")
        turn.world.seat(turn.actor.id).role, seat.role = "player", "narrator"
        turn.say(f"{called(turn.world, seat)} takes over as {leader}.", "table", names=seat)


def _remember(seat: Seat, devices: list[str]) -> None:
    seat.former_devices = list(dict.fromkeys([*seat.former_devices, *devices]))[-MOST_FORMER_DEVICES:]


class RemoveSeat(SeatMove):
    """Remove a player. Their devices are signed out, and their characters stay with the narrator."""

    without_narrator = "organiser"

    seat: Id

    def apply(self, turn: Turn[AnyWorld]) -> None:
        seat = turn.world.seat(self.seat)
        _remember(seat, [*seat.keepers, *seat.devices])
        seat.removed, seat.devices, seat.keepers = True, {}, {}
        _keep_a_narrator(turn)
        for character in turn.world.characters.values():
            if character.seat == seat.id:
                character.seat = None
        turn.say(f"{called(turn.before, seat)} leaves the table.", "table", names=seat)


class SignOut(SeatMove):
    """Sign one device out of a seat."""

    who = "anyone"

    seat: Id
    device: Id

    def apply(self, turn: Turn[AnyWorld]) -> None:
        seat = _own_seat(turn, self.seat)
        device = find(seat.devices, self.device, "device")
        del seat.devices[self.device]
        _remember(seat, [self.device])
        keep_a_say(turn, seat, self.device, device)
        turn.say(
            f"{called(turn.world, seat)} is signed out on {device.label}.",
            "table",
            audience=whisper(seat.id),
            names=seat,
        )


class ReplaceInvite(SeatMove):
    """Make a new invite link. The old one stops working; those who have joined stay."""

    without_narrator = "anyone"

    def apply(self, turn: Turn[AnyWorld]) -> Outcome:
        turn.world.invite = mint_id(turn.dice, INVITE_LENGTH)
        turn.say("The invite link is replaced.", "table", audience=backstage(turn.actor))
        return {"invite": turn.world.invite}


class ApproveClaim(SeatMove):
    """Give a seat back to the device that asked for it."""

    without_narrator = "anyone"

    prompt: Id

    def apply(self, turn: Turn[AnyWorld]) -> None:
        claim = claim_to_answer(turn, self.prompt)
        seat = turn.world.seat(str(claim.data["seat"]))
        device, label = str(claim.data["device"]), str(claim.data["label"])
        seat.devices[device] = Device(label=label, since=turn.now, trial=trial_for(turn, seat, device))
        turn.answered(claim)
        turn.say(f"{called(turn.world, seat)} is back at the table.", "table", names=seat)
