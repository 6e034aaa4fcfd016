"""Posts that are owed to a channel, and where the delivered ones went."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.store.database import Database, write_rows
from bot.store.records import Post


class Owed(NamedTuple):
    id: int
    game: int
    parts_sent: int
    post: Post


class Sent(NamedTuple):
    """A message of a step's story, or of its afterword: the turn in brief, or the verdict."""

    step: int
    afterword: bool
    channel: int
    message: int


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

    async def mark_sent(self, owed: Owed, parts: int, channel: int, message: int | None) -> None:
        """Count the parts of a post that have gone, and note where the latest is."""
        async with self._database.transaction(harmless=True) as db:
            await db.execute("UPDATE outbox SET parts_sent = ? WHERE id = ?", (parts, owed.id))
            await write_rows(db, _NOTE, _notes(owed, channel, [message] if message else []))

    async def remove(self, owed: Owed, channel: int = 0, messages: Sequence[int] = ()) -> None:
        """Strike a post off. A story with no message is noted too, for the steps that it took."""
        if owed.post.kind == "story" and not messages:
            messages = [0]
        async with self._database.transaction(harmless=True) as db:
            await db.execute("DELETE FROM outbox WHERE id = ?", (owed.id,))
            await write_rows(db, _NOTE, _notes(owed, channel, messages))

    async def told(self, game: int, steps: Sequence[int]) -> list[Sent]:
        """The messages of each post that ended with one of these steps, or told it on the way."""
        rows = await self._database.read(
            "SELECT DISTINCT last_step, afterword, channel, message FROM told, json_each(?)"
            " WHERE game = ? AND message AND value BETWEEN first_step AND last_step"
            " ORDER BY last_step, message",
            str(list(steps)),
            game,
        )
        return [Sent(step, bool(afterword), *where) for step, afterword, *where in rows]

    async def stories(self, game: int) -> list[tuple[int, int]]:
        """The first and last step of every story, sent or owed."""
        rows = await self._database.read(
            "SELECT first_step, last_step FROM told WHERE game = ?1 AND NOT afterword UNION"
            " SELECT json_extract(record, '$.steps[0]'), json_extract(record, '$.steps[#-1]')"
            " FROM outbox WHERE game = ?1 AND json_extract(record, '$.kind') = 'story'",
            game,
        )
        return list(rows)


_NOTE = "REPLACE INTO told VALUES (?, ?, ?, ?, ?, ?)"


def _notes(owed: Owed, channel: int, messages: Sequence[int]) -> list[tuple[int, ...]]:
    kind, steps = owed.post.kind, owed.post.steps
    if kind not in {"story", "summary", "verdict"}:
        return []
    return [(owed.game, steps[0], steps[-1], channel, sent, kind != "story") for sent in messages]
