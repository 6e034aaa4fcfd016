import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from bot.store import Store, copies
from bot.store.backups import KEPT_DAYS, Backups
from bot.store.errors import Damaged, NoRoom, StorageError
from bot.store.records import Profile
from tests.cli.keryx import keryx, refusal

RELEASE_1 = Path(__file__).parent / "release-1.db"


@pytest.fixture(autouse=True)
def installed(database, monkeypatch):
    shutil.copy(RELEASE_1, database)
    monkeypatch.chdir(database.parent)
    monkeypatch.setenv("KERYX_DATABASE", str(database))


class Calendar:
    def __init__(self, database):
        self.now = datetime(2027, 1, 1, tzinfo=UTC)
        self.backups = Backups(database, clock=lambda: self.now)

    def run(self, hours, step=6):
        for _ in range(hours // step):
            self.now += timedelta(hours=step)
            self.backups.keep_up()
            self.backups.expire(but_the_last=True)

    @property
    def ages(self):
        return [(self.now - backup.made) / timedelta(hours=1) for backup in self.backups.kept()]


def run(path, sql):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(sql).fetchall()


def damage(path):
    """Blank a page of the log, which opening the file does not notice."""
    [(page,)] = run(path, "SELECT rootpage FROM sqlite_schema WHERE name = 'steps'")
    [(size,)] = run(path, "PRAGMA page_size")
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(bytes(size))


def disk_of(monkeypatch, capacity, folder):
    def usage(_):
        used = sum(file.stat().st_size for file in folder.glob("*"))
        return shutil._ntuple_diskusage(capacity, used, capacity - used)

    monkeypatch.setattr(shutil, "disk_usage", usage)


def test_a_backup_is_one_private_file_and_spares_its_neighbours(tmp_path):
    (partial := tmp_path / "copy.db.partial").write_text("mine")
    assert "4 games (4 unfinished)" in keryx("backup", "copy.db")
    assert partial.read_text() == "mine"
    assert sorted(file.name for file in tmp_path.glob("copy*")) == ["copy.db", partial.name]
    assert (tmp_path / "copy.db").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (Path.unlink, "no database"),
        (lambda path: path.write_bytes(b""), "empty database"),
        (lambda path: path.write_bytes(b"hoplite " * 999), "not a database"),
        (lambda path: path.write_bytes(path.read_bytes()[:50_000]), "damaged"),
        (damage, "damaged"),
        (lambda path: run(path, "UPDATE steps SET record = '{' WHERE number = 2"), "damaged"),
        (lambda path: run(path, "PRAGMA application_id = 7"), "another program"),
    ],
)
def test_a_bad_database_is_neither_backed_up_nor_restored(database, tmp_path, spoil, cause):
    shutil.copy(database, bad := tmp_path / "bad.db")
    spoil(bad)
    before = database.read_bytes()
    assert str(bad) in refusal("restore", bad)
    assert database.read_bytes() == before
    spoil(database)
    assert cause in refusal("backup", "copy.db")
    assert not [*tmp_path.glob("copy*"), *tmp_path.glob("*partial*")]


def test_a_backup_with_nowhere_to_go_is_refused(tmp_path, monkeypatch):
    assert "no folder" in refusal("backup", "missing/copy.db")
    assert "is a folder" in refusal("backup", tmp_path)
    disk_of(monkeypatch, copies.SPARE, tmp_path)
    assert "no room" in refusal("backup", "copy.db")


def test_a_restore_keeps_what_it_replaces_and_can_be_taken_back(database):
    assert "no backups" in refusal("restore")
    keryx("backup", "copy.db")
    run(database, "INSERT INTO profiles VALUES (777, '{}')")
    assert "Restored 4 games" in keryx("restore", "copy.db")
    assert not run(database, "SELECT 1 FROM profiles WHERE user = 777")
    keryx("restore", keryx("restore").splitlines()[1])
    assert run(database, "SELECT 1 FROM profiles WHERE user = 777")


def test_a_restore_marks_any_copy_and_sets_a_damaged_database_aside(database):
    shutil.copy(database, "snapshot.db")
    damage(database)
    damaged = database.read_bytes()
    _, replaced = Backups(database).restore(Path("snapshot.db"))
    assert replaced.read_bytes() == damaged
    assert run(database, "SELECT count(*) FROM copied") == [(4,)]
    assert Path("snapshot.db").read_bytes() == RELEASE_1.read_bytes()


def test_a_newer_versions_backup_is_not_restored():
    keryx("backup", "copy.db")
    run("copy.db", "PRAGMA user_version = 999")
    assert "newer version" in refusal("restore", "copy.db")


async def test_a_copy_put_back_beside_the_old_log_is_read_without_it(database):
    store, log = Store(database), Path(f"{database}-wal")
    await store.database.open()
    copies.back_up(database, Path("copy.db"))
    await store.people.save(777, Profile(by_dm=True))
    shutil.copy(log, "stale")
    await store.database.close()
    shutil.copy("stale", log)
    shutil.copy("copy.db", database)
    await store.database.open()
    found = await store.people.profile(777), await store.games.take_up_copy()
    await store.database.close()
    assert found == (Profile(), [1, 2, 3, 4])


async def test_an_upgrade_is_backed_up_first_and_is_no_restore(database):
    store = Store(database)
    for _ in range(2):
        await store.database.open()
        found = await store.games.take_up_copy(), await store.database.read("PRAGMA fullfsync")
        await store.database.close()
        assert found == ([], [(1,)])
    [backup] = Backups(database).kept()
    assert copies.examine(backup.path)[:2] == (1, 4)


async def test_there_is_no_upgrade_without_room_for_its_backup(database, tmp_path, monkeypatch):
    disk_of(monkeypatch, 0, tmp_path)
    with pytest.raises(StorageError, match="no room"):
        await Store(database).database.open()
    assert run(database, "PRAGMA user_version") == [(1,)]


def test_backups_thin_out_and_expire_and_other_files_stay(database):
    calendar = Calendar(database)
    calendar.backups.make("upgrade")
    shutil.copy(database, mine := calendar.backups.folder / "keryx-2020-01-01-000000-mine.db")
    calendar.run(hours=6, step=1)
    assert calendar.ages == [6, 0]
    calendar.run(hours=(KEPT_DAYS + 1) * 24 - 6)
    assert calendar.ages == [150, 126, 102, 78, 54, 30, 24, 18, 12, 6, 0]
    assert mine.exists()


def test_the_last_backup_outlives_a_database_that_is_lost_or_damaged(database):
    calendar = Calendar(database)
    calendar.run(hours=6)
    damage(database)
    with pytest.raises(Damaged):
        calendar.run(hours=6)
    database.write_bytes(b"")
    calendar.run(hours=30 * 24, step=240)
    [backup] = calendar.backups.kept()
    assert copies.examine(backup.path).games == 4
    calendar.backups.expire(but_the_last=False)
    assert calendar.ages == []


def test_the_oldest_backups_make_room_but_never_in_vain(database, monkeypatch):
    calendar, size = Calendar(database), database.stat().st_size
    disk_of(monkeypatch, copies.SPARE + 3.5 * size, calendar.backups.folder)
    calendar.run(hours=30)
    assert calendar.ages == [12, 6, 0]
    disk_of(monkeypatch, copies.SPARE + 1.5 * size, calendar.backups.folder)
    with pytest.raises(NoRoom):
        calendar.run(hours=6)
    assert calendar.ages == [18, 12, 6]
