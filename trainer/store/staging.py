"""Imported answers, waiting in a nameless temporary database that sorts them and is gone when the process ends."""

import sqlite3
import weakref
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any, NamedTuple, Self

from content.errors import Refusal
from content.i18n import _
from lessons.answers import Answer
from trainer.store.database import IDS_AT_ONCE, marks
from trainer.store.sqlite import result_code


class When(NamedTuple):
    at: float
    utc_offset: int
    day: str

    @classmethod
    def of(cls, time: datetime, day: str) -> Self:
        # Not rounded: +23:59:50 would become a whole day.
        return cls(time.timestamp(), int((time.utcoffset() or timedelta()) / timedelta(minutes=1)), day)


class Staged(NamedTuple):
    """A row of a log. `logged` has the fields of `Answer` from `activity` on."""

    id: str
    needs_id: bool  # the file gave no id, so `id` holds the text from which `add` makes one
    child: int
    sheet: int
    line: int
    timed: bool  # the time is the row's own
    at: float  # these three are None until a child's first timed row, but never in `oldest_first`
    utc_offset: int
    day: str
    place: int | None  # among the child's answers, as an export numbers them
    logged: tuple[Any, ...]

    @property
    def activity(self) -> str:
        return str(self.logged[0])

    @property
    def question(self) -> str:
        return str(self.logged[1])

    def answer(self, learner_id: str, position: int) -> Answer:
        return Answer(self.id, learner_id, position, round(self.at, 3), self.utc_offset, self.day, *self.logged)


_OWN = len(Staged._fields) - 1
_FIELDS = (*Staged._fields[:_OWN], *Answer._fields[Answer._fields.index("activity") :])
_COLUMNS = ", ".join(_FIELDS)


def _staged(values: tuple[Any, ...]) -> Staged:
    return Staged._make((*values[:_OWN], values[_OWN:]))


class Staging:
    """Every step reads or sorts from end to end, so time grows with the rows and memory does not."""

    def __init__(self) -> None:
        self._connection = sqlite3.connect("", check_same_thread=False)
        weakref.finalize(self, self._connection.close)
        self._run(f"PRAGMA journal_mode = OFF; PRAGMA temp_store = FILE; CREATE TABLE staged ({_COLUMNS})")

    def add(self, rows: Iterable[Staged], made_id: Callable[[str, int], str]) -> None:
        """Adds one sheet. `made_id` gets a row's text, and the row's number among those with that text."""
        self._connection.create_function("made_id", 2, made_id)
        self._run(f"CREATE TEMP TABLE sheet ({_COLUMNS}); CREATE TEMP TABLE made (number INTEGER PRIMARY KEY, new_id)")
        with _room():
            self._connection.executemany(
                f"INSERT INTO sheet VALUES ({marks(len(_FIELDS))})", (row[:_OWN] + row.logged for row in rows)
            )
        self._run(
            "INSERT INTO made SELECT rowid, made_id(id, ROW_NUMBER() OVER (PARTITION BY id ORDER BY rowid))"
            " FROM sheet WHERE needs_id ORDER BY 1;"
            f"INSERT INTO staged SELECT COALESCE(new_id, id), {', '.join(_FIELDS[1:])}"
            " FROM sheet LEFT JOIN made ON number = sheet.rowid ORDER BY child, sheet.rowid;"
            "DROP TABLE sheet; DROP TABLE made"
        )

    def drop_repeats(self) -> Iterator[tuple[Staged, Staged]]:
        """Call it after the last `add`. Yields (first, repeat) for each row that repeats an id, then deletes those."""
        self._run(
            "CREATE INDEX by_id ON staged (id, sheet, line); CREATE TEMP TABLE repeats AS SELECT rowid AS again,"
            " (SELECT rowid FROM staged AS same WHERE same.id = staged.id ORDER BY sheet, line LIMIT 1) AS first"
            " FROM staged WHERE id IN (SELECT id FROM staged GROUP BY id HAVING COUNT(*) > 1)"
        )
        pairs = "SELECT a.*, b.* FROM repeats JOIN staged a ON a.rowid = first JOIN staged b ON b.rowid = again"
        with _room():
            for pair in self._connection.execute(f"{pairs} WHERE again <> first"):
                yield _staged(pair[: len(_FIELDS)]), _staged(pair[len(_FIELDS) :])
        self._run(
            "DROP INDEX by_id; DELETE FROM staged WHERE rowid IN (SELECT again FROM repeats WHERE again <> first);"
            "CREATE INDEX by_child ON staged (child)"
        )

    def of(self, child: int) -> Iterator[list[Staged]]:
        """In batches, and in the file's order."""
        return self._batches("SELECT * FROM staged WHERE child = ? ORDER BY rowid", child)

    def oldest_first(self, child: int, now: When) -> Iterator[list[Staged]]:
        """The rows before the child's first timed one take its time, or `now` if there is none."""
        theirs = "FROM staged WHERE child = ?"
        with _room():
            timed = f"SELECT at, utc_offset, day {theirs} AND timed ORDER BY rowid LIMIT 1"
            first = self._connection.execute(timed, [child]).fetchone() or now
            # An export numbers each child's rows, since a clock can go back.
            [numbered] = self._connection.execute(
                f"SELECT COUNT(DISTINCT place) = COUNT(*) {theirs}", [child]
            ).fetchone()
        columns = ", ".join(f"COALESCE({name}, ?) AS {name}" if name in When._fields else name for name in _FIELDS)
        return self._batches(
            f"SELECT {columns} {theirs} ORDER BY {'place' if numbered else 'at'}, rowid", *first, child
        )

    def _batches(self, select: str, *parameters: object) -> Iterator[list[Staged]]:
        with _room():
            cursor = self._connection.execute(select, parameters)
            while batch := cursor.fetchmany(IDS_AT_ONCE):
                yield list(map(_staged, batch))

    def _run(self, script: str) -> None:
        with _room():
            self._connection.executescript(script)


@contextmanager
def _room() -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError as error:
        if result_code(error) in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN):
            raise no_room_to_work() from error
        raise


def no_room_to_work() -> Refusal:
    return Refusal(_("The folder for temporary files has no room to read this file. Free some space, and try again."))
