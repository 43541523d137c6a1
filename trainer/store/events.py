"""Everything other than a first try that happened to a child. Only ever added to."""

import json
from collections.abc import Mapping
from datetime import datetime
from enum import StrEnum
from typing import Any, NamedTuple

from trainer.store.database import Database
from trainer.store.errors import Overtaken
from trainer.store.learners import is_present
from trainer.store.stamps import new_id, stamp


class Happened(StrEnum):
    """Each kind of event, with the keys of its details."""

    RETRY = "retry"  # question, given
    RULE_SHOWN = "rule-shown"  # rule
    TIME_SPENT = "time-spent"  # seconds
    LESSON_FINISHED = "lesson-finished"  # tale
    ROUND_FINISHED = "round-finished"  # range, or null for a mixed round
    CARDS_FINISHED = "cards-finished"  # lead, and the strength of the next rival under `auto`
    STARS_SPENT = "stars-spent"  # stars
    HOUSE_BUILT = "house-built"  # tiles
    ASSIGNED = "assigned"  # tale, or range and rounds; none of them withdraws the assignment
    JOINED = "joined"  # from a browser


class Event(NamedTuple):
    id: str
    learner_id: str
    position: int
    day: str
    kind: str
    details: dict[str, Any]


class Events:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, learner_id: str, kind: Happened, details: Mapping[str, object], now: datetime) -> None:
        with self._database.writing():
            if not is_present(self._database, learner_id):
                raise Overtaken
            last = self._database.value("SELECT MAX(position) FROM events WHERE learner_id = ?", learner_id)
            self._database.run(
                "INSERT INTO events VALUES (?, ?, ?, ?, ?, ?)",
                *(new_id(), learner_id, stamp(now, last), now.date().isoformat(), kind.value, json.dumps(details)),
            )

    def of(self, learner_id: str, kind: Happened, since: str = "0", until: str = "9") -> list[Event]:
        """Oldest first. `since` and `until` are local days, both included."""
        rows = self._database.rows(
            "SELECT id, learner_id, position, day, kind, details FROM events"
            " WHERE learner_id = ? AND kind = ? AND day BETWEEN ? AND ? ORDER BY position, id",
            *(learner_id, kind.value, since, until),
        )
        return [Event._make((*row[:-1], json.loads(row[-1]))) for row in rows]

    def latest(self, learner_id: str, kind: Happened) -> dict[str, Any] | None:
        """The details of the newest event of this kind."""
        newest = "SELECT details FROM events WHERE learner_id = ? AND kind = ? ORDER BY position DESC LIMIT 1"
        details = self._database.value(newest, learner_id, kind.value)
        return json.loads(details) if details else None

    def tally(
        self, learner_id: str, kind: Happened, since: str = "0", until: str = "9"
    ) -> list[tuple[dict[str, Any], int]]:
        """Each set of details with how often it occurred, for kinds that repeat themselves."""
        rows = self._database.rows(
            "SELECT details, COUNT(*) FROM events WHERE learner_id = ? AND kind = ? AND day BETWEEN ? AND ?"
            " GROUP BY details",
            *(learner_id, kind.value, since, until),
        )
        return [(json.loads(details), times) for details, times in rows]
