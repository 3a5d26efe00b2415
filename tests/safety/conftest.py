from contextlib import ExitStack

import pytest
from fastapi.testclient import TestClient

from app.main import create_app
from app.settings import Settings


@pytest.fixture
def host(data):
    """Starts an empty table in this process, with these settings."""
    with ExitStack() as stack:
        yield lambda **settings: stack.enter_context(TestClient(create_app(Settings(data=data, **settings))))
