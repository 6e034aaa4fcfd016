"""The whole game master, running: the referee, and the workers that follow each move."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from bot.store import Store
from bot.store.database import StorageError
from bot.table.clock import turns
from bot.table.clock.timekeeper import Timekeeper
from bot.table.computers import Computers
from bot.table.library import Library
from bot.table.posting.courier import Courier
from bot.table.posting.medium import Medium
from bot.table.referee import Referee
from bot.table.sitting import Sitting


class Service:
    def __init__(
        self,
        database: Path,
        library: Library,
        medium: Medium,
        clock: Callable[[], float],
        seed: int | None = None,
    ) -> None:
        self.referee = Referee(Store(database), library, clock, seed)
        self._courier = Courier(self.referee, medium)
        self._computers = Computers(self.referee)
        self._timekeeper = Timekeeper(self.referee)
        self._running = False

    async def start(self) -> None:
        """Open the database, and carry on with whatever was cut off."""
        store = self.referee.store
        await store.database.open()
        self._running = True
        await store.uptime.resume(self.referee.clock())
        self.referee.on_saved.append(self._follow)
        for channel in await store.outbox.channels():
            self._courier.deliver(channel)

    async def tick(self) -> None:
        """Call this every minute. It costs nothing unless something is due."""
        if self._running:
            self._courier.retry()
            await self._timekeeper.tick()

    async def close(self) -> None:
        if not self._running:
            return
        self._running = False
        self.referee.on_saved.clear()
        tasks = [*self._computers.stop(), *self._courier.stop()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        self.referee.close()
        store = self.referee.store
        with suppress(StorageError):
            await store.uptime.beat(self.referee.clock())
        await store.database.close()

    async def nudge(self, channel: int) -> str:
        """Try again at whatever a channel's game is stuck on, and say what still blocks it."""
        games = self.referee.store.games
        table = await games.in_channel(channel)
        if table and table.prompt_queued:
            self._courier.deliver(channel)
        if table and turns.computer_to_move(table):
            self._computers.wake(table.id)
        if table and table.trouble:
            await self.settled(table.id, channel)
            table = await games.in_channel(channel)
        return table.trouble if table else ""

    async def settled(self, game: int, channel: int) -> None:
        """Wait until the computer has moved and the channel has been told."""
        while task := self._computers.thinking.get(game) or self._courier.senders.get(channel):
            await asyncio.wait([task])

    def _follow(self, sitting: Sitting) -> None:
        table = sitting.table
        if sitting.changes.posts:
            self._courier.deliver(table.channel)
        if turns.computer_to_move(table) and table.faulted_at != table.head:
            self._computers.wake(table.id)
        clocked = table.turn is not None and table.turn.clock_from is not None
        self._timekeeper.expect(table.wake_at, clocked)
