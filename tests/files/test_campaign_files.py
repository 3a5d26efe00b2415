import json

import pytest

from app.settings import Settings
from app.table.seats.sitting import digest
from tests.support.api import answer
from tests.support.evening import (
    PRIVATE,
    SECRET,
    as_bytes,
    every_game,
    exported,
    imported,
    play_an_evening,
    reseated,
    row_counts,
    send_campaign,
    whole_journal,
)
from tests.support.sizes import size


@every_game
def test_a_campaign_comes_back_whole_on_an_empty_server(game, narrator, ann, host):
    character = play_an_evening(narrator, ann, steps=size(30, 120))
    file = exported(narrator)
    again = imported(host(), file)

    assert exported(again) == file
    assert SECRET in json.dumps(file)
    theirs = ("id", "invite", "me", "seats", "tv_code")
    before, after = ({k: v for k, v in each.view.items() if k not in theirs} for each in (narrator, again))
    assert json.dumps(after).replace(again.campaign, narrator.campaign) == json.dumps(before)
    shared = [entry for entry in whole_journal(narrator) if "private notes" not in entry["text"]]
    assert whole_journal(again) == shared
    assert reseated(again, ann.seat).sheet(character)["mine"]


@every_game
def test_undo_and_redo_work_after_an_import(game, narrator, ann, client):
    play_an_evening(narrator, ann)
    again = imported(client, exported(narrator))
    last, undone = again.journal(limit=2)
    again.move("table/undo", entry=last["id"])
    again.move("table/undo", entry=undone["id"])
    stash = [item["name"] for item in again.view["stash"]]
    assert "A mistake" in stash and "The last find" not in stash
    assert narrator.view["stash"][-1]["name"] == "The last find"


def test_an_export_holds_no_way_in_and_no_private_notes(narrator, ann, client):
    play_an_evening(narrator, ann)
    claim = {"invite": narrator.invite, "seat": ann.seat}
    claimed = [answer(client.post("/api/v1/claims", json=claim), 201) for _ in range(2)]
    claims = [prompt for prompt in narrator.view["prompts"] if prompt["kind"] == "claim"]
    narrator.move("table/cancel_prompt", prompt=claims[0]["id"])
    code = narrator.move("table/make_tv_link", key="a-resend-key")["code"]
    invite = narrator.move("table/replace_invite", key="another-key")["invite"]
    tokens = [narrator.token, ann.token, *(each["token"] for each in claimed)]
    devices = [device["id"] for seat in narrator.view["seats"] for device in seat["devices"]]
    devices += [prompt["data"]["device"] for prompt in claims]

    text = narrator.get(f"{narrator.api}/export").text
    kept_back = [*tokens, *map(digest, tokens), *devices, narrator.invite, invite, code, "a-resend-key"]
    kept_back += [PRIVATE, "A first draft", "A slip", "only:", "write_private_notes"]
    assert [each for each in kept_back if each in text] == []
    assert "private notes are not in this file" in json.loads(text)["left_out"]
    assert "private notes are left out" in narrator.page("/panels/safekeeping").text


def test_an_export_keeps_the_private_notes_of_its_own_narrator_alone(narrator, ann, client):
    narrator.move("table/set_role", seat=ann.seat, role="narrator", confirm=True)
    for person, text in ((narrator, "The miller's motive"), (ann, PRIVATE)):
        person.move("table/write_private_notes", text=text, was="")
    file = exported(narrator)
    assert PRIVATE not in json.dumps(file) and "narrator who exported it" in file["left_out"]
    file["campaign"]["seats"][ann.seat]["notes"] = "Planted"
    again = imported(client, file)
    assert again.view["me"]["notes"] == "The miller's motive"
    assert reseated(again, ann.seat).view["me"]["notes"] == ""


def test_a_deleted_campaigns_players_are_not_told_that_their_sheets_are_safe(narrator, ann, bo, client):
    narrator.move("table/sign_out", seat=bo.seat, device=bo.view["me"]["devices"][0]["id"])
    assert "sheets are safe" in bo.page().text
    assert client.delete(narrator.api, headers=narrator.headers).status_code == 204
    for headers in (ann.headers, bo.headers, {}):
        told = client.get(f"/c/{narrator.campaign}", headers=headers | {"Accept": "text/html"}).text
        assert "are safe" not in told and "deleted campaign comes back only from an export" in told


def test_a_removed_player_is_told_so_on_every_device_that_they_had(narrator, ann):
    phone, first = ann.on_another_device(), ann.view["me"]["devices"][0]["id"]
    narrator.move("table/sign_out", seat=ann.seat, device=first)
    narrator.move("table/remove_seat", seat=ann.seat, confirm=True)
    for device in (ann, phone):
        told = device.page().text
        assert "was removed" in told and "are safe" not in told and "button with your name" not in told
    assert first not in narrator.get(f"{narrator.api}/export").text


def test_seats_come_back_unclaimed_and_can_be_claimed(narrator, ann, client):
    again = imported(client, exported(narrator))
    assert [len(seat["devices"]) for seat in again.view["seats"]] == [1, 0]
    assert again.invite != narrator.invite
    assert ann.get(again.api).status_code == 404
    claimed = answer(client.post("/api/v1/claims", json={"invite": again.invite, "seat": ann.seat}), 201)
    again.move("table/approve_claim", prompt=again.view["prompts"][0]["id"])
    view = answer(client.get(again.api, headers={"Authorization": f"Bearer {claimed['token']}"}))
    assert view["me"]["name"] == "Ann"


def test_a_file_cannot_bring_its_own_way_in(narrator, ann, client):
    file = exported(narrator)
    file["campaign"] |= {"invite": "knowninvite", "tv_code": "knowncode"}
    file["campaign"]["seats"][ann.seat]["devices"] = {"mine": {"label": "", "since": "2020-01-01T00:00:00Z"}}
    again = imported(client, file)
    assert "known" not in again.get(again.api).text
    assert again.view["seats"][1]["devices"] == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_again_on_windows_still_opens(narrator, client, encoding):
    narrator.move("table/configure", name="Ünï 🧺")
    text = json.dumps(exported(narrator), indent=2, ensure_ascii=False, sort_keys=True).replace("\n", "\r\n")
    assert imported(client, text.encode(encoding)).view["name"] == "Ünï 🧺"


def test_a_file_cut_short_anywhere_is_named_and_changes_nothing(narrator, ann, client):
    play_an_evening(narrator, ann)
    whole, before = narrator.get(f"{narrator.api}/export").content.rstrip(), row_counts(client)
    for length in [*range(1, len(whole), len(whole) // 60), whole.index("🧺".encode()) + 2, len(whole) - 1]:
        assert "cut short" in answer(send_campaign(client, whole[:length]), 422)["detail"], length
    assert row_counts(client) == before


def last(file):
    return file["journal"][-1]


def first(file, kind):
    return next(iter(file["campaign"][kind].values()))


def image(path, **sides):
    return lambda file: last(file).update(changes=[{"path": path, **sides}])


D6 = {"sides": 6, "purpose": "", "look": "die", "kept": None, "secret": False, "by_hand": False}
DAMAGE = {
    "newer release": lambda file: file.update(version=999, campaign="anything"),
    "isn't a Picnic Table export": lambda file: file.pop("format"),
    "one character": lambda file: file.update(format="picnic-character"),
    "“chess”": lambda file: file.update(game="chess"),
    "journal: this must be a list": lambda file: file.update(journal={"a": 1}),
    "no seat for its": lambda file: file.update(narrator="nobody"),
    "name: this can be at most 120": lambda file: file["campaign"].update(name="n" * 121),
    "held by a character who isn't there": lambda file: first(file, "items").update(holder="gone"),
    "played by a seat that isn't there": lambda file: first(file, "characters").update(seat="gone"),
    "filed under another": lambda file: first(file, "notes").update(id="other"),
    "can't be drawn": lambda file: file["campaign"]["prompts"].update(
        p={"id": "p", "kind": "odd", "title": ""}
    ),
    "pages can't be drawn": lambda file: last(file)["entries"][0].update(data={"again": 3}),
    "missing or out of order": lambda file: file["journal"].pop(3),
    "also has the id": lambda file: last(file)["entries"].append(last(file)["entries"][0]),
    "undoes a move that hasn't been made": lambda file: last(file).update(undoes=999),
    "corrects an entry that isn't there": lambda file: last(file)["entries"][0].update(follows="gone"),
    "no die shows": lambda file: last(file)["entries"][0].update(dice=[D6 | {"faces": [7]}]),
    "in the year 1": lambda file: last(file).update(at="0001-01-01T00:00:00+14:00"),
    "names no change": image([], before=1),
    "it names no change": image(["name"]),
    "never changes invite": image(["invite"], before="known", after="x"),
    "never changes items.a.id": image(["items", "a", "id"], before="b", after="a"),
    "has no items.a.colour": image(["items", "a", "colour"], before="red"),
    "items.a.name: this must be text": image(["items", "a", "name"], before=3),
    "no passage of a text": image(["notebook"], before=3, after="", within={"at": 0, "digest": ""}),
    "holds another id": image(["items", "a"], before={"id": "b", "name": "Rope"}),
    "nested more than 32": image(["name"], before=json.loads("[" * 40 + "]" * 40)),
}


@every_game
def test_a_damaged_file_is_refused_whole_with_its_cause(game, narrator, ann, client):
    play_an_evening(narrator, ann)
    whole, before = as_bytes(exported(narrator)), row_counts(client)
    for cause, damage in DAMAGE.items():
        file = json.loads(whole)
        damage(file)
        reply = send_campaign(client, file)
        assert reply.status_code == 422 and cause in reply.json()["detail"], cause
    for text in (
        b"",
        b"[]",
        b"name,size\n",
        b"\xff\xfe\x00",
        b'{"a":' * 5000,
        whole.replace(b"Kettle", b"\\ud800"),
    ):
        assert answer(send_campaign(client, text), 422)["detail"]
    assert row_counts(client) == before


def test_an_imported_undo_that_would_break_a_page_is_refused(narrator, ann, client):
    play_an_evening(narrator, ann)
    file = exported(narrator)
    image(["prompts", "p"], before={"id": "p", "kind": "odd", "title": ""})(file)
    again = imported(client, file)
    assert "imported file and is damaged" in again.refused(422, "table/undo", entry=again.journal()[0]["id"])
    assert again.page().status_code == 200


@pytest.mark.long
def test_fifty_thousand_entries_fit_the_import_limit(narrator, ann, client):
    character, text = ann.surprise(), "The miller said that the mill was haunted. " * 25
    ann.move("table/write", character=character, field="notes", text=text, was="")
    ann.move("table/write", character=character, field="notes", text=text + "!", was=text)
    ann.move("table/roll", formula="4d6k3 + 2")
    ann.move("table/add_item", character="stash", name="Kettle")
    file = exported(narrator)
    pattern, journal = file["journal"][-3:], file["journal"]
    while (number := len(journal) + 1) <= 50_000:
        move = pattern[number % 3]
        journal.append(move | {"number": number, "entries": [move["entries"][0] | {"id": f"e{number}"}]})

    again = imported(client, file)
    back = again.get(f"{again.api}/export").content
    assert back.count(b'"audience"') >= 50_000
    assert len(back) < Settings().max_import_bytes * 0.6
    assert again.journal(limit=1)[0]["id"] == "e50000"


def test_a_long_text_saved_at_every_pause_costs_only_what_was_typed(narrator, ann, client):
    text = "The miller said that the mill was haunted. " * 1000
    ann.move("table/write_notebook", text=text, was="")
    size = len(as_bytes(exported(narrator)))
    for number in range(20):
        was, text = text, f"{text} And {number} more."
        reply = ann.attempt("table/write_notebook", key=f"save-{number}", text=text, was=was)
        assert answer(reply)["outcome"] == {}
    file = exported(narrator)
    assert len(as_bytes(file)) - size < 20 * 1000

    again = imported(client, file)
    again.move("table/undo", entry=again.journal(limit=1)[0]["id"])
    assert again.view["notebook"] == was


def test_the_narrator_deletes_a_campaign_and_nothing_of_it_is_left(host, client, narrator, ann):
    play_an_evening(narrator, ann)
    elsewhere = host()
    kept = imported(elsewhere, exported(narrator))
    before = row_counts(elsewhere)
    doomed = imported(elsewhere, exported(narrator))
    guest = doomed.guest("Cy")

    assert elsewhere.post(f"/c/{doomed.campaign}/delete", headers=doomed.headers).status_code == 422
    with guest.socket() as socket:
        socket.receive_text()
        assert elsewhere.delete(doomed.api, headers=doomed.headers).status_code == 204
        assert socket.receive()["code"] == 4401
    assert doomed.get(doomed.api).status_code == 401
    assert row_counts(elsewhere) == before
    assert exported(kept) == exported(narrator)
