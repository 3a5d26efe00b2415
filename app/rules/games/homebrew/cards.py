"""The table's cards, as a file's asks and effects reach them."""

from dataclasses import dataclass
from typing import Any

from app.rules.common.cards.shown import is_secret
from app.rules.common.journal import asides
from app.rules.gamefile.format.rulebook import card_book
from app.rules.gamefile.playing.standing import Standing
from app.rules.gamefile.playing.surroundings import Subject
from app.rules.gamefile.playing.values import Values
from app.rules.games.homebrew.world import Campaign
from app.rules.model import NAME_LENGTH
from app.rules.records.cards import CARD_LENGTH, MOST_BOXES, MOST_CARDS, Card
from app.rules.records.record import in_order, put
from app.rules.turn import Turn
from app.rules.words import counted


@dataclass(kw_only=True)
class _OnCard(Subject):
    card: Card

    def move(self, target: str, amount: int, *, outright: bool) -> str:
        said, held = super().move(target, amount, outright=outright), self.standing.values.fields
        self.card.boxes, self.card.ticked = held["boxes"], min(held["boxes"], held["ticked"])
        boxes = counted(self.card.boxes, "box", "boxes")
        return said and f"“{_named(self.card)}” has {self.card.ticked} of {boxes} ticked."


def _named(card: Card) -> str:
    return " ".join(card.text.split())[:NAME_LENGTH] or "…"


def cards_on_offer(world: Campaign) -> list[Subject]:
    """Only those that everyone can read."""
    return [
        _OnCard(
            Standing(
                card_book(), Values(fields={"boxes": it.boxes, "ticked": it.ticked}), _named(it), id=it.id
            ),
            hint=f"{it.boxes - it.ticked} free" if it.boxes else "",
            card=it,
        )
        for it in in_order(world.cards).values()
        if not is_secret(world, it)
    ]


def lay_card(turn: Turn[Any], text: str, boxes: int) -> str:
    """A full table mustn't keep a roll from landing."""
    if len(turn.world.cards) >= MOST_CARDS:
        return f"The table has no room for the card “{text}”."
    card = put(turn.world.cards, Card(id=turn.new_id(), boxes=max(0, min(MOST_BOXES, boxes))))
    asides.keep(turn, card, "text", text[:CARD_LENGTH], new=True)
    if card.boxes:
        return f"A new card, with {counted(card.boxes, 'box', 'boxes')}: “{_named(card)}”."
    return f"A new card: “{_named(card)}”."
