"""The free dice roller."""

from dataclasses import replace

from app.rules.model import Id, Line
from app.rules.move import AnyMove, Move, Outcome
from app.rules.notation import parse
from app.rules.refusals import Forbidden, Refusal
from app.rules.turn import Turn
from app.rules.words import isolated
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
        purpose = f" for {isolated(formula.label.removeprefix('for '))}" if formula.label else ""
        turn.say(
            f"{turn.actor.name} rolls {formula.written}{purpose}: {working}.",
            "roll",
            audience=whisper(turn.actor.id) if self.secret else EVERYONE,
            data={"total": total},
            again=self,
        )
        return outcome | {"label": formula.label}


class RevealRoll(Move[AnyWorld]):
    """Show everyone a secret roll: your own or, for the narrator, anyone's."""

    who = "anyone"

    entry: Id

    def apply(self, turn: Turn[AnyWorld]) -> Outcome:
        past = turn.history.recall(self.entry)
        roll = past.entry
        if roll.kind != "roll" or roll.audience == EVERYONE:
            raise Refusal("That isn't a secret roll.")
        if not turn.actor.narrates and past.seat != turn.actor.id:
            raise Forbidden(f"Only whoever made that roll, or the {turn.game.words.leader}, can reveal it.")
        if past.undone:
            raise Refusal("That roll has been undone.")
        if turn.history.sequel(past.id):
            raise Refusal("That roll has been revealed or corrected already.")
        turn.dice.thrown = [replace(throw, secret=False) for throw in roll.dice]
        # Only what the journal draws: a game may keep more in a secret entry than the narrator sees there.
        drawn: Outcome = {key: roll.data[key] for key in ("total", "working") if key in roll.data}
        turn.say(
            str(roll.data.get("told") or f"A secret roll is revealed. {roll.text}"),
            "roll",
            about=[turn.world.characters[each] for each in roll.about if each in turn.world.characters],
            notable=roll.notable,
            data=drawn | {"was_secret": True},
            follows=past.id,
        )
        return drawn


MOVES: list[type[AnyMove]] = [Roll, RevealRoll]
