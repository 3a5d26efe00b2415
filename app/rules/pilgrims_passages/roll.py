"""The roll: 2d6 + justifications + weather, for 1 Stamina. And the referee's call for one."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from app.rules.model import Id, Line, Model
from app.rules.move import Move, Outcome
from app.rules.odds import Odds, die, tally
from app.rules.pilgrims_passages.archipelago import Archipelago
from app.rules.pilgrims_passages.justifications import Justified, Term, terms_of
from app.rules.pilgrims_passages.sheet import Situation
from app.rules.pilgrims_passages.stamina import collapse, warn_of_collapse
from app.rules.refusals import Refusal
from app.rules.turn import Turn
from app.rules.words import added, listed, plain

CALL = "call"

Target = Annotated[int, Field(ge=-20, le=99)]


class Call(Model):
    """What the referee has fixed about a roll."""

    label: Line = ""
    target: Target | None = None
    situation: Situation = 0
    sheltered: bool = False
    scars: list[Id] = Field(default_factory=list, max_length=100, description="Scars that must be added.")


@dataclass(frozen=True)
class Attempt:
    terms: list[Term]
    target: int | None
    label: str

    def total(self, dice: int) -> int:
        return dice + sum(number for _, number in self.terms)

    def result(self, *faces: int) -> str:
        total = self.total(sum(faces))
        if self.target is None:
            return str(total)
        return "success" if total >= self.target else "failure"

    def working(self, dice: int) -> str:
        return " ".join([str(dice), *(f"{added(number)} {reason}" for reason, number in self.terms)])


class Roll(Justified):
    """2d6 + justifications + weather, for 1 Stamina. With `prompt`, it answers the referee's call."""

    sheltered: bool = False
    target: Target | None = None
    label: Line = ""
    prompt: Id | None = None

    def attempt(self, turn: Turn[Archipelago]) -> Attempt:
        world, pilgrim = turn.world, turn.world.character(self.character)
        pilgrim.require_able()
        call = Call(**self.show("label", "target", "sheltered"))
        if self.prompt:
            prompt = turn.prompt(self.prompt, CALL)
            if pilgrim.id not in prompt.characters:
                raise Refusal(f"That roll isn't waiting for {pilgrim.name}.")
            call = Call.model_validate(prompt.data)
        traits = [*self.traits, *filter(pilgrim.traits.__contains__, call.scars)]
        terms = terms_of(world, pilgrim, traits, self.items, self.situation + call.situation)
        if world.weather.modifier and not call.sheltered:
            terms.append((world.weather.name, world.weather.modifier))
        return Attempt(terms, call.target, call.label)

    def odds(self, turn: Turn[Archipelago]) -> Odds:
        attempt = self.attempt(turn)
        low, high, bonus = attempt.total(2), attempt.total(12), attempt.total(0)
        summary = f"2d6 {added(bonus)}" if bonus else "2d6"
        if attempt.target is None:
            results = [str(total) for total in range(low, high + 1)]
            summary += f": {plain(low)} to {plain(high)}, most often {plain(attempt.total(7))}"
        else:
            results = ["failure", "success"]
            summary += f" to meet {plain(attempt.target)}"
        return Odds(tally(results, attempt.result, die(6), die(6)), summary)

    def apply(self, turn: Turn[Archipelago]) -> Outcome:
        pilgrim, attempt = turn.world.character(self.character), self.attempt(turn)
        warn_of_collapse(turn, [pilgrim] if pilgrim.stamina == 1 else [])
        dice = turn.dice.throw(6, 2, "the roll").total
        total, result = attempt.total(dice), attempt.result(dice)
        success = None if attempt.target is None else result == "success"
        pilgrim.stamina -= 1
        if self.prompt:
            turn.answered(turn.prompt(self.prompt, CALL), pilgrim)
        label = f" ({attempt.label})" if attempt.label else ""
        verdict = "" if attempt.target is None else f" against {plain(attempt.target)}, a {result}"
        turn.say(
            f"{pilgrim.name} rolls{label}: {plain(total)}{verdict}.",
            "roll",
            about=[pilgrim],
            notable=dice in (2, 12) or bool(self.prompt and attempt.label),
            data={"total": total, "working": attempt.working(dice) if attempt.terms else ""},
            again=None if self.prompt else self,
        )
        if not pilgrim.stamina:
            collapse(
                turn, pilgrim, f"Overreached: {attempt.label}" if attempt.label.strip() else "Overreached"
            )
        return {"total": total, "success": success}


class CallRoll(Move[Archipelago], Call):
    """Ask some `characters`, or the whole party, for a roll. Each adds their own justifications."""

    characters: list[Id] = Field(default_factory=list, max_length=50)

    def apply(self, turn: Turn[Archipelago]) -> Outcome:
        named = [turn.world.character(each) for each in dict.fromkeys(self.characters)]
        for pilgrim in named:
            pilgrim.require_able()
            pilgrim.require_present()
        called = named or [pilgrim for pilgrim in turn.world.party if not pilgrim.hindrance]
        if not called:
            raise Refusal("Nobody in the party can roll just now.")
        label = f": {self.label}" if self.label.strip() else ""
        target = "" if self.target is None else f", to meet {plain(self.target)}"
        data = self.show(*Call.model_fields)
        prompt = turn.ask(
            CALL, f"Time to roll{label}{target}", of=called, moves=[f"{turn.game.slug}/roll"], data=data
        )
        names = listed(each.name for each in called)
        turn.say(f"The referee calls on {names} to roll{label}{target}.", "table", about=called)
        return {"prompt": prompt.id}
