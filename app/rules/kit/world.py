"""Everything that a campaign holds, apart from its journal. Each game subclasses it."""

from functools import cache
from typing import Annotated, Any, ClassVar, Generic, Literal, NamedTuple, Self

from pydantic import AfterValidator, Field, ValidationError, field_validator

from app.rules.caches import AtRest
from app.rules.gamefile.format.tracks import MOST_TICKS, MOST_TICKS_A_BOX
from app.rules.gamefile.house import read_house
from app.rules.gamefile.mistakes import Mistaken
from app.rules.gamefile.playing.values import Values
from app.rules.kit.dates import LONGEST_JUMP, Calendar, Date, Event, Festival, Time, Weather, WeatherRow
from app.rules.kit.lists import Edits
from app.rules.model import Id, Json, Line, Model, Name, Text
from app.rules.records.asides import Aside
from app.rules.records.audiences import EVERYONE, NARRATOR
from app.rules.records.cards import MOST_CARDS, Card
from app.rules.records.drafts import differing, peek, those
from app.rules.records.prompts import Prompt
from app.rules.records.record import RECORDS, R, Record, find, in_order
from app.rules.records.script import Adventure, Handout
from app.rules.records.sessions import GameSession, NextSession
from app.rules.records.webhook import Webhook
from app.rules.refusals import Malformed, explain
from app.rules.seats import Seat
from app.rules.words import counted
from app.rules.world import C, Character, HouseRules, N, Note, Portrait, T


class House(Model):
    """The campaign's edits to each list. A game's subclass has a field for each of its own."""

    festivals: Edits[Festival] = Field(default_factory=dict)
    weather: Edits[WeatherRow] = Field(default_factory=dict)

    def edits(self, shelf: str) -> Any:
        return getattr(self, shelf)


Segments = Annotated[int, Field(ge=2, le=24)]
PerBox = Annotated[int, Field(ge=1, le=MOST_TICKS_A_BOX)]
MOST_TRACKS = 50
EveryDays = Annotated[int, Field(ge=0, le=LONGEST_JUMP, description="The calendar marks it this often.")]


class Track(Record):
    """Progress towards something, drawn as a clock."""

    title: Name
    segments: int = Field(ge=2, le=MOST_TICKS)
    filled: int = Field(default=0, ge=0, le=MOST_TICKS)
    public: bool = False
    # "narrator", "everyone" or a character. Undo may leave one who is gone: see `tracks.owner_of`.
    owner: Id = NARRATOR
    # A player started it, so whoever marks it may change it too.
    by_player: bool = False
    # The calendar marks it this often, if at all; next at this time.
    every_days: EveryDays = 0
    due: Time = 0
    # Its kind in the game's file, if any, and what that kind's fields hold.
    kind: Id | None = None
    own: Values = Field(default_factory=Values)
    # With more than one segment to a box, it is drawn as boxes of ticks.
    per_box: PerBox = 1

    @property
    def boxes(self) -> int:
        return -(-self.segments // self.per_box)

    @property
    def reading(self) -> str:
        boxes, ticks = divmod(self.filled, self.per_box)
        if self.per_box == 1:
            return f"{boxes} of {self.boxes}"
        return f"{boxes} of {self.boxes} boxes" + (f" and {counted(ticks, 'tick')}" if ticks else "")

    @property
    def full(self) -> bool:
        return self.filled >= self.segments


class KitCharacter(Character):
    # What its house fields hold. A value outlasts its field, and travels in the character's file.
    house: Values = Field(default_factory=Values)


def _sound(text: str) -> str:
    try:
        if text:
            read_house(text)
    except Mistaken as wrong:
        raise ValueError(str(wrong.mistakes[0])) from None
    return text


class Holder(NamedTuple):
    """Whoever may have items."""

    name: str
    # Only their player reaches them. With none, anyone does.
    character: Character | None = None
    # Whether pages offer to give it more.
    takes: bool = True


class KitWorld(Model, Generic[C, T, N]):
    name: Name
    invite: Id
    # Opens the view-only screen. Like the invite, it is a key, and no part of the story.
    tv_code: Id | None = None
    webhook: Webhook | None = None
    hand_dice: bool = False
    # Whether anyone narrates. "never" is off, at a table that has had no narrator to keep secrets.
    narration: Literal["on", "off", "never"] = "on"
    notebook: Text = ""
    asides: dict[Line, Aside] = Field(default_factory=dict)
    # What was in the open and has been hidden again: see `withdrawals`.
    withdrawn: dict[Line, bool] = Field(default_factory=dict)
    # Digests of the imported files whose notes were deleted.
    deleted_files: dict[Id, bool] = Field(default_factory=dict)
    settings: HouseRules = Field(default_factory=HouseRules)
    seats: dict[Id, Seat] = Field(default_factory=dict)
    characters: dict[Id, C] = Field(default_factory=dict)
    items: dict[Id, T] = Field(default_factory=dict)
    notes: dict[Id, N] = Field(default_factory=dict)
    adventures: dict[Id, Adventure] = Field(default_factory=dict)
    # The adventure that is being played.
    tonight: Id | None = None
    # The note that the narrator has made the scene, until the game itself takes the party elsewhere.
    scene: Id | None = None
    handout: Handout | None = None
    prompts: dict[Id, Prompt] = Field(default_factory=dict)
    sessions: dict[Id, GameSession] = Field(default_factory=dict)
    next_session: NextSession | None = None
    # By character, and apart from the sheet, so that a wound doesn't rewrite a picture.
    portraits: dict[Id, Portrait] = Field(default_factory=dict)
    # How many of the game's smallest units of time make a day, and what one is called.
    TICKS: ClassVar[int] = 1
    TICK: ClassVar[str] = "part"
    house: House = Field(default_factory=House)
    # The file that adds fields and rolls to every sheet, if there is one.
    house_fields: Annotated[str, AfterValidator(_sound)] = ""
    # Ticks since the campaign began. One number, so that undo treats it as one thing.
    time: Annotated[int, Field(ge=0, le=10**12)] = 0
    calendar: Calendar = Field(default_factory=Calendar)
    events: dict[Id, Event] = Field(default_factory=dict, max_length=1000)
    tracks: dict[Id, Track] = Field(default_factory=dict, max_length=MOST_TRACKS)
    cards: dict[Id, Card] = Field(default_factory=dict, max_length=MOST_CARDS)
    weather: Weather = Field(default_factory=Weather)

    @field_validator("sessions")
    @classmethod
    def _one_at_a_time(cls, sessions: dict[str, GameSession]) -> dict[str, GameSession]:
        if sum(each.ended is None for each in sessions.values()) > 1:
            raise ValueError("Only one game session can be played at a time")
        return sessions

    @field_validator(*RECORDS, "adventures")
    @classmethod
    def _in_rank_order(cls, records: dict[str, R]) -> dict[str, R]:
        return AtRest(in_order(records))

    def amend(self, values: Json) -> None:
        try:
            for field, value in values.items():
                self.assign(field, value)
        except ValidationError as error:
            raise Malformed(explain(error)) from None

    def assign(self, field: str, value: object) -> None:
        """Check and set one field. Records in it that are models already are taken as they are."""
        was = vars(self).get(field)
        self.__pydantic_validator__.validate_assignment(self, field, value)
        if isinstance(was, AtRest):
            vars(self)[field].kept_for_each = was.kept_for_each

    @classmethod
    @cache
    def shape_of(cls, kind: str) -> Any:
        """This game's model for "characters", "items" or "notes"."""
        annotation: Any = cls.model_fields[kind].annotation
        return annotation.__args__[1]

    def character(self, character: str) -> C:
        return find(self.characters, character, "character")

    def item(self, item: str) -> T:
        return find(self.items, item, "item")

    def note(self, note: str) -> N:
        return find(self.notes, note, "note")

    def adventure(self, adventure: str) -> Adventure:
        return find(self.adventures, adventure, "folder")

    def adventure_of(self, note: Note) -> Adventure | None:
        return self.adventures.get(note.adventure or "")

    def is_archived(self, note: Note) -> bool:
        return note.archived or self.is_shelved(note.adventure)

    def is_shelved(self, folder: str | None) -> bool:
        """Whether it is in the archive, by itself or with a folder above it."""
        return any(each.archived for each in self.folders_down_to(folder))

    def folders_down_to(self, folder: str | None) -> list[Adventure]:
        """From the top. Undo may leave a parent that is gone, or a ring, and the way up ends there."""
        way: dict[str, Adventure] = {}
        while folder and folder in self.adventures and folder not in way:
            way[folder] = self.adventures[folder]
            folder = way[folder].parent
        return list(way.values())[::-1]

    def is_reference(self, note: Note) -> bool:
        """Whether every seat may look it up."""
        if note.released is None or note.released != note.adventure:
            return False
        folder = self.adventure_of(note)
        return folder is not None and folder.reference

    def may_read(self, seat: Seat, note: Note) -> bool:
        return seat.knows(note) or self.is_reference(note)

    @property
    def handed_out(self) -> Handout | None:
        """Hiding its note puts a handout away, even if the note is revealed again."""
        note = self.notes.get(self.handout.note) if self.handout else None
        if not (self.handout and note and EVERYONE in note.revealed_to):
            return None
        return self.handout if note.showings.get(EVERYONE, 0) <= self.handout.at else None

    def seat(self, seat: str) -> Seat:
        found = self.seats.get(seat)
        return find({seat: found} if found and not found.removed else {}, seat, "seat")

    def other_holders(self) -> dict[str, Holder]:
        """By id, whatever may have items apart from the characters and the stash, such as a mule."""
        return {}

    def counter_may_hold(self, path: list[str], value: int) -> bool:
        """For undoing a tap on a counter that is no character's, by its inverse."""
        return False

    def holder(self, id: str) -> Holder:
        """Any but the stash."""
        if id not in self.characters and (other := self.other_holders().get(id)):
            return other
        character = self.character(id)
        return Holder(character.name, character)

    def held_by(self, holder: str) -> list[T]:
        items = self.items
        if isinstance(items, AtRest):
            return list(items.by_holder.get(holder, ()))
        return [items[item.id] for item in peek(items) if item.holder == holder]

    def holders_since(self, before: Self) -> list[str]:
        """The characters, and perhaps the stash, whose sheets or items aren't as they were."""
        moved = differing(before.items, self.items)
        holders = [world.items[id].holder for world in (before, self) for id in moved if id in world.items]
        return list(dict.fromkeys(differing(before.characters, self.characters) + holders))

    @property
    def seated(self) -> list[Seat]:
        return [seat for seat in self.seats.values() if not seat.removed]

    @property
    def party(self) -> list[C]:
        """Those who take part in whatever the whole party does."""
        return those(self.characters, lambda each: each.present)

    @property
    def session(self) -> GameSession | None:
        """The game session now being played."""
        return next(iter(those(self.sessions, lambda each: each.ended is None)), None)

    @property
    def days(self) -> int:
        """How many have passed."""
        return self.time // self.TICKS

    def dated(self, time: int) -> str:
        """A time as the calendar has it, within its year."""
        day, tick = divmod(time, self.TICKS)
        date = self.calendar.date(day)
        return f"{date.season} {date.day}" + (f", {self.TICK} {tick + 1}" if self.TICKS > 1 else "")

    @property
    def today(self) -> Date:
        return self.calendar.date(self.days)


AnyWorld = KitWorld[Any, Any, Any]
