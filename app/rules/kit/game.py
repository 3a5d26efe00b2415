"""The class of every game. It states its sheet, lists and almanac, and fills in the hooks that it needs."""

from abc import ABC
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import replace
from functools import cached_property
from typing import Any, Generic

from pydantic import JsonValue

from app.rules.caches import while_in_use
from app.rules.dice.sheet_numbers import numbers_in, word_for
from app.rules.dice.source import Dice
from app.rules.game import SECTIONS, Counter, Fault, Section, Starter, Words
from app.rules.gamefile.house import NO_FIELDS, HouseFile, borrowed_by, read_house
from app.rules.gamefile.playing import edits
from app.rules.gamefile.playing.standing import Standing
from app.rules.gamefile.shown import show
from app.rules.gamefile.starting import start, start_again
from app.rules.kit import events, tracks
from app.rules.kit.calendar import Almanac
from app.rules.kit.dates import Festival
from app.rules.kit.fields import Sheet
from app.rules.kit.item_lists import ItemList, ShelfFile, Stash
from app.rules.kit.lists import Shelf
from app.rules.kit.views import KitView, Today, TrackKindView
from app.rules.kit.world import AnyWorld, Track
from app.rules.lookup import Lookup
from app.rules.model import Json, Shown
from app.rules.move import Move
from app.rules.records.prompts import Prompt
from app.rules.refusals import Malformed, Missing
from app.rules.seats import ONLOOKER, Seat
from app.rules.turn import Turn
from app.rules.views import Override, Views, show_as
from app.rules.words import counted, listed
from app.rules.world import W

HOUSE = "house.fields."


class KitGame(ABC, Generic[W]):
    slug: str
    title: str
    blurb: str
    credit: str
    # Its picture on the home page: one of templates/parts/sheets/emblems.html.
    emblem = "feather"
    words: Words
    world: type[W]
    moves: Sequence[type[Move[W]] | type[Move[AnyWorld]]]
    # By field; "subjects.*" stands for every key of a dict.
    counters: Mapping[str, Counter]
    # Text fields of the sheet that `write` reaches.
    texts: Sequence[str] = ("name", "description", "notes")
    # Item fields, beyond name and notes, that `add_item` and `edit_item` take and everyone sees.
    item_fields: Sequence[str] = ()
    # Fields of the world that only hold a roll open. To the recap, changing these changes nothing.
    bookkeeping: Sequence[str] = ("prompts",)
    sections: Sequence[Section] = SECTIONS
    # The rules reference: key → {"title", "text" (Markdown)}. With "list", that list's rows follow.
    reference: Mapping[str, Json]
    # Fixed, public content for the game's own templates, as plain data.
    lore: Mapping[str, object] = {}
    lookups: Sequence[type[Lookup[W]]] = ()
    # The types of what the `show_` methods and `clock` give.
    views: Views = Views()
    # By the version of the stored shapes that each leads to. See upgrades.py.
    upgrades: Mapping[int, Callable[[Json], None]] = {}
    # A game that has some is defined by each campaign's own file.
    starters: Sequence[Starter] = ()
    sheet: Sheet
    lists: Sequence[Shelf[Any]] = ()
    # The list that items come from, which is the one that goes in and out as CSV by default.
    goods: Shelf[Any] | None = None
    almanac = Almanac()
    # A campaign that has house fields plays a copy of its game, with their file here.
    house_text = ""

    def __init__(self) -> None:
        self.counters, self.texts = self.sheet.counters, (*KitGame.texts, *self.sheet.texts)
        self.views = replace(self.views, character=(self.sheet.shape,), table=(KitView, *self.views.table))

    @cached_property
    def shelves(self) -> dict[str, Shelf[Any]]:
        return {each.key: each for each in (*self.lists, self.almanac.weather, self.almanac.festivals)}

    def shelf(self, key: str, seat: Seat | None = None) -> Shelf[Any]:
        known = [each.key for each in self.shelves.values() if not each.secret or not seat or seat.narrates]
        if key not in known:
            raise Missing(f"There is no list “{key[:40]}”. The lists are {listed(known)}.")
        return self.shelves[key]

    def spreadsheet(self, named: str | None = None) -> ItemList[Any]:
        shelf = self.shelf(named) if named else self.goods
        return ShelfFile(shelf) if shelf else Stash(self.world, self.words, self.item_fields)

    @cached_property
    def settings_form(self) -> Json:
        """Each setting's JSON schema: its title, description, type and range."""
        settings: Any = self.world.model_fields["settings"].annotation
        return dict(settings.model_json_schema()["properties"])

    def scope_of(self, move: object) -> str:
        return self.slug if type(move) in self.moves else "table"

    @property
    def narrated(self) -> bool:
        """Whether a new campaign starts with a narrator."""
        return True

    def founding(self, definition: str | None, starter: str | None) -> Json:
        """What a new campaign's world starts with, given the text of a game file or a starter's key."""
        if definition is not None or starter is not None:
            raise Malformed(f"{self.title} has its own rules, so it takes no game file.")
        return {}

    def as_played(self, world: W) -> "KitGame[W]":
        """The game that this campaign plays, which may depend on what it stores. Asked after every move."""
        return self if world.house_fields == self.house_text else _housed(self.plain, world.house_fields)

    # Time and place

    def when(self, world: W) -> str:
        """The game's time in a few words, for journal entries."""
        return str(world.today)

    def clock(self, world: W) -> Shown:
        """The game's time as everyone sees it."""
        return {}

    def moment(self, world: W) -> int:
        """The game's time as a number, for journal entries."""
        return world.time

    def year_name(self, year: int) -> str:
        return f"year {year}"

    def festivals(self, world: W, day: int) -> list[Festival]:
        """Those of the year that runs from this day."""
        return list(self.almanac.festivals.offered(world).values())

    def festivals_today(self, world: W) -> list[str]:
        return [each.name for each in self.almanac.festivals_on(world, world.days)]

    def undated_words(self, day: int) -> str:
        """What the `when` of a day's entries held in the first release, which gave them no number."""
        return ""

    def pass_days(self, turn: Turn[W], days: int) -> None:
        """Move the calendar by exactly this many days, in the game's own way."""
        news = self.almanac.move_on(turn, days * turn.world.TICKS)
        text = " ".join([f"{counted(days, 'day')} later, it is {turn.world.today}.", *news])
        turn.say(text, "time", notable=True, data={"days": days}, date=str(turn.world.today))
        events.fire_those_due(turn)

    def whereabouts(self, world: W) -> str | None:
        """The note for where the party is, if the game's rules keep track of that."""
        return None

    def spot(self, world: W) -> object:
        """Differs whenever the party has gone elsewhere, even to a place with no note."""
        return self.whereabouts(world)

    def cast_at(self, world: W, note: Any) -> Iterable[Any]:
        """The notes that the game's rules have put in this scene."""
        return ()

    def go_to(self, turn: Turn[W], note: Any) -> bool:
        """Take the party to this note and say so, if it is a place of the game's rules."""
        return False

    # What each seat sees

    def show_character(self, world: W, character: Any, seat: Seat) -> Shown:
        """The game's own fields of a sheet, as this seat may see them."""
        return self.sheet.show(character)

    def show_house(self, world: W, character: Any) -> Shown:
        """A sheet's `house`, at a table that has house fields."""
        if not (self.house_text and (self.house_file.fields or self.house_file.rolls)):
            return {}
        return {"house": show(self.house_standing(world, character))}

    def show_item(self, world: W, item: Any) -> Shown:
        shown: Json = item.show(*self.item_fields)
        return shown

    def show_note(self, world: W, note: Any, seat: Seat) -> Shown:
        """The game's own fields of a note that this seat knows of."""
        return {}

    def show_table(self, world: W, seat: Seat) -> Shown:
        """Further keys of this seat's view."""
        return {}

    def show_track_kind(self, world: W, track: Track) -> TrackKindView | None:
        """Only a game file has kinds of track."""
        return None

    def show_kit(self, world: W, seat: Seat) -> Shown:
        """The keys that the kit adds. They are kept apart from `show_table`'s, and seldom change."""
        shown: KitView = {
            "calendar": show_as(Today, world.today, weather=world.weather.name),
            "tracks": tracks.show(world, seat, self.show_track_kind),
            "lists": [
                {"key": key, "title": shelf.title}
                for key, shelf in self.shelves.items()
                if seat.narrates or not shelf.secret
            ],
        }
        return shown

    def mood(self, world: W) -> str:
        """A word that the game's stylesheet picks an accent colour by."""
        return ""

    # Counters and overrides

    def counter(self, field: str) -> Counter | None:
        parent, dot, _ = field.rpartition(".")
        return self.counters.get(f"{parent}.*" if dot and not field.startswith(HOUSE) else field)

    def ceiling(self, world: W, character: Any, field: str, counter: Counter) -> int:
        """The upper end of one character's counter."""
        if field.startswith(HOUSE):
            return self.house_standing(world, character).ends(field.removeprefix(HOUSE))[1]
        return getattr(character, counter.ceiling) if counter.ceiling else counter.high

    def require_shown(self, world: W, character: Any, field: str) -> None:
        """Refuses a tap on a counter that a file's `show` hides."""
        if field.startswith(HOUSE):
            self.house_standing(world, character).require_shown(field.removeprefix(HOUSE))

    def fill_in(self, world: W, character: Any) -> None:
        """Before a counter is moved, store any that the sheet shows but doesn't hold yet."""
        for key in edits.counters(self.house_file) if self.house_text else ():
            character.house.fields.setdefault(key, Standing(self.house_file, character.house).held(key))

    def has_inverse(self, character: Any, field: str, inverse: int) -> bool:
        """Whether undoing an earlier tap may take a counter to this value, though no rule follows an undo."""
        return True

    def overrides(self, world: W, character: Any, seat: Seat) -> Iterator[Override]:
        """What "Set any value" offers."""
        yield from self.sheet.overrides(self.show_character(world, character, seat))
        if self.house_text:
            house = edits.overrides(self.house_standing(world, character), HOUSE)
            yield from (each for each in house if each["field"] in self.counters)

    def stored_as(self, world: W, character: Any, field: str, value: JsonValue) -> tuple[str, JsonValue]:
        """Turn an override of a derived value into one of the field behind it."""
        return field, value

    # House fields

    @cached_property
    def plain(self) -> "KitGame[W]":
        """Without house fields. A copy keeps this."""
        return self

    @cached_property
    def house_file(self) -> HouseFile:
        return read_house(self.house_text or NO_FIELDS)

    @property
    def offered(self) -> dict[str, str]:
        """The numbers that house fields may read, by what follows @, with their labels."""
        return self.sheet.named

    def named_numbers(self, world: W, character: Any) -> dict[str, int]:
        """For the free roller's @, by the names that the sheet shows to everyone."""
        held, offered = numbers_in(self.show_character(world, character, ONLOOKER)), self.offered
        found = {}
        for key in (key for key in offered if key in held):
            found[word := word_for(offered[key])] = held[key]
            if f"max_{key}" in held:
                found[f"{word}.max"] = held[f"max_{key}"]
        house = self.house_standing(world, character).named if self.house_text else {}
        return found | {word: number for word, number in house.items() if word not in found}

    def house_standing(self, world: W, character: Any, book: HouseFile | None = None) -> Standing:
        book = book or self.house_file
        wanted = borrowed_by(book)
        # As everyone sees it, since a roll's working is told to the table.
        own = numbers_in(self.show_character(world, character, ONLOOKER)) if wanted else {}
        return Standing(
            book, character.house, character.name, (), {name: own.get(name, 0) for name in wanted}
        )

    # Hooks

    def hidden(self, turn: Turn[W], note: Any) -> None:
        """The narrator has hidden this note again. Take back whatever the game's rules told of it."""

    def faults(self, world: W) -> Iterable[Fault]:
        """Sought after every move that changes something, so keep it quick."""
        return ()

    def holder_faults(self, world: W, holder: str) -> Iterable[Fault]:
        """Those of one character's sheet and items, or of the stash. Sought only when these change."""
        return ()

    def cost_of_gift(self, turn: Turn[W], taker: Any) -> str:
        """A sentence, if the item that they have just been handed costs them something. Change nothing."""
        return ""

    def after_move(self, turn: Turn[W]) -> None:
        """Consequences that follow whichever move caused them. Not run for undo."""
        turn.excuse()

    def made(self, turn: Turn[W], character: Any) -> None:
        """After whichever move has brought this character to the table."""
        if self.house_text:
            start(self.house_standing(turn.world, character), Dice(turn.dice.chance))

    def after_undo(self, turn: Turn[W]) -> None:
        """Refuse or mend what an undo leaves, where that is no fault because an override may leave it too."""
        if turn.world.house_fields != turn.before.house_fields:
            book = read_house(turn.world.house_fields or NO_FIELDS)
            for character in turn.world.characters.values():
                start_again(
                    self.house_standing(turn.world, character, book), Dice(turn.dice.chance), self.house_file
                )

    def prompt_cancelled(self, turn: Turn[W], prompt: Prompt) -> None:
        """Tidy up whatever was waiting on the prompt."""

    def session_started(self, turn: Turn[W]) -> None:
        """What the rules do as a game session starts."""

    def session_ended(self, turn: Turn[W]) -> None:
        """What the rules do as a game session ends."""

    def leaving(self, world: W, character: Any, items: list[Any], seat: Seat) -> None:
        """Ready copies for this seat's character export: take out its secrets, and ties to this campaign."""

    def arrived(self, turn: Turn[W], character: Any) -> None:
        """Settle an imported character, who has new ids, into this campaign's time and places."""

    def companions_of(self, world: W, character: str) -> list[Json]:
        """The smaller sheets that go in a character's file with them."""
        return []

    def companions_arrived(self, turn: Turn[W], character: Any, companions: list[Json]) -> None:
        """Unpack what `companions_of` gave. It comes from a file, so check it."""

    def sample(self, turn: Turn[W]) -> None:
        """Fill a new campaign with a party and a short adventure, ready to play."""


AnyGame = KitGame[Any]


@while_in_use
def _housed(game: AnyGame, text: str) -> AnyGame:
    if not text:
        return game
    housed = copy(game)
    housed.house_text, housed.house_file = text, read_house(text)
    own = edits.counters(housed.house_file)
    housed.counters = {**game.counters, **{HOUSE + key: counter for key, counter in own.items()}}
    return housed
