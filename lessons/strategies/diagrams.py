"""The figures of the second year. Each holds its true numbers, and says which of them are still to be found."""

from dataclasses import dataclass

from lessons.questions import Dot, Term


@dataclass(frozen=True)
class Bundles:
    """Bundles of ten in two rows of five, and loose ones in a frame beside them."""

    tens: tuple[Dot, ...]
    ones: tuple[Dot, ...] = ()
    asleep: bool = False  # the bundles play no part


@dataclass(frozen=True)
class NumberLine:
    """An empty line, marked only where the frog lands. A leap is known by the stop at which it ends."""

    stops: tuple[int, ...]  # in the frog's order
    frog: int
    unnamed: frozenset[int] = frozenset()
    unmeasured: frozenset[int] = frozenset()
    # What is being asked for has an empty box.
    asked_stop: int | None = None
    asked_leap: int | None = None


@dataclass(frozen=True)
class Bars:
    """A whole over its parts. In a comparison they are the longer row, and the shorter one with the gap."""

    parts: tuple[int, ...]
    unknown: int | None = None  # which part; None is the whole
    compares: bool = False
    dots: tuple[Dot, ...] = (Dot.FIRST, Dot.SECOND)  # the parts' colours


@dataclass(frozen=True)
class Seesaw:
    """The two sides of an equation. It is level once the blank has been filled."""

    left: tuple[Term, ...]
    right: tuple[Term, ...]
    answer: int
    tilt: int  # while the blank is empty: -1 has the left side down, and 1 the right


Diagram = Bundles | NumberLine | Bars | Seesaw
