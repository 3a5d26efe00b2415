"""In a large form, what is folded away is drawn only once it is opened. What isn't drawn stays as it is."""

from typing import Any

from app.rules.gamefile.builder.controls import Adder, Control, Group, Pager, Posted
from app.rules.gamefile.line_numbers import Path

# The name under which a browser lists its open folds.
UNFOLDED = "unfolded"
# In bytes, roughly.
DRAWN_WHOLE, LARGEST_FORM = 120_000, 700_000
ITEM, BOX, OPTION, CHIP = 250, 250, 40, 250


def weight(it: Any) -> int:
    if isinstance(it, Group):
        return ITEM + 5 * len(it.label) + sum(map(weight, it.items))
    if not isinstance(it, Control | Pager):
        return 3 * ITEM + 5 * len(it.label) + CHIP * len(getattr(it, "kinds", ()))
    drawn = ITEM
    for box in it.boxes:
        each = CHIP if box.look in ("chips", "several") else OPTION
        offered = [*box.options, *box.options.values(), *box.ideas]
        drawn += (
            BOX + each * (len(box.options) + len(box.ideas)) + len("".join([*offered, *box.held]).encode())
        )
    return drawn


def fold(form: Group, posted: Posted, wanted: Path | None) -> None:
    if weight(form) > DRAWN_WHOLE:
        _empty(form, {*posted.get(UNFOLDED, ())}, wanted)


def _empty(group: Group, unfolded: set[str], wanted: Path | None) -> None:
    for it in group.items:
        if not isinstance(it, Group):
            continue
        if it.shape == "folded" and it.name not in unfolded and not _is_needed(it, wanted):
            it.items, it.unfilled = [], True
        _empty(it, unfolded, wanted)


def _is_needed(group: Group, wanted: Path | None) -> bool:
    return any(
        it.mistakes or it.path == wanted or (isinstance(it, Adder) and it.typed) for it in group.walk()
    )
