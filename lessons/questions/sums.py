"""A sum or a difference of two numbers, with any one of its three numbers to find."""

import re
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import TYPE_CHECKING, Literal

from content.i18n import _
from content.limits import LARGEST_FACT, LARGEST_NUMBER, LARGEST_SUM
from content.ranges import Range
from lessons.mistakes import Mistake, near_misses, reversed_digits
from lessons.questions.question import MINUS, PLUS, TEN, Dot, Question, Term

if TYPE_CHECKING:
    from content.stations import StrategyName
    from lessons.strategies.explanation import Explanation


class Blank(StrEnum):
    """The place of the `?` in a sum."""

    LEFT = "left"
    RIGHT = "right"
    RESULT = "result"


@dataclass(frozen=True, slots=True)
class Sum(Question):
    """`left` and `right` are the true numbers, even where one of them is the blank."""

    left: int
    sign: str
    right: int
    blank: Blank = Blank.RESULT
    kind: Literal["sum"] = "sum"

    @property
    def result(self) -> int:
        return self.left + self.right if self.sign == PLUS else self.left - self.right

    @property
    def expected(self) -> int:
        if self.blank is Blank.RESULT:
            return self.result
        return self.left if self.blank is Blank.LEFT else self.right

    @property
    def largest(self) -> int:
        """The whole: a sum's total, or the number taken from. This is what `max` limits."""
        return max(self.left, self.result)

    @property
    def parts(self) -> tuple[int, int]:
        """The two numbers that make the whole."""
        return (self.left if self.sign == PLUS else self.result), self.right

    @property
    def shown(self) -> tuple[int, int]:
        """The two numbers that the child is given."""
        if self.blank is Blank.RESULT:
            return self.left, self.right
        return (self.right if self.blank is Blank.LEFT else self.left), self.result

    @property
    def fact(self) -> "Sum":
        """What has to be known: `3 + 7`, `7 + 3` and `7 + ? = 10` are one fact, larger number first."""
        if self.sign == MINUS:
            return Sum(self.left, MINUS, self.right)
        return Sum(max(self.left, self.right), PLUS, min(self.left, self.right))

    @property
    def range(self) -> Range:
        if self.sign == MINUS:
            return Range.TAKE_AWAY if self.left <= LARGEST_FACT else Range.TAKE_FROM_100
        if self.result <= TEN:
            return Range.TO_5 if self.result <= 5 else Range.TO_9 if self.result < TEN else Range.MAKE_10
        if self.result > LARGEST_FACT:
            return Range.OVER_20
        return Range.CROSS_10 if max(self.left, self.right) < TEN else Range.TEENS

    @property
    def can_be_asked(self) -> bool:
        return read_sum(str(self)) == self and self.largest <= LARGEST_NUMBER

    @property
    def family(self) -> str | None:
        from lessons.families import family_of

        return (family := family_of(self)) and family.value

    @classmethod
    def cases(cls, family: str) -> Sequence["Sum"]:
        from lessons.families import Family, sums_in

        return sums_in(Family(family)) if family in list(Family) else ()

    @property
    def extra_hardness(self) -> float:
        return 0 if self.blank is Blank.RESULT else 0.5

    def telling_answers(self) -> Iterator[tuple[Mistake, int]]:
        yield from reversed_digits(self.expected)
        yield from self._slips_of_arithmetic()
        yield from near_misses(self.expected, *self.shown)

    def _slips_of_arithmetic(self) -> Iterator[tuple[Mistake, int]]:
        expected, (first, second) = self.expected, self.shown
        plain_sum = self.sign == PLUS and self.blank is Blank.RESULT
        if first:
            yield Mistake.JOINED_DIGITS, int(f"{first}{second}")
        if second:
            yield Mistake.JOINED_DIGITS, int(f"{second}{first}")
        if expected > TEN and expected % TEN:
            # Written as it is said: forty-seven as 407.
            yield Mistake.JOINED_DIGITS, int(f"{expected - expected % TEN}{expected % TEN}")
        if self.blank is Blank.RESULT:
            yield from self._slips_within_twenty() if self.largest <= LARGEST_FACT else self._slips_of_place()
        # Ten too few after adding 5 is the same number as taking the 5 away, which the mermaid also allows.
        if not (plain_sum and self.right == 5):
            yield Mistake.DROPPED_TEN, expected - TEN
        needs_adding = plain_sum or (self.sign == MINUS and self.blank is Blank.LEFT)
        yield Mistake.WRONG_OPERATION, abs(first - second) if needs_adding else first + second

    def _slips_within_twenty(self) -> Iterator[tuple[Mistake, int]]:
        if self.sign == PLUS and TEN < self.result < LARGEST_FACT:
            yield Mistake.STOPPED_AT_TEN, TEN
        if self.sign == MINUS and max(self.parts) < TEN < self.left:
            yield Mistake.STOPPED_AT_TEN, TEN
            # 13 − 5 as 10 + (5 − 3).
            yield Mistake.SMALLER_FROM_LARGER, TEN + self.right - (self.left - TEN)

    def _slips_of_place(self) -> Iterator[tuple[Mistake, int]]:
        """Those of a child who works digit by digit."""
        start, moved, way = self.fact.left, self.fact.right, 1 if self.sign == PLUS else -1
        tens, ones = start // TEN + way * (moved // TEN), start % TEN + way * (moved % TEN)
        if ones >= TEN:
            yield Mistake.JOINED_DIGITS, int(f"{tens}{ones}")
        if ones < 0:
            yield Mistake.SMALLER_FROM_LARGER, tens * TEN - ones
            # After taking 5 away, ten too many is also what adding the 5 gives.
            if moved != 5:
                yield Mistake.KEPT_THE_TEN, self.result + TEN
        if moved < TEN and start % TEN and not 0 <= ones <= TEN:
            yield Mistake.STOPPED_AT_TEN, (tens + (way > 0)) * TEN
        for whole, part in ((start, moved), (moved, start))[: 1 + (way > 0)]:
            if part < TEN:
                yield Mistake.WRONG_PLACE, whole + way * part * TEN
            elif not part % TEN:
                yield Mistake.WRONG_PLACE, whole + way * (part // TEN)

    def remark(self, mistake: Mistake | None) -> str:
        beyond_twenty = self.largest > LARGEST_FACT
        match mistake:
            case Mistake.JOINED_DIGITS if TEN < self.expected < LARGEST_FACT:
                return _("Write 1 for the full ten, then the rest.")
            case Mistake.JOINED_DIGITS if LARGEST_FACT < self.expected < LARGEST_SUM:
                return _("Write one digit for the tens, and one for the ones.")
            case Mistake.DROPPED_TEN if beyond_twenty:
                return _("A whole ten got lost on the way.")
            case Mistake.STOPPED_AT_TEN if self.sign == MINUS:
                if beyond_twenty:
                    return _("You got down to a whole ten, and more must go.")
                return _("You got down to ten, and more must go.")
            case Mistake.STOPPED_AT_TEN if beyond_twenty:
                return _("You got up to a whole ten, and more must come.")
            case Mistake.SMALLER_FROM_LARGER:
                words = _("{taken} is more than {ones}, so some must come out of the ten.")
                return words.format(taken=self.right % TEN, ones=self.left % TEN)
            case Mistake.WRONG_OPERATION:
                return self._about_the_sign()
        return Question.remark(self, mistake)

    def _about_the_sign(self) -> str:
        if self.blank is Blank.RESULT:
            return _("This is plus: they come together.") if self.sign == PLUS else _("This is minus: some go away.")
        if self.sign == MINUS and self.blank is Blank.LEFT:
            return _("Before some went away, there were more.")
        return _("{whole} is all of them. We need only a part.").format(whole=self.largest)

    def __str__(self) -> str:
        # The model writes sums by the thousand, and nearly all of them are plain.
        return f"{self.left} {self.sign} {self.right}" if self.blank is Blank.RESULT else self.line()

    @classmethod
    def read(cls, text: str, expected: int) -> "Sum | None":
        return read_sum(text)

    @property
    def terms(self) -> tuple[Term, ...]:
        return (
            Term.number(self.left, self.blank is Blank.LEFT, Dot.FIRST),
            Term(self.sign),
            Term.number(self.right, self.blank is Blank.RIGHT, Dot.SECOND),
            Term("="),
            Term.number(self.result, self.blank is Blank.RESULT),
        )

    @property
    def prompt(self) -> str:
        if self.blank is not Blank.RESULT:
            makes_ten = self.sign == PLUS and self.result == TEN
            return _("How many more make ten?") if makes_ten else _("Which number is missing?")
        return _("How many are left?") if self.sign == MINUS else _("How many altogether?")

    def spoken(self, hidden: bool = False, solved: bool = False) -> str:
        filled, end = (str(self.expected), ".") if solved else (_("how many"), "?")
        left, right, result = (term.text.replace("?", filled) for term in self.terms[::2])
        sentence = (
            _("{left} plus {right} makes {result}") if self.sign == PLUS else _("{left} minus {right} makes {result}")
        )
        return sentence.format(left=_("stack") if hidden else left, right=right, result=result) + end

    @property
    def sum(self) -> "Sum":
        return self

    def explanation(self, strategy: "StrategyName | None" = None) -> "Explanation":
        from lessons.strategies import explain

        return explain(self, strategy)

    @property
    def dots(self) -> list[Dot]:
        if self.sign == MINUS:
            return [Dot.FIRST] * self.result + [Dot.TAKEN] * self.right
        if self.blank is not Blank.RESULT:
            return [Dot.FIRST] * self.shown[0] + [Dot.WANTED] * self.expected
        first, second = [Dot.FIRST] * self.left, [Dot.SECOND] * self.right
        # The larger number goes in first, as the tips and the worked steps have it.
        return first + second if self.left >= self.right else second + first


class SumInDisguise(Question):
    """For the kinds that come down to one plain sum, which has the same answer and largest number."""

    __slots__ = ()

    @property
    @abstractmethod
    def sum(self) -> Sum: ...

    @property
    def expected(self) -> int:
        return self.sum.expected

    @property
    def largest(self) -> int:
        return self.sum.largest

    @property
    def range(self) -> Range:
        return self.sum.range

    @property
    def dots(self) -> list[Dot]:
        return self.sum.dots


_WRITTEN_SUM = re.compile(r"([0-9]+|\?) ([+−]) ([0-9]+|\?)(?: = ([0-9]+))?")


@lru_cache(maxsize=4096)
def read_sum(text: str) -> Sum | None:
    """The inverse of `str` for a sum; None for any other text."""
    found = _WRITTEN_SUM.fullmatch(text)
    if not found or text.count("?") != (found[4] is not None):
        return None
    left, sign, right, result = found.groups()
    direction = 1 if sign == PLUS else -1
    if left == "?":
        question = Sum(int(result) - direction * int(right), sign, int(right), Blank.LEFT)
    elif right == "?":
        question = Sum(int(left), sign, direction * (int(result) - int(left)), Blank.RIGHT)
    else:
        question = Sum(int(left), sign, int(right))
    return question if min(question.left, question.right, question.result) >= 0 else None
