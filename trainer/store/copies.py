"""The automatic copies of a store: whole SQLite files in a folder of their own."""

import re
import sqlite3
import time
from contextlib import closing, suppress
from datetime import date
from pathlib import Path
from typing import NamedTuple

from content.i18n import _
from trainer.store.classes import Classes
from trainer.store.database import Database
from trainer.store.errors import NoRoom, StoreDamaged
from trainer.store.learners import erase, removed_ids
from trainer.store.metadata import Metadata
from trainer.store.migrate import MIGRATIONS, format_of, migrate
from trainer.store.sqlite import Sqlite, damaged
from trainer.store.stamps import new_id

DAILY_COPIES = 5
UPGRADE_COPIES = 2
LONGEST_COPYING = 600  # seconds; an older claim was left by a process that died
KEEPER_AWAY = 7  # days without a copy of a shared database, after which another computer takes over

# Numbered, because a clock that was wrong for a day must not decide which copy is the newest.
_NAME = re.compile(r"(\d+)-(\d{4}-\d\d-\d\d)(-before-upgrade)?\.sqlite3")


class Copy(NamedTuple):
    number: int
    day: str
    before_upgrade: bool
    path: Path


class Copies:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        # Left by a daily copy that found damage which play had not yet run into.
        self.damage_mark = folder / "damage-found"

    @classmethod
    def beside(cls, store_file: Path) -> "Copies":
        return cls(store_file.with_name(f"{store_file.stem}-copies"))

    def all(self) -> list[Copy]:
        """Newest first."""
        named = ((_NAME.fullmatch(path.name), path) for path in self.folder.glob("*.sqlite3"))
        copies = [Copy(int(name[1]), name[2], bool(name[3]), path) for name, path in named if name]
        return sorted(copies, reverse=True)

    def make_daily(self, database: Database, today: date) -> None:
        """Does nothing if today's copy exists, or another process is making it."""
        if not self._is_due(database, today) or not (claim := self._claim()):
            return
        try:
            if self._is_due(database, today):
                self._make(database, today.isoformat())
                if not isinstance(database, Sqlite):
                    Metadata(database).put("copied", f"{today} {self._keeper_id()}")
                self.clear_removed(database)
        except StoreDamaged:
            self.damage_mark.touch()
            raise
        finally:
            claim.unlink(missing_ok=True)

    def make_before_upgrade(self, database: Database, today: date) -> None:
        self._make(database, f"{today}-before-upgrade")

    def clear_removed(self, database: Database) -> None:
        removed, classes = removed_ids(database), _class_keys(database)
        for part in self.folder.glob("*.part*"):
            with suppress(OSError):  # it is being written, and its writer clears it afterwards
                part.unlink()
        for copy in self.all():
            try:
                _clear(copy.path, removed, classes)
            except StoreDamaged:
                copy.path.unlink(missing_ok=True)  # it can be neither cleared nor used

    def _is_due(self, database: Database, today: date) -> bool:
        if any(copy.day == today.isoformat() and not copy.before_upgrade for copy in self.all()):
            return False
        if not database.row("SELECT 1 FROM learners LIMIT 1"):
            return False
        # One computer keeps the copies of a shared database, so that the school's data does not spread to all of them.
        if isinstance(database, Sqlite) or not (copied := Metadata(database).get("copied")):
            return True
        day, keeper = copied.split()
        return (self.folder / f"keeper-{keeper}").exists() or abs((today - date.fromisoformat(day)).days) > KEEPER_AWAY

    def _keeper_id(self) -> str:
        mark = next(self.folder.glob("keeper-*"), self.folder / f"keeper-{new_id(12)}")
        mark.touch()
        return mark.name.removeprefix("keeper-")

    def _claim(self) -> Path | None:
        claim = self.folder / "copying"
        self.folder.mkdir(parents=True, exist_ok=True)
        with suppress(FileNotFoundError):
            if abs(time.time() - claim.stat().st_mtime) > LONGEST_COPYING:
                claim.unlink()
        try:
            claim.touch(exist_ok=False)
        except FileExistsError:
            return None
        return claim

    def _make(self, database: Database, label: str) -> None:
        """Only a whole, sound copy gets a name, and only then does an older one go."""
        part = self.folder / f"{new_id(12)}.part"
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            part.touch(0o600)
            if isinstance(database, Sqlite):
                database.copy_to(part)
            else:
                _copy_tables(database, part)
            number = max((copy.number for copy in self.all()), default=0) + 1
            part.replace(self.folder / f"{number:04}-{label}.sqlite3")
        except (OSError, sqlite3.Error) as error:
            message = _("Cannot keep a copy of the store in {path}: {cause}.")
            cause = error.strerror if isinstance(error, OSError) else error
            raise NoRoom(message.format(path=self.folder, cause=cause)) from error
        finally:
            for leftover in self.folder.glob(f"{part.name}*"):
                leftover.unlink(missing_ok=True)
        for before_upgrade, kept in ((False, DAILY_COPIES), (True, UPGRADE_COPIES)):
            for old in [copy for copy in self.all() if copy.before_upgrade == before_upgrade][kept:]:
                old.path.unlink(missing_ok=True)


def _copy_tables(database: Database, path: Path) -> None:
    with database.reading(), closing(Sqlite(path)) as copy:
        migrate(copy, MIGRATIONS[: format_of(database)])
        with copy.writing():
            for (table,) in copy.rows("SELECT name FROM sqlite_master WHERE type = 'table' AND name <> 'formats'"):
                copy.fill(table, database.stream(f"SELECT * FROM {table}"))


def _class_keys(database: Database) -> set[str]:
    owners = database.rows("SELECT owner FROM settings WHERE scope = 'class'")
    keys = database.rows(f"SELECT class_key FROM {'classes' if database.has_table('classes') else 'learners'}")
    return {key for (key,) in (*owners, *keys) if key}


def _clear(path: Path, removed: set[str], classes: set[str]) -> None:
    """The `removed` children go, and with them each class that is left empty and is no longer among `classes`."""
    with closing(Sqlite(path)) as copy:
        if not format_of(copy):
            raise damaged(path)
        children = copy.rows("SELECT id, class_key FROM learners")
        found = removed.intersection(child for child, _key in children)
        gone = _class_keys(copy) - classes - {key for child, key in children if child not in found}
        if found or gone:
            with copy.writing():
                for learner_id in found:
                    erase(copy, learner_id)
                for key in gone:
                    Classes(copy, Metadata(copy)).drop(key)
            copy.scrub()
