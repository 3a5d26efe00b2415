"""Describes each move as a path of its own, although one route serves them all."""

from inspect import getdoc
from typing import Any, get_type_hints

from fastapi import FastAPI
from fastapi.openapi.utils import get_openapi
from pydantic import BaseModel, TypeAdapter

from app.rules.lookup import AnyLookup
from app.rules.model import Json
from app.rules.move import AnyMove, Move
from app.rules.registry import GAMES, LOOKUPS, SCOPES
from app.table.files.formats import CampaignFile, CharacterFile
from app.table.views.shapes import JournalPage, view_shape
from app.web.routes.api.bodies import Foreseen, Moved, Problem

HOME = "/api/v1/campaigns/{campaign}"
CAMPAIGN = {"name": "campaign", "in": "path", "required": True, "schema": {"type": "string"}}
RESEND = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": "A move sent again with the same key gets its first answer again.",
    "schema": {"type": "string", "maxLength": 200},
}
WHO = {
    "narrator": "Narrator only.",
    "owner": "The character's player, or the narrator.",
    "anyone": "Any player.",
}
WITHOUT_NARRATOR = {
    "nobody": "",
    "organiser": " At a table with no narrator, its organiser.",
    "anyone": " At a table with no narrator, any player.",
}


def describe(app: FastAPI) -> Json:
    description = get_openapi(title=app.title, version=app.version, routes=app.routes)
    models: list[type[BaseModel]] = [Moved, Foreseen, Problem, CampaignFile, CharacterFile]
    models += [move for moves in SCOPES.values() for move in moves.values()]
    lookups = {f"{scope}/{word}": each for scope, known in LOOKUPS.items() for word, each in known.items()}
    answers = {name: get_type_hints(lookup.answer)["return"] for name, lookup in lookups.items()}
    views = [view_shape(game) for game in GAMES.values()]
    shapes = [*models, *answers.values(), *views, JournalPage]
    refs, schemas = TypeAdapter.json_schemas(
        [(shape, "validation", TypeAdapter(shape)) for shape in shapes],
        ref_template="#/components/schemas/{model}",
    )

    def content(*shapes: Any) -> Json:
        options = [refs[shape, "validation"] for shape in shapes]
        return {
            "content": {"application/json": {"schema": {"anyOf": options} if options[1:] else options[0]}}
        }

    def looking_up(name: str, lookup: type[AnyLookup]) -> Json:
        query = lookup.model_json_schema()
        fields = [
            {"name": field, "in": "query", "required": field in query.get("required", ()), "schema": schema}
            for field, schema in query["properties"].items()
        ]
        return {
            "tags": [name.partition("/")[0]],
            "operationId": f"lookups_{name}".replace("-", "_").replace("/", "_"),
            "summary": f"look up {lookup.word()}",
            "description": f"{getdoc(lookup)}\n\n{WHO['narrator'] if lookup.narrator_only else 'Any seat.'}",
            "parameters": [CAMPAIGN, *fields],
            "responses": {
                "200": {"description": "Found.", **content(answers[name])},
                "4XX": {"description": "Refused.", **content(Problem)},
            },
        }

    def operation(kind: str, scope: str, move: type[AnyMove]) -> Json:
        return {
            "tags": [scope],
            "operationId": f"{kind}_{scope}_{move.verb()}".replace("-", "_"),
            "summary": move.verb() if kind == "moves" else f"odds of {move.verb()}",
            "description": f"{getdoc(move)}\n\n{WHO[move.who]}{WITHOUT_NARRATOR[move.without_narrator]}",
            "parameters": [CAMPAIGN, RESEND] if kind == "moves" else [CAMPAIGN],
            "requestBody": content(move),
            "responses": {
                "200": {"description": "Done.", **content(Moved if kind == "moves" else Foreseen)},
                "4XX": {"description": "Refused; nothing changed.", **content(Problem)},
            },
        }

    for scope, moves in SCOPES.items():
        for verb, move in moves.items():
            for kind in ("moves",) if move.odds is Move.odds else ("moves", "odds"):
                path = f"{HOME}/{kind}/{scope}/{verb}"
                description["paths"][path] = {"post": operation(kind, scope, move)}
    for name, lookup in lookups.items():
        description["paths"][f"{HOME}/lookups/{name}"] = {"get": looking_up(name, lookup)}
    for path, shown in ((HOME, views), (f"{HOME}/journal", [JournalPage])):
        description["paths"][path]["get"]["responses"]["200"] |= content(*shown)
    for path, methods in description["paths"].items():
        for each in methods.values() if "{campaign}" in path else ():
            each["security"] = [{"seat": []}]
    description["components"]["schemas"] |= schemas["$defs"]
    description["components"]["securitySchemes"] = {"seat": {"type": "http", "scheme": "bearer"}}
    return description
