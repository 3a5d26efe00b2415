"""Most drawings join text drawn already, which is quickest on the event loop. The rest go to a thread."""

import asyncio
from collections.abc import Callable
from contextvars import ContextVar
from typing import Literal, TypeVar
from weakref import WeakValueDictionary

from starlette.concurrency import run_in_threadpool
from starlette.requests import HTTPConnection

T = TypeVar("T")
# Notes. Loading so many, or building a view of them, takes some 20 ms.
LONG_SCRIPT = 500

# With moves waiting at so many tables, each drawing first leaves them so many seconds.
BACKLOG, GIVING_WAY = 4, 0.005
Lane = Literal["moves", "drawings", "odds"]

_lanes: WeakValueDictionary[tuple[object, str, Lane], asyncio.Lock] = WeakValueDictionary()
on_the_loop = ContextVar("on_the_loop", default=False)


class TooSlowError(BaseException):
    """Not an Exception, whose whole traceback Jinja would rewrite on its way out."""


def slow_work() -> None:
    """Call it before work that other tables mustn't wait for."""
    if on_the_loop.get():
        raise TooSlowError


async def in_a_thread(campaign: str, lane: Lane, work: Callable[[], T]) -> T:
    """A campaign has one thread a lane. Its other work waits without one, so other tables get theirs."""
    async with _lanes.setdefault((asyncio.get_running_loop(), campaign, lane), asyncio.Lock()):
        return await run_in_threadpool(work)


async def sparing_the_loop(campaign: str, draw: Callable[[], T]) -> T:
    """`draw` is started again in a thread if it comes to `slow_work()`, so it must change nothing."""
    token = on_the_loop.set(True)
    try:
        return draw()
    except TooSlowError:
        pass
    finally:
        on_the_loop.reset(token)
    return await in_a_thread(campaign, "drawings", draw)


async def take_turn(connection: HTTPConnection) -> None:
    """Screens are drawn one by one, and whatever else is ready, such as a move, goes between."""
    async with connection.app.state.turnstile:
        moving = sum(lane == "moves" for *_, lane in _lanes) if len(_lanes) >= BACKLOG else 0
        await asyncio.sleep(GIVING_WAY if moving >= BACKLOG else 0)
