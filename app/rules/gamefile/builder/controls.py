"""What a form is made of. A control shows one setting in some boxes, and reads it back from them."""

import json
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from hashlib import blake2b
from typing import Any

from app.rules.gamefile.line_numbers import Path

# What a browser sends, by name.
Posted = Mapping[str, Sequence[str]]
# Each value, with its words.
Options = Mapping[str, str]


def name_of(path: Path) -> str:
    """Not the path itself, since a browser rewrites some characters in a name."""
    return blake2b(json.dumps(path).encode(), digest_size=8).hexdigest()


def whole(typed: str) -> int | str:
    """Anything else is kept as it was typed, for the file's check to name."""
    plain = typed.replace("\N{MINUS SIGN}", "-")
    return int(plain) if re.fullmatch(r"[-+]?\d{1,15}", plain) else typed


def words_of(value: object) -> str:
    return "" if value is None else str(value)


@dataclass
class Box:
    """One input. `look` is line, text, number, tick, pick, chips or several."""

    look: str
    label: str
    held: list[str]
    options: Options = field(default_factory=dict)
    # Offered while typing.
    ideas: Sequence[str] = ()
    name: str = ""

    def __post_init__(self) -> None:
        self.held = [value for value in self.held if value]
        # A thousand rows may share one table of options, so it is copied only if it must be.
        if self.look in ("pick", "chips", "several") and any(it not in self.options for it in self.held):
            # What the file says stays on offer, even if it is a mistake.
            self.options = {**self.options, **{it: it for it in self.held if it not in self.options}}

    def sent(self, posted: Posted) -> list[str]:
        typed = (each.strip() for each in posted.get(self.name, self.held))
        return [each for each in typed if each]

    def changed(self, posted: Posted) -> bool:
        return sorted(self.sent(posted)) != sorted(self.sent({}))


@dataclass
class Control:
    path: Path
    boxes: list[Box]
    # Given what each box holds. None takes the setting out.
    read: Callable[..., object]
    hint: str = ""
    # A formula that its boxes stand for, which may be typed instead.
    formula: Box | None = None
    removable: bool = False
    mistakes: list[str] = field(default_factory=list)
    shape: str = "control"

    def __post_init__(self) -> None:
        for at, box in enumerate(self.boxes):
            box.name = name_of((*self.path, f"#{at}"))
        if self.formula:
            self.formula.name = name_of((*self.path, "#"))

    def changed(self, posted: Posted) -> bool:
        return any(box.changed(posted) for box in (*self.boxes, self.formula) if box)

    def value(self, posted: Posted) -> object:
        if self.formula and self.formula.changed(posted):
            return whole("".join(self.formula.sent(posted))) if self.formula.sent(posted) else None
        sent = [(box, box.sent(posted)) for box in self.boxes]
        return self.read(*(values if box.look == "several" else "".join(values) for box, values in sent))


@dataclass
class Adder:
    """Adds a part to the table or the list at `path`."""

    path: Path
    label: str
    # Given the name, the key made from it, and the kind that was picked.
    make: Callable[[str, str, str], object]
    # The label of the box for a name, if it takes one.
    naming: str = ""
    # Each kind's words, and a line about it.
    kinds: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    keyed: bool = False
    # Whether the new part has a form of its own to go to.
    opens: bool = False
    # Where in a list it goes.
    place: int | None = None
    # By its path, whatever else a new keyed part needs. It is given the same as `make`.
    also: Callable[[str, str, str], Mapping[Path, object]] = lambda *_: {}
    typed: str = ""
    kind: str = ""
    mistakes: list[str] = field(default_factory=list)
    shape: str = "adder"

    @property
    def name(self) -> str:
        return name_of((*self.path, "+"))


@dataclass
class Link:
    """To a part that has a form of its own."""

    path: Path
    label: str
    hint: str
    mistakes: list[str] = field(default_factory=list)
    shape: str = "link"


@dataclass
class Pager:
    """A search, and a pick of the page, above a long list."""

    path: Path
    boxes: list[Box]
    any_found: bool
    mistakes: list[str] = field(default_factory=list)
    shape: str = "pager"


@dataclass
class Group:
    """`shape` is plain, folded, or part: one that can be moved and removed."""

    path: Path
    label: str
    items: Sequence[Any]
    hint: str = ""
    shape: str = "plain"
    # Offers to turn a list of plain words into parts.
    detail: str = ""
    mistakes: list[str] = field(default_factory=list)
    # Folded, and left empty until it is opened.
    unfilled: bool = False

    @property
    def name(self) -> str:
        return name_of(self.path)

    def walk(self) -> Iterator["Group | Control | Adder | Link"]:
        yield self
        for item in self.items:
            yield from item.walk() if isinstance(item, Group) else [item]

    @property
    def amiss(self) -> bool:
        return any(item.mistakes for item in self.walk())
