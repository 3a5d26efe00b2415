"""One step of building: what was typed goes into the draft, and then whatever was tapped is done."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Literal

from app.rules.gamefile.builder.asking import Ask
from app.rules.gamefile.builder.controls import Adder, Box, Control, Group, Posted
from app.rules.gamefile.builder.data import JUST, called, get, key_for, put, shift, steps
from app.rules.gamefile.builder.folding import LARGEST_FORM, fold, weight
from app.rules.gamefile.builder.following import tags_of
from app.rules.gamefile.builder.forms import form_at, home_of, taken_keys
from app.rules.gamefile.builder.mending import box_of, has_box, nearest, said, trail
from app.rules.gamefile.builder.paging import page
from app.rules.gamefile.builder.part_forms.sections import Section
from app.rules.gamefile.builder.renaming import keep_apart, named_lists, rename, rename_tags
from app.rules.gamefile.builder.toml_writing import moved, rewritten
from app.rules.gamefile.checking.size import refuse_unwieldy
from app.rules.gamefile.files import parsed
from app.rules.gamefile.line_numbers import Path
from app.rules.gamefile.mistakes import Mistake, Mistaken
from app.rules.model import Json
from app.rules.refusals import Refusal
from app.rules.words import ended, heading

Verb = Literal["", "open", "mend", "add", "remove", "up", "down", "detail"]
# These have no form of settings, and work on a file that can't be read.
PLAIN_PLACES = (("start",), ("file",), ("play",), ("mend",))
# In the path of a box that renames a tag, which has no one place in the file.
TAGS = "#tags"


@dataclass
class Draft:
    text: str
    at: Path
    sections: Mapping[str, Section]
    given: Mapping[str, str] = field(default_factory=dict)
    house: bool = False
    # The text of the file that the table plays by, if any.
    in_play: str = ""
    # What was just taken away, and the text that had it.
    gone: str = ""
    before: str = ""
    trouble: str = ""
    # The adder that was tapped with no name given.
    unnamed: Path | None = None
    # By its box's path, a name that can't be taken yet, and why.
    held_back: dict[Path, tuple[str, str]] = field(default_factory=dict)
    # What a long list turns its page to: the part that was just added, moved or left, or a mistake.
    wanted: Path | None = None
    # The setting whose mistake was tapped.
    mending: Path | None = None
    uploaded: bool = False

    @property
    def above(self) -> Path:
        """The form that lists this one."""
        return home_of(self.at[:-1], self.sections)

    @cached_property
    def _playing(self) -> Json:
        return parsed(self.in_play)

    @property
    def _has_forms(self) -> bool:
        with suppress(Mistaken):
            refuse_unwieldy(self.text)
            return True
        return False

    def _top(self, data: Json) -> Ask:
        return Ask(data, (), self.given, self.house, self._playing)

    def _form_at(self, at: Path) -> Group:
        refuse_unwieldy(self.text)
        form = form_at(self._top(data := parsed(self.text)), at, self.sections)
        things = {("items",): at, ("lists", *at[1:2]): (*at, "entries")}.get(at)
        if things and (tags := tags_of(data, things)):
            boxes = [
                Control((*things, TAGS, place, "name"), [Box("line", f"Tag {place + 1}", [tag])], str)
                for place, tag in enumerate(tags)
            ]
            fold = Group((*things, TAGS), "Rename a tag", boxes, "It changes wherever it is used.", "folded")
            form.items = [*form.items, fold]
        return form

    def form(self) -> Group | None:
        """Moves `at` to somewhere that there is."""
        if self.at in PLAIN_PLACES:
            return None
        with suppress(Mistaken):
            if self.at and self.at[0] in self.sections:
                form = self._form_at(self.at)
                self.at = form.path or self.at[:1]
                return form
        self.at = ("file",)
        return None

    def step(self, posted: Posted, verb: Verb, path: Path) -> None:
        if form := self.form():
            old = parsed(self.text)
            data = deepcopy(old)
            changed = [it for it in form.walk() if isinstance(it, Control) and it.changed(posted)]
            names: dict[Path, dict[int, str]] = {each: {} for each in named_lists(data)}
            # What holds others goes first, so that it can't undo what was typed in them.
            for control in sorted(changed, key=lambda it: len(it.path)):
                match control.path:
                    case (*among, int(at), "name") if tuple(among) in names or among[-1:] == [TAGS]:
                        names.setdefault(tuple(among), {})[at] = str(control.value(posted) or "")
                    case ("turns" | "map" as switched, _, *_) if switched not in data:
                        pass
                    case _:
                        put(data, control.path, control.value(posted))
            self._rename(data, names, keep_typed=not verb)
            try:
                self.text = rewritten(self.text, old, data)
                if verb not in ("", "open", "mend"):
                    self._do(form, parsed(self.text), data, posted, verb, path)
            except Refusal as refusal:
                self.trouble = refusal.reason
        if verb == "open":
            self.wanted, self.at = self.at, path
        elif verb == "mend":
            self.wanted = self.mending = path
            self.at = home_of(path, self.sections)

    def _rename(self, data: Json, names: Mapping[Path, Mapping[int, str]], *, keep_typed: bool) -> None:
        """After a tap, a box may be another thing's, so what was typed in it isn't kept."""
        self.held_back = {}
        for path, typed in names.items():
            if path[-1] == TAGS:
                wrong = rename_tags(data, path[:-1], typed)
            else:
                wrong = rename(data, self._playing, path, typed) if typed else {}
            self.held_back |= {
                (*path, at, "name"): (typed[at], why) for at, why in wrong.items() if keep_typed
            }
        if any(names.values()):
            keep_apart(data)

    def _do(self, form: Group, old: Json, data: Json, posted: Posted, verb: Verb, path: Path) -> None:
        here = [it for it in form.walk() if it.path == path]
        adder = next((it for it in here if isinstance(it, Adder)), None)
        there = bool(here and path) and path[-1] in steps(data, *path[:-1])
        movable = there and any(it.shape in ("part", "link") for it in here)
        if verb == "add" and adder:
            self._add(data, adder, posted)
            keep_apart(data)
        elif verb == "remove" and (
            movable or (there and any(getattr(it, "removable", False) for it in here))
        ):
            self.gone, self.before = f"{heading(called(data, path))} is removed.", self.text
            put(data, path, None)
            self.at = self.above if path == self.at else self.at
        elif verb in ("up", "down") and movable:
            shift(data, path, by := -1 if verb == "up" else 1)
            self.text = moved(self.text, old, data, path, by)
            self.wanted = (*path[:-1], path[-1] + by) if isinstance(path[-1], int) else path
            return
        elif verb == "detail" and there and path[-1] in JUST and isinstance(held := get(data, path), list):
            put(data, path, [{JUST[path[-1]]: it} if isinstance(it, str) else it for it in held])
        self.text = rewritten(self.text, old, data)

    def _add(self, data: Json, adder: Adder, posted: Posted) -> None:
        name, kind = _typed_at(adder, posted)
        if adder.naming and not name:
            self.unnamed = adder.path
            return
        held, top = get(data, adder.path), self._top(data)
        step: str | int
        if adder.keyed:
            step = key_for(name, [*steps(data, *adder.path), *taken_keys(top.at(*adder.path))])
            put(data, (*adder.path, step), adder.make(name, step, kind))
            for path, part in adder.also(name, step, kind).items():
                put(data, path, part)
        else:
            held = list(held) if isinstance(held, list) else []
            step = len(held) if adder.place is None else adder.place
            held.insert(step, adder.make(name, "", kind))
            put(data, adder.path, held)
        self.wanted = (*adder.path, step)
        if adder.opens:
            self.at = (*adder.path, step)

    def filled_in(self, posted: Posted, added: Path | None, mistakes: Sequence[Mistake]) -> Group | None:
        """The form to show, with each mistake beside the nearest thing that it is about."""
        form = self.form()
        items = list(form.walk()) if form else []
        for it in items:
            if isinstance(it, Adder):
                it.typed, it.kind = _typed_at(it, {} if added == it.path != self.unnamed else posted)
                it.mistakes += ["Give it a name first."] * (it.path == self.unnamed)
            elif isinstance(it, Control) and it.path in self.held_back:
                typed, why = self.held_back[it.path]
                it.boxes[0].held, it.mistakes = [typed], [why]
        if form:
            for mistake in mistakes:
                homes = (home_of(mistake.path, self.sections), home_of(mistake.path[:1], self.sections))
                here = any(home[: len(self.at)] == self.at for home in homes)
                if here and (near := nearest(form, box_of(mistake, form))):
                    near.mistakes.append(said(mistake, parsed(self.text), form))
            page(form, posted, self.wanted)
            fold(form, posted, self.wanted)
            if weight(form) > LARGEST_FORM:
                self.at, self.trouble = ("file",), "That part is too large for a form. Edit it in the text."
                return None
        return form

    def signposts(self, mistakes: Sequence[Mistake]) -> list[Json]:
        """For each mistake, the way to its box. One that has no box is mended in the file's text."""
        form_of = lru_cache(maxsize=1)(self._form_at)
        found = []
        for mistake in mistakes:
            path, home = mistake.path, home_of(mistake.path, self.sections)
            to, where, text = None, [mistake.place], ended(heading(mistake.text))
            if home[0] in self.sections and path[0] not in ("format", "version") and self._has_forms:
                data, form = parsed(self.text), form_of(home)
                holder = [heading(called(data, home[:2]))] * (len(home) > 2)
                if not mistake.stray and has_box(form, data, path):
                    to, text = box_of(mistake, form), said(mistake, data, form)
                    where = [*holder, *trail(form, to)]
                else:
                    where = [*holder, *trail(form, path), f"“{path[-1]}”"[:42]]
            found.append({"line": mistake.line, "to": to, "where": " › ".join(where), "text": text})
        return found


def _typed_at(adder: Adder, posted: Posted) -> tuple[str, str]:
    name, kind = ("".join(posted.get(adder.name + each, ())[:1]).strip() for each in ("", "kind"))
    return name, kind if kind in adder.kinds else next(iter(adder.kinds), "")
