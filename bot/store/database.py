"""The SQLite file: opening, migrating, transactions and backups."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, closing, contextmanager
from pathlib import Path
from typing import Any

import aiosqlite

from bot.store.schema import APPLICATION_ID, MIGRATIONS
from rules.core import Refusal

# At DEBUG it logs every query's parameters, which hold dice secrets and hands.
logging.getLogger("aiosqlite").setLevel(logging.INFO)

BUSY_SECONDS = 2.0

_CAUSES = {
    sqlite3.SQLITE_FULL: "the host's disk is full. Ask the host to free some space",
    sqlite3.SQLITE_IOERR: "the host's disk is full or failing. Ask the host to check it",
    sqlite3.SQLITE_BUSY: "another program has locked it. Try again in a moment",
    sqlite3.SQLITE_LOCKED: "another program has locked it. Try again in a moment",
    sqlite3.SQLITE_READONLY: "it is read-only. The host should check who owns the file",
    sqlite3.SQLITE_CANTOPEN: "its file cannot be opened. The host should check the path and owner",
    sqlite3.SQLITE_NOTADB: "the file is not a database. The host should check the path",
    sqlite3.SQLITE_CORRUPT: "the file is damaged. The host should restore a backup",
}


class StorageError(Refusal):
    """The database could not be used, and nothing in it changed."""


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        cause = _CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
        if cause is None:
            raise
        raise StorageError(
            f"Nothing was changed: the database is out of use, as {cause}."
        ) from None


class Database:
    """One connection writes, a transaction at a time; another reads, and never waits for it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._connections: list[aiosqlite.Connection] = []
        self._writing = asyncio.Lock()

    async def open(self) -> None:
        try:
            with _explained():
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
        with _explained():
            return list(await self._reader.execute_fetchall(sql, values))

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[aiosqlite.Connection]:
        async with self._writing:
            with _explained():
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
            with _explained():
                await self._writer.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")

    async def _connect(self) -> aiosqlite.Connection:
        connection = await aiosqlite.connect(self.path, isolation_level=None, timeout=BUSY_SECONDS)
        self._connections.append(connection)
        # Deleted rows are overwritten, so that `/me forget` leaves nothing in the file.
        await connection.executescript(
            "PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON"
        )
        return connection

    async def _migrate(self) -> None:
        [(version, owner, tables)] = await self._writer.execute_fetchall(
            "SELECT user_version, application_id, (SELECT count(*) FROM sqlite_schema)"
            " FROM pragma_user_version, pragma_application_id"
        )
        if version > len(MIGRATIONS):
            raise StorageError(
                f"{self.path} was written by a newer version of Keryx (format {version}; this one"
                f" reads up to {len(MIGRATIONS)}). Upgrade Keryx, or restore an older backup."
            )
        if tables and owner != APPLICATION_ID:
            raise StorageError(f"{self.path} is another program's database. Choose another path.")
        await self._writer.execute_fetchall("PRAGMA journal_mode = WAL")
        for number, script in enumerate(MIGRATIONS[version:], version + 1):
            await self._writer.executescript(
                f"BEGIN IMMEDIATE; {script}; PRAGMA application_id = {APPLICATION_ID};"
                f" PRAGMA user_version = {number}; COMMIT"
            )


def back_up(database: Path, copy: Path) -> None:
    """Copy a database, even one in use, as it stood at one moment."""
    if not database.is_file():
        raise StorageError(f"There is no database at {database}. Set KERYX_DATABASE to its path.")
    if copy.exists():
        raise StorageError(f"{copy} already exists. Choose a new name for the backup.")
    partial = copy.with_name(f"{copy.name}.partial")
    partial.touch(mode=0o600)
    try:
        with (
            _explained(),
            closing(sqlite3.connect(database)) as source,
            closing(sqlite3.connect(partial)) as target,
        ):
            source.backup(target)
        partial.replace(copy)
    finally:
        partial.unlink(missing_ok=True)
