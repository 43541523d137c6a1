"""Which of a child's answers a wrong clock dated, and the child's record with those dates put right.

The log keeps each date as the clock showed it. A date is believed if it fits the order of the child's other answers.
"""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import date, datetime, timedelta
from itertools import groupby, pairwise
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from lessons.answers import Activity, Answer
from trainer.store import Store
from trainer.store.answers import INSERT, Answers
from trainer.store.database import Database
from trainer.store.event_log import INSERT_EVENT, SELECT_EVENTS
from trainer.store.migrate import migrate
from trainer.store.sqlite import Sqlite
from trainer.store.stamps import DAY, EARLIEST_TRUE_TIME, SECOND, drop_caches, horizon, pull_back, stamp, time_of

# The course lasts two years, so no child comes back to it after longer.
LONGEST_PAUSE = timedelta(days=731)
# A child who travels west may live through a date twice.
ZONES_APART = timedelta(days=1)


class Run(NamedTuple):
    """Answers that follow one another and have one date."""

    day: date
    answers: Sequence[Answer]


class InMemory(Sqlite):
    def __init__(self) -> None:
        super().__init__(Path(":memory:"))

    def _open(self) -> None:
        self.connection = sqlite3.connect(self.path, isolation_level=None)

    def _begin_writing(self) -> str:
        return "BEGIN"


def mend_order(database: Database, learner_id: str, now: datetime) -> None:
    """Call it after adding answers from elsewhere. Those that a wrong clock dated go after the child's others."""
    theirs = "FROM answers WHERE learner_id = ?"
    ends = f"SELECT (SELECT MIN(position) {theirs}), (SELECT MAX(position) {theirs})"
    first, last = database.rows(ends, learner_id, learner_id)[0]
    if first is None:
        return
    if last > horizon(now, DAY):
        pull_back(database, learner_id, now)
    if last - first > LONGEST_PAUSE.days * DAY:
        _bring_forward(database, learner_id, now)


def _bring_forward(database: Database, learner_id: str, now: datetime) -> None:
    """Moves answers dated years too early to the end. At the start, they would pass for the child's first day."""
    runs = _runs_of(Answers(database).of(learner_id))
    start = min(_believed(runs, now), default=0)
    enrolled = database.value("SELECT created FROM learners WHERE id = ?", learner_id)
    old = (run for run in runs[:start] if run.day < runs[start].day)
    early = [each for run in old for each in run.answers if each.position < enrolled]
    moved = [(position, each.id) for position, each in enumerate(early, runs[-1].answers[-1].position + 1)]
    if moved:
        database.run_many("UPDATE answers SET position = ? WHERE id = ?", moved)
        drop_caches(database, learner_id)


@contextmanager
def rightly_dated(store: Store, learner_id: str, now: datetime) -> Iterator[tuple[Store, list[str]]]:
    """The store to read this child's work from, and the day now given to each answer that a wrong clock dated.

    With such answers, the store is a copy in memory, in which each has the time of the believable one before it.
    """
    days = [date.fromisoformat(day) for day in store.results.days_in_order(learner_id)]
    if not days or (all(map(_may_follow, pairwise(days))) and not _is_ahead(max(days), now) and not _is_old(days[0])):
        yield store, []
        return
    runs = _runs_of(store.results.between(learner_id, None, store.answers.last_position(learner_id)))
    enrolled = store.database.value("SELECT created FROM learners WHERE id = ?", learner_id)
    redated = dict(_redated(runs, time_of(min(enrolled, stamp(now)) / SECOND).date(), now))
    if not redated:
        yield store, []
        return
    with closing(InMemory()) as copy:
        migrate(copy)
        copy.run_many(INSERT, (redated.get(each, each) for each in store.answers.of(learner_id)))
        # An event has no time but its day, so it follows the answers of that day.
        right_days = {each.day for run in runs for each in run.answers if each not in redated}
        moved = {wrong.day: right.day for wrong, right in redated.items() if wrong.day not in right_days}
        events = store.database.rows(f"{SELECT_EVENTS} WHERE learner_id = ?", learner_id)
        copy.run_many(INSERT_EVENT, ((*row[:3], moved.get(row[3], row[3]), *row[4:]) for row in events))
        yield store.with_work_from(copy), [each.day for each in redated.values()]


def _redated(runs: Sequence[Run], enrolled: date, now: datetime) -> Iterator[tuple[Answer, Answer]]:
    """Each answer with a wrong date, and the same answer with the likeliest one."""
    believed = _believed(runs, now)
    if not believed or all(_is_before_any_release(runs[place]) for place in believed):
        # Every date is wrong. The days keep their distances, and end on the day that the child was enrolled.
        believed = _longest_chain(runs, range(len(runs)))
        shift = enrolled - runs[max(believed)].day
    else:
        shift = timedelta()
    neighbour = _shifted(runs[min(believed)].answers[0], shift)
    for place, run in enumerate(runs):
        for answer in run.answers:
            if place in believed:
                neighbour = _shifted(answer, shift)
            if (neighbour.at, neighbour.day) != (answer.at, answer.day):
                yield answer, answer._replace(at=neighbour.at, day=neighbour.day)


def _shifted(answer: Answer, shift: timedelta) -> Answer:
    day = date.fromisoformat(answer.day) + shift
    return answer._replace(at=answer.at + shift.total_seconds(), day=day.isoformat())


def _believed(runs: Sequence[Run], now: datetime) -> set[int]:
    return _longest_chain(runs, [place for place, run in enumerate(runs) if not _is_ahead(run.day, now)])


def _longest_chain(runs: Sequence[Run], places: Sequence[int]) -> set[int]:
    """The largest set of runs whose dates can all be true. Runs dated since the first release are preferred."""
    chains: list[tuple[tuple[int, int, int], list[int]]] = []
    for place in places:
        day, answers = runs[place]
        before = (each for each in chains if _may_follow((runs[each[1][-1]].day, day)))
        (recent, length, count), chain = max(before, default=((0, 0, 0), []))
        weight = recent + (day >= EARLIEST_TRUE_TIME.date()), length + 1, count + len(answers)
        chains.append((weight, [*chain, place]))
    return set(max(chains)[1]) if chains else set()


def _runs_of(answers: Iterator[Answer]) -> list[Run]:
    return [Run(date.fromisoformat(day), list(run)) for day, run in groupby(answers, attrgetter("day"))]


def _may_follow(days: tuple[date, date]) -> bool:
    return -ZONES_APART <= days[1] - days[0] <= LONGEST_PAUSE


def _is_ahead(day: date, now: datetime) -> bool:
    return now >= EARLIEST_TRUE_TIME and day - now.date() > ZONES_APART


def _is_old(day: date) -> bool:
    return EARLIEST_TRUE_TIME.date() - day > LONGEST_PAUSE


def _is_before_any_release(run: Run) -> bool:
    """Only an imported answer can really be older than 10 Pigs."""
    return _is_old(run.day) and run.answers[0].activity != Activity.IMPORT
