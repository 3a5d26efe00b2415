"""House fields: a small file that adds fields and rolls to a coded game's sheet. It is a stored format."""

from collections.abc import Collection, Iterator
from typing import Literal

from pydantic import Field

from app.rules.caches import while_in_use
from app.rules.gamefile.checking.checker import Checker
from app.rules.gamefile.checking.names import Mistakes
from app.rules.gamefile.checking.size import refuse_large
from app.rules.gamefile.checking.unreachable import unreachable
from app.rules.gamefile.files import read_file, refuse
from app.rules.gamefile.format.basics import references_in
from app.rules.gamefile.format.rolls import Roll
from app.rules.gamefile.format.rulebook import Rulebook
from app.rules.gamefile.line_numbers import Path
from app.rules.gamefile.mistakes import Mistake
from app.rules.gamefile.playing.standing import Standing
from app.rules.gamefile.playing.values import Values
from app.rules.gamefile.shown import field_runs, options_for, roll_form
from app.rules.gamefile.wording.rules import deed_in_words
from app.rules.model import Json, Name
from app.rules.words import heading, spaced

NO_FIELDS = 'format = "picnic-house"\nversion = 1\n'


class HouseFile(Rulebook):
    format: Literal["picnic-house"]
    version: int = Field(ge=1, le=1)
    title: Name = Field("House", description="Of the sheet's tab.")


def _later_steps(path: Path, roll: Roll) -> Iterator[tuple[Path, str, object]]:
    yield from ((path, "after", roll.after), (path, "card", roll.card))
    for at, result in enumerate(roll.results):
        place = (*path, "results", at)
        yield from ((place, "choices", result.choices), (place, "card", result.card))


def _mistakes(book: HouseFile, given: Collection[str]) -> Mistakes:
    yield from Checker(book, given).mistakes()
    for section in ("conditions", "actions", "tables"):
        if getattr(book, section):
            yield Mistake((section,), f"only a game of your own has {section}. Take these out")
    inventories = [("fields", key) for key, it in book.fields.items() if it.kind == "inventory"]
    asks = [
        ("rolls", key, "ask", name)
        for key, roll in book.rolls.items()
        for name, ask in roll.ask.items()
        if ask.kind == "item"
    ]
    for key, it in book.fields.items():
        if it.kind == "picks":
            yield Mistake(("fields", key), "only a game of your own has lists to pick from. Take this out")
    for key, roll in book.rolls.items():
        for path, setting, given_here in _later_steps(("rolls", key), roll):
            if given_here:
                yield Mistake((*path, setting), f"only a game of your own has {setting}. Take this out")
        for name, ask in roll.ask.items():
            if ask.kind == "card":
                yield Mistake(("rolls", key, "ask", name), "only a game of your own asks for a card")
    for path in (*inventories, *asks):
        yield Mistake(path, "this game's items follow its own rules. Take this out")


def check_house(text: str, given: Collection[str]) -> HouseFile:
    """For a new or changed one. `given` are the numbers of the game's own sheet. Raises Mistaken."""
    refuse_large(text)
    refuse(text, unreachable(read_file(HouseFile, text, lambda book: _mistakes(book, given))))
    return read_house(text)


def _borrowed(book: HouseFile) -> set[str]:
    asks = [(key, ask) for roll in book.rolls.values() for key, ask in roll.ask.items()]
    named = {*references_in(book), *(name for _, ask in asks if ask.kind == "field" for name in ask.of)}
    own = {*book.fields, *(key for key, _ in asks)}
    return {name for name in named if name.partition(".")[0] not in own}


@while_in_use
def read_house(text: str) -> HouseFile:
    """For a stored one, in which any other name is taken for a number of the game's. Raises Mistaken."""
    book = read_file(HouseFile, text, lambda book: _mistakes(book, _borrowed(book)))
    book.labels.update({name: spaced(name.rpartition(".")[2]) for name in sorted(_borrowed(book))})
    return book


def borrowed_by(book: HouseFile) -> list[str]:
    return [name for name in book.labels if name.partition(".")[0] not in book.fields]


def layout_of(book: HouseFile) -> Json:
    """For templates/kit/house.html. It is empty if the file adds nothing."""
    if not (book.fields or book.rolls):
        return {}
    pinned = [key for key, it in book.fields.items() if it.pinned]
    runs = field_runs(book, list(book.fields))
    # For the narrator's call, which is nobody's sheet.
    blank = Standing(book, Values(), given=dict.fromkeys(borrowed_by(book), 0))
    picks = {of: [[key, label, ""] for key, label, _ in each] for of, each in options_for(blank).items()}
    return {
        "title": book.title,
        "runs": runs,
        "form": roll_form(book),
        "pinned": pinned,
        "picks": picks,
        "printed": [[heading(it.called(key)), deed_in_words(book, it)] for key, it in book.rolls.items()],
    }
