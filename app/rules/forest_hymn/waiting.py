"""Closes the prompts that a move has left with nobody, or nothing, to wait for."""

from app.rules.forest_hymn.forest import Forest
from app.rules.turn import Turn
from app.rules.world import STASH, Prompt


def _pointless(forest: Forest, prompt: Prompt) -> bool:
    if prompt.kind == "sale":
        thing = forest.items.get(str(prompt.data["item"]))
        return thing is None or thing.holder not in (prompt.data["character"], STASH)
    if prompt.kind == "filling" and not prompt.characters:
        return str(prompt.data["target"]) not in forest.section("cast")
    return False


def tidy_prompts(turn: Turn[Forest]) -> None:
    forest = turn.world
    for prompt in list(forest.prompts.values()):
        if _pointless(forest, prompt):
            turn.answered(prompt)
    turn.excuse()
