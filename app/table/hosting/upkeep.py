"""What a running server does for its data unasked. All of it is in threads, so that no move waits."""

import asyncio
import logging
import sqlite3
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime

from sqlalchemy.exc import DBAPIError

from app.store import second_folder
from app.store.database import Database
from app.store.erasing import erase_traces
from app.store.errors import Unusable
from app.store.schedule import back_up_after_play, back_up_daily
from app.table.pictures.storage import reclaim
from app.table.tables import Tables

# Often, because a laptop is seldom awake at any one hour.
CHECK_SECONDS = 15 * 60
LOG_CHECK_SECONDS = 2
# After a backup comes a rest so many times as long. Sessions that end meanwhile share the next one.
REST = 30

logger = logging.getLogger("picnic")


async def keep_emptying_log(database: Database) -> None:
    while True:
        await asyncio.sleep(LOG_CHECK_SECONDS)
        if database.log_has_traces:
            await asyncio.to_thread(database.empty_log)


class Upkeep:
    def __init__(self, tables: Tables, backups_kept: int) -> None:
        self._tables, self._data, self._kept = tables, tables.database.file.parent, backups_kept
        # A cancelled task's thread runs on.
        self._busy = threading.Lock()
        self._played, loop = asyncio.Event(), asyncio.get_running_loop()
        tables.session_ended = lambda: loop.call_soon_threadsafe(self._played.set)
        chores = self._daily(), self._after_play(), keep_emptying_log(tables.database)
        self._tasks = [*map(loop.create_task, chores)]

    async def stop(self) -> None:
        """Call once no more moves can come."""
        self._tables.session_ended = lambda: None
        for task in self._tasks:
            task.cancel()
        await self._attempt(self._finish, "The backup on stopping failed")

    async def _daily(self) -> None:
        def work() -> None:
            back_up_daily(self._data, self._kept, datetime.now(UTC))
            reclaim(self._tables)

        while True:
            await self._attempt(work, "Today's backup failed, and will be tried again")
            await asyncio.sleep(CHECK_SECONDS)

    async def _after_play(self) -> None:
        while True:
            await self._played.wait()
            self._played.clear()
            began = time.monotonic()
            if await self._attempt(self._back_up, "The backup after play failed, and will be tried again"):
                await asyncio.sleep(min((time.monotonic() - began) * REST, CHECK_SECONDS))
            else:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._played.wait(), CHECK_SECONDS)
                self._played.set()

    def _back_up(self) -> None:
        back_up_after_play(self._data, self._kept, datetime.now(UTC))

    def _finish(self) -> None:
        # The backup first: a closed terminal may leave only seconds.
        self._back_up()
        erase_traces(self._tables.database.file)

    async def _attempt(self, work: Callable[[], None], failure: str) -> bool:
        def alone() -> None:
            with self._busy:
                work()

        try:
            await asyncio.to_thread(alone)
        except (OSError, sqlite3.Error, DBAPIError, Unusable) as error:
            logger.warning("%s: %s", failure, error)
            return False
        finally:
            await asyncio.to_thread(second_folder.catch_up, self._data, self._kept)
        return True
