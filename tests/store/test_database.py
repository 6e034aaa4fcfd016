import sqlite3
from contextlib import closing

import pytest

from bot.store import Store, schema
from bot.store import database as module
from bot.store.copies import back_up
from bot.store.errors import StorageError
from bot.store.records import Profile
from bot.store.schema import MIGRATIONS


@pytest.fixture
async def store(database, monkeypatch):
    monkeypatch.setattr(module, "BUSY_SECONDS", 0.01)
    store = Store(database)
    await store.database.open()
    yield store
    await store.database.close()


def run(path, sql):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(sql).fetchall()


async def test_a_new_database_is_versioned_and_in_wal_mode(store, database):
    assert run(database, "PRAGMA user_version") == [(len(MIGRATIONS),)]
    assert run(database, "PRAGMA journal_mode") == [("wal",)]


async def test_a_later_migration_runs_once_and_keeps_the_data(store, monkeypatch):
    await store.people.save(1, Profile(zone="Asia/Tokyo"))
    monkeypatch.setattr(schema, "MIGRATIONS", [*MIGRATIONS, "CREATE TABLE later (x)"])
    for _ in range(2):
        await store.database.close()
        await store.database.open()
    assert await store.database.read("SELECT * FROM later") == []
    assert (await store.people.profile(1)).zone == "Asia/Tokyo"


async def test_a_migration_that_fails_changes_nothing(store, database, monkeypatch):
    await store.database.close()
    monkeypatch.setattr(schema, "MIGRATIONS", [*MIGRATIONS, "DROP TABLE profiles; NONSENSE"])
    with pytest.raises(sqlite3.OperationalError):
        await store.database.open()
    assert run(database, "SELECT * FROM profiles") == []
    assert run(database, "PRAGMA user_version") == [(len(MIGRATIONS),)]


@pytest.mark.parametrize(
    ("sql", "cause"),
    [
        ("PRAGMA user_version = 999", "newer version"),
        ("CREATE TABLE recipes (x)", "another program"),
    ],
)
async def test_a_database_that_is_not_ours_to_read_is_refused_untouched(database, sql, cause):
    run(database, sql)
    before = database.read_bytes()
    with pytest.raises(StorageError, match=cause):
        await Store(database).database.open()
    assert database.read_bytes() == before


async def test_a_file_that_is_no_database_is_refused(database):
    database.write_text("Go, tell the Spartans. " * 50)
    with pytest.raises(StorageError, match="not a database"):
        await Store(database).database.open()


async def test_a_locked_database_refuses_writes_until_it_is_free(store, database):
    with closing(sqlite3.connect(database)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(StorageError, match="locked"):
            await store.people.save(1, Profile(by_dm=True))
        assert not (await store.people.profile(1)).by_dm
    await store.people.save(1, Profile(by_dm=True))
    assert (await store.people.profile(1)).by_dm


async def test_a_full_disk_refuses_the_whole_transaction(store):
    async def write_too_much():
        async with store.database.transaction() as db:
            await db.execute("PRAGMA max_page_count = 1")
            await db.execute("INSERT INTO profiles VALUES (1, '{}')")
            await db.execute("INSERT INTO profiles VALUES (2, zeroblob(1000000))")

    with pytest.raises(StorageError, match="disk is full"):
        await write_too_much()
    assert await store.database.read("SELECT * FROM profiles") == []


async def test_a_backup_holds_what_is_still_in_the_write_ahead_log(store, database, tmp_path):
    await store.people.save(7, Profile())
    back_up(database, copy := tmp_path / "copy.db")
    assert run(copy, "SELECT user FROM profiles") == [(7,)]
    with pytest.raises(StorageError, match="already exists"):
        back_up(database, copy)
    with pytest.raises(StorageError, match="no database"):
        back_up(tmp_path / "missing.db", tmp_path / "other.db")
