"""The only wiring."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from importlib.metadata import version

from fastapi import FastAPI
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.middleware.gzip import GZipMiddleware

from app.settings import Settings
from app.store.database import Database
from app.store.migrate import migrate
from app.table.tables import Tables
from app.web import api, assets, doors, openapi, pages, socket, story
from app.web.errors import handle_errors
from app.web.guards import Guards


def create_app(settings: Settings | None = None) -> FastAPI:
    settings = settings or Settings()
    migrate(settings.data)
    tables = Tables(Database(settings.data))

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        yield
        tables.database.close()

    app = FastAPI(
        title="Picnic Table",
        version=version("picnic-table"),
        lifespan=lifespan,
        # Both viewers load their code from another host.
        docs_url=None,
        redoc_url=None,
    )
    app.state.settings, app.state.tables = settings, tables
    app.openapi = cache(lambda: openapi.describe(app))  # type: ignore[method-assign]
    app.add_middleware(GZipMiddleware, minimum_size=2000, compresslevel=3)
    app.add_middleware(RequestBodyLimitMiddleware, max_body_size=settings.max_body_bytes)
    app.add_middleware(Guards)
    handle_errors(app)
    for routes in (api, pages, socket, doors, story, assets):
        app.include_router(routes.router)

    @app.get("/healthz")
    async def healthz() -> dict[str, str]:
        """Answers once the server is ready."""
        return {"status": "ok"}

    return app
