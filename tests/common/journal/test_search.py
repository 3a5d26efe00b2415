import sqlite3
from contextlib import closing

import pytest

from app.rules.registry import GAMES
from app.store.database import FILE_NAME
from app.store.migrate import migrate
from app.table.journal import chronicle
from tests.support.api import answer, new_campaign, sample_campaign
from tests.support.evening import imported
from tests.support.server import ROOT
from tests.support.sizes import one_unless_long


def found(person, words, **only):
    return [each["text"] for each in person.journal(q=words, **only)]


def test_every_word_must_be_there_and_the_newest_comes_first(narrator, ann, client):
    new_campaign(client).move("table/jot", text="The miller of another table")
    lines = ["The miller lies.", "A mill, far off", "The miller sleeps"]
    made = [ann.move("table/jot", text=text) for text in lines]
    assert found(narrator, "MILL") == lines[::-1]
    assert found(narrator, "lies miller") == lines[:1] and found(narrator, "miller far") == []
    assert found(ann, "mill", limit=1, before=made[2]["entry"]) == [lines[1]]
    assert found(ann, "mill", kind="roll") == []
    assert found(ann, " ") == [each["text"] for each in ann.journal()]
    assert found(ann, "everyone") == found(ann, ann.campaign) == []


def test_text_is_found_as_people_write_it(ann):
    searches = {"Café": "cafe", "Ёжик": "ежик", "the mayor’s hat": "mayor's", "Straße": "STRASSE"}
    searches |= {"दिल": "दिल", "दाल": "दाल", "我们去森林里": "森林", "שלום עולם": "עולם", "a 🐸 here": "🐸"}
    for text in searches:
        ann.move("table/jot", text=text)
    assert {text: found(ann, words) for text, words in searches.items()} == {
        each: [each] for each in searches
    }


def test_a_search_is_never_read_as_syntax(ann):
    ann.move("table/jot", text="Salt AND pepper, not (much) else")
    for words in ('"', "*", "a OR", "NEAR(", "words:salt", "-", "\0", "^", "%", '") OR campaign:("'):
        assert found(ann, words) == [], words
    for words in ('"salt', "AND", "NOT (much", "salt - pepper"):
        assert len(found(ann, words)) == 1, words
    long = ann.get(f"{ann.api}/journal", q="a" * 201)
    assert long.status_code == 422 and "200 characters" in long.text


def test_a_seat_finds_only_what_it_hears(narrator, ann, bo):
    narrator.move("table/jot", text="Owl for Ann", to=ann.seat)
    narrator.move("table/jot", text="Owl for me", to=narrator.seat)
    bo.move("table/jot", text="Owl from Bo", to=narrator.seat)
    assert (found(ann, "owl"), found(bo, "owl")) == (["Owl for Ann"], ["Owl from Bo"])
    assert len(found(narrator, "owl")) == 3


def test_what_was_hidden_again_or_reworded_is_not_found(narrator, ann, bell):
    narrator.move("table/reveal", note=bell)
    assert found(ann, "bell") == ["Revealed: The bell."]
    narrator.move("table/hide", note=bell)
    narrator.move("table/write_note", note=bell, field="title", text="The gong", was="The bell")
    narrator.move("table/reveal", note=bell)
    assert found(ann, "bell") == [] and found(ann, "gong")
    line = narrator.move("table/jot", text="The magpie")["entry"]
    edit = narrator.move("table/write_jot", entry=line, text="Some bird", was="The magpie")
    assert (found(ann, "magpie"), found(ann, "bird")) == ([], ["Some bird"])
    narrator.undo(edit)
    assert (found(ann, "magpie"), found(ann, "bird")) == (["The magpie"], [])


def test_one_field_searches_the_journal_the_script_and_the_notebooks(narrator, ann, bo, bell):
    def page(person, words):
        return person.page(f"/panels/journal?q={words}").text

    assert "The bell" not in page(ann, "gone")
    assert "Nothing that you know of" in page(ann, "magpie") and "The bell" in page(narrator, "magpie")
    narrator.move("table/reveal", note=bell)
    ann.move("table/jot", text="Gone fishing")
    ann.move("table/write_notebook", text="All gone", was="")
    ann.move("table/write_private_notes", text="Gone mad", was="")
    for sign in ("The bell", "Gone fishing", "The shared notebook", "Your private notes"):
        assert sign in page(ann, "gone")
    assert "Your private notes" not in page(bo, "gone") and "The bell" not in page(ann, "magpie")


def test_an_import_is_searched(narrator, client):
    narrator.move("table/jot", text="Marmalade")
    assert found(imported(client, narrator.get(f"{narrator.api}/export").content), "marma") == ["Marmalade"]


def test_a_deleted_campaign_leaves_no_word_in_the_index(narrator, client):
    def indexed():
        with client.app.state.tables.database.reading() as connection:
            blocks = connection.exec_driver_sql("SELECT block FROM entry_words_data").scalars().all()
            # A word's start may be stored as shared with the word before it.
            return any(b"zzlewump" in block for block in blocks)

    narrator.move("table/jot", text="A quizzlewump")
    assert indexed()
    assert client.delete(narrator.api, headers=narrator.headers).status_code == 204
    assert not indexed()


@pytest.mark.parametrize(
    "file", sorted(ROOT.glob(f"tests/fixtures/*/{FILE_NAME}")), ids=lambda f: f.parent.name
)
def test_a_released_journal_is_indexed(file, tmp_path):
    (tmp_path / FILE_NAME).write_bytes(file.read_bytes())
    migrate(tmp_path)
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as database:
        wanted = database.execute("SELECT id FROM entries WHERE text LIKE '%Horace%' AND kind != 'edit'")
        assert set(wanted) == set(database.execute("SELECT entry FROM entry_words('horace')")) != set()


def finds(person, words):
    return [
        (each["kind"], each["secret"])
        for each in answer(person.get(f"{person.api}/search", q=words))["finds"]
    ]


def entries(person, words):
    return [each["title"] for each in answer(person.get(f"{person.api}/notes", q=words))["notes"]]


def test_every_field_reads_punctuation_and_phrases_alike(narrator):
    texts = ("The *grey* owl sleeps", "An owl in grey owlskin")
    for text in texts:
        narrator.move("table/jot", text=text)
        narrator.move("table/add_note", title=text)
        narrator.move("table/edit_entry", list="festivals", entry={"name": text})
    phrases = ('"grey owl"', "“Grey Owl”,", "„grey owl“ sleeps", "‘grey owl’", "«grey owl»")
    counts = dict.fromkeys(phrases, 1) | {"owl,": 2, "(owl) grey?": 2, '"grey owl': 2, '"owl grey"': 0}
    for words, count in counts.items():
        rows = answer(narrator.get(f"{narrator.api}/lookups/table/entries", list="festivals", q=words))
        titles = answer(narrator.get(f"{narrator.api}/lookups/table/titles", q=words))
        results = (
            [each for each in found(narrator, words) if each in texts],
            entries(narrator, words),
            rows["entries"],
            titles["notes"],
        )
        assert [len(each) for each in results] == [count] * 4, words


def test_a_cast_member_is_found_by_a_trait_and_only_the_narrator_finds_a_motive(client):
    narrator = sample_campaign(client, "forest-hymn")
    ann = narrator.guest("Ann")
    marrow = next(each for each in narrator.view["notes"] if each["title"] == "Mr Marrow")
    trait, motive = (f'"{words}"' for words in (marrow["traits"][-1], marrow["motive"]))
    assert entries(ann, trait) == []
    narrator.move("table/reveal", note=marrow["id"])
    assert entries(ann, trait) == entries(narrator, motive) == ["Mr Marrow"]
    assert entries(ann, motive) == entries(narrator, marrow["stage"]) == []


@pytest.mark.parametrize("game", one_unless_long(GAMES))
def test_a_search_finds_all_that_a_seat_can_read_and_no_more(client, game):
    narrator = sample_campaign(client, game)
    ann = narrator.guest("Ann")
    own, text = ann.surprise(), "Xyzzy. %%Plugh.%%"
    narrator.move("table/add_event", title="Fair", text=text, in_days=3, public=True)
    narrator.move("table/add_event", title="Plugh", in_days=3)
    narrator.move("table/add_track", title="Xyzzy", segments=4, public=True)
    narrator.move("table/add_track", title="Plugh", segments=4)
    narrator.move("table/edit_entry", list="festivals", entry={"name": "Lamps", "text": text})
    narrator.move("table/write", character=own, field="notes", text=text, was=ann.sheet(own)["notes"])
    reward = narrator.move("table/add_note", section="rewards", title="Xyzzy cup", secrets="Plugh")["note"]
    narrator.move("table/hand_reward", note=reward, to="stash")
    session = narrator.view["session"] or (narrator.move("table/start_session") and narrator.view["session"])
    narrator.move("table/write_session", session=session["id"], field="addition", text=text, was="")
    narrator.move("table/add_card", text=text)
    kinds = {"card", "event", "track", "list", "sheet", "item", "recap"}
    if places := (narrator.view.get("map") or {}).get("places"):
        hex, kinds = next(iter(ann.view["map"]["places"])), kinds | {"hex"}
        for field, words in (("description", "Xyzzy"), ("secrets", "Plugh")):
            narrator.move(f"{game}/write_hex", hex=hex, field=field, text=words, was=places[hex][field])
    assert set(finds(ann, "xyzzy,")) == {(kind, False) for kind in kinds}
    assert finds(ann, "plugh") == []
    assert set(finds(narrator, "plugh")) == {(kind, True) for kind in kinds - {"item"}}
    for panel in ("journal", "script"):
        page = ann.page(f"/panels/{panel}?q=xyzzy").text
        assert "Fair" in page and "Lamps" in page and "Plugh" not in page
    assert set(finds(narrator, "xyzzy")) == {(kind, False) for kind in kinds}
    for page in ("/panels/script", "/desk"):
        assert "Lamps" in narrator.page(f"{page}?q=plugh").text


@pytest.mark.parametrize(("game", "word"), [("pilgrims-passages", "thing"), ("songs-unsung", "str")])
def test_an_item_is_not_found_by_what_only_the_rules_call_it(narrator, word):
    narrator.move("table/add_item", character="stash", name="Cup")
    assert ("item", False) in finds(narrator, "cup") and ("item", False) not in finds(narrator, word)


def test_searches_share_their_recaps_until_the_next_move(narrator, ann, session, monkeypatch):
    told, tell = [], chronicle.tell
    narrator.move("table/write_session", session=session, field="addition", text="%%Plugh%%", was="")
    jot = ann.move("table/jot", text="Xyzzy")
    assert finds(narrator, "plugh") == [("recap", True)] and finds(ann, "plugh") == []
    monkeypatch.setattr(chronicle, "tell", lambda *args: told.append(1) or tell(*args))
    assert finds(ann, "xyzzy") == finds(narrator, "xyzzy") == [("recap", False)] and not told
    ann.undo(jot)
    assert finds(ann, "xyzzy") == [] and told
