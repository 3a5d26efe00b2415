"""An ended session's recap is worked out once, and is still what a fresh one would be."""

import random

import pytest

from app.table.journal import chronicle
from tests.support.api import answer
from tests.support.sizes import size


def recaps(person):
    return answer(person.get(f"{person.api}/sessions"))["sessions"]


@pytest.fixture
def told(monkeypatch):
    """The numbers of the sessions whose recaps are worked out."""
    numbers, tell = [], chronicle.tell
    monkeypatch.setattr(
        chronicle,
        "tell",
        lambda world, evening: numbers.append(evening.session.number) or tell(world, evening),
    )
    return numbers


def test_tonights_play_tells_no_ended_session_again(narrator, ann, pip, bell, told):
    for number in range(3):
        narrator.move("table/start_session")
        line = ann.move("table/jot", text=f"Evening {number}")
        if number == 1:
            narrator.move("table/reveal", note=bell)
        narrator.move("table/end_session")
    narrator.move("table/start_session")

    def retold():
        told.clear()
        recaps(ann)
        answer(ann.get(f"{ann.api}/search", q="evening"))
        return sorted(told)

    assert retold() == [1, 2, 3, 4]
    assert retold() == []
    ann.move("table/adjust", character=pip, field="wounds", by=1)
    ann.move("table/star", entry=ann.move("table/roll", formula="d6", dice=[3])["entry"])
    ann.undo(ann.move("table/jot", text="A slip"))
    narrator.move("table/reveal", note=narrator.move("table/add_note", title="The weir")["note"])
    narrator.move("table/pass_days", days=2)
    assert retold() == [4]
    narrator.move("table/hide", note=bell)
    assert retold() == [2, 4]
    ann.move("table/write_jot", entry=line["entry"], was="Evening 2", text="Dusk")
    assert 3 in retold() and "Dusk" in recaps(ann)[1]["recap"]


@pytest.mark.parametrize("seed", range(size(1, 4)))
def test_kept_recaps_equal_fresh_ones(client, narrator, ann, pip, seed, monkeypatch):
    chance, cache = random.Random(seed), client.app.state.tables.cache
    texts = {"Inn": "Smoke. ![[Ford]]", "Ford": "Cold water.", "Lair": "Bones.%%And a key.%%"}
    notes = [narrator.move("table/add_note", title=title, text=text)["note"] for title, text in texts.items()]
    event = narrator.move("table/add_event", title="Tithe", in_days=1, every_days=2, public=True)["event"]
    track = narrator.move("table/add_track", title="Doom", segments=2, public=True)["track"]
    entries, sessions = [narrator.move("table/jot", text="Once")["entry"]], []

    def play():
        word, note, entry = f"Word{chance.randrange(99)}", chance.choice(notes), chance.choice(entries[-25:])
        session, heads = chance.choice(sessions or ["none"]), chance.random() < 0.5
        text = next((each["text"] for each in narrator.view["notes"] if each["id"] == note), "")
        said = next((each["text"] for each in narrator.journal(limit=200) if each["id"] == entry), "")
        return chance.choice(
            [
                (ann, "jot", {"text": word}),
                (narrator, "jot", {"text": f"{word} %%hush%%"}),
                (ann, "roll", {"formula": "d6", "dice": [3]}),
                (ann, "adjust", {"character": pip, "field": "wounds", "by": 1 if heads else -1}),
                (
                    ann,
                    "write",
                    {"character": pip, "field": "name", "was": ann.sheet(pip)["name"], "text": word},
                ),
                (narrator, "set_role", {"seat": ann.seat, "role": "narrator" if heads else "player"}),
                (narrator, "write_note", {"note": note, "field": "text", "was": text, "text": word + text}),
                (narrator, "write_session", {"session": session, "field": "title", "was": "", "text": word}),
                (narrator, "write_jot", {"entry": entry, "was": said, "text": word}),
                (narrator, "star", {"entry": entry, "starred": heads}),
                (narrator, "pass_days", {"days": 1}),
                (narrator, "edit_event", {"event": event, "public": heads}),
                (narrator, "mark_track", {"track": track, "by": 2 if heads else -2}),
                (narrator, "edit_track", {"track": track, "public": heads}),
                *((narrator, verb, {"note": note}) for verb in ("reveal", "reveal", "hide", "set_scene")),
                *[(narrator, "undo", {"entry": entry})] * 3,
            ]
        )

    for step in range(60):
        if step % 8 == 0:
            narrator.attempt("table/end_session")
            sessions.append(narrator.move("table/start_session")["session"])
        person, verb, fields = play()
        made = person.attempt(f"table/{verb}", **fields)
        assert made.status_code in (200, 403, 404, 409), (verb, made.text)
        entries += filter(None, [made.json().get("entry")])
        kept = recaps(narrator), recaps(ann)
        with monkeypatch.context() as patch:
            patch.setattr(type(cache), "pieces_of", lambda *_: chronicle.Pieces())
            assert kept == (recaps(narrator), recaps(ann)), verb
