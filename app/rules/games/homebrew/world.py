"""What a campaign of a table's own game holds."""

from typing import Annotated, Self

from pydantic import AfterValidator, Field

from app.rules.dice.tree import Look
from app.rules.dice.tree import Name as ThrowName
from app.rules.gamefile.format.basics import LONGEST_KEY, Formula, Keys, Presets, Whole
from app.rules.gamefile.format.items import Size as Heft
from app.rules.gamefile.format.rulebook import OWNER, empty_book
from app.rules.gamefile.format.tracks import TICKS
from app.rules.gamefile.mistakes import Mistaken
from app.rules.gamefile.playing.after.waiting import Waiting
from app.rules.gamefile.playing.items import item_facts
from app.rules.gamefile.playing.standing import Standing
from app.rules.gamefile.playing.values import SheetValues, Values
from app.rules.games.homebrew import starters
from app.rules.games.homebrew.file.definition import Definition
from app.rules.games.homebrew.file.reading import read_game
from app.rules.hexmap import HexMap, Legend
from app.rules.hexmap.legend import TERRAINS
from app.rules.kit.dates import Calendar
from app.rules.kit.lists import Edits, Listed
from app.rules.kit.world import Holder, House, KitWorld, Track
from app.rules.model import Id, Line, Model, Name, Text
from app.rules.records.drafts import differing, peek
from app.rules.records.record import Record
from app.rules.text.telling import told_name
from app.rules.words import heading
from app.rules.world import Character, Item, Note

MOST_IN_A_FIGHT = 100
UNUSED_CALENDAR = Calendar()
MOST_COMPANIONS = 100

Size = Annotated[Heft, Field(title="Size", description="In slots, or by weight.")]
Bonus = Annotated[int, Field(ge=-99, le=99, title="Bonus", description="For rolls that ask for an item.")]
Die = Annotated[int, Field(ge=0, le=100, title="Die", description="Its sides, or 0 for none.")]


def _plain_dice(written: str) -> str:
    formula = Formula.of(written or "0")
    if (
        formula.flaw
        or formula.tree.references
        or any(isinstance(it, ThrowName | Look) for it in formula.tree.walk())
    ):
        raise ValueError("An attack is plain dice, like d6 + 1")
    return written


def _sound(text: str) -> str:
    try:
        read_game(text)
    except Mistaken as wrong:
        raise ValueError(str(wrong.mistakes[0])) from None
    return text


Attack = Annotated[Line, AfterValidator(str.strip), AfterValidator(_plain_dice)]


class Hero(Character, SheetValues):
    pass


class Shared(SheetValues):
    # See `holder_of`.
    id: Id


class Companion(Record, SheetValues):
    name: Name
    # The key of its sheet. If the file drops that, its values wait here for it to come back.
    kind: Id
    # With none, or one who has retired or is gone, it follows the whole party.
    owner: Id | None = None
    notes: Text = ""
    dismissed: bool = False


class Thing(Item):
    size: Size = 1
    count: int = Field(default=1, ge=1, le=9999)
    bonus: Bonus = 0
    die: Die = 0
    tags: Keys = Field(default_factory=list)
    # The key of the inventory that it lies in, if its holder has several.
    place: str = Field(default="", max_length=LONGEST_KEY)
    # What its fields hold.
    own: Values = Field(default_factory=Values)


class Ware(Listed):
    size: Size = 1
    cost: int = Field(default=0, ge=0, le=999_999, title="Cost")
    bonus: Bonus = 0
    die: Die = 0
    tags: Keys = Field(default_factory=list, title="Tags")
    fields: Presets = Field(default_factory=dict)

    @property
    def summary(self) -> str:
        facts = [*[f"size {self.size}"] * (self.size != 1), *[f"costs {self.cost:,}"] * bool(self.cost)]
        return ", ".join([*item_facts(self.bonus, self.die), *self.tags, *facts])

    @property
    def searched(self) -> str:
        return " ".join([self.name, self.text, *self.tags])


class Beast(Listed):
    health: int = Field(default=1, ge=1, le=9999, title="Health")
    attack: Attack = Field(default="", title="Attack", description="Dice, like d6 + 1.")
    # A foe sheet's key. Without one, it has the sheet that its fields fit best.
    sheet: Line = Field(default="", json_schema_extra={"hidden": True})
    fields: Presets = Field(default_factory=dict)

    @property
    def summary(self) -> str:
        held = [f"{key.replace('_', ' ')} {it}" for key, it in self.fields.items() if type(it) is int]
        return ", ".join(held if self.fields else filter(None, (f"health {self.health}", self.attack)))


class Lists(House):
    items: Edits[Ware] = Field(default_factory=dict)
    foes: Edits[Beast] = Field(default_factory=dict)


class Foe(Model):
    name: Name
    text: Line = ""
    health: int = Field(ge=0, le=9999)
    most: int = Field(ge=1, le=9999)
    attack: Attack = ""
    # The key of its foe sheet, if it has one, and what that holds.
    sheet: Line = ""
    own: SheetValues = Field(default_factory=SheetValues)
    # The narrator has put it out of the fight, whatever its numbers.
    fled: bool = False


class Place(Record):
    """In the turn order. A character's has their id."""

    order: Whole = 0
    foe: Foe | None = None


class Fight(Model):
    round: int = Field(default=1, ge=1, le=10**6)
    # None until someone's turn has ended: the first in the order is then up, even if they join late.
    up: Id | None = None
    places: dict[Id, Place] = Field(default_factory=dict, max_length=MOST_IN_A_FIGHT)


def holder_of(sheet: str) -> str:
    """What a shared sheet's items have as their holder."""
    return f"sheet-{sheet}"


class Chart(HexMap):
    legend = Legend(terrains=dict.fromkeys(TERRAINS, ""), routes={"road": ""})


class Campaign(KitWorld[Hero, Thing, Note]):
    # The file as it was written, comments and all.
    definition: Annotated[str, AfterValidator(_sound)] = Field(default_factory=starters.first)
    house: Lists = Field(default_factory=Lists)
    # Of today, from 0. The kit's `time` counts whole days, so that a file can change how a day is divided.
    part: int = Field(default=0, ge=0, le=1440)
    # How many of the file's short units have passed in this part.
    short: int = Field(default=0, ge=0, le=1440)
    map: Chart = Field(default_factory=Chart)
    fight: Fight | None = None
    # By prompt, the rolls and choices that wait.
    waiting: dict[Id, Waiting] = Field(default_factory=dict)
    # By key, what each shared sheet holds.
    sheets: dict[Id, Shared] = Field(default_factory=dict)
    companions: dict[Id, Companion] = Field(default_factory=dict, max_length=MOST_COMPANIONS)

    @property
    def rules(self) -> Definition:
        return read_game(self.definition)

    @property
    def short_now(self) -> int:
        time = self.rules.time
        return min(self.short, time.per_part - 1) if time.short else 0

    @property
    def has_dates(self) -> bool:
        """A game with no [time] has none until the table uses the calendar."""
        if "time" in self.rules.model_fields_set or self.time or self.events or self.weather.name:
            return True
        return bool(self.house.festivals or self.house.weather) or self.calendar != UNUSED_CALENDAR

    @property
    def part_now(self) -> int:
        return min(self.part, self.rules.time.parts_a_day - 1)

    def standing(self, hero: Hero, rules: Definition | None = None) -> Standing:
        rules = rules or self.rules
        return Standing(rules, hero, hero.name, self.held_by(hero.id), linked=self.shared(rules), id=hero.id)

    def shared(self, rules: Definition) -> dict[str, Standing]:
        return {
            key: Standing(
                it,
                self.sheets.get(key) or SheetValues(),
                heading(it.called(key)),
                self.held_by(holder_of(key)),
                id=holder_of(key),
            )
            for key, it in rules.sheets_of("shared").items()
        }

    def owner_of(self, companion: Companion) -> Hero | None:
        owner = self.characters.get(companion.owner or "")
        return None if owner is None or owner.retired else owner

    def following(self, companion: Companion) -> Standing:
        rules, owner = self.rules, self.owner_of(companion)
        book = rules.books.companions.get(companion.kind, empty_book())
        linked = self.shared(rules) | ({OWNER: self.standing(owner)} if owner else {})
        things = self.held_by(companion.id)
        return Standing(book, companion, companion.name, things, linked=linked, id=companion.id)

    def tracking(self, track: Track) -> Standing:
        """One whose kind has left the file is a plain track until it returns."""
        books = self.rules.books.tracks
        given = {TICKS: track.filled, "boxes": track.boxes, "full": int(track.full)}
        book = books.get(track.kind or "", books[""])
        return Standing(book, track.own, told_name(track.title), given=given, id=track.id)

    @property
    def company(self) -> list[Standing]:
        """The companions who are with the party just now."""
        return [
            self.following(self.companions[it.id])
            for it in peek(self.companions)
            if not it.dismissed and ((owner := self.owner_of(it)) is None or owner.present)
        ]

    def other_holders(self) -> dict[str, Holder]:
        shared = self.rules.sheets_of("shared")
        found = {
            holder_of(key): Holder(heading(it.called(key)), takes=bool(it.inventory))
            for key, it in shared.items()
        }
        for it in sorted(peek(self.companions), key=lambda each: each.rank):
            found[it.id] = Holder(it.name, self.owner_of(it), takes=not it.dismissed)
        return found

    def counter_may_hold(self, path: list[str], value: int) -> bool:
        *whose, store, field = path
        standing = self._stored_at(whose) if store == "fields" else None
        if standing is None or field not in standing.book.fields:
            return False
        return standing.ends(field)[0] <= value <= standing.ends(field)[1]

    def _stored_at(self, path: list[str]) -> Standing | None:
        rules = self.rules
        match path:
            case [*whose, "picks", key, entry] if (
                sheet := self._stored_at(whose)
            ) and key in sheet.book.fields:
                return sheet.entries(key).get(entry) if sheet.book.fields[key].kind == "picks" else None
            case ["characters", id]:
                return self.standing(self.characters[id])
            case ["sheets", key]:
                return self.shared(rules).get(key)
            case ["companions", id]:
                return self.following(self.companions[id])
            case ["items", id, "own"]:
                return Standing(rules, Values()).item(self.items[id])
            case ["tracks", id, "own"]:
                return self.tracking(self.tracks[id])
            case ["fight", "places", id, "foe", "own"] if self.fight and (foe := self.fight.places[id].foe):
                book = rules.books.foes.get(foe.sheet, empty_book())
                return Standing(book, foe.own, linked=self.shared(rules))
        return None

    def holders_since(self, before: Self) -> list[str]:
        others = differing(before.companions, self.companions)
        others += map(holder_of, differing(before.sheets, self.sheets))
        return list(dict.fromkeys(KitWorld.holders_since(self, before) + others))
