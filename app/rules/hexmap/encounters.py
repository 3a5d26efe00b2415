"""An encounter table for 2d6, written as lines of text."""

import re

TOTALS = range(2, 13)
_NUMBERED = re.compile(r"(1[0-2]|[2-9])(?:\s*[-–]\s*(1[0-2]|[2-9]))?(?:\s*[:.)]\s*|\s+)(\S.*)")


def read_table(text: str) -> dict[int, str]:
    """A line like "3-6: wolves" takes those totals. Lines with no number share out the totals left over."""
    table: dict[int, str] = {}
    loose = []
    for line in filter(None, map(str.strip, text.split("\n"))):
        if numbered := _NUMBERED.fullmatch(line):
            low, high = sorted((int(numbered[1]), int(numbered[2] or numbered[1])))
            table |= dict.fromkeys(range(low, high + 1), numbered[3])
        else:
            loose.append(line)
    if loose:
        left = [total for total in TOTALS if total not in table]
        count = min(len(loose), len(left))
        table |= {total: loose[at * count // len(left)] for at, total in enumerate(left)}
    return dict(sorted(table.items()))
