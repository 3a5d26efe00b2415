"""The types of a view's shared keys, and of a whole view with a game's own keys added."""

from functools import cache
from typing import Any, NotRequired

from typing_extensions import TypedDict

from app.rules.common.cards.shown import CardView
from app.rules.common.seats.private_notes import NotesRequest
from app.rules.common.sessions.planning import NextSessionView
from app.rules.dice.source import Throw
from app.rules.game import Kind
from app.rules.gamefile.shown import SheetView
from app.rules.kit.game import AnyGame
from app.rules.model import Json
from app.rules.seats import Role
from app.rules.text.embeds import Embed


class DeviceView(TypedDict):
    id: str
    label: str
    since: str
    passed: bool


class SeatView(TypedDict):
    id: str
    name: str
    # The name and, if another has it too, what sets this one apart.
    called: str
    role: Role
    narrates: bool
    # It keeps the settings: the narrator, or at a table with none, whoever would be.
    organises: bool
    devices: NotRequired[list[DeviceView]]


class OwnSeat(SeatView):
    notes: str
    # It starts sessions and invites people: the narrator, or at a table with none, every player.
    runs_table: bool
    # It started a table with no narrator, and has given no name yet.
    unnamed: bool
    # This device is being passed round, and the seat is a stand-in for its own.
    passed: bool


class ItemView(TypedDict):
    id: str
    name: str
    notes: str


class CharacterView(TypedDict):
    id: str
    name: str
    called: str
    seat: str | None
    description: str
    notes: str
    away: bool
    retired: bool
    emblem: str
    portrait: str | None
    player: str | None
    mine: bool
    editable: bool
    hindrance: str
    items: list[Any]
    # Only at a table that has house fields.
    house: NotRequired[SheetView]


class PinView(TypedDict):
    id: str
    # The entry that it leads to, and that entry's title.
    to: str
    title: str
    secret: bool
    x: float
    y: float


class NoteView(TypedDict):
    id: str
    section: str
    title: str
    text: str
    secret: bool
    picture: str | None
    picture_address: NotRequired[str]
    pins: list[PinView]
    # What its ![[embeds]] show this seat.
    embeds: NotRequired[list[Embed]]
    secrets: NotRequired[str]
    done: NotRequired[bool]
    pinned: NotRequired[bool]
    # When a player was shown it, in microseconds; 0 if that isn't known.
    learnt: NotRequired[int]
    revealed_to: NotRequired[list[str]]
    adventure: NotRequired[str | None]
    # By itself, or with its folder.
    archived: NotRequired[bool]
    # There if players can look it up.
    reference: NotRequired[bool]
    # Of an entry that was imported: its Markdown file, and whether a file waits for `settle_import`.
    path: NotRequired[str]
    unsettled: NotRequired[bool]


class AdventureView(TypedDict):
    id: str
    title: str
    # The folder that it is in, and its whole path.
    parent: str | None
    called: str
    # By itself, or with a folder above it.
    archived: bool
    reference: bool
    tonight: bool


class SceneView(TypedDict):
    note: str
    cast: list[str]
    # By the narrator, rather than by where the game has the party.
    chosen: bool


class HandoutView(TypedDict):
    note: str
    at: int


class PromptView(TypedDict):
    id: str
    kind: str
    title: str
    stakes: str
    characters: list[str]
    moves: list[str]
    data: Json
    waiting_for: list[str]
    # The characters that this seat may answer for.
    mine: list[str]
    secret: bool


class SessionHeading(TypedDict):
    id: str
    number: int


class SessionView(SessionHeading):
    started: str


class ChronicleView(TypedDict):
    sessions: int
    latest: SessionHeading | None


class EntryView(TypedDict):
    id: str
    text: str
    kind: Kind
    who: str
    seat: str
    at: str
    when: str
    time: int | None
    session: str | None
    about: list[str]
    notable: bool
    dice: list[Throw]
    data: Json
    secret: bool
    by_hand: bool
    override: bool
    undone: bool
    corrected: bool
    revealed: bool
    can_reveal: bool
    starred: bool
    can_star: bool
    can_edit: bool
    # Sign-ins, settings and the like, which pages leave out of the story.
    housekeeping: bool
    is_undo: bool
    can_undo: bool


class JournalPage(TypedDict):
    entries: list[EntryView]


class WebhookView(TypedDict):
    rolls: bool
    handouts: bool
    lines: bool
    recaps: bool
    failure: str


class HolderView(TypedDict):
    """What has items and is no character, such as a crew or a mule."""

    id: str
    called: str
    editable: bool
    # Whether pages offer to give it more.
    takes: bool


class View(TypedDict):
    id: str
    name: str
    game: str
    # The address that this seat fetches pictures under.
    home: str
    hand_dice: bool
    narrated: bool
    when: str
    mood: str
    me: OwnSeat
    seats: list[SeatView]
    scene: SceneView | None
    handout: HandoutView | None
    prompts: list[PromptView]
    session: SessionView | None
    chronicle: ChronicleView
    next_session: NextSessionView | None
    notebook: str
    cards: list[CardView]
    journal: list[EntryView]
    # This seat's own text edit, if it is newer than all of those.
    my_edit: EntryView | None
    # The newest lines that others have whispered to this seat.
    whispers: list[EntryView]
    # The game session to be recalled, while the next has only just begun.
    last_time: str | None
    # A sample in which play has not begun.
    first_steps: bool
    # This device waits for the seat's private notes. Meanwhile `me.notes` is empty.
    notes_wait: NotRequired[NotesRequest]
    # The seat's other devices that wait for them.
    notes_requests: NotRequired[list[NotesRequest]]
    adventures: NotRequired[list[AdventureView]]
    invite: NotRequired[str]
    tv_code: NotRequired[str | None]
    webhook: NotRequired[WebhookView | None]
    posting_trouble: NotRequired[str]
    connected: NotRequired[list[str]]


@cache
def view_shape(game: AnyGame) -> Any:
    typed: Any = TypedDict
    lists: Any = list
    optional: Any = NotRequired

    def joined(name: str, *shapes: Any, **more: Any) -> Any:
        hints = {key: hint for shape in shapes for key, hint in shape.__annotations__.items()}
        return typed(type(game).__name__ + name, hints | more)

    item = joined("Item", ItemView, *game.views.item)
    return joined(
        "View",
        View,
        *game.views.table,
        settings=game.world.model_fields["settings"].annotation,
        clock=joined("Clock", *game.views.clock),
        characters=lists[joined("Character", CharacterView, *game.views.character, items=lists[item])],
        stash=lists[item],
        holders=optional[lists[joined("Holder", HolderView, items=lists[item])]],
        notes=lists[joined("Note", NoteView, *game.views.note)],
    )
