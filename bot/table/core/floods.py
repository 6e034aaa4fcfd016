"""A short cooldown for anyone who sends far more than a person could read."""

import math
import time
from collections.abc import Callable, Hashable, Iterable

from cachetools import LRUCache

REQUEST, PICTURE = 0.5, 1.5
"""In seconds: what a request adds to its sender's debt, and what a file in the answer adds."""
ALLOWED = 50
"""The debt at which he must wait. It drains as time passes."""
COOLDOWN = 10
_USERS_KEPT = 10_000


class Floods:
    def __init__(self, clock: Callable[[], float]) -> None:
        # Either clock may stand still or step back, so time counts when either moves on.
        self._clocks = clock, time.monotonic
        self._debts: LRUCache[Hashable, tuple[float, list[float]]] = LRUCache(_USERS_KEPT)

    def admit(self, user: Hashable, seconds: float = REQUEST) -> int:
        """Count a request and return 0, or else the seconds that its sender must wait."""
        if (over := self._debt(user) - ALLOWED) > 0:
            return math.ceil(over)
        self.charge(user, seconds)
        return 0

    def charge(self, user: Hashable, seconds: float) -> None:
        debt = self._debt(user) + seconds
        now = [clock() for clock in self._clocks]
        self._debts[user] = ALLOWED + COOLDOWN if debt > ALLOWED else debt, now

    def forgive(self, users: Iterable[Hashable]) -> None:
        for user in users:
            self._debts.pop(user, None)

    def _debt(self, user: Hashable) -> float:
        if user not in self._debts:
            return 0
        debt, then = self._debts[user]
        passed = max(clock() - was for clock, was in zip(self._clocks, then, strict=True))
        return max(debt - passed, 0)
