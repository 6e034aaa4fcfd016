"""Work that is done off the event loop, in an order that is fair between servers."""

import asyncio
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from enum import IntEnum
from functools import partial
from typing import Any, Protocol, TypeVar

from bot.store.records import Table
from bot.table.annex import Annex

T = TypeVar("T")

_SWITCH_SECONDS = 0.0002
"""The loop and the painter give up Python's lock very often, and wait this long to get it back."""


class Urgency(IntEnum):
    ASKED = 0
    """It answers someone's request."""
    OWED = 1
    """A game in which a person plays is waiting for it."""
    FOLLOWED = 2
    """A player has the game's page open. Its channel comes first."""
    IDLE = 3
    """Nobody is waiting for it."""


class OnServer(Protocol):
    """Whom work is done for: a game, or someone who has none yet."""

    @property
    def server(self) -> int: ...


def urgency_of(table: Table) -> Urgency:
    """How much a game's own maps and computer players matter."""
    return Urgency.OWED if table.players else Urgency.IDLE


@dataclass(slots=True, eq=False)
class _Job:
    server: int
    urgency: Urgency
    work: Callable[[], Any]
    done: asyncio.Future[Any]

    @property
    def idle(self) -> bool:
        return self.urgency == Urgency.IDLE


class _Shares:
    """The seconds that each server has had. One that asked for nothing saves nothing up."""

    def __init__(self) -> None:
        self._floor = 0.0
        self._had: dict[int, float] = {}

    def had(self, server: int) -> float:
        return self._had.get(server, self._floor)

    def charge(self, server: int, seconds: float) -> None:
        self._floor = self.had(server)
        self._had = {other: had for other, had in self._had.items() if had > self._floor}
        self._had[server] = self._floor + seconds


class Worker:
    """One thread. Python would not run two any faster, and the event loop needs its share."""

    def __init__(self, name: str, crew: list["Worker"]) -> None:
        self._thread = ThreadPoolExecutor(1, name)
        self.annex: Annex | None = None
        """Where the thread sends its work, if not to be done in this process."""
        self._crew = crew
        self._waiting: list[_Job] = []
        self._running: _Job | None = None
        self._shares = {False: _Shares(), True: _Shares()}
        crew.append(self)
        sys.setswitchinterval(_SWITCH_SECONDS)

    def close(self) -> None:
        for job in self._waiting:
            job.done.cancel()
        self._thread.shutdown(wait=False, cancel_futures=True)
        if self.annex:
            self.annex.close()

    async def do(
        self, whose: OnServer, work: Callable[[], T], urgency: Urgency = Urgency.ASKED
    ) -> T:
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        work = partial(self.annex.do, work) if self.annex else work
        self._waiting.append(_Job(whose.server, urgency, work, done))
        self._take_next()
        return await done

    @property
    def _needed(self) -> bool:
        jobs = [self._running, *(job for job in self._waiting if not job.done.done())]
        return any(job and not job.idle for job in jobs)

    def _take_next(self) -> None:
        self._waiting = [job for job in self._waiting if not job.done.done()]
        if self._running or not self._waiting:
            return
        job = min(self._waiting, key=self._place)
        # They share Python's lock or the processors, so idle work on one would slow the others.
        if job.idle and any(worker._needed for worker in self._crew):
            return
        self._waiting.remove(job)
        self._running = job
        finished = partial(self._finish, job, time.perf_counter())
        asyncio.get_running_loop().run_in_executor(self._thread, job.work).add_done_callback(
            finished
        )

    def _place(self, job: _Job) -> tuple[bool, float, Urgency]:
        return job.idle, self._shares[job.idle].had(job.server), job.urgency

    def _finish(self, job: _Job, began: float, outcome: asyncio.Future[Any]) -> None:
        self._running = None
        self._shares[job.idle].charge(job.server, time.perf_counter() - began)
        if outcome.cancelled():
            job.done.cancel()
        elif (error := outcome.exception()) and not job.done.done():
            job.done.set_exception(error)
        elif not job.done.done():
            job.done.set_result(outcome.result())
        for worker in self._crew:
            worker._take_next()
