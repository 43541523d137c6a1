"""The number ranges that results are counted in and that practice can focus on."""

from enum import StrEnum

from content.i18n import N_, _
from content.limits import LARGEST_FACT, LARGEST_SUM


class Range(StrEnum):
    TO_5 = "to-5"
    TO_9 = "to-9"
    MAKE_10 = "make-10"
    CROSS_10 = "cross-10"
    TEENS = "teens"
    OVER_20 = "over-20"
    TAKE_AWAY = "take-away"
    TAKE_FROM_100 = "take-from-100"
    COUNTING = "counting"
    NO_SUM = "no-sum"

    @property
    def label(self) -> str:
        return _(_LABELS[self])

    @property
    def least_max(self) -> int:
        """The lowest `max` that leaves any of its sums."""
        if self in BEYOND_TWENTY:
            return LARGEST_SUM
        return LARGEST_FACT if self in BEYOND_TEN else 10 if self in (Range.TO_9, Range.MAKE_10) else 5


_LABELS = {
    Range.TO_5: N_("Up to 5"),
    Range.TO_9: N_("6 to 9"),
    Range.MAKE_10: N_("Making 10"),
    Range.CROSS_10: N_("Crossing 10"),
    Range.TEENS: N_("Ten and more"),
    Range.OVER_20: N_("Over 20"),
    Range.TAKE_AWAY: N_("Taking away"),
    Range.TAKE_FROM_100: N_("Taking from over 20"),
    Range.COUNTING: N_("Counting"),
    Range.NO_SUM: N_("Game rules"),
}

# Counting and game rules are reported apart, and never raise a child's arithmetic results.
ARITHMETIC = tuple(each for each in Range if each not in (Range.COUNTING, Range.NO_SUM))
BEYOND_TWENTY = (Range.OVER_20, Range.TAKE_FROM_100)
PRACTISABLE = ARITHMETIC
BEYOND_TEN = (Range.CROSS_10, Range.TEENS, *BEYOND_TWENTY)
