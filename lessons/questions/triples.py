"""Three numbers to add, such as `7 + 5 + 3`: look for the ten, or the double."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import product
from typing import TYPE_CHECKING, Literal, Self

from content.i18n import _
from content.limits import LARGEST_FACT, LARGEST_SUM
from content.ranges import Range
from lessons.mistakes import Mistake, near_misses, reversed_digits
from lessons.questions.question import BLANK, PLUS, TEN, Dot, Term
from lessons.questions.sums import Sum, SumInDisguise

if TYPE_CHECKING:
    from content.stations import StrategyName
    from lessons.key_steps import KeyStep
    from lessons.strategies.explanation import Explanation

THREE_CARDS = "three-cards"


@dataclass(frozen=True, slots=True)
class Triple(SumInDisguise):
    numbers: tuple[int, int, int]
    kind: Literal["triple"] = "triple"

    @property
    def pair(self) -> Sum:
        """The two to add first: those that make a whole ten, or else a double, or else the first two."""
        first, second, third = self.numbers
        pairs = Sum(first, PLUS, second), Sum(first, PLUS, third), Sum(second, PLUS, third)
        return max(pairs, key=lambda each: (_makes_a_ten(each), each.left == each.right))

    @property
    def has_a_shortcut(self) -> bool:
        return _makes_a_ten(self.pair) or self.pair.left == self.pair.right

    @property
    def sum(self) -> Sum:
        return Sum(self.pair.result, PLUS, sum(self.numbers) - self.pair.result)

    @property
    def range(self) -> Range:
        """Three numbers under ten cross it together, even where two of them make it."""
        crosses = self.sum.range is Range.TEENS and max(self.numbers) < TEN
        return Range.CROSS_10 if crosses else self.sum.range

    @property
    def can_be_asked(self) -> bool:
        return min(self.numbers) >= 0 and self.largest <= LARGEST_SUM

    @property
    def family(self) -> str:
        return THREE_CARDS

    @classmethod
    def cases(cls, family: str) -> Sequence["Triple"]:
        return _cases() if family == THREE_CARDS else ()

    @property
    def extra_hardness(self) -> float:
        return 0.6 if self.has_a_shortcut else 1.0

    def telling_answers(self) -> Iterator[tuple[Mistake, int]]:
        yield from reversed_digits(self.expected)
        if _makes_a_ten(self.pair):
            yield Mistake.STOPPED_AT_TEN, self.pair.result
        yield Mistake.DROPPED_TEN, self.expected - TEN
        yield from near_misses(self.expected, *self.numbers)

    def __str__(self) -> str:
        return " + ".join(map(str, self.numbers))

    @classmethod
    def read(cls, text: str, expected: int) -> Self | None:
        found = re.fullmatch(r"([0-9]+) \+ ([0-9]+) \+ ([0-9]+)", text)
        return cls((int(found[1]), int(found[2]), int(found[3]))) if found else None

    @property
    def terms(self) -> tuple[Term, ...]:
        """In no colours, which would tell which two go together."""
        first, second, third = (Term(str(number)) for number in self.numbers)
        return first, Term(PLUS), second, Term(PLUS), third, Term("="), BLANK

    @property
    def prompt(self) -> str:
        return _("How many altogether?")

    def spoken(self, hidden: bool = False, solved: bool = False) -> str:
        result, end = (self.expected, ".") if solved else (_("how many"), "?")
        return _("{numbers} makes {result}").format(numbers=self, result=result) + end

    def explanation(self, strategy: "StrategyName | None" = None) -> "Explanation":
        from lessons.key_steps import StepKind
        from lessons.strategies.diagrams import Bars
        from lessons.strategies.explanation import WorkedStep, said

        pair, rest = self.pair, self.sum.right
        if _makes_a_ten(pair):
            look = _("Two of them make a whole ten.")
        else:
            look = _("Two of them are a double.") if self.has_a_shortcut else _("Add two of them first.")
        apart = max(place for place, number in enumerate(self.numbers) if number == rest)
        as_dealt = Bars(self.numbers, dots=tuple(Dot.SECOND if place == apart else Dot.FIRST for place in range(3)))
        paired = Bars((pair.left, pair.right, rest), dots=(Dot.FIRST, Dot.FIRST, Dot.SECOND))
        asking = _("Start with {first} and {second}. How many is that?").format(first=pair.left, second=pair.right)
        told = _("{ones} and {small} make {total}.").format(ones=pair.left, small=pair.right, total=pair.result)
        leading = (
            WorkedStep(said(_("We may add in any order."), look), as_dealt),
            WorkedStep(asking, paired, pair, StepKind.PAIR),
            WorkedStep(said(told, _("Now add the {number}.").format(number=rest)), Bars((pair.result, rest)), pair),
        )
        inner, tip = self.sum.explanation(strategy), said(look, _("Start with those, and then add the other."))
        # The child has just made the ten, and is not asked again what it is.
        adding = (step for step in inner.steps if step.key is not StepKind.BUNDLE)
        return replace(inner, tip=tip, figure=as_dealt, steps=(*leading, *adding))

    def key_steps(self) -> list["KeyStep"]:
        """Which number makes ten with the pair's first, or else which one is there twice."""
        from lessons.key_steps import KeyStep, StepKind

        partner, other = self.pair.right, self.sum.right
        if not (self.has_a_shortcut and partner != other and all(0 < each < TEN for each in self.numbers)):
            return []
        return [KeyStep(StepKind.PAIR, partner, tuple(sorted((partner, other))))]

    @property
    def dots(self) -> list[Dot]:
        first, second, third = self.numbers
        return [Dot.FIRST] * first + [Dot.SECOND] * second + [Dot.FIRST] * third


def _makes_a_ten(pair: Sum) -> bool:
    """Their ones do. Any two whole tens would make a third, which is nothing to look for."""
    return pair.left % TEN > 0 and pair.result % TEN == 0


@cache
def _cases() -> tuple[Triple, ...]:
    digits = range(1, TEN)
    small = [Triple(each) for each in product(digits, digits, digits) if sum(each) <= LARGEST_FACT]
    large = [
        Triple(((2 + (ones + other) % 7) * TEN + ones, other, TEN - ones)) for ones, other in product(digits, digits)
    ]
    return tuple(sorted((each for each in small + large if each.has_a_shortcut), key=lambda each: each.largest))
