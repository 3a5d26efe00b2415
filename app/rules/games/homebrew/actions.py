"""One-tap actions, such as a rest: a character's own, or the whole party's."""

from dataclasses import replace

from pydantic import Field

from app.rules.common.sheets.file_fields import whisper_all
from app.rules.game import Kind
from app.rules.gamefile.format.asks import AskItem
from app.rules.gamefile.format.rolls import Action
from app.rules.gamefile.format.rulebook import Rulebook
from app.rules.gamefile.mistakes import hint
from app.rules.gamefile.playing.answers import Answered, Answers, offered
from app.rules.gamefile.playing.effects import Doing, lacking, working_out
from app.rules.gamefile.playing.put_off import PutOff
from app.rules.gamefile.playing.standing import Standing
from app.rules.gamefile.wording.passages import as_told, said_of
from app.rules.games.homebrew.addresses import OnSheet
from app.rules.games.homebrew.after.choosing import offer_choices
from app.rules.games.homebrew.after.prompts import address_of
from app.rules.games.homebrew.days import pass_parts
from app.rules.games.homebrew.once import apart_from, only_on
from app.rules.games.homebrew.surroundings import Around
from app.rules.games.homebrew.world import Campaign
from app.rules.model import Id
from app.rules.move import Move, Outcome
from app.rules.refusals import Forbidden, Missing, Refusal
from app.rules.turn import Turn
from app.rules.words import ended, heading, what_for


def _action(book: Rulebook, key: str, *, party: bool) -> Action:
    known = {key: it for key, it in book.actions.items() if it.party == party}
    if key not in known:
        raise Missing(f"There is no action “{key}” for {'the party' if party else 'one'}. {hint(key, known)}")
    return known[key]


def _do(turn: Turn[Campaign], answered: Answered, action: Action, put_off: PutOff | None = None) -> Doing:
    doing = replace(answered.doing(turn.dice), put_off=put_off)
    with working_out(answered.label):
        doing.throw(action.dice)
        doing.carry_out(action)
    return doing


def _first_items(action: Action, standing: Standing, around: Around) -> dict[str, str]:
    """Nobody is asked in a party action, so each uses the first item that passes an ask's `where`."""
    return {
        key: first.standing.id
        for key, ask in action.ask.items()
        if isinstance(ask, AskItem) and ask.where is not None and standing.shows(ask.show)
        for first in offered(ask, standing, around)[:1]
    }


class Act(OnSheet):
    """Take one of a sheet's actions."""

    undo_by = "mover"

    action: Id
    asked: Answers = Field(default_factory=dict, description="By key, the answers to what the action asks.")

    def apply(self, turn: Turn[Campaign]) -> Outcome:
        it = self.whose(turn.world)
        action = _action(it.standing.book, self.action, party=False)
        it.require_able()
        if action.by == "narrator" and not turn.actor.narrates:
            raise Forbidden(f"Only the {turn.game.words.leader} can put that to a player.")
        answered = Answered(it.standing, self.action, action, self.asked, Around(turn))
        answered.require_able()
        label, doing = answered.label, _do(turn, answered, action)
        kind: Kind = "roll" if any(not throw.secret for throw in turn.dice.thrown) else "sheet"
        words, leader = " ".join(filter(None, answered.words.values())), turn.game.words.leader
        ruled = [key for key, ask in action.ask.items() if ask.by == "narrator" and key not in answered.words]
        label += what_for(", ".join(filter(None, map(answered.answers.get, ruled))))
        deed = (
            f"The {leader} puts {label} to {it.name}"
            if action.by == "narrator"
            else f"{it.name} uses {label}"
        )
        turn.say(" ".join([ended(deed + what_for(words, ": {}")), *doing.said]), kind, about=it.about)
        whisper_all(turn, doing.whispered or ["No hidden number changes."] * bool(answered.veil))
        chosen = (
            offer_choices(turn, address_of(self), answered, doing.throws, stakes=words)
            if action.choices
            else {}
        )
        return {"totals": doing.totals} | chosen


class ActTogether(Move[Campaign]):
    """Take an action of the whole party. Whoever lacks what it needs is left out."""

    without_narrator = "anyone"

    action: Id

    def apply(self, turn: Turn[Campaign]) -> None:
        world, action = turn.world, _action(turn.world.rules, self.action, party=True)
        label, shared = action.called(self.action), world.rules.linked
        each, first = apart_from(action.model_copy(update={"text": ""}), shared), None
        turn.say(f"{ended(heading(label))} {action.text and as_told(action.text)}".strip(), "story")
        taking_part = [hero for hero in world.party if world.standing(hero).shows(action.show)]
        if world.party and not taking_part:
            raise Refusal(f"{heading(label)} isn't on anyone's sheet just now.")
        put_off = PutOff(world.shared(world.rules))
        for hero in taking_part:
            put_off.character = hero.id
            if reason := lacking(world.rules, action, label, world.standing(hero).numbers):
                turn.say(f"{hero.name} goes without. {reason}", about=[hero])
                continue
            standing, around = world.standing(hero), Around(turn)
            answered = Answered(standing, self.action, action, _first_items(action, standing, around), around)
            doing = _do(turn, answered, each, put_off)
            first = first or doing
            if doing.said or turn.dice.thrown:
                turn.say(said_of(hero.name, doing.said or ["no change."]), about=[hero])
            whisper_all(turn, doing.whispered)
            if action.choices:
                offer_choices(turn, {"character": hero.id}, answered, doing.throws)
        if first:
            once = replace(first, said=put_off.make(), whispered=[], put_off=None)
            with working_out(label):
                once.carry_out(only_on(action, shared))
            if once.said:
                turn.say(" ".join(once.said))
            whisper_all(turn, once.whispered)
        if action.passes:
            pass_parts(turn, action.passes)
