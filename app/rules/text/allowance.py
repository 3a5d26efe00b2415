"""What a text may be made into. Each step that can make more than it was given pays from an allowance.

A text is never refused or changed for this. Only what is made of it stops short.
"""

from dataclasses import dataclass

# To read a text. The densest real pages, which are 50,000 characters of tables, take under 30,000.
MOST_STEPS, STEPS_A_CHARACTER = 80_000, 8
# In bytes of HTML, with its embeds. The largest real pages, which are lists of links, take 175,000.
MOST_DRAWN = 350_000
# In characters, that one rewriting may add, as when an address is put wherever it is cited.
MOST_ADDED = 50_000
CUT_SHORT = "The rest is too much to show here. Nothing is lost: it is whole where it is written."


class SpentError(Exception):
    """For leaving a library's loop."""


@dataclass
class Allowance:
    left: int
    # Once something hasn't fitted, nothing does, so that what is made has no gaps.
    spent: bool = False

    def pays(self, cost: int) -> bool:
        self.spent = self.spent or cost > self.left
        if not self.spent:
            self.left -= cost
        return not self.spent

    def charge(self, cost: int = 1) -> None:
        if not self.pays(cost):
            raise SpentError

    def either(self, long: str, short: str) -> str:
        """`long`, if what it adds is paid for."""
        return long if self.pays(max(0, len(long) - len(short))) else short


def to_read(text: str) -> Allowance:
    """It goes by the text's length, so that many short texts cost no more than their sum."""
    return Allowance(min(MOST_STEPS, 200 + STEPS_A_CHARACTER * len(text)))


def to_rewrite(text: str) -> Allowance:
    return Allowance(min(MOST_ADDED, 2000 + 10 * len(text)))
