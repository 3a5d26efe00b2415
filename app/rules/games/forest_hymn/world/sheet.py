"""An adventurer's sheet, and the things they carry."""

from typing import Annotated, Literal, get_args

from pydantic import AfterValidator, Field, JsonValue

from app.rules.games.forest_hymn.world.lists import Blocks, Concern, Effect, Few, Kind, Size
from app.rules.kit.fields import OPEN, Number, Tick, Writable
from app.rules.kit.world import KitCharacter
from app.rules.model import Id, Line, Model, Name, Text
from app.rules.records.record import Record
from app.rules.refusals import Refusal
from app.rules.text.telling import told, told_name
from app.rules.world import Item

Token = Literal["heads", "tails"]
Bag = Literal["rucksack", "backpack", "fancy-suitcase"]
Tackle = Literal["pole", "bait"]
Characteristic = Literal["strength", "agility", "resolve"]
Subject = Literal[
    "bouquet", "brewer", "chicanery", "colonel", "coxswain", "daggers",
    "decorum", "entertainer", "funambulist", "gamble", "jockey", "ledger",
    "pistols", "reconnoiter", "slink", "sortilege", "surgery", "trade",
]  # fmt: skip

CHARACTERISTICS: tuple[Characteristic, ...] = get_args(Characteristic)
SUBJECTS: tuple[Subject, ...] = get_args(Subject)
BAG_SLOTS = 7
BLOCKS_OF_CARE = 2

# Wider than the rules' 5 to 15, because the narrator's override outranks them.
Score = Annotated[int, Field(ge=1, le=30)]
Grade = Annotated[int, Field(ge=-9, le=9)]
SCORE = Number(low=1, high=30, counter=(5, 15), printed=True)
GRADE = Number(low=-9, high=9, counter=(-3, 3))


def _every_subject(grades: dict[Subject, int]) -> dict[Subject, int]:
    return {subject: grades.get(subject, 0) for subject in SUBJECTS}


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

    @property
    def flopped(self) -> bool:
        return self.effect in ("dazzle", "vanished")


Spells = Annotated[dict[Id, Spell], Field(max_length=200)]


def spend_snowball(thrower: str, spells: Spells) -> int:
    """Gives how many are left."""
    for key, spell in sorted(spells.items()):
        if spell.snowballs:
            spell.snowballs -= 1
            if not spell.snowballs:
                del spells[key]
            return spell.snowballs
    raise Refusal(f"{thrower} has no snowballs to throw.")


class Debt(Record):
    creditor: Name
    amount: Annotated[int, Field(ge=1, le=9999)]
    reason: Line = ""


class Care(Model):
    """Nursing of the unconscious: what each block's roll will heal."""

    heals: list[Few] = Field(default_factory=list, max_length=2)
    tended_this_block: bool = False


class Adventurer(KitCharacter):
    dweller: Annotated[Id, OPEN]
    token: Annotated[Token, OPEN]
    animal: Annotated[Line, Writable()] = ""
    background: Annotated[Text, Writable()] = ""
    filling: Annotated[Line, Writable()] = ""
    filling_heals: Annotated[bool, Tick("the filling heals")] = False
    signatures: Annotated[list[Id], OPEN] = Field(default_factory=list, max_length=50)
    strength: Annotated[int, SCORE]
    agility: Annotated[int, SCORE]
    resolve: Annotated[int, SCORE]
    health: Annotated[int, Number(low=1, high=99, counter=(1, 99), printed=True)]
    wounds: Annotated[int, Number(counter=(0, 999), kind="harm", printed=True)] = 0
    wealth: Annotated[int, Number(counter=(0, 999), printed=True)]
    luck: Annotated[int, Number(counter=(0, 999), printed=True)]
    defense_bonus: Annotated[int, Number(counter=(0, 20), settable=False)] = 0
    subjects: Annotated[dict[Subject, Annotated[int, GRADE]], AfterValidator(_every_subject), OPEN]
    bag: Annotated[Bag, OPEN] = "rucksack"
    slots: Annotated[int, Number("bag slots", high=40)] = BAG_SLOTS
    tricks: list[Id] = Field(default_factory=list, max_length=100)
    concerns: dict[Id, Ailment] = Field(default_factory=dict, max_length=50)
    spells: Spells = Field(default_factory=dict)
    debts: dict[Id, Debt] = Field(default_factory=dict, max_length=100)
    lasting_harm: Annotated[Text, Writable()] = ""
    care: Care | None = None
    # Caught from a fish: Bedridden when the next day starts.
    coughing: Annotated[bool, Tick()] = False
    laughing: Annotated[int, Number("blocks of laughter", high=3600)] = 0
    snag_dice: Annotated[int, Number(low=5, high=6)] = 5
    # Until their next fishing trip ends. It takes no slots.
    borrowed: list[Tackle] = Field(default_factory=list, max_length=2)
    stage: Id | None = None
    # Only in a character's file: their table's own tricks, signatures and dweller, by list and key.
    house_entries: dict[Id, dict[Id, dict[str, JsonValue]]] = Field(default_factory=dict, max_length=3)

    def mod(self, characteristic: Characteristic) -> int:
        score: int = getattr(self, characteristic)
        return score - 10

    def heal(self, wounds: int) -> int:
        """Take off this many wounds, or all there are. Gives how many went."""
        healed = min(wounds, self.wounds)
        self.wounds -= healed
        return healed

    def afflict(self, key: str, concern: Concern) -> None:
        words = {"name": told_name(concern.name), "text": told(concern.text)}
        self.concerns[key] = Ailment(**concern.model_dump() | words, left=concern.blocks)

    def spend_snowball(self) -> int:
        self.require_wits()
        return spend_snowball(self.name, self.spells)

    @property
    def is_timed(self) -> bool:
        return bool(self.concerns or self.spells or self.care or self.coughing or self.laughing)

    @property
    def bedside_care(self) -> Care | None:
        """Undoing a wound may wake them with their care still stored."""
        return self.care if self.unconscious else None

    @property
    def helps_with(self) -> list[Subject]:
        fit = not (self.away or self.hindrance or self.forgetfulness)
        return [subject for subject, grade in self.subjects.items() if fit and grade > 0]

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
        if self.laughing:
            return f"{self.name} can only laugh, and can do nothing else."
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
