"""The builder, for someone who can't program, and on a large game."""

import tomllib

import pytest

from app.rules.gamefile.builder.controls import Link, Pager, name_of
from app.rules.gamefile.builder.renaming import rename, rename_tags
from app.rules.gamefile.mistakes import Mistaken
from app.rules.games.homebrew.file.reading import check_game
from tests.games.homebrew.games import HEAD
from tests.games.homebrew.parts.large_game import large_game
from tests.games.homebrew.test_builder_forms import Builder

FIRST_LINE = HEAD.count("\n") + 1


def signposts(text):
    with pytest.raises(Mistaken) as wrong:
        check_game(text)
    return Builder(text).draft.signposts(wrong.value.found)


@pytest.mark.parametrize(
    ("written", "where", "said"),
    [
        (
            'fields.gold = { kind = "counter", start = "@gold.max" }',
            "Gold › Starts at",
            "This uses Gold's highest, which is empty. Fill that in, or change this.",
        ),
        (
            'fields.a = { kind = "number", label = "Might", min = 3, max = 1 }',
            "Might › Lowest",
            "“Lowest” can't be over “Highest”.",
        ),
        (
            'fields.a = { kind = "derived", label = "Might", formula = "@b" }\n'
            'fields.b = { kind = "derived", label = "Wit", formula = "@a" }',
            "Might › Worked out as",
            "These depend on each other: Might, Wit. Give one of them a plain number.",
        ),
        (
            'tables.t = { rows = [{ up_to = 4, text = "a" }, { up_to = 2, text = "b" }] }',
            "T › Row 2 › Up to",
            "“Up to” must be over 4.",
        ),
    ],
)
def test_a_mistake_is_said_in_the_forms_own_labels(written, where, said):
    (post,) = signposts(HEAD + written)
    assert (post["where"], post["text"]) == (where, said)
    assert post["to"] and post["line"] == FIRST_LINE


def test_a_setting_that_has_no_box_is_mended_in_the_text():
    (post,) = signposts(HEAD + '[fields.gold]\nkind = "counter"\nmaximum = 3')
    assert (post["to"], post["line"]) == (None, FIRST_LINE + 2)


def test_mistakes_of_shape_and_of_sense_are_named_together():
    written = 'colour = "pink"\nitems = [{ name = "a", cost = "x" }, "b", "b"]\n'
    written += "".join(f'fields.f{at} = {{ kind = "derived", formula = "@no" }}\n' for at in range(40))
    assert [it["line"] - FIRST_LINE for it in signposts(HEAD + written)] == [0, 1, 1, *range(2, 42)]


def test_every_line_that_is_not_toml_is_named_and_no_sound_one():
    written = '[fields.a]\nkind = number\nlabel = “A”\n[pages.p]\ntext = """\n[not a heading]\nx\n"""\n'
    written += '[tables.t]\nrows = [\n"a"\n"b",\n]\n[fields.b]\nkind = "tick"'
    assert [it["line"] - FIRST_LINE for it in signposts(HEAD + written)] == [1, 2, 11]


def drawn(built, posted):
    form = built.draft.filled_in(posted, None, [])
    (pager,) = [it for it in form.walk() if isinstance(it, Pager)]
    return pager, [it.label for it in form.walk() if isinstance(it, Link)]


def test_a_long_list_is_paged_and_searched():
    built = Builder(large_game()).open("foes")
    pager, foes = drawn(built, {})
    search, pages = pager.boxes
    assert foes == [f"Foe {at}" for at in range(20)]
    last = {pages.name: [list(pages.options)[-1]]}
    assert drawn(built, last)[1] == [f"Foe {at}" for at in range(40, 45)]
    assert drawn(built, last | {search.name: ["17 foe"]})[1] == ["Foe 17"]
    assert "Foe 33" in drawn(built.open("foes", 33).open("foes"), {})[1]


def test_an_edit_changes_only_its_own_lines_though_a_text_holds_a_heading():
    for more in ("", '\n[pages.p]\ntitle = "P"\ntext = """\n[tables.t3]\nWords\n"""\n'):
        built = Builder(text := large_game() + more)
        built.open("tables", "t3").fill("Name", "Weather")
        built.open("foes").send({}, "remove", ("foes", 7))
        built.open("tables", "omens").draft.step(
            {name_of(("tables", "omens", "rows", 30, "text", "#0")): ["Owl"]}, "", ()
        )
        text = text.replace('"Table 3"', '"Weather"').replace('[[foes]]\nname = "Foe 7"\n\n', "")
        assert built.draft.text == text.replace("Omen 30", "Owl")


# Each <name> is renamed, and the same word with no brackets is something else's.
WEB = """
items = [{ name = "<Torch>", tags = ["<light>"], fields = { state = "<Dry>" } }, "Rope"]
foes = [{ name = "Rat", fields = { mood = "<Calm>" } }]
item_fields.state = { kind = "choice", options = ["<Dry>", "Wet"] }
item_fields.glow = { kind = "derived", formula = "@tag.<light> + @state.<dry>" }
lists.moves.entries = [{ key = "hex", name = "Hex", tags = ["<Witch>", "light"] }]
tables.loot.rows = [{ text = "A torch", give = ["<Torch>"] }]
[fields]
book = { kind = "choice", options = [{ name = "<Witch>", items = ["<Torch>"] }, "Warden"] }
moves = { kind = "picks", of = "moves", by = "book", show = "@book.<witch> + @moves.tag.<witch>" }
pack = { kind = "inventory", accepts = ["<light>"], start = ["<Torch>"] }
skills = { kind = "rated", entries = ["Climb"] }
glow = { kind = "derived", formula = "@pack.tag.<light> + @moves.tag.light + @skills.climb" }
[actions.burn]
ask.Torch = { kind = "item", tag = "<light>", where = "@tag.<light>" }
ask.move = { kind = "pick", of = "moves", tag = "light", where = "@tag.light" }
take = ["Torch"]
then = [{ give = ["<Torch>"], change = { "crew.skills.<climb>" = 1, "skills.climb" = 1 } }]
[sheets.crew]
kind = "shared"
fields.skills = { kind = "rated", entries = ["<Climb>"] }
fields.hold = { kind = "inventory", start = ["<Torch>"] }
actions.drill = { needs = "@skills.<climb>", take = ["<Torch>"] }
[sheets.beast]
kind = "foe"
fields.mood = { kind = "choice", options = ["<Calm>", "Wild"] }
"""


def test_whatever_the_file_says_of_something_follows_its_new_name():
    was, now = (HEAD + WEB.replace("<", "").replace(">", end) for end in ("", "x"))
    check_game(was), check_game(now)
    data = tomllib.loads(was)
    for path, name in {
        ("items",): "Torchx",
        ("item_fields", "state", "options"): "Dryx",
        ("fields", "book", "options"): "Witchx",
        ("sheets", "crew", "fields", "skills", "entries"): "Climbx",
        ("sheets", "beast", "fields", "mood", "options"): "Calmx",
    }.items():
        assert not rename(data, {}, path, {0: name})
    assert not rename_tags(data, ("items",), {0: "lightx"})
    assert data == tomllib.loads(now)


def test_a_tag_is_renamed_from_the_list_of_items():
    written = 'items = [{ name = "Torch", tags = ["light", "wood"] }]\n'
    written += 'fields.pack = { kind = "inventory", accepts = ["light"] }\n'
    built = Builder(HEAD + written).open("items").fill("Tag 1", "wood")
    assert built.draft.text == HEAD + written
    assert built.fill("Tag 1", "lamp").draft.text == HEAD + written.replace("light", "lamp")


def test_a_full_counter_is_a_word_and_no_formula():
    built = Builder().add("fields", "Gold", "counter")
    assert [box.held for box in built.boxes() if box.label == "Starts at"] == [["full"]]
    for typed, start in (("3", 3), ("Full", "@gold.max")):
        assert built.fill("Starts at", typed).data["fields"]["gold"]["start"] == start
    built.add("actions", "Payday").fill("Set …", "gold")
    assert [box.held for box in built.boxes() if box.label == "Set Gold"] == [["full"]]
    assert built.data["actions"]["payday"]["set"] == {"gold": "@gold.max"}
