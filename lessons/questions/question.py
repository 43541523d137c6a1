"""What every kind of question can do, so that no other code need ask which kind it has."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from random import Random
from typing import TYPE_CHECKING, ClassVar, NamedTuple, Self

from content.i18n import _
from content.ranges import Range
from lessons.mistakes import REMARKS, Mistake

if TYPE_CHECKING:
    from content.stations import StrategyName
    from lessons.key_steps import KeyStep
    from lessons.questions.sums import Sum
    from lessons.strategies.explanation import Explanation

PLUS, MINUS = "+", "−"
TEN = 10


class Dot(Enum):
    """What a counter stands for. A number in a question has the colour of its counters."""

    FIRST = auto()
    SECOND = auto()
    TAKEN = auto()
    WANTED = auto()


class Term(NamedTuple):
    """A number or a sign of a question as it is written."""

    text: str
    dot: Dot | None = None

    @classmethod
    def number(cls, number: int, is_blank: bool, dot: Dot | None = None) -> "Term":
        return BLANK if is_blank else cls(str(number), dot)


BLANK = Term("?", Dot.WANTED)


class Question(ABC):
    """A kind is a frozen dataclass, whose fields are what a saved sitting keeps. Every answer is a whole number."""

    __slots__ = ()

    # Arithmetic is spoken as a sum, has a strategy's picture, and counts towards a day's sums.
    is_arithmetic: ClassVar[bool] = True
    # The things to count are on the screen already, so no picture is added.
    has_own_picture: ClassVar[bool] = False
    # Without worked steps, help is only a tip.
    has_steps: ClassVar[bool] = True

    @property
    @abstractmethod
    def kind(self) -> str:
        """Its key in `KINDS`. A kind declares it as its last field."""

    # Limits

    @property
    @abstractmethod
    def largest(self) -> int:
        """The number that a grown-up's `max` limits."""

    @property
    @abstractmethod
    def range(self) -> Range: ...

    @property
    @abstractmethod
    def can_be_asked(self) -> bool:
        """Whether it fits on the screen and in the answer log. One from a backup may hold anything."""

    # What it shows about a child

    @property
    def family(self) -> str | None:
        """The skill that it is one case of. None for a fact, which is a skill by itself, and for what is no sum."""
        return None

    @classmethod
    def cases(cls, family: str) -> Sequence["Question"]:
        """What may be asked of a family, smallest numbers first. Empty for the family of another kind."""
        return ()

    @property
    def extra_hardness(self) -> float:
        """How much harder its form makes it than the plain sum with the same numbers, in log odds. Our own guess."""
        return 0

    # Judging

    @property
    @abstractmethod
    def expected(self) -> int: ...

    @abstractmethod
    def telling_answers(self) -> Iterator[tuple[Mistake, int]]:
        """Each kind of mistake with the answer that it would give. The first that fits is taken."""

    def remark(self, mistake: Mistake | None) -> str:
        """What went wrong, if the mistake tells. It names no way to the answer, so it agrees with every strategy."""
        return _(REMARKS[mistake]) if mistake in REMARKS else ""

    # The answer log

    @abstractmethod
    def __str__(self) -> str:
        """As the answer log writes it, in no language."""

    @property
    def exported(self) -> tuple[str, str | None]:
        """For an exported log's columns `question` and `story`."""
        return str(self), None

    @classmethod
    @abstractmethod
    def read(cls, text: str, expected: int) -> "Question | None":
        """The inverse of `str`; None for any other text. `expected` is for a kind whose text does not hold it."""

    # On the screen, and aloud

    @property
    @abstractmethod
    def terms(self) -> tuple[Term, ...]:
        """From left to right. One of them is `BLANK`."""

    @property
    @abstractmethod
    def prompt(self) -> str:
        """The question in words, where its surroundings have none of their own."""

    @property
    def setting(self) -> str:
        """What must be told before the prompt makes sense."""
        return ""

    def retold(self, random: Random) -> Self:
        """The same question in other words, if it has any, for one that may well have been asked before."""
        return self

    def line(self, filled: str = "?", hidden: bool = False) -> str:
        """The plain line that screen readers and scripts rely on. `hidden` keeps the stack's value out of it."""
        words = [filled if term == BLANK else term.text for term in self.terms]
        return " ".join([_("stack"), *words[1:]] if hidden else words)

    @property
    def solved(self) -> str:
        return self.line(str(self.expected))

    def spoken(self, hidden: bool = False, solved: bool = False) -> str:
        """What a voice adds to the prompt. Only arithmetic is spoken as a sum."""
        return str(self.expected) if solved else ""

    # Help

    @property
    def sum(self) -> "Sum | None":
        """The plain sum that it comes down to, whose strategy explains it. Every kind that is arithmetic has one."""
        return None

    @abstractmethod
    def explanation(self, strategy: "StrategyName | None" = None) -> "Explanation | None":
        """None without `has_steps`. Strategies are built on questions, so a kind imports them inside this method."""

    def tip(self, strategy: "StrategyName | None" = None) -> str:
        explanation = self.explanation(strategy)
        return explanation.tip if explanation else ""

    def key_steps(self) -> list["KeyStep"]:
        """What the child decides in a lesson, if the kind has a toy of its own and the numbers fit in it."""
        return []

    @property
    def dots(self) -> list[Dot]:
        """The whole question at once in plain ten-frames, for paper and other places where nothing moves."""
        return [Dot.FIRST] * self.expected
