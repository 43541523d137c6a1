"""How a child goes about sums, apart from being right: by counting, by guessing, or by leaning on help."""

from dataclasses import dataclass
from math import sqrt
from typing import NamedTuple

from lessons.mistakes import Mistake

# First graders who count take about 0.4 s a step (Groen and Parkman 1972). Recall slows far less with a sum's size.
COUNTING_STEP = 0.3
# A new child is taken to count, at this pace, with the weight of two or three answers.
PRESUMED_STEP, PRESUMED_WEIGHT = 0.6, 6.0
PACE_KEPT = 0.985  # from one answer to the next
LONGEST_COUNT = 20.0  # seconds; a longer time is a wandering mind
ENOUGH_TIMES, CLEAR_OF_CHANCE = 15, 3.5  # answers, and standard errors


class CountsOn(NamedTuple):
    seconds_a_step: float
    answers: int  # that the figure rests on


@dataclass(slots=True)
class Pace:
    """A line through a child's latest times, against the steps that counting would take."""

    weight: float = 0
    steps: float = 0  # this and the following are weighted sums
    seconds: float = 0
    steps_squared: float = 0
    seconds_squared: float = 0
    product: float = 0

    def add(self, steps: int, seconds: float) -> None:
        seconds = min(seconds, LONGEST_COUNT)
        self.weight = PACE_KEPT * self.weight + 1
        self.steps = PACE_KEPT * self.steps + steps
        self.seconds = PACE_KEPT * self.seconds + seconds
        self.steps_squared = PACE_KEPT * self.steps_squared + steps * steps
        self.seconds_squared = PACE_KEPT * self.seconds_squared + seconds * seconds
        self.product = PACE_KEPT * self.product + steps * seconds

    def is_counted(self, steps: int, seconds: float) -> bool:
        """The child's time grows with the steps, and this one is longer than a single step would explain."""
        if steps < 2 or not self.weight:
            return steps >= 2
        spread, together = self._spreads
        a_step = (together + PRESUMED_WEIGHT * PRESUMED_STEP) / (spread + PRESUMED_WEIGHT)
        with_no_step = (self.seconds - a_step * self.steps) / self.weight
        return a_step >= COUNTING_STEP and seconds > with_no_step + 1.25 * a_step

    @property
    def counts_on(self) -> CountsOn | None:
        """Only where chance does not explain it."""
        if self.weight < ENOUGH_TIMES:
            return None
        spread, together = self._spreads
        if spread < 1 or (a_step := together / spread) < COUNTING_STEP:
            return None
        scatter = max(self.seconds_squared - self.seconds**2 / self.weight - a_step * together, 0) / (self.weight - 2)
        is_clear = a_step >= CLEAR_OF_CHANCE * sqrt(scatter / spread)
        return CountsOn(round(a_step, 1), round(self.weight)) if is_clear else None

    @property
    def _spreads(self) -> tuple[float, float]:
        """Of the steps, and of steps and times together."""
        mean = self.steps / self.weight
        return self.steps_squared - mean * self.steps, self.product - mean * self.seconds


QUICK = 3.0  # seconds; nobody is said to guess who takes longer
NEAR = 3  # a miss by no more than this may be a slip in counting
# How much likelier each kind of answer is from a child who guesses than from one who tries, as logarithms.
IF_RIGHT, IF_SLOW, IF_REASONED, IF_NEAR, IF_WILD = -2.3, -1.5, 0.0, 0.7, 2.5
BEGINS_GUESSING, STOPS_GUESSING, SURE_OF_GUESSING = 7.0, 3.0, 16.0
# These fit so many numbers that they show no reasoning.
UNREASONED = (Mistake.OTHER, Mistake.REPEATED_NUMBER, Mistake.NEXT_NUMBER)


@dataclass(slots=True)
class Guesswork:
    """A running test of whether a child is typing any number. During a spell of that, a lucky hit is a guess too."""

    score: float = 0
    in_a_spell: bool = False

    def add(self, expected: int, given: int | None, mistake: str | None, seconds: float | None, mashed: bool) -> bool:
        """Returns whether this answer is a guess. "I don't know" never is."""
        if given is None or (seconds is None and not mashed):
            return False
        quick, doubted = mashed or (seconds or 0) < QUICK, self.score >= STOPS_GUESSING
        unreasoned = mistake in UNREASONED
        if_quick = IF_REASONED if not unreasoned else IF_WILD if abs(given - expected) > NEAR else IF_NEAR
        weight = IF_RIGHT if mistake is None else if_quick if quick else IF_SLOW
        self.score = min(max(self.score + weight, 0), SURE_OF_GUESSING)
        self.in_a_spell = self.score >= (STOPS_GUESSING if self.in_a_spell else BEGINS_GUESSING)
        return mashed or (quick and (self.in_a_spell or (unreasoned and doubted)))


LATEST_FOR_LEANING, ENOUGH_FOR_LEANING, LEANING_SHARE = 30, 12, 0.55


class LeansOnHelp(NamedTuple):
    helped: int
    among: int  # the latest sums that the child could probably have done alone


@dataclass(slots=True)
class Leaning:
    """Of the latest sums that the child could probably have done alone, those that had help."""

    marks: str = ""

    def add(self, helped: bool) -> None:
        self.marks = self.marks[1 - LATEST_FOR_LEANING :] + "-h"[helped]

    @property
    def leans_on_help(self) -> LeansOnHelp | None:
        helped, among = self.marks.count("h"), len(self.marks)
        return LeansOnHelp(helped, among) if among >= ENOUGH_FOR_LEANING and helped >= LEANING_SHARE * among else None

    @property
    def should_try_alone(self) -> bool:
        """Every third such sum, for a child who leans on help."""
        return self.marks.endswith("hh") and self.leans_on_help is not None
