"""The screens that are watching each campaign."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass


@dataclass(eq=False, slots=True)
class Watcher:
    seat: str
    loop: asyncio.AbstractEventLoop
    # A flag rather than a queue: a slow screen skips to the newest state and holds nobody up.
    stale: bool = True
    # Whether its screen shows who is connected. Until it has been drawn, it may.
    sees_others: bool = True
    _bell: asyncio.Future[None] | None = None

    async def rest(self, until: float | None) -> None:
        """Until it is stale, or until that time on the loop's clock."""
        if self.stale:
            return
        self._bell = self.loop.create_future()
        timer = None if until is None else self.loop.call_at(until, self.ring)
        try:
            await self._bell
        finally:
            if timer:
                timer.cancel()

    def ring(self) -> None:
        if self._bell and not self._bell.done():
            self._bell.set_result(None)


class Watchers:
    def __init__(self) -> None:
        self._by_campaign: dict[str, tuple[Watcher, ...]] = {}

    def of(self, campaign: str) -> tuple[Watcher, ...]:
        return self._by_campaign.get(campaign, ())

    @property
    def campaigns(self) -> int:
        return len(self._by_campaign)

    def seats(self, campaign: str) -> list[str]:
        """The seats that have a screen open."""
        return sorted({watcher.seat for watcher in self.of(campaign)})

    @contextmanager
    def watching(self, campaign: str, seat: str) -> Iterator[Watcher]:
        watcher = Watcher(seat, asyncio.get_running_loop())
        self._set(campaign, (*self.of(campaign), watcher))
        try:
            yield watcher
        finally:
            self._set(campaign, tuple(other for other in self.of(campaign) if other is not watcher))

    def _set(self, campaign: str, watchers: tuple[Watcher, ...]) -> None:
        connected = self.seats(campaign)
        if watchers:
            self._by_campaign[campaign] = watchers
        else:
            del self._by_campaign[campaign]
        if self.seats(campaign) != connected:
            _wake([each for each in watchers if each.sees_others])

    def wake(self, campaign: str) -> None:
        """Safe to call from any thread."""
        _wake(self.of(campaign))


def _wake(watchers: Sequence[Watcher]) -> None:
    # One call a loop, since each one writes to a pipe and lets another thread run.
    for loop in {watcher.loop for watcher in watchers}:
        loop.call_soon_threadsafe(_rouse, [each for each in watchers if each.loop is loop])


def _rouse(watchers: list[Watcher]) -> None:
    for watcher in watchers:
        watcher.stale = True
        watcher.ring()
