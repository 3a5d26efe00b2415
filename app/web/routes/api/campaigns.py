"""The JSON API. Pages send their moves through it too."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic_core import to_json

from app.rules.model import Json
from app.rules.refusals import Refusal
from app.table import moves
from app.table.caches.threads import in_a_thread, sparing_the_loop
from app.table.journal.history import LONGEST_PAGE, Filter, SeatHistory
from app.table.seats import doors
from app.table.seats.sitting import sitting_for
from app.table.seats.tokens import Admitted
from app.table.views.seat_view import look
from app.web.guards.access import OpenTables, Shown, device_label, pass_of, tables_of, tokens_of
from app.web.guards.addresses import shared_origin
from app.web.guards.gate import admit_move, admit_new_campaign, admit_newcomer
from app.web.live import redrawing
from app.web.routes.api import bodies

router = APIRouter(
    prefix="/api/v1", responses={"4XX": {"model": bodies.Problem, "description": "Refused; nothing changed."}}
)


def as_json(content: Json) -> Response:
    return Response(to_json(content), media_type="application/json")


def _seated(admitted: Admitted) -> bodies.Seated:
    return bodies.Seated(id=admitted.table.id, seat=admitted.seat, token=admitted.token)


def created(admitted: Admitted) -> bodies.Created:
    return bodies.Created(**_seated(admitted).model_dump(), invite=admitted.table.world.invite)


# These two are described move by move, in openapi.py.
@router.post("/campaigns/{campaign}/moves/{scope}/{verb}", include_in_schema=False)
async def make_move(request: Request, campaign: str, scope: str, verb: str) -> Response:
    shown = pass_of(request, campaign)
    admit_move(request, shown)
    key, withdrawing = request.headers.get("idempotency-key"), "picnic-withdraw" in request.headers
    asked = moves.Request(
        scope, verb, await request.body(), key, withdrawing, request.headers.get("picnic-loan")
    )
    try:
        answer, device = await in_a_thread(
            campaign, "moves", lambda: moves.make_move(tables_of(request), shown, asked)
        )
    except Refusal as refusal:
        refusal.facts |= await redrawing.after_refusal(request, shown, refusal)
        raise
    return as_json(answer | await redrawing.after_move(request, shown, answer["entry"], device))


@router.post("/campaigns/{campaign}/odds/{scope}/{verb}", include_in_schema=False)
async def odds(request: Request, tables: OpenTables, shown: Shown, scope: str, verb: str) -> bodies.Foreseen:
    admit_move(request, shown)
    asked = moves.Request(scope, verb, await request.body())
    # Typed dice, or a game file, may take a tenth of a second.
    found = await in_a_thread(shown.campaign, "odds", lambda: moves.odds_of(tables, shown, asked))
    return bodies.Foreseen(
        odds={result: float(chance) for result, chance in found.chances.items()}, summary=found.summary
    )


@router.post("/campaigns", status_code=201)
def create_campaign(request: Request, tables: OpenTables, new: bodies.NewCampaign) -> bodies.Created:
    """Make a campaign, and take its narrator's seat."""
    admit_new_campaign(request, new.passphrase)
    return created(
        doors.create_campaign(
            tables,
            new.name,
            new.game,
            hand_dice=new.hand_dice,
            label=device_label(request),
            definition=new.definition,
            starter=new.starter,
            narrated=new.narrated,
        )
    )


@router.post("/join", status_code=201)
def join(request: Request, tables: OpenTables, joining: bodies.Joining) -> bodies.Seated:
    """Take a new player's seat."""
    admit_newcomer(request)
    return _seated(doors.join(tables, joining.invite, joining.name, device_label(request)))


@router.get("/invites/{invite}")
async def invitation(request: Request, tables: OpenTables, invite: str) -> Json:
    """The table that an invite opens, and the seats that can be claimed."""
    admit_newcomer(request)
    return doors.invitation(tables, invite)


@router.post("/claims", status_code=201)
def claim_seat(request: Request, tables: OpenTables, claim: bodies.Claiming) -> bodies.Seated:
    """Ask for a seat back. The token works once the narrator approves."""
    admit_newcomer(request)
    return _seated(
        doors.claim_seat(tables, claim.invite, claim.seat, device_label(request), held=tokens_of(request))
    )


@router.post("/devices", status_code=201)
def spend_link(request: Request, tables: OpenTables, link: bodies.Spending) -> bodies.Seated:
    """Spend a device link's code on a token for its seat."""
    admit_newcomer(request)
    return _seated(doors.spend_link(tables, link.code, device_label(request), held=tokens_of(request)))


@router.get("/campaigns/{campaign}", response_model=Json)
async def view(tables: OpenTables, shown: Shown) -> Response:
    """The campaign as this seat may see it."""
    return as_json(await sparing_the_loop(shown.campaign, lambda: look(tables, shown)[1]))


@router.get("/campaigns/{campaign}/journal", response_model=Json)
async def journal(
    tables: OpenTables,
    shown: Shown,
    limit: Annotated[int, Query(ge=1, le=LONGEST_PAGE)] = 50,
    before: Annotated[str | None, Query(description="An entry's id.")] = None,
    character: str | None = None,
    kind: str | None = None,
    session: str | None = None,
    after: Annotated[str | None, Query(description="An entry's id.")] = None,
    notable: bool = False,
    when: str | None = None,
    q: Annotated[
        str, Query(description="Words that an entry must all hold, whole or as a word's start.")
    ] = "",
) -> Response:
    """The entries that this seat may see, newest first."""
    with tables.database.reading() as connection:
        history = SeatHistory(connection, shown.campaign, sitting_for(tables, connection, shown).seat)
        only = Filter(character, kind, session, notable=notable, when=when, after=after, words=q)
        return as_json({"entries": history.page(limit, before, only)})


@router.post("/campaigns/{campaign}/seats/{seat}/links", status_code=201)
def device_link(request: Request, tables: OpenTables, shown: Shown, seat: str) -> bodies.DeviceLink:
    """A single-use link that adds a device to your seat or, from the narrator, to anyone's."""
    admit_move(request, shown)
    code = doors.link_for(tables, shown, seat)
    return bodies.DeviceLink(code=code, url=f"{shared_origin(request)}/link/{code}")
