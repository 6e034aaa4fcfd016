"""The SQLite file: opening, migrating and transactions."""

import asyncio
import logging
from collections.abc import AsyncIterator, Sequence
from contextlib import ExitStack, asynccontextmanager
from pathlib import Path
from typing import Any

import aiosqlite

from bot.store import schema
from bot.store.backups import Backups
from bot.store.errors import StorageError, explained
from bot.store.recent import Recent

log = logging.getLogger(__name__)

# At DEBUG it logs every query's parameters, which hold dice secrets and hands.
logging.getLogger("aiosqlite").setLevel(logging.INFO)

BUSY_SECONDS = 2.0
_ROWS_KEPT = 256


async def write_rows(db: aiosqlite.Connection, sql: str, rows: Sequence[Sequence[object]]) -> None:
    """An open cursor resets its statement when collected, even if another is then running it."""
    if rows:
        cursor = await db.executemany(sql, rows)
        await cursor.close()


class Database:
    """One connection writes, a transaction at a time; another reads, and never waits for it."""

    def __init__(self, path: Path, backups: Backups | None = None) -> None:
        self.path = path
        self._backups = backups or Backups(path)
        self._connections: list[aiosqlite.Connection] = []
        self._writing = asyncio.Lock()

    async def open(self) -> None:
        self.recent_games, self.recent_steps = Recent(_ROWS_KEPT), Recent(_ROWS_KEPT)
        self._backups.drop_stale_log()
        try:
            with explained():
                self._writer = await self._connect()
                await self._migrate()
                self._reader = await self._connect()
        except BaseException:
            await self.close()
            raise

    async def close(self) -> None:
        while self._connections:
            await self._connections.pop().close()

    async def read(self, sql: str, *values: object) -> Sequence[Any]:
        self._require_open()
        with explained():
            return list(await self._reader.execute_fetchall(sql, values))

    @asynccontextmanager
    async def transaction(self, harmless: bool = False) -> AsyncIterator[aiosqlite.Connection]:
        """Unless it is `harmless` to the rows that were read lately, they are forgotten."""
        async with self._writing:
            self._require_open()
            with explained(), ExitStack() as changes:
                for recent in () if harmless else (self.recent_games, self.recent_steps):
                    changes.enter_context(recent.changing())
                try:
                    await self._writer.execute("BEGIN IMMEDIATE")
                    yield self._writer
                    await self._writer.commit()
                except BaseException:
                    await self._writer.rollback()
                    raise

    async def scrub(self) -> None:
        """Empty the write-ahead log, which still holds old versions of rows."""
        async with self._writing:
            with explained():
                await self._writer.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")

    def _require_open(self) -> None:
        if len(self._connections) < 2:
            raise StorageError("Keryx is stopping, so nothing was done. Try again in a minute.")

    async def _connect(self) -> aiosqlite.Connection:
        connection = await aiosqlite.connect(self.path, isolation_level=None, timeout=BUSY_SECONDS)
        self._connections.append(connection)
        # Deleted rows are overwritten, so that `/me forget` leaves nothing in the file.
        # Without fullfsync, a commit on macOS does not survive a power cut.
        await connection.executescript(
            "PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON;"
            " PRAGMA fullfsync = ON"
        )
        return connection

    async def _migrate(self) -> None:
        [(version, owner, tables)] = await self._writer.execute_fetchall(schema.IDENTITY)
        schema.require_readable(self.path, version)
        schema.require_ours(self.path, owner, tables)
        if tables and version < len(schema.MIGRATIONS):
            backup = await asyncio.to_thread(self._backups.make, "upgrade")
            log.info("Upgrading the database. It is backed up as it was in %s", backup)
        await self._writer.execute_fetchall("PRAGMA journal_mode = WAL")
        for number, script in enumerate(schema.MIGRATIONS[version:], version + 1):
            await self._writer.executescript(
                f"BEGIN IMMEDIATE; {script}; PRAGMA application_id = {schema.APPLICATION_ID};"
                f" PRAGMA user_version = {number}; COMMIT"
            )
