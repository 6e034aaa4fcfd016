"""Delivers the outbox: one sender for each channel, in order, until each post is delivered."""

import asyncio
from collections import defaultdict

from bot.store.outbox import Owed
from bot.store.records import Status
from bot.table.core.referee import Referee
from bot.table.medium import Blocked
from bot.table.messages import Message
from bot.table.posting import composing
from bot.table.posting.delivery import Delivery, Receipts
from bot.table.posting.holdups import Holdups

Composing = dict[int, asyncio.Task[list[Message]]]
"""Posts that are already being composed, by id."""

QUICK_RETRIES = (1, 6)
"""In seconds. After these, a failing channel waits for `retry`."""
_ILLUSTRATED = {"story", "summary"}


class Courier:
    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._outbox = referee.store.outbox
        self._holdups = Holdups(referee)
        self.senders: dict[int, asyncio.Task[None]] = {}
        self._finales: dict[int, tuple[int, asyncio.Task[list[Message]]]] = {}
        """By channel, with its post's id. A replay is slow to draw, so other posts go past it."""
        self._receipts: defaultdict[int, Receipts] = defaultdict(dict)
        self.set_aside: set[int] = set()
        """Channels that are owed posts on a server that the bot is not on."""
        self._fresh: set[int] = set()
        self._attempts: dict[int, asyncio.Future[None]] = {}
        self._stopped = False

    async def start(self) -> None:
        self._holdups.resume(await self._outbox.channels(blocked=True))
        for channel in await self._outbox.channels():
            self.deliver(channel)

    def deliver(self, channel: int) -> None:
        """Send whatever the channel is owed, in the background."""
        self._fresh.add(channel)
        self.set_aside.discard(channel)
        if channel not in self.senders and not self._stopped:
            self.senders[channel] = asyncio.create_task(self._drain(channel))

    def attempt(self, channel: int) -> asyncio.Future[None]:
        """Deliver, and say when one post has either gone or been refused."""
        self.deliver(channel)
        return self._attempts.setdefault(channel, asyncio.get_running_loop().create_future())

    def retry(self) -> None:
        for channel in self._holdups.due():
            if channel not in self.senders:
                self.deliver(channel)

    def stop(self) -> list[asyncio.Task[object]]:
        self._stopped = True
        return [*self.senders.values(), *(task for _, task in self._finales.values())]

    def drawing(self, channel: int) -> asyncio.Task[list[Message]] | None:
        """The replay that the channel is waiting for."""
        _, task = self._finales.get(channel, (0, None))
        return task if task and not task.done() else None

    async def _drain(self, channel: int) -> None:
        ahead: Composing = {}
        game, asked_again = None, False
        try:
            while channel in self._fresh:
                self._fresh.discard(channel)
                while queue := await self._outbox.first(channel, 2):
                    game = queue[0].game
                    # The next map is drawn while this one is being sent.
                    for owed in queue:
                        if owed.post.kind in _ILLUSTRATED and owed.id not in ahead:
                            ahead[owed.id] = asyncio.create_task(self._compose(owed))
                    if not await self._deliver(channel, queue, ahead):
                        break
                    self._end_attempt(channel)
                self._holdups.clear(channel)
        except Exception as error:
            failures = self._holdups.failures(channel)
            asked = self._attempts.pop(channel, None)
            try:
                await self._holdups.note(channel, game, error)
            finally:
                if asked:
                    asked.set_result(None)
            # Someone may have mended the channel while the others were still being told.
            asked_again = channel in self._attempts
            if failures < len(QUICK_RETRIES) and not isinstance(error, Blocked):
                loop = asyncio.get_running_loop()
                loop.call_later(QUICK_RETRIES[failures], self.deliver, channel)
        finally:
            del self.senders[channel]
            if asked_again:
                self.deliver(channel)
            else:
                self._end_attempt(channel)
            for task in ahead.values():
                # One that has failed is composed again, so its error is only taken and dropped.
                if not task.cancel() and not task.cancelled():
                    task.exception()

    def _end_attempt(self, channel: int) -> None:
        if attempt := self._attempts.pop(channel, None):
            attempt.set_result(None)

    async def _compose(self, owed: Owed) -> list[Message]:
        return await composing.compose(
            self._referee, await self._referee.look(owed.game), owed.post
        )

    async def _deliver(self, channel: int, queue: list[Owed], ahead: Composing) -> bool:
        """Deliver the first post; False if it has to wait for something other than the channel."""
        owed, kind = queue[0], queue[0].post.kind
        followed = any(later.game == owed.game and later.id > owed.id for later in queue)
        if kind == "prompt" and followed and not self._receipts.get(owed.id):
            self._receipts.pop(owed.id, None)
            await self._outbox.remove(owed)
            return True
        sitting = await self._referee.look(owed.game)
        table = sitting.table
        if table.orphaned is not None:
            self.set_aside.add(channel)
            return False
        stubborn = self._holdups.failures(channel) > len(QUICK_RETRIES)
        receipts = self._receipts[owed.id]
        delivery = Delivery(self._referee, sitting, owed, receipts, stubborn)
        if kind == "prompt":
            await (delivery.withdraw() if followed else delivery.prompt())
        elif kind == "finale":
            if not (finale := self._finale(channel, owed)).done():
                return False
            if finale.exception():
                del self._finales[channel]
            # The GM may have gone back into the game meanwhile.
            await delivery.post(finale.result() if table.status == Status.OVER else [])
            self._finales.pop(channel, None)
        else:
            begun = ahead.pop(owed.id, None)
            messages = await (begun or composing.compose(self._referee, sitting, owed.post))
            await delivery.post(messages)
        if self._receipts.pop(owed.id) and kind != "prompt":
            self._holdups.clear(channel)
        if table.trouble and not (kind == "prompt" and followed):
            async with self._referee.sitting(owed.game) as mended:
                mended.table.trouble = ""
        return True

    def _finale(self, channel: int, owed: Owed) -> asyncio.Task[list[Message]]:
        """The drawing of a replay, which calls the sender back when it is ready."""
        post, task = self._finales.get(channel, (0, None))
        if task is None or post != owed.id:
            task = asyncio.create_task(self._compose(owed))
            task.add_done_callback(lambda _: self.deliver(channel))
            self._finales[channel] = owed.id, task
        return task
