"""Discord resets the token of a bot that connects 1,000 times in a day, so Keryx never does."""

import asyncio
import logging
import math
from collections.abc import Callable
from contextlib import suppress

from bot.store.connections import Connections
from bot.store.errors import StorageError

log = logging.getLogger(__name__)

AT_ONCE = 200
THEN_EVERY = 120
"""In seconds. With `AT_ONCE`, that is at most 920 in any day."""


class Allowance:
    def __init__(self, connections: Connections, clock: Callable[[], float]) -> None:
        self._connections = connections
        self._clock = clock
        self._spent_until = 0.0

    async def delay(self) -> float:
        """How long the next connection must wait."""
        with suppress(StorageError):
            self._spent_until = self._spent_until or await self._connections.spent_until()
        now = self._clock()
        # A host's clock that is set back must not shut the bot out.
        self._spent_until = min(max(self._spent_until, now), now + AT_ONCE * THEN_EVERY)
        return max(0, self._spent_until - now - (AT_ONCE - 1) * THEN_EVERY)

    async def wait(self) -> None:
        while (delay := await self.delay()) > 0:
            log.warning(
                "Keryx has connected very often today, and waits %d s so that Discord does not"
                " reset its token. If it keeps restarting, the cause is earlier in this log.",
                math.ceil(delay),
            )
            await asyncio.sleep(delay)

    async def spend(self) -> None:
        await self.wait()
        self._spent_until += THEN_EVERY
        with suppress(StorageError):
            await self._connections.spend_until(self._spent_until)
