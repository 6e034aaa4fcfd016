"""Checking and copying a database file, even one in use. All of it blocks."""

import math
import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from bot.store.errors import Damaged, NoRoom, StorageError, explained
from bot.store.schema import COPIED, IDENTITY, require_ours

MEGABYTE = 1_000_000
SPARE = 100 * MEGABYTE
"""What a backup leaves free on the database's disk, so that play goes on."""


class Contents(NamedTuple):
    format: int = 0
    games: int = 0
    unfinished: int = 0
    ever_played: bool = False
    profiles: int = 0

    @property
    def empty(self) -> bool:
        return not (self.ever_played or self.profiles)


class Held(NamedTuple):
    """A game that is owed posts."""

    game: int
    channel: int
    posts: int
    cause: str
    orphaned: bool


def journals(database: Path) -> list[Path]:
    """The files that SQLite keeps beside a database."""
    return [Path(f"{database}-{kind}") for kind in ("wal", "shm", "journal")]


def size(database: Path) -> int:
    return sum(file.stat().st_size for file in (database, *journals(database)) if file.exists())


def shortfall(database: Path, folder: Path, spare: int = SPARE) -> int:
    """How many more bytes a folder needs to take a copy."""
    shared = folder.stat().st_dev == database.stat().st_dev
    return size(database) + (spare if shared else 0) - shutil.disk_usage(folder).free


def examine(database: Path, thoroughly: bool = True) -> Contents:
    """What a database holds. One that is damaged, or not Keryx's, is refused."""
    with _reading(database) as connection:
        return _examine(connection, database, thoroughly)


def held_posts(database: Path) -> list[Held]:
    with _reading(database) as connection:
        rows = connection.execute(
            "SELECT game, channel, count(*), ifnull(json_extract(games.record, '$.trouble'), ''),"
            " json_extract(games.record, '$.orphaned') IS NOT NULL"
            " FROM outbox JOIN games ON games.id = game GROUP BY game"
        )
        return [Held(*row) for row in rows]


def back_up(database: Path, copy: Path) -> Contents:
    """Copy a database as it stood at one moment. The copy is named only once it is checked."""
    if os.path.lexists(copy):
        raise StorageError(f"{copy} already exists. Choose a new name for the backup.")
    with draft(database, copy) as (partial, contents):
        partial.replace(copy)
    return contents


@contextmanager
def draft(database: Path, copy: Path, at_rest: bool = False) -> Iterator[tuple[Path, Contents]]:
    """A checked copy that knows it is one, under a passing name beside `copy`."""
    with _reading(database, at_rest) as source:
        _examine(source, database, thoroughly=False)
        require_room(database, copy.parent, spare=0 if at_rest else SPARE)
        handle, name = tempfile.mkstemp(".partial", f"{copy.name}.", copy.parent)
        os.close(handle)
        try:
            with (
                explained(f"{database} could not be copied, as"),
                closing(sqlite3.connect(name, isolation_level=None)) as target,
            ):
                target.execute("PRAGMA fullfsync = ON")
                source.backup(target)
                target.execute("PRAGMA journal_mode = DELETE").fetchall()
                if (contents := _examine(target, database, thoroughly=True)).format:
                    target.executescript(
                        f"{COPIED}; INSERT OR IGNORE INTO copied SELECT id FROM games"
                    )
            source.close()  # Windows replaces no file that is open
            yield Path(name), contents
        finally:
            for file in Path(name), *journals(Path(name)):
                file.unlink(missing_ok=True)


@contextmanager
def _reading(database: Path, at_rest: bool = False) -> Iterator[sqlite3.Connection]:
    """A file at rest is read without writing anything beside it, so a read-only disk will do."""
    if not database.is_file():
        raise StorageError(f"There is no database at {database.absolute()}.")
    alone = at_rest and not any(file.exists() for file in journals(database))
    address = f"{database.resolve().as_uri()}?mode=ro&immutable={alone:d}"
    with (
        explained(f"{database} cannot be read, as"),
        closing(sqlite3.connect(address, uri=True)) as connection,
    ):
        yield connection


def _examine(connection: sqlite3.Connection, name: Path, thoroughly: bool) -> Contents:
    [(version, owner, tables)] = connection.execute(IDENTITY)
    require_ours(name, owner, tables)
    if not tables:
        return Contents()
    if thoroughly and not _sound(connection):
        raise Damaged(f"{name} is damaged. Use keryx restore, with a backup that is not.")
    [counts] = connection.execute(
        "SELECT count(*), count(*) FILTER (WHERE status != 'over'),"
        " EXISTS (SELECT 1 FROM sqlite_sequence WHERE name = 'games'),"
        " (SELECT count(*) FROM profiles) FROM games"
    )
    return Contents(version, *counts)


def _sound(connection: sqlite3.Connection) -> bool:
    flaws = (
        "SELECT 1 FROM pragma_integrity_check WHERE integrity_check != 'ok'",
        "SELECT 1 FROM pragma_foreign_key_check",
        "SELECT 1 FROM games WHERE NOT json_valid(record)",
        "SELECT 1 FROM steps WHERE NOT json_valid(record)",
    )
    return not any(connection.execute(f"{sql} LIMIT 1").fetchall() for sql in flaws)


def require_room(database: Path, folder: Path, spare: int = SPARE) -> None:
    if not folder.is_dir():
        raise StorageError(f"There is no folder {folder}. Make it, or choose another.")
    if (short := shortfall(database, folder, spare)) > 0:
        raise NoRoom(
            f"There is no room in {folder} for a copy of the database. Free"
            f" {math.ceil(short / MEGABYTE):,} MB, or use another disk."
        )
