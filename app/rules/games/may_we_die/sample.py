"""A troop and a short adventure, ready to play."""

from typing import Any

from app.rules.common.script.adventures import gather_for_tonight
from app.rules.common.script.moves import AddNote, Reveal
from app.rules.games.may_we_die.making.growing import keep_pace
from app.rules.games.may_we_die.making.surprise import CreateRandom
from app.rules.games.may_we_die.making.town import AddTownAspect, FinishTown
from app.rules.games.may_we_die.troop import Town, Troop
from app.rules.kit.content import read_content
from app.rules.turn import Turn

SCOUTS = 3


def lay_out(turn: Turn[Troop]) -> None:
    sample, troop = read_content(__file__, "sample"), turn.world
    home = sample["town"]
    # A town that the group has begun, or a list of skills that the Ranger has changed, is left alone.
    if troop.town == Town() and all(
        name in troop.skills and troop.skills[name].cap >= level for name, level in home["skills"].items()
    ):
        troop.town.amend({field: home[field] for field in ("name", "story", "skills")})
        AddTownAspect(name=home["aspect"]).apply(turn)
        FinishTown().apply(turn)
    for _ in range(SCOUTS):
        CreateRandom().apply(turn)
    keep_pace(turn)
    shared: Turn[Any] = turn
    notes = [AddNote(**note).apply(shared)["note"] for note in sample["notes"]]
    gather_for_tonight(shared, sample["title"], notes)
    Reveal(note=notes[0]).apply(shared)
