"""When the bot was down, so that no turn clock runs meanwhile."""

from bot.store.database import Database

_KEPT_SECONDS = 400 * 86400


class Uptime:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.outages: list[tuple[float, float]] = []

    async def resume(self, now: float) -> None:
        """Count the time since the last sign of life as an outage."""
        async with self._database.transaction() as db:
            await db.execute(
                "REPLACE INTO outages SELECT at, ?1 FROM heartbeat WHERE at < ?1", (now,)
            )
            await db.execute("DELETE FROM outages WHERE until < ?", (now - _KEPT_SECONDS,))
        await self.beat(now)
        self.outages = list(await self._database.read("SELECT * FROM outages ORDER BY since"))

    async def beat(self, now: float) -> None:
        async with self._database.transaction() as db:
            await db.execute("REPLACE INTO heartbeat VALUES (1, ?)", (now,))
