"""The `picnic` command."""

import socket
import sys
from pathlib import Path
from typing import Annotated, NoReturn

import segno
import typer
import uvicorn
from pydantic import ValidationError
from sqlalchemy import select

from app.main import create_app
from app.rules.refusals import explain
from app.settings import Settings
from app.store.database import FILE_NAME, Database
from app.store.models import Campaign
from app.table.doors import issue_link
from app.table.tables import Tables
from app.web.addresses import lan_addresses, served_at

cli = typer.Typer(
    no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, help="Picnic Table."
)

Host = Annotated[str | None, typer.Option(help="The address to listen on. Default: 127.0.0.1.")]
Port = Annotated[int | None, typer.Option(help="The port to listen on. Default: 8000.")]
Data = Annotated[Path | None, typer.Option(help="The data folder. Default: your user data folder.")]
Lan = Annotated[bool | None, typer.Option("--lan", help="Open the table to the local network.")]


def fail(reason: str) -> NoReturn:
    typer.echo(reason, err=True)
    raise typer.Exit(1)


def read_settings(**options: object) -> Settings:
    try:
        return Settings(**{name: value for name, value in options.items() if value is not None})  # type: ignore[arg-type]
    except ValidationError as error:
        fail(f"A setting is wrong. {explain(error)}")


@cli.command()
def serve(host: Host = None, port: Port = None, data: Data = None, lan: Lan = None) -> None:
    """Migrate the database, then serve the table."""
    settings = read_settings(host=host, port=port, data=data, lan=lan)
    address = "0.0.0.0" if settings.lan and "host" not in settings.model_fields_set else settings.host
    try:
        family = socket.AF_INET6 if ":" in address else socket.AF_INET
        listener = socket.create_server((address, settings.port), family=family, backlog=2048)
    except OSError as error:
        fail(f"Can't listen on {address}, port {settings.port}: {error.strerror}. Try another --port.")
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    settings.port = listener.getsockname()[1]
    try:
        app = create_app(settings)
    except OSError as error:
        fail(f"Can't keep data in {settings.data}: {error.strerror}.")
    _welcome(settings)
    config = uvicorn.Config(
        app,
        # Addresses hold invites and device links, so none is logged.
        access_log=False,
        log_level="warning",
        ws_per_message_deflate=False,
        ws_max_size=1024,
        timeout_graceful_shutdown=3,
    )
    uvicorn.Server(config).run([listener])


def _welcome(settings: Settings) -> None:
    address = served_at(settings)
    typer.echo(f"Picnic Table is at {address}")
    if not settings.lan:
        typer.echo("To let phones on your network join, start it with --lan.")
    elif not lan_addresses():
        typer.echo("This computer doesn't seem to be on a network, so no other device can join yet.")
    elif (sys.stdout.encoding or "").lower().startswith("utf"):
        segno.make_qr(address).terminal(compact=True)
    typer.echo(f"Campaigns are kept in {settings.data}")
    typer.echo("Narrator locked out, or a new address? Run `picnic recover` with the same options.")


@cli.command()
def recover(
    campaign: Annotated[str, typer.Argument(help="A campaign's id, or part of its name. Default: all.")] = "",
    host: Host = None,
    port: Port = None,
    data: Data = None,
    lan: Lan = None,
) -> None:
    """Print a single-use link to each narrator's seat. Safe while the server runs."""
    settings = read_settings(host=host, port=port, data=data, lan=lan)
    if not (settings.data / FILE_NAME).exists():
        fail(f"There are no campaigns in {settings.data}. Name the server's folder with --data.")
    tables, lines = Tables(Database(settings.data)), []
    with tables.database.writing() as connection:
        for id in connection.scalars(select(Campaign.id).order_by(Campaign.created)).all():
            table = tables.by_id(connection, id)
            if campaign == id or campaign.casefold() in table.world.name.casefold():
                for seat in (seat for seat in table.world.seated if seat.narrates):
                    link = f"{served_at(settings)}/link/{issue_link(tables, connection, table, seat.id)}"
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
