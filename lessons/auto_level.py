"""`level=auto`: a short ladder of settings that a child climbs and descends by their results."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from content.words import _
from lessons.answers import Activity, Answer


class Rung(NamedTuple):
    max: Literal[10, 20]
    dots: Literal["always", "on-request"]
    ask: Literal["own", "all"]


# One thing changes at a time, except that sums over 10 arrive with their ten-frames.
RUNGS = (
    Rung(10, "always", "own"),
    Rung(10, "on-request", "own"),
    Rung(20, "always", "own"),
    Rung(20, "on-request", "own"),
    Rung(20, "on-request", "all"),
)
START = 3
# The share of right answers to aim for.
TOO_HARD, TOO_EASY = 0.75, 0.90
# How many misses beyond that share, or short of it, move the level.
STRAIN_TO_STEP_DOWN, EASE_TO_STEP_UP = 2.5, 1.5
# Lessons and the dice game choose their own questions, so they say little about these settings.
TELLING = (Activity.TEN_PIGS, Activity.ROUND, Activity.IMPORT)


@dataclass
class AutoLevel:
    """A fold over one child's real sums."""

    height: int = START
    strain: float = 0
    ease: float = 0
    last_step: int = 0

    @property
    def rung(self) -> Rung:
        return RUNGS[self.height]

    def learn(self, answer: Answer) -> None:
        if answer.mashed or answer.activity not in TELLING:
            return
        self.strain = max(0, self.strain + TOO_HARD - answer.right)
        self.ease = max(0, self.ease + answer.right - TOO_EASY)
        if self.strain >= STRAIN_TO_STEP_DOWN:
            self._step(-1)
        elif self.ease >= EASE_TO_STEP_UP:
            self._step(+1)

    def reason(self) -> str:
        if not self.last_step:
            return _("Auto is at its starting point, and will follow the child's answers.")
        if self.last_step < 0:
            return _("Auto made the sums easier, because more than one in four went wrong.")
        return _("Auto made the sums harder, because more than nine in ten were right.")

    def _step(self, direction: int) -> None:
        self.height = min(max(self.height + direction, 0), len(RUNGS) - 1)
        self.strain, self.ease, self.last_step = 0, 0, direction
