import html
import re
from urllib.parse import unquote

from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from app.rules.common.sessions.recap import literal
from tests.games.forest_hymn.folk import make
from tests.support.api import answer, new_campaign


def recap(person, session):
    return answer(person.get(f"{person.api}/sessions/{session}"))["recap"]


def test_a_recap_tells_what_everyone_saw_and_still_stands(narrator, ann, bell):
    pip = make(ann)
    session = narrator.move("table/start_session")["session"]
    narrator.move("forest-hymn/advance", blocks=20)
    leap = ann.move("forest-hymn/roll", character=pip, label="the leap", dice=[20])
    ann.move("table/star", entry=leap["entry"])
    ann.move("forest-hymn/roll", character=pip, label="a stroll", dice=[12])
    for by in (1, 1, -1):
        ann.move("table/adjust", character=pip, field="wounds", by=by)
    ann.move("table/add_item", character="stash", name="a *lantern*")
    ann.undo(ann.move("table/add_item", character="stash", name="a mistake"))
    narrator.move("table/reveal", note=bell)
    narrator.move("table/reveal", note=narrator.move("table/add_note", title="Hush")["note"], to=ann.seat)
    narrator.move("table/end_session")
    ann.move("table/add_item", character="stash", name="an afterthought")

    told = recap(narrator, session)

    assert told == recap(ann, session)
    assert told.startswith("A tale of Pip") and "2 days" in told
    assert re.search(r"Pip.*the leap.*fortune", told)
    assert "wounds rose by 2 and fell by 1." in told
    assert r"gains a \*lantern\*." in told and "**The bell.** It is gone." in told
    assert not re.search("stroll|mistake|Hush|magpie|afterthought", told)
    narrator.move("table/hide", note=bell)
    assert "bell" not in recap(narrator, session)


def test_a_corrected_roll_is_told_once(narrator, ann, session):
    roll = ann.move("forest-hymn/roll", character=make(ann), dice=[20])
    ann.move("table/star", entry=roll["entry"])
    narrator.move("forest-hymn/amend_roll", entry=roll["entry"], gifts=1, dice=[3])
    assert recap(ann, session).count("a fortune") == 1


def test_a_long_evening_makes_a_recap_that_can_still_be_edited(narrator, session):
    for number in range(32):
        narrator.move("table/add_item", character="stash", name=f"Pebble {number}")
    told = recap(narrator, session)
    assert told.count("Pebble") == 29 and "The journal tells of 3 more things" in told


def test_an_edited_recap_stays_until_built_afresh(narrator, ann, session):
    built = recap(ann, session)
    edit = {"session": session, "field": "recap", "was": built}
    ann.refused(403, "table/write_session", text="Mine", **edit)
    narrator.move("table/write_session", text="What a night.", **edit)
    narrator.refused(409, "table/write_session", text="From another tablet", **edit)
    assert recap(ann, session) == "What a night."
    rebuilt = narrator.move("table/rebuild_recap", session=session)
    assert recap(ann, session) == built
    narrator.undo(rebuilt)
    assert recap(ann, session) == "What a night."


def test_an_ended_session_is_not_reopened_under_a_later_one(narrator, session):
    ended = narrator.move("table/end_session")
    narrator.move("table/start_session")
    assert "Session 2 begins" in narrator.refused(409, "table/undo", entry=ended["entry"])


def test_the_chronicle_is_paged_and_stays_out_of_the_view(narrator, ann):
    ids = []
    for number in range(1, 28):
        ids.append(narrator.move("table/start_session")["session"])
        narrator.move("table/add_item", character="stash", name=f"Find {number}!")
        narrator.move("table/end_session")
    assert ann.view["chronicle"]["sessions"] == 27 and len(str(ann.view["chronicle"])) < 120
    page = answer(ann.get(f"{ann.api}/sessions", limit=2, before=ids[5]))["sessions"]
    assert [each["number"] for each in page] == [5, 4] and "Find 5!" in page[0]["recap"]
    whole = ann.get(f"{ann.api}/chronicle.md").text
    assert re.findall(r"Find (\d+)", whole) == [str(number) for number in range(1, 28)]
    first, second = ann.page("/chronicle").text, ann.page("/chronicle?start=26").text
    assert re.findall(r"<p>.*Find (\d+)", first + second) == [str(number) for number in range(1, 28)]
    assert 'href="?start=26">Next part' in first and "Next part" not in second
    assert "recaps 1 to 25, of 27" in " ".join(first.split())
    assert "recaps 26 to 27, of 27" in " ".join(second.split())
    assert ann.page("/chronicle?start=nonsense").status_code == 200
    assert [each["text"] for each in ann.journal(session=ids[0], kind="find")] == [
        "The party stash gains Find 1!."
    ]


def test_a_download_has_a_safe_name_and_keeps_names_as_text(client):
    narrator = new_campaign(client, name='../Ünï "<b>森</b>"; x=1')
    session = narrator.move("table/start_session")["session"]
    file = narrator.get(f"{narrator.api}/sessions/{session}/recap.md")
    assert file.headers["content-type"] == "text/markdown; charset=utf-8"
    assert unquote(file.headers["content-disposition"]).endswith("''ünï-b-森-b-x-1-session-1.md")
    assert "<b>" not in MarkdownIt().render(file.text)


@given(st.text("ab1 .)-+=*_`~#[]()<>!&;|\\\n", min_size=1).filter(str.split))
@example("1. one")
@example("---")
@example("&amp; &#35; <script> ![a](b) ~~c~~")
def test_users_text_stays_text_in_markdown(text):
    drawn = MarkdownIt("commonmark").enable(["strikethrough", "table"]).render(f"- {literal(text)}")
    inside = drawn.removeprefix("<ul>\n<li>").removesuffix("</li>\n</ul>\n")
    assert "<" not in inside and html.unescape(inside) == " ".join(text.split())


def test_the_journal_panel_filters(narrator, ann, pip, session):
    ann.move("table/adjust", character=pip, field="wounds", by=1)
    narrator.move("forest-hymn/advance", blocks=10)
    ann.move("table/roll", formula="d6 # tomorrow")

    def shown(query):
        return re.findall(r'<li class="entry (\w+)', ann.page(f"/panels/journal?{query}").text)

    assert shown(f"character={pip}&session={session}") == ["harm"]
    assert shown("kind=time") == ["time"]
    assert shown("when=spring 2,&kind=roll") == ["roll"] and shown("when=spring 1,&kind=roll") == []


def test_the_api_reads_what_a_waking_phone_does(narrator, ann, bell):
    read = ann.journal()[0]["id"]
    narrator.move("table/reveal", note=bell)
    narrator.move("table/roll", formula="d6")
    assert [each["kind"] for each in ann.journal(after=read)] == ["roll", "reveal"]
    assert [each["kind"] for each in ann.journal(after=read, notable=True)] == ["reveal"]


def test_only_the_narrator_sees_who_is_connected(narrator, ann, bo):
    with narrator.socket() as tablet:
        tablet.receive_json()
        with ann.socket() as phone:
            phone.receive_json()
            assert f'present-{ann.seat}\\" class=here' in tablet.receive_text()
            assert set(narrator.view["connected"]) == {narrator.seat, ann.seat}
        assert f'present-{ann.seat}\\">' in tablet.receive_text()
    assert "connected" not in bo.view
