"""A table where nobody narrates."""

import json
import re

import pytest

from app.rules.registry import GAMES
from tests.safety.test_moves_by_role import pinned
from tests.support.api import Person, answer, new_campaign, sample_campaign
from tests.support.sizes import one_unless_long

SECRET = "The ferryman drowned long ago"


@pytest.fixture
def ana(client):
    body = {"name": "Two houses", "game": "homebrew", "starter": "ironsworn", "narrated": False}
    made = answer(client.post("/api/v1/campaigns", json=body), 201)
    return Person(client, made["id"], made["token"], made["seat"], made["invite"])


@pytest.fixture
def bo(ana):
    return ana.guest("Bo")


def knock(organiser, seat):
    return organiser.client.post("/api/v1/claims", json={"invite": organiser.invite, "seat": seat})


def claim_at(person):
    return next(each["id"] for each in person.view["prompts"] if each["kind"] == "claim")


@pytest.mark.parametrize(("game", "narrated"), [("homebrew/ironsworn", False), ("homebrew/cairn", True)])
def test_the_home_page_starts_a_table_as_its_file_says(client, game, narrated):
    page = client.post("/campaigns", data={"name": "Ours", "game": game}, follow_redirects=True)
    assert ("Hide secrets" in page.text, 'id="own-name"' in page.text) == (narrated, not narrated)


def test_a_sample_of_a_game_with_no_narrator_has_none_and_keeps_no_secret(client):
    page = client.post("/try", data={"game": "homebrew/ironsworn"}, follow_redirects=True)
    assert 'id="own-name"' in page.text
    assert "by First player" not in page.text
    api = page.url.path.replace("/c/", "/api/v1/campaigns/")
    assert answer(client.get(api))["narrated"] is False
    notes = answer(client.get(f"{api}/export"))["campaign"]["notes"].values()
    assert [(each["revealed_to"], each["secrets"]) for each in notes] == [(["everyone"], "")]


def test_whoever_starts_it_is_a_player_like_the_other(ana, bo):
    hers, his = ana.surprise(), bo.surprise()
    assert [(each["role"], each["organises"]) for each in bo.view["seats"]] == [
        ("player", True),
        ("player", False),
    ]
    assert ana.view["invite"] == bo.view["invite"]
    assert "webhook" not in bo.view
    ana.refused(403, "homebrew/adjust_field", character=his, field="health", by=-1)
    bo.refused(403, "homebrew/adjust_field", character=hers, field="health", by=-1)
    bo.refused(409, "table/jot", text="Psst", to=ana.seat)


def test_either_runs_a_session_and_the_recap_signs_both(ana, bo):
    ana.move("table/rename_seat", seat=ana.seat, name="Ana")
    session = bo.move("table/start_session")["session"]
    ana.move("table/jot", text="We set out.")
    bo.move("table/jot", text="It rained.")
    ana.move("table/end_session")
    recap = bo.get(f"{bo.api}/sessions/{session}/recap.md").text
    assert "We set out. — *Ana*" in recap
    assert "It rained. — *Bo*" in recap


def test_each_takes_back_their_own_roll_and_no_other(ana, bo):
    for one, other in ((ana, bo), (bo, ana)):
        roll = one.move("table/roll", formula="d6")
        assert [each.view["journal"][0]["can_undo"] for each in (one, other)] == [True, False]
        assert other.refused(403, "table/undo", entry=roll["entry"]) == "Only whoever did that can undo it."
        one.undo(roll)


def test_a_passed_tablet_takes_back_its_own_roll_too(ana, bo):
    hers = ana.move("table/roll", formula="d6")
    bo.pass_tablet([bo.surprise()])
    bo.undo(bo.move("table/roll", formula="d6"))
    assert bo.refused(403, "table/undo", entry=hers["entry"]) == "Only whoever did that can undo it."


def test_either_lets_the_other_back_in_but_not_to_their_private_notes(ana, bo):
    for lost, friend in ((ana, bo), (bo, ana)):
        lost.move("table/write_private_notes", text=SECRET, was="")
        device = Person(ana.client, ana.campaign, answer(knock(ana, lost.seat), 201)["token"], lost.seat)
        friend.move("table/approve_claim", prompt=claim_at(friend))
        assert device.view["me"]["id"] == lost.seat
        assert device.view["me"]["runs_table"]
        assert not device.view["me"]["narrates"]
        assert SECRET not in json.dumps([device.view, device.journal()])
        lost.move("table/write_private_notes", text="", was=SECRET)


def test_a_waiting_page_stops_polling_once_there_is_an_answer(ana, bo):
    headers = {"Authorization": f"Bearer {answer(knock(ana, bo.seat), 201)['token']}", "HX-Request": "true"}
    assert ana.client.get(f"/waiting/{ana.campaign}", headers=headers).status_code == 204
    ana.move("table/approve_claim", prompt=claim_at(ana))
    instead = ana.client.get(f"/waiting/{ana.campaign}", headers=headers).text
    assert 'http-equiv="refresh"' in instead
    assert "hx-get" not in instead


def test_the_organisers_export_has_no_notes_of_the_others_and_opens_with_no_narrator(ana, bo):
    bo.move("table/write_private_notes", text=SECRET, was="")
    assert bo.get(f"{bo.api}/export").status_code == 403
    file = ana.get(f"{ana.api}/export")
    assert SECRET not in file.text
    made = answer(ana.client.post("/api/v1/campaigns/import", content=file.content), 201)
    view = Person(ana.client, made["id"], made["token"], made["seat"]).view
    assert (view["narrated"], view["me"]["role"], view["me"]["organises"]) == (False, "player", True)


def test_a_narrators_secrets_are_put_away_and_come_back(client):
    narrator = new_campaign(client)
    ann, tam = narrator.guest("Ann"), narrator.guest("Tam")
    narrator.move("table/add_note", title=SECRET)
    narrator.move("table/jot", text=SECRET, to=tam.seat)
    roll = ann.move("table/roll", formula="d6")
    before = [each.view["notes"] for each in (narrator, ann)]

    narrator.move("table/set_narration", narrated=False)
    for person in (narrator, ann):
        assert SECRET not in json.dumps([person.view, person.journal()]) + person.page().text
    # Nor can a player reach them by way of another seat.
    assert knock(narrator, narrator.seat).status_code == 403
    answer(knock(narrator, tam.seat), 201)
    assert ann.view["prompts"] == []
    ann.refused(403, "table/approve_claim", prompt=claim_at(narrator))
    ann.refused(404, "table/cancel_prompt", prompt=claim_at(narrator))
    narrator.move("table/approve_claim", prompt=claim_at(narrator))

    narrator.move("table/set_narration", narrated=True)
    assert [each.view["notes"] for each in (narrator, ann)] == before
    assert SECRET in json.dumps(narrator.view["journal"])
    assert "invite" not in ann.view
    assert not any(each["can_undo"] for each in ann.view["journal"])
    ann.refused(403, "table/undo", entry=roll["entry"])
    ann.refused(403, "table/start_session")


def test_a_viewer_and_a_passed_tablet_gain_nothing(client):
    narrator = new_campaign(client)
    ann, viewer = narrator.guest("Ann"), narrator.guest("Vi")
    narrator.move("table/set_role", seat=viewer.seat, role="viewer")
    narrator.move("table/set_narration", narrated=False)
    ann.pass_tablet([ann.surprise()])
    for person in (viewer, ann):
        assert "invite" not in person.view
        person.refused(403, "table/start_session")


def test_only_the_pinned_moves_of_a_narrator_are_shared(ana, bo):
    shared = dict(pinned("without-a-narrator"))
    lines = [(f"{scope}/{verb}", who) for scope in ("table", "homebrew") for verb, who in pinned(scope)]
    for move in (move for move, who in lines if who == "narrator"):
        # A field that no move has, so that those who get in change nothing.
        admitted = [each.attempt(move, no_such_field=1).status_code != 403 for each in (ana, bo)]
        assert admitted == [move in shared, shared.get(move) == "anyone"], move


@pytest.mark.parametrize("game", one_unless_long(GAMES))
def test_whatever_a_screen_offers_opens_in_any_game(client, game):
    organiser = sample_campaign(client, game)
    friend = organiser.guest("Bo")
    organiser.move("table/set_narration", narrated=False)
    for person in (organiser, friend):
        todo, seen = ["", f"/characters/{person.surprise()}"], set()
        while todo:
            page = person.page(path := todo.pop())
            assert page.status_code == 200, path
            assert "data-veil" not in page.text, path
            for name, query in re.findall(r'<button[^>]*hx-get="panels/(\w+)([^"]*)"', page.text):
                if name not in seen:
                    seen.add(name)
                    todo.append(f"/panels/{name}{query.replace('&amp;', '&')}")
        assert ("invite" in seen, "settings" in seen) == (True, person is organiser)


@pytest.mark.parametrize("verb", ["replace_invite", "make_tv_link"])
def test_the_organiser_alone_is_told_of_their_housekeeping(ana, bo, verb):
    entry = ana.move(f"table/{verb}")["entry"]
    assert [entry in [each["id"] for each in person.journal()] for person in (ana, bo)] == [True, False]


def test_the_organiser_takes_back_handing_a_character_on(ana, bo):
    character = ana.surprise()
    ana.move("table/undo", entry=ana.move("table/assign", character=character, seat=bo.seat)["entry"])
    assert [each["mine"] for each in ana.view["characters"]] == [True]
