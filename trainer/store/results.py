"""The reports' queries on the answer log, and the snapshots that save them reading it all."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from content.ranges import Range
from lessons.answers import Answer
from trainer.store.answers import COLUMNS
from trainer.store.database import Database, SqlRow
from trainer.store.set_aside import counted_answers
from trainer.store.stamps import NEVER


class IndexedTry(NamedTuple):
    """The fields of an `Answer` that the index `answers_by_learner` holds. Reading any other doubles the time."""

    day: str
    question: str
    given: int | None
    number_range: str
    mistake: str | None
    helped: bool
    mashed: bool
    seconds: float | None


class Snapshot(NamedTuple):
    """A child's digest after the last answer of a month, or of a part of one. It can be thrown away."""

    month: str  # YYYY-MM, or YYYY-MM/part
    version: int
    position: int
    known: str  # JSON; empty for a part
    model: str = ""  # large, so read only when it is needed


_IN_PERIOD = "day BETWEEN ? AND ?"
_IS_SUM = f"number_range NOT IN ('{Range.COUNTING}', '{Range.NO_SUM}')"
_LAST = "day <= ? ORDER BY position DESC LIMIT 1"


class Results:
    """Of the answers that are not set aside. A whole period is counted here, in SQL.

    Days are local ones, as YYYY-MM-DD, and both ends are included.
    """

    def __init__(self, database: Database) -> None:
        self._database = database

    def _select(self, columns: str, learner_id: str, rest: str, *parameters: object) -> list[SqlRow]:
        counted, theirs = counted_answers(self._database, learner_id)
        return self._database.rows(f"SELECT {columns} {counted} AND {rest}", *theirs, *parameters)

    def tries(self, learner_id: str, since: str, until: str) -> list[IndexedTry]:
        """Oldest first."""
        rows = self._select(", ".join(IndexedTry._fields), learner_id, f"{_IN_PERIOD} ORDER BY position", since, until)
        return list(map(IndexedTry._make, rows))

    def latest_tries(self, learner_id: str, count: int) -> list[IndexedTry]:
        """Oldest first."""
        rows = self._select(", ".join(IndexedTry._fields), learner_id, "1 = 1 ORDER BY position DESC LIMIT ?", count)
        return list(map(IndexedTry._make, reversed(rows)))

    def by_question(self, learner_id: str, since: str, until: str) -> list[tuple[str, str, str | None, int, int]]:
        """Each question, range and kind of mistake, with its number of answers and how many of those were helped."""
        kinds = "question, number_range, mistake"
        return self._select(
            f"{kinds}, COUNT(*), SUM(helped)", learner_id, f"{_IN_PERIOD} GROUP BY {kinds}", since, until
        )

    def by_day(self, learner_id: str, since: str, until: str) -> list[tuple[str, int, int, int]]:
        """Each day with answers: its real sums, the wrong ones among them, and those right with help."""
        conditions = ("1 = 1", "mistake IS NOT NULL", "mistake IS NULL AND helped = 1")
        counts = ", ".join(f"COUNT(CASE WHEN {each} AND {_IS_SUM} THEN 1 END)" for each in conditions)
        return sorted(self._select(f"day, {counts}", learner_id, f"{_IN_PERIOD} GROUP BY day", since, until))

    def seconds_alone(self, learner_id: str, since: str, until: str) -> list[tuple[str, float]]:
        """The day and the time taken, for each timed sum that was right without help."""
        alone = f"mistake IS NULL AND helped = 0 AND seconds IS NOT NULL AND {_IS_SUM}"
        return self._select("day, seconds", learner_id, f"{_IN_PERIOD} AND {alone}", since, until)

    def days_in_order(self, learner_id: str) -> list[str]:
        """Each day twice, for its first answer and its last, in the log's order. A wrong clock shows as disorder."""
        spans = self._select("day, MIN(position), MAX(position)", learner_id, "1 = 1 GROUP BY day")
        return [day for _position, day in sorted((position, day) for day, *ends in spans for position in ends)]

    def last_day(self, learner_id: str, until: str = "9") -> str | None:
        return next((day for (day,) in self._select("day", learner_id, _LAST, until)), None)

    def last_position(self, learner_id: str, until: str) -> int | None:
        return next((position for (position,) in self._select("position", learner_id, _LAST, until)), None)

    def between(self, learner_id: str, after: int | None, last: int) -> Iterator[Answer]:
        """By position, oldest first."""
        within = "position > ? AND position <= ? ORDER BY position, id"
        return map(Answer._make, self._select(COLUMNS, learner_id, within, -NEVER if after is None else after, last))

    def snapshots(self, learner_id: str, version: int) -> list[Snapshot]:
        select = "SELECT month, version, position, known FROM snapshots WHERE learner_id = ? AND version = ?"
        return [Snapshot(*row) for row in self._database.rows(select, learner_id, version)]

    def snapshot_model(self, learner_id: str, month: str) -> str:
        select = "SELECT model FROM snapshots WHERE learner_id = ? AND month = ?"
        return str(self._database.value(select, learner_id, month))

    def keep_snapshots(self, learner_id: str, snapshots: Iterable[Snapshot]) -> None:
        for snapshot in snapshots:
            self._database.run("DELETE FROM snapshots WHERE learner_id = ? AND month = ?", learner_id, snapshot.month)
            self._database.run("INSERT INTO snapshots VALUES (?, ?, ?, ?, ?, ?)", learner_id, *snapshot)
