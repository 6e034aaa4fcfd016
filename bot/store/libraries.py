"""The scenarios that each server keeps. A game has its own copy, and never reads these."""

from bot.store.database import Database
from bot.store.records import Listing


class Libraries:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def listings(self, server: int) -> list[Listing]:
        rows = await self._database.read("SELECT record FROM libraries WHERE guild = ?", server)
        return [Listing.model_validate_json(record) for (record,) in rows]

    async def text(self, server: int, scenario: str) -> str | None:
        sql = "SELECT text FROM libraries WHERE guild = ? AND id = ?"
        return next((text for (text,) in await self._database.read(sql, server, scenario)), None)

    async def keep(self, server: int, listing: Listing, text: str, instead_of: str = "") -> None:
        async with self._database.transaction() as db:
            await db.execute(
                "DELETE FROM libraries WHERE guild = ? AND id = ?", (server, instead_of)
            )
            await db.execute(
                "INSERT INTO libraries VALUES (?, ?, ?, ?)",
                (server, listing.id, listing.model_dump_json(exclude_defaults=True), text),
            )

    async def remove(self, server: int, scenario: str) -> None:
        async with self._database.transaction() as db:
            await db.execute("DELETE FROM libraries WHERE guild = ? AND id = ?", (server, scenario))

    async def clear(self, server: int) -> None:
        async with self._database.transaction() as db:
            await db.execute("DELETE FROM libraries WHERE guild = ?", (server,))
