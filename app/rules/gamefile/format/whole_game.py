"""A character's rulebook with those of the items, lists and other sheets that go with it."""

from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Any

from pydantic import Field

from app.rules.dice.grammar import as_reference
from app.rules.gamefile.format.basics import Key, or_just, references_in
from app.rules.gamefile.format.fields import AnyField, SmallFields
from app.rules.gamefile.format.items import ListedItem
from app.rules.gamefile.format.lists import Catalogue
from app.rules.gamefile.format.rulebook import OWNER, Books, Rulebook
from app.rules.gamefile.format.sheets import ListedFoe, Sheet, plain_foe
from app.rules.gamefile.format.tracks import OWN_NUMBERS, TrackKind


def _book_of(fields: Mapping[str, AnyField]) -> Rulebook:
    return Rulebook.model_construct(fields=dict(fields))


def _entry_books(catalogue: Catalogue) -> dict[str, Rulebook]:
    common = _book_of(catalogue.fields)
    own = {it.key: _book_of(catalogue.fields | it.boxes) if it.boxes else common for it in catalogue.entries}
    return {"": common} | own


class WholeGame(Rulebook):
    item_fields: SmallFields = Field({})
    lists: dict[Key, Catalogue] = Field({}, max_length=20)
    sheets: dict[Key, Sheet] = Field({}, max_length=12)
    tracks: dict[Key, TrackKind] = Field({}, max_length=20)
    items: list[Annotated[ListedItem, or_just("name")]] = Field([], max_length=2000)
    foes: list[ListedFoe] = Field([], max_length=1000)

    def model_post_init(self, context: Any, /) -> None:
        shared, companions, foes = (self.sheets_of(kind) for kind in ("shared", "companion", "foe"))
        books = Books(
            character=self,
            item=_book_of(self.item_fields),
            lists=self.lists,
            entries={key: _entry_books(it) for key, it in self.lists.items()},
            companions=companions,
            foes={**foes, "": plain_foe()} if not foes or any(it.plain for it in self.foes) else foes,
            read=frozenset(references_in(self)),
            tracks={key: it.book for key, it in {"": TrackKind(), **self.tracks}.items()},
        )
        self.join(books, shared)
        places = {
            f"in.{key}": f"in {it.called(key)}"
            for book in (self, *self.sheets.values())
            for key, it in book.inventories.items()
            if len(book.inventories) > 1
        }
        books.item.join(books, {}, {f"tag.{as_reference(tag)}": tag for tag in self.item_tags} | places)
        for book in books.tracks.values():
            book.join(books, {}, OWN_NUMBERS)
        for key, catalogue in self.lists.items():
            tags = {f"tag.{as_reference(tag)}": tag for it in catalogue.entries for tag in it.tags}
            for book in books.entries[key].values():
                book.join(books, {}, tags)
        followed: dict[str, Rulebook] = {**shared, OWNER: self}
        linked: dict[str, Mapping[str, Rulebook]] = {"shared": {}, "foe": shared, "companion": followed}
        for sheet in self.sheets.values():
            sheet.join(books, linked[sheet.kind])

    @cached_property
    def item_tags(self) -> list[str]:
        """Those that an item has, an inventory accepts or an ask wants."""
        tags = [tag for it in self.items for tag in it.tags]
        for book in (self, *self.sheets.values()):
            tags += [tag for it in book.inventories.values() for tag in it.accepts]
            asks = [ask for it in (*book.rolls.values(), *book.actions.values()) for ask in it.ask.values()]
            tags += [ask.tag for ask in asks if ask.kind == "item" and ask.tag]
        return list(dict.fromkeys(tags))

    @cached_property
    def carried_by(self) -> str:
        """ "slots" or "weight"; nothing in a game with no inventory."""
        return next((it.by for book in (self, *self.sheets.values()) for it in book.inventories.values()), "")

    def sheets_of(self, kind: str) -> dict[str, Sheet]:
        return {key: it for key, it in self.sheets.items() if it.kind == kind}
