import pytest

from tests.forest_hymn.folk import make


@pytest.fixture
def pip(ann):
    """Ann's adventurer, with an empty bag."""
    return make(ann)
