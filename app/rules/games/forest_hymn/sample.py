"""A short adventure and a party for it, ready to play."""

from typing import Any

from app.rules.common.calendar.events import AddEvent
from app.rules.common.script.adventures import gather_for_tonight
from app.rules.common.script.moves import AddNote, Reveal
from app.rules.common.script.pictures import PlacePin, SetPicture
from app.rules.games.forest_hymn.character.making import Create
from app.rules.games.forest_hymn.magic.tricks import LearnTrick
from app.rules.games.forest_hymn.staging.stages import MoveTo, SetScene
from app.rules.kit.content import read_content
from app.rules.turn import Turn


def lay_out(turn: Turn[Any]) -> None:
    adventure = read_content(__file__, "sample")
    notes = {note["title"]: AddNote(**note).apply(turn)["note"] for note in adventure["notes"]}
    for title in adventure["safe"]:
        SetScene(note=notes[title], safe=True).apply(turn)
    for stage in adventure["stages"]:
        stage["theater"] = notes[stage["theater"]]
        notes[stage["title"]] = AddNote(section="stages", **stage).build(turn).id
    for member in adventure["cast"]:
        member["stage"] = notes[member["stage"]]
        notes[member["title"]] = AddNote(section="cast", **member).build(turn).id
    for title, drawing in adventure["pictures"].items():
        SetPicture(note=notes[title], picture=drawing).apply(turn)
    for title, (x, y) in adventure["pins"].items():
        PlacePin(note=notes[adventure["map"]], to=notes[title], x=x, y=y).apply(turn)
    for event in adventure["events"]:
        AddEvent(**event).apply(turn)
    gather_for_tonight(turn, adventure["title"], notes.values())
    for choices in adventure["party"]:
        trick, emblem = choices.pop("trick"), choices.pop("emblem")
        adventurer = turn.world.character(Create(**choices).apply(turn)["character"])
        adventurer.emblem = emblem
        LearnTrick(character=adventurer.id, trick=trick).apply(turn)
    MoveTo(stage=notes[adventure["start"]]).apply(turn)
    for title in adventure["revealed"]:
        Reveal(note=notes[title]).apply(turn)
