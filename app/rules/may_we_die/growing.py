"""The troop's pace through its phases, and how scouts change once they are made."""

from app.rules.may_we_die import picks
from app.rules.may_we_die.scout import MOST_PHASES, Aspect, Scout
from app.rules.may_we_die.town import grow_up_in
from app.rules.may_we_die.troop import LONGEST_MAKING, Troop
from app.rules.model import Id, Name
from app.rules.move import Move, Outcome
from app.rules.refusals import Refusal
from app.rules.turn import Turn
from app.rules.words import counted, listed


def starting_points(troop: Troop) -> int:
    return max(0, (troop.last_phase + 1) // 2 + troop.settings.extra_points)


def keep_pace(turn: Turn[Troop]) -> None:
    """Give newcomers the home town, send off whoever has lived every phase, and open the next when due."""
    troop = turn.world
    for scout in troop.characters.values():
        if troop.town.settled and not scout.lived:
            grow_up_in(troop.town, scout)
        if not scout.made and scout.lived >= troop.last_phase:
            scout.made = True
            scout.gain(starting_points(troop))
            points = counted(scout.fate_points, "Fate Point")
            turn.say(f"{scout.name} is ready for the forest, with {points}.", "story", about=[scout])
    if troop.town.settled and troop.opened < troop.last_phase:
        if not troop.making:
            troop.opened = troop.last_phase
        elif troop.opened == 1 or (troop.party and not troop.unready):
            _open_next(turn)
    for scout in troop.characters.values():
        # Laid ready, so that undoing the first pick isn't blocked by a story written since.
        if draft := troop.draft(scout):
            scout.phases[str(scout.lived + 1)] = draft


def _open_next(turn: Turn[Troop]) -> None:
    turn.world.opened += 1
    turn.say(f"Phase {turn.world.opened} begins. What happened next?", "time")


def _warn_of_stragglers(turn: Turn[Troop], names: list[str]) -> None:
    if names:
        turn.require_confirmation(f"Still waiting for {listed(names)}. Go on, and let them catch up?")


class NextPhase(Move[Troop]):
    """Move the making on without waiting for everyone. Whoever is behind catches up alone."""

    def apply(self, turn: Turn[Troop]) -> Outcome:
        troop = turn.world
        if troop.phase >= troop.last_phase:
            raise Refusal("This is the troop's last phase. Declare a new one when the scouts grow up.")
        if not troop.town.settled:
            raise Refusal("Phase 1 is the home town. Finish that together first.")
        _warn_of_stragglers(turn, troop.unready)
        _open_next(turn)
        return {"phase": troop.opened}


class NewPhase(Move[Troop]):
    """Declare a phase of growing up. With `one_at_a_time`, each skill level counts as soon as it is taken."""

    one_at_a_time: bool = False

    def apply(self, turn: Turn[Troop]) -> Outcome:
        troop = turn.world
        if not any(scout.made for scout in troop.party):
            raise Refusal("Finish making the scouts before they grow up.")
        if troop.grown >= MOST_PHASES - LONGEST_MAKING:
            raise Refusal(f"A troop can grow up by at most {troop.grown} phases.")
        _warn_of_stragglers(turn, [scout.name for scout in troop.party if scout.lived < troop.last_phase])
        troop.grown += 1
        troop.opened = troop.last_phase
        if self.one_at_a_time:
            troop.gradual.append(troop.opened)
        how = " Levels can be taken one at a time." if self.one_at_a_time else ""
        turn.say(f"The scouts are growing up: phase {troop.opened} begins.{how}", "time", notable=True)
        return {"phase": troop.opened}


def _replace(turn: Turn[Troop], scout: Scout, aspect: Aspect, name: str) -> None:
    picks.require_fresh((other for other in scout.aspects.values() if other is not aspect), name)
    turn.say(f"{scout.name}'s “{aspect.name}” becomes “{name}”.", "story", about=[scout], notable=True)
    aspect.name = name


class ReplaceAspect(Move[Troop]):
    """Give an aspect new words; it keeps its boxes. From a player, this asks the Ranger to agree."""

    who = "owner"
    undo_by = "mover"

    character: Id
    aspect: Id
    name: Name

    def apply(self, turn: Turn[Troop]) -> Outcome:
        scout = turn.world.character(self.character)
        aspect, asked = scout.aspect(self.aspect), self.show("character", "aspect")
        for prompt in list(turn.world.prompts.values()):
            if prompt.kind == "replacement" and asked.items() <= prompt.data.items():
                turn.answered(prompt)
        if turn.actor.narrates:
            _replace(turn, scout, aspect, self.name)
            return {}
        picks.require_fresh((other for other in scout.aspects.values() if other is not aspect), self.name)
        title = f"{scout.name} would like “{aspect.name}” to become “{self.name}”."
        data = asked | {"name": self.name}
        prompt = turn.ask("replacement", title, moves=["may-we-die/agree_to_aspect"], data=data)
        turn.say(title, about=[scout])
        return {"prompt": prompt.id}


class AgreeToAspect(Move[Troop]):
    """Agree to the replacement that a player asked for."""

    prompt: Id

    def apply(self, turn: Turn[Troop]) -> Outcome:
        prompt = turn.prompt(self.prompt, "replacement")
        scout = turn.world.character(str(prompt.data.get("character")))
        _replace(turn, scout, scout.aspect(str(prompt.data.get("aspect"))), str(prompt.data.get("name")))
        turn.answered(prompt)
        return {}
