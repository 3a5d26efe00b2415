"""Time passes by the parts of a day. Conditions run out, and each day brings its changes."""

from pydantic import Field

from app.rules.gamefile.format.rolls import Unit
from app.rules.gamefile.playing.effects import Doing, run_conditions_down, working_out
from app.rules.gamefile.playing.standing import Standing
from app.rules.gamefile.playing.values import SheetValues
from app.rules.games.homebrew.file.definition import Definition
from app.rules.games.homebrew.once import sums_on
from app.rules.games.homebrew.world import Campaign, Hero
from app.rules.kit import events
from app.rules.move import Move
from app.rules.refusals import Refusal
from app.rules.turn import Turn
from app.rules.words import counted, heading, listed, plain

# Characters of formula that one move may work through: a few tenths of a second.
MOST_WORK = 1_500_000


def part_name(game: Definition, part: int) -> str:
    time = game.time
    return time.parts[part].name if time.parts else f"{time.unit} {part + 1}" if time.per_day > 1 else ""


def short_name(world: Campaign) -> str:
    """The first of a part goes unsaid, so a table that isn't counting them never sees them."""
    return f"{world.rules.time.short} {world.short_now + 1}" if world.short_now else ""


def _now(world: Campaign) -> str:
    return ", ".join(
        filter(None, (part_name(world.rules, world.part_now), short_name(world), str(world.today)))
    )


def when(world: Campaign) -> str:
    return heading(_now(world)) if world.has_dates else ""


def wear_off(turn: Turn[Campaign], passed: dict[Unit, int]) -> None:
    for id in [each.id for each in turn.before.characters.values() if each.conditions and not each.retired]:
        hero = turn.world.characters[id]
        standing = turn.world.standing(hero)
        if over := [
            label for unit, count in passed.items() for label in run_conditions_down(standing, unit, count)
        ]:
            turn.say(f"{hero.name} is no longer {listed(over)}.", about=[hero])
    for standing in (*turn.world.shared(turn.world.rules).values(), *turn.world.company):
        if over := [
            label for unit, count in passed.items() for label in run_conditions_down(standing, unit, count)
        ]:
            turn.say(f"{standing.name} is no longer {listed(over)}.")


def _live_through(turn: Turn[Campaign], heroes: list[Hero], days: int, work: int) -> int:
    """Day by day, until a day changes nothing. Gives the work that is left.

    A shared sheet changes once a day, by the numbers of the first of them.
    """
    world, game = turn.world, turn.world.rules
    own, common = (sums_on(game.time.daily, game.linked, on=on) for on in (False, True))
    living = [(world.standing(hero), own, [hero]) for hero in heroes]
    if common:
        anyone = living[0][0] if living else Standing(game, SheetValues(), linked=world.shared(game))
        living.append((anyone, common, []))
    was = [dict(standing.numbers) for standing, _, _ in living]
    cost = 300 + (len(game.time.daily) + 1) * sum(20 + len(step.formula) for _, step in game.running)
    cost += 30 * len(game.labels) + sum(map(len, game.time.daily.values()))
    for _ in range(days):
        if (work := work - cost * len(living)) < 0:
            raise Refusal("This game's daily changes take too long to work out. Pass fewer days at a time.")
        changed = False
        for first, sums, _ in living:
            standing = first.fresh()
            doing = Doing(standing, turn.dice, "a new day", standing.numbers)
            with working_out("a new day"):
                doing.change(sums)
            changed = changed or bool(doing.said)
        if not changed:
            break
    for (standing, sums, about), then in zip(living, was, strict=True):
        now = standing.fresh().numbers
        if moved := [f"{game.labels[key]} is now {plain(now[key])}" for key in sums if now[key] != then[key]]:
            text = f"{standing.name}: {listed(moved)}" if about else heading(listed(moved))
            turn.say(f"{text}.", about=about)
    return work


def pass_parts(turn: Turn[Campaign], parts: int, short: int = 0) -> None:
    """It ends at the start of a part, or so many `short` units into it."""
    world, time = turn.world, turn.world.rules.time
    shorts, world.short = parts * time.per_part - world.short_now + short, short
    days, world.part = divmod(world.part_now + parts, time.parts_a_day)
    news = turn.game.almanac.move_on(turn, days)
    opening = f"{counted(days, 'day')} later, it is" if parts >= time.parts_a_day else "It is"
    now = _now(world)
    turn.say(" ".join([f"{opening} {now}.", *news]), "time", notable=days > 0, data={"days": days}, date=now)
    wear_off(turn, {"round": 9999, "short": shorts, "part": parts, "day": days})
    work = MOST_WORK
    # With a shared sheet to change, each day must pass for everyone before the next.
    together = sums_on(time.daily, world.rules.linked)
    if days and time.daily:
        for heroes in [world.party] if together else [[hero] for hero in world.party]:
            work = _live_through(turn, heroes, days, work)
    events.fire_those_due(turn)


class Advance(Move[Campaign]):
    """Move on by some parts of a day; in a game whose days have no parts, by days."""

    without_narrator = "anyone"

    parts: int = Field(default=1, ge=1, le=1440)

    def apply(self, turn: Turn[Campaign]) -> None:
        pass_parts(turn, self.parts)


class AdvanceShort(Move[Campaign]):
    """Move on by the game's short unit, such as a turn. Enough of them make a part of the day."""

    without_narrator = "anyone"

    count: int = Field(default=1, ge=1, le=1440)

    def apply(self, turn: Turn[Campaign]) -> None:
        world, time = turn.world, turn.world.rules.time
        if not time.short:
            raise Refusal("This game has no short unit of time. Name one under [time] in its file.")
        parts, short = divmod(world.short_now + self.count, time.per_part)
        if parts:
            pass_parts(turn, parts, short)
            return
        world.short = short
        turn.say(f"It is {_now(world)}.", "time", data={"days": 0}, date=_now(world))
        wear_off(turn, {"round": 9999, "short": self.count})
