"""The steps of a strategy that the child decides in a lesson, for each kind of picture.

What each choice looks like, right or wrong, is in `trainer/ui/lessons/toys`.
"""

from collections.abc import Callable
from enum import StrEnum
from itertools import pairwise
from random import Random
from typing import NamedTuple

from content.limits import LARGEST_FACT, LARGEST_NUMBER, LARGEST_SUM
from content.stations import LessonKind
from lessons.families import Family, family_of
from lessons.questions import MINUS, PLUS, TEN, Count, Question, Sum
from lessons.skills import plain_sum

MOST_OPTIONS = 5
MOST_LEAPS = 3  # that fit on the number line
# After so many misses at one step, the right number is pointed out.
MOST_TRIES = 2


class StepKind(StrEnum):
    """What is being decided. The values are stored."""

    FILL = "fill"  # how many fill the empty places
    MOVED = "moved"  # how many come or go
    START = "start"  # where a count starts
    FIRST_HOP = "first-hop"  # the first number of a count; a child who counts the start gives the start
    ADDITION = "addition"  # the missing part of the addition that undoes a subtraction
    DOUBLE = "double"
    BUNDLE = "bundle"  # how many make one
    ONES = "ones"  # those beside the full tens, or their sum
    TO_TEN = "to-ten"  # how far it is to the next ten, up or down
    REST = "rest"  # what is left to add or take after that
    TENS = "tens"  # how many tens a number has, or what they are worth
    PAIR = "pair"  # of three numbers, the two that are added first
    SIDE = "side"  # how much is on the side of `=` that has no blank
    LEVEL = "level"  # how many make the other side the same
    CHANGE = "change"  # how many came in a story; negative for those that went
    PARTNERS = "partners"  # how many of two rows can be matched one to one
    ROW = "row"  # how long the row is that a story compares with another
    LEAP = "leap"  # where a leap on the number line lands


class KeyStep(NamedTuple):
    key: StepKind
    expected: int
    options: tuple[int, ...]  # rising

    @classmethod
    def among(
        cls, key: StepKind, expected: int, possible: range, *tempting: int, most: int = MOST_OPTIONS
    ) -> "KeyStep":
        """Offers the tempting mistakes, and near numbers drawn so that the right one is not always in the middle."""
        near = sorted(possible, key=lambda number: abs(number - expected))[: most + 2]
        Random(repr((expected, tempting))).shuffle(near)
        offered = dict.fromkeys([expected, *(each for each in tempting if each in possible), *near])
        return cls(key, expected, tuple(sorted(list(offered)[:most])))


def pads_for(question: Sum) -> range:
    """The ten lily pads that are in sight."""
    lowest = max(0, question.largest - 8)
    return range(lowest, lowest + TEN)


def _fill(question: Sum) -> list[KeyStep]:
    return [KeyStep.among(StepKind.FILL, question.right, range(1, question.right + 4), question.left)]


def _moved(question: Sum) -> list[KeyStep]:
    most = question.left if question.sign == MINUS else LARGEST_FACT - question.left
    return [KeyStep.among(StepKind.MOVED, question.right, range(most + 1), question.left, question.result)]


def _count_on(question: Sum, numbers: range) -> list[KeyStep]:
    start, way = question.left, 1 if question.sign == PLUS else -1
    starting = KeyStep.among(StepKind.START, start, numbers, question.right, 1)
    if not question.right:
        return [starting, KeyStep.among(StepKind.MOVED, 0, range(min(3, start + 1) if way < 0 else 2))]
    return [
        starting,
        KeyStep.among(StepKind.FIRST_HOP, start + way, numbers, start, start - way, start + 2 * way, most=4),
    ]


def _double(question: Sum) -> list[KeyStep]:
    small, large = sorted(question.shown)
    return [KeyStep.among(StepKind.DOUBLE, small, range(1, TEN), large, most=3)]


def _addition(question: Sum) -> list[KeyStep]:
    return [KeyStep.among(StepKind.ADDITION, question.result, range(1, question.result + 5), question.right)]


def _ones(question: Sum) -> list[KeyStep]:
    return [KeyStep.among(StepKind.ONES, question.left - TEN, range(TEN + 1), 1, question.right)]


def _bundle(question: Sum) -> list[KeyStep]:
    return [KeyStep.among(StepKind.BUNDLE, TEN, range(5, 13), 5)] if question.sign == PLUS else _ones(question)


def _through_ten(question: Sum) -> list[KeyStep]:
    moved, to_ten = question.right, abs(TEN - question.left)
    possible = range(1, moved + 1)
    return [
        KeyStep.among(StepKind.TO_TEN, to_ten, possible, moved),
        KeyStep.among(StepKind.REST, moved - to_ten, possible, moved, to_ten),
    ]


def _tens_in(number: int, tens: int) -> KeyStep:
    return KeyStep.among(StepKind.TENS, tens, range(1, TEN + 1), number % TEN, number // TEN)


def _whole_tens(question: Sum) -> list[KeyStep]:
    there = question.left // TEN
    room = TEN - there if question.sign == PLUS else there
    return [KeyStep.among(StepKind.TENS, question.right // TEN, range(room + 1), there)]


def sleeping_tens(question: Sum) -> int:
    """To take from a whole ten, one of its tens must wake."""
    return (question.left - (question.sign == MINUS)) // TEN


def _last_frame(question: Sum) -> list[KeyStep]:
    tens = sleeping_tens(question)
    ones = question.left - TEN * tens
    possible = range(ones, TEN + 1) if question.sign == PLUS else range(ones + 1)
    return [
        _tens_in(question.left, tens),
        KeyStep.among(StepKind.ONES, question.result - TEN * tens, possible, question.right),
    ]


class Leg(NamedTuple):
    """A leap on the number line. The child decides it, if it has a key."""

    start: int
    end: int
    key: StepKind | None

    @property
    def length(self) -> int:
        return abs(self.end - self.start)


def counts_up(question: Sum) -> bool:
    """The two numbers of a subtraction are close."""
    return question.sign == MINUS and 0 < question.result < TEN < question.right


def legs_of(question: Sum) -> list[Leg]:
    """The tens, then to the next ten if the ones pass it, then the rest."""
    start, length, way = question.left, question.right, 1 if question.sign == PLUS else -1
    if counts_up(question):
        ten = min(start, length + TEN - length % TEN)
        return [leg for leg in (Leg(length, ten, StepKind.TO_TEN), Leg(ten, start, None)) if leg.length]
    if way > 0 and start % TEN == 0 and length % TEN:
        start, length = length, start
    ones, end = length % TEN, question.result
    if not ones:
        *on_the_way, last = pairwise([*range(start, end, way * TEN)[:MOST_LEAPS], end])
        return [*(Leg(*each, StepKind.LEAP) for each in on_the_way), Leg(*last, None if on_the_way else StepKind.LEAP)]
    after_tens = end - way * ones
    to_ten = -way * after_tens % TEN
    ten = after_tens + way * to_ten * (to_ten < ones)
    legs = (Leg(start, after_tens, StepKind.TENS), Leg(after_tens, ten, StepKind.TO_TEN), Leg(ten, end, StepKind.REST))
    return [leg for leg in legs if leg.length]


def _leaps(question: Sum) -> list[KeyStep]:
    legs = legs_of(question)
    return [_leap(leg, leg.key, sum(each.length for each in legs)) for leg in legs if leg.key]


def _leap(leg: Leg, key: StepKind, in_all: int) -> KeyStep:
    way = 1 if leg.end > leg.start else -1
    room = leg.start if way < 0 else LARGEST_NUMBER - leg.start
    if key is StepKind.LEAP:
        lengths = {1, TEN - 1, TEN, 2 * TEN}
        return KeyStep(key, leg.end, tuple(sorted(leg.start + way * each for each in lengths if each <= room)))
    if key is StepKind.TENS:
        lengths = {leg.length, *divmod(in_all, TEN), in_all % TEN * TEN}
        on_the_line = (each for each in lengths if each <= leg.length or 0 <= leg.start + way * each <= LARGEST_SUM)
        return KeyStep(key, leg.length, tuple(sorted(on_the_line)))
    return KeyStep.among(key, leg.length, range(1, min(TEN, room + 1)), in_all % TEN, leg.start % TEN, most=4)


def _stays_in_its_ten(question: Sum) -> bool:
    tens = sleeping_tens(question)
    return tens > 0 and 0 < question.right < TEN and TEN * tens <= question.result <= TEN * tens + TEN


class _Rules(NamedTuple):
    steps: Callable[[Sum], list[KeyStep]]
    suits: Callable[[Sum], bool]


KINDS: dict[LessonKind, _Rules] = {
    "trays": _Rules(_moved, lambda it: it.largest <= LARGEST_FACT),
    "fill": _Rules(_fill, lambda it: it.sign == PLUS and it.right > 0 and it.result <= TEN),
    "hop": _Rules(lambda it: _count_on(it, pads_for(it)), lambda it: it.right <= 3),
    "trail": _Rules(
        lambda it: _count_on(it, range(1, TEN + 1)), lambda it: it.largest <= TEN and min(it.shown) * it.result > 0
    ),
    "share": _Rules(
        lambda it: _fill(it) if it.sign == PLUS else _moved(it), lambda it: it.right > 0 and it.largest <= 5
    ),
    "hide": _Rules(_addition, lambda it: it.sign == MINUS and 0 < it.right < it.left <= TEN),
    "mirror": _Rules(_double, lambda it: it.sign == PLUS and 0 < min(it.shown) <= max(it.shown) < TEN),
    "reflect": _Rules(_double, lambda it: it.sign == PLUS and 0 < min(it.shown) <= max(it.shown) < TEN),
    "bundle": _Rules(
        _bundle, lambda it: it.left == TEN if it.sign == PLUS else max(it.right, it.result) == TEN < it.left
    ),
    "chest": _Rules(_ones, lambda it: min(it.left, it.result) >= TEN),
    "seats": _Rules(_through_ten, lambda it: it.sign == PLUS and max(it.shown) < TEN < it.result),
    "scoop": _Rules(_through_ten, lambda it: it.result < TEN < it.left and it.right <= TEN),
    "tens-and-ones": _Rules(
        lambda it: [_tens_in(max(it.shown), max(it.shown) // TEN)], lambda it: family_of(it) is Family.TENS_AND_ONES
    ),
    "whole-tens": _Rules(_whole_tens, lambda it: family_of(it) is Family.WHOLE_TENS),
    "last-frame": _Rules(_last_frame, _stays_in_its_ten),
    "leaps": _Rules(_leaps, lambda it: it.right > 0 and not _stays_in_its_ten(it) and it.largest > LARGEST_FACT),
}
# For a sum that a station's own kind cannot show.
PLAIN_KINDS: tuple[LessonKind, ...] = ("trays", "last-frame", "leaps", "hop")


def acted_as(kind: LessonKind, question: Question) -> tuple[LessonKind, Sum]:
    """The kind that shows the question, and as which sum. Things to count are a row that the child completes."""
    if isinstance(question, Count):
        there = 5 if question.expected > 5 else question.expected // 2
        kind, question = "fill", Sum(there, PLUS, question.expected - there)
    acted = plain_sum(question)
    return next(each for each in (kind, *PLAIN_KINDS) if each in KINDS and KINDS[each].suits(acted)), acted


def key_steps(kind: LessonKind, question: Question) -> list[KeyStep]:
    kind, acted = acted_as(kind, question)
    return question.key_steps() or KINDS[kind].steps(acted)
