"""Seeded evenings of arbitrary moves, played straight on the rules from the sample adventure."""

import random
from copy import deepcopy
from datetime import UTC, datetime

import pytest

from app.rules.common.scope import MOVES as SHARED
from app.rules.engine.play import Position, Setting, faults, play
from app.rules.games.forest_hymn.game import GAME
from app.rules.games.forest_hymn.world.lists import MEANS, TRICKS
from app.rules.move import Move
from app.rules.records.changes import revert
from app.rules.refusals import PastBounds, Refusal
from app.rules.seats import Seat
from app.table.views.seat_view import view_of
from tests.support.sizes import one_unless_long

MOVES = {move.verb(): move for move in (*SHARED, *GAME.moves)}
NARRATOR, PLAYER = Seat(id="n", name="N", role="narrator"), Seat(id="p", name="P")


class Opening(Move):
    def apply(self, turn):
        GAME.sample(turn)
        for adventurer in turn.world.party:
            adventurer.tricks, adventurer.slots = list(TRICKS.built_in), 12
        return {}


def options(world, pick):
    """Moves that stand a fair chance of being allowed."""
    who, other = pick(list(world.characters)), pick(list(world.characters))
    foe, stage = pick(list(world.section("cast"))), pick(list(world.section("stages")))
    item, prompt = pick([*world.items, "none"]), pick([*world.prompts, "none"])
    me = {"character": who}
    return [
        ("advance", {"blocks": pick([1, 1, 2, 7])}),
        ("adjust", me | {"field": "wounds", "by": pick([-3, 1, 4])}),
        ("afflict", me | {"concern": pick(["jubilant", "bedridden", "spooked", "woodslost"])}),
        ("recover", me),
        ("use_trick", me | {"trick": pick(list(TRICKS.built_in)), "luck": pick([True, False])}),
        ("buy", me | {"name": pick(["Bait", "Pole", "Bandages"]), "cost": pick([0, 5, 9]), "creditor": "X"}),
        ("sell", me | {"item": item, "adds": 2}),
        ("eat", me | {"item": item}),
        ("give", {"item": item, "to": other}),
        ("nurse", me | {"patient": other}),
        ("start_care", me | {"confirm": True}),
        ("picnic", {"confirm": True}),
        ("spill_filling", me | {"target": other}),
        ("dodge", me | {"prompt": prompt}),
        ("move_to", {"stage": stage}),
        ("travel", {"means": pick(list(MEANS.built_in)), "how_many": 3, "stage": stage}),
        ("drive", me | {"prompt": prompt}),
        ("start_brawl", {"against": [pick([foe, other])]}),
        ("attack", me | {"target": pick([foe, other]), "ranged": True}),
        ("foe_attack", {"foe": foe, "target": who}),
        ("end_brawl", {}),
        ("go_fishing", {}),
        *[(verb, me) for verb in ("cast_line", "reel_in", "land_catch")] * 3,
        ("call_roll", {"subjects": ["reconnoiter"]}),
        ("answer_roll", me | {"prompt": prompt}),
        ("cancel_prompt", {"prompt": prompt}),
        ("add_event", {"title": "Bell", "in_ticks": pick([1, 4]), "every_days": pick([0, 1])}),
    ]


def evening(seed, moves=150):
    """Each move that was allowed: the position before it, and what it did."""
    chance = random.Random(seed)
    setting = Setting(NARRATOR, chance.randrange, datetime(2030, 1, 1, tzinfo=UTC), None)
    empty = Position.of(GAME, {"name": "T", "invite": "i", "seats": {"n": NARRATOR.model_dump()}})
    position = play(empty, Opening(), setting).position
    for _ in range(moves):
        verb, fields = chance.choice(options(position.world, chance.choice))
        try:
            played = play(position, MOVES[verb](**fields), setting)
        except Refusal as refusal:
            assert not isinstance(refusal, PastBounds), refusal.reason
            continue
        yield position, played, setting
        position = played.position


@pytest.mark.parametrize("seed", one_unless_long(range(6)))
def test_no_sequence_of_moves_breaks_a_sheet_and_each_is_undone_exactly(seed):
    allowed = 0
    for before, played, _ in evening(seed):
        allowed += 1
        world = played.position.world
        assert played.entries and not list(faults(GAME, world))
        for sheet in view_of(played.position, PLAYER)["characters"]:
            assert min(sheet["wounds"], sheet["wealth"], sheet["luck"]) >= 0
            assert sheet["defense"] >= sheet["agility"] and sheet["slots_used"] <= sheet["slots"]
            assert all(each["left"] > 0 for each in sheet["concerns"] + sheet["spells"])
        document = deepcopy(played.position.document)
        revert(document, played.changes, lambda *_: False)
        assert view_of(Position.of(GAME, document), NARRATOR) == view_of(before, NARRATOR)
        assert document == before.document
    assert allowed > 30


@pytest.mark.parametrize("seed", range(6))
def test_a_jump_of_n_blocks_equals_n_ticks(seed):
    def events(entries):
        return [(entry.text, entry.when) for entry in entries if "event" in entry.data]

    for number, (position, _, setting) in enumerate(evening(seed)):
        if number % 4:
            continue
        blocks, ticked, entries = 2 + number % 13, position, []
        jumped = play(position, MOVES["advance"](blocks=blocks), setting)
        for _ in range(blocks):
            tick = play(ticked, MOVES["advance"](blocks=1), setting)
            ticked, entries = tick.position, entries + tick.entries
        assert jumped.position.document == ticked.document
        assert events(jumped.entries) == events(entries)
