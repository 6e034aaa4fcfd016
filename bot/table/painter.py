"""Draws pictures off the event loop, the most urgent first.

There is one thread. A map is a thousand small pastes, each of which gives up Python's lock, so two
threads spend more time passing it between them than they gain.
"""

import asyncio
import heapq
import math
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from typing import TypeVar

from bot.table.faults import report
from rules.core import Refusal

T = TypeVar("T")

AT_ONCE, WHEN_IDLE = 0, math.inf


class Painter:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "painter")
        self._waiting: list[tuple[float, int, asyncio.Future[None]]] = []
        self._tickets = count()
        self._busy = False

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)

    async def paint(self, drawing: Callable[[], T], owed_since: float = AT_ONCE) -> T | None:
        """A picture that fails is left out, so that the text can go without it."""
        loop = asyncio.get_running_loop()
        turn: asyncio.Future[None] = loop.create_future()
        heapq.heappush(self._waiting, (owed_since, next(self._tickets), turn))
        if not self._busy:
            self._call_next()
        try:
            await turn
            return await loop.run_in_executor(self._thread, drawing)
        except Refusal:
            raise
        except Exception as error:
            report(error, "drawing a picture")
            return None
        finally:
            if not turn.cancelled():
                self._call_next()

    def _call_next(self) -> None:
        self._busy = False
        while self._waiting and not self._busy:
            *_, turn = heapq.heappop(self._waiting)
            if not turn.cancelled():
                self._busy = True
                turn.set_result(None)
