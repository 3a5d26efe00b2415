"""The file's random tables: rolled or looked up, for a character or for nobody."""

from typing import Any

from pydantic import Field
from typing_extensions import TypedDict

from app.rules.common.sheets.file_fields import whisper_all
from app.rules.dice.source import Dice
from app.rules.gamefile.format.basics import Whole
from app.rules.gamefile.format.effects import Effect
from app.rules.gamefile.format.fields import ChoiceField
from app.rules.gamefile.format.tables import Table
from app.rules.gamefile.mistakes import hint
from app.rules.gamefile.playing.effects import Doing, working_out
from app.rules.gamefile.playing.standing import Standing
from app.rules.gamefile.playing.values import SheetValues
from app.rules.gamefile.wording.passages import said_of
from app.rules.games.homebrew.surroundings import Around
from app.rules.games.homebrew.world import Campaign, Hero
from app.rules.lookup import Lookup
from app.rules.model import Id
from app.rules.move import Move, Outcome
from app.rules.records.audiences import EVERYONE, NARRATOR
from app.rules.refusals import Missing
from app.rules.seats import Seat
from app.rules.turn import Turn
from app.rules.words import ended, listed, mid_sentence, plain


def _table(world: Campaign, seat: Seat, key: str) -> Table:
    known = {name: it for name, it in world.rules.tables.items() if seat.narrates or not it.secret}
    if key not in known:
        raise Missing(f"There is no table “{key}”. {hint(key, known)}")
    return known[key]


def _doing(turn: Turn[Campaign], hero: Hero | None, dice: Dice, label: str) -> Doing:
    world = turn.world
    if hero:
        return Doing(world.standing(hero), dice, label, {}, around=Around(turn))
    nobody = Standing(world.rules, SheetValues(), linked=world.shared(world.rules))
    return Doing(nobody, dice, label, {}, words_only=True)


def roll_for_newcomer(turn: Turn[Campaign], hero: Hero, dice: Dice) -> None:
    """On everyone's tables, and then on those of the options that they picked."""
    game = turn.world.rules
    picked = [
        it.picked(hero.choices.get(key)) for key, it in game.fields.items() if isinstance(it, ChoiceField)
    ]
    said: list[str] = []
    whispered: list[str] = []
    filled: dict[str, str] = {}
    for key in (*game.making.tables, *(key for option in picked if option for key in option.tables)):
        table = game.tables[key]
        doing = _doing(turn, hero, dice, table.called(key))
        with working_out(doing.label):
            if table.into:
                # The sheet has this row and what it gives, so the journal tells only where it leads.
                filled[table.into] = game.fields[table.into].called(table.into)
                _, row = table.roll(dice, doing.label, secret=False)
                doing.follow(key, row)
                said += doing.said if isinstance(row, Effect) and (row.table or row.then or row.dice) else []
            else:
                doing.roll_on(key)
                said += doing.said
        whispered += doing.whispered
    if filled:
        turn.say(f"The dice fill in {hero.name}'s {listed(filled.values())}.", about=[hero])
    if said:
        turn.say(said_of(hero.name, said), about=[hero])
    whisper_all(turn, whispered)


class RollOn(Move[Campaign]):
    """Roll on one of the game's random tables. A secret one is the narrator's alone."""

    who = "anyone"

    table: Id
    character: Id | None = Field(default=None, description="Whom the row's effects happen to, if anyone.")
    total: Whole | None = Field(default=None, description="Look this up, and throw nothing for it.")

    def apply(self, turn: Turn[Campaign]) -> Outcome:
        table = _table(turn.world, turn.actor, self.table)
        hero = turn.world.character(self.character) if self.character else None
        if hero:
            turn.require_player_of(hero)
            hero.require_able()
        label = table.called(self.table)
        doing = _doing(turn, hero, turn.dice, label)
        with working_out(label):
            if self.total is None:
                total, row = table.roll(turn.dice, label, secret=table.secret and not turn.dice.hand)
            else:
                total, row = self.total, table.row_for(self.total)
            doing.follow(self.table, row)
        verb, whose = "rolls" if self.total is None else "looks up", f" for {hero.name}" if hero else ""
        told = " ".join([ended(row.text), *(doing.whispered if table.secret else doing.said)])
        turn.say(
            f"{turn.actor.name} {verb} {plain(total)} on {mid_sentence(label)}{whose}: {told}",
            "roll",
            audience=NARRATOR if table.secret else EVERYONE,
            about=[hero] if hero else [],
            data={"total": total, "told": told},
            again=self if self.total is None else None,
            names=turn.actor,
        )
        if not table.secret:
            whisper_all(turn, doing.whispered)
        elif hero and doing.said:
            turn.say(said_of(hero.name, doing.said), about=[hero])
        return {"total": total, "result": row.text}


class TableRow(TypedDict):
    # Its totals, such as "3–5".
    span: str
    text: str


class Rows(TypedDict):
    rows: list[TableRow]
    lowest: int
    highest: int


class TableRows(Lookup[Campaign]):
    """The rows of one of the game's random tables. A secret one is the narrator's alone."""

    table: Id

    def answer(self, game: Any, world: Campaign, seat: Seat) -> Rows:
        rows = _table(world, seat, self.table).rollable.rows
        return {
            "rows": [{"span": row.span, "text": row.cells[0].text} for row in rows],
            "lowest": rows[0].low,
            "highest": max(rows[0].low, rows[-1].high),
        }
