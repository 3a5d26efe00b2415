"""What is to be posted. A row names only its subject, whose words are read when they are sent."""

import re
from collections.abc import Collection, Iterator
from urllib.parse import urlsplit

from sqlalchemy import Connection, delete, func, update
from sqlalchemy.dialects.sqlite import insert

from app.rules.common.campaign.discord import REFUSED
from app.rules.engine.play import Played
from app.rules.kit.world import AnyWorld
from app.rules.records.audiences import EVERYONE
from app.rules.records.script import OF_NOTE
from app.rules.refusals import Malformed
from app.rules.turn import Entry
from app.store.models import ForumThread, Post


def is_listed(url: str, origins: Collection[str]) -> bool:
    # No user name, backslash or space, which parsers disagree about.
    found = re.fullmatch(r"(https?://[\w.:\[\]-]+)/[\w./%?&=~-]*", url, re.ASCII | re.IGNORECASE)
    return found is not None and found[1].lower() in origins


def check_address(before: AnyWorld, after: AnyWorld, origins: Collection[str]) -> None:
    hook, was = after.webhook, before.webhook
    if hook and (was is None or hook.url != was.url) and not is_listed(hook.url, origins):
        hosts = ", ".join(urlsplit(origin).netloc for origin in origins) or "no address"
        raise Malformed(
            f"That isn't a webhook that this server may post to. It posts to {hosts}. "
            "In Discord, copy it from a channel's Integrations."
        )


def enqueue(connection: Connection, campaign: str, played: Played, ids: list[str]) -> None:
    """In the move's own transaction."""
    hook = played.position.world.webhook
    for choice in filter(None, (entry.data.get(REFUSED) for entry in played.entries)):
        cleared = {"refused": None} if choice == "retry" else {}
        refused = update(Post).where(Post.campaign_id == campaign, Post.refused.is_not(None))
        connection.execute(refused.values(refusal=None, **cleared))
    if hook is None or hook.failure:
        if "webhook" in played.document:
            # What was posted may yet be taken back.
            unsent = func.json_array_length(Post.sent) == 0
            connection.execute(delete(Post).where(Post.campaign_id == campaign, unsent))
            connection.execute(delete(ForumThread).where(ForumThread.campaign_id == campaign))
        return
    rows = [
        {"campaign_id": campaign, "kind": kind, "subject": subject, "sent": []}
        for kind, subject in _news(played, ids)
        if getattr(hook, kind)
    ]
    if rows:
        connection.execute(insert(Post).on_conflict_do_nothing(), rows)


def _news(played: Played, ids: list[str]) -> Iterator[tuple[str, str]]:
    for id, entry in zip(ids, played.entries, strict=True):
        if entry.audience == EVERYONE and (kind := _kind_of(entry)):
            yield kind, entry.data[OF_NOTE] if kind == "handouts" else id
    for change in played.changes if played.undoes is None else ():
        match change["path"]:
            case ["sessions", session, "ended"] if change.get("after"):
                yield "recaps", session


def _kind_of(entry: Entry) -> str | None:
    if entry.kind == "reveal" and OF_NOTE in entry.data:
        return "handouts"
    return "rolls" if entry.kind == "roll" else "lines" if "jot" in entry.data else None
