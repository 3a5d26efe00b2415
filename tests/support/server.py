"""The real `picnic serve`, in its own process on loopback."""

import os
import re
import subprocess
import tempfile
import time
from pathlib import Path

import httpx

from tests.support import forked

ROOT = Path(__file__).parents[2]
# Browsers treat localhost as secure, which a home network is not. Chromium maps this name to loopback.
HOST = "picnic.test"
# Tests make hundreds of campaigns from one address.
UNHURRIED = {f"{rate}_per_minute": 10**9 for rate in ("creates", "joins", "moves", "builds")}
# There is no TLS here, and loading certificates is most of the cost of a new client.
PLAIN = {"trust_env": False, "verify": False}


def picnic(*arguments):
    with tempfile.NamedTemporaryFile("r") as out, tempfile.NamedTemporaryFile("r") as errors:
        process = forked.start(arguments, out.name, errors.name, dict(os.environ))
        process.join(60)
        process.kill()
        return subprocess.CompletedProcess(arguments, process.exitcode, out.read(), errors.read())


class Server:
    def __init__(self, data, limits=None, **environment):
        self.limits = limits
        self.data, self.environment, self.port = data, environment, 0
        self.log = data.parent / f"{data.name}.log"
        self.start()
        self.client = httpx.Client(base_url=f"http://127.0.0.1:{self.port}", timeout=30, **PLAIN)

    @property
    def url(self):
        return f"http://{HOST}:{self.port}"

    def start(self):
        command = ["serve", "--port", self.port, "--data", self.data]
        rates = {f"PICNIC_{name.upper()}": str(rate) for name, rate in UNHURRIED.items()}
        self.log.write_text("")
        self.process = forked.start(
            command, self.log, self.log, os.environ | rates | self.environment, self.limits
        )
        deadline = time.monotonic() + 90
        while not (found := re.search(r"(?:is at http://\S+:|, port )(\d+)\.?\n", self.log.read_text())):
            assert self.process.is_alive() and time.monotonic() < deadline, self.log.read_text()
            time.sleep(0.02)
        self.port = int(found[1])
        httpx.get(f"http://127.0.0.1:{self.port}/healthz", timeout=60, **PLAIN).raise_for_status()

    def stop(self):
        self.process.terminate()
        self._wait()

    def kill(self):
        self.process.kill()
        self._wait()

    def _wait(self):
        self.process.join(30)
        assert not self.process.is_alive()
