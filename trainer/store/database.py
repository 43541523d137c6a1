"""A connection for each thread, with the little that the store needs from SQLite or PostgreSQL."""

import re
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import Any

SqlRow = tuple[Any, ...]

TIMEOUT = 30.0  # seconds to wait for another writer
# Fewer than the parameters that an old SQLite allows in one statement.
IDS_AT_ONCE = 900


class _DryRun(Exception):
    pass


class Database(threading.local, ABC):
    """Statements mark their parameters with `?`. A driver's errors come out as those in `errors`.

    `threading.local` runs `__init__` again in each thread that uses it, so each has its own connection to close.
    """

    driver_error: type[Exception]  # what a statement that is wrong in itself raises

    def __init__(self) -> None:
        self._in_transaction = False
        self._cache: dict[SqlRow, list[SqlRow]] | None = None  # only inside `cached_reads`
        # Inside `cached_reads`, the same object for as long as every query would give the same rows.
        self.unchanged: object = None

    def rows(self, sql: str, *parameters: object) -> list[SqlRow]:
        cache, query = {} if self._cache is None else self._cache, (sql, *parameters)
        if query not in cache:
            with self._plain_errors():
                cache[query] = self._execute(sql, parameters).fetchall()
        return list(cache[query])

    def rows_by_id(self, select: str, ids: Sequence[str]) -> Iterator[SqlRow]:
        """The rows with these ids. `select` must have no WHERE."""
        for batch in in_batches(ids):
            yield from self.rows(f"{select} WHERE id IN ({marks(len(batch))})", *batch)

    def row(self, sql: str, *parameters: object) -> SqlRow | None:
        return next(iter(self.rows(sql, *parameters)), None)

    def value(self, sql: str, *parameters: object) -> Any:
        row = self.row(sql, *parameters)
        return row[0] if row else None

    def run(self, sql: str, *parameters: object) -> int:
        """Returns how many rows were changed."""
        self._drop_stale(sql)
        with self._plain_errors():
            return int(self._execute(sql, parameters).rowcount)

    def run_many(self, sql: str, rows: Iterable[Sequence[object]]) -> int:
        self._drop_stale(sql)
        with self._plain_errors():
            return max(0, self._execute_many(sql, rows))

    def writing(self) -> AbstractContextManager[None]:
        """All or nothing, one writer at a time. Nested uses join the outer one."""
        return self._transaction(self._begin_writing)

    @contextmanager
    def rolled_back(self) -> Iterator[None]:
        """Like `writing`, but nothing is kept, so a dry run meets every refusal of a real one. Not nested."""
        with suppress(_DryRun), self.writing():
            yield
            raise _DryRun

    def reading(self) -> AbstractContextManager[None]:
        """One unchanging view of the store, while others go on writing."""
        return self._transaction(self._begin_reading)

    @contextmanager
    def cached_reads(self) -> Iterator[None]:
        """A query that is repeated inside is sent only once, until its table is written or a transaction begins."""
        self._cache, self.unchanged = {}, object()
        try:
            yield
        finally:
            self._cache = self.unchanged = None

    def _drop_stale(self, statement: str) -> None:
        """We have no triggers, views or cascades, so a write changes only the table that it names."""
        if self._cache and statement != "COMMIT":
            table = written[1] if (written := re.match("(?:INSERT INTO|UPDATE) ([a-z_]+) ", statement)) else ""
            self.unchanged = object()
            self._cache = {query: rows for query, rows in self._cache.items() if table not in query[0]}

    @contextmanager
    def _transaction(self, begin: Callable[[], str]) -> Iterator[None]:
        if self._in_transaction:
            yield
            return
        try:
            self.run(begin())
            self._in_transaction = True
            yield
            self.run("COMMIT")
        except BaseException:
            self._drop_stale("ROLLBACK")
            self._roll_back()
            raise
        finally:
            self._in_transaction = False

    def follow_file(self) -> None:
        """Connect afresh if a recovery has put another file in the store's place."""

    @abstractmethod
    def stream(self, sql: str, *parameters: object) -> Iterator[SqlRow]:
        """Like `rows`, without holding them all in memory."""

    @abstractmethod
    def fill(self, table: str, rows: Iterable[Sequence[object]]) -> int:
        """Load an empty table the quickest way, inside `writing()`. Raises `RepeatedId`. Returns how many rows."""

    @abstractmethod
    def has_table(self, name: str) -> bool: ...

    @abstractmethod
    def scrub(self) -> None:
        """Rewrite the files so that deleted rows are no longer in them. Not inside a transaction."""

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def _begin_writing(self) -> str: ...

    @abstractmethod
    def _begin_reading(self) -> str: ...

    @abstractmethod
    def _roll_back(self) -> None: ...

    @abstractmethod
    def _execute(self, sql: str, parameters: Sequence[object]) -> Any: ...

    @abstractmethod
    def _execute_many(self, sql: str, rows: Iterable[Sequence[object]]) -> int: ...

    @abstractmethod
    def _plain_errors(self) -> AbstractContextManager[None]: ...


def in_batches(values: Sequence[object]) -> Iterator[Sequence[object]]:
    """Each is few enough for the parameters of one statement."""
    return (values[start : start + IDS_AT_ONCE] for start in range(0, len(values), IDS_AT_ONCE))


def marks(count: int) -> str:
    return ", ".join("?" * count)
