"""When nobody could have moved, so that no turn clock runs meanwhile."""

from bot.store.database import Database, write_rows
from bot.store.errors import StorageError

Span = tuple[float, float]

LONGEST_SILENCE = 75
"""The bot looks at the time every minute, so after a longer gap its host was asleep."""
_KEPT_SECONDS = 400 * 86400
_STORAGE = "storage"


class Uptime:
    """Whenever the start of an outage is in doubt, it is dated in the players' favour."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._past: list[Span] = []
        self._unrecorded: list[Span] = []
        self._present: dict[str, float] = {}
        """Since when each cause has lasted."""
        self._awake_at = self._written_at = 0.0
        self.lost = 0.0
        """The length of the outages that have ended since this process began."""

    async def resume(self, now: float) -> None:
        """Count the time since the last sign of life as an outage."""
        self._past = list(await self._database.read("SELECT since, until FROM outages"))
        for (last,) in await self._database.read("SELECT at FROM heartbeat WHERE at < ?", now):
            self.lose(last, now)
        async with self._database.transaction(harmless=True) as db:
            await db.execute("DELETE FROM outages WHERE until < ?", (now - _KEPT_SECONDS,))
        self._awake_at = now
        await self.beat(now)

    def outages(self, since: float, now: float) -> list[Span]:
        """Those that reach past `since`, in order."""
        spans = [span for span in self._past if span[1] > since]
        if self._slept(now):
            spans.append((self._awake_at, now))
        return sorted([*spans, *((began, now) for began in self._present.values())])

    @property
    def interrupted(self) -> bool:
        return bool(self._present)

    @property
    def unrecorded(self) -> bool:
        return bool(self._present or self._unrecorded)

    def stir(self, now: float) -> None:
        """Note that the process is running."""
        if self._slept(now):
            self.lose(self._awake_at, now)
        self._awake_at = max(self._awake_at, now)

    def _slept(self, now: float) -> bool:
        return now > self._awake_at + LONGEST_SILENCE

    def lose(self, since: float, until: float) -> None:
        self._past.append((since, until))
        self._unrecorded.append((since, until))
        self.lost += until - since

    def begin(self, cause: str, since: float) -> None:
        self._present.setdefault(cause, since)

    def end(self, cause: str, now: float) -> None:
        if cause in self._present:
            self.lose(self._present.pop(cause), now)

    def note_write(self, now: float) -> None:
        self._written_at = now
        self.end(_STORAGE, now)

    def note_failure(self) -> None:
        """The database is out of use, and may have been since it was last written."""
        self.begin(_STORAGE, self._written_at)

    async def beat(self, now: float) -> None:
        """Write a sign of life, with the outages that a crash would otherwise forget."""
        self.stir(now)
        ended = list(self._unrecorded)
        try:
            async with self._database.transaction(harmless=True) as db:
                await write_rows(
                    db,
                    "INSERT INTO outages VALUES (?1, ?2)"
                    " ON CONFLICT DO UPDATE SET until = max(until, ?2)",
                    [*ended, *((began, now) for began in self._present.values())],
                )
                await db.execute("REPLACE INTO heartbeat VALUES (1, ?)", (now,))
        except StorageError:
            self.note_failure()
            raise
        self._unrecorded = [span for span in self._unrecorded if span not in ended]
        self.note_write(now)

    async def clocked_games(self) -> list[int]:
        return [game for (game,) in await self._database.read("SELECT id FROM games WHERE clocked")]
