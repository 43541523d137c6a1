"""The sums beyond twenty are too many to learn one by one. They fall into families, each with a station of its name."""

from collections import defaultdict
from enum import StrEnum
from functools import cache

from content.limits import LARGEST_FACT, LARGEST_SUM
from lessons.questions import MINUS, PLUS, TEN, Sum


class Family(StrEnum):
    """In the order in which they are taught."""

    TENS_AND_ONES = "tens-and-ones"  # 40 + 7, 47 − 7, 47 − 40
    WHOLE_TENS = "whole-tens"  # 30 + 40, 100 − 70
    TEN_MORE = "ten-more"  # 47 + 10, 47 − 30, 40 + 13
    NEXT_TEN = "next-ten"  # 43 + 4, 46 + 4, 50 − 3
    UP_PAST_A_TEN = "up-past-a-ten"  # 47 + 6
    DOWN_PAST_A_TEN = "down-past-a-ten"  # 52 − 7
    TWO_JUMPS = "two-jumps"  # 34 + 25, 57 − 23
    BIG_PLUS = "big-plus"  # 38 + 25, 46 + 24
    BIG_MINUS = "big-minus"  # 52 − 27, 50 − 23


def family_of(question: Sum) -> Family | None:
    """Wherever its blank is. None outside 21 to 100, and for adding nothing, taking nothing and taking all."""
    adds = question.sign == PLUS
    small, large = sorted(question.parts)
    if not (small and LARGEST_FACT < question.largest <= LARGEST_SUM):
        return None
    # Either number of an addition can be the one that is added.
    moved = (small, large) if adds else (question.right,)
    ones = small % TEN + large % TEN
    if not ones:
        return Family.WHOLE_TENS
    if small < TEN and not large % TEN:
        return Family.TENS_AND_ONES
    if any(each % TEN == 0 for each in moved):
        return Family.TEN_MORE
    if min(moved) < TEN:
        return Family.NEXT_TEN if ones <= TEN else Family.UP_PAST_A_TEN if adds else Family.DOWN_PAST_A_TEN
    return Family.TWO_JUMPS if ones < TEN else Family.BIG_PLUS if adds else Family.BIG_MINUS


def sums_in(family: Family) -> tuple[Sum, ...]:
    """Smallest whole first. An addition is there once, with its larger number first."""
    return _by_family()[family]


@cache
def _by_family() -> dict[Family | None, tuple[Sum, ...]]:
    found = defaultdict(list)
    for whole in range(LARGEST_FACT + 1, LARGEST_SUM + 1):
        additions = (Sum(whole - part, PLUS, part) for part in range(1, whole // 2 + 1))
        for each in (*additions, *(Sum(whole, MINUS, part) for part in range(1, whole))):
            found[family_of(each)].append(each)
    return {family: tuple(sums) for family, sums in found.items()}
