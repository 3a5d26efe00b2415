"""The real `picnic serve`, in its own process on loopback."""

import os
import re
import subprocess
import sys
import time
from pathlib import Path

import httpx

ROOT = Path(__file__).parents[2]
# Browsers treat localhost as secure, which a home network is not. Chromium maps this name to loopback.
HOST = "picnic.test"
# Tests make hundreds of campaigns from one address.
UNHURRIED = {f"{rate}_per_minute": 10**9 for rate in ("creates", "joins", "moves")}


def picnic(*arguments):
    command = [sys.executable, "-m", "app", *map(str, arguments)]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=60)


class Server:
    def __init__(self, data, **environment):
        self.data, self.environment, self.port = data, environment, 0
        self.log = data.parent / f"{data.name}.log"
        self.start()
        self.client = httpx.Client(base_url=f"http://127.0.0.1:{self.port}", timeout=30, trust_env=False)

    @property
    def url(self):
        return f"http://{HOST}:{self.port}"

    def start(self):
        command = [sys.executable, "-m", "app", "serve", "--port", str(self.port), "--data", str(self.data)]
        rates = {f"PICNIC_{name.upper()}": str(rate) for name, rate in UNHURRIED.items()}
        environment = os.environ | rates | {"PYTHONUNBUFFERED": "1"} | self.environment
        with self.log.open("w") as log:
            self.process = subprocess.Popen(command, cwd=ROOT, stdout=log, stderr=log, env=environment)
        deadline = time.monotonic() + 90
        while not (found := re.search(r"(?:is at http://\S+:|, port )(\d+)\.?\n", self.log.read_text())):
            assert self.process.poll() is None and time.monotonic() < deadline, self.log.read_text()
            time.sleep(0.02)
        self.port = int(found[1])
        httpx.get(f"http://127.0.0.1:{self.port}/healthz", timeout=60, trust_env=False).raise_for_status()

    def stop(self):
        self.process.terminate()
        self.process.wait(30)

    def kill(self):
        self.process.kill()
        self.process.wait(30)
