"""What one request may hold, and how uploads wait for each other."""

import asyncio
import json

import pytest

from app.web.guards.heavy_work import HeavyWork
from tests.support.api import answer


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

    assert asyncio.run(run()) == "aAbBaAaAaA"


def test_a_portrait_waits_among_the_uploads(client, ann, monkeypatch):
    turns, work = [], client.app.state.heavy_work
    real = work.turn_of
    monkeypatch.setattr(work, "turn_of", lambda campaign: turns.append(campaign) or real(campaign))
    body = json.dumps({"character": ann.surprise(), "picture": ""})
    answer(client.post(f"{ann.api}/moves/table/set_portrait", content=body, headers=ann.headers), 422)
    assert turns == [ann.campaign]


@pytest.mark.parametrize("rows", [[0] * 100_001, [{}] * 10_001, [[]] * 50_001], ids=range(3))
def test_a_move_of_too_many_values_is_refused_before_it_is_read(narrator, rows):
    assert "at most 100,000 values" in narrator.refused(413, "table/import_items", rows=rows)


def test_marks_within_a_text_are_no_values(narrator):
    narrator.move("table/add_note", title="Marks", text='{",[\\' * 10_000, secrets="{" * 50_000)


def test_a_body_of_many_stray_fields_is_refused_at_once(client):
    detail = answer(client.post("/api/v1/join", json=dict.fromkeys(map(str, range(101)))), 422)["detail"]
    assert detail == "That has 101 fields, and a request can have at most 100."
