"""How each of the server's processes runs uvicorn."""

import asyncio
import gc
import socket
import sys

import uvicorn
from starlette.types import ASGIApp

from app import platforms
from app.settings import Settings
from app.web.guards.connections import Crowding, closing_the_silent
from app.web.sockets import LeanProtocol

BACKLOG = 2048


def server_for(app: ASGIApp, settings: Settings) -> uvicorn.Server:
    crowded = Crowding(app, platforms.make_room_for_connections())
    config = uvicorn.Config(
        crowded,
        # Addresses hold invites and device links, so none is logged.
        access_log=False,
        log_level="warning",
        forwarded_allow_ips=settings.trusted_proxies,
        server_header=False,
        http=closing_the_silent(settings.stall_seconds),
        ws=LeanProtocol,
        ws_per_message_deflate=False,
        ws_max_size=1024,
        timeout_graceful_shutdown=3,
        **platforms.server_options(),
    )
    server = uvicorn.Server(config)
    crowded.connections = server.server_state.connections
    return server


async def stop_listening(server: uvicorn.Server, listener: socket.socket) -> None:
    """It goes on to finish the requests that it has, and then stops."""
    server.should_exit = True
    while listener.fileno() != -1:
        await asyncio.sleep(0.01)


def tune_python() -> None:
    # A full collection pauses every table, so make it rare, and spare it what start-up made.
    gc.freeze()
    # The others come often, so that each is short. Python counts only growth, and a move replaces much.
    gc.set_threshold(300, 5, 2000)
    # A move waits this long, at each of its many steps, for a thread that is drawing a long text.
    sys.setswitchinterval(0.001)
