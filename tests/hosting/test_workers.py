"""Two workers on one data folder. Whichever gets a request, the table is the same."""

import json
import os
import re
import shutil
import signal
import socket
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

import httpx
import pytest
from pydantic import ValidationError
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from app.settings import Settings
from app.store.host_files import stored_key
from app.store.schedule import back_up_after_play
from tests.support.api import answer, as_a_page, new_campaign, patched, sample_campaign
from tests.support.discord import StandIn, until
from tests.support.server import PLAIN, ROOT, Server

NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")


class Workers(Server):
    def __init__(self, data, **environment):
        super().__init__(data, PICNIC_WORKERS="2", **environment)
        ports = re.search(r"on ports (\d+) and (\d+)", self.log.read_text()).groups()
        self.first, self.second = (
            httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=90, **PLAIN) for port in ports
        )
        self.second.get("/healthz").raise_for_status()

    @property
    def other(self):
        """The second worker's process."""
        for process in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):
                ours = f"PPid:\t{self.process.pid}\n" in (process / "status").read_text()
                if ours and b"app.web.workers" in (process / "cmdline").read_bytes():
                    return int(process.name)
        raise LookupError

    def campaign(self):
        """Its narrator by way of the second worker, which is its home, and by way of the first."""
        at_home = new_campaign(self.second)
        assert at_home.view["name"] == "Thursdays"
        return at_home, replace(at_home, client=self.first)


@pytest.fixture(scope="module")
def discord():
    with StandIn() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="module")
def workers(tmp_path_factory, discord):
    limits = {"PICNIC_MAX_BODY_BYTES": "200000", "PICNIC_WEBHOOK_ORIGINS": discord.origin}
    running = Workers(tmp_path_factory.mktemp("workers") / "data", **limits)
    yield running
    running.stop()
    assert "Traceback" not in running.log.read_text()


@pytest.fixture
def own_workers(data):
    running = Workers(data)
    yield running
    running.kill()


@contextmanager
def screen(person):
    """Gives a function that waits until the table's page shows some words."""
    address = f"ws://127.0.0.1:{person.client.base_url.port}" + as_a_page(f"/c/{person.campaign}/live/table")
    with connect(address, additional_headers=person.headers, proxy=None, open_timeout=60) as line:
        lines = []

        def shows(words):
            # Heartbeats come every 4 s, so this gives up.
            for _ in range(20):
                if words in "".join(lines):
                    return True
                patch = json.loads(line.recv(60))["patch"]
                lines[:] = patched(lines, patch) if patch else lines
            return False

        yield shows


def is_refused(client):
    try:
        client.get("/healthz", timeout=1)
    except httpx.TransportError as error:
        return isinstance(error, httpx.ConnectError)
    return False


@pytest.mark.long
def test_screens_on_both_workers_hear_of_a_newcomer_and_of_each_others_moves(workers):
    at_home, astray = workers.campaign()
    with screen(at_home) as tablet, screen(astray) as laptop:
        assert tablet("Thursdays") and laptop("Thursdays")
        ann = astray.guest("Ann")
        assert tablet("Ann") and laptop("Ann")
        with screen(ann) as phone:
            assert phone("Welcome")
            assert set(at_home.view["connected"]) == {at_home.seat, ann.seat}
            at_home.move("table/jot", text="The kettle sings.")
            ann.move("table/jot", text="Ann pours.")
            assert all(each("The kettle sings.") and each("Ann pours.") for each in (tablet, laptop, phone))
            at_home.move("table/remove_seat", seat=ann.seat)
            with pytest.raises(ConnectionClosed) as closed:
                phone("nothing more")
            assert closed.value.rcvd.code == 4401


@pytest.mark.long
def test_taps_and_newcomers_that_race_through_both_workers_all_count(workers):
    at_home, astray = workers.campaign()
    pip = at_home.surprise()
    wealth = at_home.sheet(pip)["wealth"]
    taps = [at_home, astray] * 20
    with ThreadPoolExecutor(6) as threads:
        guests = [threads.submit(astray.guest, f"Guest {number}") for number in range(3)]
        list(threads.map(lambda it: it.move("table/adjust", character=pip, field="wealth", by=1), taps))
    assert astray.sheet(pip)["wealth"] == wealth + 40
    assert {each.result().seat for each in guests} < {each["id"] for each in at_home.view["seats"]}


@pytest.mark.long
def test_a_roll_that_is_withdrawn_at_one_worker_is_not_made_at_the_other(workers):
    at_home, astray = workers.campaign()
    withdrawing = astray.headers | {"Idempotency-Key": "late", "Picnic-Withdraw": "yes"}
    asked = astray.client.post(f"{astray.api}/moves/table/roll", json={"formula": "d6"}, headers=withdrawing)
    assert asked.status_code == 409
    assert "never reached the table" in at_home.refused(409, "table/roll", key="late", formula="d6")


@pytest.mark.long
def test_files_and_refusals_are_relayed_whole(workers):
    at_home, astray = workers.campaign()
    for number in range(8):
        at_home.move("table/add_note", title=f"Mill {number}", text="wheel " * 8000)
    exported = astray.get(f"{astray.api}/export")
    made = answer(workers.second.post("/api/v1/campaigns/import", content=exported.content), 201)
    copy = replace(at_home, campaign=made["id"], token=made["token"])
    assert [len(each["text"]) for each in copy.view["notes"]] == [
        len(each["text"]) for each in astray.view["notes"]
    ]
    assert astray.attempt("table/jot", text="x" * 300_000).status_code == 413
    assert workers.second.get("/c/nosuchtable").status_code == workers.first.get("/c/nosuchtable").status_code


@pytest.mark.long
def test_the_first_worker_posts_once_for_the_second_and_tells_it_of_trouble(workers, discord):
    at_home, _ = workers.campaign()
    at_home.move("table/set_webhook", url=discord.url)
    discord.down = True
    rolled = at_home.move("table/roll", formula="1d20", dice=[17])
    assert "can't be reached" in until(lambda: at_home.view["posting_trouble"])
    discord.down = False
    assert until(lambda: discord.said and not at_home.view["posting_trouble"])
    assert ["17" in each for each in discord.said] == [True]
    at_home.undo(rolled)
    discord.shows()


@pytest.mark.long
def test_the_hosts_page_reaches_the_second_workers_campaigns(own_workers):
    at_home, _ = own_workers.campaign()
    host = own_workers.second
    host.get("/host", params={"key": stored_key(own_workers.data)})
    host.follow_redirects = True
    backup = back_up_after_play(own_workers.data, 14, datetime.now(UTC)).name
    at_home.move("table/jot", text="After the backup.")
    assert "The backup is restored." in host.post(f"/host/backups/{backup}/restore").text
    assert "After the backup." not in [each["text"] for each in at_home.journal()]
    sample = sample_campaign(own_workers.second, "may-we-die")
    with screen(sample) as tablet:
        assert tablet("Journal")
        ticked = re.findall(r'value="(\w+:\d+)"', host.get("/host/samples").text)
        assert "Cleared away 1 sample." in host.post("/host/samples", data={"sample": ticked}).text
        with pytest.raises(ConnectionClosed):
            tablet("nothing more")


@pytest.mark.long
@pytest.mark.skipif(not NGINX, reason="needs nginx")
def test_the_manuals_proxy_keeps_each_campaign_on_one_worker(workers, tmp_path):
    [block] = re.findall(r"```nginx\n(.*?)```", (ROOT / "docs/reference/workers.md").read_text(), re.DOTALL)
    for usual, worker in (("8000", workers.first), ("8001", workers.second)):
        block = block.replace(f":{usual};", f":{worker.base_url.port};")
    paths = "".join(
        f"{it}_temp_path {tmp_path};" for it in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    way = "location / { proxy_pass http://picnic; add_header Worker $upstream_addr; }"
    settings = tmp_path / "nginx.conf"
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    settings.write_text(
        f"daemon off; master_process off; pid {tmp_path}/pid; events {{}} "
        f"http {{ access_log off; {paths} {block} server {{ listen 127.0.0.1:{port}; {way} }} }}"
    )
    with subprocess.Popen([NGINX, "-p", tmp_path, "-e", "stderr", "-c", settings]) as nginx:
        try:
            until((tmp_path / "pid").exists)
            client = httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=90, **PLAIN)
            used = []
            for narrator in (new_campaign(client) for _ in range(30)):
                answers = (
                    narrator.page(),
                    narrator.get(narrator.api),
                    narrator.attempt("table/jot", text="Hello."),
                )
                used.append({each.raise_for_status().headers["Worker"] for each in answers})
        finally:
            nginx.terminate()
    assert {len(each) for each in used} == {1} and len(set.union(*used)) == 2


@pytest.mark.long
def test_no_worker_outlives_the_first(own_workers):
    at_home, _ = own_workers.campaign()
    at_home.move("table/jot", text="Before the power cut.")
    own_workers.kill()
    until(lambda: is_refused(own_workers.second))
    own_workers.environment = {}
    own_workers.start()
    assert replace(at_home, client=own_workers.first).said == "Before the power cut."


@pytest.mark.long
def test_all_stop_if_one_worker_is_killed(own_workers):
    os.kill(own_workers.other, signal.SIGKILL)
    own_workers.process.join(60)
    assert own_workers.process.exitcode == 1
    assert "One of the workers stopped" in own_workers.log.read_text()


def test_workers_need_ports_and_a_system_with_local_sockets(monkeypatch):
    with pytest.raises(ValidationError, match="none past 65535"):
        Settings(port=65535, workers=2)
    monkeypatch.setattr("app.settings.on_windows", lambda: True)
    with pytest.raises(ValidationError, match="needs Linux or macOS"):
        Settings(workers=2)
