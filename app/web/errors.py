"""Turns a refusal into JSON for the API, and into a friendly page for a browser."""

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from app.rules.model import Json
from app.rules.refusals import Forbidden, Malformed, Missing, NoSeat, Refusal, TooLarge, explain_problems
from app.web.rendering import page

STATUS = {NoSeat: 401, Forbidden: 403, Missing: 404, Refusal: 409, TooLarge: 413, Malformed: 422}
PLAINLY = {404: "There is no such page."}


def status_of(refusal: Refusal) -> int:
    return next(STATUS[kind] for kind in type(refusal).__mro__ if kind in STATUS)


def _answer(request: Request, status: int, detail: str, facts: Json, headers: dict[str, str]) -> Response:
    if status == 401:
        headers["WWW-Authenticate"] = "Bearer"
    if request.url.path.startswith("/api/") or "text/html" not in request.headers.get("accept", "text/html"):
        return JSONResponse({"detail": detail, **facts}, status, headers)
    response = page("doors/error.html", status, code=status, detail=detail)
    response.headers.update(headers)
    return response


def handle_errors(app: FastAPI) -> None:
    @app.exception_handler(Refusal)
    async def refused(request: Request, refusal: Refusal) -> Response:
        return _answer(request, status_of(refusal), refusal.reason, refusal.facts, {})

    @app.exception_handler(RequestValidationError)
    async def malformed(request: Request, error: RequestValidationError) -> Response:
        problems = [{**problem, "loc": problem["loc"][1:]} for problem in error.errors()]
        return _answer(request, 422, explain_problems(problems), {}, {})

    @app.exception_handler(HTTPException)
    async def failed(request: Request, error: HTTPException) -> Response:
        detail = PLAINLY.get(error.status_code, error.detail)
        return _answer(request, error.status_code, detail, {}, dict(error.headers or {}))
