"""Times things side by side, so that a busy moment slows them all alike."""

import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass

Job = Callable[[], object]


@dataclass(frozen=True)
class Figure:
    what: str
    value: float
    unit: str
    # None for a figure that is only there to compare with.
    target: float | None = None
    beside: str = ""

    def __str__(self) -> str:
        verdict = (
            ""
            if self.target is None
            else f"≤ {self.target:g}: {'met' if self.value <= self.target else 'MISSED'}"
        )
        return f"  {self.what:<48}{self.value:8.2f} {self.unit:<3} {verdict:<15}{self.beside}"


def medians(rounds: int, jobs: dict[str, Job], before: Job = lambda: None) -> dict[str, float]:
    """Milliseconds for each job, taken in turn. `before` runs untimed ahead of each round."""
    times: dict[str, list[float]] = {name: [] for name in jobs}
    for _ in range(rounds):
        before()
        for name, job in jobs.items():
            began = time.perf_counter()
            job()
            times[name].append((time.perf_counter() - began) * 1000)
    return {name: statistics.median(taken) for name, taken in times.items()}


def p95(times: list[float]) -> float:
    return statistics.quantiles(times, n=20)[-1]
