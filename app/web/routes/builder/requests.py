"""The builder's routes. Each request brings the whole draft, and the server keeps none of it."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated, Literal

from anyio import to_thread
from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import RedirectResponse
from pydantic import TypeAdapter, ValidationError
from starlette.datastructures import UploadFile

from app.rules.gamefile.builder.controls import Posted
from app.rules.gamefile.builder.editing import Draft, Verb
from app.rules.gamefile.builder.forms import BLANK, home_of
from app.rules.gamefile.builder.mending import nearest
from app.rules.gamefile.builder.sample_odds import odds_as_picked, odds_by_pick
from app.rules.gamefile.checking.size import refuse_unwieldy
from app.rules.gamefile.files import LONGEST_FILE, MOST_SOUGHT, parsed, tidied
from app.rules.gamefile.line_numbers import Path
from app.rules.gamefile.mistakes import Mistake, Mistaken
from app.rules.refusals import Malformed, Refusal, TooLarge
from app.rules.registry import FROM_A_FILE
from app.table.files import letters
from app.table.seats.tokens import new_secret
from app.table.views.seat_view import look
from app.web.drawing.environment import page
from app.web.guards.access import OpenTables, Shown, remember_builder
from app.web.guards.errors import status_of
from app.web.guards.gate import admit_builder, admit_building, asks_passphrase, builders_key, owes_passphrase
from app.web.routes.builder.subjects import GameInPlay, HouseFields, NewGame
from app.web.routes.files.downloads import attachment

router = APIRouter(include_in_schema=False)

# The largest form is a choice of 100 options, each with its numbers.
MOST_BOXES = 3000
# These put another text in the draft's place.
Swap = Literal["starter", "upload", "letters", "back", "discard"]
_PAGES = TypeAdapter(tuple[letters.CodePage, letters.CodePage])
_PLACE = TypeAdapter(Path)
_TAP: TypeAdapter[tuple[Verb | Swap, Path]] = TypeAdapter(tuple[Verb | Swap, Path])


async def _posted(request: Request) -> tuple[Posted, bytes]:
    """And the file, if one came."""
    admit_building(request)
    posted: dict[str, list[str]] = {}
    file = b""
    longest = request.app.state.settings.max_body_bytes
    async with request.form(max_fields=MOST_BOXES, max_files=1, max_part_size=longest) as form:
        for name, value in form.multi_items():
            if isinstance(value, UploadFile):
                file = await value.read()
            else:
                posted.setdefault(name, []).append(tidied(value))
    return posted, file


def _one(posted: Posted, name: str, usual: str = "") -> str:
    return next(iter(posted.get(name, ())), usual)


def _uploaded(file: bytes, picked: letters.CodePage | None = None) -> tuple[str, letters.Guess | None]:
    text, page = letters.decoded(file, picked)
    if len(text := tidied(text)) > LONGEST_FILE:
        raise TooLarge(f"A game file can be at most {LONGEST_FILE:,} characters long.")
    return text, letters.guess_of(text, page, picked=bool(picked)) if page else None


def _respelt(text: str, path: Path) -> tuple[str, letters.Guess | None]:
    """`path` has the code page that the draft was read in, which gives its bytes back, and the one picked."""
    try:
        was, picked = _PAGES.validate_python(path)
        return _uploaded(text.encode(was), picked)
    except ValueError:
        raise Malformed("The draft has changed since it was uploaded. Upload the file again.") from None


def _swap(
    draft: Draft, work: NewGame, verb: str, path: Path, posted: Posted, file: bytes
) -> letters.Guess | None:
    guess = None
    if verb == "back":
        draft.text = _one(posted, "before", draft.text)
        return None
    if verb == "letters":
        draft.text, guess = _respelt(draft.text, path)
        return guess
    if verb == "upload":
        text, guess = _uploaded(file)
        draft.uploaded = True
    elif verb == "starter":
        text = FROM_A_FILE.founding(None, str(path[0]))["definition"] if path else BLANK
    else:
        text = work.text
    if draft.text not in (text, work.text):
        draft.gone, draft.before = "Your draft is replaced.", draft.text
    draft.text, draft.at = text, (next(iter(work.sections)),)
    return guess


def _stepped(
    work: NewGame, posted: Posted, file: bytes, first: str
) -> tuple[Draft, Path | None, letters.Guess | None]:
    """And where something was added, if it was, and how an upload's letters were read."""
    try:
        at = _PLACE.validate_json(_one(posted, "at", f'["{first}"]'))
        verb, path = _TAP.validate_json(_one(posted, "do", '["", []]'))
    except ValidationError:
        raise Malformed("The builder can't read that. Load the page again.") from None
    in_play = work.text if work.applies else ""
    draft = Draft(_one(posted, "text", work.text), at, work.sections, work.given, work.house, in_play)
    guess = None
    match verb:
        case "starter" | "upload" | "letters" | "back" | "discard":
            draft.step(posted, "", ())
            try:
                guess = _swap(draft, work, verb, path, posted, file)
            except Refusal as refusal:
                draft.trouble = refusal.reason
        case _:
            draft.step(posted, verb, path)
    return draft, path if verb == "add" else None, guess


def _drawn(request: Request, work: NewGame, posted: Posted, file: bytes) -> Response:
    draft, added, guess = _stepped(work, posted, file, next(iter(work.sections)) if work.applies else "start")
    mistakes: Sequence[Mistake] = ()
    try:
        sample = work.sample(draft.text)
    except Mistaken as wrong:
        sample, mistakes = None, wrong.found
    except Refusal as refusal:
        sample, mistakes = None, [Mistake((), refusal.reason)]
    if mistakes and draft.uploaded:
        draft.at = ("mend",)
    form, changed = draft.filled_in(posted, added, mistakes), draft.text != work.text
    roll = str(draft.at[1]) if draft.at[0] == "rolls" and draft.at[1:] else None
    return page(
        "builder/builder.html",
        draft={name: getattr(draft, name) for name in ("text", "at", "above", "gone", "before", "trouble")},
        sections={key: it.title for key, it in work.sections.items() if not it.under},
        section=home_of(draft.at[:1], work.sections)[0] if form else draft.at[0],
        guess=guess,
        house=work.house,
        applies=work.applies,
        changed=changed,
        # A draft stays one of the file that it began from, so that its move can tell if that has changed.
        began=int(began) if changed and (began := _one(posted, "began")[:10]).isdecimal() else work.edition,
        form=form,
        sought=nearest(form, draft.mending) if form and draft.mending else None,
        more_mistakes=len(mistakes) >= MOST_SOUGHT,
        mistakes=draft.signposts(mistakes),
        sample=sample
        and {"sheet": sample.sheet, "colour": sample.colour, "roll": odds_as_picked(sample.standing, posted)},
        chances=odds_by_pick(sample.standing, roll) if sample and roll else [],
        effects=work.effects(draft.text) if sample and draft.at == ("play",) else {},
        slug=FROM_A_FILE.slug,
        base=request.url.path.removesuffix("/build"),
        once=new_secret(),
        **asks_passphrase(request),
    )


async def _step(request: Request, work: NewGame) -> Response:
    posted, file = await _posted(request)
    # One at a time, since anyone may build, and tables at play come first.
    return await to_thread.run_sync(_drawn, request, work, posted, file, limiter=request.app.state.building)


@router.get("/build")
async def builder_page(request: Request) -> Response:
    if owes_passphrase(request):
        return page("builder/door.html", refusal=None, **asks_passphrase(request))
    admit_builder(request)
    return page("builder/page.html", slug=FROM_A_FILE.slug)


@router.post("/build/passphrase")
async def give_passphrase(request: Request, passphrase: Annotated[str, Form()] = "") -> Response:
    response = RedirectResponse("/build", 303)
    try:
        remember_builder(request, response, builders_key(request, passphrase))
    except Refusal as refusal:
        return page("builder/door.html", status_of(refusal), refusal=refusal, **asks_passphrase(request))
    return response


@router.post("/build")
async def build_a_game(request: Request, tables: OpenTables) -> Response:
    admit_builder(request)
    return await _step(request, NewGame(tables))


@router.post("/c/{campaign}/build")
async def build_in_play(request: Request, tables: OpenTables, shown: Shown) -> Response:
    sitting, _ = look(tables, shown)
    sitting.require_organiser("change the game")
    work = GameInPlay if sitting.table.position.game.starters else HouseFields
    return await _step(request, work(tables, sitting))


def _title(text: str) -> object:
    with suppress(Mistaken):
        refuse_unwieldy(text)
        return parsed(text).get("title")
    return None


@router.post("/build/game.toml")
async def download_draft(request: Request) -> Response:
    text = _one((await _posted(request))[0], "text")
    title = await to_thread.run_sync(_title, text, limiter=request.app.state.building)
    name = title[:80] if isinstance(title, str) else "game"
    return Response(text, headers=attachment(name, ".toml"), media_type="application/toml")
