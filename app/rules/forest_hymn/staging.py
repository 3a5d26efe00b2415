"""The narrator builds theaters and stages, and moves everyone about them."""

from pydantic import Field

from app.rules.forest_hymn.forest import Forest
from app.rules.forest_hymn.lore import TOWN
from app.rules.forest_hymn.places import address, effects_on
from app.rules.forest_hymn.script import Light, Page, Scene
from app.rules.forest_hymn.sheet import Adventurer
from app.rules.model import Id, Name, Text
from app.rules.move import Move, Outcome
from app.rules.refusals import Refusal
from app.rules.turn import Turn
from app.rules.words import counted, listed
from app.rules.world import NARRATOR, find, put


def cheer(forest: Forest, adventurers: list[Adventurer]) -> str:
    """Hand out Jubilant, and give the sentence that says so."""
    jubilant = forest.house.whole("concerns")["jubilant"]
    for adventurer in adventurers:
        adventurer.afflict("jubilant", jubilant)
    names, verb = listed(each.name for each in adventurers), "is" if len(adventurers) == 1 else "are"
    return f" {names} can only laugh, and {verb} {jubilant.name}." if adventurers else ""


def arrive(turn: Turn[Forest], adventurers: list[Adventurer], stage: Page | None, where: str = "") -> None:
    """Put adventurers on a stage, or on none. Its name is then no secret, though its text still is."""
    forest = turn.world
    entering = [each for each in adventurers if stage and each.stage != stage.id]
    for adventurer in adventurers:
        adventurer.stage = stage.id if stage else None
    whole = len(adventurers) > 1 and {each.id for each in adventurers} == {each.id for each in forest.party}
    who = "The party" if whole else listed(each.name for each in adventurers)
    verb = "is" if whole or len(adventurers) == 1 else "are"
    where = address(forest, stage) or where
    text = f"{who} {verb} now at {where}." if where else f"{who} {verb} on no stage."
    if "laughter" in effects_on(forest, stage):
        text += cheer(forest, entering)
    turn.say(text, "place", about=adventurers, notable=bool(where))


class MoveTo(Move[Forest]):
    """Move adventurers and cast to a stage, or off every stage. With nobody named, the whole party moves."""

    stage: Id | None = None
    figures: list[Id] = Field(default_factory=list, max_length=200)

    def apply(self, turn: Turn[Forest]) -> Outcome:
        forest = turn.world
        stage = forest.stage(self.stage) if self.stage else None
        figures = list(dict.fromkeys(self.figures)) or [adventurer.id for adventurer in forest.party]
        if not figures:
            raise Refusal("There is nobody to move yet.")
        cast = [forest.cast_member(each) for each in figures if each not in forest.characters]
        if adventurers := [forest.characters[each] for each in figures if each in forest.characters]:
            arrive(turn, adventurers, stage)
        for member in cast:
            member.role.stage = self.stage
        if cast:
            names = listed(member.title for member in cast)
            turn.say(f"{names}: now at {address(forest, stage) or 'no stage'}.", "place", audience=NARRATOR)
        return {}


class AddStage(Move[Forest]):
    """Add a stage to the script, in a theater or by itself."""

    title: Name
    text: Text = ""
    theater: Id | None = None
    gags: list[Name] = Field(default_factory=list, max_length=20)
    safe: bool = False
    light: Light = "sky"

    def build(self, turn: Turn[Forest]) -> Page:
        if self.theater:
            find(turn.world.section("theaters"), self.theater, "theater")
        scene = Scene(**self.show("theater", "gags", "safe", "light"))
        stage = Page(id=turn.new_id(), section="stages", title=self.title, text=self.text, scene=scene)
        return put(turn.world.notes, stage)

    def apply(self, turn: Turn[Forest]) -> Outcome:
        stage = self.build(turn)
        turn.say(f"Added to the script: {stage.title}.", "story", audience=NARRATOR)
        return {"note": stage.id}


class AddTown(Move[Forest]):
    """Add a typical town: a theater with its school house, mill, greens and the rest."""

    title: Name | None = None

    def apply(self, turn: Turn[Forest]) -> Outcome:
        taken = {page.title for page in turn.world.section("theaters").values()}
        title = self.title or turn.dice.pick(
            [name for name in TOWN["names"] if name not in taken] or ["A town"]
        )
        town = put(turn.world.notes, Page(id=turn.new_id(), section="theaters", title=title))
        town.scene.safe = True
        stages = [AddStage(**stage, theater=town.id).build(turn).id for stage in TOWN["stages"]]
        turn.say(
            f"Added to the script: {title}, with {counted(len(stages), 'stage')}.", "story", audience=NARRATOR
        )
        return {"note": town.id, "stages": stages}


class SetScene(Move[Forest]):
    """Change a theater's or stage's safety, light or gags, or a stage's `theater` ("none" for none)."""

    note: Id
    safe: bool | None = None
    light: Light | None = None
    theater: Id | None = None
    add_gag: Name | None = None
    remove_gag: Name | None = None

    def apply(self, turn: Turn[Forest]) -> Outcome:
        theaters = turn.world.section("theaters")
        page = find(theaters | turn.world.section("stages"), self.note, "theater or stage")
        scene = page.scene
        scene.safe = scene.safe if self.safe is None else self.safe
        scene.light = self.light or scene.light
        if self.theater:
            if page.id in theaters:
                raise Refusal("Only a stage can be put in a theater.")
            scene.theater = None if self.theater == "none" else find(theaters, self.theater, "theater").id
        gags = dict.fromkeys([*scene.gags, self.add_gag])
        scene.amend({"gags": [gag for gag in gags if gag not in (None, self.remove_gag)]})
        light = {"sky": "under the sky", "lit": "lit", "dark": "always dark"}[scene.light]
        gagged = f" Its gags: {listed(scene.gags)}." if scene.gags else ""
        turn.say(
            f"{page.title} is {'safe' if scene.safe else 'not safe'}, and {light}.{gagged}",
            "story",
            audience=NARRATOR,
        )
        return {}


MOVES: list[type[Move[Forest]]] = [MoveTo, AddStage, AddTown, SetScene]
