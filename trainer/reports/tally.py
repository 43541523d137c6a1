"""Counts of first tries, and how many it takes before a share means anything."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from operator import attrgetter
from statistics import median

from trainer.store.results import Try

ENOUGH = 10
ENOUGH_FOR_PACE = 5
# Practice aims at 75 to 90% right, so a few mistakes are meant to happen.
SOME_MISTAKES = 0.15
MANY_MISTAKES = 0.30


@dataclass(frozen=True, slots=True)
class Tally:
    answers: int = 0
    wrong: int = 0
    helped: int = 0  # right, with help

    @classmethod
    def of(cls, tries: Sequence[Try]) -> "Tally":
        right = [each.helped for each in tries if each.mistake is None]
        return cls(len(tries), len(tries) - len(right), sum(right))

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.answers + other.answers, self.wrong + other.wrong, self.helped + other.helped)

    @property
    def alone(self) -> int:
        return self.answers - self.wrong - self.helped

    def share(self, count: int) -> float | None:
        """None is "not enough yet"."""
        return count / self.answers if self.answers >= ENOUGH else None

    @property
    def wrong_share(self) -> float | None:
        return self.share(self.wrong)


def total(tallies: Iterable[Tally]) -> Tally:
    return sum(tallies, Tally())


def pace(tries: Iterable[Try]) -> float | None:
    """The median seconds for an answer that was right without help."""
    timed = [each.seconds for each in tries if each.seconds is not None and each.mistake is None and not each.helped]
    return median(timed) if len(timed) >= ENOUGH_FOR_PACE else None


def mistakes_in(tries: Iterable[Try]) -> dict[str, int]:
    """The commonest kind first."""
    return dict(Counter(filter(None, map(attrgetter("mistake"), tries))).most_common())
