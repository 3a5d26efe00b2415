"""A roll in a campaign that holds a great deal, against one in the sample."""

import json
from collections.abc import Iterator
from copy import deepcopy

from app.rules.model import Json
from benchmark.servers import Running
from benchmark.tables import Seat, Table
from benchmark.timing import Figure, medians

# What a campaign is filled up to, and the target.
SIZES: dict[str, tuple[dict[str, int], float]] = {
    "with 1,000 script entries and 500 items": ({"notes": 1000, "items": 500}, 1.3),
    "at the limits": ({"notes": 5000, "items": 5000, "characters": 200, "seats": 100}, 2),
}


def filled(table: Table, counts: dict[str, int]) -> Table:
    """A copy of the table, by way of its export, in which the narrator rolls."""
    narrator = table.narrator
    narrator.move("table/add_item", character="stash", name="Pebble")
    file: Json = narrator.get(f"{narrator.api}/export").json()
    for kind, count in counts.items():
        records = file["campaign"][kind]
        models = [each for each in records.values() if each.get("holder", "stash") == "stash"]
        for number in range(len(records), count):
            id = f"{kind}{number}"
            records[id] = deepcopy(models[number % len(models)]) | {"id": id, "rank": 10_000 + number}
    made = (
        narrator.client.post("/api/v1/campaigns/import", content=json.dumps(file)).raise_for_status().json()
    )
    seat = Seat(narrator.client, made["id"], made["token"], made["seat"], table.player.character)
    return Table(table.game, seat, [seat])


def a_roll_in_a_full_campaign(server: Running, game: str) -> Iterator[Figure]:
    sample = Table.laid(server, game)
    tables = {"sample": filled(sample, {})} | {
        name: filled(sample, counts) for name, (counts, _) in SIZES.items()
    }

    def refresh() -> None:
        for table in tables.values():
            table.refresh()

    ms = medians(60, {name: table.roll for name, table in tables.items()}, refresh)
    for name, (_, target) in SIZES.items():
        beside = f"{ms[name]:.2f} ms; {ms['sample']:.2f} ms in the sample"
        yield Figure(f"A roll {name}", ms[name] / ms["sample"], "×", target, beside)
