"""Changing the game in mid-campaign. What a character holds is never removed: it is only no longer shown."""

from dataclasses import replace
from typing import Annotated, Any
from zlib import crc32

from pydantic import Field
from typing_extensions import TypedDict

from app.rules.dice import Dice
from app.rules.game import game_of
from app.rules.homebrew.definition import Definition
from app.rules.homebrew.reading import read_game
from app.rules.homebrew.world import Campaign
from app.rules.kit.defined.differences import Effects, between, for_sheets
from app.rules.kit.defined.files import tidied
from app.rules.kit.defined.starting import start
from app.rules.lookup import Lookup
from app.rules.model import Json
from app.rules.move import Move, Outcome
from app.rules.odds import Odds
from app.rules.refusals import Refusal
from app.rules.turn import Turn
from app.rules.words import listed
from app.rules.world import Seat

File = Annotated[str, Field(description="The text of a game file.")]
_OTHERS = {
    "title": "the title",
    "colour": "the colour",
    "words": "the game's words",
    "making": "how characters are made",
    "time": "how time passes",
    "turns": "the turn order",
    "items": "the item list",
    "foes": "the list of foes",
    "pages": "the rules pages",
}


def edition(world: Campaign) -> int:
    return crc32(world.definition.encode())


def calendar_of(game: Definition) -> Json:
    """The parts of the kit's calendar that the file states."""
    return {
        key: value for key, value in game.time.model_dump(include={"seasons", "weekdays"}).items() if value
    }


def _changes(old: Definition, new: Definition) -> list[str]:
    told = between(old, new)
    dumps = old.model_dump(include=set(_OTHERS)), new.model_dump(include=set(_OTHERS))
    if others := [words for key, words in _OTHERS.items() if dumps[0][key] != dumps[1][key]]:
        told.append(f"Changes {listed(others)}.")
    return told


def effects_of(world: Campaign, text: str) -> Effects:
    new = read_game(tidied(text))
    heroes = [hero for hero in world.characters.values() if not hero.retired]
    told = for_sheets([(it, replace(it, book=new)) for it in map(world.standing, heroes)])
    return {"title": new.title, "changes": _changes(world.rules, new), "characters": told}


class Preview(Lookup[Campaign]):
    """What `change_game` would do. A file too long for an address can be sent to that move's odds."""

    narrator_only = True

    definition: File

    def answer(self, game: Any, world: Campaign, seat: Seat) -> Effects:
        return effects_of(world, self.definition)


class Source(TypedDict):
    definition: str
    edition: int


class GameFile(Lookup[Campaign]):
    """The campaign's game file, as it was written."""

    narrator_only = True

    def answer(self, game: Any, world: Campaign, seat: Seat) -> Source:
        return {"definition": world.definition, "edition": edition(world)}


class ChangeGame(Move[Campaign]):
    """Play by another game file from now on. Its odds say what would change."""

    definition: File
    edition: int | None = Field(
        default=None, description="That of the file which was edited, to be sure of it."
    )

    def odds(self, turn: Turn[Campaign]) -> Odds:
        effects = effects_of(turn.world, self.definition)
        return Odds(summary="\n".join([*effects["changes"], *effects["characters"]]) or "No rule changes.")

    def apply(self, turn: Turn[Campaign]) -> Outcome:
        world, text = turn.world, tidied(self.definition)
        old, new, today = world.rules, read_game(text), turn.world.today
        if text == world.definition:
            raise Refusal("That is the game as it stands.")
        if self.edition not in (None, edition(world)):
            turn.require_confirmation(
                "The game was changed elsewhere while you were editing. This replaces that."
            )
        world.definition = text
        turn.game = game_of(turn).as_played(world)
        if calendar_of(new) != calendar_of(old):
            world.calendar.amend({"weekdays": []} | calendar_of(new))
            world.calendar.shift += (
                world.calendar.day(today.year, today.season_number, today.day) - world.days
            )
        for hero in world.characters.values():
            start(world.standing(hero), Dice(turn.dice.chance), old=old)
        for prompt in list(world.prompts.values()):
            roll = str(prompt.data.get("roll"))
            if prompt.kind == "call" and new.rolls.get(roll) != old.rolls.get(roll):
                turn.answered(prompt)
        turn.say(f"The {turn.game.words.leader} changes the rules of {new.title}.", "table")
        return {"edition": edition(world)}
