"""Brings notes and events from files into the script. The table makes this move itself."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import count
from typing import Literal

from pydantic import Field

from app.rules.common.script.folders import folder_at, names_down_to
from app.rules.common.script.note_fields import fields_of
from app.rules.common.script.origins import deletions, stamps
from app.rules.common.script.origins import events as brought_events
from app.rules.common.script.origins.brought import Brought, BroughtAdventure, BroughtEvent
from app.rules.common.script.origins.contents import PLAIN, blank_parts, parts_of, set_parts, titles_in
from app.rules.common.script.origins.filing import Filing
from app.rules.common.script.origins.matching import Match, Steps, ends_alike, matches, steps_of
from app.rules.common.script.overlaps import reconciled, set_apart
from app.rules.kit.world import AnyWorld
from app.rules.model import Json, Model, slim
from app.rules.move import Move, Outcome
from app.rules.records.audiences import NARRATOR
from app.rules.records.drafts import differing, peek
from app.rules.records.origins import Origin, Version, Waiting
from app.rules.records.record import in_order, put
from app.rules.text.links import Index
from app.rules.turn import Turn
from app.rules.words import counted, listed, same_name
from app.rules.world import Note

NoteEffect = Literal["new", "changed", "overlap", "same"]


class ImportScript(Move[AnyWorld]):
    notes: list[Brought]
    adventures: list[BroughtAdventure] = Field(default_factory=list)
    events: list[BroughtEvent] = Field(default_factory=list)

    def apply(self, turn: Turn[AnyWorld]) -> Outcome:
        """`notes` has an id for each note, or None for a new one that is skipped.

        `lost` names the links of fields and pins that lead nowhere, `kept` the events that differ,
        and `deleted` the sources that stay out because their notes were deleted.
        """
        found = matches(turn.before, self.notes)
        deleted = deletions.staying_out(turn.before, self.notes, found)
        for brought in deleted:
            brought.skipped = True
        notes = list(self._notes(turn, found))
        titles = self._add_folders(turn, found)
        filing = Filing(turn, self.notes, found)
        linker, blank = _Linker(turn, self.notes, notes), blank_parts(turn.world)
        for brought, note, match in zip(self.notes, notes, found, strict=True):
            if note is None or brought.skipped:
                continue
            parts = _stated(brought) | linker.parts(brought, note)
            if match:
                if match.sure:
                    self._part_with_a_namesake(turn, brought, note)
                follows = filing.is_due(brought, note)
                _Update(turn, brought, note, blank).make(parts, sure=match.sure)
                if follows and (match.sure or not note.unsettled):
                    note.adventure = filing.folder_for(brought)
                    note.released = note.released if note.released == note.adventure else None
            else:
                if (brought.placed or brought.folders) and not brought.adventure and brought.kind != "export":
                    note.adventure = filing.folder_for(brought)
                set_parts(turn, note, parts)
                if origin := note.origins[brought.kind].held:
                    origin.parts = parts
        for id, title in titles.items():
            turn.world.adventure(id).title = title
        events, kept = self._schedule(turn)
        self._tell(turn, events)
        ids = [note and note.id for note in notes]
        unsettled = [note.id for note in notes if note and note.unsettled]
        left = {"lost": linker.lost, "kept": kept, "deleted": [brought.source for brought in deleted]}
        return {"notes": ids, "unsettled": unsettled, "events": events, **left}

    def _notes(self, turn: Turn[AnyWorld], found: list[Match | None]) -> Iterator[Note | None]:
        """New ones are made first, so that any note may link to them."""
        world = turn.world
        ranks = count(max((each.rank for each in peek(world.notes)), default=0) + 1)
        marks = {stamps.mark_of(each) for each in peek(world.notes)}
        for brought, match in zip(self.notes, found, strict=True):
            if match or brought.skipped:
                yield world.notes[match.note] if match else None
                continue
            note = world.shape_of("notes")(id=turn.new_id(), title=brought.title, rank=next(ranks))
            held = _version(brought, {}, "" if brought.mark in marks else brought.mark)
            origin = note.origins[brought.kind] = Origin(held=held)
            _lighten(held, origin, note)
            marks.add(brought.mark)
            world.notes[note.id] = note
            yield note

    def _part_with_a_namesake(self, turn: Turn[AnyWorld], brought: Brought, note: Note) -> None:
        """The note's own file has come, so one that only might have been its file is another's."""
        origin = note.origins.get(brought.kind)
        if origin and origin.held and origin.waiting and origin.waiting.base is None:
            file = origin.waiting.file
            if not any(
                (each.path, each.within) == (file.path, file.within)
                for each in self.notes
                if each is not brought
            ):
                set_apart(turn, note, brought.kind)

    def _add_folders(self, turn: Turn[AnyWorld], found: list[Match | None]) -> dict[str, str]:
        """But not one whose notes are all here already: it may have been renamed.

        Each has the name that the files call it until they are filed. This gives their titles, by id.
        """
        added = {}
        wanted: dict[Steps, bool] = defaultdict(bool)
        for brought, match in zip(self.notes, found, strict=True):
            titles = tuple(map(same_name, titles_in(brought.adventure)))
            for depth in range(1, len(titles) + 1):
                wanted[titles[:depth]] |= not (match or brought.skipped)
        world = turn.world
        there = {
            (),
            *(tuple(map(same_name, names_down_to(world, each.id))) for each in peek(world.adventures)),
        }
        for each in self.adventures:
            path = [*each.within, each.called or each.title]
            titles = tuple(map(same_name, path))
            if titles not in there and titles[:-1] in there and wanted.get(titles, True):
                folder = world.adventure(folder_at(turn, path) or "")
                folder.archived, folder.reference = each.archived, each.reference
                there.add(titles)
                added[folder.id] = each.title
        return added

    def _schedule(self, turn: Turn[AnyWorld]) -> tuple[list[str], list[Json]]:
        """One that is on the calendar takes what its file changed, and isn't brought back if it is over."""
        world, ids, kept = turn.world, [], []
        known = defaultdict(list)
        for event in sorted(in_order(world.events).values(), key=lambda event: event.over):
            known[same_name(event.title)].append(event)
        for each in self.events:
            if namesakes := known[same_name(each.title)]:
                event = namesakes.pop(0)
                if not brought_events.update(world, event, each):
                    kept.append(each.show("title", "text", "every_days"))
            else:
                event = put(world.events, brought_events.new(world, turn.new_id(), each))
            ids.append(event.id)
        return ids, kept

    def _tell(self, turn: Turn[AnyWorld], events: list[str]) -> None:
        effects = Counter(effect_on(turn.before.notes.get(note.id), note) for note in turn.changed("notes"))
        counts = (
            (effects["new"], "new entry", "new entries"),
            (effects["changed"], "changed entry", "changed entries"),
            (effects["overlap"], "entry to settle", "entries to settle"),
            (sum(id not in turn.before.events for id in events), "event", "events"),
            (
                sum(id in turn.before.events for id in differing(turn.before.events, turn.world.events)),
                "changed event",
                "changed events",
            ),
        )
        brought = listed(counted(*each) for each in counts if each[0]) or "nothing new"
        turn.say(f"An import brings {brought} to the script.", "story", audience=NARRATOR)


def effect_on(was: Note | None, now: Note) -> NoteEffect:
    if was is None:
        return "new"
    if now.unsettled:
        return "overlap"
    moved = was.path and was.path != now.path
    return "changed" if moved or was.model_copy(update={"origins": now.origins}) != now else "same"


def _lighten(*made: Model) -> None:
    """An import makes thousands. They count every field as set, as they will once they are stored."""
    for each in made:
        each.model_fields_set.update(vars(each))
        slim(each)


def _stated(brought: Brought) -> Json:
    parts = brought.show(*(key for key in (*PLAIN, "adventure") if key in brought.model_fields_set))
    return {key: value for key, value in parts.items() if value or key not in ("section", "adventure")}


def _version(brought: Brought, parts: Json, mark: str) -> Version:
    stamp = stamps.short(brought.stamp)
    return Version(
        parts=parts, mark=mark, stamp=stamp, **brought.show("path", "within", "pictures", "vault_path")
    )


class _Update:
    """Merges a file into the note that it stands for. If anything overlaps, all of the file waits."""

    def __init__(self, turn: Turn[AnyWorld], brought: Brought, note: Note, blank: Json) -> None:
        self.turn, self.brought, self.note, self.blank = turn, brought, note, blank
        self.origin = note.origins.get(brought.kind) or Origin()
        self.is_own_export = brought.mark == stamps.own_mark(note)

    def make(self, parts: Json, *, sure: bool) -> None:
        brought, note, held = self.brought, self.note, self.origin.held
        file = _version(
            brought, parts, held.mark if sure and held and not self.is_own_export else brought.mark
        )
        if held and not brought.placed and ends_alike(steps_of(file.path), steps_of(held.path)) and sure:
            file.path = held.path
        base = self._base(file) if sure else None
        result = reconciled(self.turn.world, note, Waiting(file=file, base=base), self.blank)
        if result.disputed:
            note.origins[brought.kind] = Origin(held=held, waiting=Waiting(file=file, base=base))
            return
        set_parts(self.turn, note, result.agreed)
        # A file that waits is superseded by its own later state, but not by another export.
        waiting = self.origin.waiting
        waiting = waiting if waiting and self.is_own_export and waiting.file.stamp != file.stamp else None
        if result.agreed or not self.is_own_export or waiting is not self.origin.waiting:
            file.parts = (base or {}) | file.parts
            note.origins[brought.kind] = Origin(held=file, waiting=waiting)

    def _base(self, file: Version) -> Json | None:
        world, held = self.turn.world, self.origin.held
        if held and held.stamp == file.stamp:
            return held.parts
        if self.is_own_export:
            return stamps.as_exported(
                world, self.brought.stamp, parts_of(world, self.note), file.parts, self.blank
            )
        # Another campaign's later export knows nothing of what was written into its last one on the way.
        as_it_left = held and held.stamp == stamps.short(stamps.stamp_of(world, held.parts, self.blank))
        return held.parts if held and as_it_left else None


class _Linker:
    """Works out the parts that may lead to another note, once they all have ids."""

    def __init__(self, turn: Turn[AnyWorld], brought_notes: list[Brought], notes: list[Note | None]) -> None:
        self.index = Index([*filter(None, notes), *peek(turn.world.notes)])
        names = Counter(same_name(each.called) for each in brought_notes)
        self.called = {
            same_name(each.called): note
            for each, note in zip(brought_notes, notes, strict=True)
            if names[same_name(each.called)] == 1
        }
        self.lost: list[Json] = []

    def parts(self, brought: Brought, note: Note) -> Json:
        own, parts = fields_of(type(note)), {}
        for key, value in brought.fields.items():
            if not own[key].links:
                parts[key] = own[key].shape.dump_python(value, mode="json")
            elif (ids := list(self._ids(brought, note, value))) or not value:
                parts[key] = ids if own[key].many else next(iter(ids), None)
        if "pins" in brought.model_fields_set:
            parts["pins"] = [
                {"to": to, "x": pin.x, "y": pin.y}
                for pin in brought.pins
                for to in self._ids(brought, note, [pin.to])
            ]
        return parts

    def _ids(self, brought: Brought, within: Note, names: list[str]) -> Iterator[str]:
        for name in names:
            if note := self.called.get(same_name(name)) or self.index.around(within).find(name):
                yield note.id
            else:
                self.lost.append({"source": brought.source, "name": name})
