"""The game's fixed content, read from the TOML files beside this one."""

from app.rules.content import read_content

_MAKING = read_content(__file__, "making")

DWELLERS = _MAKING["dwellers"]
SIGNATURES = _MAKING["signatures"]
SUBJECT_HINTS = _MAKING["subjects"]
ANIMALS: list[str] = _MAKING["animals"]
GIVEN_NAMES: list[str] = _MAKING["given_names"]
FAMILY_NAMES: list[str] = _MAKING["family_names"]
KNICKS_AND_KNACKS = {thing["name"]: thing for thing in read_content(__file__, "things")["starting"]}
REFERENCE = read_content(__file__, "reference")
