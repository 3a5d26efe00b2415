"""What a narrator hid stays hidden, and stays, while the players run the table."""

import json

import pytest

from tests.support.api import answer, new_campaign

SECRET = "the ferryman drowned"
TOLD, WHOLE = "We crossed.", f"We crossed. %%{SECRET}%%"


@pytest.fixture
def narrator(client):
    return new_campaign(client)


@pytest.fixture
def ann(narrator):
    return narrator.guest("Ann")


@pytest.fixture
def session(narrator):
    return narrator.move("table/start_session")["session"]


def recap(person, session):
    return answer(person.get(f"{person.api}/sessions/{session}"))


@pytest.mark.parametrize("field", ["title", "recap", "addition"])
def test_a_player_edits_a_recap_as_they_read_it(narrator, ann, session, field):
    where = {"session": session, "field": field}
    narrator.move("table/write_session", **where, was="", text=WHOLE)
    narrator.move("table/set_narration", narrated=False)
    read = recap(ann, session)[field]
    assert read.strip() == TOLD

    stale = ann.attempt("table/write_session", **where, was="Other words", text="Mine")
    assert stale.status_code == 409
    asked = ann.attempt("table/write_session", **where, was=read, text=read, edits=[["keep", len(read)]])
    assert SECRET not in stale.text + asked.text
    edits = [["keep", len(read)], ["add", 4]]
    made = ann.move("table/write_session", **where, was=read, text=read + " Wet", edits=edits)
    assert recap(ann, session)[field] == read + " Wet"
    assert SECRET not in json.dumps([made, ann.view, ann.journal(), narrator.view, narrator.journal()])

    narrator.move("table/set_narration", narrated=True)
    assert sum(WHOLE in each["text"] for each in narrator.journal()) == 1


def test_a_recap_that_a_player_builds_afresh_leaves_the_narrator_their_passages(narrator, ann, session):
    narrator.move("table/write_session", session=session, field="recap", was="", text=WHOLE)
    narrator.move("table/set_narration", narrated=False)
    ann.move("table/rebuild_recap", session=session)
    assert SECRET not in json.dumps(ann.journal())
    narrator.move("table/set_narration", narrated=True)
    assert WHOLE in json.dumps(narrator.journal())


def test_editing_a_recap_tells_nothing_that_was_hidden_again(narrator, ann, session):
    note = narrator.move("table/add_note", title=SECRET)["note"]
    shown = narrator.move("table/reveal", note=note)
    told = recap(narrator, session)["recap"]
    assert SECRET in told
    narrator.move("table/write_session", session=session, field="recap", was=told, text=f"{told}\n\n{TOLD}")
    narrator.undo(shown)
    narrator.move("table/set_narration", narrated=False)
    stale = ann.attempt("table/write_session", session=session, field="recap", was="Other words", text="Mine")
    assert stale.json()["current"] == recap(ann, session)["recap"]
    assert SECRET not in stale.text


def test_a_player_is_told_of_marks_that_would_hide_their_own_words(narrator, ann, session):
    narrator.move("table/set_narration", narrated=False)
    reason = ann.refused(422, "table/write_session", session=session, field="addition", was="", text=WHOLE)
    assert "nobody could read it" in reason


def test_nobody_rolls_in_secret_from_whoever_may_narrate_later(narrator, ann):
    narrator.move("table/set_narration", narrated=False)
    assert "no secret rolls" in ann.refused(409, "table/roll", formula="d6", secret=True)
