"""Magic tricks: learning them, working them, and what they leave behind."""

from pydantic import Field

from app.rules.forest_hymn.brawling.fighters import take_turn
from app.rules.forest_hymn.rolls.question import Question
from app.rules.forest_hymn.rolls.roll import Answer, Asking
from app.rules.forest_hymn.staging.stages import arrive, cheer, laughter_left
from app.rules.forest_hymn.world.forest import Forest
from app.rules.forest_hymn.world.lists import TRICKS, Trick
from app.rules.forest_hymn.world.places import company, stage_of, stages_beside
from app.rules.forest_hymn.world.sheet import CHARACTERISTICS, Adventurer, Spell
from app.rules.kit.lists import slug
from app.rules.model import Id, Name
from app.rules.move import Move, Outcome
from app.rules.odds import Odds
from app.rules.refusals import Refusal
from app.rules.turn import Turn
from app.rules.words import counted, listed, signed

SNOWBALLS = {"favor": 3, "fortune": 6}


def lacking(trick: Trick, pupil: Adventurer) -> list[str]:
    """The requirements that a pupil doesn't meet."""
    has = pupil.show(*CHARACTERISTICS) | {"sortilege": pupil.subjects["sortilege"]}
    return trick.needs.said(lambda name, least: has[name] < least)


def known(forest: Forest, caster: Adventurer) -> dict[str, Trick]:
    return {key: trick for key in caster.tricks if (trick := TRICKS.get(forest, key))}


class LearnTrick(Move[Forest]):
    """Learn a magic trick, if its requirements are met."""

    who = "owner"
    undo_by = "mover"

    character: Id
    trick: Name

    def apply(self, turn: Turn[Forest]) -> Outcome:
        pupil = turn.world.character(self.character)
        key, trick = TRICKS.pick(turn.world, self.trick)
        pupil.require_able()
        if key in pupil.tricks:
            raise Refusal(f"{pupil.name} knows {trick.name} already.")
        if lacks := lacking(trick, pupil):
            raise Refusal(f"{pupil.name} needs {listed(lacks)} to learn {trick.name}.")
        pupil.tricks.append(key)
        turn.say(f"{pupil.name} learns {trick.name}.", "find", about=[pupil], notable=True)
        return {}


class ForgetTrick(Move[Forest]):
    """Take a trick off the sheet."""

    who = "owner"
    undo_by = "mover"

    character: Id
    trick: Id

    def apply(self, turn: Turn[Forest]) -> Outcome:
        caster = turn.world.character(self.character)
        trick = known(turn.world, caster).get(self.trick)
        if trick is None:
            raise Refusal(f"{caster.name} doesn't know that trick.")
        caster.tricks.remove(self.trick)
        turn.say(f"{caster.name} forgets {trick.name}.", about=[caster])
        return {}


class UseTrick(Asking):
    """Work a known trick. Sortilege, the resolve MOD and the season always apply. Dice: as for a roll."""

    trick: Name

    def _trick(self, forest: Forest) -> tuple[str, Trick]:
        caster = forest.character(self.character)
        for key, trick in known(forest, caster).items():
            if self.trick == key or slug(self.trick) == slug(trick.name):
                return key, trick
        raise Refusal(f"{caster.name} hasn't learned that trick.")

    def question(self, forest: Forest) -> Question:
        _, trick = self._trick(forest)
        question = self.using(["resolve"], ["sortilege"]).question(forest)
        question.mods.append(("out of season", trick.penalty(forest.date.season)))
        return question

    def helping(self, forest: Forest) -> list[Adventurer]:
        return self.using(subjects=["sortilege"]).helping(forest)

    def odds(self, turn: Turn[Forest]) -> Odds:
        take_turn(turn.world, self.character)
        odds, penalty = super().odds(turn), self._trick(turn.world)[1].penalty(turn.world.date.season)
        return Odds(
            odds.chances, odds.summary + (f", with {signed(penalty)} out of season" if penalty else "")
        )

    def apply(self, turn: Turn[Forest]) -> Outcome:
        caster, (key, trick) = turn.world.character(self.character), self._trick(turn.world)
        take_turn(turn.world, caster.id)
        answer = self.ask(turn)
        effect = ""
        if answer.works:
            effect = f" {trick.text}".rstrip() + _work(turn, caster, key, trick, answer)
        elif answer.result == "flop":
            effect = f" {trick.flop}".rstrip()
            _backfire(caster, key, trick)
        text = f"{caster.name} tries {trick.name}: {answer.verdict}{effect}"
        turn.say(text, "roll", about=[caster], notable=answer.notable, data=answer.data)
        return answer.outcome


def _work(turn: Turn[Forest], caster: Adventurer, key: str, trick: Trick, answer: Answer) -> str:
    forest, stage, news = turn.world, stage_of(turn.world, caster), ""
    if trick.lasts or trick.effect == "snowballs":
        snowballs = SNOWBALLS[answer.result] if trick.effect == "snowballs" else 0
        lasts = trick.lasts or 1
        caster.spells[key] = Spell(
            name=trick.name,
            left=lasts,
            effect=trick.effect,
            stage=caster.stage,
            snowballs=snowballs,
            defense=trick.defense,
        )
        news = f" {f'{snowballs} snowballs last' if snowballs else 'It lasts'} {forest.span(lasts)}."
    if trick.effect == "laughter":
        news += cheer(forest, company(forest, stage) if stage else [caster], trick.lasts)
        if stage is None and any(each is not caster for each in forest.party):
            title = f"Who else is in reach of {caster.name}'s {trick.name}?"
            turn.ask("reach", title, moves=["forest-hymn/pick_reach"], data={"caster": caster.id})
    if trick.effect == "step" and stage and len(stages_beside(forest, stage)) > 1:
        title = f"Where does {caster.name} step out?"
        turn.ask("step", title, moves=["forest-hymn/step_out"], data={"caster": caster.id})
    return news


def _backfire(caster: Adventurer, key: str, trick: Trick) -> None:
    if trick.effect == "step":
        caster.spells[key] = Spell(name=trick.name, left=1, effect="vanished")
    elif trick.effect == "dark":
        caster.spells[key] = Spell(
            name=trick.name, left=trick.lasts or 1, effect="dazzle", stage=caster.stage
        )


class PickReach(Move[Forest]):
    """Say who else a trick of laughter touches, where there are no stages to tell."""

    prompt: Id
    characters: list[Id] = Field(default_factory=list, max_length=40)

    def apply(self, turn: Turn[Forest]) -> Outcome:
        turn.answered(turn.prompt(self.prompt, "reach"))
        touched = [turn.world.character(each) for each in dict.fromkeys(self.characters)]
        news = cheer(turn.world, touched, laughter_left(turn.world, None))
        turn.say(news.strip() or "Nobody else is in reach.", about=touched)
        return {}


class StepOut(Move[Forest]):
    """Say on which stage of the theater a vanished caster steps out."""

    prompt: Id
    stage: Id

    def apply(self, turn: Turn[Forest]) -> Outcome:
        forest, prompt = turn.world, turn.prompt(self.prompt, "step")
        caster, stage = forest.character(str(prompt.data["caster"])), forest.stage(self.stage)
        if (here := stage_of(forest, caster)) and stage not in stages_beside(forest, here):
            raise Refusal(f"{caster.name} can only step out within the same theater.")
        turn.answered(prompt)
        arrive(turn, [caster], stage)
        return {}


class ThrowSnowball(Move[Forest]):
    """Throw one conjured snowball, outside a brawl."""

    who = "owner"
    undo_by = "mover"

    character: Id

    def apply(self, turn: Turn[Forest]) -> Outcome:
        thrower = turn.world.character(self.character)
        left = thrower.spend_snowball()
        turn.say(
            f"{thrower.name} throws a snowball, and has {counted(left, 'snowball')} left.", about=[thrower]
        )
        return {"snowballs": left}


class EndTrick(Move[Forest]):
    """End a trick before it runs out."""

    who = "owner"
    undo_by = "mover"

    character: Id
    trick: Id

    def apply(self, turn: Turn[Forest]) -> Outcome:
        caster = turn.world.character(self.character)
        spell = caster.spells.pop(self.trick, None)
        if spell is None:
            raise Refusal(f"{caster.name} has no such trick at work.")
        if spell.flopped and not turn.actor.narrates:
            raise Refusal("A flop runs its course, unless the narrator ends it.")
        if spell.effect == "laughter":
            stage = turn.world.filed(spell.stage, "stages")
            for each in turn.world.characters.values():
                if stage_of(turn.world, each) is stage:
                    each.laughing = min(each.laughing, laughter_left(turn.world, stage))
        turn.say(f"{caster.name}'s {spell.name} ends.", about=[caster])
        return {}


MOVES: list[type[Move[Forest]]] = [
    LearnTrick,
    ForgetTrick,
    UseTrick,
    PickReach,
    StepOut,
    ThrowSnowball,
    EndTrick,
]
