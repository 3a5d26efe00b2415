"""How journal entries are laid out: in a list, and in a sheet's dock."""

from collections.abc import Iterator
from dataclasses import dataclass

from app.rules.common.journal.quotes import quote_in
from app.rules.common.seats.equals import UNNAMED
from app.rules.model import Json
from app.rules.turn import SAYS

# The prompts that the dock's big button answers.
CALLS = ("call", "roll", "dodge")


@dataclass(frozen=True)
class Docked:
    newest: Json | None
    # The newest, or its move's roll with what followed from that.
    shown: Json | None
    sequels: list[Json]
    # This seat's own last roll, which stays one tap away when others have acted since.
    again: Json | None


def journal_lines(view: Json, entries: list[Json], housekeeping: bool) -> Iterator[tuple[Json, bool, str]]:
    """Each entry; whether it is signed, as its mover isn't obvious; and the class of a date over it."""
    narrators = [seat["id"] for seat in view["seats"] if seat["narrates"]]
    players = {each["id"]: each["seat"] for each in view["characters"]}
    in_the_open, when = {entry["when"] for entry in entries if not entry["secret"]}, ""
    rolls = {(entry["at"], entry["seat"]) for entry in entries if entry["kind"] == "roll"}
    for entry in entries:
        if entry["housekeeping"] and not housekeeping:
            continue
        theirs = [players[each] for each in entry["about"] if each in players]
        usual = theirs if theirs and entry["kind"] not in ("time", "place") else narrators
        obvious = entry["seat"] in usual or (len(theirs) > 1 and entry["seat"] in narrators)
        names_mover, gives_time = _says(entry)
        named = names_mover or "jot" in entry["data"]
        rolled_for = entry["kind"] in ("time", "place") and (entry["at"], entry["seat"]) in rolls
        # A table is laid before whoever starts it has given a name.
        nameless = entry["kind"] == "table" and entry["who"] == UNNAMED
        signed = not (obvious or named or rolled_for or nameless)
        dated = ""
        says_it = not entry["secret"] and gives_time
        if entry["when"] and when != (when := entry["when"]) and not says_it:
            dated = "dated" if when in in_the_open else "dated secret"
        yield entry, signed, dated


def _says(entry: Json) -> tuple[bool, bool]:
    """Whether its words name its mover, and whether they give its time."""
    says = entry["data"].get(SAYS)
    if not isinstance(says, dict):
        # Releases up to 0.2.0 didn't store this, and what they wrote will never change.
        named = entry["who"] in entry["text"].replace("The narrator", "Narrator")
        return named, entry["when"].lower() in entry["text"].lower()
    return says.get("seat") == entry["seat"], says.get("when") == entry["when"]


def summons(view: Json) -> tuple[str, str]:
    """The ids of the prompts that wait for this player, and of what others have whispered to them."""
    me = view["me"]
    asked = [] if me["narrates"] else [each["id"] for each in view["prompts"] if each["mine"]]
    whispers = [
        entry["id"]
        for entry in view["journal"]
        if entry["secret"] and entry["seat"] != me["id"] and not entry["is_undo"] and entry["kind"] != "table"
        if "to" in entry["data"] or not me["narrates"]
    ]
    return " ".join(asked), " ".join(whispers)


def quoted(entry: Json) -> str:
    """The words that an undo's entry quotes."""
    return quote_in(entry["text"], entry["data"])


def docked(view: Json, character: str | None) -> Docked:
    story = [entry for entry in view["journal"] if not entry["housekeeping"]]
    again = _repeatable(view, character)
    if view["my_edit"] or not story:
        return Docked(None, None, [], again)
    newest = story[0]
    # Times are whole seconds, so the same seat's next move may share one: an undo, or one after another's.
    for at, entry in enumerate(() if newest["is_undo"] else story):
        if (entry["at"], entry["seat"]) != (newest["at"], newest["seat"]):
            break
        if entry["kind"] == "roll" and not entry["undone"]:
            return Docked(newest, entry, story[:at][::-1], again)
    return Docked(newest, newest, [], again)


def _repeatable(view: Json, character: str | None) -> Json | None:
    if not character or any(
        each["kind"] in CALLS and character in each["characters"] for each in view["prompts"]
    ):
        return None
    me = view["me"]["id"]
    journal: list[Json] = view["journal"]
    for entry in journal:
        mine, about = entry["seat"] == me, entry["about"]
        if mine and "again" in entry["data"] and (character in about or not about):
            return entry
        # Their last roll can't be repeated, as a called one can't. An older one mustn't pass for it.
        if entry["kind"] == "roll" and not entry["undone"] and character in (about if mine else about[:1]):
            break
    return None
