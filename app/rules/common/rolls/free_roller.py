"""The free dice roller."""

from dataclasses import replace
from typing import Literal

from pydantic import Field

from app.rules.dice.grammar import as_reference
from app.rules.dice.sheet_numbers import numbers_in
from app.rules.dice.totals import odds_of
from app.rules.dice.typed import Formula, once_meant_otherwise, or_nothing, parse
from app.rules.kit.world import AnyWorld
from app.rules.model import Id, Json, Line
from app.rules.move import Move, Outcome
from app.rules.odds import Odds
from app.rules.records.audiences import EVERYONE, whisper
from app.rules.records.drafts import those
from app.rules.records.script import WAS_SECRET
from app.rules.refusals import Forbidden, Malformed, Refusal
from app.rules.seats import ONLOOKER
from app.rules.turn import SAYS, Turn
from app.rules.words import listed, suggestion, what_for
from app.rules.world import Character

# How many of a sheet's names are listed under the field, and how many in a refusal, which floats over it.
MOST_LISTED, FEW_LISTED = 60, 3


class Roll(Move[AnyWorld]):
    """Throw any dice. A secret roll is seen by the roller and the narrator alone."""

    who = "anyone"

    formula: Line
    secret: bool = False
    character: Id | None = Field(
        default=None,
        description="Whose sheet `@name` reads. By default, the seat's only character.",
    )
    notation: Literal[1, 2] = Field(
        default=2,
        description="1 reads the formula as release 0.2.0 did. An Again from that time sends it.",
    )

    def repeated(self) -> Json:
        return super().repeated() | (
            {"notation": self.notation} if once_meant_otherwise(self.formula) else {}
        )

    def odds(self, turn: Turn[AnyWorld]) -> Odds:
        if not self.formula.strip():
            return Odds()
        formula = parse(self.formula, stored=self.notation == 1)
        with or_nothing():
            return odds_of(formula.tree, self._numbers(turn, formula, MOST_LISTED))

    def apply(self, turn: Turn[AnyWorld]) -> Outcome:
        # Whoever took up narrating later would read it.
        if self.secret and turn.world.narration != "on":
            raise Refusal(f"A table with no {turn.game.words.leader} has no secret rolls.")
        formula = parse(self.formula, stored=self.notation == 1)
        numbers = self._numbers(turn, formula, FEW_LISTED)
        totals, working = formula.throw_each(turn.dice, secret=self.secret, numbers=numbers)
        faces = [face for throw in turn.dice.thrown for face in throw.faces]
        turn.say(
            f"{turn.actor.name} rolls {formula.written}{what_for(formula.label, ' for {}')}: {working}.",
            "roll",
            audience=whisper(turn.actor.id) if self.secret else EVERYONE,
            about=[self._roller(turn)] if numbers else [],
            data={"total": sum(totals)},
            again=self,
            names=turn.actor,
        )
        each = {"totals": totals} if formula.times > 1 else {}
        return {"total": sum(totals), "faces": faces, "label": formula.label} | each

    def _roller(self, turn: Turn[AnyWorld]) -> Character:
        own = those(turn.world.characters, lambda each: each.seat == turn.actor.id and not each.retired)
        if not self.character and len(own) != 1:
            raise Malformed(
                "Nothing was rolled: @ reads a sheet. Open the character's sheet, and roll there."
            )
        character: Character = turn.world.character(self.character) if self.character else own[0]
        turn.require_player_of(character)
        return character

    def _numbers(self, turn: Turn[AnyWorld], formula: Formula, most_listed: int) -> dict[str, int]:
        if not (wanted := formula.tree.references):
            return {}
        character = self._roller(turn)
        # As everyone sees it, since the working is told to the table.
        game, world = turn.game, turn.world
        named = game.named_numbers(world, character)
        # The view's own keys work too, unlisted, so that an Again outlives a renaming.
        keyed = numbers_in(
            {**game.show_character(world, character, ONLOOKER), **game.show_house(world, character)}
        )
        known = keyed | named if self.notation == 2 else named | keyed
        for name in wanted:
            if as_reference(name) not in known:
                names = [f"@{each}" for each in named if each]
                rest = [f"{len(names) - most_listed} more"] * (len(names) > most_listed)
                has = f"It has {listed([*names[:most_listed], *rest]) or 'no numbers'}."
                hint = suggestion(f"@{name}", names) or has
                raise Malformed(f"Nothing was rolled: {character.name}'s sheet has no @{name[:40]}. {hint}")
        return {name: known[as_reference(name)] for name in wanted}


def with_its_notation(data: Json) -> Json:
    """An entry's data. A free roll that names no notation, where that matters, is from release 0.2.0."""
    match data:
        case {"again": {"move": "table/roll", "fields": {"formula": str(formula)} as fields} as again}:
            if "notation" not in fields and once_meant_otherwise(formula):
                return data | {"again": again | {"fields": fields | {"notation": 1}}}
    return data


class RevealRoll(Move[AnyWorld]):
    """Show everyone a secret roll: your own or, for the narrator, anyone's."""

    who = "anyone"

    entry: Id

    def apply(self, turn: Turn[AnyWorld]) -> Outcome:
        past = turn.history.recall(self.entry)
        roll = past.entry
        if roll.kind != "roll" or roll.audience == EVERYONE:
            raise Refusal("That isn't a secret roll.")
        if not turn.actor.narrates and past.seat != turn.actor.id:
            raise Forbidden(f"Only whoever made that roll, or the {turn.game.words.leader}, can reveal it.")
        if past.undone:
            raise Refusal("That roll has been undone.")
        if turn.history.sequel(past.id):
            raise Refusal("That roll has been revealed or corrected already.")
        turn.dice.thrown = [replace(throw, secret=False) for throw in roll.dice]
        # Only what the journal draws: a game may keep more in a secret entry than the narrator sees there.
        drawn: Outcome = {key: roll.data[key] for key in ("total", "working", SAYS) if key in roll.data}
        turn.say(
            str(roll.data.get("told") or f"A secret roll is revealed. {roll.text}"),
            "roll",
            about=[turn.world.characters[each] for each in roll.about if each in turn.world.characters],
            notable=roll.notable,
            data=drawn | {WAS_SECRET: True},
            follows=past.id,
        )
        return drawn
