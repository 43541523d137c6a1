"""What a question shows about a child, how hard it is, and which station teaches it.

A skill is a fact, such as `7 + 3`, or a family of sums that are all done in one way, such as `47 + 6` and `58 + 5`.
"""

from functools import cache, lru_cache
from itertools import groupby
from math import log
from random import Random
from typing import NamedTuple

from content.limits import LARGEST_FACT, LARGEST_SUM
from content.stations import COUNTING, Station, stations
from lessons.families import Family
from lessons.questions import MINUS, TEN, Question, Sum, cases_of, read_sum

# Numbers are learnt to five, to ten, to twenty and to a hundred.
SIZES = (5, TEN, LARGEST_FACT, LARGEST_SUM)
# A subtraction is harder than its addition by a quarter of the span of sums within 20 (LEVANTE's item bank).
TAKING_AWAY = 0.7
# Rounds, lessons and worksheets draw from so many questions of each size in a family.
IN_A_SPREAD = 60


class Traits(NamedTuple):
    """What a question shares with others."""

    case: str  # `7 + 3`, `3 + 7` and `7 + ? = 10` are one case
    is_fact: bool  # one of those to be known one by one
    family: str | None  # some facts are cases of a family too, such as "one more"
    station: str | None
    # What related questions share: the range, the size, the number added or taken, and the three numbers or the family.
    related: tuple[str, str, str, str]
    hardness: float  # 0 for a middling sum


@lru_cache(maxsize=8192)
def traits_of(question: Question) -> Traits:
    """Of a question that is arithmetic."""
    fact, station = plain_sum(question).fact, station_of(question)
    is_fact = isinstance(question, Sum) and station is not None and fact in facts_of(station)
    family = _rule_of(fact) if is_fact else question.family or (station.id if station else "other")
    numbers = f"{fact.largest}={max(fact.parts)}+{min(fact.parts)}" if is_fact else f"family {family}"
    moved = f"{fact.sign}{min(fact.right, TEN + 1)}"
    related = (question.range.value, f"size {size_of(fact.largest)}", moved, numbers)
    case = str(fact if isinstance(question, Sum) else question)
    return Traits(
        case, is_fact, family, station.id if station else None, related, _hardness(fact) + question.extra_hardness
    )


def plain_sum(question: Question) -> Sum:
    if question.sum is None:
        raise ValueError(f"{question} is not arithmetic")
    return question.sum


def _hardness(fact: Sum) -> float:
    small, large = sorted(fact.parts)
    hardness = 0.9 * (small % TEN + large % TEN > TEN) + TAKING_AWAY * ((fact.sign == MINUS) - 0.5)
    if fact.largest > LARGEST_FACT:
        return hardness + 1 + 0.5 * (small > TEN and small % TEN > 0)
    # Children count on or back, so the work grows with the smaller part. Doubles and tens are known by heart.
    work = 1 if large == TEN else small / 2 if small == large else small
    return hardness + log(max(work, 1) / 3)


def _rule_of(fact: Sum) -> str | None:
    """The family of a fact that need not be learnt by itself."""
    if fact.largest >= TEN:
        return None
    if fact.right == 0:
        return "zero"
    if fact.result == 0:
        return "all gone"
    return f"{fact.sign} 1" if fact.right == 1 else None


def size_of(largest: int) -> int:
    return next((size for size in SIZES if largest <= size), SIZES[-1])


@lru_cache
def facts_of(station: Station) -> tuple[Sum, ...]:
    return _read(station.facts)


@lru_cache
def questions_of(station: Station) -> tuple[Question, ...]:
    """All that is practised there: its facts, its further sums, and a spread of each of its families."""
    return (*facts_of(station), *_read(station.sums), *(each for name in station.families for each in _spread(name)))


def _spread(family: str) -> list[Question]:
    """The same every time, with numbers of every size that the family has, smallest first."""
    by_size = (list(cases) for _size, cases in groupby(cases_of(family), lambda each: size_of(each.largest)))
    spread = (each for cases in by_size for each in Random(family).sample(cases, min(len(cases), IN_A_SPREAD)))
    return sorted(spread, key=lambda each: each.largest)


@lru_cache
def sums_of(station: Station) -> tuple[Sum, ...]:
    """The plain ones among its questions."""
    return tuple(each for each in questions_of(station) if isinstance(each, Sum))


def families_of(station: Station) -> tuple[str, ...]:
    """Its skills beside its facts."""
    return (station.id,) if station.sums else station.families


def has_skills(station: Station) -> bool:
    """A station that has none is only a lesson."""
    return bool(station.facts or families_of(station))


@cache
def all_facts() -> tuple[Sum, ...]:
    """In the order of the course."""
    return tuple(dict.fromkeys(fact for station in stations().values() for fact in facts_of(station)))


@lru_cache
def least_max(station: Station) -> int:
    """The largest number in its easiest question."""
    # The first screen asks this of every station, and there are thousands of sums beyond twenty to sort.
    if set(station.families) & set(Family):
        return LARGEST_FACT + 1
    if station.families:
        return SIZES[0]
    return min((each.largest for each in sums_of(station)), default=0)


def station_of(question: Question) -> Station | None:
    """None for a turn without a sum, and for a sum that the course does not teach."""
    if question.family:
        return _by_family().get(question.family)
    if not isinstance(question, Sum):
        return stations()[COUNTING] if question.has_own_picture else None
    if question.largest > LARGEST_FACT:
        return None
    return _by_fact().get(question.fact) or next(each for each in stations().values() if each.sums)


@cache
def _by_fact() -> dict[Sum, Station]:
    return {fact: station for station in reversed(stations().values()) for fact in _read(station.facts + station.sums)}


@cache
def _by_family() -> dict[str, Station]:
    return {family: station for station in stations().values() for family in station.families}


def _read(written: tuple[str, ...]) -> tuple[Sum, ...]:
    return tuple(each.fact for text in written if (each := read_sum(text)))
