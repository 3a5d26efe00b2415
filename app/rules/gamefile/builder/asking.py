"""Makes the controls for the settings of one part of a draft."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from app.rules.gamefile.builder.controls import Adder, Box, Control, Group, Options, whole, words_of
from app.rules.gamefile.builder.data import JUST, called, get, steps
from app.rules.gamefile.builder.renaming import is_settled
from app.rules.gamefile.line_numbers import Path
from app.rules.model import Json
from app.rules.words import heading

FULL = "full"


def _or_empty(read: Callable[..., object], typed: str) -> object:
    return read(typed) if typed else ""


@dataclass(frozen=True)
class Ask:
    data: Json
    path: Path = ()
    # The numbers of the coded game's sheet that house fields join, with their labels.
    given: Mapping[str, str] = field(default_factory=dict)
    house: bool = False
    # The file that the table plays by, if any.
    in_play: Json = field(default_factory=dict)

    def at(self, *path: str | int) -> "Ask":
        return replace(self, path=(*self.path, *path))

    @property
    def top(self) -> "Ask":
        return replace(self, path=())

    @property
    def book(self) -> "Ask":
        """The sheet that this is a part of. A character's is the top of the file."""
        return replace(self, path=self.path[:2] if self.path[1:] and self.path[0] == "sheets" else ())

    def __getitem__(self, setting: str) -> Any:
        return get(self.data, (*self.path, setting))

    @property
    def called(self) -> str:
        return heading(called(self.data, self.path))

    def each(self, setting: str) -> list["Ask"]:
        return [self.at(setting, step) for step in steps(self.data, *self.path, setting)]

    def named(self, setting: str, *kinds: str) -> dict[str, str]:
        """The parts under a setting, by key. With `kinds`, only those of these."""
        return {str(it.path[-1]): it.called for it in self.each(setting) if not kinds or it["kind"] in kinds}

    def listed(self, setting: str) -> list[str]:
        held = self[setting] if isinstance(self[setting], list) else []
        return [str(each.get("name", "") if isinstance(each, dict) else each) for each in held]

    def said_by_others(self, setting: str) -> list[str]:
        """What this part's neighbours give for a setting, such as the tabs so far."""
        others = self.top.at(*self.path[:-2]).each(str(self.path[-2]))
        return list(dict.fromkeys(it[setting] for it in others if isinstance(it[setting], str)))

    def name_and_hint(self, hint: str = "A few words under it") -> list[Control]:
        return [self.line("label", "Name", usual=self.called), self.line("hint", "Hint", hint)]

    def formerly(self, gone: Options) -> list[Control]:
        """`gone` are the parts that the table plays by and that the draft has dropped."""
        pick = self.pick("formerly", "Takes over what was held in", {"": "Nothing", **gone})
        return [pick] * bool(gone or self["formerly"])

    def _one(self, setting: str, box: Box, read: Callable[[Any], object], hint: str) -> Control:
        return Control((*self.path, setting), [box], read, hint)

    def line(
        self, setting: str, label: str, hint: str = "", usual: str = "", ideas: Sequence[str] = ()
    ) -> Control:
        box = Box("line", label, [words_of(self[setting]) or usual], ideas=ideas)
        return self._one(setting, box, lambda typed: typed or None, hint)

    def text(self, setting: str, label: str, hint: str = "") -> Control:
        return self._one(setting, Box("text", label, [words_of(self[setting])]), lambda it: it or None, hint)

    def number(self, setting: str, label: str, hint: str = "", ideas: Sequence[str] = ()) -> Control:
        """A whole number, or a formula where the file takes one."""
        box = Box("line", label, [words_of(self[setting])], ideas=ideas)
        return self._one(setting, box, lambda typed: whole(typed) if typed else None, hint)

    def amount(
        self, setting: str, label: str, full: object, hint: str = "", ideas: Sequence[str] = ()
    ) -> Control:
        """A number for a counter. `full` is the formula for its highest, which the box has as a word."""
        if not isinstance(full, str):
            return self.number(setting, label, hint, ideas)
        held = FULL if self[setting] == full else words_of(self[setting])
        box = Box("line", label, [held], ideas=[FULL, *ideas])
        return self._one(
            setting,
            box,
            lambda typed: full if typed.casefold() == FULL else whole(typed) if typed else None,
            hint,
        )

    def decimal(self, setting: str, label: str, hint: str = "") -> Control:
        def read(typed: str) -> object:
            if re.fullmatch(r"\d{1,9}[.,]\d{1,9}", typed):
                return float(typed.replace(",", "."))
            return whole(typed) if typed else None

        return self._one(setting, Box("line", label, [words_of(self[setting])]), read, hint)

    def numbers(self, setting: str, label: str, hint: str = "") -> Control:
        def read(typed: str) -> object:
            return [whole(each) for each in re.split(r"[,\s]+", typed) if each] or None

        return self._one(setting, Box("line", label, [", ".join(self.listed(setting))]), read, hint)

    def lines(self, setting: str, label: str, hint: str = "") -> Control:
        def read(typed: str) -> object:
            return [each.strip() for each in typed.split("\n") if each.strip()] or None

        box = Box("text", label, ["\n".join(self.listed(setting))])
        return self._one(setting, box, read, f"One on each line. {hint}".strip())

    def words(self, setting: str, label: str, known: Options | Sequence[str], hint: str = "") -> Control:
        """Names that may be typed, or picked from those `known`."""
        typed, held = self.lines(setting, label, hint), self.listed(setting)
        labels = known if isinstance(known, Mapping) else {name: name for name in known}
        if not (spare := {name: words for name, words in labels.items() if name not in held}):
            return typed
        boxes = [*typed.boxes, Box("pick", f"{label}: add …", [], {"": "Pick one", **spare})]
        return Control(typed.path, boxes, lambda lines, picked: typed.read(f"{lines}\n{picked}"), typed.hint)

    def tick(self, setting: str, label: str, hint: str = "", *, usual: bool = False) -> Control:
        box = Box("tick", label, ["on" if (usual if self[setting] is None else self[setting]) else ""])
        return self._one(setting, box, lambda on: None if bool(on) == usual else bool(on), hint)

    def pick(self, setting: str, label: str, options: Options, hint: str = "", look: str = "pick") -> Control:
        """The first option is what the file means when it doesn't say."""
        box = Box(look, label, [words_of(self[setting]) or next(iter(options))], options)
        return self._one(setting, box, lambda picked: picked or None, hint)

    def several(self, setting: str, label: str, options: Options, hint: str = "") -> list[Control]:
        box = Box("several", label, self.listed(setting), options)
        return [self._one(setting, box, lambda picked: picked or None, hint)] if box.options else []

    def sums(
        self,
        setting: str,
        label: str,
        options: Options,
        start: Callable[[str], object],
        ideas: Sequence[str] = (),
        full: Callable[[str], object] = lambda _: None,
    ) -> list[Control]:
        """A number for each of some fields. `label` has {} where a field's name goes."""
        held, inner = self[setting] if isinstance(self[setting], dict) else {}, self.at(setting)
        rows = [
            # An emptied box stays, since it is about to be typed in.
            replace(row, read=partial(_or_empty, row.read), removable=True)
            for key in held
            for row in [inner.amount(key, label.format(options.get(key, key)), full(key), "", ideas)]
        ]
        spare = {key: words for key, words in options.items() if key not in held}
        box = Box("pick", label.format("…"), [], {"": "Pick one", **spare})
        adding = self._one(setting, box, lambda key: {**held, key: start(key)}, "")
        # It goes first when a form is read, so that it can't undo what was typed in the rows.
        return [*rows, *[adding] * bool(spare)]

    def parts(self, setting: str, form: Callable[["Ask"], Sequence[Any]]) -> list[Group]:
        return [Group(it.path, it.called, form(it), shape="part") for it in self.each(setting)]

    def adder(self, setting: str, label: str, make: Callable[[str, str, str], object], **more: Any) -> Adder:
        return Adder((*self.path, setting), label, make, **more)

    def rows(
        self,
        setting: str,
        label: str,
        one: str,
        form: Callable[["Ask"], Sequence[Any]],
        detail: str,
        hint: str = "",
    ) -> Group:
        """Plain words, one on each line, until any has more to it or something hangs on its name."""
        path, held = (*self.path, setting), self[setting]
        plain = not isinstance(held, list) or all(isinstance(each, str) for each in held)
        if plain and not is_settled(self.data, self.in_play, path):
            return Group(path, "", [self.lines(setting, label, hint)], detail=detail if held else "")
        adder = self.adder(
            setting,
            f"Add {one}",
            lambda name, *_: {JUST[setting]: name} if detail else name,
            naming=heading(one),
        )
        return Group(path, label, [*self.parts(setting, form), adder])

    def names(self, setting: str, label: str, one: str, hint: str = "") -> Group:
        """Of things that have nothing but a name."""
        return self.rows(setting, label, one, lambda it: [it.line("name", "Called")], "", hint)

    def more(self, label: str, *items: Any) -> Group:
        return Group((*self.path, label), label, items, shape="folded")
