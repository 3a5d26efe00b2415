"""Writes the API reference from the OpenAPI description: `.venv/bin/python -m scripts.api_reference`."""

import json
import re
import tempfile
from collections import defaultdict
from pathlib import Path

from app.main import create_app
from app.rules.model import Json
from app.rules.move import Move
from app.settings import Settings
from app.web.routes.api.openapi import HOME

PAGE = Path(__file__).parents[1] / "docs" / "reference" / "api-reference.md"
COMMAND = ".venv/bin/python -m scripts.api_reference"
SCOPED = re.compile(rf"{re.escape(HOME)}/(moves|odds|lookups)/([\w-]+)/(\w+)")
EXPLAINED_ONCE = ("merge", "edits")
OPENING = f"""\
# API reference

Generated from `/openapi.json` by `{COMMAND}`; edit the docstrings, not this page.
That description also has each field's type and bounds, and the shape of each answer.
[The API](api.md) shows how to call these, and explains `dice`, `confirm`, `merge` and `edits`.

`…` is `{HOME}`, and `?` marks an optional field. "Who" is only the first check:
any player may send `undo`, but not of another's edit.

| To | Send |
|---|---|
| Make a move | `POST …/moves/SCOPE/MOVE`, with its fields as JSON. Each also takes `dice` and `confirm` |
| Get the odds of a move marked † | The same, to `…/odds/SCOPE/MOVE` |
| Ask a lookup | `GET …/lookups/SCOPE/LOOKUP`, with its fields as the query |
"""


def reference(description: Json) -> str:
    schemas, paths = description["components"]["schemas"], description["paths"]

    def resolved(schema: Json) -> Json:
        """Without a reference, or the null beside an optional value."""
        options = [each for each in schema.get("anyOf", ()) if each.get("type") != "null"]
        if len(options) == 1:
            return resolved(options[0])
        return schemas[schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema

    def field(name: str, schema: Json, required: bool) -> str:
        choices = ", ".join(
            f"`{each if isinstance(each, str) else json.dumps(each)}`"
            for each in resolved(schema).get("enum", ())
        )
        about = "" if name in EXPLAINED_ONCE else schema.get("description", "")
        notes = ". ".join(filter(None, [choices, about.rstrip(".")]))
        return f"`{name}`{'' if required else '?'}" + (f" ({notes})" if notes else "")

    def fields(operation: Json, but: frozenset[str] = frozenset()) -> list[str]:
        found = [
            field(each["name"], each["schema"], each["required"])
            for each in operation.get("parameters", ())
            if each["in"] == "query"
        ]
        for kind, content in operation.get("requestBody", {}).get("content", {}).items():
            body = resolved(content.get("schema", {}))
            if kind != "application/json":
                found.append(f"a body of `{kind}`")
            elif "format" in body["properties"]:
                found.append(f"a `{body['title']}` as the body")
            else:
                found += [
                    field(name, schema, name in body.get("required", ()))
                    for name, schema in body["properties"].items()
                    if name not in but
                ]
        return found

    routes: list[list[str]] = []
    scopes: dict[str, dict[str, list[list[str]]]] = defaultdict(lambda: defaultdict(list))
    for path, methods in sorted(paths.items()):
        for method, operation in methods.items():
            if not (scoped := SCOPED.fullmatch(path)):
                name = f"`{method.upper()} {path.replace(HOME, '…')}`"
                routes.append([name, operation["description"], ", ".join(fields(operation))])
            elif scoped[1] != "odds":
                kind, scope, word = scoped.groups()
                name = f"`{word}`" + " †" * (kind == "moves" and f"{HOME}/odds/{scope}/{word}" in paths)
                does, _, who = operation["description"].rpartition("\n\n")
                taken = fields(operation, but=frozenset(Move.model_fields))
                scopes[scope][kind].append([name, does, ", ".join(taken), who.rstrip(".")])

    order = sorted(scopes, key=lambda scope: (scope != "table", scope))
    parts = [OPENING, f"Scopes: {', '.join(f'[`{scope}`](#{scope})' for scope in order)}.\n"]
    parts += ["## Routes\n", _table(["Request", "Does", "Takes"], routes)]
    for scope in order:
        parts += [f"## {scope}\n", _table(["Move", "Does", "Fields", "Who"], scopes[scope]["moves"])]
        if lookups := scopes[scope]["lookups"]:
            parts.append(_table(["Lookup", "Answers", "Fields", "Who"], lookups))
    return "\n".join(parts)


def _table(headings: list[str], rows: list[list[str]]) -> str:
    def line(cells: list[str]) -> str:
        return "| " + " | ".join(" ".join(cell.split()).replace("|", r"\|") for cell in cells) + " |\n"

    return line(headings) + "|---" * len(headings) + "|\n" + "".join(map(line, rows))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        app = create_app(Settings(data=Path(folder)))
        PAGE.write_text(reference(app.openapi()), "utf-8", newline="\n")
        app.state.tables.database.close()
