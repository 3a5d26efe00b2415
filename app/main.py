"""The only wiring."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext
from dataclasses import fields
from functools import cache
from importlib.metadata import version

from anyio import CapacityLimiter
from fastapi import FastAPI
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.types import Receive, Scope, Send

from app.paths import IN_A_CLONE
from app.settings import Settings
from app.store.database import Database
from app.store.host_files import host_key, read_choices
from app.store.migrate import migrate
from app.table.campaigns.deleting import clear_away, left_behind
from app.table.campaigns.limits import Limits
from app.table.campaigns.upgrading import upgrade_campaigns
from app.table.discord.courier import Courier
from app.table.hosting.upkeep import Upkeep
from app.table.pictures.encoding import MOST_BYTES
from app.table.tables import Tables
from app.web.drawing import assets
from app.web.drawing.reloading import follow_edits
from app.web.guards.connections import Stalls
from app.web.guards.errors import handle_errors
from app.web.guards.forms import decode_forms_lightly
from app.web.guards.gate import Gate
from app.web.guards.heavy_work import HeavyWork
from app.web.guards.origin import Guards
from app.web.live import socket
from app.web.routes import notices, pages, pictures, portraits
from app.web.routes.api import campaigns, chronicle, lookups, openapi
from app.web.routes.builder import requests
from app.web.routes.files import exports, game_files, next_session, script_files, spreadsheets, take_home
from app.web.routes.files.import_check import check_pages
from app.web.routes.host import backups, controls, far_away
from app.web.routes.host import campaigns as host_campaigns
from app.web.routes.host import page as host_page
from app.web.routes.seats import doors, moving, pasted_links, private_notes, samples, tablet, tv
from app.web.sockets import SocketRouter


class Application(FastAPI):
    # Apart, since thousands stay open, and each would hold a frame of every middleware that requests need.
    sockets: SocketRouter

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            scope["app"] = self
            await self.sockets(scope, receive, send)
        else:
            await super().__call__(scope, receive, send)


def open_tables(settings: Settings) -> Tables:
    limits = Limits(**{kind.name: getattr(settings, f"max_{kind.name}") for kind in fields(Limits)})
    database = Database(settings.data)
    upgrade_campaigns(database)
    return Tables(database, limits, check_pages, webhook_origins=settings.origins_to_post_to)


@asynccontextmanager
async def _chores(tables: Tables, settings: Settings) -> AsyncIterator[None]:
    remains = left_behind(tables.database)
    clearing = remains and asyncio.create_task(asyncio.to_thread(clear_away, tables.database, remains))
    courier, upkeep = Courier(tables), Upkeep(tables, settings.backups_kept)
    yield
    await courier.stop()
    if clearing:
        clearing.cancel()
    await upkeep.stop()


def create_app(settings: Settings | None = None) -> FastAPI:
    settings = settings or Settings()
    migrate(settings.data)
    settings.follow(read_choices(settings.data))
    tables = open_tables(settings)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        edits = asyncio.create_task(follow_edits()) if IN_A_CLONE else None
        chores = _chores(tables, settings) if app.state.has_chores else nullcontext()
        async with chores, app.state.alongside():
            yield
        if edits:
            edits.cancel()
        tables.database.close()

    app = Application(
        title="Picnic Table",
        version=version("picnic-table"),
        lifespan=lifespan,
        # Both viewers load their code from another host.
        docs_url=None,
        redoc_url=None,
    )
    app.state.settings, app.state.tables, app.state.gate = settings, tables, Gate(settings)
    app.state.host_key, app.state.server, app.state.notices = host_key(settings.data), None, []
    # With several workers, only the first has chores, and each keeps in touch with the others.
    app.state.has_chores, app.state.alongside = True, nullcontext
    app.state.turnstile = asyncio.Lock()
    app.state.heavy_work = HeavyWork()
    app.state.building = CapacityLimiter(1)
    app.openapi = cache(lambda: openapi.describe(app))  # type: ignore[method-assign]
    app.add_middleware(GZipMiddleware, minimum_size=2000, compresslevel=1)
    app.add_middleware(RequestBodyLimitMiddleware, max_body_size=settings.max_body_bytes)
    app.add_middleware(Stalls, seconds=settings.stall_seconds)
    app.add_middleware(Guards, public_url=settings.public_url)
    app.sockets = SocketRouter([socket.socket_route, tv.socket_route], settings.public_url)
    handle_errors(app)
    decode_forms_lightly()
    app.include_router(exports.imports, max_body_size=settings.max_import_bytes)
    app.include_router(script_files.router, max_body_size=settings.max_import_bytes)
    app.include_router(pictures.uploads, max_body_size=MOST_BYTES)
    app.include_router(backups.uploads, max_body_size=backups.MOST_BYTES)
    app.include_router(portraits.uploads)
    for routes in (
        campaigns,
        lookups,
        exports,
        spreadsheets,
        game_files,
        requests,
        pages,
        doors,
        moving,
        notices,
        pasted_links,
        chronicle,
        samples,
        next_session,
        take_home,
        private_notes,
        tablet,
        tv,
        pictures,
        portraits,
        host_page,
        host_campaigns,
        far_away,
        controls,
        backups,
        assets,
    ):
        # `include_router` would build each route a second time, which is a tenth of start-up.
        app.routes.extend(routes.router.routes)

    @app.get("/healthz")
    async def healthz() -> dict[str, str]:
        """Answers once the server is ready."""
        return {"status": "ok"}

    return app
