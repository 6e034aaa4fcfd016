"""How one Keryx process knows of another on the same database: a lock, and a pulse."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from rules.core import Refusal

PULSE_SECONDS = 15
_MISSED_PULSES = 4


class Presence:
    def __init__(self, database: Path) -> None:
        self._database = database
        self._lock = Path(f"{database}.lock")
        self._pulse = Path(f"{database}.pulse")

    @contextmanager
    def alone(self, otherwise: str) -> Iterator[None]:
        try:
            # The wait lets a health check finish its look at the lock.
            with FileLock(self._lock, timeout=0.5):
                self.beat(connected=False)
                yield
        except Timeout:
            raise Refusal(f"Keryx is already running on {self._database}. {otherwise}") from None

    def beat(self, connected: bool) -> None:
        with suppress(OSError):  # which leaves the pulse to go stale, as it should
            if connected:
                self._pulse.touch()
            else:
                self._pulse.unlink(missing_ok=True)

    def running(self) -> bool:
        if not self._lock.exists():
            return False
        try:
            with FileLock(self._lock, timeout=0):
                return False
        except Timeout:
            return True

    def connected(self) -> bool:
        """Whether a running bot has lately been both awake and in touch with Discord."""
        try:
            return time.time() - self._pulse.stat().st_mtime < PULSE_SECONDS * _MISSED_PULSES
        except FileNotFoundError:
            return False
