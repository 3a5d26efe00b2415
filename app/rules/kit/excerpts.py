"""Some of a world as JSON, and a world with such an excerpt replaced. Playing and undo both need them."""

from app.rules.kit.world import AnyWorld
from app.rules.model import Json, share_names, slim
from app.rules.records.record import RECORDS

AT_A_TIME = 500


def excerpt(world: AnyWorld, wanted: dict[str, list[str]]) -> Json:
    """Some of a world's fields as JSON: of a kind of record, only those with the ids given."""
    document = world.show(*(field for field in wanted if field not in RECORDS))
    for kind in wanted.keys() & RECORDS:
        records = getattr(world, kind)
        document[kind] = {id: records[id].model_dump(mode="json") for id in wanted[kind] if id in records}
    return {field: document[field] for field in wanted}


def amended(world: AnyWorld, was: Json, now: Json) -> AnyWorld:
    """A world with one excerpt in place of another, checked. It shares all else. Raises ValidationError."""
    after = world.model_copy()
    for field, value in now.items():
        if field in RECORDS:
            _replace_records(after, field, was[field], value)
        else:
            after.assign(field, value)
    share_names(after)
    return after


def _replace_records(world: AnyWorld, kind: str, was: Json, now: Json) -> None:
    """Some at a time, since a record is twice as heavy until it is slimmed, and an import makes thousands."""
    records, ids = dict(getattr(world, kind)), list(now)
    for id in was.keys() - now.keys():
        del records[id]
    for start in range(0, len(ids) or 1, AT_A_TIME):
        some = {id: now[id] for id in ids[start : start + AT_A_TIME]}
        world.assign(kind, records | some)
        records = getattr(world, kind)
        for id in some:
            slim(records[id])
