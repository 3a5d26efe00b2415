import random
import shutil

import pytest
from fastapi.testclient import TestClient
from hypothesis import HealthCheck, settings
from playwright.sync_api import sync_playwright

from app.main import create_app
from app.settings import Settings
from app.store.migrate import migrate
from tests.support.api import new_campaign
from tests.support.browser import Devices, launch
from tests.support.server import UNHURRIED, Server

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
    parser.addoption("--long", action="store_true", help="also run the tests marked long")


def pytest_configure(config):
    config.addinivalue_line("markers", "long: slow, so run only with --long")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("long"):
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("long")])
        items[:] = [item for item in items if not item.get_closest_marker("long")]


@pytest.fixture(scope="session")
def empty_data(tmp_path_factory):
    folder = tmp_path_factory.mktemp("empty")
    migrate(folder)
    return folder


@pytest.fixture
def data(tmp_path, empty_data):
    """A data folder of the test's own."""
    return shutil.copytree(empty_data, tmp_path / "data")


@pytest.fixture(scope="session")
def shared_client(tmp_path_factory):
    with TestClient(create_app(Settings(data=tmp_path_factory.mktemp("shared"), **UNHURRIED))) as client:
        yield client


@pytest.fixture
def client(shared_client, request):
    """The app in this process, its dice seeded by the test's name. Tests share it, a campaign apiece."""
    shared_client.app.state.tables.chance = random.Random(request.node.nodeid).randrange
    shared_client.cookies.clear()
    return shared_client


@pytest.fixture
def game():
    """Override this in a game's own conftest."""
    return "forest-hymn"


@pytest.fixture
def narrator(client, game):
    """Hand-thrown dice are on, so a test can name the faces."""
    return new_campaign(client, game)


@pytest.fixture
def ann(narrator):
    return narrator.guest("Ann")


@pytest.fixture
def bo(narrator):
    return narrator.guest("Bo")


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    running = Server(tmp_path_factory.mktemp("served"))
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
    made = Devices(browser, server)
    yield made
    made.close()
    assert made.errors == []
