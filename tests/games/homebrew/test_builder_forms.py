"""The builder without a browser: `Builder` sends each form as a browser would."""

import random
import tomllib
from collections import Counter
from fractions import Fraction

import pytest

from app.rules.gamefile.builder.asking import Ask
from app.rules.gamefile.builder.controls import Adder, Control, Group, Link
from app.rules.gamefile.builder.editing import Draft
from app.rules.gamefile.builder.forms import BLANK, GAME, form_at
from app.rules.gamefile.builder.roll_patterns import PATTERNS
from app.rules.gamefile.builder.sample_odds import odds_by_pick
from app.rules.gamefile.mistakes import Mistaken
from app.rules.gamefile.playing.standing import Standing
from app.rules.gamefile.playing.values import Values
from app.rules.games.homebrew.file.reading import read_game
from app.rules.games.homebrew.starters import STARTERS, starter
from tests.support.sizes import one_unless_long, size


class Builder:
    def __init__(self, text=BLANK, in_play=""):
        self.draft = Draft(text, ("game",), GAME, in_play=in_play)

    def open(self, *path):
        self.draft.step({}, "open", path)
        return self

    def items(self, kind):
        return [it for it in self.draft.form().walk() if isinstance(it, kind)]

    def boxes(self):
        return [box for it in self.items(Control) for box in (*it.boxes, it.formula) if box]

    def send(self, typed=None, verb="", path=()):
        self.draft.step({box.name: ["", *box.held] for box in self.boxes()} | (typed or {}), verb, path)
        assert not self.draft.trouble
        return self

    def fill(self, label, *values, nth=0):
        return self.send({[box for box in self.boxes() if box.label == label][nth].name: values})

    def add(self, section, name, kind=""):
        return self.open(section).add_here(section, name, kind)

    def add_here(self, among, name, kind=""):
        adder = next(it for it in self.items(Adder) if it.path[-1] == among and "after" not in it.path[:-1])
        return self.send({adder.name: [name], adder.name + "kind": [kind]}, "add", adder.path)

    def forms(self):
        """By place."""
        top = Ask(self.data, in_play=tomllib.loads(self.draft.in_play))
        places = [(key,) for key, section in GAME.items() if not section.under]
        for place in places:
            form = form_at(top, place, GAME)
            places += [it.path for it in form.walk() if isinstance(it, Link)]
            yield place, form

    @property
    def data(self):
        return tomllib.loads(self.draft.text)

    def mistakes(self):
        with pytest.raises(Mistaken) as wrong:
            read_game(self.draft.text)
        form = self.draft.filled_in({}, None, wrong.value.mistakes)
        return {it.path: it.mistakes for it in form.walk() if it.mistakes}


@pytest.mark.parametrize(
    ("pattern", "might", "success"),
    [
        ("outcomes", 1, Fraction(10, 36)),
        ("target", 3, Fraction(12, 20)),
        ("under", 13, Fraction(13, 20)),
        ("percent", 45, Fraction(45, 100)),
        ("highest", 2, Fraction(11, 36)),
        ("successes", 2, Fraction(5, 9)),
        ("against", 1, Fraction(1 + 4 + 9 + 16 + 25 + 36, 600)),
        ("fate", 2, Fraction(50, 81)),
    ],
)
def test_each_pattern_has_its_known_odds(pattern, might, success):
    built = Builder().add("fields", "Might", "number").add("rolls", "Try", pattern)
    (shown,) = odds_by_pick(Standing(read_game(built.draft.text), Values(fields={"might": might})), "try")
    assert shown["odds"].chances["success"] == success


@pytest.mark.parametrize("pattern", PATTERNS)
def test_a_pattern_is_sound_on_an_empty_sheet_and_needs_no_formula(pattern):
    built = Builder().add("rolls", "Try", pattern)
    (shown,) = odds_by_pick(Standing(read_game(built.draft.text), Values()), "try")
    assert sum(shown["odds"].chances.values()) == 1
    assert all(it.boxes for it in built.items(Control))


def test_whatever_is_added_is_sound_at_once_in_any_language():
    built = Builder()
    for key, section in GAME.items():
        for kind in (section.kinds or [""]) if section.one else []:
            several = size(kind == "number", kind != "inventory")
            for name in ("Épée d'or", "勇気", "2 Fast")[: 3 if several else 1]:
                built.add(key, name, kind)
    game = read_game(built.draft.text)
    assert [game.fields[key].label for key in ("épée_d_or", "勇気", size("fast", "fast_2"))] == [
        "Épée d'or",
        "勇気",
        "2 Fast",
    ]


def test_dice_and_results_are_picked_and_the_file_gets_their_formulas():
    built = Builder().add("fields", "Might", "number").add("rolls", "Try", "outcomes")
    built.fill("Dice", "10").fill("Plus", "-1").fill("Which count", "kh1")
    built.fill("One more die for each point of", "@might").fill("When", "count(main >= 8)").fill(
        "Number", "2"
    )
    roll = built.data["rolls"]["try"]
    assert roll["dice"] == {"main": "(@might + 2)d10kh1 + @using - 1"}
    assert roll["results"][0] == {"name": "success", "when": "count(main >= 8) >= 2"}


@pytest.mark.parametrize("key", one_unless_long(STARTERS))
def test_looking_at_every_form_of_a_starter_changes_nothing(key):
    built = Builder(starter(key))
    sent = Counter()
    for place, form in built.forms():
        controls = [it for it in form.walk() if isinstance(it, Control)]
        posted = {box.name: ["", *box.held] for it in controls for box in (*it.boxes, it.formula) if box}
        assert not [it.path for it in controls if it.changed(posted)]
        # A whole step reads the whole file, so only the first few of each list take one.
        sent.update([place[:-1]])
        if sent[place[:-1]] <= 3 or len(place) == 1:
            built.open(*place).send()
    assert built.draft.text == starter(key)


def test_a_mistake_stays_as_typed_and_is_named_at_its_box():
    built = Builder().add("fields", "Might", "number").fill("Highest", "lots")
    assert built.data["fields"]["might"]["max"] == "lots"
    assert built.mistakes() == {("fields", "might", "max"): ["This should be a whole number."]}


def test_a_field_that_is_moved_takes_its_comments_along():
    text = BLANK + '\n[fields.a]\n# First\nkind = "text"\n\n[fields.b]\nkind = "tick" # second\n\n'
    built = Builder(text).open("fields").send({}, "up", ("fields", "b"))
    lines = [line for line in built.draft.text.removeprefix(BLANK).split("\n") if line]
    assert lines == ["[fields.b]", 'kind = "tick" # second', "[fields.a]", "# First", 'kind = "text"']


TYPED = ["", "3", "-1", "@nerve", "2d6 +", 'a "b" \\ ]', "é\n'''\n\"\"\"x", "9" * 30, "<b>"]


@pytest.mark.parametrize("key", [*STARTERS, None])
def test_edits_at_random_are_all_written_and_keep_the_comments(key):
    text = "# Ours\n" + (starter(key) if key else BLANK)
    chance, built = random.Random(key or ""), Builder(text, in_play=text)
    # A step reads the whole file, so a large one gets fewer.
    for _ in range(size(12, 150) if len(text) < 20_000 else size(3, 20)):
        built.open(chance.choice([*GAME, "rolls", "rolls", "fields"]))
        while (links := built.items(Link)) and chance.random() < 0.7:
            built.open(*chance.choice(links).path)
        it = chance.choice(built.items(Adder | Control | Link | Group))
        if isinstance(it, Adder):
            typed = {it.name: [chance.choice(TYPED)], it.name + "kind": [chance.choice([*it.kinds, ""])]}
            built.send(typed, "add", it.path)
        elif isinstance(it, Control):
            box = chance.choice(it.boxes or [it.formula])
            built.send({box.name: [chance.choice(list(box.options) or TYPED)]})
        else:
            built.send({}, chance.choice(["up", "down", "remove", "detail"]), it.path)
    assert built.draft.text.startswith("# Ours\n")


@pytest.mark.parametrize("key", one_unless_long(STARTERS))
def test_a_field_can_be_added_to_every_starter(key):
    built = Builder(starter(key)).add("fields", "Crumbs", "counter").fill("Highest", "7")
    last, field = list(read_game(built.draft.text).fields.items())[-1]
    assert (last, field.max) == ("crumbs", "7")


def test_a_pasted_table_keeps_the_odds_of_its_ranges():
    def pasted(text):
        return Builder().add("tables", "Omens").fill("Rows", text).data["tables"]["omens"]["rows"]

    assert pasted("01-20\tRain\n21 Hail\n22–00. Sun") == [
        {"text": "Rain", "up_to": 20},
        {"text": "Hail", "up_to": 21},
        {"text": "Sun", "up_to": 100},
    ]
    for plain in ("1 ox\n2 owls", "1-2 rats\n1-6 owls", "2-4 rats\n5-6 owls", "1-2 rats\nAn owl"):
        assert pasted(plain) == plain.split("\n")
