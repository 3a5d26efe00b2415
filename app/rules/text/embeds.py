"""What ![[Note]] and ![[Note#Heading]] show. They are made afresh for each seat, from what it may read."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from typing_extensions import TypedDict

from app.rules.caches import by_weight
from app.rules.model import Json
from app.rules.records.audiences import EVERYONE
from app.rules.text.allowance import to_rewrite
from app.rules.text.comments import blanked, without_code
from app.rules.text.file_names import is_file_name
from app.rules.text.footnotes import with_footnotes
from app.rules.text.headings import places_in
from app.rules.text.links.addresses import readdressed
from app.rules.text.links.index import Index
from app.rules.text.links.names import anchor_in, anchor_of
from app.rules.text.links.syntax import EMBED, LINK, can_be_linked, words_of
from app.rules.text.passages import FRONT_MATTER, cut, public, secret_spans
from app.rules.words import same_name
from app.rules.world import Note

# For one note, with the embeds within its embeds. One that doesn't fit is a link.
MOST_EMBEDS, MOST_EMBEDDED, DEEPEST = 40, 30_000, 3
# In characters, for all the notes of a script that embed any.
MOST_IN_A_SCRIPT = 4_000_000
_KEPT = 1_000_000


class Embed(TypedDict):
    # As the text has it, between the brackets.
    key: str
    # Of the entry that it is from.
    id: str
    title: str
    text: str
    # Not every player may read it.
    secret: bool
    # Those within it, of this same shape.
    embeds: list[Json]


@dataclass
class Reading:
    """One note, for a seat that knows the notes of `index`. Their texts are read from `notes`."""

    index: Index
    notes: Mapping[str, Note]
    narrates: bool
    _count: int = 0
    _size: int = 0

    @property
    def room(self) -> int:
        """In characters, for what it embeds."""
        return min(MOST_EMBEDDED, MOST_IN_A_SCRIPT // max(1, self.index.embedding))

    def as_read(self, note: Note, text: str | None = None) -> str:
        """For a player. A link to what they don't know is plain words, and an embed of it is nothing."""
        index, text = self.index.around(note), public(note.text if text is None else text)
        added = to_rewrite(text)

        @cache
        def target_for(written: str, *, exactly: bool = False) -> str | None:
            linked = index.find(written)
            if linked is None or not can_be_linked(linked):
                return None
            name, anchor = index.name_for(linked), _anchor(written, self.notes[linked.id])
            if anchor and anchor in places_in(_public(self.notes[linked.id].text)):
                return f"#{anchor}" if linked.id == note.id else f"{name}#{anchor}"
            # The name of a secret heading is itself a secret.
            return None if anchor and exactly else name

        def paid_for(link: str, written: str, plain: str) -> str:
            """A short name may stand for a long title."""
            return link if added.pays(max(0, len(link) - len(written))) else plain

        def bracketed(link: re.Match[str]) -> str:
            embeds = link[0].startswith("!")
            target, words = target_for(link["target"], exactly=embeds), words_of(link)
            if target is None or embeds:
                return paid_for(f"![[{target}]]", link[0], "") if target else words
            bar = "\\|" if "\\|" in link[0] or not link["words"] else "|"
            same = same_name(words) == same_name(target)
            return paid_for(f"[[{words}]]" if same else f"[[{target}{bar}{words}]]", link[0], words)

        def addressed(words: str, written: str) -> str:
            target = target_for(written)
            return paid_for(f"[{words}]({_as_address(target)})", written, words) if target else words

        unknown = [
            each.span() for each in EMBED.finditer(text) if not target_for(each["target"], exactly=True)
        ]
        return readdressed(LINK.sub(bracketed, cut(text, unknown)), addressed)

    def embeds(self, note: Note, text: str, around: tuple[tuple[str, str], ...] = ()) -> list[Json]:
        """Those of a text as this seat has it. `around` is what the text is itself embedded in."""
        if "![[" not in text or len(around) >= DEEPEST:
            return []
        if self.narrates:
            # Any note may come to be the one that is meant, so whoever keeps this must see all of them read.
            len(self.notes)
        index, found = self.index.around(note), list[Json]()
        for link in EMBED.finditer(without_code(text)):
            if self._count >= MOST_EMBEDS:
                break
            source = None if is_file_name(link["target"]) else index.find(link["target"])
            if source is None:
                continue
            place = source.id, _anchor(link["target"], self.notes[source.id])
            if place in around or place == (note.id, ""):
                continue
            self._count += 1
            words, hidden = self._excerpt(self.notes[source.id], place[1])
            if words and self._size + len(words) <= self.room:
                self._size += len(words)
                embed = Embed(
                    key=link["target"],
                    id=source.id,
                    title=source.title,
                    text=words,
                    secret=hidden or EVERYONE not in source.revealed_to,
                    embeds=self.embeds(source, words, (*around, place)),
                )
                found.append(dict(embed))
        return found

    def _excerpt(self, source: Note, anchor: str) -> tuple[str, bool]:
        """And whether it is all from among the source's secrets."""
        if self.narrates:
            return _with_secrets(source.text, source.secrets, anchor)
        part = _without_secrets(source.text, anchor)
        return self.as_read(source, part) if self._size + len(part) <= self.room else "", False


# Many notes may ask for the same part of one.
_public = by_weight(_KEPT)(public)


@by_weight(_KEPT)
def _without_secrets(text: str, anchor: str) -> str:
    shown = _public(text)
    return _part(shown, shown, anchor) if anchor else shown


@by_weight(_KEPT)
def _blanked(text: str) -> str:
    return blanked(text, secret_spans(text))


@by_weight(_KEPT)
def _with_secrets(text: str, secrets: str, anchor: str) -> tuple[str, bool]:
    if not anchor:
        return FRONT_MATTER.sub("", text, 1).strip("\n"), False
    # Cut where players would have it cut, so that no secret passage loses its marks.
    if words := _part(text, _blanked(text), anchor):
        return words, False
    return _part(text, text, anchor) or _part(secrets, secrets, anchor), True


def _anchor(target: str, note: Note) -> str:
    """Unless what follows the "#" is of the title, or is the id that tells it from a namesake."""
    own = same_name(target) == same_name(note.title) or target.endswith(f"#{note.id}")
    anchor = "" if own else anchor_in(target)
    # An import makes a title of a file's first heading, which then stands for all of it.
    return "" if anchor == anchor_of(note.title) and anchor not in places_in(note.text) else anchor


def _as_address(target: str) -> str:
    return re.sub(r"[\s%():?<>\\&\"'`]", lambda mark: "".join(f"%{b:02X}" for b in mark[0].encode()), target)


def _part(text: str, searched: str, anchor: str) -> str:
    """`searched` has the same lines as `text`."""
    if (lines := places_in(searched).get(anchor)) is None:
        return ""
    return with_footnotes("\n".join(text.split("\n")[slice(*lines)]).strip("\n"), searched)


def spelt_out(text: str, embeds: list[Json]) -> str:
    """With each embed's words in its place, for where nothing can be drawn round them."""
    left = {each["key"]: each for each in embeds}

    def words(link: re.Match[str]) -> str:
        embed = left.pop(link["target"], None)
        return f"\n\n{spelt_out(embed['text'], embed['embeds'])}\n\n" if embed else words_of(link)

    return EMBED.sub(words, text)
