"""Whatever runs out after so many blocks, turns or days. One long step comes to the same as its parts."""

from collections.abc import Callable
from typing import Protocol, TypeVar


class Timed(Protocol):
    @property
    def left(self) -> int: ...

    @left.setter
    def left(self, left: int) -> None: ...


T = TypeVar("T", bound=Timed)


def runs_out(timer: Timed, passed: int) -> bool:
    timer.left = max(0, timer.left - passed)
    return timer.left == 0


def run_down(
    timers: dict[str, T], passed: int, running: Callable[[T], object] = lambda _: True
) -> dict[str, T]:
    """Takes out those that run out, and gives them back in the order of their keys."""
    over = [key for key in sorted(timers) if running(timers[key]) and runs_out(timers[key], passed)]
    return {key: timers.pop(key) for key in over}
