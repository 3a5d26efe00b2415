"""The free dice roller."""

from app.rules.model import Line
from app.rules.move import AnyMove, Move, Outcome
from app.rules.notation import parse
from app.rules.turn import Turn
from app.rules.world import EVERYONE, AnyWorld, whisper


class Roll(Move[AnyWorld]):
    """Throw any dice. A secret roll is seen by the roller and the narrator alone."""

    who = "anyone"

    formula: Line
    secret: bool = False

    def apply(self, turn: Turn[AnyWorld]) -> Outcome:
        formula = parse(self.formula)
        total, working = formula.throw(turn.dice, secret=self.secret)
        outcome = {"total": total, "faces": [face for throw in turn.dice.thrown for face in throw.faces]}
        purpose = f" for {formula.label}" if formula.label else ""
        turn.say(
            f"{turn.actor.name} rolls {formula.written}{purpose}: {working}.",
            "roll",
            audience=whisper(turn.actor.id) if self.secret else EVERYONE,
            data={"total": total},
            again=self,
        )
        return outcome | {"label": formula.label}


MOVES: list[type[AnyMove]] = [Roll]
