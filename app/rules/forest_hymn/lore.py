"""The game's fixed content, read from the TOML files beside this one."""

from app.rules.content import read_content
from app.rules.forest_hymn.calendar import SEASONS

_MAKING = read_content(__file__, "making")

DWELLERS = _MAKING["dwellers"]
SUBJECT_HINTS = _MAKING["subjects"]
ANIMALS: list[str] = _MAKING["animals"]
GIVEN_NAMES: list[str] = _MAKING["given_names"]
FAMILY_NAMES: list[str] = _MAKING["family_names"]
KINDS = read_content(__file__, "things")["kinds"]
REFERENCE = read_content(__file__, "reference")

KIND_CHOICES = [(kind, about["one"]) for kind, about in KINDS.items()]
SEASON_CHOICES = [(season, season.title()) for season in SEASONS]

_POND = read_content(__file__, "pond")
CATCHES = {int(row): catch for row, catch in _POND["catches"].items()}
TREASURES = {int(face): treasure for face, treasure in _POND["treasures"].items()}
TOWN = read_content(__file__, "town")
CAST = read_content(__file__, "cast")
