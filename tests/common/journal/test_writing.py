import json
from concurrent.futures import ThreadPoolExecutor

from markupsafe import escape
from sqlalchemy import update

from app.store.models import Move
from app.table.seats.sitting import digest
from tests.games.forest_hymn.folk import make

AWKWARD = '<b>Ünï</b> "=1+1" {{7*7}}'


def test_text_saved_over_a_change_is_a_conflict_that_carries_the_other_text(narrator, ann, pip):
    narrator.move("table/write", character=pip, field="notes", text="Theirs", was="")
    response = ann.attempt("table/write", character=pip, field="notes", text="Mine", was="")
    assert (response.status_code, response.json()["current"]) == (409, "Theirs")


def test_newlines_of_any_kind_are_the_same_text(ann, pip):
    ann.move("table/write", character=pip, field="notes", text="a\r\nb", was="")
    ann.move("table/write", character=pip, field="notes", text="a\nb\rc", was="a\r\nb")
    assert ann.sheet(pip)["notes"] == "a\nb\nc"


def test_a_text_that_was_tidied_comes_back_in_the_answer(ann, pip):
    assert ann.move("table/write", character=pip, field="name", text=" Pippa ", was="Pip")["text"] == "Pippa"


def test_a_blank_name_and_an_endless_note_are_refused_by_cause(ann, pip):
    assert "can't be empty" in ann.refused(
        422, "table/write", character=pip, field="name", text=" ", was="Pip"
    )
    assert "50,000" in ann.refused(
        422, "table/write", character=pip, field="notes", text="x" * 50_001, was=""
    )


def test_an_awkward_name_is_text_everywhere(narrator, ann):
    odd = make(ann, name=AWKWARD)
    ann.move("table/add_item", character=odd, name=AWKWARD)
    assert ann.sheet(odd)["name"] == AWKWARD
    assert AWKWARD in ann.said
    for path in ("", f"/characters/{odd}", "/panels/journal", f"/panels/character?character={odd}"):
        page = narrator.page(path).text
        assert str(escape(AWKWARD)) in page
        assert "<b>Ünï" not in page


def test_wounds_from_many_devices_at_once_all_count(narrator, ann, pip):
    with ThreadPoolExecutor(6) as pool:
        list(
            pool.map(
                lambda who: who.move("table/adjust", character=pip, field="wounds", by=1),
                [narrator, ann] * 12,
            )
        )
    assert ann.sheet(pip)["wounds"] == 24


def test_a_resent_move_counts_once_and_its_key_belongs_to_the_seat(narrator, ann, pip):
    wound = {"character": pip, "field": "wounds", "by": 1}
    first = ann.attempt("table/adjust", key="tap", **wound).json()
    assert ann.attempt("table/adjust", key="tap", **wound).json() == first
    assert ann.attempt("table/adjust", key="tap", **wound | {"by": 2}).status_code == 422
    narrator.attempt("table/adjust", key="tap", **wound)
    assert ann.sheet(pip)["wounds"] == 2


def test_an_edited_item_passes_through_the_stash_whole(ann, bo, pip):
    item = ann.move("table/add_item", character=pip, name="Kettle")["item"]
    ann.move("table/edit_item", item=item, name="Singing kettle", size="2")
    ann.move("table/write_item", item=item, field="notes", text="Flat on B.", was="")
    [before] = ann.sheet(pip)["items"]
    bo.refused(403, "table/give", item=item, to="stash")
    ann.move("table/give", item=item, to="stash")
    moss = make(bo)
    bo.move("table/give", item=item, to=moss)
    assert bo.sheet(moss)["items"] == [before]
    assert (before["name"], before["size"], before["notes"]) == ("Singing kettle", "2", "Flat on B.")


def test_of_two_torches_the_renamed_one_remains(ann, pip):
    kept, dropped = (ann.move("table/add_item", character=pip, name="Torch")["item"] for _ in range(2))
    ann.move("table/write_item", item=kept, field="name", text="Lucky torch", was="Torch")
    ann.move("table/drop_item", item=dropped)
    assert [item["name"] for item in ann.sheet(pip)["items"]] == ["Lucky torch"]


def test_the_narrator_acts_for_a_player_and_the_journal_says_who_did(narrator, bo, pip):
    narrator.move("table/adjust", character=pip, field="wounds", by=1)
    narrator.move("forest-hymn/roll", character=pip)
    assert [entry["who"] for entry in bo.journal(character=pip)] == ["Narrator", "Narrator", "Ann"]
    assert "Only Pip's player" in bo.refused(403, "forest-hymn/roll", character=pip)


def test_three_people_each_add_a_line_to_the_notebook(narrator, ann, bo):
    outcomes = [
        person.move("table/write_notebook", text=line, was="", merge=True).get("text")
        for person, line in ((narrator, "Rain"), (ann, "Buy bait"), (bo, "Pay the miller"))
    ]
    assert outcomes == [None, "Rain\nBuy bait", "Rain\nBuy bait\nPay the miller"]
    assert ann.view["notebook"] == outcomes[-1]


def test_an_overlap_comes_back_in_pieces_to_those_who_asked_to_merge(ann, bo):
    bo.move("table/write_notebook", text="A tan fox hid.", was="")
    stale = {"text": "A grey fox ran.", "was": "A red fox ran."}
    response = ann.attempt("table/write_notebook", **stale, merge=True)
    assert (response.status_code, response.json()["current"]) == (409, "A tan fox hid.")
    assert response.json()["pieces"] == ["A ", {"mine": "grey", "theirs": "tan"}, " fox hid."]
    assert set(ann.attempt("table/write_notebook", **stale).json()) == {"detail", "current"}


def test_a_merge_that_would_be_too_long_is_refused_by_cause(ann, bo):
    bo.move("table/write_notebook", text="b" * 30_000, was="")
    cause = ann.refused(422, "table/write_notebook", text="a" * 30_000, was="", merge=True)
    assert "written elsewhere" in cause and "50,000" in cause


def test_two_edits_of_a_recap_that_the_journal_told_are_merged(narrator):
    recap = {
        "session": narrator.move("table/start_session")["session"],
        "field": "recap",
        "was": "We fished.",
    }
    narrator.move("table/write_session", **recap, text="We all fished.", merge=True)
    saved = narrator.move("table/write_session", **recap, text="We fished. It rained.", merge=True)
    assert saved["text"] == "We all fished. It rained."


def test_a_resent_merge_counts_once(ann, bo):
    bo.move("table/write_notebook", text="Rain", was="")
    first = ann.move("table/write_notebook", key="pause", text="Bait", was="", merge=True)
    assert ann.move("table/write_notebook", key="pause", text="Bait", was="", merge=True) == first
    ann.refused(422, "table/write_notebook", key="pause", text="Bait", was="")


def test_a_key_stored_before_its_move_gained_a_field_still_matches_its_resend(client, ann, pip):
    wound = {"character": pip, "field": "wounds", "by": 1}
    first = ann.move("table/adjust", key="old", **wound)
    released = json.dumps(["table", "adjust", wound | {"confirm": False, "dice": None}], sort_keys=True)
    with client.app.state.tables.database.writing() as connection:
        stored = update(Move).where(Move.campaign_id == ann.campaign, Move.key == "old")
        connection.execute(stored.values(fingerprint=digest(released)[:32]))
    assert ann.move("table/adjust", key="old", **wound) == first and ann.sheet(pip)["wounds"] == 1
    ann.refused(422, "table/jot", key="old", text="Another move")
