"""Posts that are owed to a channel, and where the delivered ones went."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.store.database import Database
from bot.store.records import Post


class Owed(NamedTuple):
    id: int
    game: int
    parts_sent: int
    post: Post


class Outbox:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def channels(self, blocked: bool = False) -> list[int]:
        """The channels that are owed posts, and that are or are not known to refuse them."""
        rows = await self._database.read(
            "SELECT DISTINCT channel FROM outbox CROSS JOIN games ON games.id = game"
            " WHERE blocked = ?",
            blocked,
        )
        return [channel for (channel,) in rows]

    async def first(self, channel: int, count: int) -> list[Owed]:
        """A channel's next posts. A replay lets all others go first."""
        rows = await self._database.read(
            "SELECT outbox.id, game, parts_sent, outbox.record FROM games CROSS JOIN outbox"
            " ON games.id = game WHERE channel = ?"
            " ORDER BY json_extract(outbox.record, '$.kind') = 'finale', outbox.id LIMIT ?",
            channel,
            count,
        )
        return [Owed(id_, game, sent, Post.model_validate_json(r)) for id_, game, sent, r in rows]

    async def holds_more(self, owed: Owed) -> bool:
        sql = "SELECT 1 FROM outbox WHERE game = ? AND id > ? LIMIT 1"
        return bool(await self._database.read(sql, owed.game, owed.id))

    async def mark_sent(self, owed: Owed, parts: int) -> None:
        async with self._database.transaction() as db:
            await db.execute("UPDATE outbox SET parts_sent = ? WHERE id = ?", (parts, owed.id))

    async def remove(self, owed: Owed, told_in: tuple[int, int] | None = None) -> None:
        """Strike a post off. `told_in` is the channel and message where its story begins."""
        async with self._database.transaction() as db:
            await db.execute("DELETE FROM outbox WHERE id = ?", (owed.id,))
            if told_in:
                steps = owed.post.steps
                await db.execute(
                    "REPLACE INTO told VALUES (?, ?, ?, ?, ?)",
                    (owed.game, steps[0], steps[-1], *told_in),
                )

    async def told(self, game: int, steps: Sequence[int]) -> list[tuple[int, int, int]]:
        """The last step, channel and message of each post that told any of these steps."""
        rows = await self._database.read(
            "SELECT DISTINCT last_step, channel, message FROM told, json_each(?)"
            " WHERE game = ? AND value BETWEEN first_step AND last_step"
            " ORDER BY last_step, message",
            str(list(steps)),
            game,
        )
        return list(rows)
