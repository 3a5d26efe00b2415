"""The lists that a game lets in and out as spreadsheets: its editable lists, and the stash."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, Generic

from app.rules.game import Words
from app.rules.kit.columns import NAME, Column
from app.rules.kit.lists import Shelf
from app.rules.kit.world import AnyWorld
from app.rules.model import Json, Model
from app.rules.records.audiences import EVERYONE
from app.rules.turn import Turn
from app.rules.words import same_name, spaced
from app.rules.world import STASH, W

NOTES = Column("text", ("Notes", "Note", "Description", "Text"))


class ItemList(Generic[W]):
    # As it reads in a sentence.
    title: str
    # NAME comes first.
    columns: Sequence[Column]
    shape: type[Model]
    # Whether two rows may share a name, as two torches do.
    twins = False
    audience = EVERYONE

    def rows(self, world: W) -> dict[str, Any]:
        """What the list holds, each a `shape`, by key."""
        raise NotImplementedError

    def put(self, turn: Turn[W], key: str | None, row: Any) -> None:
        """Replace the row at `key`, or add one."""
        raise NotImplementedError

    def fresh(self, fields: Json) -> Any:
        return self.shape.model_validate(fields)

    def matches(self, world: W, rows: Sequence[Json]) -> Iterator[tuple[str | None, Any]]:
        """For each of these, the key and the row that it stands for. The second Torch is the second torch."""
        named: dict[str, list[tuple[str, Any]]] = defaultdict(list)
        for key, held in reversed(self.rows(world).items()):
            named[same_name(held.name)].append((key, held))
        for row in rows:
            left = named[same_name(str(row.get("name")))]
            yield left.pop() if left else (None, None)

    def amended(self, row: Any, fields: Json) -> Any:
        """Raises ValidationError."""
        return self.shape.model_validate(row.model_dump() | fields) if row else self.fresh(fields)


class Stash(ItemList[AnyWorld]):
    twins = True

    def __init__(self, world: type[AnyWorld], words: Words, fields: Sequence[str]) -> None:
        self.title, self.shape = f"the {words.stash}", world.shape_of("items")
        own = [Column(name, (name.replace("_", " ").capitalize(),)) for name in fields]
        self.columns = (NAME, *own, Column("notes", ("Notes", "Note", "Description", "Text")))

    def rows(self, world: AnyWorld) -> dict[str, Any]:
        return {item.id: item for item in world.held_by(STASH)}

    def fresh(self, fields: Json) -> Any:
        return super().fresh(fields | {"id": "new"})

    def put(self, turn: Turn[AnyWorld], key: str | None, row: Any) -> None:
        items = turn.world.items
        if key is None:
            # Items are kept in rank order, so the last has the highest.
            row.id, row.rank = turn.new_id(), items[next(reversed(items))].rank + 1 if items else 1
        items[row.id] = row


class ShelfFile(ItemList[Any]):
    """An editable list, as a spreadsheet."""

    def __init__(self, shelf: Shelf[Any]) -> None:
        self.shelf, self.twins, self.audience = shelf, shelf.twins, shelf.audience
        self.title = f"the list of {shelf.title.lower()}"
        self.shape, own = (shelf.flat.shape, shelf.flat.columns) if shelf.flat else (shelf.shape, ())
        told = {"name", "text", "stand_in", "struck", *(column.field for column in (*shelf.columns, *own))}
        rest = [
            Column(name, (spaced(name).capitalize(),))
            for name, field in self.shape.model_fields.items()
            if not (isinstance(field.json_schema_extra, dict) and field.json_schema_extra.get("hidden"))
        ]
        self.columns = (NAME, *shelf.columns, *(each for each in rest if each.field not in told), *own, NOTES)

    def rows(self, world: Any) -> dict[str, Any]:
        rows, flat = self.shelf.offered(world), self.shelf.flat
        return {key: flat.of(row) for key, row in rows.items()} if flat else rows

    def put(self, turn: Turn[Any], key: str | None, row: Any) -> None:
        if key is None and not self.twins:
            # One that was struck off comes back in its old place.
            key = self.shelf.key_of(turn.world, row.name) if self._any_struck(turn) else None
        self.shelf.put(turn, key, self.shelf.flat.back(row) if self.shelf.flat else row)

    def _any_struck(self, turn: Turn[Any]) -> bool:
        return any(each.struck for each in self.shelf.edits(turn.before).values())
