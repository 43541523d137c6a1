"""Days that a grown-up has set aside. Their work stays in the log, but counts for nothing."""

from datetime import date
from typing import Literal

from trainer.store.database import Database
from trainer.store.events import EVENT_KINDS, DaySetAside

Spans = dict[str, list[tuple[int, int]]]  # for each day, the first and last position of each stretch that is set aside


def all_of_day(database: Database, learner_id: str, day: date) -> DaySetAside:
    """The event that sets aside all that the store holds of this day. It names rows by id, as positions can change."""
    of_day, whose = "WHERE learner_id = ? AND day = ? ORDER BY position, id", (learner_id, day.isoformat())
    answers = [row_id for (row_id,) in database.rows(f"SELECT id FROM answers {of_day}", *whose)]
    events = database.rows(f"SELECT id, kind FROM events {of_day}", *whose)
    hidden = [row_id for row_id, kind in events if EVENT_KINDS[kind].goes_with_answers]
    return DaySetAside(day=day, answers=_ends(answers), events=_ends(hidden))


def _ends(ids: list[str]) -> tuple[str, str] | None:
    return (ids[0], ids[-1]) if ids else None


def spans_set_aside(database: Database, table: Literal["answers", "events"], learner_id: str) -> Spans:
    select = "SELECT details FROM events WHERE learner_id = ? AND kind = ? ORDER BY position, id"
    spans: Spans = {}
    for (written,) in database.rows(select, learner_id, DaySetAside.kind):
        choice = DaySetAside.model_validate_json(written)
        ends = database.rows_by_id(f"SELECT position FROM {table}", getattr(choice, table) or ())
        if choice.undone:
            spans.pop(choice.day.isoformat(), None)
        elif positions := [position for (position,) in ends]:
            spans.setdefault(choice.day.isoformat(), []).append((min(positions), max(positions)))
    return spans


def is_within(spans: Spans, day: str, position: int) -> bool:
    return any(first <= position <= last for first, last in spans.get(day, ()))


def counted_answers(database: Database, learner_id: str) -> tuple[str, list[object]]:
    """A query's FROM and WHERE for the child's answers that count, and their parameters."""
    spans = [(day, *span) for day, those in spans_set_aside(database, "answers", learner_id).items() for span in those]
    clause = "FROM answers WHERE learner_id = ?" + " AND (day <> ? OR position NOT BETWEEN ? AND ?)" * len(spans)
    return clause, [learner_id, *(each for span in spans for each in span)]
