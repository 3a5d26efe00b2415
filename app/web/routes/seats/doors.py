"""The pages before the table: home, the invite, a claim, a device link."""

from contextlib import suppress
from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Form, Request, Response, UploadFile
from fastapi.responses import HTMLResponse, RedirectResponse
from pydantic import ValidationError

from app.rules.model import LINE_LENGTH, Json
from app.rules.refusals import Malformed, Missing, NoSeat, Refusal, explain
from app.rules.registry import GAMES
from app.table.campaigns.old_samples import samples_among
from app.table.files.game_files import game_text
from app.table.seats import doors, private_notes
from app.table.seats.sitting import Pass
from app.table.seats.tokens import Admitted, admitted_before, form_token, new_secret
from app.table.tables import Tables
from app.table.views.seat_view import look
from app.web.drawing.environment import page
from app.web.guards.access import (
    PASSED_COOKIE,
    OpenTables,
    Shown,
    device_label,
    pass_of,
    passes_of,
    remember,
    tokens_of,
)
from app.web.guards.addresses import name_to_move_to, numbered_origins, own_origin
from app.web.guards.errors import status_of
from app.web.guards.gate import admit_new_campaign, admit_newcomer, asks_passphrase
from app.web.guards.host import is_host
from app.web.guards.origin import allow_pictures_from
from app.web.routes.api.bodies import Joining, NewCampaign
from app.web.routes.seats.long_forms import LongForm
from app.web.routes.seats.moving import way_to_the_table

router = APIRouter(include_in_schema=False, route_class=LongForm)

Typed = Annotated[str, Form()]


def _seated(tables: Tables, shown: Pass) -> Json | None:
    with suppress(NoSeat, Missing):
        sitting, view = look(tables, shown)
        return view | doors.called_by(sitting.table.position.game)
    return None


def enter(request: Request, admitted: Admitted, then: str = "") -> Response:
    response = RedirectResponse(then or way_to_the_table(request, admitted.table.id), 303)
    remember(request, response, Pass(admitted.table.id, admitted.token))
    return response


def _as_refusal(error: ValidationError | Refusal) -> Refusal:
    return Malformed(explain(error)) if isinstance(error, ValidationError) else error


def home_page(request: Request, tables: Tables, typed: Json, refusal: Refusal | None = None) -> Response:
    if PASSED_COOKIE in request.cookies:
        last = _seated(tables, pass_of(request, request.cookies[PASSED_COOKIE]))
        if last and last["me"]["passed"]:
            return RedirectResponse(f"/c/{last['id']}", 303)
    campaigns = [view for shown in passes_of(request) if (view := _seated(tables, shown))]
    # It was passed round at another of the table's addresses, which has cookies of its own.
    if passed := next((view for view in campaigns if view["me"]["passed"]), None):
        return RedirectResponse(f"/c/{passed['id']}", 303)
    campaigns.sort(key=lambda view: view["journal"][0]["at"] if view["journal"] else "", reverse=True)
    status = status_of(refusal) if refusal else 200
    return page(
        "doors/home.html",
        status,
        campaigns=campaigns,
        samples=samples_among(tables, [view["id"] for view in campaigns if not view["seats"][1:]]),
        typed=typed,
        hosts=is_host(request),
        refusal=refusal,
        once=new_secret(),
        **asks_passphrase(request),
    )


@router.get("/")
def home(request: Request, tables: OpenTables) -> Response:
    return home_page(request, tables, {})


def starting_form(
    name: str, game: str, starter: str, file: UploadFile | None, definition: str, awaited: str
) -> Json:
    """What to put back in the home page's form after a refusal."""
    typed = {"name": name, "game": game, "starter": starter}
    typed = {field: text[:LINE_LENGTH] for field, text in typed.items()} | {"definition": definition}
    # A browser forgets a picked file, and no other game may take its place unasked.
    if file and file.filename:
        typed |= {"starter": "", "definition": "", "awaited": file.filename}
    elif not starter:
        typed["awaited"] = awaited
    return typed


@router.post("/campaigns")
def create_campaign(
    request: Request,
    tables: OpenTables,
    name: Typed = "",
    game: Typed = "",
    starter: Typed = "",
    file: UploadFile | None = None,
    definition: Typed = "",
    awaited: Typed = "",
    passphrase: Typed = "",
    once: Typed = "",
) -> Response:
    try:
        admit_new_campaign(request, passphrase)
        slug, _, published = game.partition("/")
        new = NewCampaign(name=name, game=slug)
        # The form holds these whichever game is picked.
        own = not published and new.game in GAMES and GAMES[new.game].starters
        text = game_text(file.file.read()) if own and file and file.filename else None
        text = definition if own and definition and text is None else text
        picked = starter if own and starter and text is None else published or None
        if own and awaited and text is None and not picked:
            raise Malformed(f"Pick “{awaited[:80]}” again, or else a starter.")
        label, token = (
            device_label(request),
            form_token(once, "campaign", new.name, new.game, picked or text or ""),
        )
        return enter(
            request,
            doors.create_campaign(
                tables,
                new.name,
                new.game,
                hand_dice=False,
                label=label,
                token=token,
                definition=text,
                starter=picked,
                narrated=None,
            ),
        )
    except (ValidationError, Refusal) as error:
        typed = starting_form(name, game, starter, file, definition, awaited)
        return home_page(request, tables, typed, _as_refusal(error))


def _join_page(
    table: Json,
    invite: str,
    name: str = "",
    *,
    twins: list[Json] | None = None,
    refusal: Refusal | None = None,
    moving: Json | None = None,
) -> HTMLResponse:
    status = status_of(refusal) if refusal else 200
    return page(
        "doors/join.html",
        status,
        table=table,
        invite=invite,
        name=name,
        twins=twins,
        moving=moving,
        refusal=refusal,
        once=new_secret(),
    )


@router.get("/join/{invite}")
async def invite_page(request: Request, tables: OpenTables, invite: str, back: str = "") -> Response:
    admit_newcomer(request)
    table = doors.invitation(tables, invite)
    if _seated(tables, pass_of(request, table["id"])):
        return RedirectResponse(way_to_the_table(request, table["id"]), 303)
    # A seat is taken at the number, so that it holds at both.
    if back in numbered_origins(request.app.state.settings):
        return RedirectResponse(f"{back}/join/{invite}?stay", 303)
    if "stay" in request.query_params or not (name := name_to_move_to(request)):
        return _join_page(table, invite)
    # The number may be new, and this browser's seat waiting at the name.
    moving = {"name": name, "to": f"/join/{invite}?{urlencode({'back': own_origin(request)})}"}
    return allow_pictures_from(name, _join_page(table, invite, moving=moving))


@router.post("/join/{invite}")
def join(
    request: Request, tables: OpenTables, invite: str, name: Typed = "", anyway: Typed = "", once: Typed = ""
) -> Response:
    admit_newcomer(request)
    table = doors.invitation(tables, invite)
    if _seated(tables, pass_of(request, table["id"])):
        return RedirectResponse(f"/c/{table['id']}", 303)
    # Someone who types a name that is already here has most likely lost their seat.
    twins = [seat for seat in table["seats"] if seat["name"].casefold() == name.strip().casefold()]
    token = form_token(once, "join", invite, name)
    try:
        # Asked after the seats were read, since a twin may be this very form's first sending.
        if twins and not anyway and not admitted_before(tables, token):
            return _join_page(table, invite, name, twins=twins)
        joining = Joining(invite=invite, name=name)
        return enter(request, doors.join(tables, invite, joining.name, device_label(request), token))
    except (ValidationError, Refusal) as error:
        return _join_page(table, invite, name[:LINE_LENGTH], refusal=_as_refusal(error))


@router.post("/join/{invite}/claim")
def claim_seat(request: Request, tables: OpenTables, invite: str, seat: Typed, once: Typed = "") -> Response:
    admit_newcomer(request)
    token = form_token(once, "claim", invite, seat)
    admitted = doors.claim_seat(tables, invite, seat, device_label(request), token, tokens_of(request))
    return enter(request, admitted, f"/waiting/{admitted.table.id}")


@router.get("/waiting/{campaign}")
async def waiting_page(request: Request, tables: OpenTables, shown: Shown) -> Response:
    standing = doors.standing(tables, shown)
    requests = private_notes.asked_of(tables, shown)
    if "hx-request" in request.headers:
        same = standing == "waiting" and request.query_params.get("asked", "0") == str(len(requests))
        # This takes the poll's place. On a slow network, each new poll would start the reload over.
        return Response(status_code=204) if same else page("doors/answered.html")
    if standing == "seated":
        return RedirectResponse(way_to_the_table(request, shown.campaign), 303)
    return page(
        "doors/waiting.html", campaign=shown.campaign, waiting=standing == "waiting", requests=requests
    )


@router.get("/link/{code}")
async def link_page(request: Request, tables: OpenTables, code: str) -> HTMLResponse:
    admit_newcomer(request)
    link = doors.describe_link(tables, code)
    already = _seated(tables, pass_of(request, link["id"]))
    return page("doors/link.html", link=link, code=code, already=already, once=new_secret())


@router.post("/link/{code}")
def spend_link(request: Request, tables: OpenTables, code: str, once: Typed = "") -> Response:
    admit_newcomer(request)
    token = form_token(once, "link", code)
    return enter(request, doors.spend_link(tables, code, device_label(request), token, tokens_of(request)))
