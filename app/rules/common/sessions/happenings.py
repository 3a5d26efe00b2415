"""A journal entry as a recap reads it, and the keys of its data that a move may set for that."""

from dataclasses import dataclass

from app.rules.common.journal.revisions import JOT, STARRED
from app.rules.model import Json
from app.rules.records.script import OF_NOTE

# The recap's own words for an entry whose text also does the bookkeeping.
RECOUNTED = "recounted"
# With "scene": one that the narrator chose is over, and the party is back where the game had it.
SCENE_OVER = "scene_over"
# With "scene": it is where the game has the party, though the entry tells of a note.
PLACE = "is_place"
# With "scene": the party has arrived somewhere whose name players may not know.
UNNAMED = "unnamed"
# What was shown, and an event that fired, as they read at the time.
TITLE, DIGEST = "shown_title", "shown_digest"
EVENT = "event_as_told"
# Changes to harm counters and conditions that came of the entry's move.
TOLLS = "tolls"
# The prompt that holds a roll open, and the entry's words less the result, which may yet change.
OPEN_ROLL, DEED = "prompt", "deed"


@dataclass(frozen=True)
class Happening:
    kind: str
    text: str
    about: list[str]
    data: Json
    notable: bool = False
    seat: str = ""
    who: str = ""
    # Whether its move changed more than who is waited for. Asked only of rolls.
    changed: bool = False
    # The number of its move, and of its day in the game. The first release's entries have no day.
    move: int = 0
    day: int | None = None

    @property
    def worth_telling(self) -> bool:
        if self.starred or "event" in self.data or (TOLLS in self.data and RECOUNTED in self.data):
            return True
        return self.notable and (self.changed or self.kind != "roll")

    @property
    def starred(self) -> bool:
        return bool(self.data.get(STARRED))

    @property
    def leads(self) -> bool:
        """What people wrote, saw or starred has a paragraph to itself."""
        return self.starred or JOT in self.data or OF_NOTE in self.data

    @property
    def words(self) -> str:
        return self.text if self.starred else str(self.data.get(RECOUNTED, self.text))

    @property
    def title(self) -> str:
        """The title that everyone was shown, if it tells of a showing."""
        return str(self.data.get(TITLE, ""))

    def describes(self, scene: str) -> bool:
        return bool(self.title) and f"{scene},".startswith(f"{self.title},")

    def number(self, key: str) -> int:
        value = self.data.get(key)
        return value if type(value) is int else 0

    def veiled(self) -> "Happening":
        """All that is left of one that has been hidden: that the scene changed there."""
        marks = {key: True for key in (SCENE_OVER, PLACE, OF_NOTE) if key in self.data}
        return Happening(self.kind, "", [], marks | {"scene": "", UNNAMED: True}, move=self.move)
