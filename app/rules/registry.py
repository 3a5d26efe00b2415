"""The games on offer, and the moves of each scope."""

from importlib import import_module
from pathlib import Path

from app.rules import common
from app.rules.game import AnyGame
from app.rules.move import AnyMove
from app.rules.refusals import Missing

_PACKAGES = ("forest_hymn", "may_we_die", "pilgrims_passages", "songs_unsung")
_ON_OFFER: list[AnyGame] = [
    import_module(f"app.rules.{package}.game").GAME
    for package in _PACKAGES
    if Path(__file__).with_name(package).joinpath("game.py").exists()
]

GAMES = {game.slug: game for game in _ON_OFFER}
SCOPES: dict[str, dict[str, type[AnyMove]]] = {
    scope: {move.verb(): move for move in moves}
    for scope, moves in [("table", common.MOVES), *((game.slug, game.moves) for game in _ON_OFFER)]
}


def find_move(game: AnyGame, scope: str, verb: str) -> type[AnyMove]:
    if scope not in ("table", game.slug):
        raise Missing(f"This campaign's moves are under “table” and “{game.slug}”.")
    if verb not in SCOPES[scope]:
        raise Missing(f"There is no such move. Under “{scope}” are: {', '.join(SCOPES[scope])}.")
    return SCOPES[scope][verb]
