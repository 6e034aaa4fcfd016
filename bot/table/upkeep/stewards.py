"""Carries each league on in the background, after any change to it or to one of its results."""

import asyncio
import logging
import math
from contextlib import suppress

from bot.store.errors import StorageError
from bot.table.club.leagues import running
from bot.table.core.faults import report
from bot.table.core.hours import HOUR
from bot.table.core.referee import Referee
from bot.table.medium import Blocked, Unreachable
from rules.core import Refusal

log = logging.getLogger(__name__)

_SOON = 60


class Stewards:
    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self.working: dict[int, asyncio.Task[None]] = {}
        self._woken: set[int] = set()
        self._retry_at: dict[int, float] = {}
        self._caught_up = self._stopped = False

    def wake(self, league: int) -> None:
        self._woken.add(league)
        if league not in self.working and not self._stopped:
            self.working[league] = asyncio.create_task(self._work(league))

    def stop(self) -> list[asyncio.Task[None]]:
        self._stopped = True
        return list(self.working.values())

    async def tick(self) -> None:
        """The first finds those that the last run left undone."""
        if not self._caught_up:
            with suppress(StorageError):
                self._retry_at |= dict.fromkeys(await self._referee.store.leagues.due(), -math.inf)
                self._caught_up = True
        for league, moment in list(self._retry_at.items()):
            if moment <= self._referee.clock():
                self.wake(league)

    async def _work(self, league: int) -> None:
        try:
            while league in self._woken:
                self._woken.discard(league)
                self._retry_at.pop(league, None)
                if wait := await self._attempt(league):
                    self._retry_at[league] = self._referee.clock() + wait
        finally:
            del self.working[league]

    async def _attempt(self, league: int) -> float:
        """How long to wait before another, if this one leaves anything undone."""
        leagues = self._referee.store.leagues
        try:
            if changes := (await leagues.due()).get(league):
                if not await running.carry_on(self._referee, league):
                    return HOUR
                await leagues.settle(league, changes)
        except (Blocked, Refusal, Unreachable) as cause:
            log.warning("League %s is held up: %s", league, cause)
            return HOUR if isinstance(cause, Blocked) else _SOON
        except Exception as error:
            report(error, f"carrying on league {league}")
            return HOUR
        return 0
