"""A Forest Hymn campaign, and what may be under way in it: a brawl, a fishing trip."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from app.rules.games.forest_hymn.world import calendar
from app.rules.games.forest_hymn.world.calendar import BLOCKS, SEASONS, Date, Season
from app.rules.games.forest_hymn.world.dwellers import DWELLERS, Dweller, Parcel
from app.rules.games.forest_hymn.world.lists import CONCERNS, WARES, Concern, Means, Signature, Trick, Ware
from app.rules.games.forest_hymn.world.script import Note
from app.rules.games.forest_hymn.world.sheet import Adventurer, Characteristic, Spells, Subject, Thing
from app.rules.kit import world as kit
from app.rules.kit.lists import Edits
from app.rules.model import Count, Id, Model, summary
from app.rules.records.drafts import peek, those
from app.rules.records.record import find
from app.rules.refusals import Malformed
from app.rules.words import counted
from app.rules.world import HouseRules

Side = Literal[1, 2]
Row = Annotated[int, Field(ge=2, le=12)]
Face = Annotated[int, Field(ge=1, le=6)]


class Settings(HouseRules):
    sunrise: int = Field(
        default=1, ge=1, le=BLOCKS, title="Sunrise block", description="Earlier blocks are dark."
    )
    twilight: int = Field(
        default=7, ge=1, le=BLOCKS, title="Twilight block", description="Later blocks are dark."
    )
    every_snag: bool = Field(
        default=False,
        title="Every snag moves the catch",
        description="On the Pond. Otherwise only the snags after the first do.",
    )

    @model_validator(mode="after")
    def _sunrise_first(self) -> Self:
        if self.sunrise >= self.twilight:
            raise ValueError("Sunrise must come before twilight")
        return self


class ForestLists(kit.House):
    wares: Edits[Ware] = Field(default_factory=dict)
    tricks: Edits[Trick] = Field(default_factory=dict)
    signatures: Edits[Signature] = Field(default_factory=dict)
    concerns: Edits[Concern] = Field(default_factory=dict)
    means: Edits[Means] = Field(default_factory=dict)
    dwellers: Edits[Dweller] = Field(default_factory=dict)
    parcels: Edits[Parcel] = Field(default_factory=dict)


class Brawl(Model):
    # By adventurer or cast member.
    sides: dict[Id, Side]
    turn: Side = 1
    round: Annotated[int, Field(ge=1, le=10**6)] = 1
    acted: list[Id] = Field(default_factory=list)
    given_up: list[Id] = Field(default_factory=list)
    # The foes who were made for this brawl, and go with it. Earlier releases stored a single one.
    throwaway: list[Id] | Id | None = None
    # What each adventurer last attacked with, for the form to offer again.
    stances: dict[Id, list[Characteristic | Subject | Literal["ranged"]]] = Field(default_factory=dict)


class Angler(Model):
    # The faces of each block's cast.
    casts: list[list[Face]] = Field(default_factory=list, max_length=5)
    cast_this_block: bool = False
    snags: Count = 0
    # The catch roll, while the fish is on the line.
    hooked: Row | None = None
    # A treasure that is still to be chosen or rolled.
    treasure: Face | None = None
    landed: list[Row] = Field(default_factory=list, max_length=2)
    done: bool = False


class Pond(Model):
    anglers: dict[Id, Angler]
    blocks: Count = 0


class Forest(kit.KitWorld[Adventurer, Thing, Note]):
    TICKS, TICK = BLOCKS, "block"

    # Stages and theaters whose names are kept from those who stand there, until they are revealed.
    unnamed: dict[Id, bool] = Field(default_factory=dict)
    settings: Settings = Field(default_factory=Settings)
    house: ForestLists = Field(default_factory=ForestLists)
    brawl: Brawl | None = None
    pond: Pond | None = None
    # By cast member. Kept apart from the script, so that light and time needn't read all of it.
    cast_spells: dict[Id, Spells] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _four_seasons(self) -> Self:
        if len(self.calendar.seasons) != len(SEASONS):
            raise ValueError("The Banquet Calendar has four seasons")
        return self

    @property
    def date(self) -> Date:
        return self.date_at(self.time)

    def date_at(self, time: int) -> Date:
        return Date.at(self.calendar, time)

    def time_of(self, year: int, season: Season, day: int, block: int) -> int:
        """Years count from 1, which is a Breakfast year."""
        number = SEASONS.index(season) + 1
        if day > (its := self.calendar.seasons[number - 1]).days:
            raise Malformed(f"{its.name} has {counted(its.days, 'day')}.")
        return self.calendar.day(year, number, day) * BLOCKS + block - 1

    def season_name(self, season: Season) -> str:
        return self.calendar.seasons[SEASONS.index(season)].name

    def span(self, blocks: int) -> str:
        return calendar.span(self.calendar, blocks)

    def is_dark(self, block: int) -> bool:
        return not self.settings.sunrise <= block <= self.settings.twilight

    def defense(self, adventurer: Adventurer) -> int:
        worn = sum(thing.defense for thing in self.held_by(adventurer.id))
        conjured = sum(spell.defense for spell in adventurer.spells.values())
        return adventurer.agility + adventurer.defense_bonus + worn + conjured

    def spells_of(self, figure: Adventurer | Note) -> Spells:
        return self.cast_spells.get(figure.id, {}) if isinstance(figure, Note) else figure.spells

    @summary
    def casters(self) -> list[Adventurer | Note]:
        """Those in play with a trick at work. To be read, and never changed."""
        cast = [member for id in self.cast_spells if (member := self.filed(id, "cast"))]
        return [*(each for each in peek(self.characters) if each.spells and each.present), *cast]

    @summary
    def timed(self) -> list[Adventurer]:
        """Those whom passing time would change. To be read, and never changed."""
        return [each for each in peek(self.characters) if each.is_timed]

    @summary
    def party_stages(self) -> list[str | None]:
        """The ids of the stages that the party stands on, each once."""
        return [*dict.fromkeys([each.stage for each in peek(self.characters) if each.present])]

    def dweller_of(self, adventurer: Adventurer) -> Dweller:
        return DWELLERS.get(self, adventurer.dweller) or Dweller(name=adventurer.dweller)

    def concern(self, key: str) -> Concern:
        """One that a rule hands out, even if it is struck off."""
        return CONCERNS.whole(self)[key]

    @property
    def knicks_and_knacks(self) -> dict[str, Ware]:
        """By name."""
        return {ware.name: ware for ware in WARES.offered(self).values() if ware.starting}

    def section(self, key: str) -> dict[str, Note]:
        return {note.id: note for note in those(self.notes, lambda note: note.section == key)}

    def filed(self, note: str | None, *sections: str) -> Note | None:
        """The note may have been deleted, or filed elsewhere, since it was named."""
        found = self.notes.get(note or "")
        return found if found and found.section in sections else None

    def _found(self, note: str, section: str, what: str) -> Note:
        return find(self.notes if self.filed(note, section) else {}, note, what)

    def cast_member(self, note: str) -> Note:
        return self._found(note, "cast", "cast member")

    def figure(self, id: str) -> Adventurer | Note:
        return self.characters.get(id) or self.cast_member(id)

    def stage(self, note: str) -> Note:
        return self._found(note, "stages", "stage")

    def theater(self, note: str) -> Note:
        return self._found(note, "theaters", "theater")
