"""Sends each campaign's posts in order, apart from every move and from every other campaign."""

import asyncio
import json
import logging
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

from sqlalchemy import delete, select, update

from app.rules.common.webhook import LoseWebhook
from app.rules.model import Json
from app.rules.refusals import Missing
from app.store.models import Post
from app.table.discord.messages import messages
from app.table.discord.queue import is_listed
from app.table.moves import apply
from app.table.tables import Tables

if TYPE_CHECKING:
    import httpx

PATIENCE = 15
FIRST_WAIT, LONGEST_WAIT = 1.0, 600
SUPPRESS_EMBEDS = 4

logger = logging.getLogger("picnic")
# httpx logs each address, and this one is a key.
logging.getLogger("httpx").setLevel(logging.WARNING)


@dataclass(frozen=True)
class Parcel:
    post: int
    url: str
    messages: list[str]


@dataclass(frozen=True)
class Reply:
    # 0 if none came.
    status: int
    # The seconds that Discord asks for before the next request.
    wait: float = 0


class Courier:
    def __init__(self, tables: Tables) -> None:
        self.tables, self._loop = tables, asyncio.get_running_loop()
        self._rounds: dict[str, asyncio.Task[None]] = {}
        self._called: set[str] = set()
        self._client: httpx.AsyncClient | None = None
        tables.call_courier = lambda campaign: self._loop.call_soon_threadsafe(self._set_out, campaign)
        with tables.database.reading() as connection:
            for campaign in connection.scalars(select(Post.campaign_id).distinct()):
                self._set_out(campaign)

    async def stop(self) -> None:
        self.tables.call_courier = lambda _: None
        for task in list(self._rounds.values()):
            task.cancel()
        if self._client:
            await self._client.aclose()

    def _set_out(self, campaign: str) -> None:
        self._called.add(campaign)
        if campaign not in self._rounds:
            self._rounds[campaign] = asyncio.create_task(self._round(campaign))

    async def _round(self, campaign: str) -> None:
        backoff = FIRST_WAIT
        try:
            while True:
                self._called.discard(campaign)
                if parcel := await asyncio.to_thread(self._next, campaign):
                    failed = await self._deliver(campaign, parcel)
                    await asyncio.sleep(backoff * failed)
                    backoff = min(2 * backoff, LONGEST_WAIT) if failed else FIRST_WAIT
                elif campaign not in self._called:
                    return
        except Exception as error:
            logger.warning("Posting to Discord stopped until the next post: %s", type(error).__name__)
        finally:
            del self._rounds[campaign]
            self._tell(campaign, "")

    async def _deliver(self, campaign: str, parcel: Parcel) -> bool:
        """Whether it failed, and should be tried again."""
        if not is_listed(parcel.url, self.tables.webhook_origins):
            await asyncio.to_thread(
                self._give_up, campaign, parcel, "The host no longer allows that address."
            )
            return False
        reply = await self._send(parcel.url, parcel.messages[0]) if parcel.messages else Reply(200)
        if reply.status == 0 or reply.status >= 500:
            self._tell(campaign, "Discord can't be reached. Posts are kept, and will go when it can.")
            return True
        # With a 400 it is this message that is refused, and it mustn't hold up the rest.
        if reply.status < 300 or reply.status == 400:
            await asyncio.to_thread(self._tick_off, parcel)
            self._tell(campaign, "")
        elif reply.status != 429:
            gone = reply.status in (401, 403, 404)
            cause = "Discord says that the webhook was deleted." if gone else f"It answered {reply.status}."
            await asyncio.to_thread(self._give_up, campaign, parcel, f"{cause} Paste a new address.")
        await asyncio.sleep(reply.wait)
        return False

    async def _send(self, url: str, content: str) -> Reply:
        import httpx

        self._client = self._client or httpx.AsyncClient(
            follow_redirects=False, trust_env=False, timeout=None
        )
        body = {"content": content, "allowed_mentions": {"parse": []}, "flags": SUPPRESS_EMBEDS}
        try:
            async with asyncio.timeout(PATIENCE):
                # With `wait`, Discord answers only once it has saved the message, which keeps them in order.
                response = await self._client.post(httpx.URL(url).copy_set_param("wait", "true"), json=body)
        except (httpx.HTTPError, httpx.InvalidURL, TimeoutError):
            return Reply(0)
        return Reply(response.status_code, _wait_of(response))

    def _next(self, campaign: str) -> Parcel | None:
        with self.tables.database.reading() as connection, suppress(Missing):
            table = self.tables.by_id(connection, campaign)
            first = select(Post.__table__).where(Post.campaign_id == campaign).order_by(Post.id).limit(1)
            if (hook := table.world.webhook) and (post := connection.execute(first).first()):
                # The rest of a long one goes as it was first written, unless it has been taken back since.
                now = messages(connection, table, post.kind, post.subject)
                return Parcel(post.id, hook.url, (post.left or now) if now else [])
        return None

    def _tick_off(self, parcel: Parcel) -> None:
        ours, left = Post.id == parcel.post, parcel.messages[1:]
        with self.tables.database.writing() as connection:
            connection.execute(
                update(Post).where(ours).values(left=left) if left else delete(Post).where(ours)
            )

    def _give_up(self, campaign: str, parcel: Parcel, failure: str) -> None:
        with self.tables.database.writing() as connection:
            table = self.tables.by_id(connection, campaign)
            if not table.world.webhook or table.world.webhook.url != parcel.url:
                return
            narrator = next(seat for seat in table.world.seated if seat.narrates)
            table, _ = apply(self.tables, connection, table, narrator, LoseWebhook(failure=failure))
        self.tables.publish(table)

    def _tell(self, campaign: str, trouble: str) -> None:
        if self.tables.posting_troubles.pop(campaign, "") != trouble:
            self.tables.watchers.wake(campaign)
        if trouble:
            self.tables.posting_troubles[campaign] = trouble


def _wait_of(response: "httpx.Response") -> float:
    headers, limited = response.headers, response.status_code == 429
    asked: list[object] = [headers.get("Retry-After"), 1] if limited else [0]
    if limited:
        with suppress(ValueError, AttributeError):
            told: Json = json.loads(response.content)
            asked.insert(0, told.get("retry_after"))
    elif headers.get("X-RateLimit-Remaining") == "0":
        asked.insert(0, headers.get("X-RateLimit-Reset-After"))
    for seconds in asked:
        with suppress(ValueError):
            return max(0.0, min(float(str(seconds)), 3600))
    return 0
