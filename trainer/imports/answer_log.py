"""Reading an answer log into each child's rows. The store is not touched."""

import hashlib
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from datetime import date, datetime
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from content.errors import Refusal
from content.headings import ColumnKind, any_word, headings_for
from content.i18n import _
from content.ranges import Range
from lessons.answers import LONGEST_THOUGHT, Activity
from lessons.mistakes import Mistake, mistake_in
from lessons.questions import MINUS
from trainer.imports.cells import NOTHING, as_a_plain_sum, as_story, read_flag, read_given, read_question, read_seconds
from trainer.imports.people import MOST_CHILDREN, EntryKey, RosterEntry, check_count
from trainer.imports.sheets import quoted
from trainer.imports.table import HeadedSheet, Headings, TableFile, find_tables
from trainer.imports.times import DateOrder, Times
from trainer.store.staging import Staged, Staging, When
from trainer.store.stamps import in_local_zone

NEEDED = ("learner", "question", "answer")
_TRANSLATED: tuple[ColumnKind, ...] = (
    "question",
    "answer",
    "time",
    "date",
    "seconds",
    "milliseconds",
    "class",
    "learner_id",
)
_AS_EXPORTED = ("id", "activity", "expected", "range", "mistake", "helped", "mashed", "order", "story")
_SPELLINGS: dict[str, list[str]] = {
    "learner": ["learner", *headings_for("name", "surname first")],
    **{field: headings_for(field) for field in _TRANSLATED},
    **{field: [field] for field in _AS_EXPORTED},
}
HEADINGS = Headings(_SPELLINGS)

_BLANK_ROW = dict.fromkeys(_SPELLINGS, "")
_ACTIVITIES = {activity.value: activity.value for activity in Activity}
_TO_JUDGE = itemgetter("question", "answer", "expected", "range", "mistake", "story")
_ROW_NUMBER = re.compile(r"[0-9]{0,15}(\.0)?")
_SUMMARY = re.compile(rf"{any_word('total')}\b.*|#.*|[-=_ ]*", re.IGNORECASE)


class Judged(NamedTuple):
    """In the order of `Answer`'s fields."""

    question: str
    expected: int
    given: int | None
    number_range: str
    mistake: str | None


class Log:
    """Each child's rows. They wait on the disk, so that a long log takes no more memory than a short one."""

    def __init__(self) -> None:
        self.children: dict[RosterEntry, int] = {}  # each with their number in `rows`
        self.rows = Staging()


def read_log(source: TableFile, dates: DateOrder | None = None) -> Log:
    tables = find_tables(source, HEADINGS, _has_all_needed)
    if not tables:
        raise _missing_columns(source)
    reader = _Reader()
    for table in tables:
        table.refuse_doubled(HEADINGS, _SPELLINGS)
        reader.log.rows.add(reader.read(table, dates), _made_id)
    entries = list(reader.log.children)
    for first, again in reader.log.rows.drop_repeats():
        if _essence(first, entries[first.child]) != _essence(again, entries[again.child]):
            cause = _("the id “{id}” is already used by another answer, on line {line}.")
            raise tables[again.sheet].sheet.refusal(again.line, cause.format(id=quoted(again.id), line=first.line))
    return reader.log


def _essence(row: Staged, entry: RosterEntry) -> object:
    """What two rows with one id must agree in, to be the same answer."""
    said = row._replace(at=0).answer("", 0)  # only to read the logged fields by name
    return entry.id or entry, said.question, said.expected, said.given, said.mistake, row.timed and row.at


def _made_id(content: str, count: int) -> str:
    """`count` numbers the equal rows of a sheet, so that each gets its own id, and the same one on every import."""
    return hashlib.sha256(f"{content}\t{count}".encode()).hexdigest()[:24]


def _has_all_needed(fields: Collection[str]) -> bool:
    return all(field in fields for field in NEEDED)


def _missing_columns(source: TableFile) -> Refusal:
    found = max((table.columns for table in find_tables(source, HEADINGS, bool)), key=len, default={})
    message = _("An answer log needs the columns learner, question and answer. Not found: {missing}.")
    return Refusal(message.format(missing=", ".join(field for field in NEEDED if field not in found)))


class _Reader:
    def __init__(self) -> None:
        self.log, self._sheet = Log(), -1
        self._people: dict[EntryKey, int] = {}
        self._person = lru_cache(maxsize=2 * MOST_CHILDREN)(self._first_spelling)
        self._latest: dict[int, When] = {}

    def read(self, table: HeadedSheet, dates: DateOrder | None) -> Iterator[Staged]:
        def every_time() -> Iterator[str]:
            return (_written_time(_BLANK_ROW | table.named(row)) for row in table.rows())

        times, self._sheet = Times(every_time, dates), self._sheet + 1
        for row in table.rows():
            cells = _BLANK_ROW | table.named(row)
            if _is_summary(cells, row.cells):
                continue
            try:
                staged = self._staged(row.line, cells, times)
            except Refusal as cause:
                raise table.sheet.refusal(row.line, cause) from None
            yield staged

    def _first_spelling(self, name: str, class_name: str, learner_id: str) -> tuple[int, str]:
        """The child's number, and the text from which ids are made for their rows that have none."""
        entry = RosterEntry.cleaned(name, class_name, learner_id)
        if (key := entry.key) not in self._people:
            check_count(len(self._people) + 1)
            self._people[key] = self.log.children[entry] = len(self._people)
        return self._people[key], "\t".join(key)

    def _staged(self, line: int, cells: dict[str, str], times: Times) -> Staged:
        child, label = self._person(cells["learner"], cells["class"], cells["learner_id"])
        judged = _judged(*_TO_JUDGE(cells))
        written = times.read(text) if (text := _written_time(cells)) else None
        seconds = read_seconds(cells["seconds"]) if cells["seconds"] else read_seconds(cells["milliseconds"], True)
        # Row numbers start again in every file, so they cannot serve as ids.
        if needs_id := bool(_ROW_NUMBER.fullmatch(row_id := cells["id"])):
            moment = written and (written.timestamp() if written.tzinfo else written.isoformat())
            row_id = f"{label}\t{moment}\t{as_a_plain_sum(judged.question)}\t{judged.given}\t{seconds}"
        elif len(row_id) > 100 or not row_id.isprintable():
            raise Refusal(_("“{text}” cannot be an id.").format(text=quoted(row_id)))
        if written:
            self._latest[child] = When.of(
                written if written.tzinfo else written.astimezone(), _day(written, cells["date"])
            )
        logged = (
            _ACTIVITIES.get(cells["activity"].lower(), Activity.IMPORT.value),
            *judged,
            *(read_flag(cells["helped"]), read_flag(cells["mashed"])),
            seconds if seconds is not None and seconds <= LONGEST_THOUGHT else None,
        )
        return Staged._make(
            (
                *(row_id, needs_id, child, self._sheet, line, written is not None),
                # A row without a time takes that of the child's row before it.
                *self._latest.get(child, (None, None, None)),
                int(order) if (order := cells["order"]).isdecimal() and len(order) < 10 else None,
                logged,
            )
        )


def _is_summary(cells: dict[str, str], row: list[str]) -> bool:
    """A total, a comment or a rule drawn with dashes."""
    if cells["question"] and not _SUMMARY.fullmatch(cells["question"]):
        return False
    first = next(filter(None, row), "")
    return bool(_SUMMARY.fullmatch(first)) and not (first.startswith("#") and cells["answer"])


def _written_time(cells: dict[str, str]) -> str:
    """A date and a time of day may stand in two columns."""
    day, time = cells["date"], cells["time"]
    if len(time) < 5 and time.lower() in NOTHING:
        return day
    return f"{day.removesuffix(' 00:00:00')} {time}" if day and ":" in time[:3] else time


@lru_cache(maxsize=16384)
def _judged(written: str, answer: str, expected: str, number_range: str, mistake: str, story: str) -> Judged:
    if number_range in (Range.TAKE_AWAY, Range.TAKE_FROM_100) and MINUS not in written and "-" not in written:
        # Saved in a code page that has no minus sign.
        written = written.replace(" ? ", f" {MINUS} ", 1)
    question, given = as_story(read_question(written, expected), story), read_given(answer)
    kind = mistake_in(question, given)
    # This kind depends on the stack, which the log does not hold.
    if kind and question.range is Range.NO_SUM and mistake.lower() == Mistake.FORGOT_RULE:
        kind = Mistake.FORGOT_RULE
    return Judged(str(question), question.expected, given, question.range.value, kind and kind.value)


def _day(written: datetime, stated: str) -> str:
    """The date as written. A UTC time hides the local day, so that comes from `stated` or from this machine's zone."""
    if written.tzinfo is None or written.utcoffset():
        return written.date().isoformat()
    if stated:
        with suppress(ValueError):
            if abs((day := date.fromisoformat(stated)) - written.date()).days <= 1:
                return day.isoformat()
    return in_local_zone(written).date().isoformat()
