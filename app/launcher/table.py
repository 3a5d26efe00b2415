"""Serves the table, after one line of JSON for the launcher: the host's `link`, or the `trouble`."""

import json
import os
import sqlite3
import sys
import time
from contextlib import suppress
from pathlib import Path

from pydantic import ValidationError
from sqlalchemy.exc import DBAPIError

from app.main import create_app
from app.rules.refusals import explain
from app.settings import Settings
from app.store.database import FILE_NAME
from app.store.errors import Unusable, is_damage, why_not_kept
from app.store.folder import InUse
from app.store.host_files import read_choices, stored_key
from app.web.guards.addresses import host_link
from app.web.server import Server

# For one that is starting, or making its closing backup.
PATIENCE_SECONDS = 60


def _answer(**said: str) -> None:
    with suppress(OSError):
        os.write(sys.stdout.fileno(), json.dumps(said).encode() + b"\n")
    # The launcher has stopped listening, so the rest goes to the log.
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())


def _link_of_the_running() -> str:
    """Empty until it answers."""
    import httpx

    settings = Settings(workers=1)
    choices, key = read_choices(settings.data), stored_key(settings.data)
    if key and choices.port:
        settings.port = choices.port
        host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(settings.host, settings.host)
        health = httpx.URL(scheme="http", host=host, port=settings.port, path="/healthz")
        with suppress(httpx.HTTPError):
            httpx.get(health, trust_env=False).raise_for_status()
            return host_link(settings, key)
    return ""


def _serve_or_find(settings: Settings) -> None:
    until = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < until:
        try:
            server = Server(settings, create_app, any_port=True)
            return server.run(lambda ready: _answer(link=ready.host_link))
        except InUse:
            if link := _link_of_the_running():
                return _answer(link=link)
            time.sleep(0.25)
    raise Unusable(
        f"Another Picnic Table is using {settings.data}, and doesn't answer. Try again in a minute, "
        "and if that fails, restart this computer."
    )


def trouble_with(data: Path, error: Exception) -> str:
    if is_damage(error):
        return (
            f"{data / FILE_NAME} is damaged. To go back to a backup, rename that file to damaged.sqlite3, "
            "open Picnic Table again, and look under Backups."
        )
    return str(error) if isinstance(error, Unusable) else why_not_kept(data, error)


def main() -> None:
    try:
        # There is no proxy here, and the download can't start another worker.
        settings = Settings(workers=1)
    except ValidationError as error:
        return _answer(trouble=f"A setting is wrong. {explain(error)}")
    try:
        _serve_or_find(settings)
    except (Unusable, OSError, sqlite3.Error, DBAPIError) as error:
        _answer(trouble=trouble_with(settings.data, error))


if __name__ == "__main__":
    main()
