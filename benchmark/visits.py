"""What Chromium really fetches for a sheet, on a first visit and on a later one."""

import base64
import os
import shutil
from collections.abc import Iterator
from typing import Any

from playwright.sync_api import sync_playwright

from benchmark.servers import Running
from benchmark.tables import Table
from benchmark.timing import Figure

QUIET = ["--disable-background-networking", "--disable-component-update", "--no-proxy-server"]
ONLY_LOOPBACK = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"


def visits(server: Running, game: str) -> Iterator[Figure]:
    table = Table.laid(server, game)
    table.play(20)
    player = table.player
    # The bytes of each request that reached the network, headers and the socket's frames included.
    fetched: dict[str, int] = {}
    addresses: dict[str, str] = {}

    def finished(event: Any) -> None:
        if event["encodedDataLength"]:
            fetched[addresses[event["requestId"]]] = event["encodedDataLength"]

    def frame(event: Any) -> None:
        data, binary = event["response"]["payloadData"], event["response"]["opcode"] == 2
        payload = base64.b64decode(data) if binary else data.encode()
        fetched["the socket"] = fetched.get("the socket", 0) + len(payload)

    with sync_playwright() as playwright:
        chromium = (
            os.environ.get("CHROMIUM") or shutil.which("chromium-headless-shell") or shutil.which("chromium")
        )
        browser = playwright.chromium.launch(executable_path=chromium, args=[*QUIET, ONLY_LOOPBACK])
        context = browser.new_context(viewport={"width": 390, "height": 844})
        context.add_cookies(
            [{"name": f"picnic_{player.campaign}", "value": player.token, "url": server.address}]
        )
        page = context.new_page()
        network = context.new_cdp_session(page)
        network.send("Network.enable")
        network.on(
            "Network.requestWillBeSent", lambda e: addresses.update({e["requestId"]: e["request"]["url"]})
        )
        network.on("Network.loadingFinished", finished)
        network.on("Network.webSocketFrameReceived", frame)
        seen = []
        for _ in range(2):
            page.goto("about:blank")
            fetched.clear()
            page.goto(server.address + player.page, wait_until="networkidle")
            seen.append(dict(fetched))
        browser.close()
    first, later = seen
    yield Figure("First visit to a sheet: transferred", sum(first.values()) / 1000, "KB", 110)
    yield Figure("First visit to a sheet: requests", len(first), "", 12, "the socket is one")
    others = [address.rpartition("/")[2] for address in later if not address.endswith(player.page)]
    assets = sum("/static/" in address for address in later)
    yield Figure("Later visit: assets fetched again", assets, "", 0, f"besides the page: {', '.join(others)}")
