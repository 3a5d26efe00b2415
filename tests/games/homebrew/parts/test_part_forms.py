"""The builder has a form for every part of a game, wherever that part is."""

import tomllib
from pathlib import Path
from typing import get_args

import pytest

from app.rules.gamefile.builder.controls import Adder, Control, Group
from app.rules.gamefile.builder.editing import Draft
from app.rules.gamefile.builder.forms import BLANK, GAME, HOUSE, home_of
from app.rules.gamefile.builder.part_forms import other_sheets
from app.rules.gamefile.builder.sample_odds import odds_by_pick
from app.rules.gamefile.format.basics import Block
from app.rules.gamefile.house import NO_FIELDS, check_house
from app.rules.gamefile.playing.standing import Standing
from app.rules.gamefile.playing.values import Values
from app.rules.games.homebrew.file.definition import Definition
from app.rules.games.homebrew.file.reading import check_game, read_game
from app.rules.games.homebrew.starters import STARTERS, starter
from app.rules.hexmap.legend import TERRAINS
from tests.games.homebrew.parts.fights import Fought
from tests.games.homebrew.test_builder_forms import Builder
from tests.support.sizes import one_unless_long

ONE_OF_EACH = (Path(__file__).parent / "one-of-each.toml").read_text(encoding="utf-8")
# An adder gives a part its kind, and renaming gives it its id.
NOT_TYPED = {"format", "version", "kind", "id"}


def everything_on_the_forms(built):
    return [it for _, form in built.forms() for it in form.walk() if not isinstance(it, Group)]


def declared(model, setting):
    """By the class that brings it, since one form serves all that share it."""
    return next(
        it.__name__ for it in reversed(model.__mro__) if setting in getattr(it, "model_fields", ())
    ), setting


def settings_under(annotation):
    if isinstance(annotation, type) and issubclass(annotation, Block):
        for setting, field in annotation.model_fields.items():
            yield declared(annotation, setting)
            yield from settings_under(field.annotation)
    for each in get_args(annotation):
        yield from settings_under(each)


def settings_in(held, path=()):
    if isinstance(held, Block):
        for setting in type(held).model_fields:
            yield (*path, setting), declared(type(held), setting)
            yield from settings_in(getattr(held, setting), (*path, setting))
    elif isinstance(held, dict | list):
        for step, each in held.items() if isinstance(held, dict) else enumerate(held):
            yield from settings_in(each, (*path, step))


def test_every_setting_of_a_game_has_a_form():
    # `formerly` is asked once something that the table plays by has gone.
    playing = ONE_OF_EACH.replace("whistle", "hum").replace("lost =", "gone =")
    # A row with no effects is read as less than a Row.
    text = ONE_OF_EACH.replace("up_to = 1", 'give = ["Lamp"]')
    paths = [it.path for it in everything_on_the_forms(Builder(text, in_play=playing))]
    reached = {path[:end] for path in paths for end in range(len(path) + 1)}
    asked = {setting for path, setting in settings_in(read_game(text)) if path in reached}
    missing = {it for it in settings_under(Definition) if it[1] not in NOT_TYPED} - asked
    assert missing == set()


def leaves(held, path=()):
    if isinstance(held, dict | list):
        for step, each in held.items() if isinstance(held, dict) else enumerate(held):
            yield from leaves(each, (*path, step))
    else:
        yield path


@pytest.mark.parametrize("key", one_unless_long(STARTERS))
def test_whatever_a_starter_says_is_in_a_box_that_reads_it_back(key):
    built = Builder(starter(key))
    data, controls = built.data, [it for it in everything_on_the_forms(built) if isinstance(it, Control)]
    # A tick that turns a whole heading on doesn't stand for what is under it.
    boxes = {it.path for it in controls if it.path[1:] or it.boxes[0].look != "tick"}
    unseen = [
        path
        for path in leaves(data)
        if path[-1] not in NOT_TYPED
        and path not in {it.path for it in controls}
        and not boxes & {path, (*path, "name"), (*path, "text")}
        and not (path[:-1] in boxes and isinstance(path[-1], int))
    ]
    assert unseen == []
    # A browser drops the line breaks from a box of one line.
    assert not [
        it.path for it in controls for box in it.boxes if box.look == "line" and "\n" in "".join(box.held)
    ]


def test_the_map_offers_the_terrains_that_there_are():
    assert set(other_sheets.TERRAINS) == set(TERRAINS)


def test_a_game_with_the_further_parts_is_built_by_the_forms_alone_and_played(line):
    built = Builder().add("fields", "Pluck", "counter").fill("Highest", "3")
    built.add("item_fields", "Uses", "uses")
    built.add("items", "Flare").fill("Tags", "fire").fill("Uses", "2")
    built.add("fields", "Satchel", "inventory").fill("Everyone starts with: add …", "Flare")
    built.add("lists", "Knacks", "picked").add_here("entries", "Signal").fill("Text", "Wave it high.")
    built.add("sheets", "Barge", "shared").add_here("fields", "Alarm", "counter").fill("Starts at", "0")
    built.add("sheets", "Beast", "foe")
    built.add("foes", "Eel").fill("Health", "5").fill("Armour", "1")
    built.add("rolls", "Scorch", "attack").fill("Shown only while", "@knacks.signal")
    built.add_here("ask", "Flare", "item").fill("Only those tagged", "fire")
    built.fill("Only if", "@flare.uses").fill("Add to …", "flare.uses")
    built.add_here("after", "Lean in", "add")
    built.add_here("results", "Noisy").fill("Number", "5")
    built.fill("Add to …", "barge.alarm").fill("Add to Barge: Alarm", "1").fill("Gives these items", "Soot")
    built.add_here("results", "Quiet").fill("When", "", nth=1)
    check_game(built.draft.text)

    game = Fought(line, built.draft.text)
    (flare,), foe = game.sheet["items"], game.add("Eel")
    asked = {"flare": flare["id"], "target": foe}
    game.refused(409, "roll", roll="scorch", asked=asked, dice=[3])
    game.do("pick", field="knacks", entry="signal")
    prompt = game.do("roll", roll="scorch", asked=asked, dice=[3])["prompt"]
    landed = game.ann.move("homebrew/take_option", prompt=prompt, option="lean_in")
    assert (landed["result"], landed["totals"]) == ("Noisy", {"damage": 5})
    assert game.fields["pluck"] == 2
    assert [(it["name"], it["fields"]["uses"]) for it in game.sheet["items"]] == [("Flare", 1), ("Soot", 3)]
    assert game.ann.view["sheets"]["barge"]["fields"]["alarm"] == 1
    assert game.stats(foe)["health"] == 5 - (5 - 1)


def add_one_of_each(built, check):
    """At every adder of the form that is open, and of the forms that those lead to."""
    here = built.draft.at
    for path in [it.path for it in built.items(Adder) if it.path[-1] != "results"]:
        adder = next(it for it in built.open(*here).items(Adder) if it.path == path)
        for at, kind in enumerate(adder.kinds or [""]):
            typed = {adder.name: [f"New {path[-1]} {kind}"], adder.name + "kind": [kind]}
            built.open(*here).send(typed, "add", path)
            check(built.draft.text)
            if adder.opens and at == 0:
                before = built.draft.text
                add_one_of_each(built, check)
                built.draft.text = before
            if path[-1] == "ask":
                built.open(*here).send(
                    {}, "remove", [it for it in built.items(Group) if it.path[:-1] == path][-1].path
                )


@pytest.mark.long
def test_whatever_is_added_under_more_is_sound_at_once():
    built = Builder().add("fields", "Pluck", "counter")
    add_one_of_each(built.open("more"), check_game)


@pytest.mark.long
def test_house_fields_offer_only_what_a_house_file_may_have():
    built = Builder()
    built.draft = Draft(NO_FIELDS, ("fields",), HOUSE, {"might": "Might"}, house=True)
    add_one_of_each(built.open("fields"), lambda text: check_house(text, ["might"]))
    add_one_of_each(built.open("rolls"), lambda text: check_house(text, ["might"]))
    settings = {
        step for it in built.open("rolls", "new_rolls_outcomes").items(Control | Adder) for step in it.path
    }
    assert "change" in settings and not settings & {"after", "choices", "card", "give", "take", "table"}


def test_a_mistake_deep_in_a_sheet_leads_to_the_form_of_its_part():
    path = ("sheets", "crew", "rolls", "raid", "results", 0, "when")
    assert home_of(path, GAME) == path[:4]
    assert home_of(("lists", "moves", "entries", 2, "fields", "uses"), GAME) == (
        "lists",
        "moves",
        "entries",
        2,
    )
    built = (
        Builder().add("sheets", "Crew", "shared").add_here("fields", "Heat", "counter").fill("Lowest", "few")
    )
    assert list(built.mistakes()) == [("sheets", "crew", "fields", "heat", "min")]


def test_a_foe_may_have_a_field_with_the_key_of_a_characters():
    built = (
        Builder().add("fields", "Might", "number").add("sheets", "Beast", "foe").add_here("fields", "Might")
    )
    assert "might" in built.data["sheets"]["beast"]["fields"]


def test_an_attack_has_odds_though_the_sample_has_no_foe():
    built = Builder().add("foes", "Eel").add("rolls", "Strike", "attack")
    (shown,) = odds_by_pick(Standing(check_game(built.draft.text), Values()), "strike")
    assert shown["odds"] and not shown["reason"]


def test_the_map_stays_on_when_its_last_box_is_emptied():
    built = Builder().open("more").fill("Give the table a hex map", "on").fill("Parts along a road", "1")
    assert built.fill("Parts along a road", "").data == tomllib.loads(BLANK) | {"map": {}}
