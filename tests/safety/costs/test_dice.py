"""No formula is costly to read, to throw, to give odds for or to draw."""

import tracemalloc
from contextlib import suppress
from random import Random

import pytest

from app.rules.caches import ENTRY, forget_texts
from app.rules.dice.grammar import read
from app.rules.dice.pools import MOST_FACES
from app.rules.dice.source import Dice
from app.rules.dice.totals import odds_of
from app.rules.dice.typed import parse
from app.rules.refusals import Malformed
from tests.games.homebrew.games import Played
from tests.safety.costs.search import calls, costliest, spliced
from tests.support.api import new_campaign

HEAD = 'format = "picnic-game"\nversion = 1\ntitle = "Dice"\n'
NUMBERS = {"a": 100}
POOLS = ("d2", "d6", "d20", "d1000", "d999", "dF", "d8888", "d%", "d@a")
COUNTS = ("", "", "2", "5", "20", "50", "100", "(@a)")
MARKS = ("", "", "!", "r<999", "ro<500", "r1", "e>334", "e>2", "kh3", "dl1", ">=2", ">=4f1", " adv")
JOINS = ("+", "-", "*", "/", " and ", " or ")
WRAPS = ("{}", "{}", "({})", "max({0},{0})", "if({0},{0},{0})", "{{{0},{0},{0}}}kh2", "ceil({}/7)", "20x {}")
PIECES = (*POOLS, *COUNTS, *MARKS, *(f"{join}{pool}" for join in JOINS for pool in POOLS))
EXPLODING = "100d1000r<998e>998"


def formula(random):
    pools = ("".join(map(random.choice, (COUNTS, POOLS, MARKS))) for _ in range(random.choice((1, 1, 2, 4))))
    return random.choice(WRAPS).format(random.choice(JOINS).join(pools))


def mutated(random, text):
    if random.random() < 0.3:
        return random.choice(
            (random.choice(WRAPS).format(text), text + random.choice(JOINS) + formula(random))
        )
    return spliced(random, text, PIECES, 500)


def faces_and_words(text):
    dice = Dice(Random(1).randrange)
    with suppress(Malformed):
        _, working = parse(text).throw(dice, numbers=NUMBERS)
        return sum(len(throw.faces) for throw in dice.thrown) + len(working) / 10
    return 0


def work(text):
    def throw_and_foresee():
        with suppress(Malformed):
            (typed := parse(text)).throw(Dice(Random(1).randrange), numbers=NUMBERS)
            odds_of(typed.tree, NUMBERS)

    return calls(throw_and_foresee)


def test_no_formula_leaves_many_faces():
    found = costliest(formula, mutated, faces_and_words, steps=300, starts=[EXPLODING])
    assert 400 < found.cost < MOST_FACES, found


def test_no_formula_takes_much_work_to_throw_or_to_give_odds_for():
    work("2d6")
    found = costliest(formula, mutated, work, steps=60)
    assert 10_000 < found.cost < 1_000_000, found


def test_no_formula_is_heavy_to_keep():
    def bytes_kept(text):
        forget_texts()
        tracemalloc.start()
        try:
            with suppress(Malformed):
                read(text)
            return tracemalloc.get_traced_memory()[0] / (ENTRY + len(text))
        finally:
            tracemalloc.stop()

    read("d6")
    found = costliest(formula, mutated, bytes_kept, steps=20, starts=["+".join(["d1000r<999"] * 5)])
    assert 10 < found.cost < 300, found


def test_a_repeated_roll_shares_its_dice_even_when_a_sheet_says_how_many():
    assert len(parse("20x (@a)d6").throw_each(Dice(Random(1).randrange), numbers={"a": 5})[0]) == 20
    with pytest.raises(Malformed, match="at most 100 dice"):
        parse("20x (@a)d6").throw(Dice(Random(1).randrange), numbers={"a": 6})


def test_the_dice_in_a_tables_cells_count_together(narrator):
    cell = f"`dice: {EXPLODING}` " * 5
    table = f"| d2 | Coins |\n|-|-|\n| 1 | {cell} |\n| 2 | {cell} |"
    note = narrator.move("table/add_note", title="Hoard", text=table)
    said = narrator.refused(422, "table/roll_table", note=note["note"])
    assert "more than 1,000 dice in all" in str(said)


def test_a_roll_stored_with_32_000_faces_is_drawn_short(client, monkeypatch):
    def as_it_once_did(self, throw, dice):
        throw.faces[:0] = [1] * 319
        return {319: throw.faces[-1]}

    narrator = new_campaign(client, "homebrew")
    usual = {page: len(narrator.page(page).text) for page in ("", "/panels/journal")}
    with monkeypatch.context() as patch:
        patch.setattr("app.rules.dice.pools.MOST_FACES", 32_000)
        patch.setattr("app.rules.dice.pools.Handful._carry_on", as_it_once_did)
        narrator.move("table/roll", formula="20x " + "+".join(["d1000r<1000"] * 5))
    for page, size in usual.items():
        assert "and 31,940 more dice" in (drawn := narrator.page(page).text) and len(drawn) < size + 50_000


def test_a_sheets_unanswered_choices_stop_at_twenty(line):
    game = Played(line, HEAD + '[actions.dither]\nchoices = ["This", "That"]\n')
    waiting = [game.do("act", action="dither")["choice"] for _ in range(20)]
    assert "Pip has 20 rolls and choices waiting" in str(game.refused(409, "act", action="dither"))
    game.narrator.move("table/cancel_prompt", prompt=waiting[0])
    game.do("act", action="dither")
