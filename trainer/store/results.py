"""The little of the answer log that reports read."""

from functools import partial
from typing import NamedTuple

from trainer.store.database import Database


class Try(NamedTuple):
    """Those fields of an `Answer`. The index `answers_by_learner` holds them all; one more would double the time."""

    day: str
    question: str
    given: int | None
    number_range: str
    mistake: str | None
    helped: bool
    mashed: bool
    seconds: float | None


# `Try._make` without its Python-level call, which a class's year would pay 300,000 times.
_as_try = partial(tuple.__new__, Try)


class Results:
    """Days are local ones, as YYYY-MM-DD, and both ends are included."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def tries(self, learner_id: str, since: str, until: str) -> list[Try]:
        """Oldest first."""
        select = f"SELECT {', '.join(Try._fields)} FROM answers WHERE learner_id = ? AND day BETWEEN ? AND ?"
        return list(map(_as_try, self._database.rows(f"{select} ORDER BY position", learner_id, since, until)))

    def last_day(self, learner_id: str, until: str = "9") -> str | None:
        select = "SELECT day FROM answers WHERE learner_id = ? AND day <= ? ORDER BY position DESC LIMIT 1"
        day = self._database.value(select, learner_id, until)
        return None if day is None else str(day)
