"""A table's own game. The registry has it as it is offered; each campaign has it as its file defines it."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

from pydantic import JsonValue

from app.rules import hexmap
from app.rules.caches import while_in_use
from app.rules.common.script.adventures import gather_for_tonight
from app.rules.common.script.moves import AddNote, Reveal
from app.rules.dice.source import Dice
from app.rules.game import Counter, Starter, Words
from app.rules.gamefile.files import tidied
from app.rules.gamefile.playing import edits
from app.rules.gamefile.starting import start
from app.rules.games.homebrew import (
    actions,
    days,
    gear,
    making,
    rolling,
    sheets,
    starters,
    tables,
    tracks,
    travel,
)
from app.rules.games.homebrew.after import choosing, open_rolls
from app.rules.games.homebrew.caps import keep_to_caps
from app.rules.games.homebrew.changing import carrying
from app.rules.games.homebrew.changing import moves as changing
from app.rules.games.homebrew.company import moves as companions
from app.rules.games.homebrew.company import travelling
from app.rules.games.homebrew.company.layout import company_layout
from app.rules.games.homebrew.company.starting import lay_out
from app.rules.games.homebrew.days import pass_parts, when
from app.rules.games.homebrew.file.definition import Definition
from app.rules.games.homebrew.file.reading import check_game, read_game
from app.rules.games.homebrew.file.reference import reference_of
from app.rules.games.homebrew.items import holding, room
from app.rules.games.homebrew.items.shown import ThingView, shown_thing
from app.rules.games.homebrew.lists import shelves
from app.rules.games.homebrew.picks import moves as picking
from app.rules.games.homebrew.picks.offers import Pickable
from app.rules.games.homebrew.screens import views
from app.rules.games.homebrew.screens.layout import layout_of
from app.rules.games.homebrew.starters.listing import headings
from app.rules.games.homebrew.turns import foe_moves, joining, order
from app.rules.games.homebrew.world import Campaign, Hero, Thing
from app.rules.kit.calendar import Almanac
from app.rules.kit.content import read_content
from app.rules.kit.fields import Sheet
from app.rules.kit.game import KitGame
from app.rules.kit.views import TrackKindView
from app.rules.kit.world import Track
from app.rules.model import Json, Shown
from app.rules.refusals import Malformed
from app.rules.scopes import moves_in
from app.rules.seats import Seat
from app.rules.turn import Turn
from app.rules.views import Override, Views
from app.rules.words import counted, listed

FIELDS = "fields."
SAMPLE_PARTY = 3


class Homebrew(KitGame[Campaign]):
    slug = "homebrew"
    title = "Your own game"
    blurb = "Any small game, from a starter or a file. No code."
    credit = ""
    words = Words(leader="narrator", character="character", a_character="a character")
    world = Campaign
    bookkeeping = ("prompts", "waiting")
    almanac = Almanac(when_passed=lambda world: when(world.model_copy(update={"part": 0, "short": 0})))
    sheet = Sheet({}, views.HeroView)
    item_fields = ("size", "count", "bonus", "die", "tags")
    views = Views(clock=(views.Clock,), item=(ThingView,), table=(views.TableView,))
    lookups = (
        changing.Preview,
        changing.GameFile,
        tables.TableRows,
        travel.Way,
        *hexmap.LOOKUPS,
        joining.FindFoes,
        Pickable,
    )
    moves = moves_in(
        companions,
        making,
        rolling,
        open_rolls,
        tables,
        tracks,
        travel,
        hexmap.moves,
        choosing,
        sheets,
        picking,
        gear,
        room,
        actions,
        days,
        changing,
        order,
        joining,
        foe_moves,
    )

    @cached_property
    def definition(self) -> Definition:
        return read_game(starters.first())

    @cached_property
    def reference(self) -> Mapping[str, Json]:  # type: ignore[override]
        return reference_of(self.definition)

    @cached_property
    def lore(self) -> Json:  # type: ignore[override]
        return layout_of(self.definition) | company_layout(self.definition)

    @cached_property
    def starters(self) -> Sequence[Starter]:  # type: ignore[override]
        return headings()

    @property
    def narrated(self) -> bool:
        return self.definition.narrated

    def founding(self, definition: str | None, starter: str | None) -> Json:
        if definition is not None and starter is not None:
            raise Malformed("Give a definition or a starter, not both.")
        text = (
            starters.starter(starter)
            if starter
            else starters.first()
            if definition is None
            else tidied(definition)
        )
        return {"definition": text, "calendar": carrying.calendar_of(check_game(text))}

    @staticmethod
    def check(text: str) -> str:
        """What a sound file holds. Raises Mistaken."""
        game = check_game(tidied(text))
        nouns = ("field", "roll", "condition", "action", "table", "item", "foe", "page")
        held = [counted(count, noun) for noun in nouns if (count := len(getattr(game, f"{noun}s")))]
        return f"{game.title} is ready to play, with {listed(held) or 'an empty sheet'}."

    def as_played(self, world: Campaign) -> "Homebrew":
        return _as_played(world.definition)

    def when(self, world: Campaign) -> str:
        return when(world)

    def clock(self, world: Campaign) -> Shown:
        return views.clock(world)

    def mood(self, world: Campaign) -> str:
        return world.rules.colour

    def pass_days(self, turn: Turn[Campaign], days: int) -> None:
        pass_parts(turn, days * turn.world.rules.time.parts_a_day)

    def show_character(self, world: Campaign, character: Hero, seat: Seat) -> Shown:
        return views.hero(world, character)

    def named_numbers(self, world: Campaign, character: Hero) -> dict[str, int]:
        return world.standing(character).named

    def show_item(self, world: Campaign, item: Thing) -> Shown:
        return shown_thing(world, item)

    def show_track_kind(self, world: Campaign, track: Track) -> TrackKindView | None:
        return tracks.show_kind(world, track)

    def whereabouts(self, world: Campaign) -> str | None:
        return hexmap.note_here(world) if world.rules.map else None

    def spot(self, world: Campaign) -> object:
        return world.map.party

    def show_table(self, world: Campaign, seat: Seat) -> Shown:
        return views.table(world, seat)

    def counter(self, field: str) -> Counter | None:
        return self.counters.get(field)

    def ceiling(self, world: Campaign, character: Hero, field: str, counter: Counter) -> int:
        return world.standing(character).ends(field.removeprefix(FIELDS))[1]

    def require_shown(self, world: Campaign, character: Hero, field: str) -> None:
        world.standing(character).require_shown(field.removeprefix(FIELDS))

    def fill_in(self, world: Campaign, character: Hero) -> None:
        for key in (field.removeprefix(FIELDS) for field in self.counters):
            if key not in character.fields:
                character.fields[key] = world.standing(character).numbers_of(key)[key]

    def overrides(self, world: Campaign, character: Hero, seat: Seat) -> Iterator[Override]:
        return edits.overrides(world.standing(character), FIELDS)

    def stored_as(
        self, world: Campaign, character: Hero, field: str, value: JsonValue
    ) -> tuple[str, JsonValue]:
        if not field.startswith(FIELDS):
            return field, value
        return edits.overridden(world.standing(character), field.removeprefix(FIELDS), value)

    def cost_of_gift(self, turn: Turn[Campaign], taker: Hero) -> str:
        return room.cost_of_new_load(turn, taker)

    def after_move(self, turn: Turn[Campaign]) -> None:
        open_rolls.tidy(turn)
        lay_out(turn)
        holding.settle(turn)
        room.refuse_overloading(turn)
        keep_to_caps(turn)
        order.keep_count(turn)
        tracks.announce_filled(turn)
        travel.keep_map(turn)
        turn.excuse()

    def after_undo(self, turn: Turn[Campaign]) -> None:
        if turn.world.definition != turn.before.definition:
            carrying.carry_back(turn)

    def arrived(self, turn: Turn[Campaign], character: Hero) -> None:
        start(turn.world.standing(character), Dice(turn.dice.chance))

    def companions_of(self, world: Campaign, character: str) -> list[Json]:
        return travelling.packed(world, character)

    def companions_arrived(self, turn: Turn[Campaign], character: Hero, companions: list[Json]) -> None:
        travelling.unpack(turn, character, companions)

    def sample(self, turn: Turn[Campaign]) -> None:
        shared: Turn[Any] = turn
        adventures = read_content(__file__, "sample")
        adventure = adventures[self.title if self.title in adventures else "any_game"]
        if turn.world.narration == "on":
            for _ in range(SAMPLE_PARTY):
                making.CreateRandom().apply(turn)
            script = adventure["notes"]
        else:
            # Each makes their own character, and they play to find out what follows the opening.
            script = [adventure["notes"][0] | {"secrets": ""}]
        notes = [AddNote(**note).apply(shared)["note"] for note in script]
        gather_for_tonight(shared, adventure["title"], notes)
        Reveal(note=notes[0]).apply(shared)


class AsPlayed(Homebrew):
    def __init__(self, text: str) -> None:
        self.definition = game = read_game(text)
        self.title, self.blurb, self.credit, self.words = (
            game.title,
            game.blurb,
            game.credit,
            game.words.whole,
        )
        self.goods = shelves.wares(game)
        self.lists = (self.goods, shelves.beasts(game))
        super().__init__()
        self.counters = {FIELDS + key: counter for key, counter in edits.counters(game).items()}


_as_played = while_in_use(AsPlayed)
GAME = Homebrew()
