"""The signs for which a teacher is given children's names. Every page, sheet and list of groups goes by this table."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from content.i18n import N_
from trainer.reports import wording
from trainer.reports.child import ChildReport


class Flag(NamedTuple):
    key: str  # of a class in the JSON
    title: str
    words: Callable[[ChildReport], str | None]  # what was seen; None for a child without it
    tip: str

    def among(self, children: Iterable[ChildReport]) -> list[ChildReport]:
        return [child for child in children if self.words(child)]


GUESSING = Flag(
    "guessing",
    N_("Guessing"),
    lambda child: child.guessing and wording.guessing(child.guessing),
    N_("Play one game together without hurry, and show that “I don't know” is a good answer too."),
)
LEANING = Flag(
    "leaning_on_help",
    N_("Leaning on help"),
    lambda child: child.leans_on_help and wording.leaning(child.leans_on_help),
    N_("Say “try it first, then look”, and praise the try, right or wrong."),
)
COUNTING_ON = Flag(
    "counting_on",
    N_("Counting one by one"),
    lambda child: child.counts_on and wording.counting_on(child.counts_on),
    N_("Take three sums a week, and ask which known sum helps with each, as 4 + 4 does with 4 + 5."),
)
SLOW = Flag(
    "slow",
    N_("Right, but slow"),
    lambda child: child.slow and wording.slow(child.slow),
    N_("Watch a few sums to see where the time goes, and ask some known ones aloud each day, with no clock."),
)
STALLED = Flag(
    "stalled",
    N_("Stalled"),
    lambda child: child.stalled and wording.stalled(child.stalled),
    N_("Sit beside the child for a lesson, and then practise just three sums until they stay."),
)
FLAGS = (GUESSING, LEANING, COUNTING_ON, SLOW, STALLED)
