"""A campaign's pages and panels, for those with a seat."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from starlette.concurrency import run_in_threadpool

from app.rules.refusals import Forbidden, Refusal, SecretRefusal, plainly
from app.table import moves
from app.table.caches.threads import in_a_thread, sparing_the_loop, take_turn
from app.table.seats.doors import link_for
from app.table.views.reader import Reader
from app.table.views.seat_view import look
from app.web.drawing.environment import page, templates
from app.web.drawing.screens import Folder, Screen, inquire
from app.web.guards.access import OpenTables, Shown, pass_on_a_visit, remember, remember_passing, tables_of
from app.web.guards.addresses import invite_origin, origins_of, shared_origin
from app.web.guards.gate import admit_move

router = APIRouter(prefix="/c/{campaign}", include_in_schema=False)
# In bytes. A roll's form is far shorter, and a whole file isn't worth holding on to.
LONGEST_FOLLOWED = 4000


async def _show(request: Request, campaign: str, folder: Folder, name: str, **args: str) -> Response:
    if "picnic-edition" in request.headers:
        # A socket sets out with each poll, and takes one turn to be let in and one to be drawn. At the
        # second, they share a view, and a narrator's page finds that everyone is back.
        await take_turn(request)
        await take_turn(request)
    shown = await pass_on_a_visit(request, campaign)
    sitting, view = await sparing_the_loop(shown.campaign, lambda: look(tables_of(request), shown))
    # A form sends its empty fields too.
    asked = {key: value for key, value in request.query_params.items() if value}
    screen = Screen(
        folder, name, asked | args, shared_origin(request), origins_of(request), invite_origin(request)
    )
    visited = folder == "pages" and not {"authorization", "hx-request"} & set(request.headers)
    try:
        response = await screen.respond(
            request, view, Reader(tables_of(request), sitting), device=sitting.device
        )
    except Forbidden:
        # A child is better served by the faces to pick from than by a refusal.
        if visited and view["me"]["passed"]:
            return RedirectResponse(f"/c/{campaign}", 303)
        raise
    if visited:
        await run_in_threadpool(remember, request, response, shown)
        if view["me"]["passed"]:
            remember_passing(request, response, campaign)
    return response


@router.get("")
async def table_page(request: Request, campaign: str) -> Response:
    return await _show(request, campaign, "pages", "table")


@router.get("/characters/{character}")
async def sheet_page(request: Request, campaign: str, character: str) -> Response:
    return await _show(request, campaign, "pages", "sheet", character=character)


@router.get("/panels/{name}")
async def panel(request: Request, campaign: str, name: str) -> Response:
    return await _show(request, campaign, "panels", name)


@router.get("/{name}")
async def other_page(request: Request, campaign: str, name: str) -> Response:
    return await _show(request, campaign, "pages", name)


@router.post("/odds/{scope}/{verb}")
async def odds_bar(request: Request, tables: OpenTables, shown: Shown, scope: str, verb: str) -> HTMLResponse:
    admit_move(request, shown)
    sitting, view = await sparing_the_loop(shown.campaign, lambda: look(tables, shown))
    asked = moves.Request(scope, verb, body := await request.body())

    def bar(_: Reader) -> str:
        template = templates().get_template("parts/rolls/odds.html")
        try:
            return template.render(odds=moves.odds_of(tables, shown, asked))
        except Refusal as refusal:
            return template.render(
                odds=None, reason=plainly(refusal), secret=isinstance(refusal, SecretRefusal)
            )

    def followed() -> str:
        """The page asks again when its name changes, so odds are a question like a lookup."""
        inquiry = inquire(view, Reader(tables, sitting), f"odds/{scope}/{verb}?{body!r}")
        drawn: str = inquiry.ask(bar)
        if len(body) <= LONGEST_FOLLOWED:
            inquiry.close()
        return drawn

    return HTMLResponse(await in_a_thread(shown.campaign, "odds", followed))


@router.post("/seats/{seat}/links")
def device_link(request: Request, tables: OpenTables, shown: Shown, seat: str) -> HTMLResponse:
    admit_move(request, shown)
    return page(
        "parts/seats/device_link.html", link=f"{shared_origin(request)}/link/{link_for(tables, shown, seat)}"
    )
