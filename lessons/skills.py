"""What a question shows about a child, how hard it is, and which station teaches it.

A skill is a fact, such as `7 + 3`, or a family of sums that are all done in one way, such as `47 + 6` and `58 + 5`.
"""

from functools import cache, lru_cache
from math import log
from typing import NamedTuple

from content.limits import LARGEST_FACT, LARGEST_SUM
from content.stations import COUNTING, Station, stations
from lessons.questions import MINUS, TEN, Blank, Question, Sum, read_sum

# Numbers are learnt to five, to ten, to twenty and to a hundred.
SIZES = (5, TEN, LARGEST_FACT, LARGEST_SUM)
# A subtraction is harder than its addition by a quarter of the span of sums within 20 (LEVANTE's item bank).
TAKING_AWAY = 0.7


class Traits(NamedTuple):
    """What a question shares with others."""

    case: str  # `7 + 3`, `3 + 7` and `7 + ? = 10` are one case
    is_fact: bool  # one of those to be known one by one
    family: str | None  # some facts are cases of a family too, such as "one more"
    station: str | None
    # What related questions share: the range, the size, the number added or taken, the three numbers.
    related: tuple[str, str, str, str]
    hardness: float  # 0 for a middling sum
    steps: int  # for a child who counts on, or back


@lru_cache(maxsize=8192)
def traits_of(question: Sum) -> Traits:
    fact, station = question.fact, station_of(question)
    small, large, whole = sorted((fact.left, fact.right, fact.result))
    # Children count on or back, so the work grows with the smaller part. Doubles and tens are known by heart.
    work = 1 if large == TEN else small / 2 if small == large else small
    hardness = log(min(max(work, 1), TEN) / 3) + 0.9 * (small % TEN + large % TEN > TEN) + 0.5 * (whole > LARGEST_FACT)
    hardness += TAKING_AWAY * ((fact.sign == MINUS) - 0.5) + 0.5 * (question.blank is not Blank.RESULT)
    is_fact = station is not None and fact in facts_of(station)
    family = _rule_of(fact) if is_fact else station.id if station else "other"
    numbers = f"{whole}={large}+{small}" if is_fact else f"family {family}"
    related = (question.range.value, f"size {size_of(whole)}", f"{fact.sign}{min(fact.right, TEN + 1)}", numbers)
    return Traits(str(fact), is_fact, family, station.id if station else None, related, hardness, fact.right)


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
def sums_of(station: Station) -> tuple[Sum, ...]:
    """All that is practised there: its facts, and any further sums."""
    return facts_of(station) + _read(station.sums)


@lru_cache
def families_of(station: Station) -> tuple[str, ...]:
    """Those that must be known to pass it, beside its facts."""
    return (station.id,) if station.sums else ()


@cache
def all_facts() -> tuple[Sum, ...]:
    """In the order of the course."""
    return tuple(dict.fromkeys(fact for station in stations().values() for fact in facts_of(station)))


@lru_cache
def least_max(station: Station) -> int:
    """The largest number in its easiest sum."""
    return min((each.largest for each in sums_of(station)), default=0)


def station_of(question: Question) -> Station | None:
    """None for a turn without a sum, and for a sum that the course does not teach."""
    if not isinstance(question, Sum):
        return stations()[COUNTING] if question.has_own_picture else None
    if question.largest > LARGEST_FACT:
        return None
    return _first_stations().get(question.fact) or next(each for each in stations().values() if each.sums)


@cache
def _first_stations() -> dict[Sum, Station]:
    return {fact: station for station in reversed(stations().values()) for fact in sums_of(station)}


def _read(written: tuple[str, ...]) -> tuple[Sum, ...]:
    return tuple(each.fact for text in written if (each := read_sum(text)))
