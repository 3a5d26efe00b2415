"""What one request may hold, and how uploads wait for each other."""

import asyncio
import json
from html import unescape
from random import Random
from urllib.parse import quote_plus, unquote_plus

import pytest

from app.web.guards.forms import unquoted
from app.web.guards.heavy_work import HeavyWork
from tests.safety.costs.search import peak_bytes
from tests.support.api import answer
from tests.support.evening import character_file, exported, imported, send_campaign, send_character
from tests.support.loops import run_apart


def test_a_campaigns_many_uploads_go_one_at_a_time_and_let_anothers_in():
    async def run():
        work, done = HeavyWork(), []

        async def upload(campaign):
            async with work.turn_of(campaign):
                done.append(campaign)
                await asyncio.sleep(0)
                done.append(campaign.upper())

        await asyncio.gather(*map(upload, "aaaab"))
        return "".join(done)

    assert run_apart(run()) == "aAbBaAaAaA"


def test_a_portrait_waits_among_the_uploads(client, ann, monkeypatch):
    turns, work = [], client.app.state.heavy_work
    real = work.turn_of
    monkeypatch.setattr(work, "turn_of", lambda campaign: turns.append(campaign) or real(campaign))
    body = json.dumps({"character": ann.surprise(), "picture": ""})
    answer(client.post(f"{ann.api}/moves/table/set_portrait", content=body, headers=ann.headers), 422)
    assert turns == [ann.campaign]


def test_a_files_damaged_portrait_is_left_out_and_the_journal_says_so(narrator, ann):
    character, damaged = ann.surprise(), "UklGRgAAAAA="
    said = (
        f"The file's portrait of {ann.sheet(character)['name']} is damaged or too large, so it was left out."
    )
    (file := exported(narrator))["campaign"]["portraits"] = {character: damaged}
    again = imported(narrator.client, file)
    assert again.sheet(character)["portrait"] is None and said in unescape(again.page("").text)
    assert imported(again.client, exported(again)).view["journal"][0]["text"] == said
    answer(send_character(ann, character_file(ann, character) | {"portrait": damaged}), 201)
    assert ann.view["journal"][0]["text"] == said


@pytest.mark.parametrize("rows", [[0] * 100_001, [{}] * 10_001, [[]] * 50_001], ids=range(3))
def test_a_move_of_too_many_values_is_refused_before_it_is_read(narrator, rows):
    assert "at most 100,000 values" in narrator.refused(413, "table/import_items", rows=rows)


def test_marks_within_a_text_are_no_values(narrator):
    narrator.move("table/add_note", title="Marks", text='{",[\\' * 10_000, secrets="{" * 50_000)


def test_a_body_of_many_stray_fields_is_refused_at_once(client):
    detail = answer(client.post("/api/v1/join", json=dict.fromkeys(map(str, range(101)))), 422)["detail"]
    assert detail == "That has 101 fields, and a request can have at most 100."


def test_a_files_long_list_of_wrong_things_is_read_no_further_than_the_first(narrator, ann):
    character = character_file(ann, ann.surprise()) | {"tracks": [{}] * 20_000}
    assert "tracks.0." in answer(send_character(ann, character), 422)["detail"]
    for wrong, named in (
        (lambda file: file["journal"][0].update(entries=[{}] * 20_000), "entries.0."),
        (lambda file: file["campaign"].update(cards=dict.fromkeys(map(str, range(20_000)))), "cards.0:"),
    ):
        wrong(file := exported(narrator))
        assert named in answer(send_campaign(narrator.client, file), 422)["detail"]


def test_a_form_gives_back_no_more_than_a_line_of_a_name(client):
    page = client.post("/campaigns", data={"game": "forest-hymn", "name": '"' * 50_000})
    assert page.status_code == 422 and len(page.content) < 50_000


def test_a_forms_field_is_decoded_as_the_standard_library_does_it():
    random, pieces = Random(0), [*"%%=+ a4Dé_\r\n\t\0", "%D0", "%b6", "%3D", "%25", "%0A", "%2B", "=41"]
    for length in (*range(60), *[8] * 1000, 30_000):
        field = "".join(random.choices(pieces, k=length))
        assert unquoted(field) == unquote_plus(field)
    assert unquoted(quote_plus(text := "ж 🍄=%41\n" * 3000)) == text


def test_a_percent_encoded_form_takes_a_few_times_its_size(client):
    def send(letters):
        body = b"game=forest-hymn&name=" + b"%D0%B6" * letters
        headers = {"Content-Type": "application/x-www-form-urlencoded"}
        assert client.post("/campaigns", content=body, headers=headers).status_code == 422

    send(200)
    assert peak_bytes(lambda: send(160_000)) < 10_000_000


def test_a_spreadsheet_is_refused_at_its_row_too_many_and_empty_rows_are_free(narrator):
    def preview(file):
        return narrator.client.post(f"{narrator.api}/items/preview", content=file, headers=narrator.headers)

    assert "at most 25,000 rows" in answer(preview(b"name\n" + b"a\n" * 25_001), 413)["detail"]
    answer(preview(b"name\n" + b",\n" * 30_000 + b"Rope"))
