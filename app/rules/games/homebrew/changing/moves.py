"""Changing the game in mid-campaign. What a character holds is never removed: it is only no longer shown."""

from typing import Annotated, Any

from pydantic import Field

from app.rules.dice.source import Dice
from app.rules.gamefile.changing.differences import (
    Effects,
    Reading,
    Readings,
    as_odds,
    between,
    for_sheet,
    for_table,
    trial_dice,
    within,
)
from app.rules.gamefile.changing.editions import Edition, Source, edition_of
from app.rules.gamefile.files import tidied
from app.rules.gamefile.format.rulebook import Rulebook
from app.rules.games.homebrew.changing.carrying import carry_over
from app.rules.games.homebrew.company.starting import what_changes
from app.rules.games.homebrew.days import when
from app.rules.games.homebrew.file.definition import Definition
from app.rules.games.homebrew.file.reading import check_game
from app.rules.games.homebrew.lists import shelves
from app.rules.games.homebrew.turns.order import in_turn, name_of
from app.rules.games.homebrew.world import Campaign
from app.rules.lookup import Lookup
from app.rules.model import Json
from app.rules.move import Move, Outcome
from app.rules.odds import Odds
from app.rules.records.drafts import draft
from app.rules.refusals import Refusal
from app.rules.seats import Seat
from app.rules.turn import Turn
from app.rules.words import counted, heading, listed
from app.rules.world import STASH

File = Annotated[str, Field(description="The text of a game file.")]
_OTHERS = {
    "title": "the title",
    "blurb": "the line about it",
    "credit": "who made it",
    "colour": "the colour",
    "words": "the game's words",
    "making": "how characters are made",
    "time": "how time passes",
    "turns": "the turn order",
    "items": "the item list",
    "foes": "the list of foes",
    "pages": "the rules pages",
    "map": "the map",
}


def _smaller_books(game: Definition) -> dict[tuple[str, str], tuple[str, Rulebook, Json]]:
    """All else that has fields, each with what it is called and its other settings."""
    parts = set(Rulebook.model_fields)
    found: dict[tuple[str, str], tuple[str, Rulebook, Json]] = {("items", ""): ("items", game.books.item, {})}
    for key, sheet in game.sheets.items():
        found["sheets", key] = f"the sheet {sheet.called(key)}", sheet, sheet.model_dump(exclude=parts)
    for key, kind in game.tracks.items():
        book = Rulebook.model_construct(fields={**kind.fields})
        found["tracks", key] = f"the track {kind.called(key)}", book, kind.model_dump(exclude=parts)
    return found


def _changes(old: Definition, new: Definition) -> list[str]:
    told, before, after = between(old, new), _smaller_books(old), _smaller_books(new)
    for key, (label, book, settings) in after.items():
        if key not in before:
            told.append(f"Adds {label}.")
            continue
        told += [f"{heading(label)}: {line}" for line in within(before[key][1], book)]
        told += [f"Changes {label}."] * (before[key][2] != settings)
    told += [f"Takes away {label}." for key, (label, _, _) in before.items() if key not in after]
    dumps = old.model_dump(include=set(_OTHERS)), new.model_dump(include=set(_OTHERS))
    if others := [words for key, words in _OTHERS.items() if dumps[0][key] != dumps[1][key]]:
        told.append(f"Changes {listed(others)}.")
    return told


def _readings(world: Campaign) -> Readings:
    """What the table shares, and a change of file may touch."""
    calendar, found = world.calendar, Readings()
    found["clock"] = Reading("the clock", f"“{when(world)}”")
    found["seasons"] = Reading(
        "the year", listed(f"{it.name} ({counted(it.days, 'day')})" for it in calendar.seasons)
    )
    found["week"] = Reading("the week", listed(calendar.weekdays) or "without named days")
    feasts = listed(it.name for it in calendar.seasons if it.outside_week)
    found["feasts"] = Reading("the feasts outside the week", feasts or "none")
    moons = listed(
        f"{it.name} ({it.days:g} days, first full on day {it.first_full})" for it in calendar.moons
    )
    found["moons"] = Reading("the moons", moons or "none")
    for key, it in world.house.festivals.items():
        if not it.struck:
            season = calendar.seasons[min(it.season, len(calendar.seasons)) - 1]
            found["festival", key] = Reading(it.name, f"on {season.name} {min(it.day, season.days)}")
    for id, event in world.events.items():
        if not event.over:
            found["event", id] = Reading(event.title, f"on {world.dated(event.at)}")
    for id, prompt in world.prompts.items():
        found["call", id] = Reading("the call", f"for {prompt.title}", "the call {text} will be dropped")
    for thing in world.held_by(STASH):
        found["item", thing.id] = Reading(
            f"the {thing.name} in the {world.rules.words.stash}", f"called {thing.name}"
        )
    if order := [name_of(world, it) for it in in_turn(world) if it.foe or it.id in world.characters]:
        found["order"] = Reading("the turn order", listed(order))
    for shelf in (shelves.wares(world.rules), shelves.beasts(world.rules)):
        for key, row in shelf.offered(world).items():
            text = f"{row.name} ({row.summary})" if row.summary else row.name
            found[shelf.key, key] = Reading(
                f"one listed {shelf.noun}", text, "{text} will no longer be listed"
            )
    return found


def effects_of(world: Campaign, text: str) -> Effects:
    new, tried = check_game(text := tidied(text)), draft(world)
    thrown = carry_over(tried, text, trial_dice)
    sheets = [
        line
        for id, hero in world.characters.items()
        for line in for_sheet(world.standing(hero), tried.standing(tried.characters[id]), thrown[id])
    ]
    sheets += what_changes(world, tried, thrown)
    changes = _changes(world.rules, new) + for_table(_readings(world), _readings(tried))
    return {"title": new.title, "changes": changes, "characters": sheets}


class Preview(Lookup[Campaign]):
    """What `change_game` would do. A file too long for an address can be sent to that move's odds."""

    narrator_only = for_organiser = True

    definition: File

    def answer(self, game: Any, world: Campaign, seat: Seat) -> Effects:
        return effects_of(world, self.definition)


class GameFile(Lookup[Campaign]):
    """The campaign's game file, as it was written."""

    narrator_only = for_organiser = True

    def answer(self, game: Any, world: Campaign, seat: Seat) -> Source:
        return {"definition": world.definition, "edition": edition_of(world.definition)}


class ChangeGame(Move[Campaign]):
    """Play by another game file from now on. Its odds say what would change."""

    without_narrator = "organiser"

    definition: File
    edition: Edition = None

    def odds(self, turn: Turn[Campaign]) -> Odds:
        return as_odds(effects_of(turn.before, self.definition))

    def apply(self, turn: Turn[Campaign]) -> Outcome:
        world, text = turn.world, tidied(self.definition)
        if text == world.definition:
            raise Refusal("That is the game as it stands.")
        new = check_game(text)
        if self.edition not in (None, edition_of(world.definition)):
            turn.require_confirmation(
                "The game was changed elsewhere while you were editing. This replaces that."
            )
        carry_over(world, text, lambda: Dice(turn.dice.chance))
        turn.game = turn.game.as_played(world)
        who = turn.game.words.leader if turn.actor.narrates else "organiser"
        turn.say(f"The {who} changes the rules of {new.title}.", "table")
        return {"edition": edition_of(world.definition)}
