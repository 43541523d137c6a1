"""Which station each fact belongs to, and where a child stands among the stations."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from functools import cache, cached_property, lru_cache
from itertools import takewhile
from random import Random
from typing import NamedTuple

from content.stations import COUNTING, ONE_MORE, Station, stations
from lessons.facts import traits_of
from lessons.model import PLACING_SUMS, LearnerModel
from lessons.questions import MINUS, TEN, Count, Question, Sum, read_sum

PASSING_SHARE = 0.8
# A station with no facts is passed on this many of its other sums, or with none of those either, by its lesson.
PASSING_SUMS = 6
# Nobody is led over ten before most facts within ten are known, and are expected right this often.
READY_FOR_MORE = 0.78
# A child is placed beyond each station whose sums are expected right this often.
PLACED_BEYOND = 0.88
PLACING_MISSES = 3  # end the sums that place a child


@lru_cache
def facts_of(station: Station) -> tuple[Sum, ...]:
    return _read(station.facts)


@lru_cache
def sums_of(station: Station) -> tuple[Sum, ...]:
    """All that is practised there: its facts, and any further sums."""
    return facts_of(station) + _read(station.sums)


@cache
def all_facts() -> tuple[Sum, ...]:
    """In the order of the course."""
    return tuple(dict.fromkeys(fact for station in stations().values() for fact in facts_of(station)))


def station_of(question: Question) -> Station | None:
    """None for a turn without a sum, and for a sum beyond twenty."""
    if not isinstance(question, Sum):
        return stations()[COUNTING] if isinstance(question, Count) else None
    if question.largest > 2 * TEN:
        return None
    return _first_stations().get(question.fact) or next(reversed(stations().values()))


@cache
def _first_stations() -> dict[Sum, Station]:
    return {fact: station for station in reversed(stations().values()) for fact in sums_of(station)}


def _read(written: tuple[str, ...]) -> tuple[Sum, ...]:
    return tuple(each.fact for text in written if (each := read_sum(text)))


class Why(StrEnum):
    """Why a child went on from a station."""

    PASSED = "passed"
    PLACED = "placed"  # their answers showed that they could start further on
    STUCK = "stuck"


class Leaving(NamedTuple):
    why: Why
    day: date


class Attempt(NamedTuple):
    """A lesson that was done to its end."""

    lesson: str  # a tale or a station
    day: date
    passed: bool = True  # one that was not is neither kept in the album nor reviewed


@lru_cache
def least_max(station: Station) -> int:
    """The largest number in its easiest sum."""
    return min((each.largest for each in sums_of(station)), default=0)


def is_over_ten(station_id: str) -> bool:
    return station_id in stations() and least_max(stations()[station_id]) > TEN


@dataclass(frozen=True)
class Standing:
    """One child's place in the course at one moment."""

    model: LearnerModel
    left: Mapping[str, Leaving]  # by station, in the order of the latest leaving
    now: float
    lessons: Sequence[Attempt] = ()  # oldest first
    planned: str | None = None  # the station of the latest day's plan
    largest: int = 2 * TEN  # a grown-up's `max`

    @cached_property
    def station(self) -> Station:
        """The one being worked at. With none left to go on to, the child goes back to those that are still hard."""
        behind = {*self.left, *(each.id for each in self.placed_beyond)}
        if ahead := next((each for each in self.way if each.id not in behind and not self.passed(each)), None):
            return ahead
        again = (stations()[name] for name in self.left if stations().get(name) in self.way)
        return next((each for each in again if not self.is_too_easy(each)), self.way[-1])

    @cached_property
    def way(self) -> list[Station]:
        """The stations that the course may lead the child to for now."""
        return [each for each in stations().values() if least_max(each) <= self.limit]

    @cached_property
    def limit(self) -> int:
        """The largest number that the course leads the child to for now."""
        return min(self.largest, 2 * TEN if self.over_ten or self._ready_for_more else TEN)

    @property
    def over_ten(self) -> bool:
        """The latest day's station is there, so a bad day at it does not close the way again."""
        return self.planned is not None and is_over_ten(self.planned)

    @cached_property
    def placed_beyond(self) -> list[Station]:
        """Until the first day's plan, the stations that the child's answers so far show to be too easy."""
        if self.planned or not self.model.turns:
            return []
        return list(takewhile(self.is_too_easy, self.way[:-1]))

    def is_too_easy(self, station: Station) -> bool:
        if not sums_of(station):
            first = stations()[ONE_MORE]
            return self.passed(station) or self.passed(first) or self._expected(facts_of(first)) >= READY_FOR_MORE
        return self.passed(station) or self._expected(sums_of(station)) >= PLACED_BEYOND

    @property
    def _ready_for_more(self) -> bool:
        within = [fact for fact in all_facts() if fact.largest <= TEN]
        known = [fact for fact in within if self.model.knows(fact, self.now)]
        # The rules alone are nearly half of them, so the others must be in good shape too.
        others = [fact for fact in within if not traits_of(fact).rule]
        sound = len(set(known) & set(others)) >= PASSING_SHARE * len(others)
        return 2 * len(known) > len(within) and (sound or self._expected(others) >= READY_FOR_MORE)

    def _expected(self, sums: Sequence[Sum]) -> float:
        return sum(self.model.chance(each, self.now) for each in sums) / len(sums)

    def reached(self, station: Station) -> bool:
        return station.order <= self.station.order or station.id in self.left

    def known(self, station: Station) -> list[Sum]:
        return [fact for fact in facts_of(station) if self.model.knows(fact, self.now)]

    def passed(self, station: Station) -> bool:
        """Once passed, a station stays so, though its facts may fade."""
        why = self.left[station.id].why if station.id in self.left else None
        if why is Why.PASSED:
            return True
        if station.facts:
            return len(self.known(station)) >= round(PASSING_SHARE * len(station.facts))
        if station.sums:
            return sum(self.model.knows(each, self.now) for each in sums_of(station)) >= PASSING_SUMS
        return why is Why.PLACED or any(each.passed for each in self.attempts(station))

    def attempts(self, station: Station) -> list[Attempt]:
        return [each for each in self.lessons if each.lesson == station.id]

    @property
    def stuck_at(self) -> list[Station]:
        """Those that the child went on from unpassed, and has not passed since."""
        stuck = [each for each in stations().values() if each.id in self.left and self.left[each.id].why is Why.STUCK]
        return [each for each in stuck if not self.passed(each)]


def placing_sum(results: Sequence[bool], largest: int, random: Random) -> Sum | None:
    """One sum from each station, easy to hard, and another from the same after a miss. None when that is enough."""
    rungs = [
        sums
        for station in stations().values()
        if (sums := [each for each in facts_of(station) if each.largest <= largest and each.right and each.result])
    ]
    height, misses = sum(results), results.count(False)
    stalled = list(results[-2:]) == [False, False]
    if height >= len(rungs) or len(results) >= PLACING_SUMS or misses >= PLACING_MISSES or stalled:
        return None
    # Shuffled once for all tries, so that a second sum from a station is another one. A first sum is an addition.
    sums = random.sample(rungs[height], len(rungs[height]))
    return sorted(sums, key=lambda each: height == 0 and each.sign == MINUS)[misses % len(sums)]
