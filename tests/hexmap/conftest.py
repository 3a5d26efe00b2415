import pytest

from app.rules.hexmap.moves import MakeMap
from app.rules.registry import GAMES


@pytest.fixture(params=[slug for slug, game in GAMES.items() if MakeMap in game.moves])
def game(request):
    """Every game that has a map."""
    return request.param
