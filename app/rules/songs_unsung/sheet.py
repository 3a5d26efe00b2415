"""A character's sheet."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from app.rules.game import Counter
from app.rules.model import Count, Id, Json, Line, Model, Name, Text
from app.rules.refusals import Refusal
from app.rules.songs_unsung.gear import Size
from app.rules.songs_unsung.lore import BACKGROUNDS
from app.rules.world import Character, Record

Attribute = Literal["str", "dex", "mnd", "wil"]
Background = Literal[
    "soldier", "brawler", "berserker", "assassin", "thief", "poet",
    "alchemist", "enchanter", "cleric", "magi", "sorcerer", "druid",
]  # fmt: skip
Language = Literal["tidings", "classical", "sylvan", "stahlern", "vildish", "mammohn", "knang", "surassi"]
Fluency = Literal["speaks", "reads"]
Advance = Literal["hit-die", "strike", "dodge", "save", "feature", "feature-number"]
Ending = Literal["fulfilled", "failed", "shirked", "neglected", "betrayed"]
Price = Literal["downtime", "gold", "quest"]

ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)
DEADLY_FATIGUE = 10
BASE_SAVE_DC = 15

# Wider than the rules' −3 to +3, because the Referee's override outranks them.
Score = Annotated[int, Field(ge=-20, le=20)]
Few = Annotated[int, Field(ge=0, le=30)]

COUNTERS: dict[str, Counter] = {
    "hp": Counter("HP", kind="harm", ceiling="max_hp"),
    "max_hp": Counter("maximum HP", low=1),
    "fatigue": Counter("fatigue", high=DEADLY_FATIGUE),
    "silver": Counter("SP", high=999_999),
    "defense_bonus": Counter("DEF bonus", high=10),
    "magic_dice": Counter("Magic Dice", high=10),
    "chaos_dice": Counter("Chaos Dice", high=10),
    **{str(name): Counter(name.upper(), low=-3, high=3) for name in ATTRIBUTES},
}


class Oath(Record):
    """A Burden or a Vow."""

    kind: Literal["burden", "vow"]
    text: Line
    to: Line = ""
    advance: Advance
    # The better feature, as agreed with the Referee.
    detail: Line = ""
    ended: Ending | None = None
    benefits: bool = True


class Pursuit(Record):
    ability: Line
    connection: Line
    price: Price | None = None
    terms: Line = ""
    granted: bool = False


class Work(Model):
    """Something being crafted over several camps."""

    name: Name
    size: Size
    days: Count
    done: Count = 0


class Today(Model):
    """What may happen only so often in a day."""

    rested: bool = False
    tended: bool = False
    fed: bool = False
    crafted: bool = False
    feature_uses: Count = 0
    magic_spent: Count = 0


class Scores(Character):
    # From here on `str` means strength, so text on a sheet is a Line or a Text.
    str: Score
    dex: Score
    mnd: Score
    wil: Score


class Hero(Scores):
    background: Background
    hp: Count
    max_hp: Annotated[int, Field(ge=1, le=9999)]
    hit_dice: Annotated[int, Field(ge=1, le=99)] = 1
    fatigue: Annotated[int, Field(ge=0, le=99)] = 0
    silver: Annotated[int, Field(ge=0, le=999_999)] = 0
    languages: dict[Language, Fluency] = Field(default_factory=dict)
    strike_bonus: Score = 0
    dodge_bonus: Score = 0
    save_bonus: Annotated[int, Field(ge=-99, le=99)] = 0
    defense_bonus: Score = 0
    feature_bonus: Few = 0
    feature_notes: Text = ""
    magic_dice: Few = 0
    chaos_dice: Few = 0
    spells: list[Name] = Field(default_factory=list, max_length=100)
    oaths: dict[Id, Oath] = Field(default_factory=dict, max_length=200)
    pursuits: dict[Id, Pursuit] = Field(default_factory=dict, max_length=200)
    forsworn: bool = False
    scars: Text = ""
    work: Work | None = None
    today: Today = Field(default_factory=Today)
    mounted: bool = False
    raging: bool = False
    blessed: bool = False
    # At 0 HP, and no longer dying.
    stable: bool = False
    dead: bool = False

    def score(self, attribute: Attribute) -> int:
        score: int = getattr(self, attribute)
        return score

    @property
    def save_dc(self) -> int:
        return BASE_SAVE_DC - self.wil - self.save_bonus

    @property
    def feature(self) -> Json:
        feature: Json = BACKGROUNDS[self.background]
        return feature

    @property
    def feature_number(self) -> int:
        return int(self.feature.get("number", 0)) + self.feature_bonus

    @property
    def uses_left(self) -> int:
        return max(0, self.feature_number - self.today.feature_uses)

    @property
    def magic_left(self) -> int:
        return max(0, self.magic_dice - self.today.magic_spent)

    @property
    def attacks(self) -> int:
        return self.feature_number if self.background == "soldier" else 1

    @property
    def dying(self) -> bool:
        return self.hp == 0 and not self.stable and not self.dead

    @property
    def worn_down(self) -> bool:
        return self.hp < self.max_hp or self.fatigue > 0

    @property
    def hindrance(self) -> Line:
        """Why they can do nothing just now, if so."""
        if self.dead or self.retired:
            return f"{self.name} {'is dead' if self.dead else 'has retired'}."
        return f"{self.name} is down at 0 HP, and can do nothing." if self.hp == 0 else ""

    def require_able(self) -> None:
        if self.hindrance:
            raise Refusal(self.hindrance)

    def require_alive(self) -> None:
        if self.dead or self.retired:
            raise Refusal(self.hindrance)

    def hurt(self, damage: int) -> None:
        self.hp = max(0, self.hp - damage)
        self.stable = self.stable and damage == 0

    def heal(self, points: int) -> int:
        """Gives back how many of them were needed."""
        healed = max(0, min(points, self.max_hp - self.hp))
        self.hp += healed
        return healed
