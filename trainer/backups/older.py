"""Converts a backup's rows from formats 1 and 2, just as the migrations convert a store's."""

from collections.abc import Iterable, Iterator, Sequence
from operator import itemgetter
from typing import NamedTuple

from content.ranges import Range
from lessons.questions import read_sum
from trainer.store.classes import ClassRow
from trainer.store.database import SqlRow
from trainer.store.events import EarlierRules
from trainer.store.learners import LearnerRow
from trainer.store.names import name_key
from trainer.store.ownership import UNKNOWN
from trainer.store.settings import SettingRow

FIRST_WITH_OWNERS = 3


class Roster(NamedTuple):
    learners: list[LearnerRow]
    classes: list[ClassRow]
    settings: list[SettingRow]


def with_owners(learners: Sequence[SqlRow], classes: Sequence[SqlRow], settings: Sequence[SqlRow]) -> Roster:
    """Those formats have no owners, and refer to a class by its name. Format 1 has no classes of its own."""
    by_key = {name_key(row[1]): ClassRow._make((*row, UNKNOWN)) for row in classes}
    for name in filter(None, (row[3] for row in learners)):
        by_key.setdefault(name_key(name), ClassRow(name_key(name), name, enrolled_by=UNKNOWN))
    for scope, key, _setting, value, _changed in settings:
        if scope == "class" and key and value is not None:
            by_key.setdefault(key, ClassRow(f"emptied-{key}", key.upper(), enrolled_by=UNKNOWN))
    ids = {key: row.id for key, row in by_key.items()}
    chosen = (SettingRow._make((*row, 0, 1)) for row in settings if row[0] == "learner" or row[1] in ids)
    return Roster(
        [LearnerRow._make((*row[:3], row[3] and ids[name_key(row[3])], *row[4:], UNKNOWN)) for row in learners],
        list(by_key.values()),
        [row._replace(owner=ids[row.owner]) if row.scope == "class" else row for row in chosen],
    )


def in_real_zones(rows: list[SqlRow]) -> list[SqlRow]:
    """The first release rounded the zone +23:59:50 up to a whole day."""
    if {-1440, 1440}.isdisjoint(map(itemgetter(4), rows)):
        return rows
    return [(*row[:4], max(-1439, min(row[4], 1439)), *row[5:]) for row in rows]


def todays_range(question: str, stored: str) -> str:
    """Every subtraction was once in `take-away`, however large."""
    asked = read_sum(question) if stored == Range.TAKE_AWAY else None
    return asked.range.value if asked and asked.range is Range.TAKE_FROM_100 else stored


def in_todays_ranges(rows: list[SqlRow]) -> list[SqlRow]:
    if all(todays_range(question, stored) == stored for question, stored in set(map(itemgetter(7, 10), rows))):
        return rows
    return [(*row[:10], todays_range(row[7], row[10]), *row[11:]) for row in rows]


class LastAnswers:
    """Gives each child the `EarlierRules` event that migration 3 would have, from the answers that pass through it."""

    def __init__(self) -> None:
        self._last: dict[str, tuple[int, str]] = {}

    def noting(self, answers: Iterable[list[SqlRow]]) -> Iterator[list[SqlRow]]:
        for rows in answers:
            for row in rows:
                self._last[row[1]] = max(self._last.get(row[1], (row[2], "")), (row[2], row[5]))
            yield rows

    def events(self) -> list[SqlRow]:
        kind = EarlierRules.kind
        return [(f"{kind}-{child}-{day}", child, at, day, kind, "{}") for child, (at, day) in self._last.items()]
