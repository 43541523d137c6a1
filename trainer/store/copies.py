"""The automatic copies of a store: whole SQLite files in a folder of their own."""

import json
import re
import sqlite3
from collections.abc import Sequence
from contextlib import AbstractContextManager, closing, suppress
from datetime import date
from pathlib import Path
from typing import NamedTuple

from content.i18n import _
from trainer.store.classes import Classes
from trainer.store.database import Database, SqlRow
from trainer.store.errors import NoRoom, StoreDamaged
from trainer.store.learners import erase, removed_ids
from trainer.store.metadata import GUESSES, OLD_CODES, PIN, Metadata
from trainer.store.migrate import MIGRATIONS, format_of, migrate
from trainer.store.sqlite import Sqlite, damaged
from trainer.store.stamps import new_id

DAILY_COPIES = 5
UPGRADE_COPIES = 2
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
        # A daily copy that finds damage leaves this file, so that the next start offers a recovery.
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
        if not self._is_due(database, today):
            return
        with suppress(TimeoutError), self.lock("copying", timeout=0):
            try:
                if self._is_due(database, today):
                    self._make(database, today.isoformat())
                    if not isinstance(database, Sqlite):
                        Metadata(database).put("copied", f"{today} {self._keeper_id()}")
                    self.clear_removed(database)
            except StoreDamaged:
                self.damage_mark.touch()
                raise

    def lock(self, name: str, timeout: float) -> AbstractContextManager[object]:
        """It is released even if its process is killed. Raises `TimeoutError` while another process holds it."""
        from filelock import FileLock

        return FileLock(self.folder / f"{name}.lock", timeout=timeout)

    def make_before_upgrade(self, database: Database, today: date) -> None:
        self._make(database, f"{today}-before-upgrade")

    def clear_removed(self, database: Database) -> None:
        removed, classes = removed_ids(database), database.rows("SELECT id, class_key FROM classes")
        for part in self.folder.glob("*.part*"):
            with suppress(OSError):  # Windows refuses while it is being written; that writer calls this afterwards
                part.unlink()
        for copy in self.all():
            try:
                _clear(copy.path, removed, classes)
            except StoreDamaged:
                copy.path.unlink(missing_ok=True)  # it is of no use, and may still hold the removed children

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

    def _make(self, database: Database, label: str) -> None:
        """The copy gets its final name once it is complete and checked. Older ones are deleted only after that."""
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


def _clear(path: Path, removed: set[str], classes: Sequence[SqlRow]) -> None:
    """Erases the `removed` children from a copy, and each class that is then empty and not among `classes`.

    The copy is not migrated, and before format 3 rows referred to a class by its name's key.
    """
    with closing(Sqlite(path)) as copy:
        if not (version := format_of(copy)):
            raise damaged(path)
        by_id = version >= 3
        children = copy.rows(f"SELECT id, {'class_id' if by_id else 'class_key'} FROM learners")
        found = removed.intersection(child for child, _class in children)
        named = copy.rows("SELECT owner FROM settings WHERE scope = 'class'") + [row[1:] for row in children]
        if version >= 2:
            named += copy.rows(f"SELECT {'id' if by_id else 'class_key'} FROM classes")
        staying = {row[0 if by_id else 1] for row in classes} | {each for child, each in children if child not in found}
        gone = {each for (each,) in named if each} - staying
        if found or gone:
            with copy.writing():
                for learner_id in found:
                    erase(copy, learner_id)
                for each in gone:
                    if by_id:
                        Classes(copy, Metadata(copy)).drop(each)
                    else:
                        _drop_class_by_key(copy, each)
            copy.scrub()


def _drop_class_by_key(copy: Database, key: str) -> None:
    if copy.has_table("classes"):
        copy.run("DELETE FROM classes WHERE class_key = ?", key)
    copy.run("DELETE FROM settings WHERE scope = 'class' AND owner = ?", key)
    copy.run("DELETE FROM house WHERE key IN (?, ?)", f"{PIN}:{key}", f"{GUESSES}:{key}")
    if codes := (metadata := Metadata(copy)).get(OLD_CODES):
        metadata.put(OLD_CODES, json.dumps({each: code for each, code in json.loads(codes).items() if each != key}))
