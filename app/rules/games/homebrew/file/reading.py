"""Reads a game file, and checks what its parts say of each other."""

from app.rules.caches import while_in_use
from app.rules.gamefile.checking.checker import Checker
from app.rules.gamefile.checking.effects import changes
from app.rules.gamefile.checking.names import Mistakes, Names, twins
from app.rules.gamefile.checking.size import refuse_large, refuse_many_names
from app.rules.gamefile.checking.tables import tables
from app.rules.gamefile.checking.tracks import tracks
from app.rules.gamefile.checking.unreachable import unreachable
from app.rules.gamefile.checking.whole_game import other_books
from app.rules.gamefile.files import read_file, refuse
from app.rules.gamefile.format.fields import CounterField, NumberField, RatedField
from app.rules.gamefile.mistakes import Mistake, PartKey, Wording
from app.rules.games.homebrew.file.definition import Definition, Share
from app.rules.hexmap.legend import TERRAINS


@while_in_use
def read_game(text: str) -> Definition:
    """For a stored one. Raises Mistaken."""
    refuse_many_names(text)
    return read_file(Definition, text, mistakes_in)


def check_game(text: str) -> Definition:
    """For a new or changed one. Raises Mistaken."""
    refuse_large(text)
    refuse(text, unreachable(game := read_game(text)))
    return game


def places_of(game: Definition, share: Share) -> list[str]:
    """What it is spread over: fields, and entries such as "skills.climb"."""
    fields = [(key, game.fields[key]) for key in dict.fromkeys(share.among) if key in game.fields]
    return [
        name for key, it in fields for name in (it.names(key)[1:] if isinstance(it, RatedField) else [key])
    ]


def mistakes_in(game: Definition) -> Mistakes:
    checker = Checker(game)
    yield from checker.mistakes()
    yield from other_books(game)
    yield from tables(checker)
    yield from tracks(game)
    yield from checker.among(("making", "tables"), game.making.tables, game.tables, "table")
    yield from _time_and_map(game, checker)
    yield from _shares(game, checker)
    yield from changes(checker, ("time", "daily"), game.time.daily)
    yield from twins(("items",), [item.name for item in game.items])
    yield from twins(("foes",), [foe.name for foe in game.foes])
    if game.time.parts and game.time.per_day not in (1, len(game.time.parts)):
        yield Mistake(("time", "per_day"), "the parts are named, so leave this out")
    if game.turns:
        yield from checker.formula(("turns", "order"), game.turns.order, dice=True)
        if sheets := list(game.sheets_of("foe").values()):
            foes = Names(sheets[0], [name for sheet in sheets for name in sheet.labels])
            yield from foes.formula(("turns", "foes"), game.turns.foes, dice=True)
        else:
            yield from checker.plain_dice(("turns", "foes"), game.turns.foes)
    for at, foe in enumerate(game.foes):
        yield from checker.plain_dice(("foes", at, "attack"), foe.attack)


def _time_and_map(game: Definition, checker: Checker) -> Mistakes:
    for key, it in game.conditions.items():
        if it.unit == "short" and not game.time.short:
            yield Mistake(("conditions", key, "unit"), 'name that unit under [time], like short = "turn"')
    if game.map:
        terrains: list[str] = [*TERRAINS]
        yield from checker.among(("map", "terrains"), list(game.map.terrains), terrains, "terrain")
        yield from checker.among(("map", "closed"), game.map.closed, terrains, "terrain")


def _shares(game: Definition, checker: Checker) -> Mistakes:
    shared: set[str] = set()
    for at, share in enumerate(game.making.shares):
        path, known = ("making", "shares", at), checker.of_kind(NumberField, CounterField, RatedField)
        yield from (
            wrong := list(checker.among((*path, "among"), share.among, known, "number or rated list"))
        )
        if wrong:
            continue
        places = places_of(game, share)
        if twice := shared.intersection(share.among):
            yield Mistake(
                (*path, "among"),
                f"{min(twice)} is in an earlier share too",
                in_a_form=Wording("{field} is in an earlier share too", field=PartKey(min(twice))),
            )
        elif len(share.values) > len(places) or not places:
            yield Mistake(path, f"there are only {len(places)} numbers to put those on")
        elif share.most and share.points > share.most * len(places):
            yield Mistake(path, f"at most {share.most} each, there is no room for {share.points} points")
        shared.update(share.among)
