"""Reading a backup, and what its rows may hold. Nothing gets into a store that would break play or a report later."""

import io
import json
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from datetime import date
from functools import lru_cache
from operator import itemgetter
from pathlib import Path
from typing import Annotated, Any, Literal, cast

from pydantic import Field, TypeAdapter

from content.errors import Refusal
from content.i18n import _
from content.pigs import PIGS
from content.settings import Settings
from lessons.answers import Activity
from lessons.mistakes import Mistake
from lessons.questions import read_logged
from trainer.backups.making import FORMAT, LARGEST, MANIFEST, unpacked_size
from trainer.practice.settings import auto_start, choices_for
from trainer.store.classes import ClassRow
from trainer.store.database import Row
from trainer.store.errors import cut_off_or_damaged, not_a_backup
from trainer.store.events import EVENT_KINDS, PRINTABLE
from trainer.store.extract import DepartedRow
from trainer.store.learners import LearnerRow
from trainer.store.names import clean_name, name_key
from trainer.store.settings import SettingRow
from trainer.store.sittings import MARK_LENGTH, SavedSitting

LONGEST_LINE = 16 * 2**20

# All that `zipfile` raises for a file that is not what it claims to be.
_UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError, OverflowError, OSError)

FAULTS = (ValueError, Refusal, RecursionError)  # what a row's checks raise

# The years 2 to 9998, so that any time zone can be applied.
EARLIEST, LATEST = -62_100_000_000, 253_370_000_000

Id = Annotated[str, Field(min_length=1, max_length=400, pattern=PRINTABLE)]
Text = Annotated[str, Field(max_length=4000, pattern=PRINTABLE)]
Stamp = Annotated[int, Field(ge=EARLIEST * 10**6, le=LATEST * 10**6)]
Number = Annotated[int, Field(gt=-(2**31), lt=2**31)]
Time = Annotated[float, Field(ge=EARLIEST, le=LATEST)]
Offset = Annotated[int, Field(ge=-1440, le=1440)]
Seconds = Annotated[float, Field(ge=0, le=10**9)] | None
Flag = Annotated[int, Field(ge=0, le=1)]
Seat = Annotated[int, Field(ge=0, lt=100)]
Trail = Annotated[str, Field(pattern=f"^([0-9a-f]{{{MARK_LENGTH}}})+$")]

_LEARNER = tuple[Id, Text, Stamp, Text | None, Stamp, Text | None, Annotated[int, Field(ge=0, lt=PIGS)], Stamp]
_CLASS = tuple[Text, Text, Stamp, Flag, Stamp]
_SETTING = tuple[Literal["learner", "class"], Text, Text, Text | None, Stamp]
_SITTING = tuple[Id, Text, Text, Annotated[str, Field(pattern=PRINTABLE)], Trail, Flag, Stamp, Stamp, dict[Seat, Id]]
_EVENT = tuple[Id, str, Stamp, str, str, Text]
_ANSWER = tuple[
    Id, str, Stamp, Time, Offset, str, str, str, Number, Number | None, str, str | None, Flag, Flag, Seconds
]


class Archive:
    """Opening one is quick, and refuses a file that is foreign, cut off, too new or too large."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            self._file = path.open("rb")
        except OSError as error:
            raise Refusal(_("Cannot read {path}: {cause}.").format(path=path, cause=error.strerror)) from error
        try:
            self._zipped = self._opened()
            self.format = self._checked_format()
        except BaseException:
            self.close()
            raise

    def lines(self, name: str) -> Iterator[bytes]:
        try:
            # Other methods unpack in one piece, whatever size the member claims to have.
            if self._zipped.getinfo(name).compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise self.damaged(name)
            with io.BufferedReader(cast(io.RawIOBase, self._zipped.open(name)), 2**16) as member:
                while line := member.readline(LONGEST_LINE):
                    yield line
        except _UNREADABLE as error:
            raise self.damaged(name) from error

    def damaged(self, place: str) -> Refusal:
        message = _("The backup {path} is damaged ({place}). Nothing was restored.")
        return Refusal(message.format(path=self.path, place=place))

    def close(self) -> None:
        self._file.close()

    def _opened(self) -> zipfile.ZipFile:
        start = self._file.read(64)
        try:
            return zipfile.ZipFile(self._file)
        except _UNREADABLE as error:
            if start.startswith(b"PK") and b".jsonl" in start:
                raise cut_off_or_damaged(self.path) from error
            raise not_a_backup(self.path) from error

    def _checked_format(self) -> int:
        if MANIFEST not in self._zipped.namelist():
            raise not_a_backup(self.path)
        if unpacked_size(self._zipped) > LARGEST:
            message = _("The backup {path} would unpack to more than the limit of {limit} GB.")
            raise Refusal(message.format(path=self.path, limit=LARGEST // 2**30))
        try:
            found = json.loads(next(self.lines(MANIFEST), b""))["format"]
        except (ValueError, TypeError, KeyError, RecursionError) as error:
            raise self.damaged(MANIFEST) from error
        if type(found) is not int or found < 1:
            raise self.damaged(MANIFEST)
        if found > FORMAT:
            message = _("The backup {path} has format {found}, from a newer 10 Pigs. Please update.")
            raise Refusal(message.format(path=self.path, found=found))
        return found


class Tables:
    """A backup's rows, checked as they are read."""

    is_rescue = False

    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self._read_learners()

    def _read_learners(self) -> None:
        self.learners = [LearnerRow._make(row) for line in self._read("learners", _LEARNER, _names) for row in line]
        self._ids = {learner.id for learner in self.learners}

    def damaged(self, place: str) -> Refusal:
        return self._archive.damaged(place)

    def classes(self) -> list[ClassRow]:
        return [ClassRow._make(row) for line in self._read("classes", _CLASS, _class_names) for row in line]

    def departed(self) -> list[DepartedRow]:
        return [DepartedRow._make(row) for line in self._read("departed", tuple[Id, Id | None]) for row in line]

    def has_merges(self) -> bool:
        return any(row.merged_into for row in self.departed())

    def settings(self) -> list[SettingRow]:
        rows = (SettingRow._make(row) for line in self._read("settings", _SETTING, _settings) for row in line)
        return [row for row in rows if _is_installed(row)]

    def sittings(self) -> Iterator[SavedSitting]:
        return (SavedSitting._make(row) for line in self._read("sittings", _SITTING) for row in line)

    def answers(self) -> Iterator[list[Row]]:
        return map(_in_real_zones, self._read("answers", _ANSWER, _answers, self._owners))

    def events(self) -> Iterator[list[Row]]:
        return self._read("events", _EVENT, _events, self._owners)

    def _read(self, table: str, row_type: Any, *checks: Callable[[Sequence[Row]], None]) -> Iterator[list[Row]]:
        shape = _shape(row_type)

        def checked(line: bytes) -> list[Row]:
            rows: list[Row] = shape.validate_json(line, strict=True)
            for check in checks:
                check(rows)
            return rows

        return self._batches(table, checked)

    def _batches(self, table: str, checked: Callable[[bytes], list[Row]]) -> Iterator[list[Row]]:
        if table == "classes" and self._archive.format == 1:
            return
        for number, line in enumerate(self._archive.lines(name := f"{table}.jsonl"), 1):
            try:
                rows = checked(line)
            except FAULTS as error:
                raise self.damaged(_("{file}, line {number}").format(file=name, number=number)) from error
            yield rows

    def _owners(self, rows: Sequence[Row]) -> None:
        _require(self._ids.issuperset(map(itemgetter(1), rows)))


@lru_cache
def _shape(row_type: Any) -> TypeAdapter[Any]:
    return TypeAdapter(Annotated[list[row_type], Field(min_length=1, fail_fast=True)])


def _require(condition: object) -> None:
    if not condition:
        raise ValueError


def _names(rows: Sequence[Row]) -> None:
    for learner in map(LearnerRow._make, rows):
        _require(all(clean_name(name) == name for name in (learner.name, learner.class_name) if name is not None))


def _class_names(rows: Sequence[Row]) -> None:
    _require(all(clean_name(row[1]) == row[1] for row in rows))


def _settings(rows: Sequence[Row]) -> None:
    for row in map(SettingRow._make, rows):
        _require(row.key in Settings.model_fields and (row.scope == "learner" or row.owner == name_key(row.owner)))
        if row.value is not None:
            Settings.model_validate({**dict(auto_start()), row.key: json.loads(row.value)}, strict=True)


def _is_installed(row: SettingRow) -> bool:
    """A level or a language is a file, which this computer may not have."""
    choices = choices_for(row.key)
    return row.value is None or not choices or json.loads(row.value) in choices


def _answers(rows: Sequence[Row]) -> None:
    # A class's year holds few different days and questions, so each is checked once.
    for day in set(map(itemgetter(5), rows)):
        _day(day)
    for judged in set(map(itemgetter(6, 7, 8, 9, 10, 11), rows)):
        _judged(*judged)


def _in_real_zones(rows: list[Row]) -> list[Row]:
    """The first release rounded the zone +23:59:50 up to a whole day."""
    if {-1440, 1440}.isdisjoint(map(itemgetter(4), rows)):
        return rows
    return [(*row[:4], max(-1439, min(row[4], 1439)), *row[5:]) for row in rows]


def _day(day: str) -> None:
    _require(date.fromisoformat(day).isoformat() == day)


@lru_cache(maxsize=2**14)
def _judged(activity: str, question: str, expected: int, given: int | None, in_range: str, mistake: str | None) -> None:
    Activity(activity)
    _require(question.isprintable())
    _require(given == expected if mistake is None else Mistake(mistake) and given != expected)
    asked = read_logged(question, expected)
    _require(asked and (asked.expected, asked.range) == (expected, in_range))


def _events(rows: Sequence[Row]) -> None:
    for day in set(map(itemgetter(3), rows)):
        _day(day)
    for kind, details in set(map(itemgetter(4, 5), rows)):
        _event(kind, details)


@lru_cache(maxsize=2**12)
def _event(kind: str, details: str) -> None:
    _require(kind in EVENT_KINDS and EVENT_KINDS[kind].model_validate_json(details, strict=True))
