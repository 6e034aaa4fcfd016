"""Why the database cannot be used, in words for a player or a host."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from rules.core import Refusal


class StorageError(Refusal):
    """The database could not be used, and nothing in it changed."""


class Locked(StorageError):
    """Another program holds the database, which usually passes."""


class Damaged(StorageError):
    """The file cannot be read as a database."""


class NoRoom(StorageError):
    """The disk is too full."""


_CAUSES = {
    sqlite3.SQLITE_FULL: (NoRoom, "the host's disk is full. Ask the host to free some space"),
    sqlite3.SQLITE_IOERR: (
        StorageError,
        "the host's disk is full or failing. Ask the host to check it",
    ),
    sqlite3.SQLITE_BUSY: (Locked, "another program has locked it. Try again in a moment"),
    sqlite3.SQLITE_LOCKED: (Locked, "another program has locked it. Try again in a moment"),
    sqlite3.SQLITE_READONLY: (
        StorageError,
        "it is read-only. The host should check who owns the file and its folder",
    ),
    sqlite3.SQLITE_CANTOPEN: (
        StorageError,
        "its file cannot be opened. The host should check the path and owner",
    ),
    sqlite3.SQLITE_NOTADB: (
        Damaged,
        "the file is not a database. The host should check the path, or use keryx restore",
    ),
    sqlite3.SQLITE_CORRUPT: (Damaged, "the file is damaged. The host should use keryx restore"),
}


@contextmanager
def explained(
    sentence: str = "Nothing was changed: the database is out of use, as",
) -> Iterator[None]:
    """Finish the sentence with the cause of any error that is the host's and not a bug."""
    try:
        yield
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code not in _CAUSES:
            raise
        kind, cause = _CAUSES[code]
        raise kind(f"{sentence} {cause}.") from None
