"""Tells a game session as Markdown: in order, scene by scene, from the entries that everyone heard."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from app.rules.common.journal.revisions import JOT, STARRED
from app.rules.common.sessions import tolls
from app.rules.common.sessions.happenings import DEED, OPEN_ROLL, PLACE, SCENE_OVER, UNNAMED, Happening
from app.rules.common.sessions.jumps import in_order
from app.rules.common.sessions.recap_facts import opening_in
from app.rules.common.sessions.sentences import sentences
from app.rules.kit.world import AnyWorld
from app.rules.model import TEXT_LENGTH
from app.rules.records.script import OF_NOTE
from app.rules.records.sessions import Day, GameSession
from app.rules.text.escaping import literal
from app.rules.words import counted, ended, heading, listed

# Of the lines that the rules wrote in one scene. What people wrote, saw or starred is never cut.
MOST_LINES = 30
PARAGRAPH = 4
# Headings for play with no name: between places, at one that players can't name, and anywhere else.
ON_THE_WAY, ELSEWHERE, LATER = "On the way", "Elsewhere", "Later"
# For a scene that has been hidden or deleted since.
HIDDEN = "Another scene"
CUT_SHORT = "\n\nThe rest is in the journal."


@dataclass(frozen=True)
class Evening:
    session: GameSession
    happenings: Sequence[Happening]
    # The changes of scene that still stood when it began.
    earlier: Sequence[Happening]
    # The game's time at its start, in words.
    began: str
    # The day that it ended on, or has reached.
    reached: Day | None


@dataclass(frozen=True)
class _Setting:
    name: str = ""
    otherwise: str = LATER


@dataclass
class _Scene:
    setting: _Setting
    happenings: list[Happening] = field(default_factory=list)


def tell(world: AnyWorld, evening: Evening) -> str:
    parts = [_opening(world, evening)]
    glimpsed: set[str] = set()
    for scene in _scenes(evening):
        paragraphs = list(filter(None, _paragraphs(world, scene, glimpsed)))
        if scene.happenings and (scene.setting.name or len(parts) > 1):
            parts.append(f"### {literal(scene.setting.name or scene.setting.otherwise)}")
        parts += paragraphs
    told = "\n\n".join(filter(None, [*parts, evening.session.addition.strip()]))
    # It must fit the field that it is rewritten in.
    return told if len(told) <= TEXT_LENGTH else told[: TEXT_LENGTH - len(CUT_SHORT)] + CUT_SHORT


def _opening(world: AnyWorld, evening: Evening) -> str:
    took_part = {*evening.session.party, *(one for each in evening.happenings for one in each.about)}
    names = [each.name for each in world.characters.values() if each.id in took_part]
    days = sum(each.number("days") for each in evening.happenings)
    length = f", over {counted(days, 'day')}" if days > 1 else ""
    tale = f"A tale of {literal(listed(names))}{length}." if names else ""
    return f"{tale} {_dateline(evening)}".strip()


def _dateline(evening: Evening) -> str:
    first, last = evening.session.first_day, evening.reached
    if first is None:
        # A session of an earlier release has only its entries' stamps.
        return f"*{literal(heading(evening.began))}.*" if evening.began else ""
    if last is None or last == first:
        # A table that has never turned a page of its calendar may not keep one.
        return literal(f"It takes place on {first.date}, {first.year}.") if first.counted else ""
    if first.year == last.year:
        return literal(f"It runs from {first.date} to {last.date}, {last.year}.")
    return literal(f"It runs from {first.date}, {first.year}, to {last.date}, {last.year}.")


def _settings(happenings: Sequence[Happening]) -> Iterator[_Setting]:
    """Where each leaves the story. A scene that the narrator chose lies over the party's place."""
    place = now = _Setting()
    for each in happenings:
        name = str(each.data.get("scene", "")).strip()
        if SCENE_OVER in each.data:
            now = place
        elif "scene" in each.data and OF_NOTE in each.data and PLACE not in each.data:
            now = _Setting(name) if name else _Setting(otherwise=HIDDEN)
        elif "scene" in each.data:
            nameless = ELSEWHERE if UNNAMED in each.data else ON_THE_WAY
            now = place = _Setting(name) if name else _Setting(otherwise=nameless)
        yield now


def _scenes(evening: Evening) -> list[_Scene]:
    happenings = _settled([*in_order(evening.happenings)])
    settings = [_Setting(), *_settings([*evening.earlier, *happenings])][len(evening.earlier) :]
    scenes = [_Scene(settings[0])]
    for each, setting in zip(happenings, settings[1:], strict=True):
        if setting != scenes[-1].setting and scenes[1:] and not scenes[-1].happenings:
            scenes.pop()
        if setting != scenes[-1].setting:
            before = scenes[-1].happenings
            # A place that is described, and then entered, opens its own scene.
            described = before and before[-1].describes(setting.name)
            scenes.append(_Scene(setting, [before.pop()] if described else []))
        scenes[-1].happenings += [each] * each.worth_telling + tolls.of(each)
    return scenes


def _settled(happenings: Sequence[Happening]) -> list[Happening]:
    """A roll that was held open is told once: what was done about it, and then how it stood in the end."""
    steps: dict[str, list[int]] = {}
    for at, each in enumerate(happenings):
        if OPEN_ROLL in each.data and DEED in each.data:
            steps.setdefault(str(each.data[OPEN_ROLL]), []).append(at)
    told = dict(enumerate(happenings))
    for *earlier, end in steps.values():
        before, last = [told.pop(at) for at in earlier], told[end]
        worth = any(each.worth_telling for each in (*before, last))
        told[end] = replace(
            last,
            text=" ".join([*(str(each.data[DEED]) for each in before), last.text]),
            data=last.data | {STARRED: any(each.starred for each in (*before, last))},
            notable=worth,
            changed=worth,
        )
    return list(told.values())


def _paragraphs(world: AnyWorld, scene: _Scene, glimpsed: set[str]) -> Iterator[str]:
    runs = [(leads, list(run)) for leads, run in groupby(scene.happenings, lambda each: each.leads)]
    said = [[] if leads else list(sentences(world, run)) for leads, run in runs]
    total = sum(map(len, said))
    room = total if total <= MOST_LINES else MOST_LINES - 1
    left_out = total - room
    for (leads, run), lines in zip(runs, said, strict=True):
        if leads:
            yield from (_lead(world, each, scene.setting.name, glimpsed) for each in run)
        kept, room = lines[:room], max(0, room - len(lines))
        yield from (" ".join(kept[at : at + PARAGRAPH]) for at in range(0, len(kept), PARAGRAPH))
    if left_out:
        yield f"The journal tells of {left_out:,} more things that happen here."


def _lead(world: AnyWorld, happening: Happening, scene: str, glimpsed: set[str]) -> str:
    text = literal(happening.text)
    if title := happening.title:
        opening = opening_in(world, happening.data)
        opening = "" if opening in glimpsed else opening
        glimpsed.add(opening)
        # A scene's title is its heading already.
        title = "" if happening.describes(scene) else f"**{literal(ended(title))}**"
        return f"{title} {literal(opening)}".strip()
    text = f"**{text}**" if happening.starred and JOT in happening.data else text
    writer = world.seats.get(happening.seat)
    signed = JOT in happening.data and not (writer and writer.narrates and world.narration == "on")
    return f"{text} — *{literal(happening.who)}*" if signed else text
