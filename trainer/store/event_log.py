"""The log of events, which is only ever added to."""

from collections import Counter
from datetime import datetime

from trainer.store.database import Database, marks
from trainer.store.errors import LearnerGone
from trainer.store.events import Details, Event, Kind
from trainer.store.learners import is_present
from trainer.store.set_aside import Spans, is_within, spans_set_aside
from trainer.store.stamps import new_id, next_position, stamp

EVENT_COLUMNS = ("id", "learner_id", "position", "day", "kind", "details")
SELECT_EVENTS = f"SELECT {', '.join(EVENT_COLUMNS)} FROM events"
INSERT_EVENT = f"INSERT INTO events ({', '.join(EVENT_COLUMNS)}) VALUES ({marks(len(EVENT_COLUMNS))})"

_IN_PERIOD = "FROM events WHERE learner_id = ? AND kind = ? AND day BETWEEN ? AND ?"


class Events:
    """`since` and `until` are local days, both included. Events that are set aside are left out."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, learner_id: str, details: Details, now: datetime) -> None:
        with self._database.writing():
            if not is_present(self._database, learner_id):
                raise LearnerGone
            position = next_position(self._database, "events", learner_id, stamp(now))
            day, written = now.date().isoformat(), details.model_dump_json(exclude_defaults=True)
            self._database.run(INSERT_EVENT, new_id(), learner_id, position, day, details.kind, written)

    def of(
        self, learner_id: str, kind: type[Kind], since: str = "0", until: str = "9", set_aside_too: bool = False
    ) -> list[Event[Kind]]:
        """Oldest first."""
        select = f"SELECT position, day, details {_IN_PERIOD} ORDER BY position, id"
        rows = self._database.rows(select, learner_id, kind.kind, since, until)
        events = [Event(position, day, kind.model_validate_json(details)) for position, day, details in rows]
        if not events or set_aside_too or not (spans := self._set_aside(learner_id, kind)):
            return events
        # Marks from paper stay: a grown-up entered them, whoever was playing that day.
        return [
            each
            for each in events
            if not is_within(spans, each.day, each.position) or getattr(each.details, "paper_day", None)
        ]

    def latest(self, learner_id: str, kind: type[Kind], until: str = "9") -> Kind | None:
        if self._set_aside(learner_id, kind):
            return next((each.details for each in reversed(self.of(learner_id, kind, until=until))), None)
        # `day || ''` stops SQLite from using the index by day, so that it takes the one by position.
        newest = "WHERE learner_id = ? AND kind = ? AND day || '' <= ? ORDER BY position DESC LIMIT 1"
        details = self._database.value(f"SELECT details FROM events {newest}", learner_id, kind.kind, until)
        return kind.model_validate_json(details) if details else None

    def days(self, learner_id: str, kind: type[Details], since: str, until: str) -> list[str]:
        """The days on which an event of this kind happened, in no order."""
        if self._set_aside(learner_id, kind):
            return list({each.day for each in self.of(learner_id, kind, since, until)})
        rows = self._database.rows(f"SELECT DISTINCT day {_IN_PERIOD}", learner_id, kind.kind, since, until)
        return [day for (day,) in rows]

    def tally(self, learner_id: str, kind: type[Kind], since: str = "0", until: str = "9") -> list[tuple[Kind, int]]:
        """Each set of details with how often it occurred, for kinds that repeat themselves."""
        if self._set_aside(learner_id, kind):
            return list(Counter(each.details for each in self.of(learner_id, kind, since, until)).items())
        select = f"SELECT details, COUNT(*) {_IN_PERIOD} GROUP BY details"
        rows = self._database.rows(select, learner_id, kind.kind, since, until)
        return [(kind.model_validate_json(details), times) for details, times in rows]

    def _set_aside(self, learner_id: str, kind: type[Details]) -> Spans:
        return spans_set_aside(self._database, "events", learner_id) if kind.goes_with_answers else {}
