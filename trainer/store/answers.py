"""The answer log, which is only ever added to, and the digests worked out from it."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from typing import NamedTuple

from lessons.answers import Answer
from trainer.store.database import Database, marks
from trainer.store.set_aside import Spans, spans_set_aside
from trainer.store.stamps import NEVER, drop_caches, next_position

COLUMNS = ", ".join(Answer._fields)
INSERT = f"INSERT INTO answers ({COLUMNS}) VALUES ({marks(len(Answer._fields))}) ON CONFLICT (id) DO NOTHING"


class StoredAnswer(NamedTuple):
    learner_id: str
    position: int
    question: str


class Answers:
    def __init__(self, database: Database) -> None:
        self._database = database

    def append(self, answer: Answer) -> None:
        """An answer given just now. It comes after all the child's others, whatever the clock says."""
        with self._database.writing():
            position = next_position(self._database, "answers", answer.learner_id, answer.position)
            self._database.run(INSERT, *answer._replace(position=position))

    def merge(self, learner_id: str, answers: Iterable[Answer]) -> int:
        """One child's answers from elsewhere, at their own positions. Returns how many were new."""
        with self._database.writing():
            added = self._database.run_many(INSERT, answers)
            if added:
                self.drop_caches(learner_id)
        return added

    def of(self, learner_id: str, after: int | None = None) -> Iterator[Answer]:
        """Oldest first."""
        select = f"SELECT {COLUMNS} FROM answers WHERE learner_id = ? AND position > ? ORDER BY position, id"
        if after is None:
            return map(Answer._make, self._database.stream(select, learner_id, -NEVER))
        return map(Answer._make, self._database.rows(select, learner_id, after))

    def by_day(self, learner_id: str) -> dict[str, int]:
        """How many each day has, set aside or not. Oldest first."""
        select = "SELECT day, COUNT(*) FROM answers WHERE learner_id = ? GROUP BY day ORDER BY day"
        return dict(self._database.rows(select, learner_id))

    def set_aside(self, learner_id: str) -> Spans:
        return spans_set_aside(self._database, "answers", learner_id)

    def with_ids(self, ids: Sequence[str]) -> dict[str, StoredAnswer]:
        """Those of `ids` that are in the log, under any child."""
        rows = self._database.rows_by_id("SELECT id, learner_id, position, question FROM answers", ids)
        return {row[0]: StoredAnswer(*row[1:]) for row in rows}

    def extent(self, learner_id: str) -> tuple[int, date | None]:
        """How many answers the child has, and the day of the last."""
        count = self._database.value("SELECT COUNT(*) FROM answers WHERE learner_id = ?", learner_id)
        last = "SELECT day FROM answers WHERE learner_id = ? ORDER BY position DESC LIMIT 1"
        return count, date.fromisoformat(self._database.value(last, learner_id)) if count else None

    def last_position(self, learner_id: str) -> int:
        return self._database.value("SELECT MAX(position) FROM answers WHERE learner_id = ?", learner_id) or 0

    def digest(self, learner_id: str) -> tuple[int, str] | None:
        row = self._database.row("SELECT position, digest FROM digests WHERE learner_id = ?", learner_id)
        return (row[0], row[1]) if row else None

    def keep_digest(self, learner_id: str, position: int, digest: str) -> None:
        with self._database.writing():
            self._database.run(
                "INSERT INTO digests VALUES (?, ?, ?) ON CONFLICT (learner_id)"
                " DO UPDATE SET position = excluded.position, digest = excluded.digest",
                *(learner_id, position, digest),
            )

    def drop_caches(self, learner_id: str) -> None:
        drop_caches(self._database, learner_id)
