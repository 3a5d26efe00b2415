"""`{% fragment %}` marks lines of a page that are drawn again only when what they read has changed.

A fragment's key is made of the variables that it names, and of every variable and key of the view that it has
ever read by way of a block, an include or a macro. A sheet counts only by the keys that it has read of any.
One that reads what can't be compared is always drawn.
"""

import marshal
import re
import secrets
import sys
from collections.abc import Callable, Container, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from hashlib import blake2b
from typing import Any

from jinja2 import Undefined
from jinja2.utils import missing
from markupsafe import Markup

from app.table.caches.reads import note_read, noting_reads, reads_now
from app.table.caches.tracked_view import Sheet, View

# What one generation may weigh, and what a key adds to its text.
KEPT_BYTES, KEY_BYTES = 4_000_000, 1000
# Starts a line that names a fragment. Nobody's text can hold it.
MARK = f"\0{secrets.token_hex(6)} "
_MARKS = re.compile(f"{MARK}.*\n")
_PLAIN = frozenset({int, bool, float, Markup})


@dataclass(frozen=True, eq=False)
class _Site:
    """What a fragment has been seen to read. It is part of the key, so reading more makes a new one."""

    names: tuple[str, ...] = ()
    keys: tuple[str, ...] = ()
    of_sheets: tuple[str, ...] = ()
    # Not its address, which a later one may be given while a screen still holds this one's keys.
    number: int = field(default_factory=lambda: secrets.randbits(60))


@dataclass
class _Drawing:
    view: View
    # The fragments that the screen has already.
    held: Container[int]
    # What stands for a value in a key, by the value's id.
    tokens: dict[int, Hashable]
    # Those values, so that their ids aren't used again.
    met: list[object] = field(default_factory=list)
    # By a site's number, what it reads of the view. One in a loop is met many times.
    reads: dict[int, Hashable] = field(default_factory=dict)
    left_out: int = 0


class _IncomparableError(Exception):
    pass


_drawing: ContextVar[_Drawing | None] = ContextVar("drawing", default=None)
_UNSEEN = _Site()
_sites: dict[Hashable, _Site] = {}
# Helpers, and what is imported without context, which sees only its arguments. Each one's id is its token.
_constants: list[object] = []
_identities: dict[int, Hashable] = {}
# Two generations: when the young fills up it becomes the old, and what wasn't used since is dropped.
_young: dict[Hashable, str] = {}
_old: dict[Hashable, str] = {}
_young_bytes = 0


def constant(thing: Any) -> Any:
    """Fragments compare it by identity from now on, so it is never freed."""
    if id(thing) not in _identities and type(thing) is not str:
        _constants.append(thing)
        _identities[id(thing)] = id(thing)
    return thing


def is_constant(thing: object) -> bool:
    return id(thing) in _identities


for _each in (None, True, False, missing):
    constant(_each)


@contextmanager
def drawing(view: View, held: Container[int] = ()) -> Iterator[None]:
    """Inside, each fragment follows a line with its key and its length. A held one is that line alone."""
    token = _drawing.set(_Drawing(view, held, {id(view): ("view",), **view.parts}))
    try:
        yield
    finally:
        _drawing.reset(token)


def unmarked(page: str) -> str:
    return _MARKS.sub("", page)


def _token(value: Any, site: _Site, page: _Drawing) -> Hashable:
    token: Hashable
    if type(value) is Sheet:
        # Whatever is around this fragment depends on them too.
        note_read(value.source, *site.of_sheets)
        return "sheet", dict.get(value, "id"), value.digest_of_keys(site.of_sheets)
    if type(value) is list and value and type(value[0]) is Sheet:
        return "sheets", *[_token(each, site, page) for each in value]
    if type(value) in _PLAIN:
        # A screen knows a fragment by its key's hash, and -1 and -2 have the same one.
        token = type(value).__name__, str(value)
    elif isinstance(value, Undefined):
        token = id(missing)
    else:
        token = (value.digest() if isinstance(value, View) else _digest(value),)
    page.met.append(value)
    page.tokens[id(value)] = token
    return token


def _digest(value: Any) -> bytes:
    try:
        # marshal takes plain data only, so Markup is never mistaken for a user's text.
        return blake2b(marshal.dumps(value, 2), digest_size=16).digest()
    except ValueError:
        raise _IncomparableError from None


def _key(place: Hashable, site: _Site, values: tuple[object, ...], page: _Drawing) -> Hashable:
    known = page.tokens
    tokens = [
        value
        if type(value) is str
        else _identities.get(at := id(value)) or known.get(at) or _token(value, site, page)
        for value in values
    ]
    if (read := page.reads.get(site.number)) is None:
        read = page.reads[site.number] = tuple([_of_the_view(key, site, page) for key in site.keys])
    return place, site.number, read, *tokens


def _of_the_view(key: str, site: _Site, page: _Drawing) -> Hashable:
    view = page.view
    if key == "characters":
        return _token(dict.get(view, key), site, page)
    return view.digests.get(key) or view.digest(key)


def _keep(key: Hashable, text: str) -> None:
    global _young, _old, _young_bytes
    if key not in _young:
        _young[key] = text
        _young_bytes += sys.getsizeof(text) + KEY_BYTES
        if _young_bytes > KEPT_BYTES:
            _young, _old, _young_bytes = {}, _young, 0


def _trimmed(lines: str) -> str:
    # No more than one from the end, since an empty fragment inside this one has a blank line of its own.
    return lines.lstrip("\n").removesuffix("\n")


def drawn(
    place: Hashable,
    named: tuple[object, ...],
    variables: Callable[[tuple[str, ...]], list[object]],
    body: Callable[[], str],
) -> str:
    """`variables` gives the values of names, as the fragment's blocks and includes would find them."""
    page = _drawing.get()
    if page is None:
        return body()
    site = _sites.get(place, _UNSEEN)
    try:
        key = _key(place, site, (*named, *variables(site.names)) if site.names else named, page)
    except _IncomparableError:
        return f"\n{_trimmed(body())}\n"
    text: str | None
    if (name := hash(key)) in page.held:
        page.left_out += 1
        text = f"\n{MARK}{name}\n"
    elif (text := _young.get(key)) is None and (text := _old.get(key)):
        _keep(key, text)
    if text is None:
        left_out = page.left_out
        with noting_reads() as read:
            lines = _trimmed(body())
        known = site.names, site.keys, site.of_sheets
        of_any = read["sheet"].union(*[keys for source, keys in read.items() if type(source) is int])
        found = read["variables"], read["view"], of_any
        now = [keys.union(was) for keys, was in zip(found, known, strict=True)]
        try:
            if sum(map(len, now)) > sum(map(len, known)):
                names, keys, of_sheets = (tuple(sorted(each)) for each in now)
                site = _sites[place] = _Site(names, keys, of_sheets)
                key = _key(place, site, (*named, *variables(site.names)), page)
            text = f"\n{MARK}{hash(key)} {lines.count(chr(10)) + 1}\n{lines}\n"
            if left_out == page.left_out:
                _keep(key, text)
        except _IncomparableError:
            text = f"\n{lines}\n"
            note_read("sheet", *site.of_sheets)
    # A fragment around this one depends on them too.
    if (outer := reads_now.get()) is not None:
        outer["variables"].update(site.names)
        outer["view"].update(site.keys)
        if "characters" in site.keys:
            outer["sheet"].update(site.of_sheets)
    return text
