"""The whole game master, running: the referee, and the workers that follow each move."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from bot.store import Store
from bot.store.errors import StorageError
from bot.store.records import Status
from bot.table.core import turns
from bot.table.core.referee import Referee
from bot.table.core.sitting import Sitting
from bot.table.library import Library
from bot.table.medium import Medium
from bot.table.posting.chores import Chores
from bot.table.posting.sending import Courier
from bot.table.upkeep import resealing
from bot.table.upkeep.computers import Computers, may_think
from bot.table.upkeep.stewards import Stewards
from bot.table.upkeep.timekeeping import Timekeeper
from bot.table.upkeep.warming import Warming

SILENT_LINE = 60
"""A dead connection can go unnoticed for this many seconds."""
LOST_REQUEST = 2 * 60
"""Whoever got no answer is given this long to try again."""
_ONE_ATTEMPT = 1.5


class Service:
    def __init__(
        self,
        database: Path,
        library: Library,
        medium: Medium,
        clock: Callable[[], float],
        seed: int | None = None,
    ) -> None:
        self.referee = Referee(Store(database), library, medium, clock, seed)
        self._courier = Courier(self.referee)
        self._chores = Chores(self.referee)
        self._computers = Computers(self.referee)
        self._timekeeper = Timekeeper(self.referee)
        self._stewards = Stewards(self.referee)
        self._warming = Warming(self.referee)
        self._running = False

    async def start(self) -> None:
        """Open the database, and carry on with whatever was cut off."""
        store = self.referee.store
        await store.database.open()
        self._running = True
        await store.uptime.resume(self.referee.clock())
        await resealing.reseal(self.referee)
        self.referee.on_saved.append(self._follow)
        self.referee.on_league_changed = self._stewards.wake
        await self._courier.start()

    async def draw_ahead(self) -> None:
        """Prepare the pictures of the games in play, and of each new lobby's, in idle time."""
        await self._warming.start()

    async def tick(self) -> None:
        """Call this every minute. It costs nothing unless something is due."""
        if self._running:
            self._courier.retry()
            await self._timekeeper.tick()
            await self._stewards.tick()

    async def close(self) -> None:
        if not self._running:
            return
        self._running = False
        self.referee.on_saved.clear()
        tasks = [
            *self._computers.thinking.values(),
            *self._chores.doing.values(),
            *self._warming.tasks,
            *self._stewards.stop(),
            *self._courier.stop(),
        ]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        self.referee.close()
        store = self.referee.store
        with suppress(StorageError):
            await store.uptime.beat(self.referee.clock())
        await store.database.close()

    # What keeps people from moving

    def disconnected(self, line: int = 0) -> None:
        """No command can arrive, so no clock runs."""
        self.referee.store.uptime.begin(f"line {line}", self.referee.clock() - SILENT_LINE)

    def connected(self, line: int = 0) -> None:
        self.referee.store.uptime.end(f"line {line}", self.referee.clock())

    def lost_request(self) -> None:
        """Commands arrive, but no answer to them gets through."""
        now = self.referee.clock()
        self.referee.store.uptime.lose(now - SILENT_LINE, now + LOST_REQUEST)

    async def server_available(self, server: int, available: bool) -> None:
        """Stop or start the clocks of one server that is out of reach for a while."""
        referee = self.referee
        if available == (server in referee.unavailable):
            referee.unavailable ^= {server}
            for table in await referee.store.games.on_server(server):
                with suppress(StorageError):
                    async with referee.sitting(table.id):
                        pass

    async def check_channel(self, channel: int) -> None:
        """Find out by posting whether a channel that was locked or deleted can still be used."""
        table = await self.referee.store.games.in_channel(channel)
        if table and table.status == Status.PLAYING and not table.trouble:
            async with self.referee.sitting(table.id) as sitting:
                sitting.wants_prompt = True

    # Waiting for the workers

    async def nudge(self, channel: int) -> str:
        """Try again at whatever a channel's game is stuck on, and say what still blocks it."""
        games = self.referee.store.games
        if (table := await games.in_channel(channel)) is None:
            return ""
        if turns.computer_to_move(table):
            self._computers.wake(table.id)
        if table.trouble:
            await asyncio.wait([self._courier.attempt(channel)], timeout=_ONE_ATTEMPT)
            table = await games.in_channel(channel)
        elif table.prompt_queued:
            self._courier.deliver(channel)
        return table.trouble if table else ""

    async def told(self, game: int, channel: int) -> None:
        """Wait until the computer has moved and the channel has been told."""
        while task := self._computers.thinking.get(game) or self._courier.senders.get(channel):
            await asyncio.wait([task])

    async def settled(self, game: int, channel: int) -> None:
        """Wait for that, and for the pin and the replay too."""
        await self.told(game, channel)
        while task := self._chores.doing.get(game) or self._courier.drawing(channel):
            await asyncio.wait([task])
            await self.told(game, channel)

    async def leagues_settled(self) -> None:
        """Wait until every league has begun its next games, and shown its table."""
        while tasks := list(self._stewards.working.values()):
            await asyncio.wait(tasks)

    def _follow(self, sitting: Sitting) -> None:
        table = sitting.table
        back = table.orphaned is None and table.channel in self._courier.set_aside
        if sitting.changes.posts or back:
            self._courier.deliver(table.channel)
        if table.chores and not table.trouble and table.orphaned is None:
            self._chores.wake(table.id)
        if may_think(table) and table.faulted_at != table.head:
            self._computers.wake(table.id)
        if table.league and sitting.changes.scores is not None:
            self._stewards.wake(table.league)
        clocked = table.turn is not None and table.turn.clock_from is not None
        self._timekeeper.expect(table.wake_at, clocked)
