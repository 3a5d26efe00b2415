"""Reads the journal, always through one seat's ears."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cache
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    Row,
    Select,
    and_,
    bindparam,
    case,
    exists,
    func,
    literal,
    or_,
    select,
    tuple_,
)
from sqlalchemy.orm import aliased

from app.rules import turn
from app.rules.common.journal.revisions import JOT, STARRED
from app.rules.common.sessions.happenings import DEED, PLACE, SCENE_OVER, TOLLS
from app.rules.dice.source import Throw
from app.rules.model import Json
from app.rules.records.audiences import EVERYONE, WHISPERED, private
from app.rules.records.changes import overlap
from app.rules.records.script import OF_NOTE, SHOWING, WAS_SECRET
from app.rules.refusals import Missing
from app.rules.seats import Seat
from app.store import models
from app.store.models import HAS_SCENE, Entry, Move, Note
from app.table.journal import search
from app.table.journal.entries import HOUSEKEEPING, TAIL, Tail, shown_to
from app.table.journal.overhearing import WITHDRAWN, as_heard

LONGEST_PAGE = 200
# How far a refused undo looks for the entry in its way.
LOOK_BACK = 200
# In moves, how far back a whisper that may be unread is looked for: more than an evening's worth.
WHISPERS_LAST = 1000

_ADDRESSED = (
    select(Entry.__table__, Move.name, Move.seat, Move.who, Move.at, Move.override)
    .add_columns(Move.undo_by, Move.undone, Move.undoes)
    .join(Move, and_(Move.campaign_id == Entry.campaign_id, Move.number == Entry.move))
    .where(
        Entry.campaign_id == bindparam("campaign"),
        or_(
            Entry.audience.in_([bindparam(f"audience{n}") for n in range(4)]),
            # No LIKE with a parameter, which makes SQLite prepare the whole query again at every use.
            func.substr(Entry.audience, 1, len(WHISPERED)) == bindparam("whispers"),
        ),
    )
)
_ITS_NOTE = func.json_extract(Entry.data, f"$.{OF_NOTE}")


def _its_note_is_open_to(knower: ColumnElement[str]) -> ColumnElement[bool]:
    """`knower` is a word of the note's `revealed_to`, in its JSON quotes."""
    showing = func.json_extract(Note.body, literal("$.showings.").concat(knower))
    return exists().where(
        Note.campaign_id == Entry.campaign_id,
        Note.id == _ITS_NOTE,
        func.instr(func.json_extract(Note.body, "$.revealed_to"), knower) > 0,
        showing.is_not_distinct_from(func.json_extract(Entry.data, f"$.{SHOWING}")),
    )


_IN_THE_OPEN = and_(
    or_(Move.undone.is_(False), func.json_extract(Entry.data, f"$.{WAS_SECRET}").is_(None)),
    or_(_ITS_NOTE.is_(None), _its_note_is_open_to(literal(f'"{EVERYONE}"'))),
    ~WITHDRAWN,
)
# Hiding a note again takes with it the entries that named it. The narrator keeps them, as secrets.
_HEARD = _ADDRESSED.add_columns(_IN_THE_OPEN.label("in_the_open")).where(
    or_(bindparam("whispers") != "", _IN_THE_OPEN, _its_note_is_open_to(bindparam("knower")))
)
_STANDING = and_(Move.undone.is_(False), Move.undoes.is_(None))
_NEWEST = _HEARD.order_by(Entry.move.desc(), Entry.line.desc()).limit(bindparam("limit"))
_TAIL = _NEWEST.where(Entry.kind != "edit")
# In the index's own order, so that a search stops at a page's worth.
_FOUND = (
    _HEARD.join(search.INDEX, search.INDEX.c.entry == Entry.id)
    .order_by(search.INDEX.c.rowid.desc())
    .limit(bindparam("limit"))
)
# A move's first line: its later ones may be events, dated to when they fell due.
_IN_SESSION = _HEARD.where(Entry.session == bindparam("session"), Entry.line == 0).limit(1)


def _has(key: str) -> ColumnElement[bool]:
    return func.json_extract(Entry.data, f"$.{key}").is_not(None)


_PUBLIC = and_(Entry.audience == EVERYONE, _IN_THE_OPEN)
# For recaps, which keep of a row that isn't `public` only that the scene changed.
_STORY = (
    select(Entry.session, Entry.kind, Entry.text, Entry.about, Entry.data, Entry.notable, Entry.move)
    .add_columns(Entry.time, Move.seat, Move.who, _PUBLIC.label("public"), _ITS_NOTE.label("note"))
    .add_columns(case((Entry.kind == "roll", Move.changes)).label("changes"))
    .join(Move, and_(Move.campaign_id == Entry.campaign_id, Move.number == Entry.move))
    .where(Entry.campaign_id == bindparam("campaign"))
)
_CHANGES_SCENE = and_(HAS_SCENE, or_(Entry.audience == EVERYONE, _has(SCENE_OVER)))
_SCENE_BEFORE = (
    _STORY.where(_CHANGES_SCENE, Entry.move < bindparam("start"), _STANDING)
    .order_by(Entry.move.desc(), Entry.line.desc())
    .limit(1)
)
_PLACE_BEFORE = _SCENE_BEFORE.where(~_has(SCENE_OVER), or_(_has(PLACE), ~_has(OF_NOTE)))
_SEQUEL, _ITS_MOVE = aliased(Entry), aliased(Move)
_UNCORRECTED = ~exists().where(
    _SEQUEL.campaign_id == Entry.campaign_id,
    _SEQUEL.follows == Entry.id,
    or_(_SEQUEL.audience == EVERYONE, _SEQUEL.audience == Entry.audience),
    _ITS_MOVE.campaign_id == _SEQUEL.campaign_id,
    _ITS_MOVE.number == _SEQUEL.move,
    _ITS_MOVE.undone.is_(False),
)
_OF_SESSION = _STORY.where(Entry.session == bindparam("session")).order_by(Entry.move, Entry.line)
_MARKED = or_(Entry.notable, *map(_has, (STARRED, "event", DEED, TOLLS)))
_TOLD_OF_SESSION = _OF_SESSION.where(or_(_CHANGES_SCENE, and_(_MARKED, _PUBLIC)), _STANDING, _UNCORRECTED)
_NOTES_NAMED = (
    select(_ITS_NOTE)
    .where(Entry.campaign_id == bindparam("campaign"), Entry.session == bindparam("session"))
    .distinct()
)
_EDITS = _NEWEST.where(Entry.kind == "edit", Entry.move > bindparam("since"))
_OWN_EDITS = _EDITS.where(Move.seat == bindparam("seat"))
_WHISPERS = _NEWEST.where(
    Entry.move > bindparam("since"),
    Entry.audience != EVERYONE,
    *(func.json_extract(Entry.data, f"$.{key}").is_not(None) for key in (JOT, "to")),
    Move.seat != bindparam("seat"),
    _STANDING,
)
_SEQUELS = _HEARD.where(Entry.follows.in_(bindparam("followed", expanding=True)))


@dataclass(frozen=True)
class Filter:
    character: str | None = None
    kind: str | None = None
    session: str | None = None
    edits: bool = True
    # Only what is notable, and not undone.
    notable: bool = False
    # Only entries whose game time, in words, holds this.
    when: str | None = None
    # Only entries whose game time, as a number, is in this range.
    times: range | None = None
    # Only entries later than this one; and none later than that.
    after: str | None = None
    until: str | None = None
    housekeeping: bool = True
    # Only entries that hold all of these words.
    words: str = ""
    # Only these entries.
    ids: Collection[str] | None = None


@dataclass(frozen=True)
class SeatHistory:
    connection: Connection
    campaign: str
    seat: Seat

    def tail(self) -> Tail:
        rows = self._rows(_TAIL, TAIL)
        since = rows[0].move if rows else 0
        edits = shown_to(self.seat, self._rows(_OWN_EDITS, seat=self.seat.id, since=since))
        told = self._rows(_WHISPERS, TAIL, seat=self.seat.id, since=since - WHISPERS_LAST)
        entries, whispers = shown_to(self.seat, rows), shown_to(self.seat, told)
        return Tail(self.seat, entries, next(iter(edits), None), whispers)

    def one(self, entry: str) -> Json:
        return self._shown([self._row(entry)])[0]

    def page(self, limit: int, before: str | None, only: Filter) -> list[Json]:
        query = _NEWEST if only.edits else _TAIL
        if only.words.strip():
            query = _FOUND.where(search.holding(only.words, self.campaign, self.seat))
        if before:
            query = query.where(tuple_(Entry.move, Entry.line) < self._place(before))
        if only.after:
            query = query.where(tuple_(Entry.move, Entry.line) > self._place(only.after))
        if only.until:
            query = query.where(tuple_(Entry.move, Entry.line) <= self._place(only.until))
        if only.notable:
            query = query.where(Entry.notable, _STANDING, _UNCORRECTED)
        if only.when:
            query = query.where(func.instr(Entry.when, only.when) > 0)
        if only.times is not None:
            query = query.where(Entry.time >= only.times.start, Entry.time < only.times.stop)
        if only.character:
            query = query.where(func.instr(Entry.about, f'"{only.character}"') > 0)
        if only.ids is not None:
            query = query.where(Entry.id.in_(only.ids))
        if only.kind:
            query = query.where(Entry.kind == only.kind)
        if only.session:
            query = query.where(Entry.session == only.session)
        if not only.housekeeping:
            query = query.where(Move.name.not_in(HOUSEKEEPING))
        return self._shown(self._found(query, limit, only.words))

    def _found(self, query: Select[*tuple[Any, ...]], limit: int, words: str) -> list[Row[*tuple[Any, ...]]]:
        """The index holds a line's secret passages too, so what it finds by those is passed over."""
        found: list[Row[*tuple[Any, ...]]] = []
        passed = 0
        while True:
            rows = self._rows(query.offset(passed) if passed else query, limit)
            found += [row for row in rows if isinstance(row, Row) or search.holds(row.text, words)]
            passed += limit
            if len(found) >= limit or len(rows) < limit:
                return found[:limit]

    def story_of(self, session: str) -> list[Row[*tuple[Any, ...]]]:
        """The standing entries that a recap of this game session is made from, oldest first."""
        return self._rows(_TOLD_OF_SESSION, session=session)

    def hidden_from(self, session: str) -> list[Row[*tuple[Any, ...]]]:
        """The entries of this game session that everyone heard, and that have been hidden since."""
        return self._rows(_OF_SESSION.where(Entry.audience == EVERYONE, ~_IN_THE_OPEN), session=session)

    def notes_in(self, session: str) -> list[str]:
        """The ids of the notes that its recap may tell of, whoever may read them now."""
        own = self.connection.scalars(_NOTES_NAMED, {"campaign": self.campaign, "session": session})
        earlier = (row.note for row in self.opening_of(session)[1])
        return sorted({id for id in (*own, *earlier) if isinstance(id, str)})

    def opening_of(self, session: str) -> tuple[str, list[Row[*tuple[Any, ...]]]]:
        """The game's time at a game session's start, and the entries that last set its place and scene."""
        first = self._rows(_IN_SESSION.order_by(Entry.move), session=session)
        if not first:
            return "", []
        queries = (_PLACE_BEFORE, _SCENE_BEFORE)
        return first[0].when, [row for query in queries for row in self._rows(query, start=first[0].move)]

    def recall(self, entry: str) -> turn.Past:
        return self._past(self._row(entry))

    def sequel(self, entry: str) -> turn.Past | None:
        rows = self._rows(_HEARD.where(Entry.follows == entry, Move.undone.is_(False)))
        return self._past(rows[0]) if rows else None

    def any_sequel(self, past: turn.Past) -> turn.Past | None:
        ours = select(aliased(Entry, name="ours").id).filter_by(campaign_id=self.campaign, move=past.move)
        rows = self._rows(
            _HEARD.where(Entry.follows.in_(ours), Entry.move > past.move, Move.undone.is_(False))
        )
        return self._past(rows[0]) if rows else None

    def played_in(self, session: str, since: turn.Past) -> bool:
        return bool(self._rows(_NEWEST.where(Entry.session == session, Entry.move > since.move, _STANDING)))

    def siblings(self, past: turn.Past) -> list[turn.Entry]:
        return [_entry(row) for row in self._rows(_HEARD.where(Entry.move == past.move).order_by(Entry.line))]

    def as_written(self, past: turn.Past) -> str:
        words = select(Entry.text).where(Entry.campaign_id == self.campaign, Entry.id == past.id)
        return self.connection.scalars(words).one()

    def has_private_entries(self, seat: str) -> bool:
        theirs = exists().where(Entry.campaign_id == self.campaign, Entry.audience == private(seat))
        return bool(self.connection.scalar(select(theirs)))

    def last_to_touch(self, past: turn.Past, path: list[str]) -> str | None:
        later = _NEWEST.add_columns(Move.changes).where(
            Entry.move > past.move, Entry.line == 0, Move.undone.is_(False), Move.undoes.is_(None)
        )
        for row in self._rows(later, LOOK_BACK):
            if any(overlap(change["path"], path) for change in row.changes):
                return str(row.text)
        return None

    def _shown(self, rows: list[Row[*tuple[Any, ...]]]) -> list[Json]:
        ids = [row.id for row in rows]
        # Each length makes a statement of 70 KB, which every connection keeps. So there are only a few.
        ids += ids[:1] * (-len(ids) % 50)
        return shown_to(self.seat, rows, self._rows(_SEQUELS, followed=ids))

    def _rows(
        self, query: Select[*tuple[Any, ...]], limit: int = 1, **more: object
    ) -> list[Row[*tuple[Any, ...]]]:
        audiences = (*self.seat.audiences, EVERYONE, EVERYONE)
        values: Json = {f"audience{n}": audiences[n] for n in range(4)}
        values |= {
            "campaign": self.campaign,
            "whispers": WHISPERED if self.seat.narrates else "",
            "knower": f'"{self.seat.id}"',
            "limit": limit,
            **more,
        }
        rows = list(self.connection.execute(query, values))
        if self.seat.narrates:
            return rows
        narrators = cache(self._narrators)
        return [as_heard(row, narrators) for row in rows]

    def _narrators(self) -> Collection[str]:
        seats = select(models.Seat.id, models.Seat.body).where(models.Seat.campaign_id == self.campaign)
        return {id for id, body in self.connection.execute(seats) if body.get("role") == "narrator"}

    def _place(self, entry: str) -> tuple[int, int]:
        # A reader's bookmark still works once the entry under it is hidden again.
        row = self._row(entry, _ADDRESSED)
        return row.move, row.line

    def _row(self, entry: str, among: Select[*tuple[Any, ...]] = _HEARD) -> Row[*tuple[Any, ...]]:
        rows = self._rows(among.where(Entry.id == entry))
        if not rows:
            raise Missing("There is no such entry in the journal.")
        return rows[0]

    def _past(self, row: Row[*tuple[Any, ...]]) -> turn.Past:
        where = select(Move.changes).where(Move.campaign_id == self.campaign, Move.number == row.move)
        changes = self.connection.scalars(where).one()
        return turn.Past(
            row.id, _entry(row), row.move, row.seat, row.undo_by, row.undone, row.undoes, changes
        )


def _entry(row: Row[*tuple[Any, ...]]) -> turn.Entry:
    dice = [Throw(**throw) for throw in row.dice]
    return turn.Entry(
        row.text,
        row.kind,
        row.audience,
        row.when,
        row.about,
        row.notable,
        dice,
        row.data,
        row.follows,
        row.time,
    )
