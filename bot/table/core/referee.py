"""Opens games for requests, one at a time each, and saves what they changed."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import TypeVar
from weakref import WeakValueDictionary

from cachetools import LRUCache

from bot.store import Store
from bot.store.errors import StorageError
from bot.store.records import Profile, Status, Table
from bot.table.annex import Annex
from bot.table.core import clocks, days_away, turns
from bot.table.core.faults import Fault, report
from bot.table.core.hours import Span, deadline
from bot.table.core.sandboxes import Sandboxes
from bot.table.core.sitting import Caller, Sitting
from bot.table.core.threads import OnServer, Urgency, Worker
from bot.table.library import SCENARIOS_KEPT, Library
from bot.table.medium import Medium
from rules.core import Refusal

T = TypeVar("T")


class Referee:
    def __init__(
        self,
        store: Store,
        library: Library,
        medium: Medium,
        clock: Callable[[], float],
        seed: int | None = None,
    ) -> None:
        self.store = store
        self.library = library
        self.medium = medium
        self.clock = clock
        self.seed = seed
        self.page = ""
        """Where links to the board page lead, if the host serves it."""
        self.on_saved: list[Callable[[Sitting], None]] = []
        self.opening = asyncio.Lock()
        """Held while a game takes a channel or a number."""
        self.picking: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        """Held while a person's tap opens a table."""
        self.rematching: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        """Held while a game is given its one rematch."""
        self.on_league_changed: Callable[[int], None] = lambda league: None
        self.league_locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self.founding = asyncio.Lock()
        """Held while a league takes a channel."""
        self.shelving = asyncio.Lock()
        """Held while a server's library is checked and changed."""
        self.animating = asyncio.Lock()
        """Held while a replay is made, since each holds a whole game's maps in memory."""
        self.unavailable: set[int] = set()
        """The servers that are out of reach for the time being."""
        self.sandboxes = Sandboxes(clock)
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._scenarios: LRUCache[str, str] = LRUCache(SCENARIOS_KEPT)
        self._crew: list[Worker] = []
        self._clerk = Worker("clerk", self._crew)
        self._prompter = Worker("prompter", self._crew)
        self._painter = Worker("painter", self._crew)
        self._chronicler = Worker("chronicler", self._crew)
        self._thinker = Worker("thinker", self._crew)

    def open_annexes(self) -> None:
        """Draw and think in two more processes, which give way to this one."""
        self._painter.annex, self._thinker.annex = Annex(niceness=8), Annex(niceness=15)

    def close(self) -> None:
        for worker in self._crew:
            worker.close()

    async def find(self, caller: Caller) -> Table:
        """The game that the caller means, which must be in his channel."""
        if caller.game is None:
            if table := await self.store.games.in_channel(caller.channel):
                return table
            raise Refusal("There is no game in this channel. Open one with /game new.")
        table = await self.store.games.as_last_read(caller.game)
        if table is None or table.channel != caller.channel:
            raise Refusal("That game is not in this channel. /game list shows where yours are.")
        return table

    async def look(self, where: Caller | int) -> Sitting:
        """A game as it stands, by caller or by id. Nothing done to it is saved."""
        if isinstance(where, Caller):
            return await self.open(await self.find(where))
        return await self.open(_existing(await self.store.games.as_last_read(where)))

    async def open(self, table: Table) -> Sitting:
        """The same, for a table that has just been read."""
        scenario = await self.scenario(table)
        sitting = Sitting(table, partial(self.library.load, scenario), self.clock())
        if table.head:
            sitting.head = await self.store.games.entry(table.id, table.head)
        if (user := clocks.needs_adopting(table)) is not None:
            clocks.adopt(table, await self.profile(user))
        clocks.charge(table, sitting.now, self.outages(sitting))
        turns.excuse(table, sitting.now)
        return sitting

    @asynccontextmanager
    async def sitting(self, where: Caller | int) -> AsyncIterator[Sitting]:
        """A game to change. It is saved if the block ends without an error."""
        try:
            game = (await self.find(where)).id if isinstance(where, Caller) else where
            async with self._locks.setdefault(game, asyncio.Lock()):
                sitting = await self.open(_existing(await self.store.games.by_id(game)))
                try:
                    yield sitting
                except Refusal:
                    raise
                except Exception as error:
                    fault = Fault(error, f"playing game {game}")
                    await self._tell_gm(game, fault)
                    raise fault from None
                await self.save(sitting)
        except StorageError:
            self.store.uptime.note_failure()
            raise

    async def save(self, sitting: Sitting) -> None:
        table, now, uptime = sitting.table, sitting.now, self.store.uptime
        uptime.stir(now)
        profiles = {user: await self.hours(table, user) for user in turns.callable_users(table)}
        mover = profiles[table.turn.user] if table.turn and table.turn.user is not None else None
        clocks.follow(table, [entry.step for entry in sitting.changes.entries], mover)
        if not uptime.interrupted and clocks.note_drift(table, self.deadline(sitting)):
            sitting.wants_prompt = True
        sitting.close(self.medium.deletes)
        clocks.run(table, now, stopped=table.server in self.unavailable)
        table.wake_at = turns.wake_at(table, profiles, now, self.outages(sitting))
        for member in table.members:
            member.told_of_trouble &= bool(table.trouble)
        if uptime.unrecorded:
            await uptime.beat(now)
        await self.store.games.save(table, sitting.changes, now)
        uptime.note_write(now)
        for listener in self.on_saved:
            listener(sitting)

    async def delete(self, table: Table) -> None:
        async with self._locks.setdefault(table.id, asyncio.Lock()):
            await self.store.games.delete(table)

    async def scenario(self, table: Table) -> str:
        if (text := self._scenarios.get(table.scenario)) is None:
            text = await self.store.games.scenario(table.scenario)
            # A large one is slow to load. One that fails does so again when it is needed.
            with suppress(Exception):
                await self.work_out(table, partial(self.library.load, text))
            self._scenarios[table.scenario] = text
        return text

    async def profile(self, user: int) -> Profile:
        return await self.store.people.profile(user)

    async def hours(self, table: Table, user: int) -> Profile:
        """His profile, with no more days away than this game allows."""
        return days_away.limited(table, user, await self.profile(user))

    def outages(self, sitting: Sitting) -> list[Span]:
        """Those that bear on a game's clock, or on when it stalls."""
        turn = sitting.table.turn
        since = turn and (turn.clock_from or turn.since)
        return self.store.uptime.outages(since or sitting.now, sitting.now)

    def has_been_up_for(self, seconds: float, since: float) -> bool:
        """Whether people have had this long to act. Time in which nobody could does not count."""
        now = self.clock()
        return now >= deadline(Profile(), since, seconds, self.store.uptime.outages(since, now))

    def deadline(self, sitting: Sitting) -> float | None:
        """The earliest that the time of the player to move can run out."""
        return clocks.deadline(sitting.table, sitting.now, self.outages(sitting))

    async def work_out(
        self, whose: OnServer, work: Callable[[], T], urgency: Urgency = Urgency.ASKED
    ) -> T:
        """Do short work that a person is waiting for, such as a panel or the odds."""
        return await self._clerk.do(whose, work, urgency)

    async def suggest(self, whose: OnServer, work: Callable[[], T]) -> T:
        """Work out suggestions, which someone wants between two keystrokes."""
        return await self._prompter.do(whose, work)

    async def paint(
        self, whose: OnServer, drawing: Callable[[], T], urgency: Urgency = Urgency.ASKED
    ) -> T | None:
        """A picture that fails is left out, so that the text can go without it.

        Like a search, the drawing must be one that can go to an `Annex`.
        """
        try:
            return await self._painter.do(whose, drawing, urgency)
        except Refusal:
            raise
        except Exception as error:
            report(error, "drawing a picture")
            return None

    async def think(self, whose: OnServer, search: Callable[[], T], urgency: Urgency) -> T:
        """Search for a move. It should need only `rules`, which keeps its process small."""
        return await self._thinker.do(whose, search, urgency)

    async def work_through(
        self, table: Table, work: Callable[[], T], urgency: Urgency = Urgency.ASKED
    ) -> T:
        """Do long work, such as an export or a replay, where it cannot hold up a map."""
        return await self._chronicler.do(table, work, urgency)

    async def _tell_gm(self, game: int, fault: Fault) -> None:
        sitting = await self.look(game)
        table = sitting.table
        if table.status == Status.PLAYING and table.faulted_at != table.head:
            table.faulted_at = table.head
            sitting.notice(
                f"⚠️ Keryx hit an error (reference `{fault.reference}`), and the game is as it was."
                " If it keeps happening, the GM can `/gm rewind`, `/gm set` or `/gm end`, and give"
                " the reference to the bot's host.",
                table.gms or table.players,
                "the game hit an error",
            )
            await self.save(sitting)


def _existing(table: Table | None) -> Table:
    if table is None:
        raise Refusal("That game no longer exists.")
    return table
