"""Scripted evenings, and the recap that each must leave."""

import html
import random
import re
from textwrap import dedent

import pytest

from app.rules.registry import GAMES
from app.rules.text.escaping import literal
from app.web.drawing.markdown import markdown
from tests.common.sessions.test_chronicle import recap
from tests.games.forest_hymn.folk import make
from tests.games.homebrew.games import HEAD, Played
from tests.support.api import new_campaign


def story(person, session):
    """Less its opening sentence."""
    return recap(person, session).partition("\n\n")[2]


def told(text):
    return dedent(text).strip()


def note(narrator, title, text="", section="places", **more):
    return narrator.move("table/add_note", title=title, text=text, section=section, **more)["note"]


def test_an_evening_in_the_forest(narrator, ann):
    pip = make(ann)
    library, mill = (note(narrator, title, section="stages") for title in ("The library", "The mill"))
    letter = note(
        narrator, "A torn letter", "# Read aloud\n\nMeet me at [[The weir]].%%A trap%%\n\nMore.", "notes"
    )
    narrator.move("table/add_event", title="Market day", in_days=2, every_days=7, public=True)
    narrator.move("table/add_event", title="The thief strikes", in_days=3)
    narrator.move("forest-hymn/move_to", stage=library)
    session = narrator.move("table/start_session")["session"]

    narrator.move("table/jot", text="The owl has lost her *spectacles*.")
    ann.move("forest-hymn/roll", character=pip, label="a look round", dice=[3])
    ann.move("forest-hymn/roll", character=pip, label="another", dice=[3])
    narrator.move("table/show", note=letter)
    narrator.move("forest-hymn/move_to", stage=mill)
    ann.move("table/jot", text="I pocket a cog", to=narrator.seat)
    ann.move("table/star", entry=ann.move("table/roll", formula="d6 # to climb", dice=[1])["entry"])
    for _ in range(4):
        ann.move("table/adjust", character=pip, field="wounds", by=1)
    ann.undo(ann.move("table/jot", text="A mistake"))
    narrator.move("forest-hymn/move_to", stage=library)
    ann.move("table/jot", text="Never again.")
    narrator.move("table/pass_days", days=5)

    assert recap(ann, session) == told(r"""
        A tale of Pip, over 5 days. It runs from Spring 1 to Spring 6, Breakfast year.

        ### The library

        The owl has lost her \*spectacles\*.

        **A torn letter.** Meet me at The weir.

        ### The mill

        Pip is now at the mill.

        Ann rolls d6 to climb: 1.

        Pip's wounds rose by 4. Pip falls unconscious.

        ### The library

        Pip is now at the library.

        Never again. — *Ann*

        2 days pass. “Market day” comes round. 3 days pass.
    """)
    assert "spring 6" in ann.view["when"]


@pytest.mark.parametrize("game", sorted(GAMES.keys() - {"homebrew"}))
def test_scenes_follow_play_and_an_ended_evening_gains_nothing(line, game):
    narrator = new_campaign(line, game)
    ann = narrator.guest("Ann")
    hero = ann.surprise()
    inn, cave = (
        note(narrator, "The inn", "Smoke and song.", "notes"),
        note(narrator, "The cave", "Dark.", "notes"),
    )
    session = narrator.move("table/start_session")["session"]
    narrator.move("table/reveal", note=inn)
    narrator.move("table/set_scene", note=inn)
    ann.move("table/jot", text="We ask about the cave.")
    narrator.move("table/write_session", session=session, field="addition", text="To be *continued*.", was="")
    narrator.move("table/set_scene", note=cave)
    assert "Dark" not in recap(ann, session)
    narrator.move("table/reveal", note=cave)
    ann.move("table/star", entry=narrator.move("table/jot", text="Something stirs.")["entry"])
    narrator.move("table/set_scene", note=inn)
    narrator.move("table/end_session")
    evening = recap(ann, session)

    assert story(ann, session) == told("""
        ### The inn

        Smoke and song.

        We ask about the cave. — *Ann*

        ### The cave

        Dark.

        **Something stirs.**

        ### The inn

        To be *continued*.
    """)
    ann.move("table/jot", text="On the way home")
    narrator.move("table/start_session")
    narrator.move("table/pass_days", days=1, confirm=True)
    narrator.move("table/write_note", note=cave, field="title", text="The dragon's cave", was="The cave")
    narrator.move("table/write_note", note=cave, field="text", text="Dark.\n\nA dragon!", was="Dark.")
    narrator.move("table/show", note=cave)
    ann.move("table/retire", character=hero)
    ann.surprise()
    assert recap(ann, session) == evening


def test_words_taken_out_of_a_handout_leave_its_recap_and_new_ones_stay_out(narrator, ann, bell, session):
    narrator.move("table/reveal", note=bell)
    narrator.move("table/end_session")
    narrator.move("table/write_note", note=bell, field="text", text="It is back.", was="It is **gone**.")
    assert recap(ann, session) == "**The bell.**"
    assert "gone" not in str(ann.journal())


def test_a_roll_that_changed_something_is_told_unstarred(narrator, ann, bo, session):
    pip, moss = make(ann), make(bo, name="Moss")
    narrator.move("table/set", character=moss, field="wounds", value=2)
    ann.move("forest-hymn/roll", character=pip, label="a song", dice=[20])
    ann.move("table/add_item", character="stash", name="Bandages", kind="medical")
    ann.move("forest-hymn/nurse", character=pip, patient=moss, dice=[20, 1])
    assert "song" not in recap(ann, session) and "nurses Moss" in recap(ann, session)


@pytest.mark.parametrize("game", ["may-we-die"])
def test_a_test_that_is_only_held_open_changed_nothing(ann, pip, session):
    made = ann.move("may-we-die/test", character=pip, skill="Juggling", difficulty=4, dice=[1, 1, 1, 1])
    assert ann.journal()[0]["notable"] and "Juggling" not in recap(ann, session)
    ann.move("table/star", entry=made["entry"])
    assert "Juggling" in recap(ann, session)


@pytest.mark.parametrize("game", ["songs-unsung"])
def test_leaving_a_dungeon_ends_its_scene(narrator, ann, pip, session):
    narrator.move("songs-unsung/start_delve", name="The Barrow")
    ann.move("table/jot", text="Bones.")
    narrator.move("songs-unsung/end_delve")
    assert story(ann, session) == told("""
        ### The Barrow

        The party enters the Barrow.

        Bones. — *Ann*

        ### On the way

        The party leaves the Barrow.
    """)


def test_days_are_gathered_up_but_for_a_festival(narrator, ann, session):
    narrator.move(
        "table/edit_entry",
        list="festivals",
        entry={"name": "Kite Day", "season": 1, "day": 3},
    )
    for _ in range(3):
        narrator.move("table/pass_days", days=1)
    assert story(ann, session) == "2 days pass, and it is Kite Day. A day passes."


def test_the_next_session_opens_with_last_time(narrator, ann, pip, session):
    assert ann.view["last_time"] is None
    narrator.move("table/jot", text="The door creaks open.")
    narrator.move("table/end_session")
    assert ann.view["last_time"] is None
    narrator.undo(narrator.move("table/start_session"))
    assert ann.view["last_time"] is None
    narrator.move("table/start_session")
    narrator.move("table/roll", formula="d6", secret=True)
    for page in (narrator.page(), ann.page(f"/characters/{pip}")):
        assert "The door creaks open." in page.text.partition("Last time")[2].partition("</details>")[0]
    ann.move("table/roll", formula="d6")
    assert "Last time" not in narrator.page().text


@pytest.mark.parametrize(
    ("label", "said"), [("For the pie", "for the pie"), ("to climb", "to climb"), ("toffee", "for toffee")]
)
def test_a_rolls_label_reads_as_a_sentence(ann, label, said):
    ann.move("table/roll", formula=f"d6 # {label}", dice=[4])
    assert ann.said == f"Ann rolls d6 {said}: 4."


def test_a_counter_reads_as_a_sentence(ann):
    pip = make(ann)
    for by, said in ((1, "went up to 4"), (-3, "went down by 3, to 1")):
        ann.move("table/adjust", character=pip, field="luck", by=by)
        assert ann.said == f"Pip's luck {said}."


def test_what_follows_a_scene_is_not_told_under_its_name(narrator, ann, pip, session):
    mill, dream = note(narrator, "The mill", "", "stages"), note(narrator, "A dream", "", "notes")
    lair = note(narrator, "The lair", "", "notes")
    narrator.move("table/reveal", note=dream)
    narrator.move("table/reveal", note=mill)
    for next_scene, line in ((lair, "Somewhere dark."), (mill, "At work."), (None, "Awake.")):
        narrator.move("table/set_scene", note=dream)
        ann.move("table/jot", text="Asleep.")
        narrator.move("table/set_scene", note=next_scene)
        ann.move("table/jot", text=line)
    headings = [line[4:] for line in recap(ann, session).splitlines() if line.startswith("### ")]
    assert headings == ["A dream", "Later", "A dream", "The mill", "A dream", "The mill"]


def test_recurring_events_of_one_jump_are_each_told_once(narrator, ann, session):
    for title, every in (("Market", 2), ("Post", 3)):
        narrator.move("table/add_event", title=title, in_days=every, every_days=every, public=True)
    narrator.move("table/pass_days", days=8)
    assert story(ann, session) == "8 days pass. “Market” comes round 4 times. “Post” comes round twice."


def test_a_line_put_into_markdown_reads_as_it_was_typed():
    marks = [
        "%%",
        "%",
        "<!--",
        "-->",
        "==",
        "**",
        "_",
        "[[",
        "]]",
        "1.",
        "#",
        "-",
        ">",
        "&amp;",
        "\\",
        "|",
        " ",
        "a",
    ]
    chance = random.Random(1)
    for _ in range(300):
        typed = " ".join("".join(chance.choices(marks, k=7)).split())
        assert html.unescape(re.sub("</?p>", "", markdown(literal(typed)))).strip() == typed


def headed(person, session):
    """Each written line, with the heading that it is under."""
    found, heading = {}, None
    for line in recap(person, session).splitlines():
        if line.startswith("### "):
            heading = line[4:]
        elif line.endswith("— *Ann*"):
            found[line.partition(" —")[0]] = heading
    return found


def choose(narrator, title):
    scene = note(narrator, title, "", "notes")
    narrator.move("table/reveal", note=scene)
    narrator.move("table/set_scene", note=scene)
    return scene


@pytest.mark.parametrize(("game", "after"), [("forest-hymn", "The mill"), ("may-we-die", "Later")])
def test_a_scene_that_outlasts_its_session_ends_where_the_party_was(narrator, ann, pip, session, game, after):
    if game == "forest-hymn":
        mill = note(narrator, "The mill", "", "stages")
        narrator.move("table/set_scene", note=mill)
        narrator.move("table/reveal", note=mill)
    choose(narrator, "A dream")
    narrator.move("table/end_session")
    second = narrator.move("table/start_session")["session"]
    ann.move("table/jot", text="Asleep")
    narrator.move("table/set_scene")
    ann.move("table/jot", text="Awake")
    assert headed(ann, second) == {"Asleep": "A dream", "Awake": after}


@pytest.mark.parametrize("rewritten", [False, True])
@pytest.mark.parametrize("taking", ["hide", "delete_note"])
def test_a_hidden_scenes_play_stays_apart_and_loses_its_name(narrator, ann, session, taking, rewritten):
    scenes = {}
    for title in ("The inn", "The lair", "The ford"):
        scenes[title] = choose(narrator, title)
        ann.move("table/jot", text=title[4].upper())
    if rewritten:
        was = recap(narrator, session)
        narrator.move("table/write_session", session=session, field="recap", was=was, text=f"{was}\n\nEnd.")
    narrator.move(f"table/{taking}", note=scenes["The lair"], confirm=True)
    assert headed(ann, session) == {"I": "The inn", "L": "Another scene", "F": "The ford"}
    assert "lair" not in recap(ann, session)


def test_a_scene_that_is_hidden_while_it_runs_still_ends(narrator, ann, pip, session):
    narrator.move("forest-hymn/move_to", stage=note(narrator, "The mill", "", "stages"))
    lair = choose(narrator, "The lair")
    ann.move("table/jot", text="Dark")
    narrator.move("table/hide", note=lair)
    narrator.move("table/set_scene")
    ann.move("table/jot", text="Home")
    assert headed(ann, session) == {"Dark": "Another scene", "Home": "The mill"}


def test_a_scene_that_was_never_revealed_leaves_no_mark(narrator, ann, session):
    lair = note(narrator, "The lair", "", "notes")
    for scene, line in ((lair, "Dark"), (None, "Home")):
        narrator.move("table/set_scene", note=scene)
        ann.move("table/jot", text=line)
    assert "#" not in recap(ann, session)


def test_a_rewritten_recap_loses_an_earlier_sessions_scene_and_a_repeated_event(narrator, ann):
    lair = choose(narrator, "The lair")
    event = narrator.move("table/add_event", title="Tithe", in_days=2, every_days=2, public=True)["event"]
    session = narrator.move("table/start_session")["session"]
    narrator.move("table/pass_days", days=4)
    was = recap(narrator, session)
    assert "The lair" in was and "“Tithe” comes round twice." in was
    narrator.move("table/write_session", session=session, field="recap", was=was, text=f"{was}\n\nEnd.")
    narrator.move("table/hide", note=lair)
    narrator.move("table/edit_event", event=event, public=False)
    assert story(ann, session).split() == ["###", "Another", "scene", "4", "days", "pass.", "End."]


@pytest.mark.parametrize("game", ["may-we-die"])
def test_a_test_is_told_once_as_it_stood_in_the_end(narrator, ann, pip, session):
    made = ann.move("may-we-die/test", character=pip, skill="Juggling", difficulty=0, dice=[1, 3, 3, 3])
    ann.move("table/star", entry=made["entry"])
    assert "a failure by 1" in recap(ann, session)
    ann.move("may-we-die/invoke", character=pip, aspect=ann.sheet(pip)["aspects"][0]["id"])
    narrator.move("table/pass_days", days=12)
    told = recap(ann, session)
    assert "failure" not in told and "Phase" not in told
    assert re.search(r"tests Juggling against Average\. .* invokes .*: Fair, a success by 1\.\n", told)


def test_a_file_games_wounds_and_conditions_are_told_however_they_came(client):
    file = """
        fields.grit = { kind = "counter", max = 3, start = 3, harm = true }
        conditions = { rattled = { lasts = 1 }, spent = { when = "@grit == 0" }, soaked = {} }
        actions.nap = { change = { grit = 1 } }
        [rolls.dare]
        dice.main = "d6"
        results = [
          { name = "triumph", when = "main >= 4" },
          { name = "woe", change = { grit = -2 }, gain = ["rattled"] },
        ]
    """
    table = Played(client, HEAD + dedent(file))
    session = table.narrator.move("table/start_session")["session"]
    table.do("roll", dice=[6])
    table.do("roll", dice=[1])
    table.ann.move("table/adjust", character=table.pip, field="fields.grit", by=-1)
    table.do("set_condition", condition="soaked")
    table.do("act", action="nap")
    table.narrator.move("table/pass_days", days=1)
    assert " ".join(story(table.ann, session).split()) == (
        "Pip rolls dare: woe. Pip's grit fell by 2. Pip is now rattled. "
        "Pip's grit fell by 1. Pip is now spent and soaked. "
        "Pip's grit rose by 1. Pip is no longer spent. A day passes. Pip is no longer rattled."
    )


@pytest.mark.parametrize("game", ["songs-unsung"])
def test_harm_and_oaths_are_told_without_their_bookkeeping(narrator, ann, pip, session):
    hero = ann.sheet(pip)
    for oath in hero["oaths"]:
        ann.move("songs-unsung/end_oath", character=pip, oath=oath["id"], ending="fulfilled")
    ann.move("songs-unsung/swear", character=pip, kind="burden", text="I owe the ferry", advance="dodge")
    narrator.move("songs-unsung/add_creatures", name="Wight", hp=1)
    wight = narrator.view["creatures"][0]["id"]
    narrator.move("songs-unsung/start_fight", dice=[6, 1])
    narrator.move("songs-unsung/harm", targets=[pip, wight], points=1, piercing=True, label="The roof falls")
    told = " ".join(recap(ann, session).split())
    assert "“I owe the ferry.” A fight" in told
    assert told.endswith(f"with Wight. The roof falls. {hero['name']} is hurt. Wight falls.")
    assert any("The roof falls: 1 damage." in each["text"] for each in ann.journal())


@pytest.mark.parametrize("game", ["songs-unsung"])
def test_the_first_dawn_is_not_a_day_passing(narrator, ann, pip, session):
    for _ in range(3):
        narrator.move("songs-unsung/start_day", dice=[6, 6], confirm=True)
    assert recap(ann, session).endswith(
        "over 2 days. It runs from Spring 1 to Spring 3, year 1.\n\n2 days pass."
    )


@pytest.mark.parametrize("game", ["pilgrims-passages"])
def test_a_turned_season_counts_its_days(narrator, ann, pip, session):
    days = ann.get(f"{ann.api}/lookups/table/calendar_shape").json()["seasons"][0]["days"]
    narrator.move("pilgrims-passages/turn_season")
    assert f"over {days} days. It runs from Prevernal 1 to Vernal 1, year 1.\n\n{days} days pass. " in recap(
        ann, session
    )


def test_a_jumps_events_are_told_on_their_own_days(narrator, ann, session):
    for title, days in (("Fair", 1), ("Flood", 4), ("Feast", 6)):
        narrator.move("table/add_event", title=title, in_days=days, public=True)
    narrator.move("table/add_event", title="Theft", in_days=2)
    narrator.move("table/pass_days", days=6)
    assert " ".join(story(ann, session).split()) == (
        "A day passes. The time comes for “Fair”. 3 days pass. The time comes for “Flood”. "
        "2 days pass. The time comes for “Feast”."
    )
