"""What every registered game must keep true, whatever is played."""

import os
import random

import pytest

from app.rules.move import Move
from app.rules.play import Position
from app.rules.registry import GAMES, SCOPES
from app.store import documents
from tests.contract.wanderer import Wanderer, ids_in
from tests.support.api import sample_campaign

SECRET = "xyzzy-the-miller-did-it"
STEPS = int(os.environ.get("WANDER_STEPS", "160"))
SEED = os.environ.get("WANDER_SEED", "picnic")


@pytest.fixture(params=GAMES)
def game(request):
    return request.param


@pytest.fixture
def narrator(client, game):
    return sample_campaign(client, game)


class Opener:
    """Opens each page and panel once, as soon as something leads to it."""

    def __init__(self, person):
        self.person, self.wanderer = person, Wanderer(person, random.Random(SEED))
        self.narrates, self.things = person.view["me"]["narrates"], set()
        # By path, whether it leads anywhere.
        self.read = {}
        self.open_what_is_new()

    def open_what_is_new(self):
        things = set(ids_in(self.person.view | {"journal": []}))
        # A new thing may be listed anywhere: on a page, or in a panel that is about no one thing.
        lists = {path for path in self.wanderer.known if "?" not in path and self.read.get(path)}
        due = {""} | (lists if things - self.things else set())
        self.things |= things
        while due:
            for path in sorted(due):
                html, reading = self.wanderer.read(path)
                assert self.narrates or SECRET not in html, path
                self.read[path] = bool(reading.leads)
            due = self.wanderer.known - self.read.keys()


class Referee:
    """Makes a move, and checks the contract on whatever comes of it."""

    def __init__(self, narrator, player):
        self.narrator, self.player = narrator, player
        self.tables = narrator.client.app.state.tables
        self.chance, self.made, self.undone = random.Random(SEED), set(), 0
        self.prompts_tried = set()
        self.tables.chance = random.Random(SEED).randrange
        narrator.move("table/add_note", title="The miller", secrets=SECRET)
        player.surprise()
        player.surprise()
        self.openers = [Opener(narrator), Opener(player)]

    def document(self):
        with self.tables.database.reading() as connection:
            position = self.tables.by_id(connection, self.narrator.campaign).position
            saved = Position.of(position.game, documents.load(connection, self.narrator.campaign))
        assert saved.document == position.document, "the state doesn't survive saving"
        return position.document

    def judge(self, person, move, fields):
        before = self.document()
        scope, verb = move.split("/")
        if SCOPES[scope][verb].odds is not Move.odds:
            odds = person.client.post(f"{person.api}/odds/{move}", json=fields, headers=person.headers)
            assert sum(odds.json().get("odds", {}).values()) in (0, pytest.approx(1)), (move, fields)
        response = person.attempt(move, **fields)
        assert person is self.narrator or SECRET not in response.text, (move, fields)
        after = self.document()
        if response.status_code != 200:
            assert response.status_code in (403, 404, 409, 422) and response.json()["detail"], (move, fields)
            assert after == before, f"{move} was refused, and changed something"
            return
        self.made.add(move)
        view = self.player.view
        assert SECRET not in str(view), (move, fields)
        stored = [entry for entry in self.player.journal(limit=40) if entry["kind"] != "edit"]
        assert view["journal"] == stored[: len(view["journal"])], f"a stale journal after {move}"
        for opener in self.openers:
            opener.open_what_is_new()
        entry = response.json()["entry"]
        assert entry, f"{move} told its maker nothing"
        if any(each["id"] == entry and each["can_undo"] for each in self.narrator.journal(limit=40)):
            self.undo_and_redo(entry, before, after, f"{move} {fields}")
        self.retire_someone_waited_for()

    def retire_someone_waited_for(self):
        """Once for each kind of prompt."""
        for prompt in self.document()["prompts"].values():
            if prompt["characters"] and prompt["kind"] not in self.prompts_tried:
                self.prompts_tried.add(prompt["kind"])
                leaver = prompt["characters"][0]
                retired = self.narrator.move("table/retire", character=leaver)
                waiting = [
                    each for each in self.document()["prompts"].values() if leaver in each["characters"]
                ]
                assert waiting == []
                self.narrator.undo(retired)

    def undo_and_redo(self, entry, before, after, what):
        # Mending an override's fault can't be undone, since that would bring the fault back.
        undone = self.narrator.attempt("table/undo", entry=entry)
        if undone.status_code == 409 and "table/set" in self.made:
            return
        assert undone.status_code == 200, (what, undone.text)
        assert self.document() == before, f"undo doesn't restore {what}"
        self.undone += 1
        if self.narrator.attempt("table/undo", entry=undone.json()["entry"]).status_code == 200:
            assert self.document() == after, f"redo doesn't restore {what}"


def test_whatever_the_pages_offer_is_saved_undone_and_kept_secret(game, narrator, ann, bo):
    referee = Referee(narrator, ann)
    narrator.move("table/set_role", seat=bo.seat, role="viewer")
    wanderers = [Wanderer(person, referee.chance) for person in (narrator, ann, bo)]
    for _ in range(STEPS):
        [wanderer] = referee.chance.choices(wanderers, [6, 4, 1])
        html, reading = wanderer.read(wanderer.somewhere())
        assert wanderer.person is narrator or SECRET not in html
        if offer := wanderer.offered(reading):
            referee.judge(wanderer.person, *offer)
    assert len({move for move in referee.made if move.startswith(game)}) >= 5
    assert referee.undone >= STEPS // 10
    assert referee.prompts_tried


def test_whatever_the_schemas_allow_is_played_or_refused_cleanly(game, narrator, ann):
    referee = Referee(narrator, ann)
    for _ in range(max(1, STEPS // 160)):
        for person in (narrator, ann):
            wanderer = Wanderer(person, referee.chance)
            for move, fields in wanderer.inventions(game):
                referee.judge(person, move, fields)
            for _ in range(15):
                wanderer.read(wanderer.somewhere())
    assert len(referee.made) >= 10
