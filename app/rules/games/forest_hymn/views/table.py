"""The clock, and what is under way at the table."""

from typing import NotRequired

from typing_extensions import TypedDict

from app.rules.common.seats.namesakes import characters_called
from app.rules.games.forest_hymn.brawling import fighters
from app.rules.games.forest_hymn.pond import snags
from app.rules.games.forest_hymn.rolls import calls
from app.rules.games.forest_hymn.time import schedule
from app.rules.games.forest_hymn.world import places
from app.rules.games.forest_hymn.world.calendar import BLOCKS, SEASONS, YEARS, Season, Year
from app.rules.games.forest_hymn.world.forest import Angler, Brawl, Forest, Pond
from app.rules.games.forest_hymn.world.script import Note
from app.rules.games.forest_hymn.world.sheet import Adventurer
from app.rules.kit import events
from app.rules.records.prompts import Prompt
from app.rules.refusals import Refusal
from app.rules.seats import Seat
from app.rules.views import show_as


class Clock(TypedDict):
    year: Year
    season: Season
    day: int
    block: int
    dark: bool
    weather: str
    day_of_year: int
    next_year: Year
    to_next_day: int
    to_next_season: int


class SeasonView(TypedDict):
    # What moves call it, whatever its name.
    word: Season
    name: str
    days: int


class FighterView(TypedDict):
    id: str
    name: str
    side: int
    wounds: int
    out: str
    shown: bool
    foe: bool
    mine: bool
    to_act: bool
    stance: list[str]
    to_hit: NotRequired[int]
    health: NotRequired[int]


class BrawlView(TypedDict):
    round: int
    turn: int
    fighters: list[FighterView]


class CastView(TypedDict):
    faces: list[int]
    run: list[int]


class AnglerView(TypedDict):
    id: str
    snags: int
    hooked: int | None
    treasure: int | None
    landed: list[int]
    done: bool
    casts: list[CastView]
    may_cast: bool
    to_act: bool
    leeway: int
    # The catches that the one on the line may be moved to.
    rows: list[int]
    snag_chance: float


class PondView(TypedDict):
    blocks: int
    anglers: list[AnglerView]


class StandingOdds(TypedDict):
    summary: str
    chances: dict[str, float]


class CalledView(TypedDict):
    characteristics: list[str]
    subjects: list[str]
    place_gags: list[str]


class WaitingRoll(CalledView):
    character: str
    luck: bool
    dark: bool
    signatures: list[str]
    helpers: list[str]
    gifts: int
    gags: int
    fixed: CalledView
    declared: bool
    could_help: list[str]
    odds: StandingOdds | None
    reasons: str


class ForestView(TypedDict):
    next_block: list[str]
    next_secrets: NotRequired[list[str]]
    place: str
    seasons: list[SeasonView]
    brawl: BrawlView | None
    pond: PondView | None
    # By prompt.
    rolls: dict[str, list[WaitingRoll]]


def clock(forest: Forest) -> Clock:
    date, starts, number = forest.date, forest.calendar.starts, forest.today.season_number
    day_of_year, to_next_day = starts[number - 1] + date.day, BLOCKS - forest.time % BLOCKS
    return show_as(
        Clock,
        date,
        dark=forest.is_dark(date.block),
        weather=forest.weather.name,
        day_of_year=day_of_year,
        next_year=YEARS[(YEARS.index(date.year) + 1) % len(YEARS)],
        to_next_day=to_next_day,
        to_next_season=(starts[number] - day_of_year) * BLOCKS + to_next_day,
    )


def table(forest: Forest, seat: Seat) -> ForestView:
    whereabouts = dict.fromkeys(
        places.address(forest, forest.filed(each, "stages"), seat) for each in forest.party_stages
    )
    seasons = zip(SEASONS, forest.calendar.seasons, strict=True)
    shown = ForestView(
        next_block=schedule.forecast(forest, 1),
        place=" · ".join(filter(None, whereabouts)),
        seasons=[show_as(SeasonView, season, word=word) for word, season in seasons],
        brawl=_brawl(forest, forest.brawl, seat) if forest.brawl else None,
        pond=_pond(forest, forest.pond) if forest.pond else None,
        rolls={
            prompt.id: [_waiting_roll(forest, prompt, each) for each in prompt.characters]
            for prompt in forest.prompts.values()
            if prompt.kind == calls.CALLS.kind
        },
    )
    if seat.narrates:
        shown["next_secrets"] = events.coming(forest, 1, public=False)
    return shown


def _brawl(forest: Forest, brawl: Brawl, seat: Seat) -> BrawlView:
    waiting = [each.id for each in fighters.to_act(forest)]
    namesakes = characters_called(forest)
    shown = [
        show_as(
            FighterView,
            each,
            name=namesakes.get(each.id, each.name),
            foe=isinstance(each.figure, Note),
            mine=seat.narrates if isinstance(each.figure, Note) else seat.plays(each.figure),
            to_act=each.id in waiting,
            stance=brawl.stances.get(each.id, []),
            **({"to_hit": each.to_hit, "health": each.health} if each.shown or seat.narrates else {}),
        )
        for each in fighters.fighters(forest)
    ]
    return show_as(BrawlView, brawl, fighters=shown)


def _pond(forest: Forest, pond: Pond) -> PondView:
    return {"blocks": pond.blocks, "anglers": [_angler(forest, *each) for each in snags.anglers(forest)]}


def _angler(forest: Forest, adventurer: Adventurer, angler: Angler) -> AnglerView:
    may_cast = snags.may_cast(forest, adventurer, angler)
    return show_as(
        AnglerView,
        angler,
        id=adventurer.id,
        casts=[{"faces": faces, "run": snags.run_in(faces)} for faces in angler.casts],
        may_cast=may_cast,
        to_act=not angler.done and any([may_cast, angler.snags, angler.hooked, angler.treasure]),
        leeway=snags.leeway(forest, angler),
        rows=snags.rows_in_reach(forest, angler),
        snag_chance=float(snags.snag_chance(adventurer.snag_dice)),
    )


def _waiting_roll(forest: Forest, prompt: Prompt, roller: str) -> WaitingRoll:
    roll, odds = calls.as_it_stands(forest, prompt, roller), None
    try:
        question = roll.question(forest)
        chances = {result: float(chance) for result, chance in question.chances().items()}
        odds, reasons = StandingOdds(summary=question.summary(), chances=chances), question.reasons()
    except Refusal as refusal:
        reasons = refusal.reason
    return show_as(
        WaitingRoll,
        roll,
        fixed=show_as(CalledView, calls.fixed(prompt, roll)),
        declared=calls.declared(prompt, roller),
        could_help=[each.id for each in calls.could_help(forest, roll)],
        odds=odds,
        reasons=reasons,
    )
