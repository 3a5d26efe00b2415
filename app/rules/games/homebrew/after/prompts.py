"""The prompts of rolls and choices that wait, each with what is kept beside it."""

from collections.abc import Mapping

from app.rules.gamefile.playing.after.waiting import Waiting
from app.rules.games.homebrew.addresses import FINDERS, OnSheet
from app.rules.games.homebrew.owned import Owned
from app.rules.games.homebrew.world import Campaign, Hero
from app.rules.records.audiences import EVERYONE, NARRATOR
from app.rules.records.prompts import Prompt
from app.rules.refusals import Refusal
from app.rules.turn import Turn

OPEN_ROLL, CHOICE = "open_roll", "choice"
# For one sheet. Each is drawn with all its choices on every screen.
MOST_WAITING = 20
_MOVES = {OPEN_ROLL: ["homebrew/take_option", "homebrew/keep_roll"], CHOICE: ["homebrew/choose"]}


def address_of(move: OnSheet) -> dict[str, str]:
    return next(({name: id} for name in FINDERS if (id := getattr(move, name, None))), {})


def sheet_at(world: Campaign, at: Mapping[str, str]) -> Owned:
    for name, id in at.items():
        if name in FINDERS:
            return FINDERS[name](world, id)
    raise Refusal("That request can't be read. Call it off, and ask again.")


def friends_of(world: Campaign, whose: Owned) -> list[Hero]:
    """Those who may help. A foe's roll is none of theirs."""
    party = () if whose.secret else world.party
    return [it for it in party if it.id != whose.standing.id and not it.hindrance]


def open_prompt(
    turn: Turn[Campaign], kind: str, title: str, whose: Owned, waiting: Waiting, stakes: str = ""
) -> Prompt:
    audience = NARRATOR if whose.secret else EVERYONE
    prompt = turn.ask(kind, title, of=whose.about, moves=_MOVES[kind], audience=audience, stakes=stakes)
    turn.world.waiting[prompt.id] = waiting
    # One that takes another's place is never refused, so a roll can always land.
    had, has = (
        sum(it.at == waiting.at for it in world.waiting.values()) for world in (turn.before, turn.world)
    )
    if has > max(had, MOST_WAITING):
        raise Refusal(
            f"{whose.standing.name} has {had} rolls and choices waiting. Answer one first, or call one off."
        )
    return prompt


def waiting_for(turn: Turn[Campaign], prompt: str, kind: str) -> tuple[Waiting, Owned]:
    if (waiting := turn.world.waiting.get(turn.prompt(prompt, kind).id)) is None:
        raise Refusal("That request can't be read. Call it off, and ask again.")
    return waiting, sheet_at(turn.world, waiting.at)


def close(world: Campaign, prompt: str) -> None:
    world.prompts.pop(prompt, None)
    world.waiting.pop(prompt, None)
