"""Starts the product, or the baseline, in a process of its own."""

import os
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx

from app.settings import Settings

# One address makes every table here, which no rate limit is meant to allow.
UNLIMITED = {
    f"PICNIC_{name.upper()}": "1000000"
    for name in Settings.model_fields
    if "_per_minute" in name or "_per_second" in name
}


@dataclass(frozen=True)
class Running:
    client: httpx.Client
    address: str
    data: Path
    pid: int
    seconds_to_start: float

    def megabytes(self) -> float:
        """Resident memory."""
        return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(self.pid)])) / 1024

    def processor_seconds(self) -> float:
        """Of all its threads. Linux only: this is the clock that `clock_getcpuclockid` names."""
        return time.clock_gettime(~self.pid << 3 | 2)


@contextmanager
def _started(data: Path, *arguments: str) -> Iterator[Running]:
    data.mkdir(exist_ok=True)
    began = time.perf_counter()
    command = [sys.executable, "-u", "-m", *arguments, str(data)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=os.environ | UNLIMITED) as process:
        try:
            assert process.stdout
            address = next(found[0] for line in process.stdout if (found := re.search(r"http://\S+", line)))
            with httpx.Client(base_url=address, timeout=120, trust_env=False, verify=False) as client:
                client.get("/healthz").raise_for_status()
                yield Running(client, address, data, process.pid, time.perf_counter() - began)
        finally:
            process.terminate()


@contextmanager
def product(data: Path) -> Iterator[Running]:
    with _started(data, "app", "serve", "--host", "127.0.0.1", "--port", "0", "--data") as running:
        yield running


@contextmanager
def baseline(data: Path) -> Iterator[Running]:
    with _started(data, "benchmark.baseline") as running:
        yield running
