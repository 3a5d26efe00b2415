"""The view-only link. These can't be undone, so its code is never among the journal's stored changes."""

from app.rules.common.seats.equals import backstage
from app.rules.common.seats.moves import SeatMove
from app.rules.kit.world import AnyWorld
from app.rules.move import Outcome
from app.rules.turn import Turn, mint_id

CODE_LENGTH = 12


class MakeTvLink(SeatMove):
    """Make the link that shows the table on a TV, at /tv/{campaign}/{code}. An earlier one stops working."""

    without_narrator = "organiser"

    def apply(self, turn: Turn[AnyWorld]) -> Outcome:
        turn.say(
            f"The TV link is {'replaced' if turn.world.tv_code else 'made'}.",
            "table",
            audience=backstage(turn.actor),
        )
        turn.world.tv_code = mint_id(turn.dice, CODE_LENGTH)
        return {"code": turn.world.tv_code}


class RevokeTvLink(SeatMove):
    """Stop the TV link from working, on screens that have it open too."""

    without_narrator = "organiser"

    def apply(self, turn: Turn[AnyWorld]) -> None:
        turn.world.tv_code = None
        turn.say("The TV link is switched off.", "table", audience=backstage(turn.actor))
