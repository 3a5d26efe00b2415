"""Turns a refusal into JSON for the API, and into a friendly page for a browser."""

import logging
import re
import sqlite3

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from sqlalchemy.exc import OperationalError
from starlette.exceptions import HTTPException
from starlette.middleware.body_limit import MAX_BODY_SIZE_SCOPE_KEY
from starlette.requests import ClientDisconnect

from app.rules.model import Json
from app.rules.refusals import (
    MOST_NAMED,
    Forbidden,
    Malformed,
    Missing,
    NoSeat,
    Refusal,
    TooFast,
    TooLarge,
    explain_problems,
)
from app.store.errors import disk_trouble
from app.table.pictures.encoding import TOO_HEAVY
from app.web.drawing.environment import page

STATUS = {
    NoSeat: 401,
    Forbidden: 403,
    Missing: 404,
    Refusal: 409,
    TooLarge: 413,
    Malformed: 422,
    TooFast: 429,
}
PLAINLY = {404: "There is no such page."}

logger = logging.getLogger("picnic")


def status_of(refusal: Refusal) -> int:
    return next(STATUS[kind] for kind in type(refusal).__mro__ if kind in STATUS)


def _answer(request: Request, status: int, detail: str, facts: Json, headers: dict[str, str]) -> Response:
    if status == 401:
        headers["WWW-Authenticate"] = "Bearer"
    if status == 429:
        headers["Retry-After"] = str(facts["retry_after"])
    if request.url.path.startswith("/api/") or "text/html" not in request.headers.get("accept", "text/html"):
        return JSONResponse({"detail": detail, **facts}, status, headers)
    within = re.match(r"(/c/\w+)/.", request.url.path) if status != 401 else None
    response = page(
        "doors/error.html", status, code=status, detail=detail, table=within and within[1], facts=facts
    )
    response.headers.update(headers)
    return response


def too_large(request: Request) -> Response:
    limit = request.scope.get(MAX_BODY_SIZE_SCOPE_KEY) or request.app.state.settings.max_body_bytes
    detail = f"That is more than the {limit:,} bytes that the table takes at once."
    if request.url.path.endswith(("/campaigns/import", "/script/import", "/script/preview")):
        detail += " The host can raise PICNIC_MAX_IMPORT_BYTES."
    if request.url.path.endswith("/pictures"):
        detail = TOO_HEAVY
    return _answer(request, 413, detail, {}, {})


def handle_errors(app: FastAPI) -> None:
    @app.exception_handler(Refusal)
    async def refused(request: Request, refusal: Refusal) -> Response:
        return _answer(request, status_of(refusal), refusal.reason, refusal.facts, {})

    @app.exception_handler(RequestValidationError)
    async def malformed(request: Request, error: RequestValidationError) -> Response:
        problems = [{**problem, "loc": problem["loc"][1:]} for problem in error.errors()[:MOST_NAMED]]
        return _answer(request, 422, explain_problems(problems), {}, {})

    @app.exception_handler(HTTPException)
    async def failed(request: Request, error: HTTPException) -> Response:
        if error.status_code == 413:
            return too_large(request)
        if error.status_code == 400:
            return _answer(request, 422, "That can't be read: it is malformed, or nested too deeply.", {}, {})
        detail = PLAINLY.get(error.status_code, error.detail)
        return _answer(request, error.status_code, detail, {}, dict(error.headers or {}))

    @app.exception_handler(ClientDisconnect)
    async def gone(request: Request, _: ClientDisconnect) -> Response:
        return _answer(request, 422, "Only part of that arrived.", {}, {})

    @app.exception_handler(OperationalError)
    @app.exception_handler(sqlite3.OperationalError)
    @app.exception_handler(OSError)
    async def unsaved(request: Request, error: Exception) -> Response:
        if not (trouble := disk_trouble(error)):
            raise error
        logger.error("The disk %s, so a change was refused.", trouble)
        detail = f"The server's disk {trouble}, so that wasn't saved. Everything before it is safe."
        return _answer(request, 507, detail, {}, {})

    @app.exception_handler(MemoryError)
    async def too_much(request: Request, _: Exception) -> Response:
        logger.error("The server ran out of memory, so a request was refused.")
        detail = "The server hasn't enough memory for that. Everything that was saved is safe."
        return _answer(request, 503, detail, {}, {})

    @app.exception_handler(Exception)
    async def broke(request: Request, _: Exception) -> Response:
        # Starlette raises the error again afterwards, so it still reaches the log.
        detail = "Something went wrong on the server. Everything that was saved is safe."
        return _answer(request, 500, detail, {}, {})
