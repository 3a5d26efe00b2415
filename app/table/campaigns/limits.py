"""How much one campaign may hold, and how many there may be."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from pydantic_core import from_json
from sqlalchemy import Connection, func, select

from app.rules.engine.play import Played, Position
from app.rules.kit.world import AnyWorld
from app.rules.model import Json
from app.rules.refusals import Malformed, Refusal, TooLarge
from app.rules.seats import Seat
from app.store.models import Campaign

# In one move. Each value may become an error, and each object several, before any can be reported.
MOST_VALUES, MOST_OBJECTS = 100_000, 10_000
_COUNTED = ("characters", "items", "notes", "prompts")
_STRING = re.compile(rb'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)


@dataclass(frozen=True)
class Limits:
    characters: int
    items: int
    notes: int
    prompts: int
    seats: int
    nesting: int
    picture_bytes: int
    text_bytes: int
    devices: int
    campaigns: int

    def check_room_for_a_campaign(self, connection: Connection) -> None:
        if (connection.scalar(select(func.count()).where(Campaign.whole)) or 0) >= self.campaigns:
            raise Refusal(
                f"This server holds at most {self.campaigns:,} campaigns. "
                "Delete one, or ask the host to raise PICNIC_MAX_CAMPAIGNS."
            )

    def check_room_for_a_device(self, seat: Seat) -> None:
        if len(seat.devices) >= self.devices:
            raise Refusal(
                f"A seat here has at most {self.devices:,} devices. Sign one of {seat.name}'s out under "
                "Seats and devices, or ask the host to raise PICNIC_MAX_DEVICES."
            )

    def check_growth(self, before: AnyWorld, after: AnyWorld) -> None:
        """A campaign that is past a limit, because the host lowered it, plays on but can't grow."""
        self._check_counts(_counts(before), _counts(after), Refusal)

    def check_file(self, document: Json) -> None:
        """Before any model is made: a record of thirty bytes may become one of five thousand."""
        found = {kind: each for kind in (*_COUNTED, "seats") if isinstance(each := document.get(kind), dict)}
        counts = {kind: len(records) for kind, records in found.items()}
        seats = found.get("seats", {}).values()
        counts["seats"] = sum(not (isinstance(seat, dict) and seat.get("removed")) for seat in seats)
        self._check_counts({}, counts, TooLarge)

    def check_room_for_items(self, count: int) -> None:
        self._check_counts({}, {"items": count}, Refusal)

    def _check_counts(self, had: dict[str, int], counts: dict[str, int], refusal: type[Refusal]) -> None:
        for kind, count in counts.items():
            if count > (most := getattr(self, kind)) and count > had.get(kind, 0):
                what = "script entries" if kind == "notes" else kind
                raise refusal(
                    f"A campaign here holds at most {most:,} {what}. "
                    f"The host can raise PICNIC_MAX_{kind.upper()}."
                )

    def check_text(self, before: Position, played: Played) -> None:
        """An undo is let through, or a text deleted by mistake from a full campaign would be lost."""
        if played.position.size.text > max(self.text_bytes, before.size.text) and not played.undoes:
            raise Refusal(
                f"A campaign here holds at most {self.text_bytes / 10**6:,g} MB of text. "
                "Shorten or delete some, or ask the host to raise PICNIC_MAX_TEXT_BYTES."
            )

    def check_move(self, body: bytes) -> None:
        if len(body) > 2 * MOST_OBJECTS:
            marks = _STRING.sub(b"", body)
            if marks.count(b",") + marks.count(b"[") > MOST_VALUES or marks.count(b"{") > MOST_OBJECTS:
                raise TooLarge(
                    f"One move can hold at most {MOST_VALUES:,} values, in at most {MOST_OBJECTS:,} objects."
                )
        self.check_nesting(body)

    def check_nesting(self, text: bytes) -> None:
        if text.count(b"[") + text.count(b"{") <= self.nesting:
            return
        try:
            level = [from_json(text)]
        except ValueError as error:
            if "recursion limit" not in str(error):
                raise Malformed(f"Invalid JSON: {error}.") from None
        else:
            for _ in range(self.nesting):
                level = [inner for each in level for inner in _inside(each) if isinstance(inner, dict | list)]
            if not level:
                return
        raise Malformed(f"That is nested more than {self.nesting} levels deep.")


def _inside(value: object) -> Iterable[object]:
    return value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()


def _counts(world: AnyWorld) -> dict[str, int]:
    counts = {kind: len(getattr(world, kind)) for kind in _COUNTED}
    return counts | {"seats": len(world.seated)}
