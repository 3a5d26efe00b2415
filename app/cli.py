"""The `picnic` command."""

import io
import os
import shutil
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated, NoReturn

import segno
import typer
from pydantic import ValidationError
from sqlalchemy import select
from sqlalchemy.exc import DBAPIError

from app import platforms
from app.main import create_app, open_tables
from app.rules.refusals import Refusal, explain
from app.rules.registry import FROM_A_FILE
from app.rules.words import listed
from app.settings import Settings
from app.store import backups
from app.store.database import FILE_NAME
from app.store.errors import Unusable, why_not_kept
from app.store.folder import sole_use
from app.store.host_files import read_choices, stored_key
from app.store.models import Campaign
from app.store.revisions import known_revisions, revision_of
from app.table.files.game_files import game_text
from app.table.hosting import restoring
from app.table.seats.doors import issue_link
from app.web.guards.addresses import host_link, is_loopback, lan_addresses, listens_on, reachable, served_at
from app.web.guards.outsiders import is_public
from app.web.server import Server

cli = typer.Typer(
    no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, help="Picnic Table."
)

Host = Annotated[str | None, typer.Option(help="The address to listen on. Default: 127.0.0.1.")]
Port = Annotated[int | None, typer.Option(help="The port to listen on. Default: 8000.")]
Data = Annotated[Path | None, typer.Option(help="The data folder. Default: your user data folder.")]
Lan = Annotated[bool | None, typer.Option("--lan", help="Open the table to the local network.")]
Workers = Annotated[int | None, typer.Option(help="How many processes to run behind a proxy. Default: 1.")]


def fail(reason: str) -> NoReturn:
    typer.echo(reason, err=True)
    raise typer.Exit(1)


@contextmanager
def explained(place: Path) -> Iterator[None]:
    """Trouble with the disk or the database is the host's to mend, so it gets a sentence, not a traceback."""
    try:
        yield
    except Unusable as error:
        fail(str(error))
    except (OSError, sqlite3.Error, DBAPIError) as error:
        fail(why_not_kept(place, error))


def _require_campaigns(folder: Path) -> str:
    return revision_of(folder / FILE_NAME) or fail(
        f"There are no campaigns in {folder}. Name the server's folder with --data."
    )


def _print_any_letters() -> None:
    """A name may hold letters that a pipe's code page lacks."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def read_settings(**options: object) -> Settings:
    try:
        return Settings(**{name: value for name, value in options.items() if value is not None})  # type: ignore[arg-type]
    except ValidationError as error:
        fail(f"A setting is wrong. {explain(error)}")


@cli.command()
def serve(
    host: Host = None, port: Port = None, data: Data = None, lan: Lan = None, workers: Workers = None
) -> None:
    """Migrate the database, then serve the table."""
    settings = read_settings(host=host, port=port, data=data, lan=lan, workers=workers)
    if "data" not in settings.model_fields_set and platforms.may_vanish(at_risk := settings.data):
        with explained(at_risk):
            settings.data = platforms.copy_to_safety(at_risk)
        typer.echo(f"Uninstalling this Python would delete {at_risk}, so that folder is no longer used.")
    with explained(settings.data):
        _serve(settings)


def _serve(settings: Settings) -> None:
    server = Server(settings, create_app)
    platforms.on_terminal_closing(server.stop)
    server.run(_welcome)
    # The terminal may be gone.
    with suppress(OSError):
        typer.echo("Stopped. Everything is saved.")


def _print_qr(address: str) -> None:
    """Its blocks are the light squares, so it brings its own colours: a light theme would invert it."""
    drawn = io.StringIO()
    segno.make_qr(address).terminal(drawn, compact=True)
    for line in drawn.getvalue().splitlines():
        typer.secho(line, fg="bright_white", bg="black")


def _welcome(server: Server) -> None:
    settings = server.settings
    address = served_at(settings)
    if settings.workers > 1:
        typer.echo(f"The workers are on ports {listed([*map(str, server.ports)])}.")
    typer.echo(f"Picnic Table is at {address}")
    if settings.public_url:
        typer.echo(f"Point the proxy at {settings.host}, port {settings.port}.")
        if is_public(settings.public_url) and not (settings.open or settings.wanted_passphrase):
            typer.echo("Nobody can start a campaign until you set PICNIC_PASSPHRASE, or PICNIC_OPEN=1.")
    elif settings.container:
        typer.echo(
            "From another device, use the address and the port of the computer that runs this container."
        )
    elif not settings.lan:
        typer.echo("To let phones on your network join, open it on the host's page, or start it with --lan.")
    elif settings.host != "0.0.0.0" and listens_on(settings) == settings.host and is_loopback(settings.host):
        typer.echo("With that --host, no other device can join. Leave it out.")
    elif not lan_addresses():
        typer.echo("This computer doesn't seem to be on a network, so no other device can join yet.")
    elif (sys.stdout.encoding or "").lower().startswith("utf"):
        _print_qr(address)
    typer.echo(f"Campaigns are kept in {settings.data}")
    if platforms.may_vanish(settings.data):
        typer.echo(
            'Uninstalling this Python would delete that folder. Move it to "Picnic Table" in your home.'
        )
    # After scripts/serve the command is in a virtual environment, not on the PATH.
    command = "picnic" if shutil.which("picnic") else Path(sys.executable).with_name("picnic")
    typer.echo(f"Narrator locked out, or a new address? Run `{command} recover` with the same options.")
    typer.echo(f"The host's page, whose link you should keep to yourself: {server.host_link}")


def _as_last_served(settings: Settings) -> Settings:
    with explained(settings.data):
        choices = read_choices(settings.data)
    settings.follow(choices)
    if choices.port and "port" not in settings.model_fields_set:
        settings.port = choices.port
    return settings


@cli.command("host")
def print_host_link(host: Host = None, port: Port = None, data: Data = None) -> None:
    """Print a link that opens the host's page, for half an hour. Safe while the server runs."""
    settings = _as_last_served(read_settings(host=host, port=port, data=data))
    with explained(settings.data):
        key = stored_key(settings.data)
    if not key:
        fail(f"There is no host's key in {settings.data}. Start the table, or name its folder with --data.")
    typer.echo(host_link(settings, key))


@cli.command()
def recover(
    campaign: Annotated[str, typer.Argument(help="A campaign's id, or part of its name. Default: all.")] = "",
    host: Host = None,
    port: Port = None,
    data: Data = None,
    lan: Lan = None,
) -> None:
    """Print a single-use link to each narrator's seat. Safe while the server runs."""
    settings = _as_last_served(read_settings(host=host, port=port, data=data, lan=lan))
    with explained(settings.data):
        if _require_campaigns(settings.data) != known_revisions()[0]:
            fail("That database is from an earlier release. Run `picnic serve` once to bring it up to date.")
    origin = reachable(served_at(settings), settings)
    tables, lines = open_tables(settings), []
    with explained(settings.data), tables.database.writing() as connection:
        for id in connection.scalars(
            select(Campaign.id).where(Campaign.whole).order_by(Campaign.created)
        ).all():
            table = tables.by_id(connection, id)
            if campaign == id or campaign.casefold() in table.world.name.casefold():
                for seat in (seat for seat in table.world.seated if seat.narrates):
                    link = f"{origin}/link/{issue_link(tables, connection, table, seat.id)}"
                    lines.append(f"{table.world.name} ({id}), {seat.name}:\n  {link}")
    tables.database.close()
    if not lines:
        fail(
            f"No campaign in {settings.data} matches “{campaign}”."
            if campaign
            else "There are no campaigns yet."
        )
    typer.echo("\n".join(lines))
    typer.echo("Each link works once, for half an hour. A lost device can then be signed out under Seats.")


@cli.command()
def check_game(file: Annotated[Path, typer.Argument(help="A game file, in TOML.")]) -> None:
    """Check a file that defines a table's own game. Each mistake is named with its line."""
    _print_any_letters()
    try:
        typer.echo(FROM_A_FILE.check(game_text(file.read_bytes())))
    except OSError as error:
        fail(f"Can't read {file}: {error.strerror}.")
    except Refusal as refusal:
        fail("\n".join(f"{file}: {line}" for line in refusal.reason.split("\n")))


@cli.command()
def backup(
    where: Annotated[
        # Text, because a Path forgets the slash that marks a folder.
        str | None,
        typer.Argument(
            metavar="[TO]", help="A new file, or a folder/. Default: backups/ in the data folder."
        ),
    ] = None,
    data: Data = None,
) -> None:
    """Copy every campaign into one file. Safe while the server runs."""
    folder = read_settings(data=data).data
    with explained(folder):
        _require_campaigns(folder)
    to = Path(where) if where else None
    if to and to.exists() and not to.is_dir():
        fail(f"{to} already exists. Name a new file, so that no backup is lost.")
    with explained(to or folder):
        if to is None or to.is_dir() or str(where).endswith(("/", os.sep)):
            to = backups.place_for(to or folder / backups.FOLDER, "backup")
        to.parent.mkdir(parents=True, exist_ok=True)
        typer.echo(f"Backed up to {backups.back_up(folder, to)}")


@cli.command()
def restore(file: Annotated[Path, typer.Argument(help="A backup.")], data: Data = None) -> None:
    """Replace every campaign with those in a backup. What was revoked stays so. Stop the server first."""
    folder = read_settings(data=data).data
    with explained(folder), sole_use(folder, "Stop it before restoring."):
        restored = restoring.restore(folder, file)
    _print_any_letters()
    typer.echo(f"Restored {file} into {folder}")
    if restored.replaced:
        typer.echo(f"What was there is kept as {restored.replaced}")
    for campaign in (each for each in restored.campaigns if each.changes):
        typer.echo("\n  ".join([f"{campaign.name} ({campaign.id}):", *campaign.changes]))
    if unchecked := [each.name for each in restored.campaigns if not each.checked]:
        typer.echo(
            f"This folder has no later record of {listed(unchecked)}. If a player, a device or a link was "
            "shut out since the backup, do that again under Seats and devices."
        )
    elif not any(each.changes for each in restored.campaigns):
        typer.echo("No seat, device, invite or TV link in it is known to have been revoked since.")
    typer.echo("Links that add a device, if any were waiting, must be made again.")
