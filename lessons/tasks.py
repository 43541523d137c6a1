"""The things that a lesson puts before a child, one at a time."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from lessons.questions import PLUS, TEN, Blank, RuleTurn, Sum


class Picture(StrEnum):
    """What comes with a question."""

    THINGS = "things"  # the tale's own, in a ten-frame
    DOTS = "dots"
    NONE = "none"


class Topic(StrEnum):
    REMEMBER = "remember"
    PAIR = "pair"
    ZERO = "zero"
    FROG = "frog"
    MERMAID = "mermaid"
    BRIDGE = "bridge"
    CHECK = "check"
    ONCE_MORE = "once-more"


@dataclass(frozen=True)
class Read:
    page: int
    kind: Literal["read"] = "read"


@dataclass(frozen=True)
class Listen:
    topic: Topic
    kind: Literal["listen"] = "listen"


@dataclass(frozen=True)
class Fill:
    """A ten-frame that holds `given` things. The child adds more, one at a time, until it is full."""

    given: int
    kind: Literal["fill"] = "fill"

    @property
    def question(self) -> Sum:
        return Sum(self.given, PLUS, TEN - self.given, Blank.RIGHT)


@dataclass(frozen=True)
class Solve:
    question: Sum | RuleTurn
    picture: Picture = Picture.NONE
    kind: Literal["solve"] = "solve"


@dataclass(frozen=True)
class Bridge:
    """`start + number`, by way of ten. With `splitting`, only the first step: 5 is 3 and how many more?"""

    start: int
    number: int
    splitting: bool = False
    kind: Literal["bridge"] = "bridge"

    @property
    def to_ten(self) -> int:
        return TEN - self.start

    @property
    def rest(self) -> int:
        return self.number - self.to_ten

    @property
    def question(self) -> Sum:
        return Sum(self.to_ten, PLUS, self.rest, Blank.RIGHT) if self.splitting else Sum(self.start, PLUS, self.number)


@dataclass(frozen=True)
class Puzzle:
    """Which card makes ten? As at the table, the child picks a card and announces the stack's new value."""

    stack: int
    hand: tuple[int, ...]
    tried: tuple[int, ...] = ()
    kind: Literal["puzzle"] = "puzzle"

    @property
    def solved(self) -> bool:
        return TEN - self.stack in self.tried


Task = Read | Listen | Fill | Solve | Bridge | Puzzle
