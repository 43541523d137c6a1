"""Where a child starts: the first sums that find it out, and what any set of marks says about it."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from random import Random

from content.stations import Station, stations
from lessons.evidence import ALONE, WRONG
from lessons.questions import PLUS, Question, Sum
from lessons.skills import SIZES, has_skills, least_max, size_of, station_of, sums_of

# These come with their picture, so a child who can only count can answer. The second follows a miss at the first.
PICTURED = (Sum(2, PLUS, 1), Sum(2, PLUS, 2))
# How many right answers take a child past the stations of each size. The step over ten needs most, since a child who
# gets three sums in five right would otherwise often be led there.
PROOF = dict(zip(SIZES, (3, 9, 5, 5), strict=True))
# One miss weighs as much as three right answers, so a station is cleared at over 75% right.
FOR_A_MISS = 3
# A lucky answer or two do not clear the first station of a larger size.
FOR_A_NEW_SIZE = 2
MOST_SUMS = 28

Tried = Sequence[tuple[Question, bool]]


def size_at(station: Station) -> int:
    return size_of(least_max(station))


def main_way() -> list[Station]:
    """The stations that a child goes through, or is placed beyond."""
    return [each for each in stations().values() if not each.beside]


def is_tested(station: Station) -> bool:
    return has_skills(station) and not station.beside


def next_to_ask(tried: Tried, way: Sequence[Station], random: Random) -> Sum | None:
    """Upwards through the stations, skipping some. A miss has to be made up for, and a second at one size ends it."""
    if not any(right for _question, right in tried):
        return PICTURED[len(tried)] if len(tried) < len(PICTURED) else None
    misses = 0
    for size, group in groupby(filter(is_tested, way), size_at):
        rungs = list(group)
        here = [(station, right) for question, right in tried if (station := station_of(question)) in rungs]
        rights = sum(right for _station, right in here)
        if len(here) - rights > 1:
            return None
        misses += len(here) - rights
        if rights < PROOF[size] + FOR_A_MISS * misses:
            # The rungs are spread over the answers that are needed, and the last of them is always asked.
            place = rights % PROOF[size] * (len(rungs) - 1) / (PROOF[size] - 1)
            return _sum_from(rungs[round(place)], size, [question for question, _right in tried], random)
    return None


def start_after(tried: Tried) -> Station:
    """Once the first sums are over. Two misses at one size keep the child at that size."""
    marks = marks_by_station(tried)
    start, size = first_not_cleared(marks), max(size_at(stations()[name]) for name in marks)
    theirs = [each for each in stations().values() if is_tested(each) and size_at(each) == size]
    missed = [each for each in theirs if WRONG in marks.get(each.id, "")]
    fell_short = sum(marks[each.id].count(WRONG) for each in missed) > 1
    return min(start, missed[-1], key=lambda each: each.order) if fell_short else start


def _sum_from(station: Station, size: int, asked: list[Question], random: Random) -> Sum:
    """One that follows no rule if the station has such, and not one asked before."""
    facts = [each.sum.fact for each in asked if each.sum]
    sums = [each for each in sums_of(station) if each.largest <= size and min(each.parts) > 0]
    return min(random.sample(sums, len(sums)), key=lambda each: (each in facts, min(each.parts) == 1))


def marks_by_station(tried: Iterable[tuple[Question, bool]]) -> dict[str, str]:
    marks: dict[str, str] = {}
    for question, right in tried:
        if station := station_of(question):
            marks[station.id] = marks.get(station.id, "") + (ALONE if right else WRONG)
    return marks


def first_not_cleared(marks: Mapping[str, str]) -> Station:
    """The course is cut where the marks before it are best. A station with none is cleared with those after it."""
    course = main_way()
    size, score, best, cut = SIZES[0], 0, 0, 0
    for place, station in enumerate(course):
        if own := marks.get(station.id):
            score += own.count(ALONE) - FOR_A_MISS * own.count(WRONG) - FOR_A_NEW_SIZE * (size_at(station) > size)
            size = max(size, size_at(station))
            if score > best:
                best, cut = score, place + 1
    # A child who gets most of the smallest sums right can count.
    small = "".join(marks.get(each.id, "") for each in course if size_at(each) == SIZES[0])
    can_count = small.count(ALONE) > max(1, small.count(WRONG))
    return course[min(max(cut, can_count), len(course) - 1)]
