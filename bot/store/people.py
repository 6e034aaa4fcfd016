"""People's own settings."""

from bot.store.database import Database
from bot.store.records import Profile


class People:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def profile(self, user: int) -> Profile:
        rows = await self._database.read("SELECT record FROM profiles WHERE user = ?", user)
        return Profile.model_validate_json(rows[0][0]) if rows else Profile()

    async def save(self, user: int, profile: Profile) -> None:
        async with self._database.transaction() as db:
            await db.execute(
                "REPLACE INTO profiles VALUES (?, ?)", (user, profile.model_dump_json())
            )

    async def forget(self, user: int) -> None:
        async with self._database.transaction() as db:
            await db.execute("DELETE FROM profiles WHERE user = ?", (user,))
            await db.execute("DELETE FROM members WHERE user = ?", (user,))
        await self._database.scrub()
