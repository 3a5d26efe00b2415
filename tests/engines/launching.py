"""WebKit and Firefox, each started with a profile of its own and no way out but to the test's server."""

import os
import select
import shutil
import socket
import socketserver
import subprocess
import sys
import threading
from contextlib import contextmanager, suppress
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.firefox.service import Service as FirefoxService
from selenium.webdriver.support.wait import WebDriverWait
from selenium.webdriver.webkitgtk.service import Service as WebKitService

from tests.support.server import HOST

QUIET_FIREFOX = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.region.network.url": "",
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.usage.uploadEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.allow_bypass": False,
    "network.proxy.failover_direct": False,
    "network.trr.mode": 5,
    "toolkit.telemetry.enabled": False,
}


def program(name):
    """From the virtual environment or PATH. Given no path, Selenium would try to download one."""
    found = shutil.which(name, path=Path(sys.executable).parent) or shutil.which(name)
    assert found, f"{name} is missing: `scripts/test --long` installs it."
    return found


class OnlyToTheTable(socketserver.StreamRequestHandler):
    """SOCKS 5, to one place. WebKit has no other way to map a host name to loopback."""

    rbufsize = 0

    def handle(self):
        with suppress(OSError, ValueError):
            _, methods = self.rfile.read(2)
            self.rfile.read(methods)
            self.wfile.write(b"\x05\x00")
            wanted = b"\x05\x01\x00\x03%c%s%s" % (len(HOST), HOST.encode(), self.server.port.to_bytes(2))
            if self.rfile.read(len(wanted)) != wanted:
                return
            with socket.create_connection(("127.0.0.1", self.server.port)) as table:
                self.wfile.write(b"\x05\x00\x00\x01" + bytes(6))
                self.relay({self.request: table, table: self.request})

    def relay(self, other_end):
        while True:
            for end in select.select(list(other_end), [], [])[0]:
                if not (data := end.recv(65536)):
                    return
                other_end[end].sendall(data)


@contextmanager
def proxy_to(server):
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), OnlyToTheTable) as proxy:
        proxy.port, proxy.daemon_threads = server.port, True
        proxy.socket.listen(64)
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        try:
            yield proxy.server_address[1]
        finally:
            proxy.shutdown()


@contextmanager
def display():
    """One for each window, so that each keeps the keyboard's focus."""
    command = [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x1024x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            yield f":{int(xvfb.stdout.readline())}"
        finally:
            xvfb.terminate()


def environment(home):
    """Nothing of the developer's own desktop, settings or proxies."""
    home.mkdir(exist_ok=True)
    return {"PATH": os.environ["PATH"], "HOME": str(home), "LANG": "C.UTF-8", "NO_AT_BRIDGE": "1"}


@contextmanager
def webkit(size, proxy, home):
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
    options.add_argument("--automation")
    # As in Safari before 26.2.
    options.add_argument("--features=-CSSFieldSizing")
    options.add_argument(f"--proxy=socks5://127.0.0.1:{proxy}")
    # The toolbar would keep the window wider than a phone.
    (home / ".config/gtk-3.0").mkdir(parents=True)
    (home / ".config/gtk-3.0/gtk.css").write_text("button { min-width: 0; padding: 0; }")
    with display() as name:
        variables = environment(home) | {"DISPLAY": name, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        service = WebKitService(program("WebKitWebDriver"), env=variables)
        with webdriver.WebKitGTK(options=options, service=service) as driver:
            toolbar = driver.execute_script("return outerHeight - innerHeight")
            driver.set_window_size(size[0], size[1] + toolbar)
            WebDriverWait(driver, 60, 0.1).until(
                lambda _: driver.execute_script("return innerWidth") == size[0]
            )
            yield driver


@contextmanager
def firefox(size, proxy, home):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr")
    options.add_argument("-headless")
    options.enable_bidi = True
    socks = {"type": 1, "socks": "127.0.0.1", "socks_port": proxy, "socks5_remote_dns": True}
    for name, value in (QUIET_FIREFOX | {f"network.proxy.{key}": socks[key] for key in socks}).items():
        options.set_preference(name, value)
    service = FirefoxService(program("geckodriver"), env=environment(home))
    with webdriver.Firefox(options=options, service=service) as driver:
        # Its window can't be made as narrow as a phone.
        viewport = {"width": size[0], "height": size[1]}
        driver.browsing_context.set_viewport(context=driver.current_window_handle, viewport=viewport)
        yield driver
