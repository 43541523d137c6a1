"""Days that a grown-up has set aside. Their work stays in the log, and shows nothing about the child."""

import json
from typing import NamedTuple

from trainer.store.database import Database
from trainer.store.stamps import NEVER

KIND = "day-set-aside"


class Reach(NamedTuple):
    """The last positions that are set aside. What the child does afterwards on the same day counts."""

    answers: int = NEVER
    events: int = NEVER


def days_set_aside(database: Database, learner_id: str) -> dict[str, Reach]:
    """By day, as YYYY-MM-DD. The latest choice about a day stands."""
    select = "SELECT position, details FROM events WHERE learner_id = ? AND kind = ? ORDER BY position, id"
    days: dict[str, Reach] = {}
    for position, written in database.rows(select, learner_id, KIND):
        choice = json.loads(written)
        if choice.get("undone"):
            days.pop(choice["day"], None)
        elif last := database.value("SELECT position FROM answers WHERE id = ?", choice.get("last_answer", "")):
            days[choice["day"]] = Reach(last, position)
        else:
            days[choice["day"]] = Reach()
    return days


def counted_answers(database: Database, learner_id: str) -> tuple[str, list[object]]:
    """A query's FROM and WHERE for the child's answers that count, and their parameters."""
    days = days_set_aside(database, learner_id)
    clause = "FROM answers WHERE learner_id = ?" + " AND (day <> ? OR position > ?)" * len(days)
    return clause, [learner_id, *(each for day, reach in days.items() for each in (day, reach.answers))]
