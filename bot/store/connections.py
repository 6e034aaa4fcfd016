"""How far the bot has drawn on its day's connections to Discord, kept across crashes."""

from bot.store.database import Database


class Connections:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def spent_until(self) -> float:
        rows = await self._database.read("SELECT spent_until FROM connections")
        return float(rows[0][0]) if rows else 0

    async def spend_until(self, moment: float) -> None:
        async with self._database.transaction() as db:
            await db.execute("REPLACE INTO connections VALUES (1, ?)", (moment,))
