"""How much one campaign may hold."""

from collections.abc import Iterable
from dataclasses import dataclass

from pydantic_core import from_json

from app.rules.refusals import Malformed, Refusal
from app.rules.world import AnyWorld


@dataclass(frozen=True)
class Limits:
    characters: int
    items: int
    notes: int
    prompts: int
    seats: int
    nesting: int
    picture_bytes: int

    def check_growth(self, before: AnyWorld | None, after: AnyWorld) -> None:
        """A campaign that is past a limit, because the host lowered it, plays on but can't grow."""
        had = _counts(before) if before else {}
        for kind, count in _counts(after).items():
            if count > (most := getattr(self, kind)) and count > had.get(kind, 0):
                what = "script entries" if kind == "notes" else kind
                raise Refusal(
                    f"A campaign here holds at most {most:,} {what}. "
                    f"The host can raise PICNIC_MAX_{kind.upper()}."
                )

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
    counts = {kind: len(getattr(world, kind)) for kind in ("characters", "items", "notes", "prompts")}
    return counts | {"seats": len(world.seated)}
