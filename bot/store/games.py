"""Games and their logs."""

import asyncio
import zlib
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial

from bot.store import results
from bot.store.database import Database, write_rows
from bot.store.records import Entry, Override, Post, Record, Step, Table

_MANY_STEPS = 50
"""More than these would hold up the event loop while they are compressed."""
_IN_CHANNEL = (
    "WHERE channel = ?"
    " ORDER BY status = 'over', json_extract(record, '$.ended') DESC, id DESC LIMIT ?"
)


@dataclass(slots=True)
class Changes:
    """All that one transaction writes beside the table itself."""

    scenario: str | None = None
    entries: list[Entry] = field(default_factory=list)
    overrides: list[Override] = field(default_factory=list)
    posts: list[Post] = field(default_factory=list)
    delivered: int | None = None
    """A post that leaves the outbox."""
    scores: list[results.Score] | None = None
    """How the game has come out; none at all if it has been taken up again."""


class Games:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def next_id(self) -> int:
        rows = await self._database.read("SELECT seq FROM sqlite_sequence WHERE name = 'games'")
        return int(rows[0][0]) + 1 if rows else 1

    async def by_id(self, game: int) -> Table | None:
        return next(iter(await self._tables("WHERE id = ?", game)), None)

    async def as_last_read(self, game: int) -> Table | None:
        """Quicker than `by_id`, and the same unless another program has changed the file."""
        return await self._recall(game, "WHERE id = ?", game)

    async def by_ids(self, games: Iterable[int]) -> dict[int, Table]:
        where = "WHERE id IN (SELECT value FROM json_each(?))"
        return {table.id: table for table in await self._tables(where, str(list(games)))}

    async def in_channel(self, channel: int) -> Table | None:
        return await self._recall(("channel", channel), _IN_CHANNEL, channel, 1)

    async def of_channel(self, channel: int, most: int) -> list[Table]:
        """A channel's unfinished game first, and then those that ended last."""
        return await self._tables(_IN_CHANNEL, channel, most)

    async def on_server(self, server: int) -> list[Table]:
        """A server's unfinished games."""
        return await self._tables("WHERE guild = ? AND status != 'over' ORDER BY id DESC", server)

    async def directory(self, server: int, skip: int, most: int) -> list[Table]:
        """Some of a server's unfinished games: lobbies first, and the newest first of each."""
        where = "WHERE guild = ? AND status != 'over' ORDER BY status, id DESC LIMIT ? OFFSET ?"
        return await self._tables(where, server, most, skip)

    async def rematch_of(self, game: int) -> Table | None:
        """Not one that was closed before it began."""
        where = "WHERE json_extract(record, '$.follows') = ? ORDER BY id DESC LIMIT 1"
        latest = await self._tables(where, game)
        return next((table for table in latest if table.head or table.status != "over"), None)

    async def of_user(self, user: int) -> list[Table]:
        where = "WHERE id IN (SELECT game FROM members WHERE user = ?) ORDER BY id DESC"
        return await self._tables(where, user)

    async def in_play(self, most: int) -> list[tuple[str, int]]:
        """The scenarios that have most unfinished games, each with one of those games."""
        rows = await self._database.read(
            "SELECT scenario, max(id) FROM games WHERE status != 'over' GROUP BY scenario"
            " ORDER BY count(*) DESC LIMIT ?",
            most,
        )
        return list(rows)

    async def count_open(self, server: int, user: int | None) -> tuple[int, int]:
        """How many unfinished games a server has, and how many a person has opened anywhere."""
        [(on_server, opened)] = await self._database.read(
            "SELECT (SELECT count(*) FROM games WHERE guild = ?1 AND status != 'over'),"
            " (SELECT count(*) FROM members CROSS JOIN games ON id = game WHERE user = ?2"
            " AND status != 'over' AND json_extract(record, '$.members[0].user') = ?2)",
            server,
            user,
        )
        return on_server, opened

    async def ids_on_server(self, server: int) -> list[int]:
        rows = await self._database.read("SELECT id FROM games WHERE guild = ?", server)
        return [game for (game,) in rows]

    async def servers(self) -> set[int]:
        return {row[0] for row in await self._database.read("SELECT DISTINCT guild FROM games")}

    async def orphaned(self) -> set[int]:
        sql = "SELECT id FROM games WHERE json_extract(record, '$.orphaned') IS NOT NULL"
        return {game for (game,) in await self._database.read(sql)}

    async def take_up_copy(self) -> list[int]:
        """The unfinished games that came from a backup, and have not been resealed.

        Every copied game gets a new key, since its posts' numbers may have been used since.
        """
        if await self._database.read("SELECT 1 FROM copied LIMIT 1"):
            async with self._database.transaction() as db:
                await db.execute(
                    "UPDATE games SET record = json_set(record, '$.key', lower(hex(randomblob(4))))"
                    " WHERE id IN copied"
                )
                await db.execute(
                    "DELETE FROM copied"
                    " WHERE game NOT IN (SELECT id FROM games WHERE status != 'over')"
                )
        return [game for (game,) in await self._database.read("SELECT game FROM copied")]

    async def mark_resealed(self, game: int) -> None:
        async with self._database.transaction() as db:
            await db.execute("DELETE FROM copied WHERE game = ?", (game,))

    async def due(self, now: float) -> list[int]:
        sql = "SELECT id FROM games WHERE wake_at <= ? ORDER BY wake_at"
        return [game for (game,) in await self._database.read(sql, now)]

    async def next_wake(self) -> float | None:
        sql = "SELECT min(wake_at) FROM games WHERE wake_at IS NOT NULL"
        [(wake_at,)] = await self._database.read(sql)
        return None if wake_at is None else float(wake_at)

    async def any_clocked(self) -> bool:
        return bool(await self._database.read("SELECT 1 FROM games WHERE clocked LIMIT 1"))

    async def scenario(self, digest: str) -> str:
        [(text,)] = await self._database.read("SELECT text FROM scenarios WHERE digest = ?", digest)
        return str(text)

    async def steps(self, game: int, until: int, after: int = 0) -> list[Step]:
        """A stretch of the log, without its events and states."""
        sql = "SELECT record FROM steps WHERE game = ? AND number BETWEEN ? AND ? ORDER BY number"
        rows = await self._database.read(sql, game, after + 1, until)
        return [Step.model_validate_json(record) for (record,) in rows]

    async def entries(self, game: int, numbers: Iterable[int]) -> dict[int, Entry]:
        rows = await self._database.read(
            "SELECT number, record, events, state FROM steps"
            " WHERE game = ? AND number IN (SELECT value FROM json_each(?))",
            game,
            str(list(numbers)),
        )
        return {number: _entry(*stored) for number, *stored in rows}

    async def entry(self, game: int, number: int) -> Entry:
        sql = "SELECT game, record, events, state FROM steps WHERE game = ? AND number = ?"
        read = partial(self._database.read, sql, game, number)
        if (row := await self._database.recent_steps.get((game, number), read)) is None:
            raise KeyError(number)
        return _entry(*row[1:])

    async def overrides(self, game: int) -> list[Override]:
        sql = "SELECT record FROM overrides WHERE game = ? ORDER BY number"
        return [Override.model_validate_json(r) for (r,) in await self._database.read(sql, game)]

    async def save(self, table: Table, changes: Changes, now: float) -> None:
        """Write a move whole, or not at all."""
        with self._database.recent_games.changing(table.id, ("channel", table.channel)):
            await self._write(table, changes, now)

    async def _write(self, table: Table, changes: Changes, now: float) -> None:
        users = [member.user for member in table.members if member.user is not None]
        clocked = table.turn is not None and table.turn.clock_from is not None
        if len(changes.entries) > _MANY_STEPS:
            steps = await asyncio.to_thread(_step_rows, changes.entries)
        else:
            steps = _step_rows(changes.entries)
        async with self._database.transaction(harmless=True) as db:
            if changes.scenario is not None:
                await db.execute(
                    "INSERT OR IGNORE INTO scenarios VALUES (?, ?)",
                    (table.scenario, changes.scenario),
                )
            await db.execute(
                "INSERT INTO games VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9) ON CONFLICT (id) DO"
                " UPDATE SET channel = ?3, status = ?5, blocked = ?6, clocked = ?7, wake_at = ?8,"
                " record = ?9",
                (
                    *(table.id, table.server, table.channel, table.scenario, table.status),
                    *(bool(table.trouble), clocked, table.wake_at, _json(table)),
                ),
            )
            writes: dict[str, Sequence[Sequence[object]]] = {
                "INSERT OR IGNORE INTO members VALUES (?2, ?1)": [(user,) for user in users],
                "INSERT INTO steps VALUES (?, ?, ?, ?, ?)": steps,
                "INSERT INTO overrides VALUES (?, ?, ?)": [
                    (override.number, _json(override)) for override in changes.overrides
                ],
                "INSERT INTO outbox (game, record) VALUES (?, ?)": [
                    (_json(post),) for post in changes.posts
                ],
                "DELETE FROM outbox WHERE game = ? AND id = ?": (
                    [(changes.delivered,)] if changes.delivered else []
                ),
            }
            for sql, rows in writes.items():
                await write_rows(db, sql, [(table.id, *row) for row in rows])
            if changes.scores is not None:
                await results.rewrite(db, table, changes.scores)
            if changes.entries or clocked:
                await db.execute("REPLACE INTO heartbeat VALUES (1, ?)", (now,))

    async def delete(self, table: Table) -> None:
        async with self._database.transaction() as db:
            await db.execute("DELETE FROM games WHERE id = ?", (table.id,))
            await db.execute(
                "DELETE FROM scenarios WHERE digest = ?1"
                " AND NOT EXISTS (SELECT 1 FROM games WHERE scenario = ?1)",
                (table.scenario,),
            )

    async def _recall(self, key: Hashable, where: str, *values: object) -> Table | None:
        read = partial(self._database.read, f"SELECT id, record FROM games {where}", *values)
        row = await self._database.recent_games.get(key, read)
        return Table.model_validate_json(row[1]) if row else None

    async def _tables(self, where: str, *values: object) -> list[Table]:
        rows = await self._database.read(f"SELECT record FROM games {where}", *values)
        return [Table.model_validate_json(record) for (record,) in rows]


def _entry(step: str, events: bytes, state: bytes) -> Entry:
    return Entry(step=Step.model_validate_json(step), events=events, state=zlib.decompress(state))


def _step_rows(entries: Iterable[Entry]) -> list[tuple[int, str, bytes, bytes]]:
    return [(e.step.number, _json(e.step), e.events, zlib.compress(e.state)) for e in entries]


def _json(record: Record) -> str:
    return record.model_dump_json(exclude_defaults=True)
