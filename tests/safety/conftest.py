from contextlib import ExitStack

import pytest

from app.main import create_app
from app.settings import Settings
from tests.support.clients import WebClient


@pytest.fixture
def line(client):
    return client


@pytest.fixture
def host(data):
    """Starts an empty table in this process, with these settings."""
    with ExitStack() as stack:
        yield lambda **settings: stack.enter_context(WebClient(create_app(Settings(data=data, **settings))))
