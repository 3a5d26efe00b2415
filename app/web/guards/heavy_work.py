"""Uploads, imports and exports go one at a time, and those that wait hold no thread."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from typing import TypeVar
from weakref import WeakValueDictionary

from fastapi import Request
from starlette.concurrency import run_in_threadpool

T = TypeVar("T")


class HeavyWork:
    """Each campaign has one place in the line, so its eightieth upload isn't ahead of another's first."""

    def __init__(self) -> None:
        self._line = asyncio.Lock()
        self._places: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def turn_of(self, campaign: str) -> AsyncIterator[None]:
        async with self._places.setdefault(campaign, asyncio.Lock()), self._line:
            yield


def turn_for(request: Request) -> AbstractAsyncContextManager[None]:
    """Read the body first, or a slow sender would hold up the line. New campaigns share one place."""
    work: HeavyWork = request.app.state.heavy_work
    return work.turn_of(request.path_params.get("campaign", ""))


async def in_turn(request: Request, work: Callable[[], T]) -> T:
    async with turn_for(request):
        return await run_in_threadpool(work)
