"""The shop's list, as a spreadsheet."""

from app.rules.forest_hymn.almanac import Ware
from app.rules.forest_hymn.forest import Forest
from app.rules.itemlist import NAME, Column, ItemList
from app.rules.turn import Turn

SIZES = {"large": "L", "1 slot": "1", "2 slots": "2"}
PENNIES = ("¢", "c", "p", "penny", "pennies", "pence", "cent", "cents")


class Wares(ItemList[Forest]):
    title = "the shop's list"
    shape = Ware
    columns = (
        NAME,
        Column("size", ("Size", "Slots", "Slot"), spellings=SIZES),
        Column("cost", ("Cost", "Price", "Pennies"), units=PENNIES),
        Column("kind", ("Kind",)),
        Column("starting", ("Starting", "Knicks and Knacks")),
        Column("text", ("Notes", "Note", "Description", "Text")),
    )

    def entries(self, world: Forest) -> dict[str, Ware]:
        return {key: ware for key, ware in world.house.whole("wares").items() if not ware.struck}

    def put(self, turn: Turn[Forest], key: str | None, entry: Ware) -> None:
        house = turn.world.house
        # One that was struck off comes back in its old place.
        house.enter("wares", entry, key or house.key_of("wares", entry.name))
