import gc
import os
import random
import shutil
import tempfile
from contextlib import ExitStack
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from playwright.sync_api import sync_playwright

from app.main import create_app
from app.settings import Settings
from app.store.migrate import migrate
from tests.support import sizes
from tests.support.api import new_campaign
from tests.support.browser import Devices, launch
from tests.support.clients import DirectClient, WebClient
from tests.support.server import UNHURRIED, Server

# No table that a test opens to the network may announce itself there. See hosting/test_local_name.py.
os.environ["PICNIC_LOCAL_NAME"] = "0"

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=HealthCheck,
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption(
        "--long", action="store_true", help="run soaks at full length, and the tests marked long"
    )
    parser.addoption("--kills", type=int, help="how often the crash test kills the server")
    parser.addoption("--pictures", action="store_true", help="let tests/browser/manual remake docs/pictures")


def pytest_configure(config):
    config.addinivalue_line("markers", "long: slow, so run only with --long")
    config.addinivalue_line("markers", "tap_guard: its pages rest after a tap, as a user's do")
    sizes.LONG, sizes.KILLS = config.getoption("long"), config.getoption("kills")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("long"):
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("long")])
        items[:] = [item for item in items if not item.get_closest_marker("long")]


def pytest_collection_finish():
    # As the server does: full collections are slow with so much loaded.
    gc.freeze()
    gc.set_threshold(5000, 10, 100)


@pytest.fixture(scope="session")
def scratch():
    """Where data folders go: in memory if there is room, which a container's /dev/shm may not have."""
    roomy = Path("/dev/shm").is_dir() and shutil.disk_usage("/dev/shm").free > 2**30
    with tempfile.TemporaryDirectory(prefix="picnic-", dir="/dev/shm" if roomy else None) as folder:
        yield Path(folder)


@pytest.fixture(scope="session")
def empty_data(scratch):
    migrate(scratch / "empty")
    return scratch / "empty"


@pytest.fixture
def data(scratch, empty_data):
    """A data folder of the test's own."""
    with tempfile.TemporaryDirectory(dir=scratch) as folder:
        yield shutil.copytree(empty_data, Path(folder) / "data")


@pytest.fixture(scope="session")
def shared_client(scratch, empty_data):
    data = shutil.copytree(empty_data, scratch / "shared")
    with WebClient(create_app(Settings(data=data, **UNHURRIED))) as client:
        yield client


@pytest.fixture
def client(shared_client, request):
    """The app in this process, its dice seeded by the test's name. Tests share it, a campaign apiece."""
    shared_client.app.state.tables.chance = random.Random(request.node.nodeid).randrange
    shared_client.cookies.clear()
    return shared_client


@pytest.fixture
def host(data):
    """Starts an empty table in this process, with these settings."""
    with ExitStack() as stack:
        yield lambda **settings: stack.enter_context(WebClient(create_app(Settings(data=data, **settings))))


@pytest.fixture
def line(client):
    """How the fixtures' people reach the table. Tests of the web layer override this with `client`."""
    return DirectClient(client)


@pytest.fixture
def game():
    """Override this in a game's own conftest."""
    return "forest-hymn"


@pytest.fixture
def narrator(line, game):
    """Hand-thrown dice are on, so a test can name the faces."""
    return new_campaign(line, game)


@pytest.fixture
def ann(narrator):
    return narrator.guest("Ann")


@pytest.fixture
def bo(narrator):
    return narrator.guest("Bo")


@pytest.fixture(scope="session")
def server(scratch, empty_data):
    running = Server(shutil.copytree(empty_data, scratch / "served"))
    yield running
    running.stop()


@pytest.fixture
def own_server(data):
    """For a test that stops or kills it."""
    running = Server(data)
    yield running
    running.kill()


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        chromium = launch(playwright)
        yield chromium
        chromium.close()


@pytest.fixture
def devices(browser, request):
    """Fails the test on any script error, policy violation or 500."""
    server = request.getfixturevalue("own_server" if "own_server" in request.fixturenames else "server")
    made = Devices(browser, server, tap_guard=bool(request.node.get_closest_marker("tap_guard")))
    yield made
    made.close()
    assert made.errors == []
