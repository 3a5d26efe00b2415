"""The journal tells of a jump in time, and then of what fell due during it. A recap keeps the days' order."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from app.rules.common.sessions.happenings import Happening


def in_order(happenings: Sequence[Happening]) -> Iterator[Happening]:
    for _, group in groupby(happenings, lambda each: each.move):
        waiting = list(group)
        # What came round again and again is told once, as a summary after the jump.
        times = Counter(str(each.data["event"]) for each in waiting if "event" in each.data)
        while waiting:
            first = waiting.pop(0)
            during: list[Happening] = []
            if first.number("days"):
                later, waiting = waiting, []
                for each in later:
                    once = times[str(each.data.get("event"))] == 1
                    (during if once and _is_earlier(each, first) else waiting).append(each)
            yield from _through(first, during)


def _is_earlier(event: Happening, jump: Happening) -> bool:
    return event.day is not None and jump.day is not None and event.day < jump.day


def _through(jump: Happening, events: list[Happening]) -> Iterator[Happening]:
    left = jump.number("days")
    # One that is told in its own words can't be divided.
    divisible = jump.worth_telling and not (jump.leads or "eventful" in jump.data or "scene" in jump.data)
    for event in events:
        after = (jump.day or 0) - (event.day or 0)
        if divisible and after < left:
            yield Happening("time", "", [], {"days": left - after}, notable=True)
            left = after
        yield event
    yield replace(jump, data=jump.data | {"days": left}) if events else jump
