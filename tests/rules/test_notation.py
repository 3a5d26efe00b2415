import contextlib
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.rules.dice import Dice
from app.rules.notation import parse
from app.rules.refusals import Malformed


@pytest.mark.parametrize(
    ("formula", "faces", "total"),
    [
        ("D20 + 2", [11], 13),
        ("/r 4d6k3", [1, 5, 3, 6], 14),
        ("2d6 − 1", [3, 4], 6),
        ("/ROLL 2D20KL1", [17, 4], 4),
        ("2d20kh", [17, 4], 17),
        ("4d6dl1", [2, 2, 3, 6], 11),
        ("3d6 dh 1", [6, 1, 2], 3),
        ("2d6!", [6, 2, 6, 1], 15),
        ("3d6!k2", [6, 1, 2, 5], 11),
        ("d%", [100], 100),
        ("d66", [3, 5], 35),
        ("2d66kh1", [1, 6, 2, 1], 21),
        ("4dF", [1, 3, 4, 5], 0),
        ("4df+1", [3, 3, 5, 6], 3),
        ("-d4 + 10 - 2d8", [1, 2, 3], 4),
        ("  1 d 8\u00a0+\t1 # for the #1 pie", [7], 8),
        ("100d1000", [1000] * 100, 100_000),
    ],
)
def test_a_formula_totals_its_faces(formula, faces, total):
    dice = Dice(random.Random(0).randrange, list(faces))
    assert parse(formula).throw(dice)[0] == total
    assert [face for throw in dice.thrown for face in throw.faces] == faces


def test_the_label_keeps_its_case():
    assert parse("/r d6 # For Old Tom").label == "For Old Tom"


@pytest.mark.parametrize(
    "formula",
    ["1d2o", "", "7", "d", "2d6 3", "d2 0", "d6++1", "d6+", "101d6", "60d6+41d4", "51d66", "d1001",
     "d0", "0d6", "d1!", "4dF!", "2d6k3", "2d6dl2", "d6*2", "d٦"],
)  # fmt: skip
def test_what_isnt_understood_rolls_nothing(formula):
    with pytest.raises(Malformed, match="Nothing was rolled"):
        parse(formula)


@given(st.text("0123456789dDkhlF%!+-− #/r", max_size=12))
def test_any_text_is_rolled_or_refused_with_a_hint(text):
    with contextlib.suppress(Malformed):
        dice = Dice(random.Random(0).randrange)
        parse(text).throw(dice)
        assert dice.thrown
