"""Loads a campaign as one JSON document, and saves the parts of it that changed."""

from collections.abc import Iterable
from typing import Any

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from app.store import models

Document = dict[str, Any]

RECORDS: dict[str, type[models.Record]] = {
    model.__tablename__: model
    for model in (models.Seat, models.Character, models.Item, models.Note, models.Prompt, models.GameSession)
}
_KEYED: list[type[models.Record]] = [*RECORDS.values(), models.Part]
_UPSERT = {model: insert(model).prefix_with("OR REPLACE") for model in _KEYED}
_STAMP = update(models.Campaign).where(models.Campaign.id == bindparam("campaign"))


def load(connection: Connection, campaign: str) -> Document:
    def rows(model: type[models.Record]) -> Document:
        found = connection.execute(select(model.id, model.body).where(model.campaign_id == campaign))
        return {row.id: row.body for row in found}

    return rows(models.Part) | {kind: rows(model) for kind, model in RECORDS.items()}


def create(
    connection: Connection, campaign: str, game: str, document: Document, version: int, at: str
) -> None:
    row = {"id": campaign, "game": game, "invite": document["invite"], "version": version, "created": at}
    connection.execute(insert(models.Campaign), row)
    paths = [[name] for name in document if name not in RECORDS]
    paths += [[kind, key] for kind in RECORDS for key in document[kind]]
    save(connection, campaign, document, paths, version)


def save(
    connection: Connection, campaign: str, document: Document, paths: Iterable[list[str]], version: int
) -> None:
    touched: dict[str, set[str]] = {}
    for path in paths:
        kind, key = (path[0], path[1]) if path[0] in RECORDS else ("", path[0])
        touched.setdefault(kind, set()).add(key)
    for kind, keys in touched.items():
        model, bodies = (RECORDS[kind], document[kind]) if kind else (models.Part, document)
        if rows := [
            {"campaign_id": campaign, "id": key, "body": bodies[key]} for key in keys if key in bodies
        ]:
            connection.execute(_UPSERT[model], rows)
        if gone := keys - bodies.keys():
            connection.execute(delete(model).where(model.campaign_id == campaign, model.id.in_(gone)))
    invite = {"invite": document["invite"]} if "invite" in touched.get("", ()) else {}
    connection.execute(_STAMP, {"campaign": campaign, "version": version, **invite})
