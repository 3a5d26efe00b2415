"""Making an adventurer, by choice or by surprise."""

from collections.abc import Container
from typing import get_args

from pydantic import Field

from app.rules.forest_hymn.forest import Forest
from app.rules.forest_hymn.house_rules import on_offer
from app.rules.forest_hymn.lore import ANIMALS, DWELLERS, FAMILY_NAMES, GIVEN_NAMES
from app.rules.forest_hymn.places import party_stage
from app.rules.forest_hymn.sheet import (
    BAG_SLOTS,
    CHARACTERISTICS,
    SUBJECTS,
    Adventurer,
    Bag,
    Dweller,
    Subject,
    Thing,
    Token,
)
from app.rules.model import Id, Json, Line, Name, Text
from app.rules.move import Move, Outcome
from app.rules.refusals import Refusal
from app.rules.turn import Turn
from app.rules.words import listed, spaced
from app.rules.world import put

MEANS = ("health", "wealth", "luck")
GOOD_SUBJECTS, POOR_SUBJECTS = 4, 5


def parcel_of(dweller: Dweller, number: int) -> Json:
    parcel: Json = DWELLERS[dweller]["parcels"][number - 1]
    return parcel


class Create(Move[Forest]):
    """Make an adventurer. Scores are as placed, before the parcel's change. `items` are free picks."""

    who = "anyone"
    undo_by = "mover"

    name: Name
    token: Token
    dweller: Dweller
    parcel: int = Field(ge=1, le=4)
    strength: int
    agility: int
    resolve: int
    health: int
    wealth: int
    luck: int
    good: list[Subject] = Field(max_length=len(SUBJECTS))
    poor: list[Subject] = Field(max_length=len(SUBJECTS))
    animal: Line = ""
    bag: Bag = "rucksack"
    items: list[Name] = Field(default_factory=list, max_length=40)
    description: Text = ""

    def apply(self, turn: Turn[Forest]) -> Outcome:
        knacks = {ware.name: ware for ware in turn.world.house.knicks_and_knacks}
        self._check(knacks)
        parcel = parcel_of(self.dweller, self.parcel)
        scores = self.show(*CHARACTERISTICS, *MEANS)
        grades = dict.fromkeys(SUBJECTS, 0) | dict.fromkeys(self.good, 1) | dict.fromkeys(self.poor, -1)
        for part, change in parcel["change"].items():
            if part in scores:
                scores[part] += change
            else:
                grades[part] += change
        animal = (self.animal.title() or parcel["animal"]) if self.dweller == "animal-folk" else ""
        adventurer = Adventurer(
            id=turn.new_id(),
            **self.show("name", "token", "dweller", "bag", "description"),
            **scores,
            subjects=grades,
            animal=animal,
            background=parcel["story"],
            filling=parcel.get("filling", ""),
            filling_heals=parcel.get("heals", False),
            signatures=[DWELLERS[self.dweller]["signature"]],
            stage=party_stage(turn.world),
        )
        turn.welcome(adventurer)
        keepsakes = [(name, "1") for name in parcel.get("keepsakes", [])]
        for name, size in [*keepsakes, *((name, knacks[name].size) for name in self.items)]:
            put(turn.world.items, Thing(id=turn.new_id(), name=name, size=size, holder=adventurer.id))
        kind = animal or DWELLERS[self.dweller]["one"]
        turn.say(f"{adventurer.name} the {kind} sets out.", "story", about=[adventurer], notable=True)
        return {"character": adventurer.id}

    def _check(self, knacks: Container[str]) -> None:
        if sorted(self.show(*CHARACTERISTICS).values()) != [9, 10, 11]:
            raise Refusal("Place 11, 10 and 9 on strength, agility and resolve, one each.")
        if sorted(self.show(*MEANS).values()) != [3, 3, 4]:
            raise Refusal("Place 4, 3 and 3 on health, wealth and luck, one each.")
        counts = (len(self.good), len(self.poor), len({*self.good, *self.poor}))
        if counts != (GOOD_SUBJECTS, POOR_SUBJECTS, GOOD_SUBJECTS + POOR_SUBJECTS):
            raise Refusal("Give four different subjects +1, and five others −1.")
        if self.animal and self.dweller != "animal-folk":
            raise Refusal("Only Animal Folk pick an animal.")
        if self.animal and self.animal.title() not in ANIMALS:
            raise Refusal(f"Animal Folk are one of: {listed(ANIMALS)}.")
        for name in self.items:
            if name not in knacks:
                raise Refusal(f"“{name}” isn't among the Knicks and Knacks that an adventurer starts with.")


class CreateRandom(Move[Forest]):
    """Surprise me: a whole, named adventurer."""

    who = "anyone"
    undo_by = "mover"

    def apply(self, turn: Turn[Forest]) -> Outcome:
        return self.choices(turn, turn.dice.pick(get_args(Dweller))).apply(turn)

    @staticmethod
    def choices(turn: Turn[Forest], dweller: Dweller) -> Create:
        dice = turn.dice
        number = dice.pick(range(1, 5))
        subjects = dice.shuffled(SUBJECTS)
        # Two slots stay free for the evening's first finds.
        room = BAG_SLOTS - 2 - len(parcel_of(dweller, number).get("keepsakes", []))
        items = []
        for thing in dice.shuffled(turn.world.house.knicks_and_knacks):
            if thing.size != "L" and int(thing.size) <= room:
                room -= int(thing.size)
                items.append(thing.name)
        taken = {adventurer.name.partition(" ")[0] for adventurer in turn.world.characters.values()}
        given = dice.pick([name for name in GIVEN_NAMES if name not in taken] or GIVEN_NAMES)
        scores = zip(
            (*CHARACTERISTICS, *MEANS), dice.shuffled([11, 10, 9]) + dice.shuffled([4, 3, 3]), strict=True
        )
        choices = {
            "name": f"{given} {dice.pick(FAMILY_NAMES)}",
            "token": dice.pick(get_args(Token)),
            "dweller": dweller,
            "parcel": number,
            "good": subjects[:GOOD_SUBJECTS],
            "poor": subjects[-POOR_SUBJECTS:],
            "animal": dice.pick(ANIMALS) if dweller == "animal-folk" else "",
            "bag": dice.pick(get_args(Bag)),
            "items": items,
        }
        return Create.model_validate(choices | dict(scores))


class Restyle(Move[Forest]):
    """Change an adventurer's fair token, kind of bag, or whether their filling heals."""

    who = "owner"
    undo_by = "mover"

    character: str
    token: Token | None = None
    bag: Bag | None = None
    filling_heals: bool | None = None

    def apply(self, turn: Turn[Forest]) -> Outcome:
        adventurer = turn.world.character(self.character)
        adventurer.token = self.token or adventurer.token
        adventurer.bag = self.bag or adventurer.bag
        text = f"{adventurer.name} carries a {spaced(adventurer.bag)}, and calls {adventurer.token}."
        if self.filling_heals not in (None, adventurer.filling_heals):
            adventurer.filling_heals = not adventurer.filling_heals
            text = f"{adventurer.name}'s filling now {'heals' if self.filling_heals else 'wounds'}."
        turn.say(text, about=[adventurer])
        return {}


class TakeSignature(Move[Forest]):
    """Put a signature on a sheet, or take it off."""

    who = "owner"
    undo_by = "mover"

    character: Id
    signature: Id
    has: bool = True

    def apply(self, turn: Turn[Forest]) -> Outcome:
        adventurer = turn.world.character(self.character)
        if self.has:
            key, signature = on_offer(turn.world, "signatures", self.signature)
            if key in adventurer.signatures:
                raise Refusal(f"{adventurer.name} has {signature.name} already.")
            adventurer.signatures.append(key)
            turn.say(f"{adventurer.name} gains the signature {signature.name}.", about=[adventurer])
        elif self.signature in adventurer.signatures:
            adventurer.signatures.remove(self.signature)
            lost = turn.world.house.all_signatures.get(self.signature)
            turn.say(
                f"{adventurer.name} gives up {lost.name if lost else 'a signature'}.", about=[adventurer]
            )
        else:
            raise Refusal(f"{adventurer.name} has no such signature.")
        return {}


MOVES: list[type[Move[Forest]]] = [Create, CreateRandom, Restyle, TakeSignature]
