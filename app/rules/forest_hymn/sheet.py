"""An adventurer's sheet, and the things they carry."""

from typing import Annotated, Literal, get_args

from pydantic import AfterValidator, Field

from app.rules.forest_hymn.almanac import Blocks, Concern, Effect, Few, Kind, Size
from app.rules.game import Counter
from app.rules.model import Count, Id, Line, Model, Name, Text
from app.rules.refusals import Refusal
from app.rules.world import Character, Item, Record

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
    # None only until the move that made it ends; it is then sorted by its name.
    kind: Kind | None = None
    defense: Few = 0
    # A fish's row of the catch table, and who caught it.
    catch: Annotated[int, Field(ge=2, le=12)] | None = None
    angler: Id | None = None

    @property
    def slots(self) -> int:
        return 0 if self.size == "L" else int(self.size)


class Ailment(Concern):
    """A concern as it was when someone got it, so that editing the list leaves it be."""

    left: Blocks
    recovering: bool = False

    @property
    def counts_down(self) -> bool:
        return self.blocks > 0 and (self.recovering or not self.needs_rest)


class Spell(Model):
    """A trick, or its flop, that is still at work."""

    name: Name
    left: Blocks
    effect: Effect | Literal["dazzle", "vanished"] = "none"
    stage: Id | None = None
    snowballs: Few = 0
    defense: Few = 0


class Debt(Record):
    creditor: Name
    amount: Annotated[int, Field(ge=1, le=9999)]
    reason: Line = ""


class Care(Model):
    """Nursing of the unconscious: what each block's roll will heal."""

    heals: list[Few] = Field(default_factory=list, max_length=2)
    tended_this_block: bool = False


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
    tricks: list[Id] = Field(default_factory=list, max_length=100)
    concerns: dict[Id, Ailment] = Field(default_factory=dict, max_length=50)
    spells: dict[Id, Spell] = Field(default_factory=dict, max_length=200)
    debts: dict[Id, Debt] = Field(default_factory=dict, max_length=100)
    lasting_harm: Text = ""
    care: Care | None = None
    # Caught from a fish: Bedridden when the next day starts.
    coughing: bool = False
    snag_dice: Annotated[int, Field(ge=5, le=6)] = 5
    stage: Id | None = None

    def mod(self, characteristic: Characteristic) -> int:
        score: int = getattr(self, characteristic)
        return score - 10

    def heal(self, wounds: int) -> int:
        """Take off this many wounds, or all there are. Gives how many went."""
        healed = min(wounds, self.wounds)
        self.wounds -= healed
        return healed

    def afflict(self, key: str, concern: Concern) -> None:
        self.concerns[key] = Ailment(**concern.model_dump(), left=concern.blocks)

    @property
    def ailments(self) -> list[Ailment]:
        return [ailment for _, ailment in sorted(self.concerns.items())]

    @property
    def unconscious(self) -> bool:
        return self.wounds >= self.health

    @property
    def hindrance(self) -> str:
        """Why they can do nothing just now, if so."""
        if self.retired:
            return f"{self.name} has retired."
        if self.unconscious:
            return f"{self.name} is unconscious, and can do nothing."
        if any(spell.effect == "vanished" for spell in self.spells.values()):
            return f"{self.name} has vanished, and can do nothing until the next block."
        helpless = [ailment.name for ailment in self.ailments if ailment.helpless]
        return f"{self.name} is {helpless[0]}, and can do nothing." if helpless else ""

    @property
    def forgetfulness(self) -> str:
        """Why they can use no signatures, tricks or subjects just now, if so."""
        lost = [ailment.name for ailment in self.ailments if ailment.forgetful]
        return f"{self.name} is {lost[0]}, and can use no signatures, tricks or subjects." if lost else ""

    def require_wits(self) -> None:
        self.require_able()
        if self.forgetfulness:
            raise Refusal(self.forgetfulness)

    def require_able(self) -> None:
        if self.hindrance:
            raise Refusal(self.hindrance)
