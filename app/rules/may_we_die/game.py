"""May We Die in the Forest as the shared table sees it."""

from pydantic import JsonValue

from app.rules.game import Counter, Game, Words
from app.rules.may_we_die import (
    calls,
    challenges,
    fate,
    growing,
    lore,
    open_tests,
    phases,
    sample,
    showing,
    skills,
    surprise,
    testing,
    town,
)
from app.rules.may_we_die.scout import MOST_POINTS, Scout
from app.rules.may_we_die.troop import Troop
from app.rules.model import TEXT_LENGTH, Json
from app.rules.turn import Turn
from app.rules.world import Item, Prompt, Seat


class MayWeDie(Game[Troop]):
    slug = "may-we-die"
    title = "May We Die in the Forest"
    blurb = "Young scouts learn the ways of a magical forest. Good with children."
    credit = "by Jon Rosebaugh, CC BY-NC-SA 3.0 US"
    words = Words(
        leader="Ranger", character="scout", a_character="a scout", party="troop", stash="troop chest"
    )
    world = Troop
    counters = {"fate_points": Counter("Fate Points", high=MOST_POINTS)}  # noqa: RUF012
    texts = (*Game.texts, "goal")
    reference = lore.REFERENCE
    moves = (
        *(town.WriteTown, town.RaiseTownSkill, town.TakeBackTownSkill, town.AddTownAspect),
        *(town.TakeBackTownAspect, town.FinishTown),
        *(phases.Create, phases.WriteStory, phases.RaiseSkill, phases.TakeBackSkill, phases.AddAspect),
        *(phases.RaiseAspect, phases.TakeBackAspect, phases.FinishPhase, phases.WaivePhase),
        *(surprise.CreateRandom, surprise.SurpriseTown, surprise.SurprisePhase),
        *(growing.NextPhase, growing.NewPhase, growing.ReplaceAspect, growing.AgreeToAspect),
        *(testing.Test, testing.Contest, calls.CallTest, calls.AnswerCall),
        *(open_tests.Invoke, open_tests.SpendPoint, open_tests.HelpFriend, open_tests.CancelBoost),
        open_tests.Accept,
        *(challenges.StartChallenge, challenges.EndChallenge, challenges.CarryBonus),
        *(challenges.KeepBonus, challenges.DropBonus),
        *(fate.RangerInvoke, fate.GoAlong, fate.Resist, fate.HaveASay, fate.CancelSay),
        *(fate.TickBox, fate.ClearBoxes, fate.AwardPoints),
        *(skills.AddSkill, skills.EditSkill, skills.RemoveSkill, skills.RenameRung),
    )

    def when(self, world: Troop) -> str:
        return f"Phase {world.phase}"

    def mood(self, world: Troop) -> str:
        return "challenge" if world.challenge else "campfire" if world.making else "trail"

    def clock(self, world: Troop) -> Json:
        return {"phase": world.phase, "phases": world.last_phase, "making": world.making}

    def show_table(self, world: Troop, seat: Seat) -> Json:
        return showing.table(world)

    def show_character(self, world: Troop, character: Scout, seat: Seat) -> Json:
        return showing.scout(world, character)

    def after_move(self, turn: Turn[Troop]) -> None:
        growing.keep_pace(turn)
        # The Ranger may still test for a scout who was away already.
        was_here = {scout.id for scout in turn.before.party}
        turn.excuse(lambda _, scout: scout.retired or (scout.away and scout.id in was_here))
        troop = turn.world
        troop.tests = {key: roll for key, roll in troop.tests.items() if key in troop.prompts}
        troop.calls = {key: call for key, call in troop.calls.items() if key in troop.prompts}

    def stored_as(
        self, world: Troop, character: Scout, field: str, value: JsonValue
    ) -> tuple[str, JsonValue]:
        part, _, skill = field.partition(".")
        if part == "aspects":
            # By its words as well as its id, so that the journal can say which.
            words, _, leaf = skill.rpartition(".")
            keys = (key for key, aspect in character.aspects.items() if aspect.name == words)
            return next((f"aspects.{key}.{leaf}" for key in keys), field), value
        if part != "skills" or not skill:
            return field, value
        # An Average skill isn't written down, so there may be no field to set.
        name = skill if skill in character.skills else world.listed_skill(skill)
        if isinstance(value, int):
            value -= world.levels(character).get(name, 0) - character.skills.get(name, 0)
        return part, {key: level for key, level in {**character.skills, name: value}.items() if level != 0}

    def prompt_cancelled(self, turn: Turn[Troop], prompt: Prompt) -> None:
        roll = turn.world.tests.get(prompt.id)
        if roll and (challenge := challenges.challenge_of(turn.world, roll)):
            challenge.steps.pop(prompt.id, None)
            if (carried := roll.sides[0].boosts.get("carried")) and not challenge.carry:
                challenge.carry = carried.value

    def session_started(self, turn: Turn[Troop]) -> None:
        if turn.world.party:
            fate.clear_boxes(turn)

    def session_ended(self, turn: Turn[Troop]) -> None:
        troop = turn.world
        for prompt in [each for each in troop.prompts.values() if each.kind in ("test", "call")]:
            turn.answered(prompt)
        if troop.party and troop.settings.session_points:
            fate.award(turn, troop.party, troop.settings.session_points)

    def leaving(self, world: Troop, character: Scout, items: list[Item], seat: Seat) -> None:
        # The town stays behind, so its story goes along in the scout's first phase.
        town = world.town
        if town.raised(character):
            first = character.phases["1"]
            told = " ".join(filter(None, [town.name and f"{town.name}.", town.story, first.story]))
            if len(told) <= TEXT_LENGTH and town.story not in first.story:
                first.story = told

    def sample(self, turn: Turn[Troop]) -> None:
        sample.lay_out(turn)


GAME = MayWeDie()
