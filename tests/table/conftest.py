import pytest

from tests.forest_hymn.folk import make


@pytest.fixture
def line(client):
    return client


@pytest.fixture
def pip(ann):
    return make(ann)
