"""Starts the product, or the baseline, in a process of its own."""

import os
import re
import subprocess
import sys
import time
import zlib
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
    # One for each worker.
    addresses: list[str]

    def address_for(self, campaign: str) -> str:
        """As a proxy that hashes the campaign would choose."""
        return self.addresses[zlib.crc32(campaign.encode()) % len(self.addresses)]

    @property
    def _pids(self) -> list[int]:
        if not self.addresses[1:]:
            return [self.pid]
        return [self.pid, *map(int, subprocess.check_output(["pgrep", "-P", str(self.pid)]).split())]

    def megabytes(self) -> float:
        """Resident memory."""
        sizes = subprocess.check_output(["ps", "-o", "rss=", "-p", ",".join(map(str, self._pids))])
        return sum(map(int, sizes.split())) / 1024

    def processor_seconds(self) -> float:
        """Of all its threads. Linux only: this is the clock that `clock_getcpuclockid` names."""
        return sum(time.clock_gettime(~pid << 3 | 2) for pid in self._pids)


@contextmanager
def _started(data: Path, *arguments: str) -> Iterator[Running]:
    data.mkdir(exist_ok=True)
    began = time.perf_counter()
    command = [sys.executable, "-u", "-m", *arguments, str(data)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=os.environ | UNLIMITED) as process:
        try:
            assert process.stdout
            said = ""
            while not (found := re.search(r"(http://\S+:)(\d+)", said)):
                said += next(process.stdout)
            ports = re.findall(r"\d+", "".join(re.findall("on ports .*", said))) or [found[2]]
            addresses = [found[1] + port for port in ports]
            with httpx.Client(base_url=found[0], timeout=120, trust_env=False, verify=False) as client:
                for address in addresses:
                    client.get(f"{address}/healthz").raise_for_status()
                yield Running(client, found[0], data, process.pid, time.perf_counter() - began, addresses)
        finally:
            process.terminate()


@contextmanager
def product(data: Path, workers: int = 1) -> Iterator[Running]:
    options = "--host", "127.0.0.1", "--port", "0", "--workers", str(workers)
    with _started(data, "app", "serve", *options, "--data") as running:
        yield running


@contextmanager
def baseline(data: Path) -> Iterator[Running]:
    with _started(data, "benchmark.baseline") as running:
        yield running
