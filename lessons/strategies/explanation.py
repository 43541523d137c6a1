"""What a strategy gives for one question: a tip and worked steps, each with the figure that its words point at."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

from content.i18n import _
from lessons.key_steps import StepKind
from lessons.questions import TEN, Sum
from lessons.questions import Dot as Dot
from lessons.strategies.diagrams import Diagram


class Counter(NamedTuple):
    place: int
    dot: Dot
    counted: bool = False
    hidden: bool = False  # under the cloth


class Ground(Enum):
    """What counters lie on."""

    FRAME = auto()  # two rows of five; places 10 to 14 wait outside it
    FRAMES = auto()  # two such frames
    MIRROR = auto()  # a row from place 0, and its reflection from place 10


@dataclass(frozen=True)
class Counters:
    """From one figure to the next, a counter keeps its index, so that it can be seen to move."""

    ground: Ground
    counters: tuple[Counter, ...]
    cells: int = TEN  # how many of the frames' places are drawn
    whole: int | None = None  # written over them all

    def holding(self, *counters: Counter) -> "Counters":
        return replace(self, counters=counters)

    def counting(self, places: Iterable[int]) -> "Counters":
        marked = set(places)
        return self.holding(*(each._replace(counted=each.place in marked) for each in self.counters))


@dataclass(frozen=True)
class Track:
    """Lily pads in rising order, and a frog that hops from one to the next."""

    pads: tuple[int, ...]
    start: int
    goal: int
    frog: int
    unnamed: frozenset[int] = frozenset()  # pads whose numbers are still to be found


Figure = Counters | Track | Diagram


class Counting(NamedTuple):
    """Numbers said one after another."""

    numbers: tuple[int, ...]

    @property
    def expected(self) -> int:
        return self.numbers[-1]


class WorkedStep(NamedTuple):
    words: str
    figure: Figure
    line: Sum | Counting | None = None  # the step in numerals
    key: StepKind | None = None  # the step asks the child for its line's `expected`, which the next step then tells
    unsolved: bool = False  # its line has a box in place of `expected`, though this step does not ask for it


@dataclass(frozen=True)
class Explanation:
    tip: str
    figure: Figure  # goes with the tip, and with a question that has a picture from the start
    # The first sets the figure out. The last stops one short: its line's `expected` is the child's to say.
    steps: tuple[WorkedStep, ...]
    swapped: bool = False  # `Dot.FIRST` stands for the question's second number

    def is_open(self, at: int) -> bool:
        """Whether that step's line must not show its `expected`."""
        return bool(self.steps[at].key) or self.steps[at].unsolved or at == len(self.steps) - 1


class Strategy:
    """One way of thinking about sums. A method gives None for numbers that the way does not suit."""

    def __init__(self, in_order: bool = False) -> None:
        self.in_order = in_order  # adding starts from the first number, even if it is the smaller

    def add(self, large: int, small: int) -> Explanation | None:
        """`large + small = ?`"""
        return None

    def take(self, whole: int, taken: int) -> Explanation | None:
        """`whole − taken = ?`"""
        return None

    def complete(self, known: int, whole: int) -> Explanation | None:
        """`known + ? = whole`"""
        return None


def verdict_on(given: int | None, expected: int) -> str:
    """Leads from the child's key number into the step that tells it."""
    if given is None:
        return ""
    return _("Yes!") if given == expected else _("Not {given}.").format(given=given)


def said(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


def run(dot: Dot, count: int, start: int = 0) -> tuple[Counter, ...]:
    return tuple(Counter(place, dot) for place in range(start, start + count))


def counting(first: int, last: int, by: int = 1) -> Counting:
    return Counting(tuple(range(first, last + (1 if by > 0 else -1), by)))


def all_but_last(numbers: Counting) -> str:
    """For saying: the numbers before the one that is asked for, without the middle of a long run."""
    before = [str(number) for number in numbers.numbers[:-1]]
    return ", ".join(before) if len(before) < TEN else f"{', '.join(before[:3])}… {', '.join(before[-4:])}"
