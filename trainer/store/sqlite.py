"""The default database: one file, nothing to set up."""

import sqlite3
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from content.i18n import _
from trainer.store.database import TIMEOUT, Database, SqlRow, marks
from trainer.store.errors import NoRoom, RepeatedId, StoreDamaged, StoreUnavailable

PAGE = 4096
LONGEST_LOG = 1000 * PAGE  # as SQLite itself would have it
READERS_GRACE = 3.0  # seconds for which `scrub` waits for readers, holding up every writer
# SQLite's WAL-reset bug: a checkpoint that starts just as another connection restarts the log can lose a commit.
_FIXES = {(3, 44): 6, (3, 50): 7}  # the patch releases of older branches that mend it
HAS_WAL_RESET_BUG = sqlite3.sqlite_version_info < (3, 51, 3) and (
    sqlite3.sqlite_version_info[2] < _FIXES.get(sqlite3.sqlite_version_info[:2], 1000)
)


class Sqlite(Database):
    driver_error = sqlite3.Error

    def __init__(self, path: Path, timeout: float = TIMEOUT, alone: bool = False) -> None:
        """A connection that is `alone` shuts out all others, and needs no room on the disk to read."""
        super().__init__()
        self.path, self._timeout, self._alone = path, timeout, alone
        self._log = log_of(path)
        self._open()

    def _open(self) -> None:
        with self._plain_errors():
            self.connection = sqlite3.connect(self.path, timeout=self._timeout, isolation_level=None)
        try:
            self._file = self.path.stat().st_ino
            with self._plain_errors():
                if self._alone:
                    self.connection.execute("PRAGMA locking_mode = EXCLUSIVE")
                if sys.platform != "emscripten":  # a browser has no shared memory, and keeps a rollback journal
                    self._use_write_ahead_log()
                # Children switch computers off, so an answer must be on the disk before its feedback.
                self.connection.execute("PRAGMA synchronous = FULL")
                # Without it, macOS leaves the data in the drive's cache.
                self.connection.execute("PRAGMA fullfsync = ON")
                # A removed child must not linger in free pages.
                self.connection.execute("PRAGMA secure_delete = ON")
                if HAS_WAL_RESET_BUG:
                    self.connection.execute("PRAGMA wal_autocheckpoint = 0")
                    self.connection.execute(f"PRAGMA journal_size_limit = {LONGEST_LOG}")
        except BaseException:
            self.connection.close()
            raise

    def _use_write_ahead_log(self) -> None:
        # SQLite does not wait for this lock by itself, and a whole class may start at once.
        deadline = time.monotonic() + self._timeout
        while True:
            try:
                self.connection.execute("PRAGMA journal_mode = WAL")
                return
            except sqlite3.OperationalError as error:
                if result_code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.02)

    def stream(self, sql: str, *parameters: object) -> Iterator[SqlRow]:
        with self._plain_errors():
            cursor = self.connection.execute(sql, parameters)
            while batch := cursor.fetchmany(2000):
                yield from batch

    def fill(self, table: str, rows: Iterable[Sequence[object]]) -> int:
        # Random ids touch another page of the index with every row. Sorting them once at the end stays linear.
        listed = "SELECT name, sql FROM sqlite_master WHERE type = 'index' AND tbl_name = ? AND sql IS NOT NULL"
        indexes = self.rows(listed, table)
        columns = self.value("SELECT COUNT(*) FROM pragma_table_info(?)", table)
        for name, _sql in indexes:
            self.run(f"DROP INDEX {name}")
        try:
            count = self.run_many(f"INSERT INTO {table} VALUES ({marks(columns)})", rows)
            for _name, sql in indexes:
                self.run(sql)
        except sqlite3.IntegrityError as error:
            raise RepeatedId from error
        return count

    def has_table(self, name: str) -> bool:
        return bool(self.row("SELECT 1 FROM sqlite_master WHERE type = 'table' AND name = ?", name))

    def check(self, indexes: bool = True) -> None:
        """Read every page. Comparing the indexes with their tables takes five times as long. Raises `StoreDamaged`."""
        if self.value("PRAGMA integrity_check(1)" if indexes else "PRAGMA quick_check(1)") != "ok":
            raise damaged(self.path)

    def copy_to(self, path: Path) -> None:
        """Everything committed so far. Raises `StoreDamaged` if that is not sound."""
        # SQLite will not copy from a connection that is writing, as this one is before a migration.
        with closing(Sqlite(self.path, self._timeout)) as source, closing(sqlite3.connect(path)) as copy:
            source.check(indexes=False)
            source.connection.backup(copy)

    def move_into_memory(self) -> None:
        """Go on with a copy in memory. Later writes do not change the file."""
        with closing(self.connection) as on_disk, self._plain_errors():
            self.connection = sqlite3.connect(":memory:", isolation_level=None)
            on_disk.backup(self.connection)

    def scrub(self) -> None:
        # Rows that once moved between pages leave traces that `secure_delete` never sees.
        self.run("VACUUM")
        self._checkpoint()
        self.run(f"PRAGMA busy_timeout = {min(self._timeout, READERS_GRACE) * 1000:.0f}")
        try:
            still_read = self.value("PRAGMA wal_checkpoint(TRUNCATE)")
        finally:
            self.run(f"PRAGMA busy_timeout = {self._timeout * 1000:.0f}")
        if still_read:
            raise StoreUnavailable(_("Another window or program is still reading {path}.").format(path=self.path))

    def _checkpoint(self) -> None:
        """Made while this connection holds the writers' lock, so that nobody can begin the log afresh meanwhile."""
        if self._alone or not self._log.exists():
            return
        self.run("BEGIN IMMEDIATE")
        try:
            with self._plain_errors(), closing(sqlite3.connect(self.path, timeout=self._timeout)) as other:
                other.execute("PRAGMA fullfsync = ON")
                other.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
        finally:
            self._roll_back()

    def close(self) -> None:
        self.connection.close()

    def _begin_writing(self) -> str:
        self.follow_file()
        with suppress(OSError, NoRoom):  # on a full disk the checkpoint fails, but the write may still fit the log
            if HAS_WAL_RESET_BUG and self._log.stat().st_size > LONGEST_LOG:
                self._checkpoint()
        # A deferred transaction that reads and then writes fails at once when others write too.
        return "BEGIN IMMEDIATE"

    def follow_file(self) -> None:
        """A window that stayed open during a recovery must not go on saving into the file that was set aside."""
        try:
            replaced = self.path.stat().st_ino != self._file
        except OSError as error:
            raise StoreUnavailable(_("The store {path} is missing.").format(path=self.path)) from error
        if replaced:
            self.connection.close()
            self._open()

    def _begin_reading(self) -> str:
        return "BEGIN"

    def _roll_back(self) -> None:
        with suppress(sqlite3.Error):
            self.connection.rollback()

    def _execute(self, sql: str, parameters: Sequence[object]) -> sqlite3.Cursor:
        return self.connection.execute(sql, parameters)

    def _execute_many(self, sql: str, rows: Iterable[Sequence[object]]) -> int:
        return self.connection.executemany(sql, rows).rowcount

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        try:
            yield
        except UnicodeDecodeError as error:  # SQLite's own message quotes a spoilt schema
            raise damaged(self.path) from error
        except sqlite3.DatabaseError as error:
            match result_code(error):
                case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
                    raise damaged(self.path) from error
                case _ if str(error).startswith(("Could not decode", "unsupported file format")):
                    raise damaged(self.path) from error
                case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED | sqlite3.SQLITE_PROTOCOL:
                    locked = _("The store {path} is locked by another program.")
                    raise StoreUnavailable(locked.format(path=self.path)) from error
                case sqlite3.SQLITE_FULL:
                    cause = _("The disk that holds {path} is full.")
                case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
                    cause = _("Cannot write to {path}: the file or its folder is read-only.")
                case sqlite3.SQLITE_IOERR:
                    cause = _("The disk that holds {path} is full or failing.")
                case _:
                    raise
            raise NoRoom(cause.format(path=self.path)) from error


def damaged(path: Path) -> StoreDamaged:
    return StoreDamaged(_("The store {path} is damaged.").format(path=path))


def log_of(path: Path) -> Path:
    """The write-ahead log, which holds the newest work."""
    return path.with_name(f"{path.name}-wal")


def is_cut_off(path: Path) -> bool:
    """What SQLite does not notice by itself: it starts an empty file afresh, and pads a part of a page with zeros."""
    size = path.stat().st_size
    # A disk that filled up may leave a part of a page, but then the log beside the file still holds all of it.
    return size < PAGE or (size % PAGE > 0 and not log_of(path).exists())


def result_code(error: sqlite3.Error) -> int:
    """The primary result code; the higher bits only refine it."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
