"""How many things are there?"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, Self

from content.i18n import _
from content.limits import LARGEST_NUMBER
from content.ranges import Range
from lessons.mistakes import Mistake, near_misses, reversed_digits
from lessons.questions.question import BLANK, Question, Term

if TYPE_CHECKING:
    from content.stations import StrategyName
    from lessons.strategies.explanation import Explanation


@dataclass(frozen=True, slots=True)
class Count(Question):
    """`things` is an English plural such as `doors`, translated when it is shown."""

    things: str
    expected: int = field()  # a bare annotation would take the inherited property for its default
    kind: Literal["count"] = "count"

    is_arithmetic = False
    has_own_picture = True

    @property
    def largest(self) -> int:
        return self.expected

    @property
    def range(self) -> Range:
        return Range.COUNTING

    @property
    def can_be_asked(self) -> bool:
        return 0 <= self.expected <= LARGEST_NUMBER and self.things.isprintable() and bool(self.things)

    def telling_answers(self) -> Iterator[tuple[Mistake, int]]:
        yield from reversed_digits(self.expected)
        yield from near_misses(self.expected)

    def __str__(self) -> str:
        return f"{self.things} = ?"

    @classmethod
    def read(cls, text: str, expected: int) -> Self | None:
        things = text.removesuffix(" = ?")
        return cls(things, expected) if things != text and things[:1].isalpha() else None

    @property
    def terms(self) -> tuple[Term, ...]:
        return (BLANK,)

    @property
    def prompt(self) -> str:
        return _("How many?")

    def line(self, filled: str = "?", hidden: bool = False) -> str:
        return f"{_(self.things)} = {filled}"

    def explanation(self, strategy: "StrategyName | None" = None) -> "Explanation":
        from lessons.strategies.counters import CountAll

        return CountAll().how_many(self.expected)
