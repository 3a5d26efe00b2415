"""Try it: a sample campaign, let in through the same gate as any other."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response, UploadFile
from fastapi.responses import RedirectResponse
from pydantic import Field

from app.rules.model import Id, Line
from app.rules.refusals import Malformed, Refusal
from app.rules.registry import GAMES
from app.table.campaigns.old_samples import clear_own_samples
from app.table.campaigns.samples import create_sample
from app.table.seats.tokens import form_token
from app.web.guards.access import COOKIE_PREFIX, DROPPED_AT_ONCE, OpenTables, device_label, passes_of
from app.web.guards.gate import admit_new_campaign
from app.web.routes.api import bodies
from app.web.routes.api.campaigns import created
from app.web.routes.seats.doors import Typed, enter, home_page, starting_form

router = APIRouter()


class NewSample(bodies.Body):
    game: Id = Field(json_schema_extra={"enum": list(GAMES)})
    starter: Id | None = Field(default=None, description="The key of a starter. By default, the first.")
    passphrase: Line = Field(default="", description="The host's, where one is set.")


@router.post("/api/v1/campaigns/sample", status_code=201)
def sample_campaign(request: Request, tables: OpenTables, new: NewSample) -> bodies.Created:
    """Make a campaign with a party and a short adventure in it, and take its narrator's seat."""
    admit_new_campaign(request, new.passphrase)
    return created(create_sample(tables, new.game, new.starter, label=device_label(request)))


@router.post("/try", include_in_schema=False)
def try_it(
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
    """The second button of the form that starts a campaign."""
    try:
        admit_new_campaign(request, passphrase)
        slug, _, picked = game.partition("/")
        # The form holds these whichever game is picked.
        if not picked and slug in GAMES and GAMES[slug].starters:
            if definition or (file and file.filename) or (awaited and not starter):
                raise Malformed("Only a starter has a sample. To play your own file, tap Lay the table.")
            picked = starter
        token = form_token(once, "sample", slug, picked)
        label = device_label(request)
        sample = create_sample(tables, slug, picked or None, label=label, token=token, narrated=None)
        return enter(request, sample)
    except Refusal as refusal:
        typed = starting_form(name, game, starter, file, definition, awaited)
        return home_page(request, tables, typed, refusal)


@router.post("/try/clear", include_in_schema=False)
def clear_my_samples(
    request: Request, tables: OpenTables, campaigns: Annotated[list[str], Form(default_factory=list)]
) -> Response:
    cleared = clear_own_samples(tables, [each for each in passes_of(request) if each.campaign in campaigns])
    response = RedirectResponse("/", 303)
    for name in [COOKIE_PREFIX + id for id in cleared if COOKIE_PREFIX + id in request.cookies][
        :DROPPED_AT_ONCE
    ]:
        response.delete_cookie(name)
    return response
