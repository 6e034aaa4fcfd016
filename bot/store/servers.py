"""Which bot each server's games belong to, and since when it has been gone from there."""

from collections.abc import Collection

from bot.store.database import Database

_LISTED = "(SELECT value FROM json_each(?2))"


class Servers:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def note(self, bot: int, listed: Collection[int], now: float) -> None:
        """Take down Discord's list of the servers that a bot is on."""
        known = bot, str(list(listed))
        async with self._database.transaction() as db:
            # A database from before this table is the bot's if it is on any of its servers.
            await db.execute(
                "INSERT OR IGNORE INTO servers SELECT DISTINCT guild, ?1, NULL FROM games"
                " WHERE NOT EXISTS (SELECT 1 FROM servers JOIN games USING (guild) WHERE bot != ?1)"
                f" AND EXISTS (SELECT 1 FROM games WHERE guild IN {_LISTED})",
                known,
            )
            await db.execute(f"REPLACE INTO servers SELECT value, ?1, NULL FROM {_LISTED}", known)
            await db.execute(
                "UPDATE servers SET gone_since = ?3"
                f" WHERE bot = ?1 AND gone_since IS NULL AND guild NOT IN {_LISTED}",
                (*known, now),
            )
            await db.execute(
                "DELETE FROM servers"
                " WHERE gone_since IS NOT NULL AND guild NOT IN (SELECT guild FROM games)"
                " AND guild NOT IN (SELECT guild FROM libraries UNION SELECT guild FROM leagues)"
            )

    async def left_by(self, bot: int) -> dict[int, float]:
        """The servers that have removed this bot, and when that was first seen."""
        sql = "SELECT guild, gone_since FROM servers WHERE bot = ? AND gone_since IS NOT NULL"
        return dict(await self._database.read(sql, bot))
