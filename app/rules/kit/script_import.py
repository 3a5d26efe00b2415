"""Brings entries and events from files into the script. The table makes this move itself."""

from collections import defaultdict, deque
from collections.abc import Iterator
from itertools import count, product, repeat
from typing import Any

from pydantic import Field

from app.rules.drafts import peek
from app.rules.kit.dates import LONGEST_JUMP, Event
from app.rules.kit.world import AnyKitWorld
from app.rules.model import Id, Json, Line, Model, Name, Text
from app.rules.move import Move, Outcome
from app.rules.note_fields import NoteField, fields_of
from app.rules.prose.links import Index
from app.rules.turn import Turn
from app.rules.words import counted, listed, same_name
from app.rules.world import NARRATOR, Adventure, Note, PictureId, Pin, Share, in_order, put


class BroughtPin(Model):
    to: Line
    x: Share
    y: Share


class Brought(Model):
    """An entry as a file has it. What the file doesn't state is left unset, and stays as it is."""

    # Its file, and its row or heading there.
    source: str
    # What links call it, where that isn't its title.
    called: str = ""
    title: Name
    section: Id | None = None
    adventure: Name | None = None
    text: Text = ""
    secrets: Text = ""
    picture: PictureId | None = None
    archived: bool = False
    pins: list[BroughtPin] = Field(default_factory=list)
    # The game's own, already checked. In place of an entry's id they have its name.
    fields: Json = Field(default_factory=dict)


class BroughtAdventure(Model):
    title: Name
    archived: bool = False


class BroughtEvent(Model):
    title: Name
    text: Line = ""
    in_days: float = Field(ge=0, le=10**6)
    every_days: int = Field(default=0, ge=0, le=LONGEST_JUMP)


class ImportScript(Move[AnyKitWorld]):
    entries: list[Brought]
    adventures: list[BroughtAdventure] = Field(default_factory=list)
    events: list[BroughtEvent] = Field(default_factory=list)

    def apply(self, turn: Turn[AnyKitWorld]) -> Outcome:
        """The outcome's `lost` names the links of fields and pins that lead nowhere."""
        world, adventures = turn.world, self._adventures(turn)
        ranks = count(max((each.rank for each in peek(world.notes)), default=0) + 1)
        notes = []
        for entry, id in zip(self.entries, _matches(world, self.entries), strict=True):
            if id is None:
                id = turn.new_id()
                world.notes[id] = world.shape_of("notes")(id=id, title=entry.title, rank=next(ranks))
            notes.append(note := world.notes[id])
            # One that was renamed here keeps its new title.
            titled = {"title"} if same_name(entry.title) == same_name(note.title) else set()
            for field in entry.model_fields_set & {*titled, "text", "secrets", "picture", "archived"}:
                setattr(note, field, getattr(entry, field))
            note.section = entry.section or note.section
            note.adventure = adventures[same_name(entry.adventure)] if entry.adventure else note.adventure
        linker = _Linker(turn, self.entries, notes)
        for entry, note in zip(self.entries, notes, strict=True):
            linker.fill(entry, note)
        events = self._schedule(turn)
        self._tell(turn, events)
        return {"notes": [note.id for note in notes], "events": events, "lost": linker.lost}

    def _adventures(self, turn: Turn[AnyKitWorld]) -> dict[str, str]:
        """Ids by title, with those that are new put in."""
        ids = {same_name(each.title): each.id for each in list(peek(turn.world.adventures))[::-1]}
        named = [BroughtAdventure(title=each.adventure) for each in self.entries if each.adventure]
        for each in (*self.adventures, *named):
            if same_name(each.title) not in ids:
                adventure = Adventure(id=turn.new_id(), **each.model_dump())
                ids[same_name(each.title)] = put(turn.world.adventures, adventure).id
        return ids

    def _schedule(self, turn: Turn[AnyKitWorld]) -> list[str]:
        """One that is on the calendar already keeps its date, and isn't brought back if it is over."""
        world, ids = turn.world, []
        known = defaultdict(list)
        for event in sorted(in_order(world.events).values(), key=lambda event: event.over):
            known[same_name(event.title)].append(event)
        for each in self.events:
            if namesakes := known[same_name(each.title)]:
                event = namesakes.pop(0)
            else:
                at = world.time + max(1, round(each.in_days * world.TICKS))
                event = put(world.events, Event(id=turn.new_id(), title=each.title, at=at))
            event.text, event.every_days = each.text, event.every_days if event.over else each.every_days
            ids.append(event.id)
        return ids

    def _tell(self, turn: Turn[AnyKitWorld], events: list[str]) -> None:
        changed = turn.changed("notes")
        new = sum(note.id not in turn.before.notes for note in changed)
        counts = (
            (new, "new entry", "new entries"),
            (len(changed) - new, "changed entry", "changed entries"),
            (sum(id not in turn.before.events for id in events), "event", "events"),
        )
        brought = listed(counted(*each) for each in counts if each[0]) or "nothing new"
        turn.say(f"An import brings {brought} to the script.", "story", audience=NARRATOR)


def _sought(entry: Brought) -> list[tuple[str | None, ...]]:
    """The adventure, section and text of a namesake that it could stand for, closest first. None is any."""
    home, section, text = same_name(entry.adventure or ""), entry.section, entry.text
    alike = [(home, section, text), (home, section, None)]
    # These find an entry that has been filed elsewhere since, on either side.
    refiled = [(home, None, text), ("", None, text)] if text else alike
    return [*alike, (home, "notes", None), *refiled, (home or None, section, None)]


def _matches(world: AnyKitWorld, entries: list[Brought]) -> list[str | None]:
    """The entry of the script that each stands for, if any. None is matched twice."""
    homes = {each.id: same_name(each.title) for each in peek(world.adventures)}
    fitting: dict[object, deque[str]] = defaultdict(deque)
    for note in peek(world.notes):
        home = homes.get(note.adventure or "", "")
        for traits in product((home, None), (note.section, None), (note.text, None)):
            fitting["title", same_name(note.title), traits].append(note.id)
            for title in note.formerly:
                fitting["formerly", same_name(title), traits].append(note.id)
    titles = [same_name(entry.title) for entry in entries]
    found: dict[int, str] = {}
    taken = set()
    for by, sought in product(("title", "formerly"), zip(*map(_sought, entries), strict=True)):
        for at, key in enumerate(zip(repeat(by), titles, sought)):
            while at not in found and fitting.get(key):
                if (id := fitting[key].popleft()) not in taken:
                    found[at] = id
                    taken.add(id)
    return [found.get(at) for at in range(len(entries))]


class _Linker:
    """Fills in what may lead to another entry, once they all have ids."""

    def __init__(self, turn: Turn[AnyKitWorld], entries: list[Brought], notes: list[Note]) -> None:
        self.turn, self.index = turn, Index([*notes, *peek(turn.world.notes)])
        self.called = {same_name(each.called): note for each, note in zip(entries, notes, strict=True)}
        self.lost: list[Json] = []

    def fill(self, entry: Brought, note: Note) -> None:
        own = fields_of(type(note))
        for key, value in entry.fields.items():
            own[key].set(note, self._linked(entry, own[key], value) if own[key].links else value)
        if "pins" in entry.model_fields_set:
            pins = [Pin(to=to, x=pin.x, y=pin.y) for pin in entry.pins for to in self._ids(entry, [pin.to])]
            if pins != [pin for pin in note.pins.values() if pin.to in self.turn.world.notes]:
                note.pins = {self.turn.new_id(): pin for pin in pins}

    def _linked(self, entry: Brought, field: NoteField, names: Any) -> Any:
        ids = list(self._ids(entry, names))
        return ids if field.many else next(iter(ids), None)

    def _ids(self, entry: Brought, names: list[str]) -> Iterator[str]:
        for name in names:
            if note := self.called.get(same_name(name)) or self.index.find(name):
                yield note.id
            else:
                self.lost.append({"source": entry.source, "name": name})
