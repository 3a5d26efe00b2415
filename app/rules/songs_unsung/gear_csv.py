"""The gear list as it goes in and out of a spreadsheet."""

from app.rules.itemlist import NAME, Column, ItemList
from app.rules.songs_unsung.catalogue import gear_list, key_of, put_gear
from app.rules.songs_unsung.gear import Ware
from app.rules.songs_unsung.realm import Realm
from app.rules.turn import Turn

SIZES = {"s": "small", "(s)": "small", "b": "bulky", "(b)": "bulky", "0": "none", "1": "normal", "2": "bulky"}


class GearList(ItemList[Realm]):
    title = "the gear list"
    shape = Ware
    columns = (
        NAME,
        Column("price", ("Price", "Cost", "SP"), units=("sp", "silver")),
        Column("size", ("Size", "Slots", "Slot"), spellings=SIZES),
        Column("kind", ("Kind",)),
        Column("damage", ("Damage",)),
        Column("notes", ("Notes", "Note", "Description", "Text")),
    )

    def entries(self, world: Realm) -> dict[str, Ware]:
        return {key_of(ware.name): ware for ware in gear_list(world)}

    def put(self, turn: Turn[Realm], key: str | None, entry: Ware) -> None:
        put_gear(turn.world, entry)
