"""A test in words, for the journal, its prompt and the API."""

from app.rules.dice import Throw
from app.rules.may_we_die.ladder import swing
from app.rules.may_we_die.rolls import Roll, Side
from app.rules.may_we_die.troop import Troop
from app.rules.model import Json
from app.rules.words import plain, signed


def heading(troop: Troop, roll: Roll) -> str:
    first, last = roll.sides[0], roll.sides[-1]
    against = troop.word(roll.difficulty)
    if roll.dynamic:
        against = f"{last.name}'s {last.skill}" if last.skill else last.name
    return f"{first.name} tests {first.skill} against {against}{roll.label and f' ({roll.label})'}"


def result(roll: Roll) -> str:
    first = roll.sides[0]
    margin = roll.margin(first)
    if not roll.dynamic:
        return f"a failure by {-margin}" if margin < 0 else f"a success{f' by {margin}' if margin else ''}"
    if not margin:
        return "a tie, so roll again or try a new plan"
    return f"{(first if margin > 0 else roll.facing(first)).name} wins by {abs(margin)}"


def verdict(troop: Troop, roll: Roll) -> str:
    return f"{' to '.join(troop.word(side.total) for side in roll.sides)}, {result(roll)}"


def working(troop: Troop, side: Side) -> str:
    """The sum that led to a total: "Good 2, dice +2 = 4"."""
    terms = [f"{troop.word(side.level)} {plain(side.level)}", f"dice {signed(swing(side.faces))}"]
    terms += [f"{boost.label} {signed(boost.value)}" for boost in side.boosts.values() if not boost.cancelled]
    return f"{', '.join(terms)} = {plain(side.total)}"


def outcome(troop: Troop, roll: Roll, side: Side) -> Json:
    return {
        "total": side.total,
        "success": roll.succeeds(side),
        "mos": roll.mos(side),
        "margin": roll.margin(side),
        "result": roll.result_of(roll.margin(side)),
        "word": troop.word(side.total),
        **({"against": roll.facing(side).total} if roll.dynamic else {}),
    }


def entry_data(troop: Troop, roll: Roll) -> Json:
    sums = "; ".join(working(troop, side) for side in roll.sides)
    return outcome(troop, roll, roll.sides[0]) | {"working": sums}


def laid_out(side: Side) -> Throw:
    """A side's dice as they now lie."""
    return Throw(6, list(side.faces), side.name, "fudge")
