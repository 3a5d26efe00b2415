"""Posts, edits and deletes each campaign's messages in order, apart from moves and other campaigns."""

import asyncio
import logging
import time
from contextlib import suppress
from dataclasses import replace

from sqlalchemy import delete, select, update
from sqlalchemy.dialects.sqlite import insert
from sqlalchemy.exc import IntegrityError

from app.rules.common.campaign.discord import LoseWebhook
from app.rules.refusals import Missing
from app.store.models import ForumThread, Post
from app.table.discord.differences import Difference, Survey, survey
from app.table.discord.queue import is_listed
from app.table.discord.requests import FORUM, LOCKED, NO_CHANNEL, NO_MESSAGE, Reply, Request, Sender
from app.table.moves import apply
from app.table.tables import Tables

FIRST_WAIT, LONGEST_WAIT = 1.0, 60
# On stopping, the seconds given to a request that is on its way: a post whose id is lost can't be taken back.
GRACE = 3.0
# A survey reads every post, so the courier rests for some times as long as it worked, up to some seconds.
REST, LONGEST_REST = 4, 3.0
LONGEST_THREAD_NAME = 100

logger = logging.getLogger("picnic")


class Courier:
    def __init__(self, tables: Tables) -> None:
        self.tables, self._loop, self._sender = tables, asyncio.get_running_loop(), Sender()
        self._rounds: dict[str, asyncio.Task[None]] = {}
        self._deliveries: set[asyncio.Task[Reply]] = set()
        self._called: set[str] = set()
        tables.call_courier = lambda campaign: self._loop.call_soon_threadsafe(self._set_out, campaign)
        with tables.database.reading() as connection:
            for campaign in connection.scalars(select(Post.campaign_id).distinct()):
                self._set_out(campaign)

    async def stop(self) -> None:
        self.tables.call_courier = lambda _: None
        for task in list(self._rounds.values()):
            task.cancel()
        if self._deliveries:
            await asyncio.wait(self._deliveries, timeout=GRACE)
        for delivery in list(self._deliveries):
            delivery.cancel()
        await self._sender.close()

    def _set_out(self, campaign: str) -> None:
        self._called.add(campaign)
        self.tables.have_posted.add(campaign)
        if campaign not in self._rounds:
            self._rounds[campaign] = asyncio.create_task(self._round(campaign))

    async def _round(self, campaign: str) -> None:
        backoff = FIRST_WAIT
        try:
            while campaign in self._called:
                self._called.discard(campaign)
                try:
                    trouble = await self._attend(campaign)
                except Exception as error:
                    logger.warning("Posting to Discord is held up: %s", type(error).__name__)
                    trouble = "Posting is held up by a fault on this server, and will be tried again."
                if trouble:
                    self._tell(campaign, trouble)
                    self._called.add(campaign)
                    await asyncio.sleep(backoff)
                backoff = min(2 * backoff, LONGEST_WAIT) if trouble else FIRST_WAIT
        finally:
            del self._rounds[campaign]

    async def _attend(self, campaign: str) -> str:
        """Makes the next request, if one is due. Gives the reason to wait and try again, if there is one."""
        found, work = await asyncio.to_thread(self._survey, campaign)
        wait = min(REST * work, LONGEST_REST)
        if found.due:
            delivery = asyncio.create_task(self._deliver(campaign, found))
            self._deliveries.add(delivery)
            delivery.add_done_callback(self._deliveries.discard)
            reply = await asyncio.shield(delivery)
            if reply.status == 0 or reply.status >= 500:
                return "Discord can't be reached. Posts are kept, and will go when it can."
            self._called.add(campaign)
            wait = max(wait, reply.wait)
        self._tell(campaign, found.trouble)
        await asyncio.sleep(wait)
        return ""

    def _survey(self, campaign: str) -> tuple[Survey, float]:
        with self.tables.database.reading() as connection:
            try:
                table = self.tables.by_id(connection, campaign)
            except Missing:
                return Survey([], []), 0
            began = time.thread_time()
            return survey(self.tables, connection, table), time.thread_time() - began

    async def _deliver(self, campaign: str, found: Survey) -> Reply:
        due = found.due[0]
        request = due.request(found.thread)
        if not is_listed(request.url, self.tables.webhook_origins):
            cause = "The host no longer allows that address"
            await asyncio.to_thread(self._give_up, campaign, due, request, cause)
            return Reply(403)
        reply = await self._sender.send(request)
        if reply.code == FORUM and not request.thread:
            # A webhook can't rename or delete a thread, so its name tells nothing that may be taken back.
            name = found.campaign_name.encode("utf-16-le")[: 2 * LONGEST_THREAD_NAME]
            request = replace(request, thread_name=name.decode("utf-16-le", "ignore"))
            await asyncio.sleep(reply.wait)
            reply = await self._sender.send(request)
        if 0 < reply.status < 500 and reply.status != 429:
            await asyncio.to_thread(self._take_in, campaign, due, request, reply)
        return reply

    def _take_in(self, campaign: str, due: Difference, request: Request, reply: Reply) -> None:
        sent, posting = list(due.sent), request.method == "POST"
        # What someone has deleted in Discord stays deleted.
        if reply.status < 300 or (not posting and reply.code in (NO_MESSAGE, NO_CHANNEL)):
            if posting:
                thread = reply.id("channel_id") if request.thread_name else request.thread
                sent.append({"id": reply.id("id"), "thread": thread, "content": request.content})
            elif request.method == "PATCH":
                sent[due.at] = sent[due.at] | {"content": request.content}
            else:
                sent.pop()
            self._keep_sent(campaign, due, sent=sent, url=request.url, refused=None, refusal=None)
            if request.thread_name:
                self._keep_thread(campaign, request.url, reply.id("channel_id"))
        elif reply.hook_is_gone:
            self._give_up(campaign, due, request, "Discord says that the webhook was deleted")
        elif reply.status < 400:
            self._give_up(campaign, due, request, f"It answered {reply.status}")
        elif posting and request.thread and reply.code in (NO_CHANNEL, LOCKED):
            self._keep_thread(campaign, request.url, None)
        elif request.method == "PATCH":
            self._note(due, sent=[each | {"stuck": True} for each in sent])
        else:
            self._note(due, refused=due.mark, refusal=due.refusal(reply.reason))

    def _note(self, due: Difference, **values: object) -> None:
        with self.tables.database.writing() as connection:
            connection.execute(update(Post).where(Post.id == due.post).values(**values))

    def _keep_sent(self, campaign: str, due: Difference, **values: object) -> None:
        # Stop posting drops the row of a post that is still on its way, and the campaign may be gone too.
        row = insert(Post).values(campaign_id=campaign, kind=due.kind, subject=due.subject, **values)
        with suppress(IntegrityError), self.tables.database.writing() as connection:
            connection.execute(row.on_conflict_do_update(["campaign_id", "kind", "subject"], set_=values))

    def _keep_thread(self, campaign: str, url: str, thread: str | None) -> None:
        # The campaign may have been deleted meanwhile.
        with suppress(IntegrityError), self.tables.database.writing() as connection:
            connection.execute(delete(ForumThread).where(ForumThread.campaign_id == campaign))
            if thread:
                connection.execute(insert(ForumThread).values(campaign_id=campaign, url=url, id=thread))

    def _give_up(self, campaign: str, due: Difference, request: Request, cause: str) -> None:
        if request.url != due.url:
            return self._note(due, refused=due.mark, refusal=due.refusal(cause))
        with self.tables.database.writing() as connection:
            table = self.tables.by_id(connection, campaign)
            if not table.world.webhook or table.world.webhook.url != due.url:
                return None
            narrator = next(seat for seat in table.world.seated if seat.narrates)
            lost = LoseWebhook(failure=f"{cause}. Paste a new address.")
            table, _ = apply(self.tables, connection, table, narrator, lost)
        return self.tables.publish(table)

    def _tell(self, campaign: str, trouble: str) -> None:
        if self.tables.posting_troubles.get(campaign, "") != trouble:
            self.tables.note_trouble(campaign, trouble)
            self.tables.announce("trouble", campaign, trouble)
