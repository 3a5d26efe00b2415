"""What a relay does when its caller goes, when a crowd comes, and when the other worker has stopped."""

import re
import socket
import sys
from contextlib import ExitStack
from dataclasses import replace

import httpx
import pytest
from starlette.testclient import TestClient

from app.store.host_files import choose, stored_key
from app.web.workers.relay import relay
from tests.support.api import new_campaign
from tests.support.server import PLAIN, Server

pytestmark = [pytest.mark.long, pytest.mark.skipif(sys.platform != "linux", reason="It uses 127.0.0.2.")]


@pytest.fixture
def server(data):
    data.mkdir(exist_ok=True)
    choose(data, lan=True)
    running = Server(data, PICNIC_WORKERS="2", PICNIC_LOCAL_NAME="0")
    running.ports = [*map(int, re.search(r"on ports (\d+) and (\d+)", running.log.read_text()).groups())]
    yield running
    running.stop()
    assert "Traceback" not in running.log.read_text()


def client_of(port):
    return httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=90, **PLAIN)


def begin(person, request, more=""):
    caller = socket.create_connection(("127.0.0.1", person.client.base_url.port), 90)
    headers = f"Host: 127.0.0.1\r\nAuthorization: Bearer {person.token}\r\n{more}"
    caller.sendall(f"{request} HTTP/1.1\r\n{headers}\r\n".encode())
    return caller


def test_a_relay_bears_a_caller_who_hangs_up_and_a_crowd(server):
    at_home = new_campaign(client_of(server.ports[1]))
    at_home.move("table/jot", text="The kettle sings.")
    astray = replace(at_home, client=server.client)
    with begin(astray, f"POST {astray.api}/pictures", "Content-Length: 9000\r\n") as caller:
        caller.sendall(b"half")
        assert astray.said == "The kettle sings."
    with ExitStack() as crowd:
        callers = [crowd.enter_context(begin(astray, f"GET {astray.api}/notes")) for _ in range(400)]
        assert {each.recv(12) for each in callers} == {b"HTTP/1.1 200"}


def test_closing_the_table_to_the_home_network_closes_every_workers_port(server):
    def open_elsewhere():
        with socket.socket() as first, socket.socket() as second:
            pairs = zip((first, second), server.ports, strict=True)
            return [each.connect_ex(("127.0.0.2", port)) == 0 for each, port in pairs]

    assert open_elsewhere() == [True, True]
    host = client_of(server.ports[1])
    host.get("/host", params={"key": stored_key(server.data)})
    assert host.post("/host/network", data={"lan": "false"}).status_code == 303
    assert open_elsewhere() == [False, False]
    assert client_of(server.ports[1]).get("/healthz").status_code == 200


def test_a_move_for_a_worker_that_has_stopped_is_to_be_sent_again(tmp_path):
    async def front(scope, receive, send):
        await relay(tmp_path / "gone", scope, receive, send)

    assert TestClient(front).post("/api/v1/campaigns/any/moves/table/jot").status_code == 502
