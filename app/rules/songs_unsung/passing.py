"""What happens whenever the party spends time, on the road or below it."""

from app.rules.refusals import Refusal
from app.rules.songs_unsung.dying import count_down
from app.rules.songs_unsung.encounters import close_prompts
from app.rules.songs_unsung.lights import burn
from app.rules.songs_unsung.realm import Deed, Realm
from app.rules.turn import Kind, Turn
from app.rules.words import listed

# Hours, counted in dungeon turns: longer than any light lasts.
HOURS = 36


def require_peace(realm: Realm) -> None:
    if realm.fight:
        raise Refusal("The party is in a fight. End it first.")


def require_token(realm: Realm) -> None:
    require_peace(realm)
    if not realm.day.on_the_road:
        raise Refusal("The day hasn't started. Start it first.")
    if not realm.day.tokens:
        haste = "" if realm.day.hasted else "Make haste for one more, or start"
        raise Refusal(f"The day's travel tokens are spent. {haste or 'Start'} the next day.")


def spend(realm: Realm, deed: Deed, tokens: int = 1) -> None:
    realm.day.spent += [deed] * tokens


def break_camp(turn: Turn[Realm]) -> None:
    """The party moves on. Whoever has yet to take a camp action loses it, so the Referee is warned."""
    realm = turn.world
    if realm.camp and (prompt := realm.prompts.get(realm.camp.prompt)):
        idle = listed(realm.character(each).name for each in prompt.characters)
        turn.require_confirmation(f"That breaks camp, with no camp action yet from {idle}.")
        turn.answered(prompt)


def pass_time(
    turn: Turn[Realm],
    text: str,
    kind: Kind = "time",
    *,
    turns: int = HOURS,
    notable: bool = False,
    days: int = 0,
) -> None:
    """Tell of one party action, with whatever ran out during it."""
    realm = turn.world
    news = burn(realm, turns)
    realm.watched = max(0, realm.watched - 1)
    for hero in realm.characters.values():
        if hero.blessed:
            news.append(f"{hero.name}'s blessing fades.")
        hero.blessed = False
    close_prompts(turn, "meeting")
    turn.say(
        " ".join([text, *news]), kind, notable=notable or days > 0, data={"days": days} if days else None
    )
    count_down(turn)
