"""What people write in the journal themselves, and what they star for the recap."""

from pydantic import Field

from app.rules.common.journal.revisions import JOT, NARRATED, REWORDED, STARRED, Jotted, Revisable, Revision
from app.rules.common.seats.equals import as_seated, backstage
from app.rules.common.seats.namesakes import called
from app.rules.kit.world import AnyWorld
from app.rules.model import Id, Json, Model
from app.rules.move import Move, Outcome, Writing
from app.rules.records.audiences import EVERYONE, NARRATOR
from app.rules.refusals import Forbidden, Refusal
from app.rules.text.passages import public
from app.rules.text.telling import may_hide
from app.rules.turn import Turn
from app.rules.words import listed


class Jot(Move[AnyWorld]):
    """Write a line in the journal. A line to everyone goes in the recap."""

    who = "anyone"
    undo_by = "mover"

    text: Jotted
    to: Id | None = Field(
        default=None,
        description="Whisper it to this seat. A player whispers to the narrator; "
        "a narrator's own seat keeps it behind the screen.",
    )

    def apply(self, turn: Turn[AnyWorld]) -> Outcome:
        data: Json = {JOT: True} | ({NARRATED: turn.actor.narrates} if may_hide(self.text) else {})
        if turn.actor.narrates and not public(self.text):
            turn.say(self.text, "story", audience=NARRATOR, data=data)
            return {}
        if self.to in (None, EVERYONE):
            turn.say(self.text, "story", notable=True, data=data)
            return {}
        actor, seat = turn.actor, as_seated(turn.world, turn.world.seat(self.to or ""))
        if not actor.narrates and not seat.narrates:
            raise Refusal(f"A player can whisper only to the {turn.game.words.leader}.")
        player = seat if actor.narrates else actor
        # Every narrator hears what is whispered to one.
        told = (
            [each for each in turn.world.seated if each.narrates and each.id != actor.id]
            if seat.narrates
            else [seat]
        )
        data |= {} if seat.id == actor.id else {"to": listed([called(turn.world, each) for each in told])}
        turn.say(self.text, "story", audience=backstage(player), data=data)
        return {}


class _Words(Model):
    text: Jotted


class WriteJot(Writing[AnyWorld]):
    """Reword a line that you wrote or, for the narrator, anyone's. It keeps its place and its time."""

    who = "anyone"

    entry: Id

    def apply(self, turn: Turn[AnyWorld]) -> Outcome:
        past = turn.history.recall(self.entry)
        line = past.entry
        if not turn.actor.narrates and past.seat != turn.actor.id:
            raise Forbidden(f"Only whoever wrote that line, or the {turn.game.words.leader}, can edit it.")
        if JOT not in line.data:
            raise Refusal("Only a line that someone wrote can be edited. Undo that entry instead.")
        if past.undone:
            raise Refusal("That line has been taken back.")
        words = _Words.model_construct(text=line.text)
        outcome = self.replace(words, "text")
        whole = turn.history.as_written(past)
        before = Revisable(text=whole, reworded=bool(line.data.get(REWORDED)))
        after = Revisable(text=words.text, reworded=True)
        if may_hide(words.text) or whole != line.text:
            writer = turn.world.seats.get(past.seat)
            before.narrated = bool(line.data.get(NARRATED, writer and writer.narrates))
            after.narrated = turn.actor.narrates
        revision = Revision(entry=past.id, before=before, after=after)
        text = f"{turn.actor.name} edits a line in the journal."
        turn.say(text, "edit", audience=line.audience, data=revision.data, names=turn.actor)
        if whole != line.text:
            # The player couldn't see the narrator's passages, so they are kept behind the screen.
            kept = f"Before {turn.actor.name} reworded it, a line read: {whole}"
            turn.say(kept, "story", audience=NARRATOR)
        return outcome


class Star(Move[AnyWorld]):
    """Star a journal entry that everyone saw, so that the recap tells it; or take its star away."""

    who = "anyone"
    undo_by = "mover"

    entry: Id
    starred: bool = True

    def apply(self, turn: Turn[AnyWorld]) -> None:
        past = turn.history.recall(self.entry)
        if past.entry.audience != EVERYONE:
            raise Refusal("Everyone reads the recap, so a secret can't be starred for it.")
        if past.undone or past.entry.kind in ("edit", "table"):
            raise Refusal("That is no part of the story, so it can't be starred.")
        before = Revisable(starred=bool(past.entry.data.get(STARRED)))
        revision = Revision(entry=past.id, before=before, after=Revisable(starred=self.starred))
        # It doesn't quote the entry, which may be hidden again.
        deed = "stars a line for the recap" if self.starred else "takes a star off a line"
        turn.say(f"{turn.actor.name} {deed}.", "edit", data=revision.data, names=turn.actor)
