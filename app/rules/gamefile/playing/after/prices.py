"""An option's or a choice's effects in a few words, to be read before it is taken."""

from collections.abc import Iterator
from contextlib import suppress

from app.rules.dice.tree import Scope, Unrollable
from app.rules.gamefile.format.basics import Formula
from app.rules.gamefile.format.effects import Effect
from app.rules.gamefile.format.rulebook import card_book
from app.rules.gamefile.playing.after.closed import closed
from app.rules.gamefile.playing.answers import Answered
from app.rules.gamefile.wording.throws import to_be_thrown
from app.rules.words import counted, heading, plain, signed


def _amount(by: Answered, formula: Formula, scope: Scope) -> int | str | None:
    """A number or its dice. None if it can't be told: it is secret, or hangs on dice not yet thrown."""
    if by.veil.hides(formula.tree):
        return None
    with suppress(KeyError, Unrollable):
        tree = closed(formula.tree, scope)
        return to_be_thrown(tree, scope) if tree.has_dice else tree.value(scope)
    return None


def _ticks_a_card(by: Answered, key: str) -> bool:
    ask, _, field = key.partition(".")
    subject = by.subjects.get(ask)
    return field == "ticked" and subject is not None and subject.standing.book == card_book()


def _parts(by: Answered, effect: Effect, scope: Scope) -> Iterator[str]:
    conditions = by.standing.book.conditions
    for sums in (effect.change, effect.set):
        for key, formula in sums.items():
            label, amount = heading(by.labels.get(key, key)), _amount(by, formula, scope)
            if amount is None:
                yield f"{label} may change"
            elif sums is effect.set:
                yield f"{label} to {amount if isinstance(amount, str) else plain(amount)}"
            elif isinstance(amount, str):
                yield f"{label} {amount if amount.startswith('−') else '+' + amount}"
            elif amount > 0 and _ticks_a_card(by, key):
                yield f"Ticks {counted(amount, 'box', 'boxes')}"
            elif amount:
                yield f"{label} {signed(amount)}"
    yield from (f"No longer {conditions[key].called(key)}" for key in effect.lose)
    yield from (f"Become {conditions[key].called(key)}" for key in effect.gain)
    held = [name for name in effect.take if by.subjects.get(name, True)]
    yield from (f"Lose {by.labels[name] if name in by.subjects else name}" for name in held)
    yield from (f"Lose every {name}" for name in effect.take_all)
    yield from (f"Gain {name}" for name in effect.give)


def price_of(by: Answered, effect: Effect, scope: Scope) -> str:
    return " · ".join(_parts(by, effect, scope))
