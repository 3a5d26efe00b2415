"""Describes each move as a path of its own, although one route serves them all."""

from inspect import getdoc

from fastapi import FastAPI
from fastapi.openapi.utils import get_openapi
from pydantic import BaseModel
from pydantic.json_schema import JsonSchemaMode, models_json_schema

from app.rules.model import Json
from app.rules.move import AnyMove, Move
from app.rules.registry import SCOPES
from app.table.files.formats import CampaignFile, CharacterFile
from app.web.bodies import Foreseen, Moved, Problem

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


def describe(app: FastAPI) -> Json:
    description = get_openapi(title=app.title, version=app.version, routes=app.routes)
    models: list[type[BaseModel]] = [Moved, Foreseen, Problem, CampaignFile, CharacterFile]
    models += [move for moves in SCOPES.values() for move in moves.values()]
    inputs: list[tuple[type[BaseModel], JsonSchemaMode]] = [(model, "validation") for model in models]
    refs, schemas = models_json_schema(inputs, ref_template="#/components/schemas/{model}")

    def content(model: type[BaseModel]) -> Json:
        return {"content": {"application/json": {"schema": refs[model, "validation"]}}}

    def operation(kind: str, scope: str, move: type[AnyMove]) -> Json:
        return {
            "tags": [scope],
            "operationId": f"{kind}_{scope}_{move.verb()}".replace("-", "_"),
            "summary": move.verb() if kind == "moves" else f"odds of {move.verb()}",
            "description": f"{getdoc(move)}\n\n{WHO[move.who]}",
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
                path = f"/api/v1/campaigns/{{campaign}}/{kind}/{scope}/{verb}"
                description["paths"][path] = {"post": operation(kind, scope, move)}
    for path, methods in description["paths"].items():
        for each in methods.values() if "{campaign}" in path else ():
            each["security"] = [{"seat": []}]
    description["components"]["schemas"] |= schemas["$defs"]
    description["components"]["securitySchemes"] = {"seat": {"type": "http", "scheme": "bearer"}}
    return description
