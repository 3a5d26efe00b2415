"""An adventurer's sheet, and the things they carry."""

from typing import Annotated, Literal, get_args

from pydantic import AfterValidator, Field

from app.rules.forest_hymn.almanac import Size
from app.rules.game import Counter
from app.rules.model import Count, Id, Line, Text
from app.rules.refusals import Refusal
from app.rules.world import Character, Item

Dweller = Literal["animal-folk", "people", "ghost"]
Token = Literal["heads", "tails"]
Bag = Literal["rucksack", "backpack", "fancy-suitcase"]
Characteristic = Literal["strength", "agility", "resolve"]
Subject = Literal[
    "bouquet", "brewer", "chicanery", "colonel", "coxswain", "daggers",
    "decorum", "entertainer", "funambulist", "gamble", "jockey", "ledger",
    "pistols", "reconnoiter", "slink", "sortilege", "surgery", "trade",
]  # fmt: skip

CHARACTERISTICS: tuple[Characteristic, ...] = get_args(Characteristic)
SUBJECTS: tuple[Subject, ...] = get_args(Subject)
BAG_SLOTS = 7

# Wider than the rules' 5 to 15, because the narrator's override outranks them.
Score = Annotated[int, Field(ge=1, le=30)]
Grade = Annotated[int, Field(ge=-9, le=9)]


def _every_subject(grades: dict[Subject, int]) -> dict[Subject, int]:
    return {subject: grades.get(subject, 0) for subject in SUBJECTS}


COUNTERS: dict[str, Counter] = {
    "wounds": Counter("wounds", kind="harm"),
    "luck": Counter("luck"),
    "wealth": Counter("wealth"),
    "health": Counter("health", low=1, high=99),
    "defense_bonus": Counter("defense bonus", high=20),
    "subjects.*": Counter("", low=-3, high=3),
    **{str(name): Counter(name, low=5, high=15) for name in CHARACTERISTICS},
}


class Thing(Item):
    size: Size = "1"

    @property
    def slots(self) -> int:
        return 0 if self.size == "L" else int(self.size)


class Adventurer(Character):
    dweller: Dweller
    token: Token
    animal: Line = ""
    background: Text = ""
    filling: Line = ""
    filling_heals: bool = False
    signatures: list[Id] = Field(default_factory=list, max_length=50)
    strength: Score
    agility: Score
    resolve: Score
    health: Annotated[int, Field(ge=1, le=99)]
    wounds: Count = 0
    wealth: Count
    luck: Count
    defense_bonus: Count = 0
    subjects: Annotated[dict[Subject, Grade], AfterValidator(_every_subject)]
    bag: Bag = "rucksack"
    slots: Annotated[int, Field(ge=0, le=40)] = BAG_SLOTS

    def mod(self, characteristic: Characteristic) -> int:
        score: int = getattr(self, characteristic)
        return score - 10

    @property
    def defense(self) -> int:
        return self.agility + self.defense_bonus

    @property
    def unconscious(self) -> bool:
        return self.wounds >= self.health

    @property
    def hindrance(self) -> str:
        """Why they can do nothing just now, if so."""
        if self.retired:
            return f"{self.name} has retired."
        return f"{self.name} is unconscious, and can do nothing." if self.unconscious else ""

    def require_able(self) -> None:
        if self.hindrance:
            raise Refusal(self.hindrance)
