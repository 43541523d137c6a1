"""One row of the answer log: a child's first try at a question."""

from enum import StrEnum
from typing import NamedTuple

from content.ranges import Range
from lessons.questions import Question, Sum, read_logged, read_sum

# A longer silence is a break, not thinking.
LONGEST_THOUGHT = 60.0


class Activity(StrEnum):
    TEN_PIGS = "ten-pigs"
    THREE_PIGS = "three-pigs"
    LESSON = "lesson"
    ROUND = "round"
    MEMORY = "memory"
    PUZZLES = "puzzles"
    CHECK = "check"
    FRIENDS = "friends"  # only of a sitting: its answers are logged as 10 Pigs
    BOARD = "board"
    IMPORT = "import"


class Answer(NamedTuple):
    """Plain values in the store's column order, because a class's year is 300,000 of these."""

    id: str
    learner_id: str
    # Orders a child's answers: microseconds since 1970, raised when the clock has gone back.
    position: int
    at: float  # seconds since 1970
    utc_offset: int  # minutes
    day: str  # the child's local date, as YYYY-MM-DD
    activity: str
    question: str  # `str` of a Question
    expected: int
    given: int | None  # None is "I don't know"
    number_range: str
    mistake: str | None  # None is a right answer
    helped: bool  # a ten-frame or a tip came before this try
    mashed: bool  # keys hit at random rather than an honest try
    seconds: float | None  # None when a pause or a break got in the way

    @property
    def right(self) -> bool:
        return self.mistake is None

    @property
    def is_sum(self) -> bool:
        """Arithmetic of any kind, as against a count or a turn without a sum."""
        return self.number_range not in (Range.COUNTING, Range.NO_SUM)

    @property
    def asked(self) -> Question | None:
        return read_logged(self.question, self.expected)

    @property
    def sum(self) -> Sum | None:
        return read_sum(self.question)
