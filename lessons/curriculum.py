"""Where a child stands among the stations."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from content.limits import LARGEST_FACT, LARGEST_SUM
from content.stations import PAIRS_OF_TEN, Station, stations
from content.tales import tales
from lessons.evidence import ALONE, WRONG
from lessons.model import LearnerModel
from lessons.placement import first_not_cleared, main_way, size_at
from lessons.questions import TEN, Question, Sum
from lessons.skills import facts_of, families_of, has_skills, least_max, station_of

# Of a station's facts, and of its latest first sights. Luck alone makes facts known now and then, but not both.
PASSING_SHARE, LATEST_TO_PASS = 0.8, 20
# Of the latest first sights at all stations of one size, before the course goes on to larger numbers.
READY_FOR_MORE = 0.78
# So many misses among the latest first sights at a station contradict a placement beyond it.
# Fewer do where they are half of all its first sights.
LATEST_FOR_TROUBLE, TROUBLE, EARLY_TROUBLE = 12, 5, 3


class Why(StrEnum):
    """What was noted about a child at a station."""

    PASSED = "passed"
    PLACED = "placed"  # beyond it
    BROUGHT_BACK = "brought-back"  # to one that the child had been placed beyond
    STUCK = "stuck"


class StationNote(NamedTuple):
    station: str
    why: Why
    day: date


class PlacedBy(StrEnum):
    FIRST_SUMS = "first-sums"
    CHECK_UP = "check-up"
    ANSWERS = "answers"  # earlier ones, or those that contradicted a placement
    GROWN_UP = "grown-up"


class Placement(NamedTuple):
    station: str | None  # None while the child waits to be placed again
    by: PlacedBy
    day: date
    tested: Sequence[str] = ()  # the stations that a check-up asked about. It says nothing of the others


class Attempt(NamedTuple):
    """A lesson that was done to its end."""

    lesson: str  # a tale or a station
    day: date
    passed: bool = True  # one that was not is neither kept in the album nor reviewed


def notes_after(happenings: Iterable[StationNote | Placement]) -> dict[str, StationNote]:
    """The note that stands for each station. A pass stands for ever."""
    notes: dict[str, StationNote] = {}
    for each in happenings:
        for note in [each] if isinstance(each, StationNote) else _notes_of(each, notes):
            if note.station not in notes or notes[note.station].why is not Why.PASSED:
                notes[note.station] = note
    return notes


def _notes_of(placement: Placement, notes: Mapping[str, StationNote]) -> list[StationNote]:
    """A placement puts the child beyond the stations before it, and undoes earlier placements beyond any other."""
    start, tested = stations().get(placement.station or ""), [stations()[name] for name in placement.tested]
    before = [each for each in main_way() if start and each.order < start.order]
    undone = [name for name, note in notes.items() if note.why is Why.PLACED and stations().get(name) not in before]
    if tested and tested[-1] in before:
        undone = []  # the whole check-up was cleared, so the child may well be further on
    elif tested and tested[0] not in before and size_at(tested[0]) > TEN:
        # A second-year check-up that was too hard from its start says nothing of the stations before it.
        before = []
        undone = [name for name in undone if name in stations() and stations()[name].order >= tested[0].order]
    return [
        *(StationNote(each.id, Why.PLACED, placement.day) for each in before),
        *(StationNote(name, Why.BROUGHT_BACK, placement.day) for name in undone),
    ]


@dataclass(frozen=True)
class Standing:
    """One child's place in the course at one moment."""

    model: LearnerModel
    now: float
    today: date
    notes: Mapping[str, StationNote] = field(default_factory=dict)
    placement: Placement | None = None  # the latest
    lessons: Sequence[Attempt] = ()  # oldest first
    planned: str | None = None  # the station of the latest day's plan
    largest: int = LARGEST_SUM  # a grown-up's `max`
    up_to: str | None = None  # a grown-up's last station

    @cached_property
    def way(self) -> list[Station]:
        """The stations that the grown-ups' settings allow."""
        course = list(stations().values())
        last = stations().get(self.up_to or "", course[-1])
        return [each for each in course if each.order <= last.order and least_max(each) <= self.largest]

    @cached_property
    def open(self) -> list[Station]:
        """Those that are not behind the child, though all that they need is. Those beside the way come last."""
        ahead = [each for each in self.way if each not in self.behind and self._needs_are_met(each)]
        found = [each for each in ahead if not each.beside and self._is_ready_for(each)]
        # One beside the way opens as the child comes past it, or for a change when the child is stuck.
        here = found[0] if found and self._why(found[0]) is not Why.STUCK else self.way[-1]
        found += [each for each in ahead if each.beside and each.order <= here.order]
        return [self._chosen, *(each for each in found if each is not self._chosen)] if self._chosen else found

    @cached_property
    def station(self) -> Station:
        """The one being worked at. With none open, the weakest of those behind, or the last if all are sound."""
        way = [each for each in self.way if not each.beside]
        behind = [each for each in way if each in self.behind]
        if self._chosen or (self.open and not self.open[0].beside):
            return self.open[0]
        weakest = min(reversed(behind), key=lambda each: _share_right(self._record(each)), default=way[0])
        return way[-1] if len(behind) == len(way) and not self.is_troubled(weakest) else weakest

    @cached_property
    def at_work(self) -> Station:
        """The station of the day, which for a child who is stuck may be another open one."""
        planned = stations().get(self.planned or "")
        return planned if planned and planned in self.open else self.station

    @cached_property
    def behind(self) -> set[Station]:
        return {each for each in stations().values() if each in self.placed_beyond or self.passed(each)}

    @cached_property
    def placed_beyond(self) -> set[Station]:
        """Without having passed them. For a child who has not been placed, as far as the answers so far show."""
        if self.is_placed:
            beyond = [each for each in stations().values() if self._why(each) is Why.PLACED]
        else:
            start = first_not_cleared(self.model.records)
            beyond = [each for each in main_way() if each.order < start.order and not self.is_troubled(each)]
        return {each for each in beyond if not self.passed(each)}

    @property
    def is_placed(self) -> bool:
        return self.placement.station is not None if self.placement else self.planned is not None

    @cached_property
    def limit(self) -> int:
        """The largest number that the course leads the child to for now."""
        return min(self.largest, max([TEN, *(size_at(each) for each in self.way if self.reached(each))]))

    @property
    def first_year_is_over(self) -> bool:
        """A child may have been placed beyond its stations, but must have passed one of those to twenty."""
        first_year = [each for each in main_way() if size_at(each) <= LARGEST_FACT]
        earned = any(self.passed(each) for each in first_year if size_at(each) == LARGEST_FACT)
        return earned and self.behind.issuperset(first_year)

    def reached(self, station: Station) -> bool:
        """Its sums may be asked."""
        return station in self._reached

    def comes_first(self, station: Station) -> bool:
        """The day's station does, and once that has nothing left to teach, those beside the way."""
        return station is self.at_work or (station.beside and self.passed(self.at_work))

    def was_taught(self, station: Station) -> bool:
        """So misses there are trouble. Of a child who has never followed the course, every station may have been."""
        if not (self.placement or self.planned):
            return True
        # Every child hears a tale early on, long before its pair of ten is expected of them.
        had_lesson = bool(self.attempts(station)) and (station.id != PAIRS_OF_TEN or self.reached(station))
        return had_lesson or self.passed(station) or (station in self.behind and self.is_placed)

    def is_taught(self, question: Question) -> bool:
        station = station_of(question)
        return self.was_taught(station) if station else not (self.placement or self.planned)

    def known(self, station: Station) -> list[Sum]:
        return [fact for fact in facts_of(station) if self.model.knows(fact, self.now)]

    def passed(self, station: Station) -> bool:
        """Once passed, a station stays so, though its facts may fade."""
        return station in self._passed

    def knows_enough(self, station: Station) -> bool:
        families = families_of(station)
        if not all(name in self.model.families for name in families):
            return False  # a type of story that was never asked may well be the hardest
        known = len(self.known(station)) + sum(map(self.model.knows_family, families))
        return known >= round(PASSING_SHARE * (len(station.facts) + len(families)))

    def is_sound(self, station: Station) -> bool:
        return _share_right(self._record(station)[-LATEST_TO_PASS:]) >= PASSING_SHARE

    def is_troubled(self, station: Station) -> bool:
        latest = self._record(station)[-LATEST_FOR_TROUBLE:]
        return latest.count(WRONG) >= min(TROUBLE, max(EARLY_TROUBLE, len(latest) / 2))

    def is_too_easy(self, station: Station) -> bool:
        """Proving every fact would hold a quick child back for weeks."""
        record = self._record(station)
        return record[-LATEST_FOR_TROUBLE:].count(ALONE) >= LATEST_FOR_TROUBLE - 1 and record.count(WRONG) <= 1

    def attempts(self, station: Station) -> list[Attempt]:
        """At its lesson, or at the tales that teach it."""
        names = tales() if station.id == PAIRS_OF_TEN else (station.id,)
        return [each for each in self.lessons if each.lesson in names]

    @property
    def stuck_at(self) -> list[Station]:
        return [each for each in self.open if self._why(each) is Why.STUCK and not self.passed(each)]

    @cached_property
    def _reached(self) -> set[Station]:
        begun = (each for each in self.open if each is self.at_work or self.attempts(each))
        return {*self.behind, self.station, *begun}.intersection(self.way)

    @cached_property
    def _passed(self) -> set[Station]:
        def has_passed(station: Station) -> bool:
            if self._why(station) is Why.PASSED:
                return True
            if has_skills(station):
                return bool(self._record(station)) and self.is_sound(station) and self.knows_enough(station)
            return any(each.passed for each in self.attempts(station))

        passed = set(filter(has_passed, stations().values()))
        # A station that is only a lesson is passed too by passing one that needs it.
        needed = (stations()[name] for each in passed for name in each.needs)
        return passed | {each for each in needed if not has_skills(each)}

    @cached_property
    def _chosen(self) -> Station | None:
        """Where a grown-up has placed the child, until a day with its lesson is over, even if it was passed before."""
        placement = self.placement
        station = stations().get(placement.station or "") if placement and placement.by is PlacedBy.GROWN_UP else None
        if placement is None or station is None or station not in self.way:
            return None
        return None if any(placement.day <= each.day < self.today for each in self.attempts(station)) else station

    def _needs_are_met(self, station: Station) -> bool:
        return all(stations()[name] in self.behind for name in station.needs)

    def _is_ready_for(self, station: Station) -> bool:
        """Stations passed one by one, each on a lucky day, do not lead to larger numbers."""
        smaller = max((size for name in station.needs if (size := size_at(stations()[name]))), default=0)
        if not TEN <= smaller < size_at(station) or self.attempts(station):
            return True
        if self.placement and self.placement.station == station.id and self.placement.by is PlacedBy.GROWN_UP:
            return True
        marks = "".join(self._record(each) for each in main_way() if size_at(each) == smaller)
        return _share_right(marks) >= READY_FOR_MORE

    def _why(self, station: Station) -> Why | None:
        return self.notes[station.id].why if station.id in self.notes else None

    def _record(self, station: Station) -> str:
        return self.model.records.get(station.id, "")


def _share_right(marks: str) -> float:
    return marks.count(ALONE) / len(marks) if marks else 1
