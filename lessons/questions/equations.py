"""Two forms in which `=` can only mean "the same as": `10 = 7 + ?` and `8 + 4 = ? + 5`."""

import re
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import product
from typing import TYPE_CHECKING, Literal, Self

from content.i18n import _
from content.limits import LARGEST_SUM
from content.ranges import Range
from lessons.mistakes import Mistake, near_misses, reversed_digits
from lessons.questions.question import BLANK, MINUS, PLUS, TEN, Term
from lessons.questions.sums import Blank, Sum, SumInDisguise, read_sum

if TYPE_CHECKING:
    from content.stations import StrategyName
    from lessons.key_steps import KeyStep
    from lessons.strategies.diagrams import Seesaw
    from lessons.strategies.explanation import Explanation, WorkedStep

SUM_ON_THE_RIGHT, SUMS_ON_BOTH_SIDES = "sum-on-the-right", "sums-on-both-sides"
MOST_BRICKS = 15  # on one side of the lesson's see-saw
Side = tuple[Term, ...]


class Equation(SumInDisguise):
    """One side is known in full. It is the result of `sum`, whose other two numbers are the other side."""

    __slots__ = ()

    @property
    @abstractmethod
    def sides(self) -> tuple[Side, Side]: ...

    @property
    def terms(self) -> tuple[Term, ...]:
        left, right = self.sides
        return *left, Term("="), *right

    def __str__(self) -> str:
        return self.line()

    @property
    def prompt(self) -> str:
        return _("Which number makes both sides the same?")

    def spoken(self, hidden: bool = False, solved: bool = False) -> str:
        filled, end = (str(self.expected), ".") if solved else (_("how many"), "?")
        left, right = self.line(filled).split(" = ")
        return _("{left} is the same as {right}").format(left=left, right=right) + end

    def explanation(self, strategy: "StrategyName | None" = None) -> "Explanation":
        from lessons.strategies.diagrams import Seesaw
        from lessons.strategies.explanation import WorkedStep, said

        full_side = 1 if BLANK in self.sides[0] else -1
        # Until something is taken away, the side with the blank is the heavier one.
        nothing_taken = self.sum.sign == MINUS and self.sum.blank is Blank.RIGHT
        seesaw = Seesaw(*self.sides, self.expected, -full_side if nothing_taken else full_side)
        same = _("The see-saw is level when both sides are the same.")
        also = _("One side is {total}, so the other must be {total} too.").format(total=self.sum.result)
        leading = (WorkedStep(same, seesaw), *self._finding_the_full_side(seesaw), WorkedStep(also, seesaw))
        inner = self.sum.explanation(strategy)
        tip = said(same, _("How much is on the side without the box? Make the other side as much."))
        return replace(inner, tip=tip, figure=seesaw, steps=(*leading, *inner.steps))

    def _finding_the_full_side(self, seesaw: "Seesaw") -> tuple["WorkedStep", ...]:
        return ()

    def key_steps(self) -> list["KeyStep"]:
        from lessons.key_steps import KeyStep, StepKind

        (known, total), takes = self.sum.shown, self.sum.sign == MINUS
        if self.largest > MOST_BRICKS or not self.expected or (takes and self.sum.blank is Blank.LEFT):
            return []
        possible = range(1, 1 + (known if takes else max(known + total, 4)))
        level = KeyStep.among(StepKind.LEVEL, self.expected, possible, total, known + total, most=4)
        if not isinstance(self, Balance):
            return [level]
        return [KeyStep.among(StepKind.SIDE, total, range(1, total + 3), *self.full_side.shown, most=4), level]


@dataclass(frozen=True, slots=True)
class Turned(Equation):
    """A sum with a missing part, written with its result first: `10 = 7 + ?`, `4 = 9 − ?`."""

    plain: Sum
    kind: Literal["turned"] = "turned"

    @property
    def sum(self) -> Sum:
        return self.plain

    @property
    def sides(self) -> tuple[Side, Side]:
        return self.plain.terms[-1:], self.plain.terms[:3]

    @property
    def can_be_asked(self) -> bool:
        return self.plain.can_be_asked and self.plain.blank is not Blank.RESULT and self.largest <= LARGEST_SUM

    @property
    def family(self) -> str:
        return SUM_ON_THE_RIGHT

    @classmethod
    def cases(cls, family: str) -> Sequence["Turned"]:
        return _turned_cases() if family == SUM_ON_THE_RIGHT else ()

    @property
    def extra_hardness(self) -> float:
        return 0.8

    def telling_answers(self) -> Iterator[tuple[Mistake, int]]:
        yield Mistake.ADDED_ALL, sum(self.plain.shown)
        yield from self.plain.telling_answers()

    def remark(self, mistake: Mistake | None) -> str:
        return self.plain.remark(mistake)

    @classmethod
    def read(cls, text: str, expected: int) -> Self | None:
        result, _equals, rest = text.partition(" = ")
        plain = read_sum(f"{rest} = {result}")
        return cls(plain) if plain else None


@dataclass(frozen=True, slots=True)
class Balance(Equation):
    """`first + second = third + fourth`. `numbers` are the true ones, and `blank` is the place of the `?`, from 0."""

    numbers: tuple[int, int, int, int]
    blank: Literal[0, 1, 2, 3] = 2
    kind: Literal["balance"] = "balance"

    @property
    def full_side(self) -> Sum:
        first, second = self.numbers[2:] if self.blank < 2 else self.numbers[:2]
        return Sum(first, PLUS, second)

    @property
    def sum(self) -> Sum:
        first, second = self.numbers[:2] if self.blank < 2 else self.numbers[2:]
        return Sum(first, PLUS, second, Blank.RIGHT if self.blank % 2 else Blank.LEFT)

    @property
    def sides(self) -> tuple[Side, Side]:
        """Only the side with the blank is coloured, since the worked steps' counters are its numbers."""
        full, open_side = tuple(Term(each.text) for each in self.full_side.terms[:3]), self.sum.terms[:3]
        return (open_side, full) if self.blank < 2 else (full, open_side)

    @property
    def range(self) -> Range:
        return Sum(self.numbers[0], PLUS, self.numbers[1]).range

    @property
    def can_be_asked(self) -> bool:
        return min(self.numbers) >= 0 and self.full_side.result == self.sum.result <= LARGEST_SUM

    @property
    def family(self) -> str:
        return SUMS_ON_BOTH_SIDES

    @classmethod
    def cases(cls, family: str) -> Sequence["Balance"]:
        return _balance_cases() if family == SUMS_ON_BOTH_SIDES else ()

    @property
    def extra_hardness(self) -> float:
        return 1.5

    def telling_answers(self) -> Iterator[tuple[Mistake, int]]:
        known, total = self.sum.shown
        yield Mistake.STOPPED_AT_EQUALS, total
        yield Mistake.ADDED_ALL, total + known
        yield from reversed_digits(self.expected)
        yield from near_misses(self.expected, known, *self.full_side.shown)

    @classmethod
    def read(cls, text: str, expected: int) -> "Balance | None":
        found = re.fullmatch(r"(\d+|\?) \+ (\d+|\?) = (\d+|\?) \+ (\d+|\?)", text, re.ASCII)
        if not found or text.count("?") != 1:
            return None
        first, second, third, fourth = (0 if each == "?" else int(each) for each in found.groups())
        gap = third + fourth - first - second
        filled = (
            cls((gap, second, third, fourth), 0),
            cls((first, gap, third, fourth), 1),
            cls((first, second, -gap, fourth), 2),
            cls((first, second, third, -gap), 3),
        )[found.groups().index("?")]
        return filled if filled.expected >= 0 else None

    def _finding_the_full_side(self, seesaw: "Seesaw") -> tuple["WorkedStep", ...]:
        from lessons.key_steps import StepKind
        from lessons.strategies.explanation import WorkedStep

        return (WorkedStep(_("How much is on the side without the box?"), seesaw, self.full_side, StepKind.SIDE),)


@cache
def _turned_cases() -> tuple[Turned, ...]:
    digits = range(1, TEN)
    parts = [
        *product(digits, digits),
        *((first * TEN, second * TEN) for first, second in product(digits, digits) if 2 < first + second <= TEN),
        *((tens * TEN + ones, TEN - ones) for tens, ones in product(digits[1:], digits) if (tens + ones) % 2),
    ]
    plain = [
        each
        for first, second in parts
        for each in (
            Sum(first, PLUS, second, Blank.RIGHT),
            Sum(second, PLUS, first, Blank.LEFT),
            Sum(first + second, MINUS, second, Blank.RIGHT),
        )
    ]
    return tuple(map(Turned, sorted(plain, key=lambda each: each.largest)))


@cache
def _balance_cases() -> tuple[Balance, ...]:
    """The known number is never one of the other side's, or copying the other would do."""
    digits = range(1, TEN)
    small = [
        (first, second, known)
        for first, second, known in product(digits, digits, digits)
        if known not in (first, second) and 0 < first + second - known <= TEN
    ]
    # With large numbers the known one is next to its neighbour across, so that the sides can be compared.
    large = [(first, 2 + first % 7, 2 + first % 7 + step) for first in range(21, 90, 2) for step in (-1, 1)]
    cases = [
        Balance((first, second, missing, known)) if (first + known) % 3 else Balance((first, second, known, missing), 3)
        for first, second, known in small + large
        for missing in [first + second - known]
    ]
    return tuple(sorted(cases, key=lambda each: each.largest))
