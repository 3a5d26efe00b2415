"""Foes join the fight: from the list, from the Cast, or made up on the spot."""

from typing import Any

from pydantic import Field
from typing_extensions import TypedDict

from app.rules.gamefile.checking.whole_game import presets
from app.rules.gamefile.format.basics import Presets
from app.rules.gamefile.format.sheets import Sheet
from app.rules.gamefile.mistakes import hint
from app.rules.gamefile.starting import preset, start
from app.rules.games.homebrew.file.definition import Definition
from app.rules.games.homebrew.turns.foes import fight_of, foes_in, standing_of
from app.rules.games.homebrew.turns.order import give_place
from app.rules.games.homebrew.turns.scripted import MOST_OFFERED, Scripted, foe_in, foes_named, may_hold
from app.rules.games.homebrew.world import MOST_IN_A_FIGHT, Attack, Beast, Campaign, Foe
from app.rules.lookup import Lookup
from app.rules.model import NAME_LENGTH, Id, Line, Name
from app.rules.move import Move, Outcome
from app.rules.records.audiences import NARRATOR
from app.rules.records.drafts import peek
from app.rules.records.record import find
from app.rules.refusals import Malformed, Missing
from app.rules.seats import Seat
from app.rules.text.queries import answers
from app.rules.turn import Turn
from app.rules.words import ended, heading, listed
from app.rules.world import Note


def _sheet_for(game: Definition, beast: Beast) -> str:
    """Its key; or nothing, for a plain foe."""
    sheets = game.sheets_of("foe")
    if beast.sheet and beast.sheet not in sheets:
        raise Missing(f"There is no foe sheet “{beast.sheet}”. {hint(beast.sheet, sheets)}")
    if beast.sheet or not sheets or (not beast.fields and (beast.attack or beast.health > 1)):
        return beast.sheet
    return max(sheets, key=lambda key: len(beast.fields.keys() & sheets[key].fields.keys()))


def _require_fitting(sheet: Sheet, beast: Beast) -> None:
    if wrong := next(presets((), beast.fields, sheet), None):
        raise Malformed(ended(f"{beast.name} can't have that “{wrong.path[0]}”: {wrong.text}"))


class AddFoes(Move[Campaign]):
    """Add foes to the turn order. What isn't given comes from the note, or the list's foe of that name."""

    name: Name | None = None
    note: Id | None = Field(
        default=None, description="A script entry, whose stats the foe sheet's pattern reads."
    )
    heading: Line | None = Field(
        default=None, description="Where that entry has several foes, the anchor of this one's heading."
    )
    count: int = Field(default=1, ge=1, le=20)
    health: int | None = Field(default=None, ge=1, le=9999, description="For a foe with no sheet.")
    attack: Attack | None = None
    sheet: Id | None = Field(default=None, description="A foe sheet's key, where there are several.")
    fields: Presets = Field(default_factory=dict, description="What they start with, of that sheet's fields.")

    def _beast(self, turn: Turn[Campaign]) -> tuple[Beast, list[str]]:
        world, unread = turn.world, list[str]()
        if self.note:
            read = foe_in(world.rules, find(world.notes, self.note, "entry"), self.heading, self.sheet or "")
            beast, unread = read.beast, read.unread
            beast.name = self.name or beast.name
        elif self.name:
            beast = turn.game.shelf("foes").named(world, self.name) or Beast(name=self.name)
        else:
            raise Malformed("Give the foe a name.")
        given = {"health": self.health, "attack": self.attack, "sheet": self.sheet}
        changed = {key: it for key, it in given.items() if it is not None}
        return beast.model_copy(update=changed | {"fields": beast.fields | self.fields}), unread

    def apply(self, turn: Turn[Campaign]) -> Outcome:
        world = turn.world
        fight_of(world)
        beast, unread = self._beast(turn)
        if key := _sheet_for(world.rules, beast):
            _require_fitting(world.rules.sheets[key], beast.model_copy(update={"fields": self.fields}))
        taken = {foe.name for foe in foes_in(world).values()}
        numbered = (f"{beast.name[: NAME_LENGTH - 4]} {number}" for number in range(1, 2 * MOST_IN_A_FIGHT))
        names = [name for name in (*[beast.name] * (self.count == 1), *numbered) if name not in taken]
        added = {turn.new_id(): name for name in names[: self.count]}
        for id, name in added.items():
            foe = Foe(name=name, text=beast.text, health=beast.health, most=beast.health, attack=beast.attack)
            if key:
                foe.sheet, thrown = key, len(turn.dice.thrown)
                preset(standing_of(world, id, foe), beast.fields)
                start(standing_of(world, id, foe), turn.dice)
                for throw in turn.dice.thrown[thrown:]:
                    throw.secret = True
            give_place(turn, id, name, standing_of(world, id, foe).numbers if key else {}, foe)
        who = listed(added.values())
        turn.say(f"{who} {'join' if self.count > 1 else 'joins'} the fight.", "story", notable=True)
        if turn.dice.thrown:
            turn.say(f"Stats are thrown for {who}.", "roll", audience=NARRATOR)
        if unread:
            turn.say(f"The entry for {beast.name} gives no {listed(unread)}.", "table", audience=NARRATOR)
        return {"foes": list(added)} | ({"unread": unread} if self.note else {})


class FoeOnOffer(TypedDict):
    name: str
    # Its script entry, if it has one; and its heading's anchor, if that entry has several foes.
    note: str | None
    heading: str | None
    # That entry's title, if it isn't the foe's name.
    source: str
    summary: str
    # The labels of the stats that the entry doesn't give.
    unread: list[str]


class FoesOffered(TypedDict):
    foes: list[FoeOnOffer]
    # How many further foes or entries hold the words.
    more: int


def _summary(game: Definition, beast: Beast) -> str:
    labels = {key: label for it in game.sheets_of("foe").values() for key, label in it.own_labels.items()}
    facts = [
        it if isinstance(it, str) else heading(labels.get(key, key)) + ("" if it is True else f" {it}")
        for key, it in beast.fields.items()
        if it is not False and it != ""
    ]
    plain = not labels or beast.attack or beast.health > 1
    return ", ".join(facts) or (beast.summary if plain else "")


def _offer(game: Definition, foe: Scripted, note: Note | None = None) -> FoeOnOffer:
    return {
        "name": note.title if note and not foe.heading else foe.beast.name,
        "note": note.id if note else None,
        "heading": foe.heading,
        "source": note.title if note and foe.heading else "",
        "summary": _summary(game, foe.beast),
        "unread": foe.unread,
    }


class FindFoes(Lookup[Campaign]):
    """The list's and the script's foes that could join a fight. Those named by the words come first."""

    narrator_only = True

    q: Line = Field(default="", description="Only those that hold all these words.")

    def answer(self, game: Any, world: Campaign, seat: Seat) -> FoesOffered:
        rules = world.rules
        found: list[tuple[str, Beast | Note]] = [
            (it.name, it)
            for it in game.shelf("foes").offered(world).values()
            if answers(f"{it.name} {it.text}", self.q)
        ]
        if any(it.stats for it in rules.sheets.values()):
            # Entries outside the Cast, such as a bestiary's, are offered once they are searched for.
            notes = [it for it in peek(world.notes) if not it.archived and (self.q or it.section == "cast")]
            found += [(it.title, it) for it in notes if may_hold(it, self.q)]
        found.sort(key=lambda pair: (not answers(pair[0], self.q), len(pair[0]) if self.q else 0))
        foes: list[FoeOnOffer] = []
        for at, (_, it) in enumerate(found):
            if len(foes) >= MOST_OFFERED:
                return {"foes": foes, "more": len(found) - at}
            if isinstance(it, Beast):
                foes.append(_offer(rules, Scripted(it)))
            else:
                foes += [_offer(rules, foe, it) for foe in foes_named(rules, it, self.q)]
        return {"foes": foes, "more": 0}
