"""The reports' queries on the answer log, and the snapshots that save them reading it all."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from content.ranges import Range
from lessons.answers import Answer
from trainer.store.answers import COLUMNS
from trainer.store.database import Database
from trainer.store.stamps import NEVER


class Try(NamedTuple):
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


_IN_PERIOD = "FROM answers WHERE learner_id = ? AND day BETWEEN ? AND ?"
_IS_SUM = f"number_range NOT IN ('{Range.COUNTING}', '{Range.NO_SUM}')"
_LAST = "FROM answers WHERE learner_id = ? AND day <= ? ORDER BY position DESC LIMIT 1"


class Results:
    """Days are local ones, as YYYY-MM-DD, and both ends are included. A whole period is counted here, in SQL."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def tries(self, learner_id: str, since: str, until: str) -> list[Try]:
        """Oldest first."""
        select = f"SELECT {', '.join(Try._fields)} {_IN_PERIOD}"
        return list(map(Try._make, self._database.rows(f"{select} ORDER BY position", learner_id, since, until)))

    def by_question(self, learner_id: str, since: str, until: str) -> list[tuple[str, str, str | None, int, int]]:
        """Each question, range and kind of mistake, with its number of answers and how many of those were helped."""
        kinds = "question, number_range, mistake"
        select = f"SELECT {kinds}, COUNT(*), SUM(helped) {_IN_PERIOD} GROUP BY {kinds}"
        return list(self._database.rows(select, learner_id, since, until))

    def by_day(self, learner_id: str, since: str, until: str) -> list[tuple[str, int, int, int]]:
        """Each day with answers: its real sums, the wrong ones among them, and those right with help."""
        conditions = ("1 = 1", "mistake IS NOT NULL", "mistake IS NULL AND helped = 1")
        counts = ", ".join(f"COUNT(CASE WHEN {each} AND {_IS_SUM} THEN 1 END)" for each in conditions)
        return sorted(self._database.rows(f"SELECT day, {counts} {_IN_PERIOD} GROUP BY day", learner_id, since, until))

    def seconds_alone(self, learner_id: str, since: str, until: str) -> list[tuple[str, float]]:
        """The day and the time taken, for each timed sum that was right without help."""
        alone = f"mistake IS NULL AND helped = 0 AND seconds IS NOT NULL AND {_IS_SUM}"
        return list(self._database.rows(f"SELECT day, seconds {_IN_PERIOD} AND {alone}", learner_id, since, until))

    def last_day(self, learner_id: str, until: str = "9") -> str | None:
        day: str | None = self._database.value(f"SELECT day {_LAST}", learner_id, until)
        return day

    def last_position(self, learner_id: str, until: str) -> int | None:
        position: int | None = self._database.value(f"SELECT position {_LAST}", learner_id, until)
        return position

    def between(self, learner_id: str, after: int | None, last: int) -> Iterator[Answer]:
        """By position, oldest first."""
        select = f"SELECT {COLUMNS} FROM answers WHERE learner_id = ? AND position > ? AND position <= ?"
        first = -NEVER if after is None else after
        return map(Answer._make, self._database.rows(f"{select} ORDER BY position, id", learner_id, first, last))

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
