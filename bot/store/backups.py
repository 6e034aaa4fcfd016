"""The backups that Keryx makes by itself, and putting one back. All of it blocks."""

import re
import shutil
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from bot.store import copies, schema
from bot.store.copies import Contents
from bot.store.errors import Damaged, NoRoom, StorageError

EVERY = timedelta(hours=6)
KEPT_DAYS = 7
"""Also how long someone who has asked to be forgotten stays in a backup."""

_STAMP = "%Y-%m-%d-%H%M%S"


class Backup(NamedTuple):
    made: datetime
    path: Path


class Backups:
    """One database's folder of backups. It touches no file there that it did not name."""

    def __init__(
        self,
        database: Path,
        folder: Path | None = None,
        clock: Callable[[], datetime] = lambda: datetime.now(UTC),
    ) -> None:
        self.database = database
        self.folder = folder or database.with_name(f"{database.stem}-backups")
        self._clock = clock

    def kept(self) -> list[Backup]:
        """Oldest first."""
        return [file for file in self._files() if file.path.suffix == ".db"]

    def make(self, occasion: str) -> Path:
        path = self._name(occasion)
        copies.back_up(self.database, path)
        return path

    def keep_up(self) -> Path | None:
        """Make the backup that is due, if one is, at the cost of the oldest if room is short."""
        now = self._clock()
        if any(now - EVERY < backup.made <= now for backup in self.kept()):
            return None
        # A database that was lost and begun again must not push out the backups of the real one.
        if not copies.examine(self.database, thoroughly=False).ever_played:
            return None
        while True:
            try:
                return self.make("scheduled")
            except NoRoom:
                spare = self.kept()[:-1]
                freed = sum(backup.path.stat().st_size for backup in spare)
                if freed <= 0 or freed < copies.shortfall(self.database, self.folder):
                    raise
                spare[0].path.unlink()

    def expire(self, but_the_last: bool) -> None:
        """Delete what would pass `KEPT_DAYS` within the hour."""
        oldest = self._clock() - timedelta(days=KEPT_DAYS, hours=-1)
        last = self.kept()[-1:] if but_the_last else []
        days = {backup.made.date(): backup for backup in self._scheduled()}
        thinned = [
            backup
            for backup in self._scheduled()
            if backup.made < self._clock() - timedelta(days=1) and backup not in days.values()
        ]
        for file in self._files():
            if (file.made <= oldest or file in thinned) and file not in last:
                file.path.unlink(missing_ok=True)

    def restore(self, backup: Path) -> tuple[Contents, Path | None]:
        """Put a backup in the database's place, and say where the old database went."""
        with copies.draft(backup, self.database, at_rest=True) as (partial, contents):
            if contents.empty:
                raise StorageError(f"{backup} holds no games. Choose another backup.")
            schema.require_readable(backup, contents.format)
            replaced = self._set_aside() if self.database.exists() else None
            partial.replace(self.database)
        for journal in copies.journals(self.database):
            journal.unlink(missing_ok=True)
        return contents, replaced

    def drop_stale_log(self) -> None:
        """A copy put back by hand may lie beside the old database's log, which would ruin it."""
        log, index, _ = copies.journals(self.database)
        if log.exists() and self.database.is_file():
            with self.database.open("rb") as file:
                keeps_no_log = file.read(20)[18:] == b"\1\1"
            if keeps_no_log:
                shutil.move(log, f"{self._name('replaced')}-wal")
                index.unlink(missing_ok=True)

    def _set_aside(self) -> Path | None:
        self.drop_stale_log()
        try:
            if copies.examine(self.database, thoroughly=False).empty:
                return None
            return self.make("replaced")
        except Damaged:
            path = self._name("replaced").with_suffix(".damaged")
            olds, news = ([file, *copies.journals(file)] for file in (self.database, path))
            for old, new in zip(olds, news, strict=True):
                if old.exists():
                    shutil.move(old, new)
            return path

    def _name(self, occasion: str) -> Path:
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        made, taken = self._clock().replace(microsecond=0), {file.made for file in self._files()}
        while made in taken:
            made += timedelta(seconds=1)
        return self.folder / f"{self.database.stem}-{made:{_STAMP}}-{occasion}.db"

    def _scheduled(self) -> list[Backup]:
        return [backup for backup in self.kept() if backup.path.stem.endswith("-scheduled")]

    def _files(self) -> list[Backup]:
        ours = re.compile(
            rf"{re.escape(self.database.stem)}-(\d{{4}}-\d\d-\d\d-\d{{6}})"
            r"-(scheduled|upgrade|replaced)\."
        )
        return sorted(
            Backup(datetime.strptime(named[1], _STAMP).replace(tzinfo=UTC), path)
            for path in self.folder.glob("*")
            if (named := ours.match(path.name))
        )
