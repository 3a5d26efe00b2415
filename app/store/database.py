"""Connections to the one SQLite file."""

import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from pydantic_core import from_json, to_json
from sqlalchemy import URL, Connection, Engine, create_engine, event

from app.store.erasing import erase_traces
from app.store.shared_lock import SharedLock

FILE_NAME = "picnic.sqlite3"
# Twice what the log holds between checkpoints. It grows past that only while a long read is open.
LOG_BYTES_KEPT = 8 * 2**20
# By each connection. The system keeps the file's pages too, and any other connection's write empties these.
PAGES_KEPT_KB = 512
# How long a long job writes before it commits and lets others write.
TURN_SECONDS = 0.01
# Moves wait while the file is rewritten, so a larger one is left until the server stops.
REWRITTEN_IN_PLAY_BYTES = 8 * 2**20


def open_engine(file: Path, *, foreign_keys: bool = True) -> Engine:
    engine = create_engine(
        URL.create("sqlite", database=str(file)),
        # The driver's own transaction handling is off: callers say BEGIN themselves.
        connect_args={"isolation_level": None, "timeout": 10},
        json_serializer=lambda value: to_json(value).decode(),
        json_deserializer=from_json,
        max_overflow=-1,
        # The connection that last wrote is the one whose page cache is still good.
        pool_use_lifo=True,
        # Parameters hold what people typed, and errors are logged.
        hide_parameters=True,
    )

    @event.listens_for(engine, "connect")
    def prepare(connection: sqlite3.Connection, _: object) -> None:
        connection.execute("PRAGMA journal_mode=WAL")
        connection.execute("PRAGMA synchronous=FULL")
        # Its default depends on who built SQLite.
        connection.execute("PRAGMA secure_delete=ON")
        connection.execute(f"PRAGMA journal_size_limit={LOG_BYTES_KEPT}")
        connection.execute(f"PRAGMA cache_size=-{PAGES_KEPT_KB}")
        # macOS's plain fsync leaves a commit in the drive's cache. Elsewhere this does nothing.
        connection.execute("PRAGMA fullfsync=ON")
        connection.execute(f"PRAGMA foreign_keys={'ON' if foreign_keys else 'OFF'}")

    return engine


class Database:
    def __init__(self, folder: Path) -> None:
        self.file = folder / FILE_NAME
        self.engine = open_engine(self.file)
        # Writers queue here rather than in SQLite's busy handler, which sleeps between tries.
        self._write_lock: threading.Lock | SharedLock = threading.Lock()
        # Held by whoever is next, so that a long job can't take the lock straight back.
        self._next_in_line: threading.Lock | SharedLock = threading.Lock()
        self.log_has_traces = False

    def take_turns_by(self, write_lock: SharedLock, next_in_line: SharedLock) -> None:
        """For when other processes write too. Call it before any thread does."""
        self._write_lock, self._next_in_line = write_lock, next_in_line

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """Every read inside sees the same moment."""
        with self.engine.connect() as connection:
            connection.exec_driver_sql("BEGIN")
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """One transaction, on disk by the time the block ends."""
        with self._turn(), self.engine.begin() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    def write_in_steps(self, job: Callable[[Connection], Iterator[None]]) -> None:
        """Many short transactions. `job` yields wherever its work so far may be committed."""
        with self.engine.connect() as connection:
            steps, more = job(connection), True
            while more:
                with self._turn(), connection.begin():
                    connection.exec_driver_sql("BEGIN IMMEDIATE")
                    until = time.monotonic() + TURN_SECONDS
                    more = any(time.monotonic() >= until for _ in steps)

    def erase_deleted(self) -> None:
        """Call once a deletion is committed."""
        with self.reading() as connection:
            size = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
            small = connection.exec_driver_sql(size).scalar_one() <= REWRITTEN_IN_PLAY_BYTES
        with self._turn():
            if small:
                erase_traces(self.file)
            self.log_has_traces = True
        self.empty_log()

    def empty_log(self) -> None:
        """Gives way to a long read, such as an export. `log_has_traces` then says to try again."""
        with suppress(sqlite3.OperationalError), closing(sqlite3.connect(self.file, timeout=0.05)) as own:
            # Most of the work, and no writer waits for it.
            own.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
            with self._turn():
                busy, _, _ = own.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
                self.log_has_traces = bool(busy)

    @contextmanager
    def _turn(self) -> Iterator[None]:
        with self._next_in_line:
            self._write_lock.acquire()
        try:
            yield
        finally:
            self._write_lock.release()

    def close(self) -> None:
        self.engine.dispose()
