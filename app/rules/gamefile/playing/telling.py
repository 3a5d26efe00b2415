"""A roll in words: what will be thrown, how it came out, and the working."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from app.rules.dice.tree import Node, Scope
from app.rules.gamefile.format.asks import AskChoice, AskNumber, AskTarget, AskText, AskTick
from app.rules.gamefile.playing.answers import Answered
from app.rules.gamefile.playing.casts import Cast
from app.rules.gamefile.playing.veils import UNTOLD
from app.rules.gamefile.wording.throws import (
    as_one_sum,
    rivals_in,
    throws_nothing,
    to_be_thrown,
    to_be_worked_out,
)
from app.rules.gamefile.wording.workings import against, counts_as_nothing, looked_at
from app.rules.words import ended, heading, isolated, listed, plain, what_for


@dataclass(frozen=True)
class Telling:
    roll: Answered
    throws: Mapping[str, Node]
    tests: tuple[Node, ...]

    def throw_label(self, name: str) -> str:
        """A roll's only throw needs none. A later one that reads only a target's numbers is the target's."""
        deed = self.roll.deed
        label = deed.dice_called(name) if len(self.throws) > 1 or name in deed.labels else ""
        read = {each.partition(".")[0] for each in self.throws[name].references}
        if len(read) == 1 and self.throws[name].has_dice and name != next(iter(self.throws)):
            key = read.pop()
            if isinstance(self.roll.deed.ask.get(key), AskTarget) and (target := self.roll.subjects[key]):
                return f"{label} ({target.standing.name})"
        return label

    @property
    def open_tests(self) -> tuple[Node, ...]:
        return tuple(it for it in self.tests if not self.roll.veil.hides(it))

    def before_throwing(self) -> str:
        scope, veil, labels = Scope(self.roll.numbers), self.roll.veil, self.roll.deed.labels
        each = {
            name: f"{self.throw_label(name)} {UNTOLD}".strip()
            if name in veil.totals and not veil.lifted
            else f"{self.throw_label(name)}: {to_be_worked_out(tree, scope, self.throws, labels)}"
            if tree.throws_read
            else self._plainly(name, to_be_thrown(tree, scope))
            for name, tree in self.throws.items()
        }
        said = (not veil.totals and self._as_a_contest(each)) or " · ".join(each.values())
        return said + self._against(self.tests if veil.lifted else self.open_tests)

    def _as_a_contest(self, each: Mapping[str, str]) -> str:
        """Such as "1d6 + 3 against 1d10 and 1d10", where one total has several to beat."""
        for name, rivals in rivals_in(self.open_tests).items():
            if len(rivals) < 2:
                continue
            tree, ours = self.throws[name], [it for it in each if it not in rivals]
            alone = tree.throws_read and {*ours} == {name, *tree.throws_read}
            summed = alone and as_one_sum(tree, Scope(self.roll.numbers), self.throws)
            return (
                f"{summed or ' · '.join(each[it] for it in ours)} against {listed(each[it] for it in rivals)}"
            )
        return ""

    def _plainly(self, name: str, thrown: str) -> str:
        """A bare number says nothing without its label."""
        roll = self.roll
        bare = name in roll.deed.labels and throws_nothing(self.throws[name], Scope(roll.numbers))
        return f"{roll.deed.labels[name]} {thrown}" if bare else thrown

    def opening(self, cast: Cast, result: str | None, purpose: str) -> str:
        roll = self.roll
        told = (result or "").replace("_", " ") or ", ".join(
            plain(cast.throws[name].total) for name in self.throws if name not in roll.veil.totals
        )
        using = f" ({', '.join(map(isolated, roll.using))})" if roll.using else ""
        purpose = what_for(purpose, " for {}")
        return ended(
            f"{roll.standing.name} rolls {isolated(roll.label)}{using}{purpose}{told and ': '}{told}"
        )

    def working(self, cast: Cast) -> str:
        """As everyone may read it."""
        hidden = self.roll.veil.totals
        workings = {name: UNTOLD if name in hidden else said for name, said in cast.workings.items()}
        said = self._working(cast, workings, self.open_tests, hidden)
        return "" if said == UNTOLD else said

    def in_full(self, cast: Cast) -> str:
        """For the narrator, of a roll that reaches a foe."""
        hidden = {
            name: cast.hidden_workings.get(name) or plain(cast.throws[name].total)
            for name in cast.workings
            if name in self.roll.veil.totals
        }
        return ended(
            f"{heading(self.roll.label)}: {self._working(cast, cast.workings | hidden, self.tests, ())}"
        )

    def _working(
        self, cast: Cast, workings: Mapping[str, str], tests: tuple[Node, ...], as_given: Collection[str]
    ) -> str:
        scope = Scope(self.roll.numbers, cast.throws)
        looks = {name: looked_at(name, tests, scope) for name in workings if name not in as_given}
        each = (
            f"{self.throw_label(name)} {looks.get(name) or said}".strip() for name, said in workings.items()
        )
        return "; ".join(each) + self._against(tests)

    def troubles(self) -> list[str]:
        """Of the numbers that this roll rests on, those that couldn't be worked out."""
        book, troubles = self.roll.standing.book, self.roll.standing.worked_out.troubles
        trees = (*self.throws.values(), *self.tests)
        read = {*self.roll.picked.values(), *(name for tree in trees for name in tree.references)}
        for name, _ in reversed(book.running) if troubles else ():
            read.update(book.needed_by(name) if name in read else ())
        return [counts_as_nothing(book, name, why) for name, why in troubles.items() if name in read]

    def _against(self, tests: tuple[Node, ...]) -> str:
        asks = self.roll.deed.ask.items()
        bare = [key for key, ask in asks if isinstance(ask, AskNumber)]
        # A choice without values is only a place in its list, and the roll's line names the option.
        unsaid = [
            key
            for key, ask in asks
            if isinstance(ask, AskTick | AskText)
            or (isinstance(ask, AskChoice) and all(it.value is None for it in ask.options))
        ]
        return against(tests, self.roll.numbers, self.roll.labels, bare, unsaid)
