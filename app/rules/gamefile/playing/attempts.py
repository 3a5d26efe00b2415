"""One roll by one character: its odds, and its throw. Both score by `_result`."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import get_args

from app.rules.caches import by_weight
from app.rules.dice.source import Dice
from app.rules.dice.totals import NODES_KEPT, odds_of, weight_of
from app.rules.dice.tree import Chain, Node, Number, Reference, Scope, Unary
from app.rules.gamefile.format.rolls import Result, Roll, Tone
from app.rules.gamefile.format.rulebook import Rulebook
from app.rules.gamefile.mistakes import hint
from app.rules.gamefile.playing.answers import Answer, Answered
from app.rules.gamefile.playing.casts import Cast
from app.rules.gamefile.playing.effects import run_conditions_down, working_out
from app.rules.gamefile.playing.standing import Standing
from app.rules.gamefile.playing.surroundings import ALONE, Surroundings
from app.rules.gamefile.playing.telling import Telling
from app.rules.gamefile.playing.veils import UNTOLD
from app.rules.gamefile.wording.throws import to_be_thrown
from app.rules.odds import Odds
from app.rules.refusals import Missing, Refusal
from app.rules.words import heading, listed

NO_RESULT = "no result"


def roll_named(book: Rulebook, key: str) -> Roll:
    if key not in book.rolls:
        raise Missing(f"There is no roll “{key[:40]}”. {hint(key, book.rolls)}")
    return book.rolls[key]


def _result(tests: tuple[Node, ...], scope: Scope) -> int:
    """The place of the first that holds; or one past the last."""
    return next((at for at, test in enumerate(tests) if test.value(scope)), len(tests))


@by_weight(NODES_KEPT, lambda throws, numbers, tests: weight_of([*dict(throws).values(), *tests], numbers))
def _chances(
    throws: tuple[tuple[str, Node], ...], numbers: tuple[tuple[str, int], ...], tests: tuple[Node, ...]
) -> dict[int, Fraction] | None:
    from app.rules.dice.chances import chances

    return chances(dict(throws), dict(numbers), tests, lambda scope: _result(tests, scope))


def grades(roll: Roll) -> dict[str, int]:
    """By result, its place among the tones. Worst first."""
    names = list(dict.fromkeys(result.name for result in roll.results))
    poor = {result.name for result in roll.results if result.tone in ("bad", "mixed")}
    names.sort(key=poor.__contains__)
    good, mixed = (len(names) - 1) // 2, (len(names) - 2) // 2
    usual = {1: [2], 2: [2, 0], 3: [2, 1, 0]}.get(len(names)) or [3, *[2] * good, *[1] * mixed, 0]
    found = dict(zip(names, usual, strict=False))
    found |= {result.name: get_args(Tone).index(result.tone) for result in roll.results if result.tone}
    return {name: found[name] for name in sorted(names, key=lambda name: (found[name], -names.index(name)))}


def odds_by_result(roll: Roll, found: Mapping[int, Fraction], summary: str) -> Odds:
    graded = ({NO_RESULT: 1} if len(roll.results) in found else {}) | grades(roll)
    chances = dict.fromkeys(graded, Fraction(0))
    for at, chance in found.items():
        chances[roll.results[at].name if at < len(roll.results) else NO_RESULT] += chance
    return Odds(chances, summary, grades=graded)


@dataclass(frozen=True)
class Rolled:
    # None for a roll that has only totals.
    result: str | None
    # Those that the mover may know; and the first, or one worked out from it, if everyone may.
    totals: dict[str, int]
    total: int | None
    text: str
    # Its first sentence, without what came of it.
    opening: str
    working: str
    # For the narrator alone.
    whispered: list[str]


class Attempt(Answered):
    def __init__(
        self, standing: Standing, key: str, asked: Mapping[str, Answer], around: Surroundings = ALONE
    ) -> None:
        self.roll = roll_named(standing.book, key)
        held = {each: standing.book.conditions[each] for each in standing.conditions}
        self.bearing = {each: it for each, it in held.items() if it.bears_on(key)}
        super().__init__(standing, key, self.roll, asked, around)
        self.tests = tuple(Number(1) if it.when is None else it.when.tree for it in self.roll.results)
        self.throws = {name: formula.tree for name, formula in self.roll.dice.items()}
        with working_out(self.label):
            self._modify()

    def shifts(self) -> Mapping[str, int]:
        shifts: dict[str, int] = {}
        for it in self.bearing.values():
            for name, formula in it.alters.items():
                shifts[name] = shifts.get(name, 0) + formula.tree.value(Scope(self.standing.numbers))
        return shifts

    def _modify(self) -> None:
        modifiers: dict[str, int] = {}
        for key, it in self.bearing.items():
            if it.modifier is not None:
                modifiers[f"{key}:"] = it.modifier.tree.value(Scope(self.standing.numbers))
                self.labels[f"{key}:"] = it.called(key)
        if modifiers:
            self.numbers |= modifiers
            name, tree = next(iter(self.throws.items()))
            first = Unary("(", tree) if isinstance(tree, Chain) and tree.compares else tree
            self.throws[name] = Chain(first, tuple(("+", Reference(each)) for each in modifiers))

    @property
    def stopped(self) -> str:
        """Why this sheet can't make it at all, if it can't."""
        if not self.standing.shows(self.roll.show):
            return f"{heading(self.label)} isn't on {self.standing.name}'s sheet just now."
        by = [it.called(key) for key, it in self.bearing.items() if it.stops]
        return f"{self.standing.name} can't roll {self.label} while {listed(by)}." if by else ""

    def require_able(self) -> None:
        if self.stopped:
            raise Refusal(self.stopped)
        super().require_able()

    @property
    def hidden(self) -> bool:
        """Whether its chances hang on numbers that players mayn't know."""
        return bool(self.veil.totals & self.throws.keys()) or self.veil.hides(*self.tests)

    def _odds_as_told(self) -> Odds:
        """The spread of the roller's own dice, if that much is open."""
        name, tree = next(iter(self.throws.items()))
        own = Odds() if name in self.veil.totals else odds_of(tree, self.numbers, to_be_thrown)
        return replace(own, summary=f"{self.telling.before_throwing()}. The foe's numbers are hidden.")

    def odds(self) -> Odds:
        return replace(self._odds(), secret=self.hidden and self.veil.lifted)

    def _odds(self) -> Odds:
        from app.rules.dice.chances import TOO_COSTLY

        self.require_able()
        with working_out(self.label):
            if self.hidden and not self.veil.lifted:
                return self._odds_as_told()
            if not self.tests:
                return odds_of(next(iter(self.throws.values())), self.numbers, to_be_thrown)
            said = self.telling.before_throwing()
            read = dict.fromkeys(
                name for tree in (*self.throws.values(), *self.tests) for name in tree.references
            )
            numbers = tuple((name, self.numbers[name]) for name in read if name in self.numbers)
            found = _chances(tuple(self.throws.items()), numbers, self.tests)
        if found is None:
            return Odds(summary=f"{said}: {TOO_COSTLY}.")
        return odds_by_result(self.roll, found, said)

    def throw(self, dice: Dice, purpose: str = "") -> Rolled:
        """Changes the character's values by whatever comes of it."""
        return self.land(self.cast(dice), dice, purpose)

    def cast(self, dice: Dice) -> Cast:
        """Throws the dice, and changes nothing."""
        self.require_able()
        doing, cast = self.doing(dice), Cast()
        with working_out(self.label):
            for name, tree in self.throws.items():
                throwing = doing.throwing(self.telling.throw_label(name) or self.label, name)
                cast.throws[name] = doing.throws[name] = throwing.throw(tree)
                cast.workings[name] = throwing.working(
                    tree, {} if isinstance(tree, Reference) else self.labels
                )
                if name in self.veil.totals:
                    cast.hidden_workings[name], cast.workings[name] = cast.workings[name], UNTOLD
        return cast

    def result_of(self, cast: Cast) -> Result | None:
        with working_out(self.label):
            scope = Scope(self.numbers, cast.throws)
            at = _result(tuple(self.veil.settled(it, scope) for it in self.tests), scope)
        return self.roll.results[at] if at < len(self.tests) else None

    def result_name(self, cast: Cast) -> str | None:
        result = self.result_of(cast)
        return result.name if result else NO_RESULT if self.tests else None

    def land(self, cast: Cast, dice: Dice, purpose: str = "") -> Rolled:
        """Changes the character's values by whatever comes of the dice as they lie."""
        doing, result, name = self.doing(dice), self.result_of(cast), self.result_name(cast)
        doing.throws.update(cast.throws)
        with working_out(self.label):
            working = self.telling.working(cast)
            spent = run_conditions_down(self.standing, "roll", 1, self.key)
            doing.carry_out(self.roll)
            if result:
                doing.throw(result.dice)
                doing.carry_out(result)
        ends = [f"No longer {each}." for each in spent if f"Now {each}." not in doing.said]
        opening = self.telling.opening(cast, name, purpose)
        troubles, whispered = self.telling.troubles(), doing.whispered
        if doing.subject.secret:
            troubles, ends, whispered = [], [], [*troubles, *whispered, *ends]
        if self.veil:
            whispered = [self.telling.in_full(cast), *whispered]
        text = " ".join([opening, *troubles, *doing.said, *ends])
        first = next((key for key, tree in self.throws.items() if tree.throws_read), next(iter(self.throws)))
        total = None if first in self.veil.totals else cast.throws[first].total
        return Rolled(name, doing.totals, total, text, opening, working, whispered)

    @property
    def telling(self) -> Telling:
        return Telling(self, self.throws, self.tests)
