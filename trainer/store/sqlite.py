"""The default database: one file, nothing to set up."""

import sqlite3
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from content.words import _
from trainer.store.database import Database, Row
from trainer.store.errors import StoreDamaged, StoreUnavailable


class Sqlite(Database):
    def __init__(self, path: Path, patience: float) -> None:
        super().__init__()
        self.path = path
        with self._plain_errors():
            self.connection = sqlite3.connect(path, timeout=patience, isolation_level=None)
        try:
            with self._plain_errors():
                self._use_write_ahead_log(patience)
                # Children switch computers off, so an answer must be on the disk before its feedback.
                self.connection.execute("PRAGMA synchronous = FULL")
                # A removed child must not linger in free pages.
                self.connection.execute("PRAGMA secure_delete = ON")
        except BaseException:
            self.connection.close()
            raise

    def _use_write_ahead_log(self, patience: float) -> None:
        # SQLite does not wait for this lock by itself, and a whole class may start at once.
        deadline = time.monotonic() + patience
        while True:
            try:
                self.connection.execute("PRAGMA journal_mode = WAL")
                return
            except sqlite3.OperationalError as error:
                if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.02)

    def stream(self, sql: str, *parameters: object) -> Iterator[Row]:
        with self._plain_errors():
            cursor = self.connection.execute(sql, parameters)
            while batch := cursor.fetchmany(2000):
                yield from batch

    def has_table(self, name: str) -> bool:
        return bool(self.row("SELECT 1 FROM sqlite_master WHERE type = 'table' AND name = ?", name))

    def scrub(self) -> None:
        # Rows that once moved between pages leave traces that `secure_delete` never sees.
        with suppress(StoreUnavailable):  # it needs room for a second copy, which a full disk lacks
            self.run("VACUUM")
        self.rows("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        self.connection.close()

    def _begin_writing(self) -> Sequence[str]:
        # A deferred transaction that reads and then writes fails at once when others write too.
        return ["BEGIN IMMEDIATE"]

    def _begin_reading(self) -> Sequence[str]:
        return ["BEGIN"]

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
        except sqlite3.DatabaseError as error:
            match _code(error):
                case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
                    raise StoreDamaged(_("The store {path} is damaged.").format(path=self.path)) from error
                case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED | sqlite3.SQLITE_PROTOCOL:
                    cause = _("The store {path} is locked by another program.")
                case sqlite3.SQLITE_FULL:
                    cause = _("The disk that holds {path} is full.")
                case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
                    cause = _("Cannot write to {path}: the file or its folder is read-only.")
                case sqlite3.SQLITE_IOERR:
                    cause = _("The disk that holds {path} is full or failing.")
                case _:
                    raise
            raise StoreUnavailable(cause.format(path=self.path)) from error


def _code(error: sqlite3.Error) -> int:
    """The primary result code; the higher bits only refine it."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
