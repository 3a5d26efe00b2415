"""A campaign with a little of everything in it, in any game, and ways to carry one about."""

import json
import random

import pytest

from app.rules.registry import GAMES
from tests.contract.wanderer import Wanderer
from tests.support.api import Person, answer
from tests.support.sizes import one_unless_long

SECRET, PRIVATE = "The miller did it", "I don't trust the narrator"
AWKWARD = '<b>Ünï</b> "=1+1" {{7*7}} 🧺'
AFTERTHOUGHT = " And a kettle."
# They would take away what the evening is checked by, or the right to check it.
NOT_AT_RANDOM = ("table/undo", "table/replace_invite", "table/assign", "table/set_narration")

every_game = pytest.mark.parametrize("game", one_unless_long(GAMES))


def play_an_evening(narrator, ann, steps=0):
    """Gives back Ann's character. `steps` is how many of the pages' own offers are then taken at random."""
    character = ann.surprise()
    narrator.attempt("table/start_session")
    narrator.move("table/add_note", title="The mill", text="It creaks.", secrets=SECRET)
    narrator.move("table/roll", formula="4d6k3 + 4dF # behind the screen", secret=True)
    narrator.move("table/make_tv_link")
    ann.move("table/write_private_notes", text="A first draft", was="")
    ann.undo(ann.move("table/write_private_notes", text="A slip", was="A first draft"))
    ann.move("table/write_private_notes", text=PRIVATE, was="A first draft")
    ann.move("table/write", character=character, field="notes", text=AWKWARD, was="")
    ann.move("table/write_notebook", text=AWKWARD * 5, was=ann.view["notebook"])
    ann.move("table/write_notebook", text=AWKWARD * 5 + AFTERTHOUGHT, was=AWKWARD * 5)
    ann.move("table/add_item", character="stash", name="Kettle", notes="Dented")
    ann.undo(ann.move("table/add_item", character="stash", name="A mistake"))
    chance = random.Random(steps)
    wanderers = [Wanderer(narrator, chance), Wanderer(ann, chance)]
    for _ in range(steps):
        wanderer = chance.choice(wanderers)
        offer = wanderer.offered(wanderer.read(wanderer.somewhere())[1])
        if offer and offer[0] not in NOT_AT_RANDOM:
            wanderer.person.attempt(offer[0], **offer[1])
    narrator.move("table/add_item", character="stash", name="The last find")
    return character


def exported(narrator):
    return answer(narrator.get(f"{narrator.api}/export"))


def as_bytes(file):
    return file if isinstance(file, bytes) else json.dumps(file).encode()


def send_campaign(client, file, **headers):
    return client.post("/api/v1/campaigns/import", content=as_bytes(file), headers=headers)


def imported(client, file):
    made = answer(send_campaign(client, file), 201)
    return Person(client, made["id"], made["token"], made["seat"], made["invite"])


def send_character(person, file):
    return person.client.post(
        f"{person.api}/characters/import", content=as_bytes(file), headers=person.headers
    )


def character_file(person, character):
    return answer(person.get(f"{person.api}/characters/{character}/export"))


def reseated(narrator, seat):
    """A new device in a seat, by the narrator's link."""
    link = answer(narrator.client.post(f"{narrator.api}/seats/{seat}/links", headers=narrator.headers), 201)
    made = answer(narrator.client.post("/api/v1/devices", json={"code": link["code"]}), 201)
    return Person(narrator.client, made["id"], made["token"], made["seat"])


def whole_journal(person):
    entries = person.journal(limit=200)
    while entries and (older := person.journal(limit=200, before=entries[-1]["id"])):
        entries += older
    return entries


def row_counts(client):
    with client.app.state.tables.database.reading() as connection:
        names = (
            connection.exec_driver_sql("SELECT name FROM sqlite_master WHERE type = 'table'").scalars().all()
        )
        # The search index keeps its own pages, which it merges when it sees fit.
        inner = [name for name in names if name.startswith("entry_words_")]
        return {
            name: connection.exec_driver_sql(f"SELECT count(*) FROM {name}").scalar()
            for name in names
            if name not in inner
        }
