"""Taking a person out of the words that a game has stored: unsent posts, and its GMs' reasons."""

from collections.abc import Callable

from bot.store.database import Database
from bot.store.records import Override, Post


async def redact(database: Database, game: int, user: int, reword: Callable[[str], str]) -> None:
    async with database.transaction() as db:
        owed = await db.execute_fetchall("SELECT id, record FROM outbox WHERE game = ?", (game,))
        for number, record in owed:
            post = Post.model_validate_json(record)
            post.text, post.why = reword(post.text), reword(post.why)
            post.pings = [other for other in post.pings if other != user]
            await db.execute(
                "UPDATE outbox SET record = ? WHERE id = ?",
                (post.model_dump_json(exclude_defaults=True), number),
            )
        made = await db.execute_fetchall("SELECT record FROM overrides WHERE game = ?", (game,))
        for (record,) in made:
            override = Override.model_validate_json(record)
            override.reason = reword(override.reason)
            await db.execute(
                "UPDATE overrides SET record = ? WHERE game = ? AND number = ?",
                (override.model_dump_json(exclude_defaults=True), game, override.number),
            )
