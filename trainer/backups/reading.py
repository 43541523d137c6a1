"""What a backup's rows may hold. Nothing gets into a store that would break play or a report later."""

import json
from collections.abc import Callable, Iterator, Sequence
from datetime import date
from functools import lru_cache
from itertools import chain
from operator import itemgetter
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter

from content.errors import Refusal
from content.i18n import _
from content.pigs import PIGS
from content.settings import Settings
from lessons.answers import Activity
from lessons.mistakes import Mistake
from lessons.questions import read_logged
from trainer.backups.archive import Archive
from trainer.backups.older import (
    FIRST_WITH_OWNERS,
    LastAnswers,
    in_real_zones,
    in_todays_ranges,
    todays_range,
    with_owners,
)
from trainer.practice.settings import auto_start, choices_for
from trainer.store.classes import ClassRow
from trainer.store.database import SqlRow
from trainer.store.events import EVENT_KINDS, PRINTABLE
from trainer.store.extract import DepartedRow
from trainer.store.learners import LearnerRow
from trainer.store.names import clean_name, name_key
from trainer.store.settings import SettingRow
from trainer.store.sittings import MARK_LENGTH, SavedSitting

FAULTS = (ValueError, Refusal, RecursionError)  # what a row's checks raise

# The years 2 to 9998, so that any time zone can be applied.
EARLIEST, LATEST = -62_100_000_000, 253_370_000_000

Id = Annotated[str, Field(min_length=1, max_length=400, pattern=PRINTABLE)]
StoredText = Annotated[str, Field(max_length=4000, pattern=PRINTABLE)]
Stamp = Annotated[int, Field(ge=EARLIEST * 10**6, le=LATEST * 10**6)]
Number = Annotated[int, Field(gt=-(2**31), lt=2**31)]
Time = Annotated[float, Field(ge=EARLIEST, le=LATEST)]
Offset = Annotated[int, Field(ge=-1440, le=1440)]
Seconds = Annotated[float, Field(ge=0, le=10**9)] | None
Bit = Annotated[int, Field(ge=0, le=1)]
SeatNumber = Annotated[int, Field(ge=0, lt=10_000)]  # the class's game has one for each child
Trail = Annotated[str, Field(pattern=f"^([0-9a-f]{{{MARK_LENGTH}}})+$")]
Pig = Annotated[int, Field(ge=0, lt=PIGS)]
Scope = Literal["learner", "class"]
ClassId = Annotated[StoredText, Field(min_length=1)]
EnrolledBy = Annotated[str, Field(pattern="^[0-9a-z]{0,16}$")]

_LEARNER = tuple[Id, StoredText, Stamp, ClassId | None, Stamp, StoredText | None, Pig, Stamp, EnrolledBy]
_CLASS = tuple[ClassId, StoredText, Stamp, Bit, Stamp, EnrolledBy]
_SETTING = tuple[Scope, StoredText, StoredText, StoredText | None, Stamp, Bit, Bit]
_OLD_LEARNER = tuple[Id, StoredText, Stamp, StoredText | None, Stamp, StoredText | None, Pig, Stamp]
_OLD_CLASS = tuple[ClassId, StoredText, Stamp, Bit, Stamp]
_OLD_SETTING = tuple[Scope, StoredText, StoredText, StoredText | None, Stamp]
_SITTING = tuple[
    Id, StoredText, StoredText, Annotated[str, Field(pattern=PRINTABLE)], Trail, Bit, Stamp, Stamp, dict[SeatNumber, Id]
]
_EVENT = tuple[Id, str, Stamp, str, str, StoredText]
_ANSWER = tuple[Id, str, Stamp, Time, Offset, str, str, str, Number, Number | None, str, str | None, Bit, Bit, Seconds]


class BackupRows:
    """A backup's rows, checked as they are read, and in today's format."""

    def __init__(self, archive: Archive) -> None:
        self._archive, self.origin = archive, archive.origin
        self._read_roster(archive.format)
        class_ids = {row.id for row in self.classes}
        if not class_ids.issuperset(filter(None, (row.class_id for row in self.learners))):
            raise self.damaged("classes.jsonl")

    def _read_roster(self, version: int) -> None:
        self._last_answers = LastAnswers() if version < FIRST_WITH_OWNERS else None
        if self._last_answers:
            self.learners, self.classes, settings = with_owners(
                self._all("learners", _OLD_LEARNER, _names, _class_names_of_children),
                self._all("classes", _OLD_CLASS, _names) if version > 1 else [],
                self._all("settings", _OLD_SETTING, _settings, _class_keys),
            )
        else:
            self.learners = list(map(LearnerRow._make, self._all("learners", _LEARNER, _names)))
            self.classes = list(map(ClassRow._make, self._all("classes", _CLASS, _names)))
            settings = list(map(SettingRow._make, self._all("settings", _SETTING, _settings)))
        self.settings = list(filter(_is_installed, settings))
        self._ids = {learner.id for learner in self.learners}

    def damaged(self, place: str) -> Refusal:
        return self._archive.damaged(place)

    def departed(self) -> list[DepartedRow]:
        return list(map(DepartedRow._make, self._all("departed", tuple[Id, Id | None])))

    def has_merges(self) -> bool:
        return any(row.merged_into for row in self.departed())

    def sittings(self) -> Iterator[list[SavedSitting]]:
        return (list(map(SavedSitting._make, rows)) for rows in self._read("sittings", _SITTING))

    def answers(self) -> Iterator[list[SqlRow]]:
        answers = map(in_todays_ranges, map(in_real_zones, self._read("answers", _ANSWER, _answers, self._owners)))
        return self._last_answers.noting(answers) if self._last_answers else answers

    def events(self) -> Iterator[list[SqlRow]]:
        """Read the answers first: an older backup gets its `EarlierRules` events from them."""
        yield from self._read("events", _EVENT, _events, self._owners)
        if self._last_answers:
            yield self._last_answers.events()

    def _all(self, table: str, row_type: Any, *checks: Callable[[Sequence[SqlRow]], None]) -> list[SqlRow]:
        return list(chain.from_iterable(self._read(table, row_type, *checks)))

    def _read(self, table: str, row_type: Any, *checks: Callable[[Sequence[SqlRow]], None]) -> Iterator[list[SqlRow]]:
        shape = _shape(row_type)

        def checked(line: bytes) -> list[SqlRow]:
            rows: list[SqlRow] = shape.validate_json(line, strict=True)
            for check in checks:
                check(rows)
            return rows

        return self._batches(table, checked)

    def _batches(self, table: str, checked: Callable[[bytes], list[SqlRow]]) -> Iterator[list[SqlRow]]:
        for number, line in enumerate(self._archive.lines(name := f"{table}.jsonl"), 1):
            try:
                rows = checked(line)
            except FAULTS as error:
                raise self.damaged(_("{file}, line {number}").format(file=name, number=number)) from error
            yield rows

    def _owners(self, rows: Sequence[SqlRow]) -> None:
        _require(self._ids.issuperset(map(itemgetter(1), rows)))


@lru_cache
def _shape(row_type: Any) -> TypeAdapter[Any]:
    return TypeAdapter(Annotated[list[row_type], Field(min_length=1, fail_fast=True)])


def _require(condition: object) -> None:
    if not condition:
        raise ValueError


def _names(rows: Sequence[SqlRow]) -> None:
    _require(all(clean_name(row[1]) == row[1] for row in rows))


def _class_names_of_children(rows: Sequence[SqlRow]) -> None:
    _require(all(row[3] is None or clean_name(row[3]) == row[3] for row in rows))


def _class_keys(rows: Sequence[SqlRow]) -> None:
    _require(all(scope == "learner" or owner == name_key(owner) for scope, owner, *_rest in rows))


def _settings(rows: Sequence[SqlRow]) -> None:
    for _scope, _owner, key, value, *_rest in rows:
        _require(key in Settings.model_fields)
        if value is not None:
            Settings.model_validate({**dict(auto_start()), key: json.loads(value)}, strict=True)


def _is_installed(row: SettingRow) -> bool:
    """A level or a language is a file, which this computer may not have."""
    choices = choices_for(row.key)
    return row.value is None or not choices or json.loads(row.value) in choices


def _answers(rows: Sequence[SqlRow]) -> None:
    # A class's year holds few different days and questions, so each is checked once.
    for day in set(map(itemgetter(5), rows)):
        _day(day)
    for judged in set(map(itemgetter(6, 7, 8, 9, 10, 11), rows)):
        _judged(*judged)


def _day(day: str) -> None:
    _require(date.fromisoformat(day).isoformat() == day)


@lru_cache(maxsize=2**14)
def _judged(activity: str, question: str, expected: int, given: int | None, in_range: str, mistake: str | None) -> None:
    Activity(activity)
    _require(question.isprintable())
    _require(given == expected if mistake is None else Mistake(mistake) and given != expected)
    asked = read_logged(question, expected)
    _require(asked and (asked.expected, asked.range) == (expected, todays_range(question, in_range)))


def _events(rows: Sequence[SqlRow]) -> None:
    for day in set(map(itemgetter(3), rows)):
        _day(day)
    for kind, details in set(map(itemgetter(4, 5), rows)):
        _event(kind, details)


@lru_cache(maxsize=2**12)
def _event(kind: str, details: str) -> None:
    _require(kind in EVENT_KINDS and EVENT_KINDS[kind].model_validate_json(details, strict=True))
