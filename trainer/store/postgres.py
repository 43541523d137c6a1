"""PostgreSQL, for a school whose servers and computers share one store."""

import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict
from psycopg.rows import TupleRow

from content.errors import Refusal
from content.i18n import _
from trainer.store.database import Database, SqlRow
from trainer.store.errors import RepeatedId, StoreUnavailable
from trainer.store.stamps import new_id

WRITERS_LOCK = 10_10_10
# Without these, a pulled cable would hold a child's screen for a quarter of an hour.
CONNECTION = {
    "connect_timeout": 3,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "keepalives_count": 3,
    "tcp_user_timeout": 10_000,
    "client_encoding": "utf8",
}


class Postgres(Database):
    driver_error = psycopg.Error

    def __init__(self, url: str, timeout: float) -> None:
        super().__init__()
        self._address, self._timeout = _read_address(url), timeout
        place = [self._address.get(part) for part in ("host", "port", "dbname", "options")]
        self.label = f"{zlib.crc32(repr(place).encode()):08x}"  # tells this database's copies from another's
        self._connection: psycopg.Connection[TupleRow] | None = None  # until the first statement

    def _connect(self) -> psycopg.Connection[TupleRow]:
        try:
            connection = psycopg.connect(**self._address, autocommit=True)
        except (psycopg.ProgrammingError, UnicodeError):
            raise _bad_address() from None
        if (encoding := connection.info.parameter_status("server_encoding")) != "UTF8":
            connection.close()
            message = _(
                "The database's encoding is {encoding}, and 10 Pigs needs UTF8. Make one with:"
                " createdb --encoding UTF8 --template template0 NAME"
            )
            raise Refusal(message.format(encoding=encoding))
        connection.execute("SELECT set_config('lock_timeout', %s, false)", [f"{int(self._timeout * 1000)}ms"])
        # A cursor that runs the same statement again keeps its adapters, which halves the cost of a small query.
        self._cursor_for = lru_cache(maxsize=64)(lambda _statement: connection.cursor())
        return connection

    @property
    def _live(self) -> psycopg.Connection[TupleRow]:
        """After the server restarts, the next statement outside a transaction connects again."""
        if self._connection is None or (self._connection.closed and not self._in_transaction):
            self._connection = self._connect()
        return self._connection

    def stream(self, sql: str, *parameters: object) -> Iterator[SqlRow]:
        with self.reading(), self._plain_errors(), self._live.cursor(name=f"stream_{new_id()}") as cursor:
            cursor.execute(_for_psycopg(sql), _plain(parameters))
            while batch := cursor.fetchmany(2000):
                yield from batch

    def fill(self, table: str, rows: Iterable[Sequence[object]]) -> int:
        try:
            with self._plain_errors(), self._live.cursor() as cursor:
                with cursor.copy(f"COPY {table} FROM STDIN") as copy:
                    for row in rows:
                        copy.write_row(row)
                return cursor.rowcount
        except psycopg.errors.UniqueViolation as error:
            raise RepeatedId from error

    def has_table(self, name: str) -> bool:
        tables = "SELECT 1 FROM pg_tables WHERE schemaname = current_schema() AND tablename = ?"
        return bool(self.row(tables, name))

    def scrub(self) -> None:
        # A plain VACUUM only marks the space as free. The large tables hold no names, and must not be locked for long.
        self.run("VACUUM FULL learners, classes")
        self.run("VACUUM answers, events, digests, snapshots, house, settings, seats, sittings")

    def close(self) -> None:
        if self._connection:
            self._connection.close()

    def _begin_writing(self) -> str:
        # One writer at a time, as in SQLite, so that the same code is right on both.
        # The timeout is for a laptop that falls asleep in mid-step, which would lock out the whole school.
        timeout = "SET LOCAL idle_in_transaction_session_timeout = '60s'"
        return f"BEGIN; {timeout}; SELECT pg_advisory_xact_lock({WRITERS_LOCK})"

    def _begin_reading(self) -> str:
        return "BEGIN ISOLATION LEVEL REPEATABLE READ"

    def _roll_back(self) -> None:
        if self._connection:
            with suppress(psycopg.Error):
                self._connection.rollback()

    def _execute(self, sql: str, parameters: Sequence[object]) -> psycopg.Cursor[TupleRow]:
        statement, values = _for_psycopg(sql), _plain(parameters)
        connection = self._live
        try:
            return self._cursor_for(statement).execute(statement, values)
        except psycopg.OperationalError:
            # A connection that was cut while idle only shows it now. What failed is a read or a BEGIN, safe to repeat.
            if self._in_transaction or not connection.closed:
                raise
            return self._live.execute(statement, values)

    def _execute_many(self, sql: str, rows: Iterable[Sequence[object]]) -> int:
        with self._live.cursor() as cursor:
            cursor.executemany(_for_psycopg(sql), map(_plain, rows))
            return cursor.rowcount

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        try:
            yield
        except (
            psycopg.OperationalError,
            psycopg.errors.InsufficientPrivilege,
            psycopg.errors.ReadOnlySqlTransaction,
            psycopg.errors.IdleInTransactionSessionTimeout,
        ) as error:
            cause = str(error).strip().partition("\n")[0]
            if password := self._address.get("password"):
                cause = cause.replace(password, "…")
            raise StoreUnavailable(_("The database cannot be used: {cause}").format(cause=cause)) from None


def _read_address(url: str) -> dict[str, Any]:
    # A bare @ or / in a password makes the rest of it a host or a database's name, which messages would quote.
    before, at, _place = url.partition("://")[2].rpartition("@")
    if at and re.search("[@/]", before):
        raise _bad_address()
    try:
        return {**CONNECTION, **conninfo_to_dict(url)}
    except (psycopg.Error, UnicodeError):
        raise _bad_address() from None  # the driver's message quotes the address, password and all


def _bad_address() -> Refusal:
    return Refusal(
        _(
            "The database address is not valid. Write it as postgresql://USER:PASSWORD@HOST/DATABASE,"
            " with %40 for @, %2F for / and %25 for % in the password."
        )
    )


@lru_cache(maxsize=256)
def _for_psycopg(sql: str) -> str:
    return sql.replace("%", "%%").replace("?", "%s")


def _plain(values: Sequence[object]) -> list[object]:
    """Flags are 0 and 1, as in SQLite."""
    return [int(value) if isinstance(value, bool) else value for value in values]
