"""Makes a move, and checks the contract on whatever comes of it."""

import random
from collections import Counter
from dataclasses import dataclass

import pytest

from app.rules.engine.play import Position, faults
from app.rules.move import Move
from app.rules.registry import SCOPES
from app.store import documents
from tests.contract.wanderer import Wanderer, ids_in

SECRET = "xyzzy-the-miller-did-it"
MOVES_WITH_NO_NARRATOR = 6


class Opener:
    """Opens each page and panel once, when something leads to it."""

    def __init__(self, person, most):
        self.person, self.wanderer = person, Wanderer(person, random.Random(0))
        self.narrates, self.things = person.view["me"]["narrates"], set()
        # By path, whether it leads anywhere.
        self.read = {}
        # How many paths it opens that differ only in their query, such as those of 145 foes. None is all.
        self.most, self.opened = most, Counter()

    def open_what_is_new(self, search):
        """The table page, and what it newly leads to. With `search`, wherever a new thing may be listed."""
        due = {""}
        if search and (things := set(ids_in(self.person.view | {"journal": []})) - self.things):
            due |= {path for path in self.wanderer.known if "?" not in path and self.read.get(path)}
            self.things |= things
        while due:
            for path in sorted(due):
                if path not in self.read and "?" in path:
                    kind = path.partition("?")[0]
                    self.opened[kind] += 1
                    if self.most and self.opened[kind] > self.most:
                        self.read[path] = False
                        continue
                html, reading = self.wanderer.read(path)
                assert self.narrates or SECRET not in html, path
                self.read[path] = bool(reading.leads)
            due = self.wanderer.known - self.read.keys()


@dataclass
class State:
    """The world that the server holds, and what it read as when it was first seen."""

    position: Position
    document: dict

    def faults_beyond(self, other):
        """The reasons why a move may not lead from the other state to this one."""
        allowed = {fault.key: fault.excess for fault in faults(other.position.game, other.position.world)}
        found = faults(self.position.game, self.position.world)
        return {fault.reason for fault in found if fault.excess > allowed.get(fault.key, 0)}


def dumped(position):
    return position.world.model_dump(mode="json")


class Referee:
    def __init__(self, narrator, player, seed, most_of_a_kind=None):
        self.narrator, self.player = narrator, player
        self.tables = narrator.client.app.state.tables
        self.chance, self.made, self.undone = random.Random(seed), [], 0
        self.prompts_tried, self.last, self.unnarrated = set(), None, 0
        # Campaigns share a database, in which no two may draw the same invite.
        self.tables.chance = random.Random(f"{seed}{narrator.campaign}").randrange
        narrator.move("table/add_note", title="The miller", secrets=SECRET)
        player.surprise()
        player.surprise()
        self.openers = [Opener(narrator, most_of_a_kind), Opener(player, most_of_a_kind)]

    def open_screens(self, search=True):
        for opener in self.openers:
            opener.open_what_is_new(search)

    def state(self, after="looking"):
        # Worlds share the records that a move leaves alone, and readers may still hold the last one.
        if self.last:
            assert dumped(self.last.position) == self.last.document, f"{after} changed the world before it"
        with self.tables.database.reading() as connection:
            position = self.tables.by_id(connection, self.narrator.campaign).position
            if not self.last or position is not self.last.position:
                self.last = State(position, dumped(position))
                saved = Position.of(position.game, documents.load(connection, self.narrator.campaign))
                assert dumped(saved) == self.last.document, f"the state after {after} doesn't survive saving"
        return self.last

    def judge(self, person, move, fields):
        """Whether the move was made."""
        what, before = f"{move} {fields}", self.last or self.state()
        scope, verb = move.split("/")
        if SCOPES[scope][verb].odds is not Move.odds:
            odds = person.client.post(f"{person.api}/odds/{move}", json=fields, headers=person.headers)
            assert sum(odds.json().get("odds", {}).values()) in (0, pytest.approx(1)), what
        response = person.attempt(move, **fields)
        assert person is self.narrator or SECRET not in response.text, what
        after = self.state(what)
        if response.status_code != 200:
            assert response.status_code in (403, 404, 409, 422) and response.json()["detail"], what
            assert after is before, f"{what} was refused, and changed something"
            return False
        self.made.append(move)
        view = self.player.view
        assert SECRET not in str(view), what
        stored = [entry for entry in self.player.journal(limit=40) if entry["kind"] != "edit"]
        assert view["journal"] == stored[: len(view["journal"])], f"a stale journal after {what}"
        entry = response.json()["entry"]
        assert entry, f"{what} told its maker nothing"
        # The narrator doesn't hear of a player's private notes.
        undoer = next((each for each in (self.narrator, person) if can_undo(each, entry)), None)
        if undoer and (undoing := self.restore(undoer, entry, before, f"undoing {what}")):
            self.undone += 1
            # An undo is taken back only once. After that, its entry is undone afresh.
            redone = fields["entry"] if move == "table/undo" else undoing
            self.restore(undoer, redone, after, f"redoing {what}", confirm=move == "table/undo")
        self.retire_someone_waited_for()
        self.bring_the_narrator_back()
        return True

    def bring_the_narrator_back(self):
        """A walk plays a few moves with no narrator. Most of a game would then be out of its reach."""
        self.unnarrated = self.unnarrated + 1 if self.last.document["narration"] != "on" else 0
        if self.unnarrated > MOVES_WITH_NO_NARRATOR:
            self.narrator.move("table/set_narration", narrated=True)
            self.state("narrating again")

    def restore(self, person, entry, wanted, what, confirm=False):
        """Undoes the entry, and gives the new one. Only a fault that would come back excuses a refusal."""
        present = self.last
        response = person.attempt("table/undo", entry=entry, confirm=confirm)
        if response.status_code != 200:
            excuses = {(409, reason) for reason in wanted.faults_beyond(present)}
            assert (response.status_code, response.json()["detail"]) in excuses, f"{what} was refused"
            assert self.state(what) is present, f"{what} was refused, and changed something"
            return None
        assert self.state(what).document == wanted.document, f"{what} doesn't restore the state"
        return response.json()["entry"]

    def retire_someone_waited_for(self):
        """Once for each kind of prompt."""
        for prompt in self.last.document["prompts"].values():
            if prompt["characters"] and prompt["kind"] not in self.prompts_tried:
                self.prompts_tried.add(prompt["kind"])
                leaver, before = prompt["characters"][0], self.last
                retired = self.narrator.move("table/retire", character=leaver)
                prompts = self.state("retiring").document["prompts"]
                assert [each for each in prompts.values() if leaver in each["characters"]] == []
                self.restore(self.narrator, retired["entry"], before, "undoing a retirement")


def can_undo(person, entry):
    return any(each["id"] == entry and each["can_undo"] for each in person.journal(limit=40))
